package findings

import (
	"cmp"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
)

// worseForMore looks for a step up the main stat that loses to the step below.
func (d *prober) worseForMore() {
	var steps [][]configs.Setting
	for i := 1; i < len(d.values); i++ {
		steps = append(steps, []configs.Setting{space.Setting("a."+d.stat, d.values[i]), space.Setting("b."+d.stat, d.values[i-1])})
	}
	if len(steps) == 0 {
		return
	}
	results := d.each(steps...)
	// By whether the later value loses or wins.
	var found [2][]int
	var p [2]float64
	for i, r := range results {
		for side, stepP := range [2]float64{d.under(r.Metric("a.share"), 0.5-leastLoss), d.over(r.Metric("a.share"), 0.5+leastLoss)} {
			if stepP < detailP {
				found[side] = append(found[side], i)
				p[side] = max(p[side], stepP)
			}
		}
	}
	if len(found[0]) == 0 {
		return
	}
	evidence := d.evidence("sweep", d.along("a"), d.along("b"))
	upset := func(i, side int) fact.Upset {
		return fact.Upset{Loser: d.values[i+1-side], Winner: d.values[i+side], Share: results[i].Metric(metrics.Sides[side] + ".share"),
			Partial: analysis.NoWinnerIn(results[i])}
	}
	rising := space.Magnitude(d.values[len(d.values)-1]) >= space.Magnitude(d.values[0])
	if len(found[1]) == 0 && len(found[0]) > 1 {
		if rising {
			d.claim(fact.MoreIsAlwaysWorse{Stat: d.stat, First: upset(found[0][0], 0)}, p[0], allExact(results...), evidence)
		}
		return
	}
	side, c := 0, fact.StepsBack{Stat: d.stat, Rising: rising}
	if !rising && len(found[0]) > len(found[1]) {
		side = 1
	}
	for _, i := range space.Thin(found[side], 3) {
		c.Upsets = append(c.Upsets, upset(i, side))
	}
	if len(c.Upsets) > 0 {
		d.claim(c, p[side], allExact(results...), evidence)
	}
}

func (d *prober) strongWeapons() {
	d.extremeWeapons(fact.ExtremeWeapons{Between: d.usual(), Dominant: true}, "a.share")
}

func (d *prober) weakWeapons() {
	d.extremeWeapons(fact.ExtremeWeapons{Between: d.usual()}, "b.share")
}

// extremeWeapons claims the weapons for which a metric is never under a half and somewhere well over.
func (d *prober) extremeWeapons(c fact.ExtremeWeapons, metric string) {
	const level = 0.01 // a match this near to even is not a loss
	g := d.weapons
	if g == nil {
		return
	}
	steps := g.Axes[0].Steps
	worstP, first, others := 0.0, 0, []int(nil)
	for i, weapon := range steps {
		never, somewhere := 0.0, 1.0
		var against []int
		for j := range steps {
			if e := g.At(i, j).Metric(metric); i != j && e != nil {
				never, somewhere = max(never, d.over(e, 0.5-level)), min(somewhere, d.over(e, 0.5+leastEdge))
				against = append(against, j)
			}
		}
		if max(never, somewhere) >= detailP {
			continue
		}
		if slices.ContainsFunc(against, func(j int) bool { return g.At(i, j).Metric(metric).Low < 0.5-estimate.Tie }) {
			c.Nearly = true
		}
		c.Weapons = append(c.Weapons, weapon.Label)
		worstP = max(worstP, never, somewhere)
		if len(c.Weapons) == 1 {
			first, others = i, against
		}
	}
	if len(c.Weapons) > 0 {
		// Its equals are named with it, and not among those that it beats.
		others = slices.DeleteFunc(others, func(j int) bool {
			isEqual := slices.Contains(c.Weapons, steps[j].Label)
			if !isEqual && math.Abs(g.At(first, j).Metric(metric).Value-0.5) < level/2 {
				isEqual = true
				c.Level = append(c.Level, steps[j].Label)
			}
			return isEqual
		})
		slices.SortStableFunc(others, func(x, y int) int {
			return cmp.Compare(g.At(first, x).Metric(metric).Value, g.At(first, y).Metric(metric).Value)
		})
		var quoted []*analysis.Result
		for _, j := range space.Thin(others, 4) {
			quoted = append(quoted, g.At(first, j))
			c.Shares = append(c.Shares, fact.Point{At: steps[j].Label, Value: g.At(first, j).Metric("a.share")})
		}
		c.Abridged, c.Partial = len(others) > len(c.Shares), analysis.NoWinnerIn(quoted...)
		d.claim(c, worstP, allExact(g.Cells...), d.evidence("sweep", space.Setting("a.weapon", "all"), space.Setting("b.weapon", "all")))
	}
}

func (d *prober) firstStrike() {
	if order := d.equals.Value("fight.initiative").String(); order == "simultaneous" || order == "at_once" || analysis.HasExchanges(d.equals) {
		return
	}
	first, second := space.Setting("fight.initiative", "a"), space.Setting("fight.initiative", "b")
	if d.identity(first) == d.identity(second) {
		return // nobody goes first
	}
	results := d.each([]configs.Setting{first}, []configs.Setting{second})
	if d.err != nil {
		return
	}
	c, evidence := fact.FirstStrike{Share: results[0].Metric("a.share")}, d.evidence("duel", first)
	c.Partial = analysis.NoWinnerIn(results[0])
	if !d.even {
		c.Partial = analysis.NoWinnerIn(results...)
		c.Second, evidence = results[1].Metric("a.share"), d.evidence("sweep", space.Setting(first.Path, "a,b"))
	}
	gain := c.Share.Minus(results[1].Metric("a.share"))
	d.claim(c, d.over(gain, 2*leastEdge), allExact(results...), evidence)
	c.Handicap = true
	d.claim(c, d.under(gain, -2*leastEdge), allExact(results...), evidence)
}

// plans looks, in each stat that is a tactic, for choices never worth making.
func (d *prober) plans() {
	mostPairs := 1000
	if d.slow {
		mostPairs = 16
	}
	for _, p := range d.q.Rules.Stats {
		isTactic, known := choiceKind(d.q.Rules, p)
		if !p.IsTactic() || known && !isTactic || len(p.Choices)*len(p.Choices) > mostPairs || d.base.HasTeams() {
			continue
		}
		best := space.Setting("both."+p.Name, "best")
		if !d.even {
			best.Path = "a." + p.Name
		}
		for _, r := range d.each([]configs.Setting{best}) {
			c := fact.UselessPlans{Between: d.usual(), Stat: p.Name, Plans: r.Tactics.Plans[0], Choices: len(p.Choices), MayBeInborn: !known}
			for _, plan := range c.Plans {
				if plan.Never {
					c.Useless += 1 + len(plan.SameAs)
				}
			}
			if c.Useless > 0 {
				d.claim(c, 0, c.Plans[0].Score.IsExact(), d.evidence("duel", best))
			}
		}
	}
}
