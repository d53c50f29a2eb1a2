package wording

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/configs"
)

// size gives how large a difference is, percentages as points.
func size(d *estimate.Estimate) string {
	e := *d
	if e.Value < 0 {
		e.Value, e.Low, e.High = -d.Value, -d.High, -d.Low
	}
	text, isPoints := strings.CutSuffix(e.Brief(), "%")
	return text + either(isPoints, either(text == "1", " point", " points"), "")
}

// between gives two values as a range, or as one if they read the same.
func between(least, most string) string {
	if least == most {
		return least
	}
	return strings.TrimSuffix(strings.TrimSuffix(least, " points"), " point") + " to " + most
}

func (v About) gap(g fact.Gap) string {
	return g.Of.Brief() + " against " + g.Than.Brief() + v.where(g.At)
}

// Contrast says which of two options is higher, where, and by how much.
func (v About) Contrast(c fact.Contrast) string {
	subject, same := Capital(v.Measure(c.Metric)), either(c.Sampled, "too close to tell apart", "the same")
	if len(c.Higher.Cells)+len(c.Lower.Cells) == 0 {
		return fmt.Sprintf("%s is %s %s and %s%s.", subject, same, v.under(c.Of), v.under(c.Than), v.where(c.Level))
	}
	way := func(r fact.Region, g fact.Gap) string {
		if len(r.Cells) == 1 {
			g.At = fact.Region{}
		}
		return fmt.Sprintf("%s, by %s%s (%s)", v.where(r), either(c.Steady || len(r.Cells) == 1, "", "up to "),
			size(g.Of.Minus(g.Than)), v.gap(g))
	}
	words, ways := []string{"higher", "lower"}, []string{"", ""}
	if len(c.Higher.Cells) > 0 {
		ways[0] = way(c.Higher, c.MostHigher)
	}
	if len(c.Lower.Cells) > 0 {
		ways[1] = way(c.Lower, c.MostLower)
	}
	if len(c.Lower.Cells) > len(c.Higher.Cells) {
		slices.Reverse(words)
		slices.Reverse(ways)
	}
	text := fmt.Sprintf("%s is %s %s than %s%s.", subject, words[0], v.under(c.Of), v.under(c.Than), ways[0])
	if ways[1] != "" {
		text += " It is " + words[1] + ways[1] + "."
	}
	if len(c.Level.Cells) > 0 {
		text += " The two are " + same + v.where(c.Level) + "."
	}
	return v.once(text, c.Level.Axes)
}

// Widest gives in one sentence the most that two drafts differ by, under each of several rule sets.
func (v About) Widest(w fact.WidestGaps) string {
	rules, contrasts := w.Rules, w.Contrasts
	var parts []string
	for i, c := range contrasts {
		var ways []string
		for way, g := range []fact.Gap{c.MostHigher, c.MostLower} {
			if g.Of != nil {
				ways = append(ways, "up to "+size(g.Of.Minus(g.Than))+either(way == 0, " higher", " lower"))
			}
		}
		parts = append(parts, cmp.Or(List(ways, "or"), either(c.Sampled, "too close to tell apart", "the same"))+" under "+rules[i])
	}
	c := contrasts[0]
	return fmt.Sprintf("With %s in place of %s, %s is %s.", v.Option(c.Of), v.Option(c.Than), v.Measure(c.Metric), strings.Join(parts, "; "))
}

func span(s fact.Span) string { return between(s.Least.Brief(), s.Most.Brief()) }

// Spans sets an option against those that were measured at other places.
func (v About) Spans(s fact.Spans) string {
	var parts []string
	for i, others := range [][]fact.Span{s.Above, s.Below, s.Overlap} {
		var names []string
		for _, other := range others {
			names = append(names, v.Option(other.Option)+" ("+span(other)+")")
		}
		if len(names) > 0 {
			parts = append(parts, [...]string{"always above ", "always below ", "overlapping "}[i]+List(names, "and"))
		}
	}
	return fmt.Sprintf("%s, which has a scale of its own, %s is %s: %s.",
		Capital(v.under(s.Of.Option)), either(s.Follows, "it", v.Measure(s.Metric)), span(s.Of), List(parts, "and"))
}

// Ranking orders options in one matchup.
func (v About) Ranking(r fact.Ranking) string {
	var tiers []string
	for _, tier := range r.Tiers {
		var names []string
		for _, s := range tier {
			names = append(names, v.Option(s.Option))
		}
		tiers = append(tiers, fmt.Sprintf("under %s (%s)", List(names, "and"), between(tier[len(tier)-1].Most.Brief(), tier[0].Most.Brief())))
	}
	subject, last := Capital(v.Measure(r.Metric)), len(tiers)-1
	if last == 0 {
		return fmt.Sprintf("%s is %s %s.", subject, either(r.Sampled, "too close to tell apart", "the same"), tiers[0])
	}
	apart := size(r.Tiers[0][0].Most.Minus(r.Tiers[last][len(r.Tiers[last])-1].Most))
	if last == 1 {
		return fmt.Sprintf("%s is higher %s than %s, by %s.", subject, tiers[0], tiers[1], apart)
	}
	return fmt.Sprintf("%s is highest %s, and lowest %s: %s apart.", subject, strings.Join(tiers[:last], ", then "), tiers[last], apart)
}

