// Package vm loads a rule file and runs its compiled code.
//
// An instruction is tried in up to three ways. The hot loop (run.go) knows small
// whole numbers and the commonest rule words. The fallback (fallback.go,
// natives.go) knows floats, lists, tuples and dicts. Anything else, and every
// mistake, is copied out and given to Starlark's own operators and built-ins
// (foreign.go), which is why results and messages are Starlark's.
//
// An act that is played often may not be run at all, but looked up by its dice (tree.go).
//
// Work is paid for in fuel, which is counted and never timed, so that every
// limit and budget comes out the same on every computer (limits.go).
//
// The same code plays a fight and lists its outcomes. Playing, it throws dice
// and changes the State (play.go). Listing, it records what it reads and does
// (record.go), and pauses at each roll for package outcomes (pause.go).
package vm
