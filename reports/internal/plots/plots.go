// Package plots chooses how to draw each kind of answer.
package plots

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/estimate"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/reports/internal/chart"
	"riposte/reports/wording"
)

// point returns a result's value for a metric, with the exact value if that is known too.
func point(r *analysis.Result, metric string) chart.Point {
	p := pointOf(r.Metric(metric))
	if r.Exact != nil && !math.IsNaN(p.Y) {
		if e := r.Exact.Metric(metric); e != nil {
			p.Exact, p.HasExact = e.Value, true
		}
	}
	return p
}

func pointOf(e *estimate.Estimate) chart.Point {
	if e == nil {
		return chart.Point{Y: math.NaN(), Low: math.NaN(), High: math.NaN()}
	}
	return chart.Point{Y: e.Value, Low: e.Low, High: e.High}
}

func isPercent(metric string, results []*analysis.Result) bool {
	return !slices.ContainsFunc(results, func(r *analysis.Result) bool {
		e := r.Metric(metric)
		return e != nil && !e.Percent
	})
}

func isShare(metric string) bool { return metric == "a.share" || metric == "b.share" }

// bandFor marks the first target on a metric or, for a share of the wins, a fair fight.
func bandFor(metric string, targets []configs.Target) *chart.Band {
	for _, t := range targets {
		if t.Metric == metric {
			return &chart.Band{Low: t.Low, High: t.High, Label: "target"}
		}
	}
	if isShare(metric) {
		return &chart.Band{Low: 0.5, High: 0.5, Label: "a fair fight"}
	}
	return nil
}

// Title says what a metric is, as a heading.
func Title(q analysis.Question, metric string) string {
	text := wording.Metric(metrics.Parse(q.Rules, metric))
	if strings.HasPrefix(text, "a'") || strings.HasPrefix(text, "b'") || text[1] == ' ' {
		return "Side " + text
	}
	return Capital(text)
}

// Capital starts text with a capital letter.
func Capital(text string) string { return wording.Capital(text) }

// Subject names the rules and what was changed.
func Subject(q analysis.Question) string {
	words := []string{q.Rules.Name}
	for _, s := range q.Set {
		words = append(words, s.String())
	}
	return strings.Join(words, " ")
}

// Curve is a grid of one axis, to be drawn as a line.
type Curve struct {
	Name string
	Grid *analysis.Grid
	// Metric is what its rules call the plot's metric, if that differs.
	Metric string
	// Quotable leaves out the points that a sentence would not quote.
	Quotable bool
}

// Lines draws curves that share an axis.
func Lines(title, xLabel, metric string, curves []Curve, targets []configs.Target) *chart.Lines {
	panel := &chart.Lines{Title: title, XLabel: xLabel, YLabel: metric, Percent: true, Band: bandFor(metric, targets)}
	// Rates are compared from one plot to the next, where a zoomed axis would pass for a large change.
	panel.FromZero = !isShare(metric)
	for _, c := range curves {
		addSeries(panel, c.Name, c.Grid.Axes[0], c.Grid.Cells, cmp.Or(c.Metric, metric))
		if !c.Quotable {
			continue
		}
		for i, e := range c.Grid.Quotable(cmp.Or(c.Metric, metric)) {
			if p := &panel.Series[len(panel.Series)-1].Points[i]; e == nil {
				p.Y = math.NaN()
			}
		}
	}
	return panel
}

// IsNumeric reports that an axis is drawn by its values, and not as a list of names.
func IsNumeric(axis space.Axis) bool {
	return axis.IsScale() && !axis.Steps[len(axis.Steps)-1].Values[0].IsNone()
}

func addSeries(panel *chart.Lines, name string, axis space.Axis, cells []*analysis.Result, metric string) {
	numeric := IsNumeric(axis)
	series := chart.Series{Name: name}
	for i, cell := range cells {
		p := point(cell, metric)
		if p.X = float64(i); numeric {
			p.X, _ = axis.Steps[i].Values[0].Number()
		}
		series.Points = append(series.Points, p)
	}
	if !numeric {
		panel.Names = labels(axis)
	}
	panel.Series, panel.Percent = append(panel.Series, series), panel.Percent && isPercent(metric, cells)
}

