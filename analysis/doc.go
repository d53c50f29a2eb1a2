// Package analysis answers a designer's questions about a rule set.
//
// A [Lab] owns the workers. A [Question] names the rules, the settings and how
// to measure. From those come one matchup ([Lab.Duel]), a grid of them
// ([Lab.Sweep]), drafts side by side ([Lab.Compare]), a search for settings
// ([Lab.Tune]) or a whole study with its findings ([Lab.Study]).
//
// All of them go through one function (measure.go) that solves or samples a
// matchup. Every number is an [Estimate], which carries its interval and
// prints only the digits it supports.
package analysis
