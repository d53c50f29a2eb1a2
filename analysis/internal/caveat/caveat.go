// Package caveat finds what would overturn a conclusion. It puts the conclusion
// to the test again under each other reading of each assumption, and under each
// listed value of the other options, in the very matchup that it came from.
//
// A test measures only the few matchups that decide it, and stops at the first
// that shows the conclusion false beyond noise.
package caveat

import (
	"context"
	"slices"
	"sync/atomic"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

const (
	probeDuels  = 20_000
	mostValues  = 5  // of an option that is no assumption
	mostTries   = 80 // readings for one conclusion
	mostNothing = 0.001
)

// A probe measures variations on one matchup, and notes if any gave no exact answer.
type probe struct {
	ctx    context.Context
	lab    *analysis.Lab
	q      analysis.Request
	unsure *atomic.Bool
}

// result is nil where the rules cannot be played: they need not make sense at values that nobody asked for.
func (p probe) result(settings ...configs.Setting) *analysis.Result {
	r, err := p.lab.Measure(p.ctx, p.q.With(settings...), analysis.Unwatched)
	if err != nil || r.Duels > 0 {
		p.unsure.Store(true)
	}
	if err != nil {
		return nil
	}
	return r
}

func (p probe) get(metric string, settings ...configs.Setting) *estimate.Estimate {
	if r := p.result(settings...); r != nil && r.Metric(metric) != nil {
		return r.Metric(metric)
	}
	p.unsure.Store(true)
	return nil
}

// atMost reports that a value is not above a bound, noise allowed for.
func atMost(e *estimate.Estimate, bound float64) bool {
	return e != nil && e.Value+float64(estimate.Strict*(e.High-e.Value)) <= bound+estimate.Tie
}

func under(e *estimate.Estimate, bound float64) bool { return atMost(e, bound-2*estimate.Tie) }

func differ(x, y *estimate.Estimate, margin float64) bool {
	return x != nil && y != nil && estimate.Apart(x, y, margin)
}

// A test returns what shows a conclusion to be false, or nil.
type test func(probe) *fact.Witness

type reading struct {
	settings []configs.Setting
	assumed  bool
}

// readings lists the other readings of the rules, but for those of settings that are already fixed.
func readings(rules *variants.RuleSet, m *variants.Matchup, fixed []configs.Setting) []reading {
	param := func(s configs.Setting) *variants.Param {
		_, p, _ := rules.Param(s.Path, s.At) // already checked
		return p
	}
	var all []reading
	add := func(assumed bool, settings ...configs.Setting) {
		step, err := space.NewStep(rules, settings)
		isFixed := func(s configs.Setting) bool {
			return slices.ContainsFunc(fixed, func(other configs.Setting) bool { return param(s) == param(other) })
		}
		changes := func(s configs.Setting) bool { return m.Value(s.Path).String() != s.Value }
		if err == nil && !slices.ContainsFunc(step.Settings, isFixed) && slices.ContainsFunc(step.Settings, changes) {
			all = append(all, reading{step.Settings, assumed})
		}
	}
	for _, a := range rules.Assumptions() {
		for _, settings := range a.Alternatives {
			add(true, settings...)
		}
	}
	for _, p := range rules.Options {
		values := p.Choices
		if len(values) == 0 {
			values = p.Grid
		}
		for _, v := range space.Thin(values, mostValues) {
			if !p.Assumed {
				add(false, space.Setting("options."+p.Name, v))
			}
		}
	}
	return all
}

func request(q analysis.Request) analysis.Request {
	return analysis.Request{
		Question: analysis.Question{Rules: q.Rules, Set: q.Set, Show: q.Show, Seed: q.Seed, Effort: q.Effort}, Quick: true,
		DefaultDuels: probeDuels, Distributions: q.Distributions,
	}
}

// try puts a conclusion to a test under every reading. about is the settings that the test itself moves.
func try(ctx context.Context, lab *analysis.Lab, q analysis.Request, t test, about ...configs.Setting) (fact.Caveats, error) {
	var c fact.Caveats
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return c, err
	}
	var unsure atomic.Bool
	all := readings(q.Rules, m, slices.Concat(q.Set, about))
	if len(all) > mostTries {
		all = all[:mostTries]
		unsure.Store(true)
	}
	witnesses := make([]*fact.Witness, len(all))
	err = lab.Pool.Each(ctx, len(all), func(i int) error {
		witnesses[i] = t(probe{ctx, lab, request(q).With(all[i].settings...), &unsure})
		return ctx.Err()
	})
	for i, r := range all {
		if r.assumed && !unsure.Load() {
			c.Cleared++
		}
		if witnesses[i] == nil {
			continue
		}
		s := r.settings[0]
		if last := len(c.Found) - 1; last >= 0 && len(r.settings) == 1 && len(c.Found[last].Settings) == 1 &&
			c.Found[last].Settings[0].Path == s.Path {
			c.Found[last].Also = append(c.Found[last].Also, s.Value)
		} else {
			c.Found = append(c.Found, fact.Caveat{
				Settings: r.settings, Was: m.Value(s.Path).String(), Assumed: r.assumed, Witness: *witnesses[i],
			})
		}
	}
	return c, err
}

// Plateau finds what would make it worth going from one step of an axis to a later one.
func Plateau(ctx context.Context, lab *analysis.Lab, q analysis.Request, metric string, from, to space.Step) (fact.Caveats, error) {
	return try(ctx, lab, q, func(p probe) *fact.Witness {
		if low, high := p.get(metric, from.Settings...), p.get(metric, to.Settings...); differ(high, low, mostNothing) {
			return &fact.Witness{Kind: fact.Changes, Value: high.Minus(low)}
		}
		return nil
	}, from.Settings...)
}

// Lead finds what would take the advantage from a side.
func Lead(ctx context.Context, lab *analysis.Lab, q analysis.Request, side int) (fact.Caveats, error) {
	return try(ctx, lab, q, func(p probe) *fact.Witness {
		if share := p.get(metrics.Sides[side] + ".share"); atMost(share, 0.5) {
			return &fact.Witness{Kind: fact.Wins, Value: share}
		}
		return nil
	})
}

// single drops the settings of a finding's evidence that sweep several values or leave a choice open.
func single(rules *variants.RuleSet, settings []configs.Setting) []configs.Setting {
	return slices.DeleteFunc(slices.Clone(settings), func(s configs.Setting) bool {
		_, _, err := rules.Check(s)
		return err != nil || analysis.LeavesOpen(s)
	})
}
