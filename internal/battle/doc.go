// Package battle plays and solves any encounter: unlike fighters, chosen
// targets, healing, and fights in a row. It knows no game, and needs no tables.
//
// A [State] is flat arrays by fighter, which the rules change through a few
// effects (state.go). One scheduler says whose step is next, for every turn
// order (schedule.go). Three things drive it: the player, which takes each
// step with dice (play.go); the teller, which keeps what happened (tell.go);
// and the solver, which follows every outcome of every step and pushes
// probability through the states that it meets (graph.go, solve.go).
//
// Every step draws from a stream of its own, named by the fight's number, the
// round and the fighter. So two drafts played from one seed throw the same
// dice wherever they can, and their difference has little noise.
package battle
