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
	"riposte/variants"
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

// Trends says in one sentence how a metric goes under each of several rule sets.
func (v About) Trends(t fact.Trends) string {
	var parts []string
	subject := v.Measure(t.Lines[0].Metric)
	for i, line := range t.Lines {
		own := either(v.Measure(line.Metric) == subject, either(i == 0, subject, "it"), v.Measure(line.Metric))
		parts = append(parts, fmt.Sprintf("under %s %s %s", t.Rules[i], own,
			trendAt(line.Trend, func(label string) string { return v.at(line.Axis, label, true) })))
	}
	return Capital(strings.Join(parts, "; ")) + "."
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
		return fmt.Sprintf("%s more often, taking %s of the wins.", leader, b.Most.Value.Brief())
	}
	text := leader + " more often" + v.where(b.Ahead[b.Side])
	if behind > 0 {
		text += ", and " + v.Side(other) + v.where(b.Ahead[other])
	}
	band := estimate.Exactly(0.5-fact.FairMargin, true).Brief() + " to " + estimate.Exactly(0.5+fact.FairMargin, true).Brief()
	switch b.Fair {
	case 0:
		text += "; none is a close fight"
	case b.Cases:
		text += "; all are close fights"
	default:
		text += fmt.Sprintf("; %s%d %s", either(2*b.Fair < b.Cases, "only ", ""), b.Fair, either(b.Fair == 1, "is a close fight", "are close fights"))
	}
	text += " (" + band + "). " + Capital(v.owner(b.Side)) + " share of the wins "
	if least, most := b.Least.Value.Brief(), b.Most.Value.Brief(); least == most {
		text += "is " + most + "."
	} else {
		text += fmt.Sprintf("runs from %s%s, to %s%s.", least, v.where(b.Least.At), most, v.where(b.Most.At))
	}
	return v.once(text, b.Least.At.Axes)
}

// BalanceCaveats says what would take the lead away.
func (v About) BalanceCaveats(b fact.Balance) string {
	if b.Cases == 1 {
		return v.caveats(b.Caveats, "")
	}
	return v.caveats(b.Caveats, fmt.Sprintf("%s (%s)", v.where(b.Typical.At), b.Typical.Value.Brief()))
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
		text = "Among those searched, that leaves " + names + either(len(c.Names) > 1, " jointly the best", " the best "+leaf(c.Setting))
	}
	return Qualified(text+": "+who+" wins "+either(c.Several, "at least ", "")+List(shares, "and")+".", c.Partial)
}

// Effect says what an axis does to a metric, from end to end.
func (v About) Effect(e fact.Effect) string {
	object := v.Measure(e.Metric)
	from, _ := v.steps(e.Axis, []int{0}, true)
	text := from + " to " + v.Step(e.Axis, len(e.Axis.Steps)-1)
	if first, last := e.Axis.Steps[0].Label, e.Axis.Steps[len(e.Axis.Steps)-1].Label; isFigure(first) && isFigure(last) {
		text, _ = v.setting(e.Axis.Name, first+" to "+last, false)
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
	return "Going from " + text + "."
}

// Enough says where more of a setting stops buying anything.
func (v About) Enough(e fact.Enough) string {
	top := e.Lines[e.Highest]
	if len(e.Lines) == 1 {
		return v.Summary(top)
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
	text := fmt.Sprintf("Raising %s buys nothing %s", v.Axis(top.Axis), List(levels, "or"))
	if top.Plateau.To != "" {
		text += " (up to " + top.Plateau.To + " were tried)"
	}
	if len(rising) > 0 {
		text += ", but no such limit was found" + v.where(fact.Region{Axes: top.Given.Axes, Cells: rising})
	}
	return text + "."
}

// AtMost says how much of a setting to allow, or "" if more is not seen to buy nothing everywhere.
func (v About) AtMost(e fact.Enough) string {
	if slices.ContainsFunc(e.Lines, func(line fact.Summary) bool { return line.Plateau == nil }) {
		return ""
	}
	top := e.Lines[e.Highest]
	_, most, _ := strings.Cut(v.at(top.Axis, top.Plateau.From, true), " ")
	return "So use " + most + " at most."
}

// EnoughCaveats says what would make it worth going higher.
func (v About) EnoughCaveats(e fact.Enough) string {
	return v.caveats(e.Caveats, v.where(e.Lines[e.Highest].Given))
}

// Target says how a target stands, for an answer.
func (v About) Target(t fact.PlacedVerdict) string {
	m, at := t.Metric, t.At
	percent, several := t.Value != nil && t.Value.Percent, len(at.Axes) > 0
	value := "it is " + estimate.Beside(t.Value, t.Target.Low, t.Target.High) + v.where(at)
	if t.Value != nil && !t.Value.IsExact() { // the sentence before may have given the exact value
		value = "the sample gives " + t.Value.String() + v.where(at)
	}
	if t.Target.Seek != 0 && t.Value != nil {
		return fmt.Sprintf("The aim for %s is the %s that can be had, and %s%s.",
			v.Measure(m), either(t.Target.Seek > 0, "most", "least"), either(several, "at worst ", ""), value)
	} else if t.Target.Aim && t.Value != nil {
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
	best, present := v.Settings(c.Best.Settings), "the present values"
	if !slices.ContainsFunc(c.Present.Values, variants.Value.IsMixed) && len(c.Present.Settings) > 0 {
		present = v.Settings(c.Present.Settings) + ", as now"
	}
	switch {
	case c.Best.Standing == fact.Failed:
		return "Nothing that was tried meets the targets, and the nearest is " + best + "."
	case c.Keep && c.Aside:
		return "Nothing that was tried does better than the present values."
	case c.Far != nil && c.Keep:
		return "Keep " + present + ": nothing that was tried comes near the aim, or nearer than they do."
	case c.Far != nil:
		return "Nothing that was tried comes near the aim, and the nearest is " + best + "."
	case c.Keep:
		return "Change nothing: the present rules do as well as anything tried."
	case c.Best.Standing == fact.TooClose:
		return "The best that was tried is " + best + ", though sampling cannot tell whether it meets the targets."
	case c.Aside:
		return "The best that was tried is " + best + "."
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

// matchup opens a sentence about the one that some settings make.
func (v About) matchup(set []configs.Setting) string {
	return either(len(set) == 0, "As the matchup is set", "With "+v.Settings(set))
}

// NothingMoves stands in for Weightiest.
func (v About) NothingMoves(set []configs.Setting) string {
	return v.matchup(set) + ", no other reading moves who wins or how long it takes, beyond any noise."
}

// Weightiest says which reading of an assumption moves a metric most in one matchup, from its value under the present rules.
func (v About) Weightiest(m *metrics.Metric, set, reading []configs.Setting, present, changed *estimate.Estimate) string {
	return fmt.Sprintf("%s, the reading that moves %s most is %s: from %s to %s.",
		v.matchup(set), v.Measure(m), v.Settings(reading), present.Brief(), changed.Brief())
}
