package party

import (
	"cmp"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/engine"
)

// Roles lists what each of a side's named fighters does.
func Roles(r *analysis.Result, side int) (roles []fact.Role) {
	for _, o := range analysis.Seen(r, side) {
		count, _ := o.Strength(r.Matchup)
		falls, n := analysis.Cost(r, o, metrics.FallenAny), float64(count)
		if o.MayGrow(r.Matchup) {
			n += analysis.Cost(r, o, metrics.JoinedCount).Value
		}
		if fallen := analysis.Cost(r, o, metrics.FallenCount); n != 1 {
			falls = &estimate.Estimate{Value: fallen.Value / n, Low: fallen.Low / n, High: min(1, fallen.High/n), Percent: true}
		}
		roles = append(roles, fact.Role{
			Name: o.Fighter, Count: count, Dealt: analysis.Cost(r, o, metrics.DamageShare),
			Taken: analysis.Cost(r, o, metrics.TakenShare), Falls: falls,
		})
	}
	return roles
}

// Attrition takes a result with a Timeline at about the middle of a fight.
func Attrition(r *analysis.Result) fact.Attrition {
	w := fact.Attrition{Round: min(max(1, int(math.Round(r.Metric("rounds").Value/2))), len(r.Timeline[engine.A].HP)-1)}
	w.IsChain = len(r.Matchup.Teams(engine.B)) > 1
	for side, course := range r.Timeline {
		w.Fighters[side], w.FullHP[side] = metrics.Owner{Side: side}.Strength(r.Matchup)
		if w.Grows[side] = analysis.HowItEnds(r).Joined[side] != nil; w.Grows[side] {
			w.FullHP[side] = 0
		}
		isLate := func(o metrics.Owner) bool { return r.Matchup.ArrivesLate(side, o.Fighter) }
		w.HasAbsent = w.HasAbsent || analysis.HowItEnds(r).Left[side] != nil || slices.ContainsFunc(metrics.Fielded(r.Matchup, side), isLate)
		w.Standing[side], w.HP[side] = course.Standing[w.Round], course.HP[w.Round]
	}
	return w
}

// Numbers reads a grid along the count of one of b's fighters.
func Numbers(g *analysis.Grid, o metrics.Owner) fact.Numbers {
	var odds []fact.AgainstFoes
	for i, r := range g.Cells {
		count, _ := g.Step(i).Values[0].Number()
		odds = append(odds, fact.AgainstFoes{Foes: int(count), Win: r.Metric("a.win"), Loss: r.Metric("b.win"), FallenAny: fallenAny(r)})
	}
	last := len(odds) - 1
	m := g.Cells[last].Matchup
	copies, _ := m.Value("b.count").Number()
	n := fact.Numbers{
		Fighter: o.Fighter, EachFight: len(fightsWith(m, o)) > 1, EachCopy: o.Fighter != "" && copies > 1,
		Party: metrics.Owner{}.IsSeveral(m), Least: odds[0], Most: odds[last],
	}
	half, above, below := estimate.Exactly(0.5, true), -1, -1
	for i, r := range g.Cells {
		switch share := r.Metric("a.share"); {
		case share == nil || !estimate.Apart(share, half, 0):
		case share.Value < 0.5 && below < 0:
			below = i
		case share.Value > 0.5:
			above = i
		}
	}
	if 0 <= above && above < below {
		n.Above, n.Even, n.Below = &odds[above], odds[above+1:below], &odds[below]
	}
	return n
}

func fallenAny(r *analysis.Result) *estimate.Estimate {
	return analysis.Cost(r, metrics.Owner{}, metrics.FallenAny)
}

// Tried is a change with its result.
type Tried struct {
	fact.Variation
	Result *analysis.Result
}

// isClear reports a difference that is beyond noise, even as the largest of many.
func isClear(d *estimate.Estimate) bool { return estimate.Apart(d, estimate.Exactly(0, true), 0) }

func (t Tried) against(present *analysis.Result) fact.VariationResult {
	change := t.Result.Minus(present, "a.win")
	return fact.VariationResult{
		Variation: t.Variation, Win: t.Result.Metric("a.win"), Change: change, Clear: isClear(change), IsPresent: t.Result == present,
	}
}

// rank puts a's wins in order, those worst for a side first.
func rank(side int, tried []Tried) []Tried {
	return slices.SortedStableFunc(slices.Values(tried), func(x, y Tried) int {
		return (1 - 2*side) * cmp.Compare(x.Result.Metric("a.win").Value, y.Result.Metric("a.win").Value)
	})
}

// Worth reads the results of a side's Absences.
func Worth(side int, present *analysis.Result, tried []Tried) fact.Worth {
	w := fact.Worth{Side: side, Present: present.Metric("a.win")}
	for _, t := range rank(side, tried) {
		w.Without = append(w.Without, t.against(present))
		if t.Result.Duels > 0 && (w.Duels == 0 || t.Result.Duels < w.Duels) {
			w.Duels = t.Result.Duels
		}
	}
	return w
}

// ChoiceEffect reads the results of a side's choices, of which the first is the present one.
func ChoiceEffect(side, kind int, tried []Tried, isAll bool) fact.ChoiceEffect {
	ranked := rank(side, tried)
	worst, best := ranked[0], ranked[len(ranked)-1]
	// Of choices that do equally, the present one is the one to name.
	for _, end := range []*Tried{&worst, &best} {
		if math.Abs(end.Result.Minus(tried[0].Result, "a.win").Value) <= estimate.Tie {
			*end = tried[0]
		}
	}
	gap := best.Result.Minus(worst.Result, "a.win")
	s := fact.ChoiceEffect{Side: side, Kind: kind, Best: best.against(tried[0].Result), Worst: worst.against(tried[0].Result),
		Gap: gap, Clear: isClear(gap), Tried: len(tried), IsAll: isAll,
		IsExact: !slices.ContainsFunc(tried, func(t Tried) bool { return t.Result.Duels > 0 })}
	byCost := func(x, y Tried) int { return cmp.Compare(fallenAny(x.Result).Value, fallenAny(y.Result).Value) }
	safest, costliest := slices.MinFunc(tried, byCost), slices.MaxFunc(tried, byCost)
	const leastNews = 0.01
	if (metrics.Owner{}).IsSeveral(tried[0].Result.Matchup) &&
		estimate.Apart(fallenAny(safest.Result), fallenAny(costliest.Result), leastNews) {
		s.Safest = &fact.Cost{VariationResult: safest.against(tried[0].Result), FallenAny: fallenAny(safest.Result)}
		s.Costliest = &fact.Cost{VariationResult: costliest.against(tried[0].Result), FallenAny: fallenAny(costliest.Result)}
	}
	return s
}
