// Package host runs a rule file's functions in the Starlark interpreter.
//
// The file never sees a probability. To tabulate an action, a runner replays
// it once for every way that its dice can fall (replay.go) and merges equal
// endings. That is slow, so each table is remembered under the values that it
// read (memo.go), and serves every later matchup that agrees on those. To play
// an action, the same runner simply throws the dice.
package host
