package plots

import (
	"cmp"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/party"
	"riposte/reports/internal/chart"
	"riposte/reports/wording"
	"riposte/variants"
)

const (
	winLabel    = "a wins"
	fallenLabel = "any of a is down at the end"
)

// Outcomes draws how an encounter ends.
func Outcomes(rules *variants.RuleSet, r *analysis.Result) *chart.Bars {
	panel := &chart.Bars{ValueLabel: "chance", Percent: true}
	add := func(name, metric string) {
		panel.Bars = append(panel.Bars, chart.Bar{Name: name, Point: point(r, metric)})
	}
	add(winLabel, "a.win")
	add("a loses", "b.win")
	for _, rare := range [][2]string{{"a draw", "draw"}, {"unfinished", "unfinished"}} {
		if r.Metric(rare[1]).Value >= 0.00005 {
			add(rare[0], rare[1])
		}
	}
	for _, e := range analysis.HowItEnds(r).Endings {
		panel.Bars = append(panel.Bars, chart.Bar{Name: "it ends as " + wording.Ending(e.Name), Point: pointOf(e.Share)})
	}
	add(fallenLabel, metrics.Owner{}.Name(rules, metrics.FallenAny))
	return panel
}

// Roles draws each fighter's share of the damage dealt and taken, and how often it falls.
func Roles(roles []fact.Role) []chart.Panel {
	dealt := &chart.Bars{Title: "Damage dealt", ValueLabel: "share of the damage to the foes", Percent: true}
	taken := &chart.Bars{Title: "Damage taken", ValueLabel: "share of the damage to the side", Percent: true}
	falls := &chart.Bars{Title: "Down at the end", ValueLabel: "chance, for each one", Percent: true}
	for _, r := range roles {
		name := wording.Group(variants.Group{Name: r.Name, Count: r.Count})
		dealt.Bars = append(dealt.Bars, chart.Bar{Name: name, Point: pointOf(r.Dealt)})
		taken.Bars = append(taken.Bars, chart.Bar{Name: name, Point: pointOf(r.Taken)})
		falls.Bars = append(falls.Bars, chart.Bar{Name: name, Point: pointOf(r.Falls)})
	}
	return []chart.Panel{dealt, taken, falls}
}

// Timeline draws each side's hit points and fighters round by round, until nearly every fight is over.
func Timeline(r *analysis.Result) []chart.Panel {
	last, going := 1, 1.0
	for _, length := range r.Lengths {
		if going > 0.01 {
			last, going = length.Of, going-length.Value
		}
	}
	hp := &chart.Lines{Title: "Hit points", XLabel: "after round", YLabel: "mean hit points left", FromZero: true}
	standing := &chart.Lines{Title: "Fighters standing", XLabel: "after round", YLabel: "mean fighters standing", FromZero: true}
	for side, course := range r.Timeline {
		add := func(panel *chart.Lines, values []*estimate.Estimate) {
			series := chart.Series{Name: "side " + metrics.Sides[side]}
			for round, e := range values[:min(last+1, len(values))] {
				p := pointOf(e)
				p.X = float64(round)
				series.Points = append(series.Points, p)
			}
			panel.Series = append(panel.Series, series)
		}
		add(hp, course.HP)
		add(standing, course.Standing)
	}
	return []chart.Panel{hp, standing}
}

// Course is Timeline as a chart.
func Course(q analysis.Question, r *analysis.Result) chart.Chart {
	return chart.Chart{Title: "What is left of each side, round by round", Subtitle: Subject(q), Panels: Timeline(r)}
}

// Foes draws a's chance to win, and to have anyone fall, along the number of one foe.
func Foes(f party.Foes) *chart.Lines {
	g := f.Grid
	panel := &chart.Lines{XLabel: wording.FoesLabel(f.Numbers), YLabel: "chance", Percent: true, FromZero: true}
	addSeries(panel, winLabel, g.Axes[0], g.Cells, "a.win")
	if f.Party {
		addSeries(panel, fallenLabel, g.Axes[0], g.Cells, metrics.Owner{}.Name(g.Question.Rules, metrics.FallenAny))
	}
	return panel
}

// Worth draws a's chance to win without each of a side's fighters, from what it is with them all.
func Worth(w fact.Worth) *chart.Bars {
	panel := &chart.Bars{
		Title: "Without one of side " + metrics.Sides[w.Side] + "'s fighters", ValueLabel: "side a's chance to win", Percent: true,
		Base: w.Present.Value,
	}
	for _, v := range w.Without {
		p := pointOf(v.Win)
		p.InNoise = !v.Clear
		panel.Bars = append(panel.Bars, chart.Bar{Name: wording.Variation(v.Variation), Point: p})
	}
	return panel
}

// Choice draws a's chance to win under each of a side's choices, the best for that side first.
// Where the choice clearly moves the chance that anyone falls, a second panel has that.
func Choice(c party.Choice) []chart.Panel {
	present := fact.Variation{Value: wording.AsSet(wording.Variation(c.Present))}
	tried := append([]party.Tried{{Variation: present, Result: c.Comparison.Present}}, c.Each...)
	slices.SortStableFunc(tried, func(x, y party.Tried) int {
		return (1 - 2*c.Side) * cmp.Compare(y.Result.Metric("a.win").Value, x.Result.Metric("a.win").Value)
	})
	panel := func(label, metric string) chart.Panel {
		bars := &chart.Bars{Title: Capital(wording.ChoiceName(c.Side, c.Kind)), ValueLabel: label, Percent: true}
		for _, t := range tried {
			bars.Bars = append(bars.Bars, chart.Bar{Name: wording.Variation(t.Variation), Point: point(t.Result, metric)})
		}
		return bars
	}
	panels := []chart.Panel{panel("side a's chance to win", "a.win")}
	if c.Safest != nil {
		panels = append(panels, panel("chance that "+fallenLabel, metrics.Owner{}.Name(c.Comparison.Question.Rules, metrics.FallenAny)))
	}
	return panels
}
