package analysis

import (
	"context"
	"errors"
	"fmt"

	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/engine/learn"
)

// Totals is the totals of a few fights, with no intervals.
type Totals struct{ engine.Tally }

// Value returns a metric of the request's Show, or false if there was nothing to divide by.
func (r Totals) Value(m *metrics.Metric) (float64, bool) {
	under := r.Total(m.Under...)
	return r.Total(m.Over...) / under, under > 0
}

// PlayFew plays the request's Duels on one worker, in one group and without
// tables. It is for a job of thousands of matchups that each get few fights, and
// whose intervals come from the spread between them.
func (l *Lab) PlayFew(ctx context.Context, q Request) (Totals, error) {
	return l.PlayFewWith(ctx, q, learn.Tactics{})
}

// PlayFewWith is PlayFew for sides that think, and keep to tactics that they learned in a matchup like this one.
func (l *Lab) PlayFewWith(ctx context.Context, q Request, tactics learn.Tactics) (Totals, error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return Totals{}, err
	}
	for side, name := range metrics.Sides {
		if open := m.Undecided(side); len(open) > 0 {
			return Totals{}, fmt.Errorf("%s.%s cannot be best here, as it would have to be worked out for thousands of teams. "+
				"Give it a value", name, open[0].Name)
		}
	}
	if m.NeedsTactics() && tactics == (learn.Tactics{}) {
		return Totals{}, errors.New("the best play cannot be worked out here, as it would have to be for thousands of teams. " +
			"Add both.play=habit, or both.play=random")
	}
	rules, err := m.Rules()
	if err != nil {
		return Totals{}, err
	}
	if m.NeedsTactics() {
		rules = tactics.Guide(rules)
	}
	l.played.Add(q.Duels)
	ask := l.ask(q, m)
	ask.Brief = q.Brief
	tally, err := engine.Play(ctx, rules, hashSeed(q.Seed, 0, q.Stream, ""), q.Duels, ask, func(int64) {})
	return Totals{tally}, err
}
