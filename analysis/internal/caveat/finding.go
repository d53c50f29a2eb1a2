package caveat

import (
	"context"
	"slices"
	"sync/atomic"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// A finding is overturned when what its sentence says is false. These are the bounds of those sentences.
const (
	evenWeapons = 0.01 // the loss that a finding allows, if it says so
	largeEdge   = 0.05
	manyStalled = 0.01
	longFight   = 25.0
	manySudden  = 0.25
)

// OfFinding finds what would overturn a finding and, for one about weapons, where along the main stat it holds.
// q is the matchup as it is set.
func OfFinding(ctx context.Context, lab *analysis.Lab, q analysis.Request, f fact.Finding) (c fact.Caveats, holds *fact.Holding, err error) {
	q.Set, q.Show = single(q.Rules, f.Evidence.Set), nil
	stat, values := space.MainStat(q.Rules)
	along, held := space.Setting("both."+stat, values[0]), []configs.Setting(nil)
	if len(q.Rules.Weapons) > 0 {
		held = append(held, space.Setting("both.weapon", q.Rules.Weapons[0].Name))
	}
	switch claim := f.Claim.(type) {
	case fact.ExtremeWeapons:
		c, err = try(ctx, lab, q, orLevelled(extreme(claim), claim), append(held, along)...)
		if err == nil {
			holds, err = where(ctx, lab, q, claim)
		}
	case fact.MoreIsAlwaysWorse:
		c, err = try(ctx, lab, q, upsets(stat, claim.First), along)
		c.Cleared = 0 // only its first step was tried
	case fact.StepsBack:
		c, err = try(ctx, lab, q, upsets(stat, claim.Upsets...), along)
	case fact.FirstStrike:
		if claim.Second == nil {
			c, err = try(ctx, lab, q, firstStrike(claim))
		}
	case fact.Stall:
		c, err = try(ctx, lab, q, stall(claim), along, space.Setting("fight.max_rounds", 1))
		if len(claim.Where.At) > 1 {
			c.Cleared = 0 // it may have stopped at some of its places
		}
	case fact.SuddenEnd:
		q.Distributions = true
		if claim.OneBlow == nil {
			c, err = try(ctx, lab, q, sudden(claim), along)
		}
		if len(claim.Where.At) > 1 {
			c.Cleared = 0
		}
	case fact.Luck:
		if claim.Dependence == fact.Independent {
			c, err = try(ctx, lab, q, luck(claim, values), along)
		}
		c.Cleared = 0 // only a few points were tried
	case fact.UselessPlans:
		if claim.Between.Stat != "" {
			c, err = try(ctx, lab, q, plans(claim), space.Setting("both."+claim.Stat, "best"))
		}
		c.Cleared = 0 // and here only a few plans
	case fact.IdleField:
		q.Set = slices.DeleteFunc(q.Set, func(s configs.Setting) bool { return s.Path == "a.weapon" || s.Path == "b.weapon" })
		c, err = try(ctx, lab, q, idleField(claim), append(held, space.Setting("both.weapon."+claim.Field, 0))...)
		c.Cleared = 0 // it was tried against one weapon
	case fact.IdleSetting:
		isClaimed := func(s configs.Setting) bool { return s.Path == "a."+claim.Name || s.Path == "options."+claim.Name }
		if i := slices.IndexFunc(f.Evidence.Set, isClaimed); i >= 0 {
			c, err = try(ctx, lab, q, idle(f.Evidence.Set[i].Path, "", claim.Raise), f.Evidence.Set[i])
			c.Cleared = 0
		}
	}
	return c, holds, err
}

// where tries a finding about weapons at each value of the main stat. It is nil unless every try was decisive.
func where(ctx context.Context, lab *analysis.Lab, q analysis.Request, c fact.ExtremeWeapons) (*fact.Holding, error) {
	stat, values := space.MainStat(q.Rules)
	values = space.Thin(values, space.SquarePoints)
	var unsure atomic.Bool
	steps, against := space.Along("both", stat, values).Steps, make([][]*fact.Witness, len(values))
	err := lab.Pool.Each(ctx, len(steps), func(i int) error {
		against[i] = exceptions(probe{ctx, lab, request(q).With(steps[i].Settings...), &unsure}, c, true)
		return ctx.Err()
	})
	if unsure.Load() || len(steps) < 2 {
		return nil, err
	}
	h := &fact.Holding{Stretch: fact.Stretch{Stat: stat, Values: values}, Dominant: c.Dominant}
	for i, witnesses := range against {
		var others []string
		for _, w := range witnesses {
			if w.Kind == fact.Wins && !slices.Contains(others, w.Against) {
				others = append(others, w.Against)
			}
		}
		switch same := slices.IndexFunc(h.Failures, func(f fact.Failure) bool { return slices.Equal(f.Others, others) }); {
		case len(witnesses) == 0:
			h.At = append(h.At, i)
		case same >= 0:
			h.Failures[same].Where.At = append(h.Failures[same].Where.At, i)
		default:
			h.Failures = append(h.Failures, fact.Failure{Where: fact.Stretch{Stat: stat, Values: values, At: []int{i}}, Others: others})
		}
	}
	return h, err
}

// exceptions lists the matches that a dominant weapon loses, or else its widest if it has no large edge left;
// and for a weak one the other way about. It stops at the first, unless all are wanted.
func exceptions(p probe, c fact.ExtremeWeapons, all bool) (found []*fact.Witness) {
	metric, least := "b.share", 0.5
	if c.Dominant {
		metric = "a.share"
	}
	if c.Nearly {
		least -= evenWeapons
	}
	for _, weapon := range c.Weapons {
		var widest *fact.Witness
		most, hasEdge := 0.0, false
		for _, other := range space.WeaponAxes(p.q.Rules)[1].Steps {
			if other.Label == weapon {
				continue
			}
			r := p.result(append(slices.Clone(other.Settings), space.Setting("a.weapon", weapon))...)
			if r == nil || r.Metric(metric) == nil {
				p.unsure.Store(true)
				return nil
			}
			e, w := r.Metric(metric), &fact.Witness{Kind: fact.Wins, Value: r.Metric("a.share"), Who: weapon, Against: other.Label}
			if under(e, least) {
				if found = append(found, w); !all {
					return found
				}
			}
			hasEdge = hasEdge || !atMost(e, 0.5+largeEdge)
			if e.Value > most {
				most, widest = e.Value, w
			}
		}
		if !hasEdge && widest != nil && len(found) == 0 {
			widest.Kind = fact.Narrows
			found = append(found, widest)
		}
	}
	return found
}

func extreme(c fact.ExtremeWeapons) test {
	return func(p probe) *fact.Witness {
		if found := exceptions(p, c, false); len(found) > 0 {
			return found[0]
		}
		return nil
	}
}

// orLevelled also fails where a match that the finding gives as lopsided becomes even.
func orLevelled(t test, c fact.ExtremeWeapons) test {
	isWithin := func(e *estimate.Estimate, margin float64) bool {
		return e != nil && !differ(e, estimate.Exactly(0.5, true), margin) && estimate.Reach(e) < margin/2
	}
	return func(p probe) *fact.Witness {
		if w := t(p); w != nil {
			return w
		}
		for _, was := range c.Shares {
			if isWithin(was.Value, largeEdge) {
				continue
			}
			if e := p.get("a.share", space.Setting("a.weapon", c.Weapons[0]), space.Setting("b.weapon", was.At)); isWithin(e, evenWeapons) {
				return &fact.Witness{Kind: fact.Levels, Value: e, Who: c.Weapons[0], Against: was.At}
			}
		}
		return nil
	}
}

func upsets(stat string, all ...fact.Upset) test {
	return func(p probe) (w *fact.Witness) {
		for _, u := range all {
			r := p.result(space.Setting("a."+stat, u.Loser), space.Setting("b."+stat, u.Winner))
			if r == nil || !atMost(r.Metric("b.share"), 0.5) {
				return nil
			}
			w = &fact.Witness{Kind: fact.Wins, Value: r.Metric("a.share"), Who: stat + " " + u.Loser.String(), Against: u.Winner.String()}
		}
		return w
	}
}

func firstStrike(c fact.FirstStrike) test {
	metric := "a.share"
	if c.Handicap {
		metric = "b.share"
	}
	return func(p probe) *fact.Witness {
		if r := p.result(); r != nil && atMost(r.Metric(metric), 0.5+largeEdge) {
			return &fact.Witness{Kind: fact.Wins, Value: r.Metric("a.share")}
		}
		return nil
	}
}

// nowhere fails only if a test does at every place that a finding was looked for, its worst first. The witness is the largest.
func nowhere(s fact.Stretch, worst variants.Value, t test) test {
	if s.Stat == "" {
		return t
	}
	return func(p probe) (largest *fact.Witness) {
		for _, step := range space.Along("both", s.Stat, append([]variants.Value{worst}, s.Values...)).Steps {
			at := p
			at.q = p.q.With(step.Settings...)
			w := t(at)
			if w == nil {
				return nil
			}
			if largest == nil || w.Value.Value > largest.Value.Value {
				largest, w.Against = w, s.Stat+" "+step.Label
			}
		}
		return largest
	}
}

func stall(c fact.Stall) test {
	return nowhere(c.Where, c.Worst, func(p probe) *fact.Witness {
		if r := p.result(); r != nil && atMost(r.Metric("rounds"), longFight) && atMost(r.Metric("unfinished"), manyStalled) {
			return &fact.Witness{Kind: fact.Lasts, Value: r.Metric("rounds")}
		}
		return nil
	})
}

func sudden(c fact.SuddenEnd) test {
	return nowhere(c.Where, c.Worst, func(p probe) *fact.Witness {
		r, first := p.result(), estimate.Exactly(0, true)
		if r == nil {
			return nil
		}
		if len(r.Lengths) > 0 && r.Lengths[0].Of == 1 {
			first = r.Lengths[0].Estimate
		}
		if atMost(first, manySudden) {
			return &fact.Witness{Kind: fact.Happens, Value: first}
		}
		return nil
	})
}

// luck fails if a flat rate changes between its ends, or loses an exception.
func luck(c fact.Luck, values []variants.Value) test {
	var plain, odd []variants.Value
	for _, v := range values {
		if c.FixedFoe.Level != nil && slices.ContainsFunc(c.FixedFoe.Points, func(p fact.Point) bool { return p.At == v.String() }) {
			odd = append(odd, v)
		} else {
			plain = append(plain, v)
		}
	}
	return func(p probe) *fact.Witness {
		rate := func(v variants.Value) *fact.Witness {
			return &fact.Witness{
				Kind: fact.Happens, Value: p.get("a."+c.Event, space.Setting("a."+c.Stat, v)), Against: c.Stat + " " + v.String(),
			}
		}
		first, last := rate(plain[0]), rate(plain[len(plain)-1])
		if differ(first.Value, last.Value, 2*mostNothing) {
			return last
		}
		for _, v := range odd {
			if w := rate(v); w.Value != nil && last.Value != nil && w.Value.IsExact() && !differ(w.Value, last.Value, 0) {
				return w
			}
		}
		return nil
	}
}

// plans fails if one of the best plans that are never worth choosing beats the one best plan.
func plans(c fact.UselessPlans) test {
	best := fact.Played(c.Plans)
	never := slices.DeleteFunc(slices.Clone(c.Plans), func(p fact.Plan) bool { return !p.Never })
	return func(p probe) *fact.Witness {
		for _, plan := range never[:min(2, len(never))] {
			if len(best) > 1 {
				break
			}
			r := p.result(space.Setting("a."+c.Stat, plan.Name), space.Setting("b."+c.Stat, best[0].Name))
			if r != nil && under(r.Metric("b.share"), 0.5) {
				return &fact.Witness{Kind: fact.Wins, Value: r.Metric("a.share"), Who: plan.Name, Against: best[0].Name}
			}
		}
		return nil
	}
}

func idleField(c fact.IdleField) test {
	return func(p probe) *fact.Witness {
		for _, w := range space.Thin(c.Weapons, 6) {
			holding := p
			holding.q = p.q.With(space.Setting("both.weapon", w.Name))
			if witness := idle("a.weapon."+c.Field, w.Name, w)(holding); witness != nil {
				return witness
			}
		}
		return nil
	}
}

func idle(path, who string, r fact.Raise) test {
	return func(p probe) *fact.Witness {
		low := p.get("a.share", space.Setting(path, r.From))
		high := p.get("a.share", space.Setting(path, r.To))
		if differ(high, low, mostNothing) {
			return &fact.Witness{Kind: fact.Changes, Value: high.Minus(low), Who: who}
		}
		return nil
	}
}
