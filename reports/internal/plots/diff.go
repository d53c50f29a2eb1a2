package plots

import (
	"fmt"
	"slices"
	"strconv"

	"riposte/analysis/diff"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/reports/internal/chart"
	"riposte/reports/wording"
)

// NamedChart is a chart with a short name for its file.
type NamedChart struct {
	Name string
	chart.Chart
}

const mostChangeBars = 12

// DiffSubject names the two rule sets and what was set.
func DiffSubject(d *diff.Diff) string {
	text := "From " + d.Old.Rules.Ref + " to " + d.New.Rules.Ref
	set := slices.Clone(d.New.Set)
	for _, s := range d.Old.Set {
		if !slices.ContainsFunc(set, func(other configs.Setting) bool { return other.Path == s.Path }) {
			set = append(set, s)
		}
	}
	if len(set) > 0 {
		text += ", with " + space.Spell(set)
	}
	return text
}

// Diff draws what moved, a chart of one panel for each thing: first the largest
// changes together, then each curve and square that holds one, the largest first.
func Diff(d *diff.Diff) []NamedChart {
	var charts []NamedChart
	add := func(name, title string, panel chart.Panel) {
		if !slices.ContainsFunc(charts, func(c NamedChart) bool { return c.Name == name }) {
			charts = append(charts, NamedChart{name, chart.Chart{Title: title, Subtitle: DiffSubject(d), Panels: []chart.Panel{panel}}})
		}
	}
	moves := slices.DeleteFunc(slices.Clone(d.Changes), func(c fact.Change) bool { return c.Move == nil || c.Move.By == nil })
	if len(moves) == 0 {
		return nil
	}
	add("largest", "The largest changes", largestBars(moves))
	for _, c := range moves {
		m, view := c.Move, d.Views[c.Move.View]
		name, meaning := fmt.Sprint(c.Area, " ", m.Metric.Name), wording.Metric(m.Metric)
		switch {
		case c.Area == fact.InSkills && m.Place.Varied == fact.BothStats:
			add(name, "With the same "+wording.Spoken(m.Place.Stat)+" for both: "+meaning, oldAndNew(view, m, wording.Spoken(m.Place.Stat)+" of both"))
		case c.Area == fact.InSkills:
			add(name+" fixed", "Against a fixed foe: "+meaning, oldAndNew(view, m, "a's "+wording.Spoken(m.Place.Stat)))
		case len(view.Names) > 1:
			add(name, "Change in "+meaning+", by "+string(c.Area[:len(c.Area)-1]), changeSquare(view, m))
		}
	}
	return charts
}

// DiffTogether puts the first few charts of a diff into one picture.
func DiffTogether(d *diff.Diff) chart.Chart {
	const most = 4
	all, charts := chart.Chart{Title: "What the edit did", Subtitle: DiffSubject(d)}, Diff(d)
	if len(charts) == 0 {
		all.Title = "No figure moved"
		m := &fact.Move{Metric: metrics.Parse(d.New.Rules, "rounds")}
		if at := slices.IndexFunc(d.Views, func(v *diff.View) bool { return v.Area == fact.InSkills }); at >= 0 {
			all.Panels = append(all.Panels, oldAndNew(d.Views[at], m, wording.Spoken(d.Coverage.Stat)+" of both"))
		}
	}
	for _, c := range charts[:min(most, len(charts))] {
		switch p := c.Panels[0].(type) {
		case *chart.Bars:
			p.Title = c.Title
		case *chart.Lines:
			p.Title = c.Title
		case *chart.Heat:
			p.Title = c.Title
		}
		all.Panels = append(all.Panels, c.Panels[0])
	}
	return all
}

// largestBars shows the moves in shares and rates or, if there are none, those in amounts.
func largestBars(moves []fact.Change) *chart.Bars {
	panel := &chart.Bars{ValueLabel: "change, in points"}
	if shares := slices.DeleteFunc(slices.Clone(moves), func(c fact.Change) bool { return !c.Move.By.Percent }); len(shares) > 0 {
		moves = shares
	} else {
		panel.ValueLabel = "change"
	}
	for _, c := range moves[:min(mostChangeBars, len(moves))] {
		what := wording.ShortMetric(c.Move.Metric)
		if c.IsWhoWins() {
			what = metrics.Sides[c.Move.Metric.Side] + "'s wins"
		}
		name := wording.Place(c.Move.Place) + ": " + what
		panel.Bars = append(panel.Bars, chart.Bar{Name: name, Point: changePoint(c.Move.By)})
	}
	return panel
}

// changePoint gives a change in a share as points.
func changePoint(by *estimate.Estimate) chart.Point {
	if by.Percent {
		return chart.Point{Y: 100 * by.Value, Low: 100 * by.Low, High: 100 * by.High}
	}
	return pointOf(by)
}

func oldAndNew(view *diff.View, m *fact.Move, along string) *chart.Lines {
	panel := &chart.Lines{XLabel: along, YLabel: wording.ShortMetric(m.Metric), Percent: true, FromZero: !isShare(m.Metric.Name), Band: bandFor(m.Metric.Name, nil)}
	isNumeric := !slices.ContainsFunc(view.Cells, func(c *diff.Cell) bool {
		_, err := strconv.ParseFloat(c.Place.A, 64)
		return err != nil
	})
	for side, name := range []string{"old rules", "new rules"} {
		series := chart.Series{Name: name}
		for i, c := range view.Cells {
			p := pointOf(nil)
			if c.IsMeasured() {
				p, panel.Percent = point(c.Results[side], m.Metric.Name), panel.Percent && isPercent(m.Metric.Name, c.Results[:])
			}
			if p.X = float64(i); isNumeric {
				p.X, _ = strconv.ParseFloat(c.Place.A, 64)
			} else if side == 0 {
				panel.Names = append(panel.Names, c.Place.A)
			}
			series.Points = append(series.Points, p)
		}
		panel.Series = append(panel.Series, series)
	}
	return panel
}

// changeSquare shows each against each. A difference that may be noise is left blank.
func changeSquare(view *diff.View, m *fact.Move) *chart.Heat {
	panel := &chart.Heat{XLabel: "b", YLabel: "a", ValueLabel: "change", Columns: view.Names, Rows: view.Names, Centre: new(0.0)}
	if m.By.Percent {
		panel.ValueLabel = "change, in points"
	}
	for range view.Names {
		panel.Cells = append(panel.Cells, slices.Repeat([]chart.Point{pointOf(nil)}, len(view.Names)))
	}
	for _, c := range view.Cells {
		if c.IsMeasured() {
			var p chart.Point
			if by := c.Moved[m.Metric.Name]; by != nil {
				p = changePoint(by)
			} else if by := c.Results[1].Minus(c.Results[0], m.Metric.Name); by == nil || by.Value != 0 && !by.IsExact() {
				p, panel.XLabel = pointOf(nil), "b (no figure: no change beyond noise)"
			}
			panel.Cells[slices.Index(view.Names, c.Place.A)][slices.Index(view.Names, c.Place.B)] = p
		}
	}
	return panel
}
