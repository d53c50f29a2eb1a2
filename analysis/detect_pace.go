package analysis

import (
	"fmt"
	"slices"
	"strings"

	"riposte/variants"
)

// stalls looks for equals who take very long, or never finish.
func (d *detective) stalls() {
	var stalled []int
	doubt, longest := 0.0, -1
	cells := d.ladder.Cells
	for i, r := range cells {
		if p := min(d.over(r.Metric("unfinished"), leastStalled), d.over(r.Metric("rounds"), leastLong)); p < doubtful {
			stalled, doubt = append(stalled, i), max(doubt, p)
			if longest < 0 || r.Metric("rounds").Value > cells[longest].Metric("rounds").Value {
				longest = i
			}
		}
	}
	if len(stalled) == 0 {
		return
	}
	text := fmt.Sprintf("Fights between equals stall %s. At %s they take %s rounds", d.where(stalled), d.values[longest], cells[longest].Metric("rounds").Brief())
	if unfinished := cells[longest].Metric("unfinished"); unfinished.Low >= leastStalled {
		text += fmt.Sprintf(", and %s are unfinished after %s", unfinished.Brief(), d.equals.Value("fight.max_rounds"))
	}
	d.say("stall", doubt, allExact(cells...), d.command("sweep", d.along("both"), "--show rounds,unfinished"), "%s.", text)
}

// where names some places on the ladder, joining runs.
func (d *detective) where(at []int) string {
	if len(at) == len(d.values) && len(at) > 1 {
		return "at every " + spoken(d.stat)
	}
	var runs []string
	for i := 0; i < len(at); {
		end := i
		for end+1 < len(at) && at[end+1] == at[end]+1 {
			end++
		}
		run := d.values[at[i]].String()
		if end > i {
			run += " to " + d.values[at[end]].String()
		}
		runs, i = append(runs, run), end+1
	}
	return "at " + spoken(d.stat) + " " + list(runs, "and")
}

// suddenEnds looks for fights that are over in the first round, or in one blow.
func (d *detective) suddenEnds() {
	var sudden []int
	var worst *Result
	doubt, at := 0.0, 0
	firstRound := func(r *Result) *Estimate {
		if len(r.Lengths) == 0 || r.Lengths[0].Of != 1 || d.equals.Value("fight.max_rounds").String() == "1" {
			return exactly(0, true)
		}
		return r.Lengths[0].Estimate
	}
	for i, r := range d.ladder.Cells {
		if p := min(d.over(firstRound(r), leastSudden), d.over(felling(r), leastSudden)); p < doubtful {
			if sudden, doubt = append(sudden, i), max(doubt, p); worst == nil || firstRound(r).Value > firstRound(worst).Value {
				worst, at = r, i
			}
		}
	}
	if worst == nil {
		return
	}
	text := fmt.Sprintf("Fights between equals can end at once %s. At %s, %s are over in the first round", d.where(sudden), d.values[at], firstRound(worst).Brief())
	if blows := felling(worst); blows != nil && blows.Low > 0.01 {
		text += fmt.Sprintf(", and %s of wounds would fell an unhurt fighter in one blow", blows.Brief())
	}
	d.say("one-blow", doubt, allExact(d.ladder.Cells...), d.command("duel", Quote("both."+d.stat+"="+d.values[at].String())), "%s.", text)
}

// felling returns the share of a's wounds that take all of b's hit points.
// Summing the bars' bounds can only widen its interval.
func felling(r *Result) *Estimate {
	hp, _ := r.Matchup.Value("b.hp").Number()
	var fatal, all Estimate
	add := func(sum *Estimate, bar Share) {
		sum.Value, sum.Low, sum.High = sum.Value+bar.Value, sum.Low+bar.Low, sum.High+bar.High
	}
	for _, bar := range r.Damage[0] {
		if bar.Of > 0 {
			add(&all, bar)
		}
		if float64(bar.Of) >= hp {
			add(&fatal, bar)
		}
	}
	if all.Low == 0 {
		return nil
	}
	return &Estimate{fatal.Value / all.Value, fatal.Low / all.High, min(1, fatal.High/all.Low), true}
}

// Rule files have no fixed events but attack, so these go by what designers call them.
var (
	fumbleWords   = []string{"fumble", "botch", "glitch"}
	criticalWords = []string{"crit"}
)

// eventLike returns the first event that starts with one of some words, or "".
func eventLike(rules *variants.RuleSet, words []string) string {
	events := rules.Events
	if rules.OpenEvents {
		events = slices.Concat(events, slices.DeleteFunc(append(slices.Clone(words), "critical"), func(w string) bool { return !rules.Mentions(w) }))
	}
	for _, event := range events {
		if slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(strings.ToLower(event), w) }) {
			return event
		}
	}
	return ""
}

// luck says whether fumbles and criticals follow the main stat. The report
// plots the same curves, so it takes the matchup as it is set.
func (d *detective) luck() {
	defer func(equals Question) { d.q = equals }(d.q)
	d.q = d.asked
	var equalFoe, fixedFoe *Grid
	for _, kind := range []struct {
		name, plural string
		words        []string
	}{{"fumbles", "Fumbles", fumbleWords}, {"criticals", "Criticals", criticalWords}} {
		event := eventLike(d.q.Rules, kind.words)
		if event == "" || len(d.values) < 2 {
			continue
		}
		if fixedFoe == nil {
			if equalFoe, fixedFoe = d.sweep(along("both", d.stat, d.values)), d.sweep(along("a", d.stat, d.values)); d.err != nil {
				return
			}
		}
		metric, stat := "a."+event, spoken(d.stat)
		equal, fixed := equalFoe.trend(metric, 0, nil, stat+" "), fixedFoe.trend(metric, 0, nil, stat+" ")
		if len(fixed.points) < 2 || len(equal.points) < 2 {
			continue
		}
		_, flat := fixed.flat()
		if flat && fixed.blurred() {
			continue // to see no change through noise is not to show that there is none
		}
		verdict, doubt := "do not follow", 0.0
		if !flat {
			least, most := fixed.extremes()
			verdict, doubt = "follow", d.over(fixed.points[most].Minus(fixed.points[least]), 0)
			if fixed.turns() {
				verdict = "vary with"
			}
		}
		equals := "between equals"
		if !d.base.IsMirror() {
			equals = "against a foe of equal " + stat
		}
		text := fmt.Sprintf("%s against a foe of %s %s, and %s %s", fixed, stat, d.base.Value("b."+d.stat), equal, equals)
		if fixed.String() == equal.String() {
			text = fixed.String()
		}
		d.say(kind.name, doubt, allExact(slices.Concat(equalFoe.Cells, fixedFoe.Cells)...), d.command("sweep", d.along("a"), "--show", Quote(metric)),
			"%s %s %s: the %s rate per attack %s.", kind.plural, verdict, stat, spoken(event), text)
	}
}
