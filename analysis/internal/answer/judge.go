package answer

import (
	"cmp"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/configs"
)

// Judge gives the verdict on a claim. There is a grid for each of the layouts that it was prepared on.
func (c Claim) Judge(grids []*analysis.Grid) fact.Ruling {
	var layouts []Layout
	var tables []Table
	for _, g := range grids {
		layouts = append(layouts, Layout{g.Question.Rules, g.Axes})
		t := Read(g, c.Metric)
		for i, cell := range t.cells { // a claim is of every matchup
			t.Values[i] = cell.Metric(c.Metric)
		}
		tables = append(tables, t)
	}
	claimCases, _ := c.cases(layouts, tables) // Prepare has seen that there are some
	r := fact.Ruling{Claim: c.Claim, Metric: c.metric, Of: claimCases[0].of.Option, Than: claimCases[0].than.Option}
	var outcomes []fact.Outcome
	for _, t := range claimCases {
		check, outcome := c.check(t)
		r.Checks = append(r.Checks, check)
		outcomes = append(outcomes, outcome)
	}
	r.Outcome = fact.Overall(outcomes...)
	return r
}

// A score is one case of a claim. Its room is how well it holds: below 0 if it fails.
type score struct {
	outcome fact.Outcome
	room    float64
}

var open = score{outcome: fact.Unclear}

// inside holds a value to some bounds, widening its interval as for one decision among many.
func inside(e *estimate.Estimate, low, high float64) score {
	s := score{fact.Unclear, min(e.Value-low, high-e.Value)}
	least, most := e.Value-float64(estimate.Strict*(e.Value-e.Low)), e.Value+float64(estimate.Strict*(e.High-e.Value))
	if least >= low-estimate.Tie && most <= high+estimate.Tie {
		s.outcome = fact.True
	} else if most < low-estimate.Tie || least > high+estimate.Tie {
		s.outcome = fact.False
	}
	return s
}

// level holds two values to being the same. Samples cannot show that, so with no
// margin it is enough that they do not differ, unless noise could hide a tenth.
func level(x, y *estimate.Estimate, margin float64) score {
	d := x.Minus(y)
	s := inside(d, -margin, margin)
	if s.outcome == fact.Unclear && margin == 0 && estimate.Strict*estimate.Reach(d) <= 0.1*math.Abs(y.Value) {
		s.outcome = fact.True
	}
	return s
}

// above holds x to being higher than y, and by at least a margin.
func above(x, y *estimate.Estimate, margin float64) score {
	return inside(x.Minus(y), max(margin, 3*estimate.Tie), math.Inf(1))
}

// compare scores cell i, and returns what it was set against. counts is false for a cell that is no case.
func (c Claim) compare(t claimCase, i int) (s score, than *estimate.Estimate, counts bool) {
	e, at := t.of.Values[i], space.Places(t.of.Axes, i)
	switch c.Relation {
	case configs.Within:
		if e == nil {
			return open, nil, true
		}
		return inside(e, c.Bound.Low, c.Bound.High), nil, true
	case configs.Flat:
		var line []*estimate.Estimate
		for at[t.along] = range t.of.Axes[t.along].Steps {
			if other := t.of.Values[space.Index(t.of.Axes, at)]; other != nil {
				line = append(line, other)
			}
		}
		slices.SortFunc(line, func(x, y *estimate.Estimate) int { return cmp.Compare(x.Value, y.Value) })
		if len(line) > 1 {
			than = line[len(line)/2]
		}
	case configs.Rises, configs.Falls:
		at[t.along]--
		if at[t.along] < 0 {
			return open, nil, false
		}
		than = t.of.Values[space.Index(t.of.Axes, at)]
	default:
		than = t.than.Values[i]
	}
	switch {
	case e == nil || than == nil:
		return open, than, true
	case c.Relation == configs.Flat, c.Relation == configs.Same:
		return level(e, than, c.Margin), than, true
	case c.Relation == configs.Higher, c.Relation == configs.Rises:
		return above(e, than, c.Margin), than, true
	}
	return above(than, e, c.Margin), than, true
}

func (c Claim) check(t claimCase) (fact.Check, fact.Outcome) {
	check := fact.Check{
		Rules: t.rules, Holds: t.of.region(), Fails: t.of.region(), Open: t.of.region(), Sampled: t.of.isSampled() || t.than.isSampled(),
	}
	isTrend := c.Relation == configs.Rises || c.Relation == configs.Falls
	if isTrend || c.Relation == configs.Flat {
		check.Along = t.of.Axes[t.along]
	}
	weakest, strongest := math.Inf(1), math.Inf(-1)
	for i, e := range t.of.Values {
		s, than, counts := c.compare(t, i)
		if !counts {
			continue
		}
		// A curve in steps still rises, so a level step counts only if the whole line ends where it began.
		if isTrend && e != nil && than != nil && sign(e, than) == 0 {
			s = c.endToEnd(t, i)
			if s.outcome == fact.True {
				continue
			}
			s.room = 0
		}
		region := map[fact.Outcome]*fact.Region{fact.True: &check.Holds, fact.False: &check.Fails, fact.Unclear: &check.Open}[s.outcome]
		region.Cells = append(region.Cells, i)
		if s.outcome == fact.Unclear {
			continue
		}
		gap := fact.Gap{At: t.of.region(i), Of: e, Than: than}
		if s.room < weakest-estimate.Tie {
			weakest, check.Weakest = s.room, gap
		}
		if s.room > strongest+estimate.Tie {
			strongest, check.Strongest = s.room, gap
		}
	}
	if c.Relation == configs.Flat {
		failWholeLines(&check, t.along)
	}
	holds, fails, opens := len(check.Holds.Cells), len(check.Fails.Cells), len(check.Open.Cells)
	switch {
	case holds > 0 && fails > 0:
		return check, fact.Partly
	case opens > 0 || holds+fails == 0:
		return check, fact.Unclear
	case fails > 0:
		return check, fact.False
	}
	return check, fact.True
}

// failWholeLines fails every point of a line that is at least half off its level.
// Some point is always level with the median, which makes no curve partly flat.
func failWholeLines(check *fact.Check, along int) {
	axes := check.Fails.Axes
	line := func(cell int) int {
		at := space.Places(axes, cell)
		at[along] = 0
		return space.Index(axes, at)
	}
	off := map[int]int{}
	for _, cell := range check.Fails.Cells {
		off[line(cell)]++
	}
	for _, region := range []*fact.Region{&check.Holds, &check.Open} {
		region.Cells = slices.DeleteFunc(region.Cells, func(cell int) bool {
			fails := 2*off[line(cell)] >= len(axes[along].Steps)
			if fails {
				check.Fails.Cells = append(check.Fails.Cells, cell)
			}
			return fails
		})
	}
	slices.Sort(check.Fails.Cells)
}

// endToEnd scores the whole line that cell i lies on.
func (c Claim) endToEnd(t claimCase, i int) score {
	at := space.Places(t.of.Axes, i)
	at[t.along] = 0
	first := t.of.Values[space.Index(t.of.Axes, at)]
	at[t.along] = len(t.of.Axes[t.along].Steps) - 1
	last := t.of.Values[space.Index(t.of.Axes, at)]
	switch {
	case first == nil || last == nil:
		return open
	case c.Relation == configs.Falls:
		return above(first, last, 0)
	}
	return above(last, first, 0)
}
