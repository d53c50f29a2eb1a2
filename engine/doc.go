// Package engine plays and solves fights. It knows no game.
//
// A rule set is a [Rules]: it says what one step of a fight can do. The engine
// supplies the rest: turn order, hit points and the verdict.
//
// A fight's state has two parts. The hit points of each side's front fighter
// only go down, so the engine subtracts them itself. The situation is all the
// rest: whose step it is, who stands, the marks, and any hit points that the
// rules read. [Prepare] finds the situations that can be reached and gives
// each a table of outcomes. The packed player draws from those tables, and the
// exact solver pushes probability through them, so the two cannot drift apart.
//
// The plain player asks the rules for one outcome at a time, as a log needs.
// One referee (referee.go) keeps the order of play for all three.
//
// A fight that tables cannot hold goes to the [Battle] that [Compiled] rules
// offer, or else to the plain player. budget.go, retry.go and exact.go make that choice.
//
// The tables form a graph (graph.go, made by build*.go). An edge is one outcome
// of a situation's step. Where it leads depends on whether its blows fell a
// front fighter, so it points to a branch, which holds a transition for each
// case. A transition leads to the next situation or to the verdict. The packed
// player (packed_*.go) and the solver (solve*.go) use the same three words.
package engine
