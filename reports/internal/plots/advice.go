package plots

import (
	"cmp"
	"slices"

	"riposte/analysis/advise"
	"riposte/analysis/fact"
	"riposte/engine"
	"riposte/reports/internal/chart"
	"riposte/reports/wording"
)

// Advice draws where each option is right, for the decisions in which that changes and matters. With none, it draws what the options are worth.
func Advice(a *advise.Answer) chart.Chart {
	const mostPanels = 12
	c := chart.Chart{Title: "Where each option is right", Subtitle: Subject(a.Question) + ". " + wording.Play(a.Play)}
	if a.Play.IsLearned() {
		c.Title = "Where learned play takes each option"
	}
	worths := &chart.Bars{ValueLabel: "score lost without it", Percent: a.Score.Percent}
	for i := range a.Decisions {
		d := &a.Decisions[i]
		if a.IsShared && d.Side == engine.B {
			continue
		}
		for _, o := range d.Options {
			name := wording.DecisionTitle(&a.Review, d) + ": " + wording.OptionName(o.Reading)
			worths.Bars = append(worths.Bars, chart.Bar{Name: name, Point: pointOf(o.Worth)})
		}
		if d.Map != nil && (d.Verdict == fact.RealDecision || d.Verdict == fact.UnclearDecision) {
			c.Panels = append(c.Panels, decisionPanels(&a.Review, d)...)
		}
	}
	if c.Panels = c.Panels[:min(len(c.Panels), mostPanels)]; len(c.Panels) == 0 {
		c.Title, c.Panels = "What each option is worth", []chart.Panel{worths}
	}
	return c
}

// decisionPanels has one for each option that is often right. Of two, the second is all that the first is not.
func decisionPanels(a *fact.Review, d *fact.DecisionAdvice) (panels []chart.Panel) {
	const mostOptions = 3
	var shown []int
	for i, o := range d.Options {
		if o.Taken != nil && o.Taken.Value > 0.005 {
			shown = append(shown, i)
		}
	}
	slices.SortStableFunc(shown, func(x, y int) int { return cmp.Compare(d.Options[y].Worth.Value, d.Options[x].Worth.Value) })
	if shown = shown[:min(len(shown), mostOptions)]; len(d.Options) == 2 {
		shown = []int{1}
		if yes := d.Options[0]; yes.Kind == engine.ReadsTruth && yes.Number == 1 {
			shown[0] = 0
		}
	}
	for _, option := range shown {
		h := &chart.Heat{
			Title:   wording.DecisionTitle(a, d) + ": " + wording.OptionName(d.Options[option].Reading),
			Percent: true, ValueLabel: "how often it is taken",
		}
		h.XLabel, h.Columns = wording.MapAxis(d.Map.Axes[0])
		h.YLabel, h.Rows = wording.MapAxis(d.Map.Axes[1])
		for _, row := range d.Map.Shares[option] {
			var cells []chart.Point
			for _, share := range row {
				cells = append(cells, chart.Point{Y: share, Low: share, High: share})
			}
			h.Cells = append(h.Cells, cells)
		}
		panels = append(panels, h)
	}
	return panels
}
