// Package words defines what a rule file can say without defining it: roll,
// hurt, me.hp_left and the rest.
//
// Each word is an ordinary Starlark built-in over a [World], with every check
// and message. That is its whole meaning: the virtual machine has short cuts
// for the commonest calls, and comes here for all the others. So a new word is
// a function in this package and a line in [Env.Predeclared]; a new me.NAME is a
// [CellKind], and a case in the machine's fight.go.
package words
