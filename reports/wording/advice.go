package wording

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/engine/sight"
)

// Loss gives a loss of score, with its reach if it was sampled.
func Loss(e *estimate.Estimate) string {
	switch {
	case e == nil:
		return ""
	case e.IsExact() && e.Value == 0:
		return "nothing"
	case e.IsExact():
		return ScoreGap(e.Value, e.Percent)
	case e.Percent:
		return fmt.Sprintf("%.1f ±%.1f points", 100*e.Value, 100*estimate.Reach(e))
	}
	return figures(e.Value, 3) + " ±" + figures(estimate.Reach(e), 2)
}

func thinks(m engine.Manner) bool { return engine.Conduct{Play: m}.Thinks() }

// GoodPlay says what it is worth.
func GoodPlay(a *fact.Review) []string {
	if len(a.Decisions) == 0 {
		return []string{"No decision comes up in this matchup."}
	}
	player, good := a.Decisions[0].Side, either(a.Play.IsLearned(), "learned play", "perfect play")
	if a.IsBound[player] {
		good = either(a.Play.IsLearned(), "learned", "the best") + " play among the options that are left,"
	}
	sentences := []string{fmt.Sprintf("%s %s a scores %s.", either(player == engine.A, "With", "Against"), good, a.Score.Brief())}
	for side, name := range metrics.Sides {
		if a.ByHabit[side] == nil || a.IsShared && side == engine.B {
			continue
		}
		sentences = append(sentences, fmt.Sprintf("%s loses %s by following its habits, and %s by choosing at random.",
			either(a.IsShared, "Either side", "Side "+name), Loss(a.ByHabit[side]), Loss(a.ByChance[side])))
	}
	return sentences
}

// AdviceMethod says how to read the losses.
func AdviceMethod(a *fact.Review) string {
	text := "Without it: the score that the side loses if it may never take the option, "
	if a.Play.IsLearned() {
		return text + "and takes its next best. Each loss is sampled on the same dice, against a foe who plays as before; ± is 95%."
	}
	return text + "against a foe who " + either(thinks(a.Play.Manners[engine.A]) && thinks(a.Play.Manners[engine.B]), "knows that", "plays as before") +
		"." + either(slices.ContainsFunc(a.Decisions, CountsRight), " Equally good options all count as right.", " Of equally good options, the habit is taken.")
}

// CountsRight reports that it is known how often a decision's options are right, and not only how often they are taken.
func CountsRight(d fact.DecisionAdvice) bool {
	return slices.ContainsFunc(d.Options, func(o fact.OptionAdvice) bool { return o.Right != nil })
}

// DecisionTitle names a decision.
func DecisionTitle(a *fact.Review, d *fact.DecisionAdvice) string {
	return either(a.IsShared, "", metrics.Sides[d.Side]+"'s ") + Spoken(d.Name)
}

// HowOften follows a decision's title.
func HowOften(perFight float64) string {
	switch times := fmt.Sprintf(either(perFight < 10, "%.2g", "%.0f"), perFight); {
	case perFight < 0.01:
		return ""
	case times == "1":
		return " (once a fight)"
	default:
		return " (" + times + " times a fight)"
	}
}

// OptionName gives an option as a reader would say it.
func OptionName(r engine.Reading) string {
	if r.Kind == engine.ReadsTruth {
		return either(r.Number == 1, "yes", "no")
	} else if r.Kind == engine.ReadsNumber {
		return strconv.FormatFloat(r.Number, 'f', -1, 64)
	} else if _, err := strconv.Atoi(r.Text); err == nil { // text, which is not that number
		return strconv.Quote(r.Text)
	}
	return cmp.Or(Spoken(r.Text), "a fighter")
}

