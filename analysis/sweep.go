package analysis

import (
	"context"
	"fmt"
	"slices"

	"riposte/configs"
)

// maxCells bounds the matchups in one sweep.
const maxCells = 50_000

// Grid is a result for every combination of some axes.
type Grid struct {
	Question Question
	Axes     []Axis
	Cells    []*Result // the last axis moves fastest
}

// Step returns what varies in cell i.
func (g *Grid) Step(i int) Step { return combine(g.Axes, i) }

// Places returns cell i's place on each axis.
func (g *Grid) Places(i int) []int { return places(g.Axes, i) }

// At returns the cell at a place on each axis.
func (g *Grid) At(places ...int) *Result { return g.Cells[indexOf(g.Axes, places)] }

// Sweep answers for every combination of the axes.
func (l *Lab) Sweep(ctx context.Context, q Question, axes []Axis) (*Grid, error) {
	g, err := l.sweep(ctx, q.Rules.Name, q, axes)
	if err != nil {
		return nil, err
	}
	return g, l.review(q, slices.Concat(q.Set, settingsOf(axes)), g.Cells...)
}

func settingsOf(axes []Axis) []configs.Setting {
	var all []configs.Setting
	for _, axis := range axes {
		for _, step := range axis.Steps {
			all = append(all, step.Settings...)
		}
	}
	return all
}

func checkCells(axes []Axis) error {
	if n := size(axes); n > maxCells {
		return fmt.Errorf("these settings make %.0f matchups, and the limit is %d. Take bigger steps, as in 5..100:5, or vary fewer settings", n, maxCells)
	}
	return nil
}

func (l *Lab) sweep(ctx context.Context, stage string, q Question, axes []Axis) (*Grid, error) {
	if err := checkCells(axes); err != nil {
		return nil, err
	}
	questions := make([]Question, int(size(axes)))
	for i := range questions {
		questions[i] = q.with(combine(axes, i).Settings...)
	}
	cells, err := l.measureAll(ctx, stage, questions)
	return &Grid{q, axes, cells}, err
}

func (l *Lab) measureAll(ctx context.Context, stage string, questions []Question) ([]*Result, error) {
	results := make([]*Result, len(questions))
	l.progress.Begin(stage, len(questions))
	return results, l.pool.Each(ctx, len(questions), func(i int) (err error) {
		results[i], err = l.measure(ctx, questions[i], l.progress.Advance)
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
			if a.Figures++; sampled.Low-tie <= exact.Value && exact.Value <= sampled.High+tie {
				a.Covered++
			}
		}
	}
}
