// Package schema is what a rule file declares, and the settings that follow from it.
//
// The declaring words (stat, option, weapon, mark and the rest) fill in a
// [Declarations] while the file's top level runs. Each setting is a [Param],
// which reads a [Value] as a designer types it. [RuleSet.Resolve] applies
// settings by their paths to give a [Matchup], whose [Lineup] is all that a
// player needs. Nothing here runs a file's code: a new declaring word goes in
// [Declarations.Words], and a new word for inside a function goes in package words.
package schema
