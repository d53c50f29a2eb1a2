package analysis

import (
	"context"
	"math/rand/v2"

	"riposte/analysis/fact"
	"riposte/engine"
)

// Log is one fight, throw by throw.
type Log struct {
	Question Question // with any "best" replaced by the plan drawn for this fight
	*engine.Story
	Play fact.Play
}

// Log plays one fight, and keeps every throw.
func (l *Lab) Log(ctx context.Context, q Request) (*Log, error) { return l.LogWith(ctx, q, nil) }

// Hand is a person who takes one side's decisions, with the options taken so far.
type Hand struct {
	Side  int
	Taken []int
}

// LogWith lets a person, if there is one, take a side's decisions. The story stops at the first that is still to be taken.
// The side must be set to play best, and the scores are then those of best play from each option on.
func (l *Lab) LogWith(ctx context.Context, q Request, hand *Hand) (*Log, error) {
	q, _, err := l.Decide(ctx, q)
	if err != nil {
		return nil, err
	}
	l.WarnOfDoubts(q.Rules)
	t, err := l.prepareRequest(ctx, q)
	if err != nil {
		return nil, err
	}
	rules, err := t.Guided(ctx)
	if err != nil {
		return nil, err
	}
	if hand != nil {
		rules.Tactics[hand.Side] = &person{rules.Tactics[hand.Side], hand.Taken}
	}
	story, err := engine.Tell(ctx, rules, q.Seed)
	return &Log{q.Question, story, fact.Play{Manners: t.Played()}}, err
}

// person is a Hand as a tactic, for one story.
type person struct {
	adviser engine.Tactic
	left    []int
}

func (p *person) Weigh(_ *engine.View, _ int, chances []float64) error {
	if len(p.left) == 0 || p.left[0] < 0 || p.left[0] >= len(chances) {
		return engine.ErrWaiting
	}
	chances[p.left[0]], p.left = 1, p.left[1:]
	return nil
}

func (p *person) Scores(v *engine.View, choice int) ([]float64, error) {
	if scorer, knows := p.adviser.(engine.Scorer); knows {
		return scorer.Scores(v, choice)
	}
	return nil, nil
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
