package plots

import (
	"cmp"
	"slices"

	"riposte/analysis/advise"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/reports/internal/chart"
	"riposte/reports/wording"
)

// Advice draws where each option is right, for the decisions in which that changes and matters.
// With none, it draws what the options are worth; or, if each can be done without, what good play is.
func Advice(a *advise.Answer) chart.Chart {
	const mostPanels = 12
	c := chart.Chart{Title: "Where each option is right", Subtitle: Subject(a.Question) + ". " + wording.Play(a.Play)}
	if a.Play.IsLearned() {
		c.Title = "Where learned play takes each option"
	}
	worths := &chart.Bars{ValueLabel: "score lost without it", Percent: a.Score.Percent}
	var heats []*chart.Heat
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
			heats = append(heats, decisionPanels(&a.Review, d)...)
		}
	}
	heats = heats[:min(len(heats), mostPanels)]
	chart.ShareColours(heats...)
	for _, h := range heats {
		c.Panels = append(c.Panels, h)
	}
	switch {
	case len(heats) > 0:
		c.Subtitle += " Grey is where such play never has the option."
	case slices.ContainsFunc(a.Decisions, HasWorth):
		c.Title, c.Panels = "What each option is worth", []chart.Panel{worths}
	default:
		c.Title, c.Panels = "What good play is worth", []chart.Panel{carelessLosses(&a.Review)}
	}
	return c
}

// HasWorth reports that a side would miss one of a decision's options.
func HasWorth(d fact.DecisionAdvice) bool {
	return slices.ContainsFunc(d.Options, func(o fact.OptionAdvice) bool { return o.Worth.Value != 0 })
}

func carelessLosses(a *fact.Review) *chart.Bars {
	b := &chart.Bars{ValueLabel: "score lost", Percent: a.Score.Percent}
	for side, name := range metrics.Sides {
		if a.ByHabit[side] != nil {
			b.Bars = append(b.Bars,
				chart.Bar{Name: name + " by habit", Point: pointOf(a.ByHabit[side])},
				chart.Bar{Name: name + " at random", Point: pointOf(a.ByChance[side])})
		}
	}
	return b
}

// decisionPanels has one for each option that is often right. Of two that never tie, the second is all that the first is not.
func decisionPanels(a *fact.Review, d *fact.DecisionAdvice) (panels []*chart.Heat) {
	const mostOptions = 3
	var shown []int
	for i, o := range d.Options {
		if o.Taken != nil && cmp.Or(o.Right, o.Taken).Value > 0.005 {
			shown = append(shown, i)
		}
	}
	slices.SortStableFunc(shown, func(x, y int) int { return cmp.Compare(d.Options[y].Worth.Value, d.Options[x].Worth.Value) })
	if shown = shown[:min(len(shown), mostOptions)]; len(d.Options) == 2 && !hasTies(d) {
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
		if d.Map.IsOfRight {
			h.ValueLabel = "how often it is right"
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

func hasTies(d *fact.DecisionAdvice) bool {
	return slices.ContainsFunc(d.Options, func(o fact.OptionAdvice) bool { return o.Right != nil && o.Right.Value > o.Taken.Value+0.005 })
}
