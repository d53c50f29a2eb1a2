package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/internal/numeral"
	"riposte/variants"
)

// Roles says who on a side deals the most damage, takes the most, and falls most
// often. It names nobody whose lead is within noise.
func Roles(side int, roles []fact.Role) string {
	return "On side " + metrics.Sides[side] + ", " + leaders(roles) + "."
}

// Cast is Roles for the encounter that a study starts from.
func (v About) Cast(c fact.Cast) string { return "As the encounter is set, " + leaders(c.Roles) + "." }

func leaders(roles []fact.Role) string {
	var leaders []fact.Role
	deeds := map[string][]string{}
	most := func(of func(fact.Role) *estimate.Estimate, one, many string) {
		ranked := slices.DeleteFunc(slices.Clone(roles), func(r fact.Role) bool { return of(r) == nil })
		slices.SortStableFunc(ranked, func(x, y fact.Role) int { return cmp.Compare(of(y).Value, of(x).Value) })
		if len(ranked) < 2 || !estimate.Apart(of(ranked[0]), of(ranked[1]), leastLead) {
			return
		}
		r := ranked[0]
		if deeds[r.Name] == nil {
			leaders = append(leaders, r)
		}
		deeds[r.Name] = append(deeds[r.Name], fmt.Sprintf(either(r.Count == 1, one, many), of(r).Brief()))
	}
	most(func(r fact.Role) *estimate.Estimate { return r.Dealt }, "deals the most damage (%s)", "deal the most damage (%s together)")
	most(func(r fact.Role) *estimate.Estimate { return r.Taken }, "takes the most damage (%s)", "take the most damage (%s together)")
	most(func(r fact.Role) *estimate.Estimate { return r.Falls }, "is the likeliest to end up down (%s)",
		"are the likeliest to end up down (%s each)")
	var parts []string
	for _, r := range leaders {
		parts = append(parts, "the "+Group(variants.Group{Name: r.Name, Count: r.Count})+" "+List(deeds[r.Name], "and"))
	}
	return cmp.Or(strings.Join(parts, "; "), "nobody clearly leads in damage dealt, damage taken or falls")
}

// Unclaimed accounts for shares of the damage dealt that do not add up to all of it. It is "" if they do.
func Unclaimed(side int, roles []fact.Role) string {
	left := 1.0
	for _, r := range roles {
		if r.Dealt == nil {
			return ""
		}
		left -= r.Dealt.Value
	}
	if left < leastLead {
		return ""
	}
	foe := metrics.Sides[1-side]
	return fmt.Sprintf("The other %s%% of the damage to %s comes in %[2]s's own actions and hooks, as lingering harm does.",
		numeral.Fixed(100*left, 1), foe)
}

// leastLead is a lead that shows in a percentage with one decimal.
const leastLead = 0.001

// Attrition says what is left of each side part of the way through.
func Attrition(w fact.Attrition) string {
	var sides []string
	for side, name := range metrics.Sides {
		text := name + " has " + hitPoints(w.HP[side], w.FullHP[side])
		if w.Grows[side] {
			text += ", with " + w.Standing[side].Brief() + " fighters standing"
		} else if w.Fighters[side] > 1 {
			text += fmt.Sprintf(", with %s of %d fighters standing", w.Standing[side].Brief(), w.Fighters[side])
		}
		sides = append(sides, text)
	}
	return fmt.Sprintf("After round %d, on average, %s. A fight that is over counts as it ended%s.",
		w.Round, strings.Join(sides, "; "), either(w.IsChain, ", and foes not yet met count as unhurt", "")) +
		either(w.HasAbsent, " Those who have left, or are still to arrive, are not counted.", "")
}

// FoesLabel names the number that a plot of Numbers runs along.
func FoesLabel(n fact.Numbers) string {
	if n.Fighter == "" {
		return "Fighters on side b"
	}
	return "Number of " + n.Fighter + " on side b" + either(each(n) == "", "", ",") + each(n)
}

