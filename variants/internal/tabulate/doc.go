// Package tabulate lists every way that a step can end, with its chance.
//
// A [Machine] runs the rules until they need a roll, and describes where it
// stopped by the variables that are still needed and the effects so far. Equal
// descriptions are one node, so 24 blows make a few hundred nodes and not 21^24
// paths. A call of a function that rolls is a table of its own. Probability is
// then pushed through the nodes until what is left is too small to matter,
// which settles rerolled ties and dice that explode.
//
// A node's edges are remembered under the values that were read to find them,
// and serve every later step and matchup that agrees on those. Work is charged
// as if nothing were remembered, so no answer depends on what ran before.
package tabulate
