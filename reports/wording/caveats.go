package wording

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/fact"
)

// Caveats says what would overturn a conclusion. It is "" if that is not known.
func (v About) Caveats(c fact.Caveats) string { return v.caveats(c, "") }

// RestsOn stands for a conclusion that has just been given, over its caveats.
const RestsOn = "What that rests on"

// RestsOnAssumptions reports that another reading of an assumption overturns a conclusion.
func RestsOnAssumptions(c fact.Caveats) bool {
	return slices.ContainsFunc(c.Found, func(c fact.Caveat) bool { return c.Assumed })
}

// Risk gives in one sentence the foremost assumption that some advice rests on, or "" if it rests on none.
func (v About) Risk(c fact.Caveats) string {
	i := slices.IndexFunc(c.Found, func(c fact.Caveat) bool { return c.Assumed })
	if i < 0 {
		return ""
	}
	foremost := c.Found[i]
	foremost.Also = nil
	return "That advice rests on assumptions: it fails " + v.caveat(foremost) + "."
}

// caveats follows a conclusion. where is the matchup in which they were tried, if there are others.
func (v About) caveats(c fact.Caveats, where string) string {
	var assumed, others []string
	for i, caveat := range c.Found {
		if m := caveat.Witness.Metric; i > 0 && m != nil && m.Name == c.Found[i-1].Witness.Metric.Name && caveat.Assumed == c.Found[i-1].Assumed {
			caveat.Witness.Metric = nil // it has just been named
		}
		if caveat.Assumed {
			assumed = append(assumed, v.caveat(caveat))
		} else {
			others = append(others, v.caveat(caveat))
		}
	}
	it := Capital(strings.TrimSpace(either(where == "", "", where+",") + " it"))
	switch {
	case len(assumed) > 0:
		return it + " fails " + List(assumed, "or") + "." + either(len(others) > 0, " It also fails "+List(others, "or")+".", "")
	case c.Cleared > 0:
		return it + " holds under every other reading of the assumptions." +
			either(len(others) > 0, " Under other rules it can fail: "+List(others, "or")+".", "")
	case len(others) > 0:
		return it + " fails " + List(others, "or") + "."
	}
	return ""
}

func (v About) caveat(c fact.Caveat) string {
	text := "with " + v.Settings(c.Settings)
	if s := c.Settings[0]; len(c.Settings) == 1 {
		words, preposition := v.setting(s.Path, s.Value, false)
		text = preposition + " " + words
		if isFigure(s.Value) && c.Was != "" {
			text += " instead of " + either(c.Assumed, "the assumed ", "") + c.Was
		}
	}
	return text + " (" + v.witness(c.Witness) + either(len(c.Also) > 0, "; so too "+Spoken(List(c.Also, "and")), "") + ")"
}

func (v About) witness(w fact.Witness) string {
	at := either(w.Against != "", " at "+Spoken(w.Against), "")
	switch w.Kind {
	case fact.Changes:
		return "going higher then moves the wins by " + size(w.Value) + either(w.Who != "", " for "+Spoken(w.Who), "")
	case fact.Lasts:
		return either(at != "", "the longest fights then take ", "") + w.Value.Brief() + " rounds" + either(at != "", ",", "") + at
	case fact.Levels:
		return Spoken(w.Who) + " is then about even with " + Spoken(w.Against) + ", at " + w.Value.Brief()
	case fact.Narrows:
		return "every match is close, the widest being " + w.Value.Brief() + " against " + Spoken(w.Against)
	case fact.Happens:
		return w.Value.Brief() + at
	case fact.Misses:
		text := fmt.Sprintf("%s%s, and %s %s", w.Value.Brief(), v.where(w.At), w.Was.Brief(),
			either(w.Rival == nil, "without the change", "with "+v.Settings(w.Rival)))
		if w.Metric != nil {
			text = v.Measure(w.Metric) + " is then " + text
		}
		return text
	}
	return either(w.Who != "", Spoken(w.Who)+" wins ", "") + w.Value.Brief() +
		either(w.Against != "", " against "+Spoken(w.Against), " of the wins")
}

// Holds says where along the main stat a finding about weapons holds, and what happens elsewhere.
func Holds(h fact.Holding) string {
	if len(h.Failures) == 0 {
		return fmt.Sprintf("It holds at every %s from %s to %s.", Spoken(h.Stat), h.Values[0], h.Values[len(h.Values)-1])
	}
	var sentences []string
	if len(h.At) > 0 {
		sentences = append(sentences, "It holds "+stretch(h.Stretch)+".")
	}
	for _, f := range h.Failures {
		what := either(h.Dominant, "it loses only to ", "it beats only ") + Spoken(List(f.Others, "and"))
		sentences = append(sentences, Capital(stretch(f.Where))+" "+either(len(f.Others) > 0, what, "every match is close")+".")
	}
	return strings.Join(sentences, " ")
}

// Reversals says which matches some advice turns round.
func Reversals(all []fact.Reversal) string {
	const most = 3
	var parts []string
	last := ""
	for _, r := range all[:min(most, len(all))] {
		who := Spoken(r.Weapon) + either(r.Now.Value < 0.5, " lose to ", " beat ")
		parts = append(parts, fmt.Sprintf("%s%s (%s of the wins, from %s)", either(who == last, "", who), Spoken(r.Foe), r.Now.Brief(), r.Was.Brief()))
		last = who
	}
	if len(all) > most {
		return "It also makes " + strings.Join(parts, ", ") + ", and turns round " + Count(len(all)-most, "other pairing") + "."
	}
	return "It also makes " + List(parts, "and") + "."
}
