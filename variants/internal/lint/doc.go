// Package lint reads from a rule file's syntax what running it cannot tell:
// events that may never happen, and slips that would give a wrong number in silence.
//
// A line that cannot be meant, or that has two readings, is refused. There are
// no warnings: a message gives a spelling for each reading, so that a designer
// who did mean the odd one can say so. A check must pass what it is unsure of.
package lint