func labels(axis space.Axis) []string {
	var all []string
	for _, step := range axis.Steps {
		all = append(all, step.Label)
	}
	return all
}

// SameSteps reports that two axes can share a plot.
func SameSteps(x, y space.Axis) bool {
	return x.Name == y.Name && slices.Equal(labels(x), labels(y))
}

// Heat draws two of a grid's axes, from a place on any others.
func Heat(title string, g *analysis.Grid, x, y int, from []int, metric string, targets []configs.Target) *chart.Heat {
	panel := &chart.Heat{
		Title: title, XLabel: g.Axes[x].Name, YLabel: g.Axes[y].Name, ValueLabel: metric,
		Percent: isPercent(metric, g.Cells), Columns: labels(g.Axes[x]), Rows: labels(g.Axes[y]),
	}
	if band := bandFor(metric, targets); band != nil && band.Label == "target" {
		panel.Band = band
	}
	if isShare(metric) {
		panel.Centre = new(0.5)
	}
	at := make([]int, len(g.Axes))
	copy(at, from)
	for at[y] = range g.Axes[y].Steps {
		var row []chart.Point
		for at[x] = range g.Axes[x].Steps {
			row = append(row, point(g.At(at...), metric))
		}
		panel.Cells = append(panel.Cells, row)
	}
	return panel
}

// Distribution draws shares of whole numbers, with the exact ones if they are known.
func Distribution(title, xLabel, yLabel string, shares, exact []analysis.Share) *chart.Lines {
	known := map[int]float64{}
	for _, s := range exact {
		known[s.Of] = s.Value
	}
	// A long thin tail would squeeze all the rest into a corner.
	end, tail := len(shares), 0.0
	for end > 1 && tail+shares[end-1].Value < 0.0005 {
		end, tail = end-1, tail+shares[end-1].Value
	}
	var series chart.Series
	for _, s := range shares[:end] {
		p := pointOf(s.Estimate)
		p.X, p.Exact, p.HasExact = float64(s.Of), known[s.Of], exact != nil
		series.Points = append(series.Points, p)
	}
	return &chart.Lines{Title: title, XLabel: xLabel, YLabel: yLabel, Percent: true, Steps: true, Series: []chart.Series{series}}
}

// Single draws the first few of one matchup's metrics, each against its target.
func Single(r *analysis.Result, shown []string, targets []configs.Target) (panels []chart.Panel) {
	const most = 6
	for _, metric := range shown[:min(most, len(shown))] {
		panels = append(panels, &chart.Bars{
			ValueLabel: metric, Percent: isPercent(metric, []*analysis.Result{r}), Band: bandFor(metric, targets),
			Bars: []chart.Bar{{Name: "as it is set", Point: point(r, metric)}},
		})
	}
	return panels
}

// Drafts draws each draft's value as a bar from the present rules'.
func Drafts(c *compare.Comparison, metric string, targets []configs.Target) chart.Chart {
	results := []*analysis.Result{c.Present}
	panel := &chart.Bars{ValueLabel: metric}
	for _, d := range c.Drafts {
		panel.Bars, results = append(panel.Bars, chart.Bar{Name: d.Name, Point: point(d.Result, metric)}), append(results, d.Result)
	}
	panel.Percent = isPercent(metric, results)
	present := c.Present.Metric(metric)
	if present != nil {
		panel.Base = present.Value
		slices.SortStableFunc(panel.Bars, func(x, y chart.Bar) int {
			return slices.Compare([]float64{math.Abs(y.Y - panel.Base)}, []float64{math.Abs(x.Y - panel.Base)})
		})
	}
	if len(targets) > 0 {
		panel.Band = bandFor(metric, targets)
	}
	return chart.Chart{
		Title:    Title(c.Question, metric) + ", by draft",
		Subtitle: Subject(c.Question) + ". Bars start from the present rules, at " + present.Digits() + ".",
		Panels:   []chart.Panel{panel},
	}
}
