// Package diff says what an edit to the rules did. It plays the same matchups under two rule sets
// (views.go), and keeps the figures that moved (moves.go), the best choices and
// findings that changed (verdicts.go), and what the files declare differently (edits.go).
//
// Noise is never a change. Both rule sets throw the same dice or, with tables, dice that go by
// those tables, so a matchup that the edit did not touch gives the very same sample twice.
// Any other sampled difference must clear an interval that is widened for every figure compared.
package diff

import (
	"cmp"
	"context"
	"slices"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/space"
)

const (
	leastSize = 0.0005 // of a move that is worth listing
	risk      = 0.001  // that any sampled move in a whole diff is noise
)

// The two rule sets, as indexes.
const (
	before = 0
	after  = 1
)

// diffJob is two rule sets to compare, the old first.
type diffJob struct {
	Requests   [2]analysis.Request
	Findings   [2][]fact.Finding
	NoFindings bool // they could not be had for both
	Brief      bool // try fewer matchups
	Slow       bool // they cost far more than usual, so try fewer still
}

type differ struct {
	diffJob
	Diff
	lab    *analysis.Lab
	around [2]analysis.Request // for every matchup but the one that is set
	widen  float64             // the factor on a 95% interval that a sampled move must clear
}

// run compares the rule sets of a job.
func run(ctx context.Context, l *analysis.Lab, job diffJob) (*Diff, error) {
	d := &differ{diffJob: job, lab: l, Diff: Diff{Old: job.Requests[before].Question, New: job.Requests[after].Question}}
	for i, q := range job.Requests {
		d.around[i] = around(q)
	}
	base, err := l.MeasureAll(ctx, "matchup", job.Requests[:])
	if err != nil {
		return nil, err
	}
	d.Views = []*View{{Area: fact.InMatchup, Cells: []*Cell{{Results: [2]*analysis.Result(base)}}, leading: everything}}
	d.plan()
	if err := d.measure(ctx); err != nil {
		return nil, err
	}
	d.findMoves()
	if err := d.findNewBests(ctx); err != nil {
		return nil, err
	}
	if !job.NoFindings {
		d.Coverage.Areas = append(d.Coverage.Areas, fact.InFindings)
		d.findFindings()
	}
	slices.SortStableFunc(d.Changes, func(x, y fact.Change) int { return cmp.Compare(y.Size, x.Size) })
	d.Edits = edits(job.Requests[before].Rules, job.Requests[after].Rules)
	return &d.Diff, nil
}

// around returns the request for the matchups round the one that is set. It leaves out
// the best plan, which would multiply the work of each by the pairs of plans.
func around(q analysis.Request) analysis.Request {
	q.Set = slices.DeleteFunc(slices.Clone(q.Set), analysis.LeavesOpen)
	return q
}

func (d *differ) base() [2]*analysis.Result { return d.Views[0].Cells[0].Results }

// measure fills every view's cells, and sums up the effort.
func (d *differ) measure(ctx context.Context) error {
	var cells []*Cell
	for _, v := range d.Views {
		cells = append(cells, slices.DeleteFunc(slices.Clone(v.Cells), (*Cell).IsMeasured)...)
	}
	if err := d.fill(ctx, "diff", cells); err != nil {
		return err
	}
	d.Coverage.Least = leastSize
	for _, v := range d.Views {
		for _, c := range v.Cells {
			if !c.IsMeasured() {
				continue
			}
			if v.metrics == nil { // else it is the first matchup again
				d.Coverage.Matchups++
			}
			d.Coverage.Effort = append(d.Coverage.Effort, c.Results[before].Duels, c.Results[after].Duels)
			if !isOtherPlay(c.Place) {
				d.Coverage.Plays = d.Coverage.Plays.And(c.Results[before].Play, c.Results[after].Play)
			}
			if !slices.Contains(d.Coverage.Areas, v.Area) {
				d.Coverage.Areas = append(d.Coverage.Areas, v.Area)
			}
		}
	}
	return nil
}

// fill measures cells under both rule sets. The rules need not make sense at
// values that nobody asked for, so a cell that fails is left out, with a warning.
func (d *differ) fill(ctx context.Context, stage string, cells []*Cell) error {
	d.lab.Progress.Begin(stage, 2*len(cells))
	return d.lab.Pool.Each(ctx, 2*len(cells), func(n int) (err error) {
		c, side := cells[n/2], n%2
		q := d.request(side, c.Place)
		c.Results[side], err = d.lab.Measure(ctx, q, d.lab.Progress.Advance)
		if err != nil && ctx.Err() == nil {
			c.Results[side] = nil
			d.lab.Warn("left out "+q.Rules.Ref, "some matchups were left out, since %s cannot answer them. With %s: %v",
				q.Rules.Ref, space.Recite(c.Place.Set), err)
		}
		return ctx.Err()
	})
}