// Balance says who wins more often.
func (v About) Balance(b fact.Balance) string {
	leader, other := Capital(v.Side(b.Side))+either(isPlural(v.Side(b.Side)), " win", " wins"), 1-b.Side
	ahead, behind := len(b.Ahead[b.Side].Cells), len(b.Ahead[other].Cells)
	switch {
	case ahead == 0:
		return "Neither side wins more often" + either(b.Sampled, ", as far as sampling can tell.", ".")
	case b.Cases == 1:
		return fmt.Sprintf("%s more often, taking %s of the wins.", leader, b.Most.Value.Brief()) + v.caveats(b.Caveats, "")
	}
	text := leader + " more often" + v.where(b.Ahead[b.Side])
	if behind > 0 {
		text += ", and " + v.Side(other) + v.where(b.Ahead[other])
	}
	text += ". " + v.Range(b)
	band := estimate.Exactly(0.5-fact.FairMargin, true).Brief() + " to " + estimate.Exactly(0.5+fact.FairMargin, true).Brief()
	switch b.Fair {
	case 0:
		text += " None is a close fight (" + band + ")."
	case b.Cases:
		text += " All are close fights (" + band + ")."
	default:
		text += fmt.Sprintf(" Of the %d, %s%d %s (%s).",
			b.Cases, either(2*b.Fair < b.Cases, "only ", ""), b.Fair, either(b.Fair == 1, "is a close fight", "are close fights"), band)
	}
	text = v.once(text, b.Least.At.Axes)
	if len(b.Caveats.Found)+b.Caveats.Cleared > 0 {
		text += v.caveats(b.Caveats, fmt.Sprintf("%s (%s)", v.where(b.Typical.At), b.Typical.Value.Brief()))
	}
	return text
}

// Range gives the least and the most of the leading side's share of the wins.
func (v About) Range(b fact.Balance) string {
	least, most := b.Least.Value.Brief(), b.Most.Value.Brief()
	if least == most {
		return fmt.Sprintf("%s share of the wins is %s.", Capital(v.owner(b.Side)), most)
	}
	return fmt.Sprintf("%s share of the wins runs from %s%s, to %s%s.",
		Capital(v.owner(b.Side)), least, v.where(b.Least.At), most, v.where(b.Most.At))
}

// Champion names the best of some choices.
func Champion(c fact.Champion) string {
	var shares []string
	for _, p := range c.Shares {
		shares = append(shares, p.Value.Brief()+" against "+Spoken(p.At))
	}
	names, who := Spoken(List(c.Names, "and")), either(len(c.Names) > 1, Spoken(c.Names[0]), "it")
	text := either(len(c.Names) > 1, "The best, jointly, are ", "The best "+leaf(c.Setting)+" is ") + names
	if c.Remains {
		text = "That leaves " + names + either(len(c.Names) > 1, " jointly the best", " the best "+leaf(c.Setting))
	}
	return text + ": " + who + " wins " + either(c.Several, "at least ", "") + List(shares, "and") + "."
}

// Effects says what each of several axes does to a metric, from end to end.
func (v About) Effects(all fact.Effects) string {
	m, effects := all.Metric, all.Each
	var sentences []string
	object := v.Measure(m)
	for _, e := range effects {
		from, _ := v.steps(e.Axis, []int{0}, true)
		text := "Going from " + from + " to " + v.Step(e.Axis, len(e.Axis.Steps)-1)
		if first, last := e.Axis.Steps[0].Label, e.Axis.Steps[len(e.Axis.Steps)-1].Label; isFigure(first) && isFigure(last) {
			text, _ = v.setting(e.Axis.Name, first+" to "+last, false)
			text = "Going from " + text
		}
		switch {
		case e.Ups+e.Downs == 0:
			text += " leaves " + object + either(e.Sampled, " within sampling noise of", "") +
				" where it was" + either(e.MovesWithin, ", though it moves on the way", "")
		case e.Ups == e.Cases:
			text += " raises " + object + " by " + between(size(e.Least), size(e.Most))
		case e.Downs == e.Cases:
			text += " lowers " + object + " by " + between(size(e.Most), size(e.Least))
		default:
			var ways []string
			if e.Ups > 0 {
				ways = append(ways, fmt.Sprintf("raises %s in %d of %d cases, by up to %s", object, e.Ups, e.Cases, size(e.Most)))
				object = "it"
			}
			if e.Downs > 0 {
				ways = append(ways, fmt.Sprintf("lowers %s in %d of %d cases, by up to %s", object, e.Downs, e.Cases, size(e.Least)))
			}
			text += " " + strings.Join(ways, ", and ")
		}
		sentences = append(sentences, text+".")
		object = "it"
	}
	return strings.Join(sentences, " ")
}

