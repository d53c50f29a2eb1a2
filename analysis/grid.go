package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// maxCells bounds the matchups in one sweep.
const maxCells = 50_000

// Grid is a result for every combination of some axes.
type Grid struct {
	Question Question
	Axes     []space.Axis
	Cells    []*Result // the last axis moves fastest
	Refused  fact.Refused
}

// Step returns what varies in cell i.
func (g *Grid) Step(i int) space.Step { return space.Combine(g.Axes, i) }

// Places returns cell i's place on each axis.
func (g *Grid) Places(i int) []int { return space.Places(g.Axes, i) }

// At returns the cell at a place on each axis.
func (g *Grid) At(places ...int) *Result { return g.Cells[space.Index(g.Axes, places)] }

// Sweep answers for every combination of the axes that the rules allow.
func (l *Lab) Sweep(ctx context.Context, q Question, axes []space.Axis) (*Grid, error) {
	g, err := l.AllowedGrid(ctx, q.Rules.Name, Request{Question: q, Many: space.Size(axes) > 1}, axes)
	if err != nil {
		return nil, err
	}
	return g, l.ReviewAll(q, slices.Concat(q.Set, space.SettingsOf(axes)), g.Cells...)
}

// CheckCells refuses a grid that is too large.
func CheckCells(axes []space.Axis) error {
	if n := space.Size(axes); n > maxCells {
		return fmt.Errorf("these settings make %.0f matchups, and the limit is %d. Take bigger steps, as in 5..100:5, or vary fewer settings",
			n, maxCells)
	}
	return nil
}

// Grid measures every combination of the axes, as one named stage of the progress bar.
func (l *Lab) Grid(ctx context.Context, stage string, q Request, axes []space.Axis) (*Grid, error) {
	requests, err := requestsOver(q, axes)
	if err != nil {
		return nil, err
	}
	cells, err := l.MeasureAll(ctx, stage, requests)
	return &Grid{Question: q.Question, Axes: axes, Cells: cells}, err
}

// AllowedGrid is Grid, but passes over the combinations that the rules refuse, unless that is all of them.
func (l *Lab) AllowedGrid(ctx context.Context, stage string, q Request, axes []space.Axis) (*Grid, error) {
	requests, err := requestsOver(q, axes)
	if err != nil {
		return nil, err
	}
	g, refusals := &Grid{Question: q.Question, Axes: axes, Cells: make([]*Result, len(requests))}, make([]error, len(requests))
	l.Progress.Begin(stage, len(requests))
	order := scattered(len(requests))
	err = l.Pool.Each(ctx, len(requests), func(n int) (err error) {
		i := order[n]
		if g.Cells[i], err = l.Measure(ctx, requests[i], l.Progress.Advance); configs.IsRefusal(err) {
			g.Cells[i], refusals[i], err = nil, err, nil
			l.Progress.Advance(1)
		}
		return err
	})
	played := slices.Index(refusals, nil)
	if err != nil || played < 0 {
		return nil, cmp.Or(err, refusals[0])
	}
	for i, why := range slices.Backward(refusals) {
		if why != nil {
			g.Cells[i] = &Result{IsRefused: true, Matchup: g.Cells[played].Matchup}
			g.Refused = fact.Refused{Count: g.Refused.Count + 1, First: g.Step(i).Label, Why: why}
		}
	}
	return g, nil
}

// scattered orders the cells of a grid so that those done so far are a fair sample of
// the rest, and tell how long it will take. Short runs stay together, as they have most in common.
func scattered(cells int) []int {
	const runs = 256
	var order []int
	for n := range runs {
		run := int(bits.Reverse8(uint8(n)))
		for i := run * cells / runs; i < (run+1)*cells/runs; i++ {
			order = append(order, i)
		}
	}
	return order
}

// Played leaves out the cells that were refused.
func Played(cells []*Result) []*Result {
	return slices.DeleteFunc(slices.Clone(cells), func(r *Result) bool { return r.IsRefused })
}

func requestsOver(q Request, axes []space.Axis) ([]Request, error) {
	if err := CheckCells(axes); err != nil {
		return nil, err
	}
	requests := make([]Request, int(space.Size(axes)))
	if len(requests) > 1 && q.neighbour == nil {
		middle := make([]int, len(axes))
		for i, axis := range axes {
			middle[i] = len(axis.Steps) / 2
		}
		q.neighbour = q.With(space.Combine(axes, space.Index(axes, middle)).Settings...).Near().neighbour
	}
	for i := range requests {
		requests[i] = q.With(space.Combine(axes, i).Settings...)
	}
	return requests, nil
}

// MeasureAll measures requests side by side, as one named stage of the progress bar.
func (l *Lab) MeasureAll(ctx context.Context, stage string, requests []Request) ([]*Result, error) {
	results := make([]*Result, len(requests))
	l.Progress.Begin(stage, len(requests))
	return results, l.Pool.Each(ctx, len(requests), func(i int) (err error) {
		results[i], err = l.Measure(ctx, requests[i], l.Progress.Advance)
		return err
	})
}

// Agreement is how well sampled figures match the exact ones beside them.
type Agreement struct {
	Figures, Covered int // covered: the interval holds the exact value
}

// Add counts a grid's figures for some metrics.
func (a *Agreement) Add(g *Grid, metrics ...string) {
	for _, cell := range g.Cells {
		if cell.Exact == nil {
			continue
		}
		for _, name := range metrics {
			sampled, exact := cell.Metric(name), cell.Exact.Metric(name)
			if sampled == nil || exact == nil {
				continue
			}
			a.Figures++
			if sampled.Low-estimate.Tie <= exact.Value && exact.Value <= sampled.High+estimate.Tie {
				a.Covered++
			}
		}
	}
}

// MainAxis returns the axis to draw along: the longest, and a scale if there is one.
func (g *Grid) MainAxis() int {
	main := 0
	weight := func(a space.Axis) int {
		if a.IsScale() && len(a.Steps) > 2 {
			return maxCells + len(a.Steps)
		}
		return len(a.Steps)
	}
	for i, axis := range g.Axes {
		if weight(axis) > weight(g.Axes[main]) {
			main = i
		}
	}
	return main
}

// Spread checks settings against a rule set, and sorts those with one value
// from those with several. It reports all their mistakes at once.
func Spread(rules *variants.RuleSet, settings []configs.Setting, beside ...configs.Setting) (
	single []configs.Setting, axes []space.Axis, err error,
) {
	all, err := space.Axes(rules, settings, beside...)
	for _, axis := range all {
		if len(axis.Steps) == 1 {
			single = append(single, axis.Steps[0].Settings...)
		} else {
			axes = append(axes, axis)
		}
	}
	return single, axes, err
}
