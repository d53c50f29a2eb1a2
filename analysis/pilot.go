package analysis

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"riposte/configs"
	"riposte/engine"
	"riposte/engine/planner"
	"riposte/internal/numeral"
)

// What "best" may spend on scoring pairs of plans that have no tables, in about
// nanoseconds: as a rule, when it is one matchup of many, and at the very most.
const (
	contestWork     = 4e9
	gridContestWork = 5e8
	mostContestWork = 1e11
	leastPairDuels  = 16 * engine.Groups
)

// pairBudget is how each pair of plans without tables is scored.
type pairBudget struct {
	solving float64 // the solver's budget, or 0 to sample at once
	duels   int64
	work    float64 // that the duels should take, or 0 if they were asked for
}

// pairBudgets shares a contest's work among its pairs, going by the first: the usual plans.
func (l *Lab) pairBudgets(ctx context.Context, c *contest, pilot Request, pairs int) func() (pairBudget, error) {
	return sync.OnceValues(func() (pairBudget, error) {
		t, err := l.prepareRequest(ctx, c.request(pilot, 0, 0))
		if err != nil {
			return pairBudget{}, err
		}
		survey, err := t.Survey(ctx)
		if err != nil {
			return pairBudget{}, err
		}
		each := contestWork / float64(pairs)
		if c.q.Many || c.q.MostDuels() < DefaultDuels {
			each = gridContestWork / float64(pairs)
		}
		p := pairBudget{duels: c.q.Duels}
		// Other plans may make for longer fights, so the first must be solved with room to spare.
		if _, err := l.solve(ctx, t, min(planner.QuickBudget, each/4)); err == nil {
			p.solving = min(planner.QuickBudget, each)
		} else if !errors.As(err, new(*engine.TooLarge)) {
			return p, err
		}
		if p.duels > 0 && c.q.Precision == 0 && float64(p.duels)*survey.Work*float64(pairs) <= mostContestWork {
			return p, nil
		}
		least := min(leastPairDuels, c.q.MostDuels())
		if work := float64(least) * survey.Work * float64(pairs); work > mostContestWork && p.solving == 0 {
			return p, fmt.Errorf("best would have to play %s pairs of plans %s times each, "+
				"which would take about %.0f minutes of processor time. Fix one side's plan, or leave fewer settings to best",
				numeral.Thousands(int64(pairs)), numeral.Thousands(least), work/6e10)
		}
		p.duels, p.work = min(c.q.MostDuels(), max(least, int64(each/max(1, survey.Work)))), each
		return p, nil
	})
}

// readPair scores a pair of plans. Those without tables all throw the same
// dice, so that luck does less to put one plan above another.
func (l *Lab) readPair(ctx context.Context, t *trial, pairBudgets func() (pairBudget, error)) (*measurement, error) {
	if t.Method == configs.Exact || t.HasTables() {
		return l.read(ctx, t, Unwatched)
	}
	p, err := pairBudgets()
	if err != nil {
		return nil, err
	}
	if p.solving > 0 {
		if read, err := l.solve(ctx, t, p.solving); !errors.As(err, new(*engine.TooLarge)) {
			return read, err
		}
	}
	// Cautious plans can make a fight far longer than the first. With few duels, finding out would cost more than it saves.
	if p.work > 0 && p.duels > 4*leastPairDuels {
		survey, err := t.Survey(ctx)
		if err != nil {
			return nil, err
		}
		p.duels = min(p.duels, max(4*leastPairDuels, int64(p.work/max(1, survey.Work))))
	}
	t.Duels, t.Precision, t.Dice = p.duels, 0, SameDice
	return l.sample(ctx, t, Unwatched)
}
