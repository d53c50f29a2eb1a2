// Package tables stores a fight's steps, so that it can be sampled or solved
// without running its rules. It is only an accelerator: the order of play and
// all that an effect does come from an [engine.Walker].
//
// The state has two parts here. The health of each side's front fighter only goes
// down, so the player and the solver subtract from it themselves: it is held
// outside. The situation is all the rest: whose step it is, who stands, the
// marks, and any hit points that the rules read or heal.
//
// The tables form a graph (graph.go, made by build.go). An edge is one outcome
// of a situation's step. Where it leads depends on whether its blows fell a
// front fighter, so it points to a branch, which holds a transition for each
// case. A transition leads to the next situation or to the verdict. The packed
// player (packed_*.go) draws edges, and the solver (solve*.go) pushes probability
// along them, so the two cannot drift apart.
package tables
