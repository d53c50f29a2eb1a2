package findings

import (
	"math"
	"slices"

	"riposte/configs"
	"riposte/internal/estimate"
	"riposte/internal/fact"
	"riposte/internal/metrics"
	"riposte/internal/numeral"
	"riposte/internal/space"
	"riposte/variants"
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
				found[side], p[side] = append(found[side], i), max(p[side], stepP)
			}
		}
	}
	if len(found[0]) == 0 {
		return
	}
	evidence := d.evidence("sweep", d.along("a"), d.along("b"))
	upset := func(i, side int) fact.Upset {
		return fact.Upset{Loser: d.values[i+1-side], Winner: d.values[i+side], Share: results[i].Metric(metrics.Sides[side] + ".share")}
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
	worstP := 0.0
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
		if c.Weapons, worstP = append(c.Weapons, weapon.Label), max(worstP, never, somewhere); c.Shares != nil {
			continue
		}
		slices.SortStableFunc(against, func(x, y int) int {
			return slices.Compare([]float64{g.At(i, x).Metric(metric).Value}, []float64{g.At(i, y).Metric(metric).Value})
		})
		for _, j := range space.Thin(against, 4) {
			c.Shares = append(c.Shares, fact.Point{At: steps[j].Label, Value: g.At(i, j).Metric("a.share")})
		}
		c.Abridged = len(against) > len(c.Shares)
	}
	if len(c.Weapons) > 0 {
		d.claim(c, worstP, allExact(g.Cells...), d.evidence("sweep", space.Setting("a.weapon", "all"), space.Setting("b.weapon", "all")))
	}
}

func (d *prober) firstStrike() {
	first := space.Setting("fight.initiative", "a")
	if d.equals.Value(first.Path).String() == "simultaneous" {
		return
	}
	for _, r := range d.each([]configs.Setting{first}) {
		share, evidence := r.Metric("a.share"), d.evidence("duel", first)
		d.claim(fact.FirstStrike{Share: share}, d.over(share, 0.5+leastEdge), allExact(r), evidence)
		d.claim(fact.FirstStrike{Share: share, Handicap: true}, d.under(share, 0.5-leastEdge), allExact(r), evidence)
	}
}

// plans looks, in each stat that is a tactic, for choices never worth making.
func (d *prober) plans() {
	mostPairs := 1000
	if d.slow {
		mostPairs = 16
	}
	for _, p := range d.q.Rules.Stats {
		if !p.IsTactic() || len(p.Choices)*len(p.Choices) > mostPairs {
			continue
		}
		best := space.Setting("both."+p.Name, "best")
		for _, r := range d.each([]configs.Setting{best}) {
			c := fact.UselessPlans{Between: d.usual(), Stat: p.Name, Plans: r.Tactics.Plans[0], Choices: len(p.Choices)}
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

// idleNumbers looks for a number, such as a cap, that matters but that buys
// nothing by being higher. A weapon's is raised for one of two who hold it.
func (d *prober) idleNumbers() {
	rules := d.q.Rules
	for _, field := range rules.Fields {
		var idle []fact.Raise
		var evidence fact.Evidence
		worstP, exact := 0.0, true
		for _, w := range rules.Weapons[:min(len(rules.Weapons), space.Points(space.WeaponPoints, d.slow))] {
			value, held := d.equals.Value("weapons."+w.Name+"."+field.Name), space.Setting("both.weapon", w.Name)
			if p, isExact, shown := d.buysNothing("a.weapon."+field.Name, field, value, held); p < detailP {
				idle, worstP, exact = append(idle, fact.Raise{Name: w.Name, From: value.String(), To: raise(field, value)}), max(worstP, p), exact && isExact
				evidence = shown
			}
		}
		if len(idle) > 0 {
			d.claim(fact.IdleField{Between: d.usual(), Field: field.Name, Weapons: idle, Margin: mostNothing}, worstP, exact, evidence)
		}
	}
	for _, group := range []struct {
		prefix string
		params []*variants.Param
	}{{"a.", rules.Stats}, {"options.", rules.Options}} {
		for _, param := range group.params {
			if path := group.prefix + param.Name; param.Name != "count" && param.Name != "hp" && !d.slow {
				value := d.equals.Value(path)
				p, exact, evidence := d.buysNothing(path, param, value)
				d.claim(fact.IdleSetting{Between: d.usual(), Raise: fact.Raise{Name: param.Name, From: value.String(), To: raise(param, value)}}, p, exact, evidence)
			}
		}
	}
}

// raise returns a much higher value for a setting: none, or over double.
func raise(p *variants.Param, value variants.Value) string {
	if p.Optional {
		return "none"
	}
	n, _ := value.Number()
	return numeral.Fixed(math.Floor(min(p.Max, 2*n+1, 1e9)), 0)
}

// buysNothing returns the p-value of raising a setting changing nothing, though lowering it does.
func (d *prober) buysNothing(path string, p *variants.Param, value variants.Value, also ...configs.Setting) (pValue float64, exact bool, evidence fact.Evidence) {
	n, isNumber := value.Number()
	if !isNumber || !space.IsNumeric(p) || len(p.Choices) > 0 || n <= max(0, p.Min) || n >= p.Max || d.err != nil {
		return 1, false, evidence
	}
	raised, lowered := space.Setting(path, raise(p, value)), space.Setting(path, numeral.Fixed(math.Ceil(max(0, p.Min)), 0))
	results := d.each(also, append(slices.Clone(also), raised), append(slices.Clone(also), lowered))
	if d.err != nil {
		// The rules need not make sense at values that nobody asked for.
		d.err = d.ctx.Err()
		return 1, false, evidence
	}
	share := func(i int) *estimate.Estimate {
		return results[i].Metric("a.share").Minus(results[0].Metric("a.share"))
	}
	rounds := func(i int) *estimate.Estimate { return results[i].Metric("rounds").Minus(results[0].Metric("rounds")) }
	length := results[0].Metric("rounds").Value
	same := max(d.under(share(1), mostNothing), d.over(share(1), -mostNothing), d.under(rounds(1), mostNothing*length), d.over(rounds(1), -mostNothing*length))
	for _, event := range results[0].Events {
		// A threshold such as a fumble's changes what players see, even if not who wins.
		if change := results[1].Metric("a." + event).Minus(results[0].Metric("a." + event)); change != nil && estimate.Apart(change, estimate.Exactly(0, true), mostNothing) {
			same = 1
		}
	}
	matters := min(d.over(share(2), leastSomething), d.under(share(2), -leastSomething), d.over(rounds(2), leastSomething*length), d.under(rounds(2), -leastSomething*length))
	tried := space.Setting(path, lowered.Value+","+value.String()+","+raised.Value)
	return max(same, matters), allExact(results...), d.evidence("sweep", append(slices.Clone(also), tried)...)
}
