// Package host joins a rule file to the engine. It loads the file (program.go),
// works out a matchup's fighters and their starting values (rules.go), and
// lends the engine virtual machines (runner.go).
package host
