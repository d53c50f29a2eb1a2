// Package outcomes lists every way that a step can end, with its chance.
//
// The machine runs the rules until they need a roll. A snapshot then describes
// where it paused, by the variables that are still needed and the effects so far
// (snapshot.go). Equal snapshots are one node of a graph, so 24 blows make a few
// hundred nodes and not 21^24 paths. A call of a function that rolls has its
// endings listed apart, once for all its callers. Probability is then pushed
// through the nodes until what is left is too small to matter, which settles
// rerolled ties and dice that explode (push.go).
//
// A node's edges are remembered under the values that were read to find them,
// and serve every later step and matchup that agrees on those (memo.go). Work is
// charged as if nothing were remembered, so no answer depends on what ran before.
package outcomes
