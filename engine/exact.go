package engine

import (
	"context"
	"errors"
	"sync"
)

// Solve returns the exact expectation of every measure for one fight. budget
// bounds the multiplications, of which a core does about a billion a second.
// A fight past it is declined with a *TooLarge, nearly always before the work.
func (f *Fight) Solve(ctx context.Context, watches []Watch, budget float64) (Tally, error) {
	return f.solve(ctx, watches, budget, 1)
}

// SolvePatiently is Solve for one who wants an exact answer or none. It follows
// the states of an encounter for longer, and gives up less readily beforehand.
func (f *Fight) SolvePatiently(ctx context.Context, watches []Watch, budget float64) (Tally, error) {
	return f.solve(ctx, watches, budget, fullPatience)
}

const fullPatience = 10

func (f *Fight) solve(ctx context.Context, watches []Watch, budget, patience float64) (Tally, error) {
	var declined error = f.overflow
	if f.graph != nil && !f.needsBattle(watches) {
		tally, err := f.solveTables(ctx, watches, budget)
		if declined = err; !errors.As(err, new(*TooLarge)) {
			return tally, err
		}
	}
	if f.battle == nil {
		return nil, declined
	}
	survey, err := f.Survey(ctx)
	if err != nil {
		return nil, err
	}
	if f.graph == nil && !f.readsHP && survey.Situations <= solvableSituations*budget/2e9 && survey.States > 4*survey.Situations {
		// Tables keep health out of the states, and so may fit where those would not.
		tabled := &Fight{rules: f.rules, battle: f.battle}
		if tabled.graph, err = tabulate(ctx, f.rules, min(budget, patientListing), affordUpTo(int(maxEdges*patience/fullPatience))); err == nil && !tabled.needsBattle(watches) {
			tabled.packed = sync.OnceValue(func() *packedGraph { return newPackedGraph(tabled.graph) })
			var tally Tally
			if tally, err = tabled.solveTables(ctx, watches, budget); err == nil {
				return tally, nil
			}
		}
		if err != nil && !errors.As(err, new(*TooLarge)) {
			return nil, err
		}
	}
	if expected := survey.States * stateWork; expected <= budget*patience {
		if budget *= 2 * patience; patience < fullPatience {
			budget = min(budget, max(leastSolving, 3*expected)) // far more means that the survey missed most of it
		}
		return f.battle.Solve(ctx, watches, budget)
	}
	if f.graph != nil && !f.needsBattle(watches) {
		return nil, declined
	}
	return nil, &TooLarge{"the fight has too many different states to follow them all", "Fewer hit points, fighters, marks or rounds would make it smaller"}
}
