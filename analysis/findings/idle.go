package findings

import (
	"math"
	"slices"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/internal/numeral"
	"riposte/variants"
)

// idleNumbers looks for a number, such as a cap, that matters but that buys
// nothing by being higher, whatever weapon the foe holds.
func (d *prober) idleNumbers() {
	rules := d.q.Rules
	weapons := rules.Weapons[:min(len(rules.Weapons), space.Points(space.WeaponPoints, d.slow))]
	foes := fact.Foes{Tried: len(weapons), Of: len(rules.Weapons)}
	var against, alike [][]configs.Setting
	for _, w := range weapons {
		against = append(against, []configs.Setting{space.Setting("b.weapon", w.Name)})
		alike = append(alike, []configs.Setting{space.Setting("both.weapon", w.Name)})
	}
	for _, field := range rules.Fields {
		var idle []fact.Raise
		var evidence fact.Evidence
		worstP, exact := 0.0, true
		for i, w := range weapons {
			holding, err := rules.Resolve(d.q.With(alike[i]...).Set)
			if err != nil {
				continue
			}
			value := holding.Value("a.weapon." + field.Name)
			raised := fact.Raise{Name: w.Name}
			if p, isExact, shown := d.buysNothing(&raised, "a.weapon."+field.Name, field, value, alike[i], against); p < detailP {
				idle = append(idle, raised)
				worstP = max(worstP, p)
				exact = exact && isExact
				evidence = shown
			}
		}
		if len(idle) > 0 {
			d.claim(fact.IdleField{Between: d.usual(), Field: field.Name, Weapons: idle, Margin: mostNothing, Foes: foes},
				worstP, exact, evidence)
		}
	}
	idle := map[string]bool{} // one that follows an idle stat is no more news
	for _, group := range []struct {
		prefix string
		params []*variants.Param
	}{{"a.", rules.Stats}, {"options.", rules.Options}} {
		for _, param := range group.params {
			if path := group.prefix + param.Name; param.Name != "count" && param.Name != "hp" && !d.slow && !idle[param.SameAs] {
				raised := fact.Raise{Name: param.Name}
				p, exact, evidence := d.buysNothing(&raised, path, param, d.equals.Value(path), nil, slices.Concat(against, alike))
				d.claim(fact.IdleSetting{Between: d.usual(), Raise: raised, Foes: foes}, p, exact, evidence)
				idle[param.Name] = p < detailP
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
// It must change nothing in each of some other matchups too. It fills in r with what was tried.
func (d *prober) buysNothing(r *fact.Raise, path string, p *variants.Param, value variants.Value, held []configs.Setting,
	others [][]configs.Setting) (pValue float64, exact bool, evidence fact.Evidence) {
	n, isNumber := value.Number()
	if !isNumber || !space.IsNumeric(p) || len(p.Choices) > 0 || n <= max(0, p.Min) || n >= p.Max || d.err != nil {
		return 1, false, evidence
	}
	// The rules need not make sense at values that nobody asked for.
	defer func() { d.err = d.ctx.Err() }()
	raised, lowered := space.Setting(path, raise(p, value)), space.Setting(path, numeral.Fixed(math.Ceil(max(0, p.Min)), 0))
	pValue, exact = d.changesNothing(held, raised)
	if pValue >= 0.05 {
		return 1, false, evidence
	}
	results := d.each(held, append(slices.Clone(held), lowered), append(slices.Clone(held), raised))
	if d.err != nil {
		return 1, false, evidence
	}
	r.From, r.To = value.String(), raised.Value
	r.Shares = []fact.Point{
		{At: lowered.Value, Value: results[1].Metric("a.share")}, {At: r.From, Value: results[0].Metric("a.share")},
		{At: r.To, Value: results[2].Metric("a.share")},
	}
	share := results[1].Metric("a.share").Minus(results[0].Metric("a.share"))
	rounds := results[1].Metric("rounds").Minus(results[0].Metric("rounds"))
	length := results[0].Metric("rounds").Value
	pValue = max(pValue, min(d.over(share, leastSomething), d.under(share, -leastSomething),
		d.over(rounds, leastSomething*length), d.under(rounds, -leastSomething*length)))
	exact = exact && allExact(results...)
	for _, other := range others {
		if pValue < 0.05 {
			p, isExact := d.changesNothing(slices.Concat(held, other), raised)
			pValue, exact = max(pValue, p), exact && isExact
		}
	}
	shown := append(slices.Clone(held), space.Setting(path, lowered.Value+","+value.String()+","+raised.Value))
	if len(d.q.Rules.Weapons) > 1 {
		shown = append(shown, space.Setting("b.weapon", "all"))
	}
	return pValue, exact, d.evidence("sweep", shown...)
}

// changesNothing returns the p-value of one more setting leaving a matchup as it was.
func (d *prober) changesNothing(matchup []configs.Setting, change configs.Setting) (p float64, exact bool) {
	results := d.each(matchup, append(slices.Clone(matchup), change))
	if d.err != nil {
		return 1, false
	}
	moved := func(metric string) *estimate.Estimate {
		return results[1].Metric(metric).Minus(results[0].Metric(metric))
	}
	for _, event := range results[0].Events {
		// A threshold such as a fumble's changes what players see, even if not who wins.
		if change := moved("a." + event); change != nil && estimate.Apart(change, estimate.Exactly(0, true), mostNothing) {
			return 1, false
		}
	}
	share, rounds, length := moved("a.share"), moved("rounds"), results[0].Metric("rounds").Value
	return max(d.under(share, mostNothing), d.over(share, -mostNothing), d.under(rounds, mostNothing*length),
		d.over(rounds, -mostNothing*length)), allExact(results...)
}
