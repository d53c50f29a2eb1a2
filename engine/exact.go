package engine

import (
	"context"
	"errors"
)

// Solve returns the exact expectation of every measure for one fight. budget
// bounds the multiplications, of which a core does about a billion a second.
// A fight past it is declined with a *TooLarge, at little cost.
func (f *Fight) Solve(ctx context.Context, watches []Watch, budget float64) (Tally, error) {
	return f.solve(ctx, watches, budget, func(s Survey) effort {
		e := effort{tables: budget}
		states := float64(f.leastStates(s)*stateWork) * unseenStates
		switch work := float64(s.Combinations * stateWork); {
		case f.graph != nil || states > float64(2*budget):
		case work <= budget:
			e.states = min(float64(2*budget), max(briefSolving, float64(4*work)))
		case f.missed != nil && f.missed.readsHP && !f.missed.inListing && f.missed.size <= maxSize: // its states are about as many as its situations
			e.states = min(budget, max(briefSolving, float64(4*states)))
		case states <= min(budget, briefSolving):
			e.states = min(budget, briefSolving) // it may be far larger than it looks
		}
		return e
	})
}

// SolvePatiently is Solve for one who wants an exact answer or none. It may
// spend many times the budget on a fight with no tables, and still decline.
func (f *Fight) SolvePatiently(ctx context.Context, watches []Watch, budget float64) (Tally, error) {
	return f.solve(ctx, watches, 2*budget, func(s Survey) effort {
		e := effort{tables: 2 * budget}
		if f.leastStates(s)*stateWork <= 5*budget && (f.graph == nil || s.Combinations*stateWork <= float64(20*budget)) {
			e.states = 10 * budget
		}
		return e
	})
}

// leastStates corrects a survey, which misses the rare situations that tables have found.
func (f *Fight) leastStates(s Survey) float64 {
	situations := 0.0
	if f.graph != nil && !f.graph.followsHP {
		situations = float64(len(f.graph.nodes))
	} else if f.missed != nil && !f.missed.readsHP {
		situations = f.missed.size / (2 * situationSize)
	}
	if situations <= max(1000, s.Situations) {
		return s.States
	}
	return max(s.States, situations*f.healthPairs()/2)
}

func (f *Fight) healthPairs() float64 {
	sides := f.rules.Setup().Sides
	return float64(sides[A].Pools[0].HP) * float64(sides[B].Pools[0].HP)
}

// effort is the work allowed for a fight whose tables are missing or too large
// to solve: for making them after all, and for following its states one by one.
type effort struct{ tables, states float64 }

func (f *Fight) solve(ctx context.Context, watches []Watch, budget float64, effortFor func(Survey) effort) (Tally, error) {
	var declined error = f.overflow
	if f.graph != nil && !f.needsBattle(watches) {
		tally, err := f.solveTables(ctx, watches, budget)
		if declined = err; !errors.As(err, new(*TooLarge)) {
			return tally, err
		}
	} else if f.battle != nil {
		declined = &TooLarge{"the fight has too many different states to follow them all", "Fewer hit points, fighters, marks or rounds would make it smaller"}
	}
	if f.battle == nil {
		return nil, declined
	}
	survey, err := f.Survey(ctx)
	if err != nil {
		return nil, err
	}
	e := effortFor(survey)
	// Tables keep health out of the situations, and so may fit where the states would not.
	const leastPasses = 4 // for each unit of their size, and each pair of healths
	if f.missed != nil && !f.missed.readsHP && !asksForTimeline(watches) && leastPasses*f.missed.size*f.healthPairs() <= budget {
		if tally, err := f.solveRetabulated(ctx, watches, budget, e.tables); !errors.As(err, new(*TooLarge)) {
			return tally, err
		}
	}
	if e.states == 0 {
		return nil, declined
	}
	return f.battle.Solve(ctx, watches, e.states)
}

// solveRetabulated makes the tables that Prepare gave up, at no more than so much work, and solves them.
func (f *Fight) solveRetabulated(ctx context.Context, watches []Watch, budget, work float64) (Tally, error) {
	tabled, release, err := f.retabulated(ctx, work)
	if err != nil {
		return nil, err
	} else if tabled == nil {
		return nil, f.overflow
	}
	defer release()
	return tabled.solveTables(ctx, watches, budget)
}
