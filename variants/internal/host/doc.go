// Package host joins a rule file to the engine. It loads the file (program.go),
// works out a matchup's fighters and their starting values (rules.go), and
// lends out virtual machines in two shapes: one for package battle, which sees
// every fighter (runner.go), and one for the engine's tables, which see only
// the two of a step (pair.go).
package host
