package plots

import (
	"slices"
	"strings"

	"riposte/analysis/builds"
	"riposte/analysis/space"
	"riposte/reports/internal/chart"
	"riposte/reports/wording"
)

// Builds draws the best builds, and the best that can be done with each amount spent on each stat.
func Builds(a *builds.Answer) chart.Chart {
	label := "score against " + wording.Opponent(&a.Builds)
	var names []string
	lines := &chart.Lines{Title: "The best build for each spend on a stat", XLabel: "points spent on the stat", YLabel: label, Percent: true}
	for _, s := range a.Stats {
		series := chart.Series{Name: s.Name}
		for _, l := range s.Levels {
			p := pointOf(l.Best)
			p.X = l.Cost
			if last := len(series.Points) - 1; last < 0 || series.Points[last].X != p.X {
				series.Points = append(series.Points, p)
			} else if p.Y > series.Points[last].Y {
				series.Points[last] = p
			}
		}
		names, lines.Series = append(names, s.Name), append(lines.Series, series)
	}
	bars := &chart.Bars{Title: "The best builds, as " + strings.Join(names, " / "), ValueLabel: label, Percent: true}
	for _, b := range slices.Concat(a.Mix, a.Rivals) {
		name := strings.Join(space.Labels(b.Values), " / ")
		if b.Weight > 0 && len(a.Mix) > 1 {
			name += " (mix " + wording.MixPart(b.Weight) + ")"
		}
		bars.Bars = append(bars.Bars, chart.Bar{Name: name, Point: pointOf(b.Score)})
	}
	if !a.OfFoe {
		lines.Band = &chart.Band{Low: 0.5, High: 0.5, Label: "as good as the best"}
		bars.Band = lines.Band
	}
	return chart.Chart{
		Title: "The best way to spend " + wording.Points(a.Spend) + " points", Subtitle: Subject(a.Question) + ". " + wording.EffortLabel(a.Effort),
		Panels: []chart.Panel{lines, bars},
	}
}
