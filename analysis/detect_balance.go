package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/variants"
)

// worseForMore looks for a step up the main stat that loses to the step below.
func (d *detective) worseForMore() {
	var steps [][]configs.Setting
	for i := 1; i < len(d.values); i++ {
		steps = append(steps, []configs.Setting{setting("a."+d.stat, d.values[i]), setting("b."+d.stat, d.values[i-1])})
	}
	if len(steps) == 0 {
		return
	}
	results := d.each(steps...)
	// By whether the later value loses or wins.
	var found [2][]int
	var p [2]float64
	for i, r := range results {
		for way, doubt := range [2]float64{d.under(r.Metric("a.share"), 0.5-leastLoss), d.over(r.Metric("a.share"), 0.5+leastLoss)} {
			if doubt < doubtful {
				found[way], p[way] = append(found[way], i), max(p[way], doubt)
			}
		}
	}
	if len(found[0]) == 0 {
		return
	}
	evidence := d.command("sweep", d.along("a"), d.along("b"))
	rising := height(d.values[len(d.values)-1]) >= height(d.values[0])
	if len(found[1]) == 0 && len(found[0]) > 1 {
		if rising {
			d.say("more-is-worse", p[0], allExact(results...), evidence, "More %s makes a fighter worse at every step where it matters: %s %s wins only %s against %s. That is right only if %s is meant to be low.",
				spoken(d.stat), spoken(d.stat), d.values[found[0][0]+1], results[found[0][0]].Metric("a.share").Brief(), d.values[found[0][0]], spoken(d.stat))
		}
		return
	}
	way, lead := 0, "More "+spoken(d.stat)+" can make a fighter worse"
	if !rising {
		lead = "A step along " + spoken(d.stat) + " goes the wrong way"
		if len(found[0]) > len(found[1]) {
			way = 1
		}
	}
	var cases []string
	for _, i := range thin(found[way], 3) {
		loser, winner, share := d.values[i+1-way], d.values[i+way], results[i].Metric(sides[way]+".share")
		cases = append(cases, fmt.Sprintf("%s %s loses to %s %s, winning only %s", spoken(d.stat), loser, spoken(d.stat), winner, share.Brief()))
	}
	if len(cases) > 0 {
		d.say("more-is-worse", p[way], allExact(results...), evidence, "%s: %s.", lead, strings.Join(cases, "; "))
	}
}

func (d *detective) strongWeapons() {
	d.extremeWeapons("dominant-weapon", "a.share", "%s dominates: it loses to no other weapon%s, and wins %s.")
}

func (d *detective) weakWeapons() {
	d.extremeWeapons("weak-weapon", "b.share", "%s is outclassed: it beats no other weapon%s, and wins only %s.")
}

// extremeWeapons claims the weapons for which a metric is never under a half and somewhere well over.
func (d *detective) extremeWeapons(kind, metric, format string) {
	const level = 0.01 // a match this near to even is not a loss
	g := d.arms
	if g == nil {
		return
	}
	steps := g.Axes[0].Steps
	var names []string
	var first []string
	doubt, nearly := 0.0, ""
	for i, weapon := range steps {
		never, somewhere := 0.0, 1.0
		var against []int
		for j := range steps {
			if e := g.At(i, j).Metric(metric); i != j && e != nil {
				never, somewhere = max(never, d.over(e, 0.5-level)), min(somewhere, d.over(e, 0.5+leastEdge))
				against = append(against, j)
			}
		}
		if max(never, somewhere) >= doubtful {
			continue
		}
		if slices.ContainsFunc(against, func(j int) bool { return g.At(i, j).Metric(metric).Low < 0.5-tie }) {
			nearly = " by more than a point"
		}
		if names, doubt = append(names, weapon.Label), max(doubt, never, somewhere); first != nil {
			continue
		}
		slices.SortStableFunc(against, func(x, y int) int {
			return slices.Compare([]float64{g.At(i, x).Metric(metric).Value}, []float64{g.At(i, y).Metric(metric).Value})
		})
		for _, j := range thin(against, 4) {
			first = append(first, g.At(i, j).Metric("a.share").Brief()+" against "+steps[j].Label)
		}
		if len(against) > len(first) {
			first[len(first)-1] += ", with the rest in between"
		}
	}
	if len(names) == 0 {
		return
	}
	text := fmt.Sprintf(format, "Between "+d.usual()+", "+names[0], nearly, list(first, "and"))
	if len(names) > 1 {
		text += " The same goes for " + list(names[1:], "and") + "."
	}
	d.say(kind, doubt, allExact(g.Cells...), d.command("sweep", "a.weapon=all", "b.weapon=all"), "%s", text)
}

func (d *detective) firstStrike() {
	first := setting("fight.initiative", "a")
	if d.equals.Value(first.Path).String() == "simultaneous" {
		return
	}
	for _, r := range d.each([]configs.Setting{first}) {
		share, evidence := r.Metric("a.share"), d.command("duel", first.String())
		d.say("first-strike", d.over(share, 0.5+leastEdge), allExact(r), evidence, "Striking first is a large edge: in a mirror match it is worth %s of the wins.", share.Brief())
		d.say("first-strike", d.under(share, 0.5-leastEdge), allExact(r), evidence, "Going first is a handicap: in a mirror match it gets only %s of the wins.", share.Brief())
	}
}

