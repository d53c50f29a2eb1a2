// Package vm compiles a rule file and runs it.
//
// go.starlark.net parses and resolves the file, and stays the judge of what the
// language means. The compiler (compile*.go) turns the syntax tree into code for
// a register machine whose values are single words. Every function has registers
// of its own at fixed places, and constants are registers too, so an instruction
// needs no frame pointer.
//
// An instruction is tried in up to three ways. The hot loop (run.go) knows
// small whole numbers and the commonest rule words. The next (slow.go,
// natives.go) knows floats, lists, tuples and tables. Anything else, and every
// mistake, is copied out and given to Starlark's own operators and built-ins
// (foreign.go), which is why results and messages are Starlark's. That one
// gateway, with the heap, also bounds a file's time and memory (limits.go).
//
// To play many fights, a machine copies the hooks for each kind of fighter,
// with what is known of it worked in (specialise.go).
//
// The same code lists outcomes. Then it stops at each roll and writes down its
// live registers (flow.go, snapshot.go), for package tabulate to merge.
package vm
