// Package builds finds the best way to spend a budget of points on some stats.
//
// Builds that meet one another make a symmetric game, whose value is a half. Its
// best mix is found without playing every pair, by a double oracle (McMahan, Gordon
// and Blum): solve a small field, let the best replies to its mix join it, and
// stop when there are none. That last look is at every build, so the answer is
// proved wherever fights are solved and the list is short. Otherwise builds are screened
// by ever more fights, and sampled scores that are shown come from fresh seeds.
package builds

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/space"
)

// Answer is the answer to a Budget.
type Answer struct {
	Question analysis.Question
	Budget   Budget
	fact.Builds
}

// Run finds the best build for a budget, or the mix of builds that nothing beats.
func Run(ctx context.Context, l *analysis.Lab, q analysis.Question, b Budget) (*Answer, error) {
	c, err := b.contest(q)
	if err != nil {
		return nil, err
	}
	c.lab = l
	l.Progress.Begin("first build", 1)
	first, err := c.try(ctx)
	if err != nil {
		return nil, err
	}
	mix, ranked := []entry{{build: theFoe, weight: 1}}, []entry(nil)
	if c.ofFoe {
		ranked, err = c.rankAll(ctx, mix)
	} else if mix, ranked, err = c.search(ctx, first); err == nil {
		ranked = append(ranked, mix...) // screening may have dropped some
	}
	if err != nil {
		return nil, err
	}
	// What was chosen on samples was chosen partly for its luck, so it is measured afresh.
	c.q.Stream = "final"
	maps.DeleteFunc(c.known, func(_ [2]int, s score) bool { return s.duels > 0 })
	if ranked, err = c.measure(ctx, "finalists", buildsOf(ranked), mix); err != nil {
		return nil, err
	} else if len(ranked) == 0 {
		return nil, c.refused[first]
	}
	if c.ofFoe {
		mix = []entry{{build: ranked[0].build, weight: 1}}
	}
	return &Answer{q, b, c.conclude(mix, ranked)}, nil
}

func (c *contest) conclude(mix, ranked []entry) fact.Builds {
	f := fact.Builds{
		Spend: c.spend.points(), Count: len(c.builds) - len(c.refused), OfFoe: c.ofFoe,
		Screened: c.screens, Unfinished: c.unfinished, Plays: c.plays,
	}
	// They were met in the workers' order.
	slices.SortFunc(f.Plays, func(x, y fact.Play) int { return strings.Compare(fmt.Sprint(x), fmt.Sprint(y)) })
	if len(c.refused) > 0 {
		first := slices.Min(slices.Collect(maps.Keys(c.refused)))
		f.Refused = fact.Refused{Count: len(c.refused), First: space.Recite(c.settings("", first)), Why: c.refused[first]}
	}
	par := score{value: 0.5}
	if c.ofFoe {
		par = ranked[0].score
	}
	f.Mix = make([]fact.Build, len(mix))
	for _, e := range ranked {
		at := slices.IndexFunc(mix, func(m entry) bool { return m.build == e.build })
		switch {
		case at >= 0:
			f.Mix[at] = c.describe(e)
			f.Mix[at].Weight = estimate.Exactly(mix[at].weight, true).Value
		case len(f.Rivals) < shown:
			f.Rivals = append(f.Rivals, c.describe(e))
		}
		if at < 0 && !par.exceeds(e.score) {
			f.Level, f.Beaten = f.Level+1, f.Beaten || e.exceeds(par)
		}
		if c.ofFoe || len(mix) > 1 || at < 0 || len(ranked) == 1 { // a build against itself is not played
			f.Effort = append(f.Effort, e.duels)
		}
	}
	for i := range c.wares {
		f.Stats = append(f.Stats, c.advise(i, mix, ranked, par))
	}
	return f
}

func (c *contest) describe(e entry) fact.Build {
	b, spent := fact.Build{Score: e.estimate()}, price(0)
	for i, w := range c.wares {
		place := c.builds[e.build][i]
		b.Values, spent = append(b.Values, w.values[place]), spent+w.costs[place]
	}
	b.Spent = spent.points()
	return b
}

// advise says what the best builds do with a stat. A build that does worse than par
// against one best mix is in no best mix, so the advice holds for all of them.
func (c *contest) advise(stat int, mix, ranked []entry, par score) fact.BuildStat {
	w, best := c.wares[stat], map[uint16]score{}
	for _, e := range slices.Backward(ranked) {
		best[c.builds[e.build][stat]] = e.score
	}
	s := fact.BuildStat{Name: w.name}
	for _, place := range slices.Sorted(maps.Keys(best)) {
		s.Levels = append(s.Levels, fact.BuildLevel{Value: w.values[place], Cost: w.costs[place].points(), Best: best[place].estimate()})
	}
	for _, end := range []struct {
		advice fact.Advice
		cost   float64
	}{{fact.NeverBuy, s.Levels[0].Cost}, {fact.AlwaysBuy, s.Levels[len(s.Levels)-1].Cost}} {
		differs := func(e entry) bool { return w.costs[c.builds[e.build][stat]].points() != end.cost }
		if at := slices.IndexFunc(ranked, differs); at >= 0 && par.exceeds(ranked[at].score) &&
			!ranked[0].exceeds(par) && !slices.ContainsFunc(mix, differs) {
			s.Advice, s.Otherwise = end.advice, ranked[at].estimate()
		}
	}
	return s
}
