// Package reports shows answers: in the terminal, as JSON and CSV, as plots,
// and as a report folder.
//
// Each kind of answer is laid out once, as blocks (internal/page) that render
// as terminal text, Markdown and HTML alike, so that escaping users' text is
// done in three places and nowhere else. Nothing here works out a number.
package reports
