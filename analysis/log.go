package analysis

import (
	"context"
	"math/rand/v2"

	"riposte/engine"
)

// Log is one fight, throw by throw.
type Log struct {
	Question Question // with any "best" replaced by the plan drawn for this fight
	*engine.Story
}

// Log plays one fight, and keeps every throw.
func (l *Lab) Log(ctx context.Context, q Request) (*Log, error) {
	q, rules, err := l.Decide(ctx, q)
	if err != nil {
		return nil, err
	}
	l.WarnOfDoubts(q.Rules)
	story, err := engine.Tell(ctx, rules, q.Seed)
	return &Log{q.Question, story}, err
}

// Decide draws a plan from its best mix for each side that is left to choose.
func (l *Lab) Decide(ctx context.Context, q Request) (Request, engine.Rules, error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return q, nil, err
	}
	if len(m.Undecided(engine.A))+len(m.Undecided(engine.B)) == 0 {
		rules, err := m.Rules()
		return q, rules, err
	}
	r, err := l.Measure(ctx, q, Unwatched)
	if err != nil {
		return q, nil, err
	}
	random := rand.New(rand.NewPCG(q.Seed, 0))
	for _, plans := range r.Tactics.Plans {
		for left := random.Float64(); len(plans) > 1 && plans[1].Weight > 0 && left > plans[0].Weight; plans = plans[1:] {
			left -= plans[0].Weight
		}
		q = q.With(plans[0].Settings...)
	}
	return l.Decide(ctx, q)
}
