// Package variants turns rule files into rules that the engine can play.
//
// A rule file is Starlark. Its top level declares settings; its act function
// says what one action does, with dice. [Load] reads one into a [RuleSet], and
// [RuleSet.Resolve] applies settings to give a [Matchup].
//
// The file never sees a probability. To tabulate an action, a runner replays
// it once for every way that its dice can fall (replay.go) and merges equal
// endings. That is slow, so each table is remembered under the values that it
// read (memo.go), and serves every later matchup that agrees on those. To play
// an action, the same runner simply throws the dice.
//
// A file that runs can still be wrong, so its syntax is searched for lines that
// cannot mean what they seem to (scan.go), and Starlark's own errors are put in
// a designer's words (explain.go, advice.go).
//
// The built-in rule sets are the .star files in this folder, with no privileges.
package variants
