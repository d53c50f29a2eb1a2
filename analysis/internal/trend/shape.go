package trend

import (
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
)

// Trend returns the shape of a series, with the points that show it.
func (t Series) Trend() fact.Trend {
	last := len(t.Values) - 1
	if last < 0 {
		return fact.Trend{Shape: fact.NoValue}
	}
	if exceptions, flat := t.Flat(); flat && last >= 4 {
		found := t.shaped(fact.Flat, exceptions...)
		found.Level = t.median()
		level := found.Level.Brief()
		for i, e := range t.Values {
			if !slices.Contains(exceptions, i) && (e.Brief() != level || !e.IsExact()) {
				found.Shape = fact.NearlyFlat
			}
		}
		if t.Noisy() {
			found.Shape = fact.Noisy
		}
		return found
	}
	if last < 4 || last < 6 && !t.ordered {
		return t.shaped(fact.Few, []int{0, 1, 2, 3, 4, 5}[:last+1]...)
	}
	least, most := t.Extremes()
	switch {
	case !t.ordered:
		return t.shaped(fact.Unordered, least, most)
	case !t.atEnd(most):
		return t.shaped(fact.Peak, 0, most, last)
	case !t.atEnd(least):
		return t.shaped(fact.Dip, 0, least, last)
	case most > least:
		return t.shaped(fact.Rising, 0, last)
	}
	return t.shaped(fact.Falling, 0, last)
}

func (t Series) shaped(shape fact.Shape, at ...int) fact.Trend {
	found := fact.Trend{Shape: shape}
	for _, i := range at {
		found.Points = append(found.Points, fact.Point{At: t.names[i], Value: t.Values[i]})
	}
	return found
}

// plateau finds where going higher stops changing an exact result, or is nil.
func (t Series) plateau() *fact.Plateau {
	const saturated, halfPoint = 0.001, 0.005
	last := len(t.Values) - 1
	if !t.ordered || last < 2 || slices.ContainsFunc(t.Values, func(e *estimate.Estimate) bool { return !e.IsExact() }) {
		return nil
	}
	from := func(margin float64) int {
		i := last
		for i > 0 && !estimate.Apart(t.Values[i-1], t.Values[last], margin) {
			i--
		}
		return i
	}
	// A share that has merely run into 0 or 100% is no plateau.
	level, end := from(0), t.Values[last]
	if level == 0 || level == last || end.Percent && (end.Value < saturated || end.Value > 1-saturated) {
		return nil
	}
	p := &fact.Plateau{From: t.names[level]}
	if near := from(halfPoint); end.Percent && near < level {
		p.NearlyFrom = t.names[near]
	}
	if !t.endless {
		p.To = t.names[last]
	}
	return p
}

// Summarise returns what a grid shows of a metric: each line along its main axis or, of many, only the range.
func Summarise(g *analysis.Grid, m *metrics.Metric) []fact.Summary {
	const mostLines = 6
	if len(g.Cells) == 1 {
		return []fact.Summary{{Metric: m, Trend: fact.Trend{Shape: fact.Single, Level: analysis.Surest(g.Cells[0]).Metric(m.Name)}}}
	}
	along, values := g.MainAxis(), g.Quotable(m.Name)
	if lines := len(g.Cells) / len(g.Axes[along].Steps); lines > mostLines {
		var all Series
		for i, e := range values {
			if e != nil {
				all.names = append(all.names, g.Step(i).Label)
				all.Values = append(all.Values, e)
			}
		}
		return []fact.Summary{{Metric: m, Given: fact.Region{Axes: g.Axes}, Trend: all.Trend()}}
	}
	others := slices.Delete(slices.Clone(g.Axes), along, along+1)
	var lines []fact.Summary
	for i := range int(space.Size(others)) {
		t := follow(g.Axes, values, along, slices.Insert(space.Places(others, i), along, 0))
		line := fact.Summary{Metric: m, Axis: g.Axes[along], Given: fact.Region{Axes: others, Cells: []int{i}}, Trend: t.Trend()}
		if m.Quantity == metrics.Share || m.Quantity == metrics.Win {
			line.Plateau = t.plateau()
		}
		lines = append(lines, line)
	}
	return lines
}
