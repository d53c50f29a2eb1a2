package plots

import (
	"fmt"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/reports/internal/chart"
	"riposte/reports/wording"
)

// Finding draws the figures that a finding rests on. It has no panel if there are none to draw.
func Finding(claim fact.Claim) chart.Chart {
	const mostBars = 6
	bars := &chart.Bars{ValueLabel: "share of the wins", Percent: true, Base: 0.5}
	add := func(name string, e *estimate.Estimate) {
		bars.Bars = append(bars.Bars, chart.Bar{Name: name, Point: pointOf(e)})
	}
	upsets := func(stat string, all ...fact.Upset) string {
		for _, u := range all {
			add(fmt.Sprintf("%s %s against %s", wording.Spoken(stat), u.Loser, u.Winner), u.Share)
		}
		return "Steps along " + wording.Spoken(stat) + " that go the wrong way"
	}
	title := ""
	switch c := claim.(type) {
	case fact.MoreIsAlwaysWorse:
		title = upsets(c.Stat, c.First)
	case fact.StepsBack:
		title = upsets(c.Stat, c.Upsets...)
	case fact.ExtremeWeapons:
		title = "Between equals, " + c.Weapons[0] + " against other weapons"
		for _, p := range c.Shares {
			add("against "+p.At, p.Value)
		}
	case fact.FirstStrike:
		title, bars.ValueLabel = "What going first is worth", "side a's share of the wins"
		if add("a goes first", c.Share); c.Second != nil {
			add("b goes first", c.Second)
		}
	case fact.UselessPlans:
		title, bars.ValueLabel, bars.Base = "The best choices of "+wording.Spoken(c.Stat), "score", 0
		for _, p := range c.Plans[:min(mostBars, len(c.Plans))] {
			add(p.Name, p.Score)
		}
	case fact.IdleField:
		title = "What " + wording.Spoken(c.Field) + " can buy, against the same weapon as it is"
		for _, w := range space.Thin(c.Weapons, mostBars/2) {
			for _, p := range w.Shares {
				add(w.Name+", "+wording.Spoken(c.Field)+" "+p.At, p.Value)
			}
		}
	case fact.IdleSetting:
		title, bars.ValueLabel = "What "+wording.Spoken(c.Name)+" can buy", "side a's share of the wins"
		for _, p := range c.Shares {
			add(wording.Spoken(c.Name)+" "+p.At, p.Value)
		}
	default:
		return chart.Chart{}
	}
	return chart.Chart{Title: title, Panels: []chart.Panel{bars}}
}
