package planner

import (
	"context"

	"riposte/engine"
)

var errTooManyStates = &engine.TooLarge{
	Cause: "the fight has too many different states to follow them all",
	Cure:  "Fewer hit points, fighters, marks or rounds would make it smaller",
}

// Effort is how hard to try for an exact answer.
type Effort struct {
	Budget float64 // in about nanoseconds
	// Patient is for one who wants an exact answer or none. It may spend ten budgets, and still decline.
	Patient bool
}

// Solve returns the exact expectation of every measure for one fight. It tries the tables that the fight
// has, then larger ones, and then follows its states one by one. A fight past its budget is declined
// with a *engine.TooLarge, mostly at little cost.
func (f *Fight) Solve(ctx context.Context, ask engine.Ask, effort Effort) (engine.Tally, error) {
	if f.rules.Setup().NeedsTactics() {
		return f.solveDecisions(ctx, ask)
	}
	budget := effort.Budget
	if effort.Patient {
		budget *= 2
	}
	var declined error = errTooManyStates
	if f.tables != nil && !ask.Timeline {
		tally, err := f.tables.Solve(ctx, ask, budget)
		if !isTooLarge(err) {
			return tally, err
		}
		declined = err
	}
	survey, err := f.Survey(ctx)
	if err != nil {
		return nil, err
	}
	// Tables keep health out of the situations, and so may fit where the states would not.
	if m := f.missed; m != nil && !m.readsHP && !ask.Timeline && leastPasses*m.size*f.healthPairs() <= budget {
		if tally, err := f.solveLargeTables(ctx, ask, budget); !isTooLarge(err) {
			return tally, err
		}
	}
	work := f.workForStates(survey, effort)
	if work == 0 {
		return nil, declined
	}
	return engine.Solve(ctx, f.rules, ask, work)
}

func (f *Fight) solveLargeTables(ctx context.Context, ask engine.Ask, budget float64) (engine.Tally, error) {
	tabled, release, err := f.withLargeTables(ctx, budget)
	if err != nil {
		return nil, err
	}
	if tabled == nil {
		return nil, errTooManyStates
	}
	defer release()
	return tabled.tables.Solve(ctx, ask, budget)
}

// workForStates is what engine.Solve may spend, or 0 if it would surely fail. The survey gives a floor
// and a ceiling. Where the ceiling fits it is given room to spare; where only the floor does, a brief try.
func (f *Fight) workForStates(survey engine.Survey, effort Effort) float64 {
	budget := effort.Budget
	floor := float64(f.leastStates(survey)*stateWork) * unseenStates
	ceiling := float64(survey.Combinations * stateWork)
	if effort.Patient {
		// Tables that were too large to solve say that the states are many, so then the ceiling must be near too.
		if floor > 10*budget || f.tables != nil && ceiling > float64(20*budget) {
			return 0
		}
		return 10 * budget
	}
	m := f.missed
	switch {
	case f.tables != nil || floor > float64(2*budget):
		return 0
	case ceiling <= budget:
		return min(float64(2*budget), max(briefSolving, float64(4*ceiling)))
	case m != nil && m.readsHP && !m.inListing && m.size <= maxSize: // its states are about as many as its situations
		return min(budget, max(briefSolving, float64(4*floor)))
	case floor <= min(budget, briefSolving):
		return min(budget, briefSolving)
	}
	return 0
}

// leastStates corrects a survey, which misses the rare situations that tables have found.
func (f *Fight) leastStates(s engine.Survey) float64 {
	situations := 0.0
	if f.tables != nil && !f.extent.ReadsHP {
		situations = float64(f.extent.Situations)
	} else if f.missed != nil && !f.missed.readsHP {
		situations = f.missed.size / (forecastError * situationSize)
	}
	if situations <= max(surveyedAlone, s.Situations) {
		return s.States
	}
	return max(s.States, situations*f.healthPairs()/2) // a situation is met with about half the healths
}

func (f *Fight) healthPairs() float64 {
	s := f.rules.Setup()
	return float64(s.Fighters[0].Full[0]) * float64(s.Fighters[s.Teams[engine.B].From].Full[0])
}
