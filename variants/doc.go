// Package variants turns rule files into rules that the engine can play.
//
// A rule file is Starlark. Its top level declares settings; its act function
// says what one action does, with dice. [Load] reads one into a [RuleSet], and
// [RuleSet.Resolve] applies settings to give a [Matchup].
//
// This package is a front for those under internal: schema has the declarations
// and settings, lint the checks for slips, explain the wording of errors, words
// the rule words, compile and specialise the code, vm the machine that runs it,
// outcomes the listing of all that a step can do, and host joins them to the
// engine.
//
// The built-in rule sets are the .star files in this folder, with no privileges.
package variants
