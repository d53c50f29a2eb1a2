// Package analysis answers a designer's questions about a rule set.
//
// A [Lab] owns the workers. A [Question] names the rules, the settings and how
// to measure. From those come one matchup ([Lab.Duel]), a grid of them
// ([Lab.Sweep]), drafts side by side ([Lab.Compare]), a search for settings
// ([Lab.Tune]) or a whole study with its findings ([Lab.Study]).
//
// Every number is an [Estimate], which carries its interval and prints only the
// digits it supports.
//
// This package has a file for each question. The machinery is in internal
// packages, whose types it exports under aliases: follow one for its fields and
// methods, as in "go doc riposte/analysis/internal/measure.Result". A new
// question is a package beside internal/search, built on internal/measure, with
// a front here like tune.go.
package analysis
