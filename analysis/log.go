package analysis

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"riposte/analysis/fact"
	"riposte/engine"
)

// Log is one fight, throw by throw.
type Log struct {
	Question Question // with any "best" replaced by the plan drawn for this fight
	*engine.Story
	Play fact.Play
	Hand *Hand // if a person took part, with the options that were used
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
	arena, err := l.Arena(ctx, q)
	if err != nil {
		return nil, err
	}
	return arena.Log(ctx, q.Question, hand)
}

// Arena is a matchup with its tactics worked out, in which any number of fights can be logged.
type Arena struct {
	rules engine.Guided
	play  fact.Play
}

// Arena solves or learns a matchup that has been through Decide. It is good until the context ends.
func (l *Lab) Arena(ctx context.Context, q Request) (*Arena, error) {
	q.Seed = 1 // a log's seed picks the fight, and all are fights of one tactic
	t, err := l.prepareRequest(ctx, q)
	if err != nil {
		return nil, err
	}
	rules, err := t.Guided(ctx)
	return &Arena{rules, fact.Play{Manners: t.Played()}}, err
}

// Log plays the fight of a question's seed. hand may be nil.
func (a *Arena) Log(ctx context.Context, q Question, hand *Hand) (_ *Log, err error) {
	fight, rules, p := &Log{Question: q, Play: a.play}, a.rules, &person{}
	if hand != nil {
		*p = person{rules.Tactics[hand.Side], hand.Taken}
		rules.Tactics[hand.Side] = p
	}
	fight.Story, err = engine.Tell(ctx, rules, q.Seed)
	if hand != nil {
		fight.Hand = &Hand{hand.Side, hand.Taken[:len(hand.Taken)-len(p.left)]}
	}
	return fight, err
}

// IsByHand reports that the person took a decision.
func (f *Log) IsByHand(d *engine.Decided) bool {
	return f.Hand != nil && f.Cast[d.Who].Side == f.Hand.Side && len(d.Options) > 1
}

// Cost gives the best option of a decision that has Scores, and the score that its side lost by the one taken.
func (f *Log) Cost(d *engine.Decided) (best int, lost float64) {
	most := slices.Max(d.Scores)
	if f.Cast[d.Who].Side == engine.B {
		most = slices.Min(d.Scores)
	}
	if lost = math.Abs(most - d.Scores[d.Taken]); lost < 1e-7 { // as good, but for the solver's rounding
		return d.Taken, 0
	}
	return slices.Index(d.Scores, most), lost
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