// Decision gives the verdict on one, and how to take it.
func Decision(a *fact.Review, d *fact.DecisionAdvice) []string {
	var sentences []string
	add := func(format string, args ...any) { sentences = append(sentences, Capital(fmt.Sprintf(format, args...))) }
	fixed, loss := way(d, d.Fixed.Rules[0].Way, true), d.Fixed.Loss
	switch {
	case d.Verdict == fact.NeverMet:
		add("Good play never comes to this decision with more than one option.")
	case d.Verdict == fact.TooSmall:
		add("Too small to matter: even the worst option, taken every time, loses %s.", Loss(d.AtWorst))
	case d.Verdict == fact.AlwaysRight && a.Play.IsLearned():
		add("Nothing much better than one way was learned, so it seems hardly a decision: %s, which loses %s.", fixed, Loss(loss))
	case d.Verdict == fact.AlwaysRight && loss.Value == 0:
		add("One way is always right, so it is no decision: %s.", fixed)
	case d.Verdict == fact.AlwaysRight:
		add("One way is nearly perfect, so it is hardly a decision: %s, which loses %s.", fixed, Loss(loss))
	case d.Verdict == fact.TrapDecision:
		add("A trap: the habit loses %s, and there is little to think about: %s, which loses %s.", Loss(d.ByHabit), fixed, Loss(loss))
	case loss.High < 0:
		gain := &estimate.Estimate{Value: -loss.Value, Low: -loss.High, High: -loss.Low, Percent: loss.Percent}
		add("Too little was learned to tell: a fixed way (%s) beats the tactic by %s. Raise --effort.", fixed, Loss(gain))
	default:
		add("%s: the best fixed way (%s) loses %s.", either(d.Verdict == fact.RealDecision, "A real decision", "Too close to call at this effort"), fixed, Loss(loss))
	}
	if d.Mix != nil && (d.Verdict == fact.RealDecision || d.Verdict == fact.UnclearDecision) {
		add("It is made in secret. %s.", secretMix(d))
	}
	var traps []string
	for _, o := range d.Options {
		if o.IsTrap && len(d.Options) > 2 {
			traps = append(traps, OptionName(o.Reading))
		}
	}
	if len(traps) > 0 {
		add("%s hardly ever right, and costly: %s.", either(len(traps) == 1, "One option is a trap,", "Some options are traps,"), List(traps, "and"))
	}
	if lines := Thumb(d); len(lines) == 1 {
		add("%s: %s.", lines[0], nearness(a, d.Thumb.Loss))
	} else if len(lines) > 1 {
		add("Take the first of these that applies, and you are %s:", nearness(a, d.Thumb.Loss))
	}
	return sentences
}

func secretMix(d *fact.DecisionAdvice) string {
	var parts []string
	for i, chance := range d.Mix.Chances {
		if chance >= 0.005 {
			parts = append(parts, fmt.Sprintf("%s %.0f%%", OptionName(d.Options[i].Reading), 100*chance))
		}
	}
	if d.Mix.IsOpening {
		return "The first time, the mix is " + List(parts, "and") + "; it shifts as the fight goes on"
	}
	return either(d.Mix.Shifts, "The mix depends on how the fight stands, and on average is ", "The mix is ") + List(parts, "and")
}

func nearness(a *fact.Review, loss *estimate.Estimate) string {
	good := either(a.Play.IsLearned(), "the learned tactic", "perfect")
	if loss.High <= 0 {
		return "as good as " + good
	}
	gap := figures(loss.High*1.05, 2) // never rounded down
	if loss.Percent {
		gap = fmt.Sprintf("%.1f points", max(1, math.Ceil(float64(1000*loss.High)-estimate.Tie))/10)
	}
	return fmt.Sprintf("within %s of %s", gap, good)
}

// Thumb gives a decision's rule of thumb, without full stops: one line if it has one exception, and otherwise a line for each rule.
func Thumb(d *fact.DecisionAdvice) (lines []string) {
	if d.Thumb == nil {
		return nil
	}
	rules := d.Thumb.Rules
	last := len(rules) - 1
	usual := way(d, rules[last].Way, false)
	if last == 1 {
		line := Capital(way(d, rules[0].Way, false)) + " while " + conditions(rules[0].While)
		if len(rules[0].Way.Order) > 1 { // or the condition would seem to be for the last of them
			line = "While " + conditions(rules[0].While) + ", " + way(d, rules[0].Way, false)
		}
		return []string{line + either(strings.HasPrefix(usual, "do not "), "", "; otherwise "+usual)}
	}
	for _, rule := range rules[:last] {
		lines = append(lines, "If "+conditions(rule.While)+", "+way(d, rule.Way, false))
	}
	return append(lines, "Otherwise "+usual)
}

func conditions(all []fact.Condition) string {
	if len(all) == 2 && all[0].Column == all[1].Column && all[0].Sign*all[1].Sign < 0 {
		low, high := all[max(0, all[1].Sign)].Value, all[max(0, all[0].Sign)].Value
		return amount(all[0].Column, either(low == high, "just "+OptionName(low), "from "+OptionName(low)+" to "+OptionName(high)))
	}
	var texts []string
	for _, c := range all {
		texts = append(texts, condition(c))
	}
	return strings.Join(texts, " and ")
}