// plans looks, in each stat that is a tactic, for choices never worth making.
func (d *detective) plans() {
	mostPairs := 1000
	if d.slow {
		mostPairs = 16
	}
	for _, p := range d.q.Rules.Stats {
		if !p.IsTactic() || len(p.Choices)*len(p.Choices) > mostPairs {
			continue
		}
		best := setting("both."+p.Name, "best")
		for _, r := range d.each([]configs.Setting{best}) {
			var chosen, never []string
			count := 0
			for _, plan := range r.Tactics.Plans[0] {
				if plan.Weight > 0 {
					chosen = append(chosen, plan.Name)
					if plan.Weight < 1 {
						chosen[len(chosen)-1] += " (" + exactly(plan.Weight, true).Brief() + ")"
					}
				}
				if plan.Never {
					never, count = append(never, plan.Name+" scores "+plan.Score.Brief()), count+1+len(plan.SameAs)
				}
			}
			if count > 0 {
				d.say("useless-plan", 0, r.Tactics.Plans[0][0].Score.IsExact(), d.command("duel", best.String()),
					"Between %s the best %s is %s, and %d of the %d choices %s never worth choosing: against best play, %s.",
					d.usual(), spoken(p.Name), list(chosen, "mixed with"), count, len(p.Choices), plural(count, "is", "are"), list(never[:min(2, len(never))], "and"))
			}
		}
	}
}

func plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// idleNumbers looks for a number, such as a cap, that matters but that buys
// nothing by being higher. A weapon's is raised for one of two who hold it.
func (d *detective) idleNumbers() {
	rules := d.q.Rules
	for _, field := range rules.Fields {
		var idle []string
		var evidence string
		doubt, exact := 0.0, true
		for _, w := range rules.Weapons[:min(len(rules.Weapons), points(weaponPoints, d.slow))] {
			value, held := d.equals.Value("weapons."+w.Name+"."+field.Name), setting("both.weapon", w.Name)
			if p, isExact, shown := d.buysNothing("a.weapon."+field.Name, field, value, held); p < doubtful {
				idle, doubt, exact = append(idle, fmt.Sprintf("%s (from %s to %s)", w.Name, value, raise(field, value))), max(doubt, p), exact && isExact
				evidence = shown
			}
		}
		if len(idle) > 0 {
			d.say("buys-nothing", doubt, exact, evidence, "Raising %s buys nothing for %s: in a duel between %s with that weapon, it moves the wins by under %s points.",
				spoken(field.Name), list(thin(idle, 6), "or"), d.usual(), fixed(100*mostNothing, 1))
		}
	}
	for _, group := range []struct {
		prefix string
		params []*variants.Param
	}{{"a.", rules.Stats}, {"options.", rules.Options}} {
		for _, param := range group.params {
			if path := group.prefix + param.Name; param.Name != "count" && param.Name != "hp" && !d.slow {
				p, exact, evidence := d.buysNothing(path, param, d.equals.Value(path))
				d.say("buys-nothing", p, exact, evidence, "Raising %s from %s to %s buys nothing: between %s it changes neither who wins nor how long it takes.",
					spoken(param.Name), d.equals.Value(path), raise(param, d.equals.Value(path)), d.usual())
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
	return fixed(math.Floor(min(p.Max, 2*n+1, 1e9)), 0)
}

// buysNothing returns the p-value of raising a setting changing nothing, though lowering it does.
func (d *detective) buysNothing(path string, p *variants.Param, value variants.Value, also ...configs.Setting) (doubt float64, exact bool, evidence string) {
	n, isNumber := value.Number()
	if !isNumber || !isNumeric(p) || len(p.Choices) > 0 || n <= max(0, p.Min) || n >= p.Max || d.err != nil {
		return 1, false, ""
	}
	raised, lowered := setting(path, raise(p, value)), setting(path, fixed(math.Ceil(max(0, p.Min)), 0))
	results := d.each(also, append(slices.Clone(also), raised), append(slices.Clone(also), lowered))
	if d.err != nil {
		// The rules need not make sense at values that nobody asked for.
		d.err = d.ctx.Err()
		return 1, false, ""
	}
	share := func(i int) *Estimate { return results[i].Metric("a.share").Minus(results[0].Metric("a.share")) }
	rounds := func(i int) *Estimate { return results[i].Metric("rounds").Minus(results[0].Metric("rounds")) }
	length := results[0].Metric("rounds").Value
	same := max(d.under(share(1), mostNothing), d.over(share(1), -mostNothing), d.under(rounds(1), mostNothing*length), d.over(rounds(1), -mostNothing*length))
	for _, event := range results[0].Events {
		// A threshold such as a fumble's changes what players see, even if not who wins.
		if change := results[1].Metric("a." + event).Minus(results[0].Metric("a." + event)); change != nil && apart(change, exactly(0, true), mostNothing) {
			same = 1
		}
	}
	matters := min(d.over(share(2), leastSomething), d.under(share(2), -leastSomething), d.over(rounds(2), leastSomething*length), d.under(rounds(2), -leastSomething*length))
	return max(same, matters), allExact(results...), d.command("sweep", Spell(also), fmt.Sprintf("%s=%s,%s,%s", path, lowered.Value, value, raised.Value))
}