// each says what a number of foes is for, unless it is for the whole encounter.
func each(n fact.Numbers) string {
	switch {
	case n.EachFight && n.EachCopy:
		return " in each copy of each band that has any"
	case n.EachFight:
		return " in each fight that has any"
	}
	return either(n.EachCopy, " in each copy of the team", "")
}

func foesCounted(n fact.Numbers, count int) string {
	switch {
	case n.Fighter == "":
		return Count(count, "foe")
	case count == 0:
		return "no " + n.Fighter
	}
	return fmt.Sprintf("%d × %s", count, n.Fighter) + each(n)
}

// Tipping says at how many foes the odds turn, or "" if they are not seen to.
func Tipping(n fact.Numbers) string {
	if n.Above == nil {
		return ""
	}
	// Where many fights have no winner, the wins alone do not show who is ahead.
	isPlain := min(n.Above.Win.Value+n.Above.Loss.Value, n.Below.Win.Value+n.Below.Loss.Value) > 0.99 && n.Above.Win.Value > 0.5
	wins := func(at *fact.AgainstFoes) string {
		return at.Win.Brief() + either(isPlain, "", " and loses "+at.Loss.Brief())
	}
	if len(n.Even) > 0 {
		first, last := n.Even[0], n.Even[len(n.Even)-1]
		at := either(len(n.Even) == 1, " ("+first.Win.Brief()+")", fmt.Sprintf(" to %d", last.Foes))
		return fmt.Sprintf("The fight is about even at %s%s: a wins %s against %d, and %s against %d.",
			foesCounted(n, first.Foes), at, wins(n.Above), n.Above.Foes, wins(n.Below), n.Below.Foes)
	}
	return fmt.Sprintf("The odds turn between %s, where a wins %s, and %d%s, where it wins %s.",
		foesCounted(n, n.Above.Foes), wins(n.Above), n.Below.Foes, either(n.Above.Foes == 0, each(n), ""), wins(n.Below))
}

// Numbers says how an encounter goes with the fewest and the most foes that were tried.
func Numbers(n fact.Numbers) string {
	return fmt.Sprintf("With %s, a wins %s; with %d%s, %s.",
		foesCounted(n, n.Least.Foes), n.Least.Win.Brief(), n.Most.Foes, either(n.Least.Foes == 0, each(n), ""), n.Most.Win.Brief())
}

// isRough reports a difference in a chance that is not known to within two points.
func isRough(d *estimate.Estimate) bool { return estimate.Reach(d) >= 0.02 }

// Worth says what a's chance to win becomes without each of a side's fighters. brief keeps a long list to its two ends.
func Worth(w fact.Worth, brief bool) string {
	var clear, unclear []string
	for i, v := range w.Without {
		switch {
		case brief && len(w.Without) > 4 && i > 0 && i < len(w.Without)-1:
		case v.Clear:
			clear = append(clear, v.Win.Brief()+" without "+Variation(v.Variation))
		default:
			unclear = append(unclear, Variation(v.Variation))
		}
	}
	var sentences []string
	if len(clear) > 0 {
		sentences = append(sentences, either(w.Side == engine.A, "Side a wins ", "Against fewer foes, a wins ")+List(clear, "and")+".")
	}
	rough := slices.ContainsFunc(w.Without, func(v fact.VariationResult) bool { return isRough(v.Change) })
	switch {
	case brief && len(clear) > 0:
	case len(unclear) > 0 && rough:
		sentences = append(sentences, "There were too few fights to tell what leaving out "+List(unclear, "or")+" does.")
	case len(unclear) > 0:
		sentences = append(sentences, "Leaving out "+List(unclear, "or")+" makes no clear difference to who wins.")
	}
	if rough && !brief {
		sentences = append(sentences, fmt.Sprintf("These figures are from a sample of %s. More --duels would sharpen them.", Count(w.Duels, "fight")))
	}
	return strings.Join(sentences, " ")
}

// ChoiceName says what a side chooses.
func ChoiceName(side, kind int) string {
	name := metrics.Sides[side]
	return [...]string{
		fact.Targets: "side " + name + "'s choice of target", fact.TeamOrder: "the order of " + name + "'s team",
		fact.FightOrder: "the order of the fights",
	}[kind]
}

