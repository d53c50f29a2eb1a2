// Package trend finds the shape of a metric along an axis: flat, rising, peaked
// and so on. Two values differ only if they do so beyond their noise, so that a
// sampled curve is never given a turn that is not there.
package trend

import (
	"cmp"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/space"
)

// Series is a metric's values along one axis.
type Series struct {
	Values  []*estimate.Estimate
	names   []string
	ordered bool // the axis is a scale, not a list
	endless bool // and it ends in none
}

// Along follows a grid's first axis, and names its places by their values alone.
func Along(g *analysis.Grid, metric string) Series {
	return follow(g.Axes, g.Quotable(metric), 0, make([]int, len(g.Axes)))
}

// Down is Along from one place on the second of two axes.
func Down(g *analysis.Grid, metric string, column int) Series {
	return follow(g.Axes, g.Quotable(metric), 0, []int{0, column})
}

// follow moves along one axis of a grid's values, from a place on the others.
func follow(axes []space.Axis, values []*estimate.Estimate, axis int, at []int) Series {
	t := Series{ordered: axes[axis].IsScale()}
	for i, step := range axes[axis].Steps {
		at[axis], t.endless = i, t.ordered && step.Values[0].IsNone()
		if e := values[space.Index(axes, at)]; e != nil {
			t.names = append(t.names, step.Label)
			t.Values = append(t.Values, e)
		}
	}
	return t
}

// Flat returns the points that stand out from the rest, if those are few.
func (t Series) Flat() (exceptions []int, flat bool) {
	usual := t.median()
	margin := 0.02 * math.Abs(usual.Value)
	if usual.Percent {
		margin = min(margin, 0.002)
	}
	for i, e := range t.Values {
		if estimate.Apart(e, usual, margin) {
			exceptions = append(exceptions, i)
		}
	}
	return exceptions, len(exceptions) <= min(2, len(t.Values)/8)
}

// Noisy reports that noise could hide a change of a tenth.
func (t Series) Noisy() bool {
	tenth := 0.1 * math.Abs(t.median().Value)
	return slices.ContainsFunc(t.Values, func(e *estimate.Estimate) bool { return estimate.Strict*(e.High-e.Low) > tenth })
}

func (t Series) median() *estimate.Estimate {
	sorted := slices.Clone(t.Values)
	slices.SortFunc(sorted, func(x, y *estimate.Estimate) int { return cmp.Compare(x.Value, y.Value) })
	return sorted[len(sorted)/2]
}

// Extremes returns the places of the least value and the greatest.
func (t Series) Extremes() (least, most int) {
	for i, e := range t.Values {
		if e.Value < t.Values[least].Value-estimate.Tie {
			least = i
		}
		if e.Value > t.Values[most].Value+estimate.Tie {
			most = i
		}
	}
	return least, most
}

// atEnd reports that a point is level with the first or the last.
func (t Series) atEnd(i int) bool {
	return !estimate.Apart(t.Values[i], t.Values[0], 0) || !estimate.Apart(t.Values[i], t.Values[len(t.Values)-1], 0)
}

// Turns reports a peak or a dip on the way.
func (t Series) Turns() bool {
	least, most := t.Extremes()
	return !t.atEnd(least) || !t.atEnd(most)
}

// IsZero reports that there is nothing to see: every value is 0, or there is none.
func (t Series) IsZero() bool {
	return !slices.ContainsFunc(t.Values, func(e *estimate.Estimate) bool { return e.Value != 0 })
}

// IsLevel reports that the values are flat, if there are any.
func (t Series) IsLevel() bool {
	if len(t.Values) == 0 {
		return true
	}
	_, flat := t.Flat()
	return flat
}
