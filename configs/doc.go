// Package configs reads what the designer asked for: settings, ranges,
// targets, studies, and tables of weapons or fighters.
//
// It knows no rule set. Paths, values and metrics stay text, each with the
// [Place] where it was written, so that whoever finds one of them wrong can
// point at it.
//
// Input comes from word processors and spreadsheets as often as from editors.
// Whatever has one reading is accepted, however it was typed or saved.
// Whatever has two is refused with its place and a cure, never guessed at. A
// file's errors are all reported at once, in file order.
package configs
