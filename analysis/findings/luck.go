package findings

import (
	"slices"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/internal/trend"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
)

// luck says whether fumbles and criticals follow the main stat. The report
// plots the same curves, so it takes the matchup as it is set.
func (d *prober) luck() {
	if d.q.Rules.GridStat() == nil || d.idleStat || d.base.HasTeams() {
		return // there is no skill for luck to follow
	}
	defer func(equals analysis.Request) { d.q = equals }(d.q)
	d.q = d.asked
	var equalFoe, fixedFoe *analysis.Grid
	events := metrics.HeadlinesOf(d.q.Rules)
	for _, c := range []fact.Luck{{Event: events.Fumble, Fumbles: true}, {Event: events.Critical}} {
		if c.Event == "" || len(d.values) < 2 {
			continue
		}
		if fixedFoe == nil {
			equalFoe, fixedFoe = d.sweep(space.Along("both", d.stat, d.line)), d.sweep(space.Along("a", d.stat, d.line))
			if d.err != nil {
				return
			}
		}
		metric := "a." + c.Event
		equal, fixed := trend.Along(equalFoe, metric), trend.Along(fixedFoe, metric)
		if len(fixed.Values) < 2 || len(equal.Values) < 2 || fixed.IsZero() && equal.IsZero() {
			continue
		}
		_, flat := fixed.Flat()
		if flat && fixed.Noisy() {
			continue // to see no change through noise is not to show that there is none
		}
		p := 0.0
		if !flat {
			least, most := fixed.Extremes()
			c.Dependence, p = fact.Follows, d.over(fixed.Values[most].Minus(fixed.Values[least]), 0)
			if fixed.Turns() {
				c.Dependence = fact.Varies
			}
		}
		c.Stat, c.Foe, c.Mirror = d.stat, d.base.Value("b."+d.stat), d.even && d.base.IsMirror()
		c.FixedFoe, c.EqualFoe = fixed.Trend(), equal.Trend()
		evidence := d.evidence("sweep", d.along("a"))
		evidence.Show = []string{metric}
		d.claim(c, p, allExact(slices.Concat(equalFoe.Cells, fixedFoe.Cells)...), evidence)
	}
}