// Enough says where more of a setting stops buying anything, and so how much to allow.
func (v About) Enough(e fact.Enough) string {
	top := e.Lines[e.Highest]
	amount := func(label string, brief bool) string {
		_, text, _ := strings.Cut(v.at(top.Axis, label, brief), " ")
		return text
	}
	most, tried := amount(top.Plateau.From, true), either(top.Plateau.To == "", "", " (up to "+top.Plateau.To+" were tried)")
	if len(e.Lines) == 1 {
		return fmt.Sprintf("%s So use %s at most.", v.Summary(top), most) + v.caveats(e.Caveats, "")
	}
	var levels []string
	var rising []int
	for i := 0; i < len(e.Lines); i++ {
		line := e.Lines[i]
		if line.Plateau == nil {
			rising = append(rising, line.Given.Cells...)
			continue
		}
		given := fact.Region{Axes: line.Given.Axes, Cells: slices.Clone(line.Given.Cells)}
		for ; i+1 < len(e.Lines) && e.Lines[i+1].Plateau != nil && e.Lines[i+1].Plateau.From == line.Plateau.From; i++ {
			given.Cells = append(given.Cells, e.Lines[i+1].Given.Cells...)
		}
		levels = append(levels, "above "+line.Plateau.From+v.where(given))
	}
	text := fmt.Sprintf("Raising %s buys nothing %s%s.", v.Axis(top.Axis), List(levels, "or"), tried)
	if len(rising) > 0 {
		text += " No such limit was found" + v.where(fact.Region{Axes: top.Given.Axes, Cells: rising}) + "."
	} else {
		text += " So use " + most + " at most."
	}
	return text + v.caveats(e.Caveats, v.where(top.Given))
}

// Caveats says what would overturn a finding. It is "" if that is not known.
func Caveats(c fact.Caveats) string { return strings.TrimSpace(About{}.caveats(c, "")) }

// caveats follows a conclusion. where is the matchup in which they were tried, if there are others.
func (v About) caveats(c fact.Caveats, where string) string {
	var assumed, others []string
	for _, caveat := range c.Found {
		text := "with " + v.Settings(caveat.Settings)
		if s := caveat.Settings[0]; len(caveat.Settings) == 1 {
			words, preposition := v.setting(s.Path, s.Value, false)
			text = preposition + " " + words
			if isFigure(s.Value) && caveat.Was != "" {
				text += " instead of " + either(caveat.Assumed, "the assumed ", "") + caveat.Was
			}
		}
		notes := []string{witness(caveat.Witness), either(len(caveat.Also) > 0, "so too "+Spoken(List(caveat.Also, "and")), "")}
		if note := strings.Trim(strings.Join(notes, "; "), "; "); note != "" {
			text += " (" + note + ")"
		}
		if caveat.Assumed {
			assumed = append(assumed, text)
		} else {
			others = append(others, text)
		}
	}
	that := Capital(strings.TrimSpace(either(where == "", "", where+",") + " that"))
	switch {
	case len(assumed) > 0:
		return " " + that + " rests on assumptions. It fails " + List(assumed, "or") + "." +
			either(len(others) > 0, " It also fails "+List(others, "or")+".", "")
	case c.Cleared > 0:
		return " " + that + " holds under every other reading of the assumptions" + "." +
			either(len(others) > 0, " Under other rules it can fail: "+List(others, "or")+".", "")
	case len(others) > 0:
		return " " + that + " fails " + List(others, "or") + "."
	}
	return ""
}

func witness(w fact.Witness) string {
	switch w.Kind {
	case fact.Wins:
		return either(w.Who != "", Spoken(w.Who)+" wins ", "") + w.Value.Brief() +
			either(w.Against != "", " against "+Spoken(w.Against), " of the wins")
	case fact.Changes:
		return "going higher then moves the wins by " + size(w.Value) + either(w.Who != "", " for "+Spoken(w.Who), "")
	case fact.Lasts:
		return w.Value.Brief() + " rounds" + either(w.Against != "", " at "+Spoken(w.Against), "")
	case fact.Levels:
		return Spoken(w.Who) + " is then about even with " + Spoken(w.Against) + ", at " + w.Value.Brief()
	case fact.Narrows:
		return "every match is close, the widest being " + w.Value.Brief() + " against " + Spoken(w.Against)
	case fact.Happens:
		return w.Value.Brief() + either(w.Against != "", " at "+Spoken(w.Against), "")
	}
	return ""
}