func way(d *fact.DecisionAdvice, w fact.Way, isAlways bool) string {
	var names []string
	for _, r := range w.Order {
		names = append(names, OptionName(r))
	}
	verb := either(d.Name == engine.TargetDecision, "strike ", "choose ")
	among := [...]string{
		fact.FirstListed: "the first listed", fact.NextToAct: "the one whose turn comes next",
		fact.Weakest: "the one with fewest hit points", fact.Strongest: "the one with most hit points",
		fact.Highest: "the highest", fact.Lowest: "the lowest",
	}[w.Among]
	switch {
	case len(w.Order) > 0 && w.Order[0].Kind == engine.ReadsTruth && len(d.Options) == 2:
		if w.Order[0].Number == 1 {
			return either(isAlways, "always ", "") + Spoken(d.Name)
		}
		return either(isAlways, "never ", "do not ") + Spoken(d.Name)
	case len(names) == 0:
		return verb + among
	case slices.ContainsFunc(d.Options, func(o fact.OptionAdvice) bool { return o.IsFighter }):
		return verb + strings.Join(names, ", then ") + either(len(names) == 1, " first", "") + either(w.IsOpen, ", and where that leaves a choice "+among, "")
	}
	return either(isAlways && len(names) == 1, "always ", "") + verb + strings.Join(names, ", or else ")
}

// Seen names something that a chooser can see, as for the axis of a plot.
func Seen(c sight.Column) string {
	whose := map[sight.Subject]string{sight.Chooser: "your ", sight.Foe: "the foe's ", sight.OwnSide: "your side's ", sight.OtherSide: "the other side's "}[c.Subject]
	switch c.Trait {
	case sight.Name:
		return either(c.Subject == sight.Chooser, "who decides", "the foe")
	case sight.Points:
		return whose + strings.TrimSpace(c.Name+" hit points")
	case sight.Standing:
		return whose + "fighters standing"
	case sight.Round:
		return "the round"
	case sight.ActionNumber:
		return "the action's number"
	case sight.GoesFirst:
		return "your side goes first"
	}
	return whose + Spoken(c.Name)
}

var owners = map[sight.Subject]string{
	sight.Chooser: "you have", sight.Foe: "the foe has", sight.OwnSide: "your side has", sight.OtherSide: "the other side has",
}

func condition(c fact.Condition) string {
	is, value := either(c.Subject == sight.Chooser, "you are", "the foe is"), OptionName(c.Value)
	holds, isOwned := c.Value.Number == 1 != c.IsNot, owners[c.Subject] != ""
	switch {
	case c.Trait == sight.GoesFirst:
		return either(holds, "your side goes first", "your side does not go first")
	case c.Trait == sight.Name:
		return is + either(c.IsNot, " not ", " ") + value
	case c.Value.Kind == engine.ReadsTruth: // its name may be a noun, a verb or an adjective
		whom := map[sight.Subject]string{sight.Chooser: " for you", sight.Foe: " for the foe"}[c.Subject]
		return Spoken(c.Name) + either(holds, " is true", " is false") + whom
	case c.Sign == 0:
		return Seen(c.Column) + either(c.IsNot, " is not ", " is ") + value
	case c.IsLeast && c.Value.Number == 0 && isOwned:
		return amount(c.Column, "no")
	case c.Sign < 0 && c.Value.Number == 1:
		return amount(c.Column, either(c.IsLeast, "just 1", "at most 1"))
	}
	return amount(c.Column, value+" or "+either(c.Sign > 0, "more", either(isOwned, "fewer", "less")))
}

func amount(c sight.Column, much string) string {
	if owners[c.Subject] == "" {
		return Seen(c) + " is " + much
	}
	_, what, _ := strings.Cut(Seen(sight.Column{Subject: sight.Chooser, Trait: c.Trait, Name: c.Name}), " ")
	if c.Trait != sight.Mark && (much == "just 1" || much == "at most 1") {
		what = strings.NewReplacer("points", "point", "fighters", "fighter").Replace(what)
	}
	return owners[c.Subject] + " " + much + " " + what
}

// MapAxis names an axis of a decision's map, and its steps.
func MapAxis(axis fact.MapAxis) (label string, steps []string) {
	if axis.Column == nil {
		return "", []string{""}
	}
	for _, ends := range axis.Steps {
		name := OptionName(ends[0])
		if ends[1] != ends[0] {
			name += "–" + OptionName(ends[1])
		}
		steps = append(steps, name)
	}
	return Seen(*axis.Column), steps
}