// ChoiceEffect says how much a choice matters.
func ChoiceEffect(s fact.ChoiceEffect) string {
	return strings.TrimSpace(EffectOnWins(s) + " " + effectOnCost(s))
}

// EffectOnWins is the first part of ChoiceEffect.
func EffectOnWins(s fact.ChoiceEffect) string {
	name, tried := ChoiceName(s.Side, s.Kind), either(s.IsAll, ".", fmt.Sprintf(", of the %d orders that were tried.", s.Tried))
	switch {
	case s.Clear:
		return fmt.Sprintf("%s matters: a wins %s %s, and %s %s%s",
			Capital(name), s.Best.Win.Brief(), choice(s, s.Best), s.Worst.Win.Brief(), choice(s, s.Worst), tried)
	case s.Gap.IsExact() && s.IsExact:
		return Capital(name) + " makes no difference to a's chance to win" + tried
	case isRough(s.Gap):
		return "There were too few fights to tell what " + name + " is worth. More --duels would tell."
	}
	return Capital(name) + " makes no clear difference to who wins" + tried
}

// effectOnCost says how far a choice moves the chance that anyone falls, or "" if it does not clearly.
func effectOnCost(s fact.ChoiceEffect) string {
	if s.Safest == nil {
		return ""
	}
	return fmt.Sprintf("The chance that any of a's fighters is down at the end is %s %s, and %s %s.", s.Safest.FallenAny.Brief(),
		choice(s, s.Safest.VariationResult), s.Costliest.FallenAny.Brief(), choice(s, s.Costliest.VariationResult))
}

// choice says under which choice a figure holds.
func choice(s fact.ChoiceEffect, v fact.VariationResult) string {
	text := "with " + Variation(v.Variation)
	if s.Kind == fact.Targets {
		text = "when " + metrics.Sides[s.Side] + " " + cmp.Or(targetings[v.Value], "leaves each fighter its own choice")
	}
	return text + either(v.IsPresent, ", as now", "")
}

var targetings = map[string]string{
	"first": "goes for the first foe", "weakest": "goes for the weakest", "strongest": "goes for the strongest",
	"random": "picks at random", "spread": "spreads its attacks", "rules": "follows the rule file", "choose": "decides each time",
}

// AsSet marks the choice that the designer has made.
func AsSet(name string) string { return name + " (as now)" }

// Variation names one thing that is changed in an encounter.
func Variation(v fact.Variation) string {
	switch {
	case v.Absence != nil:
		return absence(*v.Absence)
	case v.Order != nil:
		return order(*v.Order)
	}
	return v.Value
}

func absence(a fact.Absence) string {
	where := either(a.Fight > 0, fmt.Sprintf(" in fight %d", a.Fight), "")
	switch {
	case a.Of == 1:
		return "the " + a.Fighter + where
	case a.Missing == a.Of:
		return fmt.Sprintf("the %d × %s", a.Of, a.Fighter) + where
	}
	return fmt.Sprintf("%d of the %d × %s", a.Missing, a.Of, a.Fighter) + where
}

// order names an order by its one move: the places are unchanged or reversed, or one part is at an end.
func order(o fact.Order) string {
	part := func(i int) string {
		if o.Team == nil {
			return fmt.Sprintf("fight %d", i+1)
		}
		namesake := func(g variants.Group) bool { return g.Name == o.Team[i].Name && g.Count > 0 }
		shared := slices.ContainsFunc(o.Team[:i], namesake) || slices.ContainsFunc(o.Team[i+1:], namesake)
		return "the " + Group(o.Team[i]) + either(shared, fmt.Sprintf(" of group %d", i+1), "")
	}
	last := len(o.Places) - 1
	switch {
	case slices.IsSorted(o.Places):
		return "the given order"
	case slices.IsSorted(o.Places[1:]):
		return part(o.Places[0]) + " first"
	case slices.IsSorted(o.Places[:last]):
		return part(o.Places[last]) + " last"
	}
	return "the order reversed"
}
