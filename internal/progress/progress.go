// Package progress lets one long computation say how far it has got, through
// its context, so that the layers between it and a progress bar need not know.
package progress

import (
	"context"
	"math"
)

type key struct{}

// Watch returns a context in which hear is told each step forward, as a fraction
// of the whole. The steps add up to at most 1. It is for one goroutine.
func Watch(ctx context.Context, hear func(step float64)) context.Context {
	reached := 0.0
	return context.WithValue(ctx, key{}, func(done float64) {
		if done = min(done, 1); done > reached+0.001 {
			hear(done - reached)
			reached = done
		}
	})
}

// Reporter returns what to call with the fraction done, of a part that runs
// from one fraction of the whole to another.
func Reporter(ctx context.Context, from, to float64) func(done float64) {
	report, isWatched := ctx.Value(key{}).(func(float64))
	if !isWatched {
		return func(float64) {}
	}
	return func(done float64) { report(from + float64((to-from)*min(done, 1))) }
}

// OfRounds is the fraction done of following a fight until its last round, or
// until the chance that it goes on, which falls geometrically, is negligible.
func OfRounds(round, last int, going, negligible float64) float64 {
	_, now := math.Frexp(going)
	_, end := math.Frexp(negligible)
	return max(float64(round)/float64(last), float64(now)/float64(end))
}
