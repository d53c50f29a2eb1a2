// Package lint reads from a rule file's syntax what running it cannot tell:
// events that may never happen, and slips that would give a wrong number in silence.
//
// What cannot be right is refused. A line that works but is probably a slip
// gets a warning, called a doubt, and the file still runs. A new check must be
// a doubt, since a file that ran before must go on running.
package lint
