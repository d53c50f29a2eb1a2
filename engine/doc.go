// Package engine is the one model of a fight. It knows no game.
//
// A [State] is flat arrays by fighter, which [Rules] change through a few
// effects (state.go). One scheduler says whose [Step] is next, for every turn
// order (schedule.go), and every way of answering is a driver of it:
//
//   - [Play] takes each step with dice, or follows a [Tree] of them. [Tell] also keeps what happened.
//   - A [Walker] lists every outcome of a step. [Solve] pushes probability through
//     the states that it meets, and package tables stores its steps for speed.
//
// All of them answer with a [Tally]. Package planner chooses among them.
//
// Every step draws from a stream of its own, named by the fight's number, the
// round and the fighter. So two drafts played from one seed throw the same
// dice wherever they can, and their difference has little noise.
package engine
