package wording

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
)

// StatTrend says how a metric goes along the main stat, against both kinds of foe.
func (v About) StatTrend(c fact.StatTrend) string {
	stat := leaf(c.Stat)
	fixed, equal := trend(c.FixedFoe, stat+" "), trend(c.EqualFoe, stat+" ")
	if fixed == equal {
		return fmt.Sprintf("%s %s, against a fixed foe or an equal one.", v.Measure(c.Metric), fixed)
	}
	foe, _ := valued(stat, c.Foe)
	return fmt.Sprintf("%s %s against a foe of %s. Against an equal foe it %s.", v.Measure(c.Metric), fixed, foe, equal)
}

// StatTrends says in one sentence which way a metric goes against a fixed foe, in each of so many rule sets that has it.
func (v About) StatTrends(trends []fact.StatTrend, ruleSets int) string {
	if c := trends[0]; ruleSets == 1 {
		return v.Measure(c.Metric) + " " + trend(c.FixedFoe, leaf(c.Stat)+" ") + "."
	}
	var ways []string
	rules := map[string][]string{}
	for _, c := range trends {
		way := direction(c.FixedFoe)
		if way == "stays level" && len(c.FixedFoe.Points) > 0 && c.FixedFoe.Shape != fact.Few {
			var at []string
			for _, p := range c.FixedFoe.Points {
				at = append(at, p.At)
			}
			way += " (but for " + leaf(c.Stat) + " " + List(at, "and") + ")"
		}
		rules[way] = append(rules[way], c.Rules)
		if !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}
	for i, way := range ways {
		ways[i] += " under " + either(len(rules[way]) == ruleSets && ruleSets > 2, "every rule set", List(rules[way], "and"))
	}
	return v.Measure(trends[0].Metric) + " " + strings.Join(ways, ", and ") + "."
}

// Foremost brings the first of so many findings into an answer.
func Foremost(finding string, all int) string {
	return either(all == 1, "One finding: ", fmt.Sprintf("The first of %d findings: ", all)) + finding
}

// StatTrendsLead goes before the first of StatTrends.
func StatTrendsLead(stats []string) string {
	noun := leaf(List(slices.Compact(stats), "or"))
	return "As a fighter's " + noun + either(isPlural(noun), " go", " goes") + " up against a fixed foe, "
}

func direction(t fact.Trend) string {
	switch t.Shape {
	case fact.Flat, fact.NearlyFlat:
		return "stays level"
	case fact.Noisy:
		return "shows no change beyond noise"
	case fact.Rising:
		return "rises"
	case fact.Falling:
		return "falls"
	case fact.Peak:
		return "rises to a peak at " + t.Points[1].At
	case fact.Dip:
		return "falls to a low at " + t.Points[1].At
	}
	return trend(t, "")
}

// TrendCell gives a trend in a few words, for a table.
func TrendCell(t fact.Trend) string {
	var values, placed []string
	for _, p := range t.Points {
		values = append(values, p.Value.Brief())
		placed = append(placed, p.Value.Brief()+" at "+p.At)
	}
	switch t.Shape {
	case fact.NoValue:
		return "n/a"
	case fact.Single, fact.Flat, fact.NearlyFlat, fact.Noisy:
		return either(t.Shape == fact.Flat, "flat ", "about ") + t.Level.Brief() + either(len(placed) > 0, ", but "+List(placed, "and"), "")
	case fact.Rising, fact.Falling:
		return values[0] + either(t.Shape == fact.Rising, " up to ", " down to ") + values[1]
	case fact.Peak, fact.Dip:
		return fmt.Sprintf("%s %s to %s, then %s", values[0], either(t.Shape == fact.Peak, "up", "down"), placed[1], values[2])
	}
	return strings.Join(placed, ", ")
}

// Edge says what a step along the main stat is worth.
func Edge(e fact.Edge) string {
	stat := leaf(e.Stat)
	if e.Least.Value.Brief() == e.Most.Value.Brief() {
		return fmt.Sprintf("With one step more %s than b, a takes %s of the wins.", stat, e.Most.Value.Brief())
	}
	return fmt.Sprintf("With one step more %s than b, a takes from %s of the wins (%s) to %s (%s).",
		stat, e.Least.Value.Brief(), e.Least.At, e.Most.Value.Brief(), e.Most.At)
}

// Lengths says how long fights last. Those left unfinished are counted at the last round, though they would have gone on.
func Lengths(s fact.Spread, unfinished *estimate.Estimate) string {
	if unfinished.Value >= 0.1 {
		return "Of all fights, " + unfinished.Brief() + " are left unfinished."
	}
	return fmt.Sprintf("Half of the fights are over within %s, and nine in ten within %s.", Count(s.Half, "round"), Count(s.Most, "round"))
}

// Blows says how much damage actions deal.
func Blows(s fact.Spread) string {
	if s.Zero == nil {
		return fmt.Sprintf("Half of these actions deal %d or less, and nine in ten %d or less.", s.Half, s.Most)
	}
	return fmt.Sprintf("Of these actions, %s deal no damage, and nine in ten deal %d or less.", s.Zero.Brief(), s.Most)
}

// NoWinner stands in for a remark on who wins.
const NoWinner = "No fight here has a winner."

// Lacking names the rule sets that a plot leaves out.
func Lacking(rules []string) string {
	return "The plot leaves out " + List(rules, "and") + ", which " + either(len(rules) == 1, "has", "have") + " no such event."
}