// Holds says where along the main stat a finding holds.
func Holds(s fact.Stretch) string {
	if len(s.At) == 0 {
		return "It holds at no " + Spoken(s.Stat) + " on the grid."
	}
	rest := fact.Stretch{Stat: s.Stat, Values: s.Values}
	for i := range s.Values {
		if !slices.Contains(s.At, i) {
			rest.At = append(rest.At, i)
		}
	}
	if len(rest.At) == 0 {
		return fmt.Sprintf("It holds at every %s from %s to %s.", Spoken(s.Stat), s.Values[0], s.Values[len(s.Values)-1])
	}
	return "It holds " + stretch(s) + ", but not " + stretch(rest) + "."
}

// Target says how a target stands, for an answer.
func (v About) Target(t fact.PlacedVerdict) string {
	m, at := t.Metric, t.At
	percent, several := t.Value != nil && t.Value.Percent, len(at.Axes) > 0
	value := "it is " + estimate.Beside(t.Value, t.Target.Low, t.Target.High) + v.where(at)
	if t.Value != nil && !t.Value.IsExact() { // the sentence before may have given the exact value
		value = "the sample gives " + t.Value.String() + v.where(at)
	}
	if t.Target.Aim && t.Value != nil {
		return fmt.Sprintf("The aim for %s is %s, and %s%s: %s.",
			v.Measure(m), bound(t.Target.Low, t.Target.High, percent), either(several, "at its farthest ", ""), value, Nearness(t.Verdict))
	}
	standing := [...]string{fact.Met: "is met", fact.TooClose: "is too close to call", fact.Failed: "is missed"}[t.Standing]
	return fmt.Sprintf("The target for %s, %s, %s: %s%s.",
		v.Measure(m), bound(t.Target.Low, t.Target.High, percent), standing, either(several, "at worst ", ""), value)
}

// Nearness says how far a value is from its aim.
func Nearness(t fact.Verdict) string {
	d := t.Value.Minus(estimate.Exactly(t.Target.Low, t.Value.Percent))
	switch {
	case d.IsExact() && math.Abs(d.Value) <= estimate.Tie:
		return "exactly on it"
	case d.Low <= 0 && d.High >= 0:
		return "within sampling noise of it"
	}
	return size(d) + either(d.Value < 0, " under", " over")
}

func bound(low, high float64, percent bool) string {
	end := func(x float64) string {
		return fmt.Sprintf("%.10g", x*map[bool]float64{false: 1, true: 100}[percent]) + either(percent, "%", "")
	}
	switch {
	case math.IsInf(low, 0):
		return "at most " + end(high)
	case math.IsInf(high, 0):
		return "at least " + end(low)
	}
	return either(low == high, end(low), "between "+end(low)+" and "+end(high))
}

// Advice says what a search would have the designer use.
func (v About) Advice(c fact.Conclusion) string {
	best := v.Settings(c.Best.Settings)
	switch {
	case c.Best.Standing == fact.Failed:
		return "Nothing that was tried meets the targets. The nearest is " + best + "."
	case c.Far != nil && c.Keep:
		return "Keep the present values: nothing that was tried comes near the aim, or nearer than they do. The best is " + best + "."
	case c.Far != nil:
		return "Nothing that was tried comes near the aim. The nearest is " + best + "."
	case c.Keep:
		return "Change nothing: the present rules do as well as anything tried, of which the best is " + best + "."
	case c.Best.Standing == fact.TooClose:
		return "The best that was tried is " + best + ", though sampling cannot tell whether it meets the targets."
	}
	return "Use " + best + ": the best of what was tried."
}

// Aim says how near an aim was come to, for a list of targets.
func Aim(t fact.Verdict) string {
	if t.Matchup.Label == "" {
		return fmt.Sprintf("%s: it is %s, which is %s.", t.Target, t.Value, Nearness(t))
	}
	return fmt.Sprintf("%s: the farthest is %s, with %s, which is %s.", t.Target, t.Value, t.Matchup.Label, Nearness(t))
}

// NothingMoves stands in for Weightiest.
const NothingMoves = "In this one matchup, no other reading moves who wins or how long it takes, beyond any noise."

// Weightiest says which assumption moves a metric most, from its value under the present rules.
func (v About) Weightiest(m *metrics.Metric, settings []configs.Setting, present, changed *estimate.Estimate) string {
	return fmt.Sprintf("In this one matchup, the reading that moves %s most is %s: from %s to %s.",
		v.Measure(m), v.Settings(settings), present.Brief(), changed.Brief())
}

// AsAbove stands in for an answer that is the same as the last, word for word.
const AsAbove = "The answer is the same."
