package wording

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
)

// Stat names the main stat.
func Stat(name string) string { return leaf(name) }

// StatTrend says how a metric goes along the main stat, against both kinds of foe.
func (v About) StatTrend(c fact.StatTrend) string {
	stat := leaf(c.Stat)
	text, equal := trend(c.FixedFoe, stat+" "), trend(c.EqualFoe, stat+" ")
	if foe, _ := valued(stat, c.Foe); text != equal {
		text += " against a foe of " + foe + ", and " + equal + " against an equal one"
	}
	return Qualified(Capital(v.Measure(c.Metric))+" "+text+".", c.Partial)
}

// headline names a headline metric in a sentence that has said whose it is, and that it is per attack.
func (v About) headline(m *metrics.Metric) string {
	switch m.Quantity {
	case metrics.Wound:
		return "the rate of hits that wound"
	case metrics.Damage:
		return "the damage per attack"
	case metrics.Event:
		one, _ := v.event(m.Event)
		return "the " + one + " rate"
	}
	return v.Measure(m)
}

// Headline is the title of a headline metric's panel.
func Headline(v About, m *metrics.Metric) string {
	if m.Quantity == metrics.Wound {
		return "Hits that wound"
	}
	return strings.TrimSuffix(v.Label(m), " per attack")
}

// Headlines says in one sentence how some metrics go along one rule set's main stat, against a fixed foe.
func (v About) Headlines(trends []fact.StatTrend) string {
	var parts []string
	first, stat := trends[0], leaf(trends[0].Stat)
	for _, c := range trends {
		isWhole := c.FixedFoe.Shape == fact.Rising || c.FixedFoe.Shape == fact.Falling || c.FixedFoe.Shape == fact.Peak || c.FixedFoe.Shape == fact.Dip
		parts = append(parts, v.headline(c.Metric)+" "+trendAt(c.FixedFoe, func(label string) string {
			return either(isWhole && (label == c.From || label == c.To), "", "at "+label)
		}))
	}
	foe, _ := valued(stat, first.Foe)
	return Qualified(fmt.Sprintf("As %s %s %s from %s to %s against a foe of %s, %s.", either(v.Alike, "a fighter's", v.owner(0)), stat,
		either(isPlural(stat), "go", "goes"), first.From, first.To, foe, strings.Join(parts, "; ")), first.Partial)
}

// HeadlinesCompared has a sentence for each of some metrics, on which way it goes in each of so many rule sets that has it.
func (v About) HeadlinesCompared(topics [][]fact.StatTrend, ruleSets int) string {
	noun := leaf(List(slices.Compact(statsOf(topics[0])), "or"))
	opening := "As a fighter's " + noun + either(isPlural(noun), " go", " goes") + " up against a fixed foe, "
	var sentences []string
	for _, trends := range topics {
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
			if rules[way] = append(rules[way], c.Rules); !slices.Contains(ways, way) {
				ways = append(ways, way)
			}
		}
		for i, way := range ways {
			ways[i] += " under " + either(len(rules[way]) == ruleSets && ruleSets > 2, "every rule set", List(rules[way], "and"))
		}
		sentences = append(sentences, Capital(opening+v.headline(trends[0].Metric)+" "+strings.Join(ways, ", and ")+"."))
		opening = ""
	}
	return strings.Join(sentences, " ")
}

func statsOf(trends []fact.StatTrend) (stats []string) {
	for _, c := range trends {
		stats = append(stats, c.Stat)
	}
	return stats
}

// CurvesNote says how to read the headline curves.
func CurvesNote(stats []string, onlyFixed bool) string {
	stat := leaf(List(slices.Compact(stats), "or"))
	if onlyFixed {
		return "Only a's " + stat + " changes, and the foe stays as it is set."
	}
	return "A fixed foe stays as it is set, and an equal one has the same " + stat + " as a."
}

// OwnHits warns against setting one rule set's hits beside another's.
const OwnHits = "Each rule set has its own meaning for a hit, which may come before the defence: to compare them, see the wounds."

// Marked says of a finding, where its limits are not given, that it has some.
func Marked(finding string, sampled, assumed bool) string {
	if !sampled && !assumed {
		return finding
	}
	return strings.TrimSuffix(finding, ".") + either(sampled, " (sampled).", " (rests on assumptions).")
}

// MoreOnThePage ends a list that has been cut short, or stands for all of it.
func MoreOnThePage(left int, someShown bool) string {
	return fmt.Sprintf("The report has %d%s.", left, either(someShown, " more", ""))
}

// AttackNote says how to read the odds of one attack.
func AttackNote(exchanges, thinks bool) string {
	return "Exact, for " + either(exchanges, "the first exchange in which a attacks", "the first action in which a attacks, when a goes first") +
		either(thinks, ", with every decision taken by habit", "") + ". Each amount of damage to b has its chance out of all of them."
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
		return Qualified(fmt.Sprintf("With one step more %s than b, a takes %s of the wins.", stat, e.Most.Value.Brief()), e.Partial)
	}
	return Qualified(fmt.Sprintf("With one step more %s than b, a takes from %s of the wins (%s) to %s (%s).",
		stat, e.Least.Value.Brief(), e.Least.At, e.Most.Value.Brief(), e.Most.At), e.Partial)
}

// Lengths says how long fights last. Those left unfinished are counted at the last round, though they would have gone on.
func Lengths(s fact.Spread, unfinished *estimate.Estimate) string {
	if unfinished.Value >= 0.1 {
		return "Of all fights, " + unfinished.Brief() + " are left unfinished."
	}
	if s.Half == s.Most {
		return "Nine fights in ten are over within " + Count(s.Most, "round") + "."
	}
	return fmt.Sprintf("Half of the fights are over within %s, and nine in ten within %s.", Count(s.Half, "round"), Count(s.Most, "round"))
}

// Blows says how much damage actions deal.
func Blows(s fact.Spread) string {
	if s.Zero == nil {
		return fmt.Sprintf("Half of these actions deal %d or less, and nine in ten %d or less.", s.Half, s.Most)
	}
	if s.Most == 0 {
		return fmt.Sprintf("Of these actions, %s deal no damage.", s.Zero.Brief())
	}
	return fmt.Sprintf("Of these actions, %s deal no damage, and nine in ten deal %d or less.", s.Zero.Brief(), s.Most)
}

// NoWinner stands in for a remark on who wins.
const NoWinner = "No fight here has a winner."

// Lacking names the rule sets that a plot leaves out.
func Lacking(rules []string) string {
	return "The plot leaves out " + List(rules, "and") + ", which " + either(len(rules) == 1, "has", "have") + " no such event."
}
