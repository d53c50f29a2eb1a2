package story

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/reports/wording"
)

// occasions say when a hook runs. That follows the name of its fighter, if it has one.
var occasions = map[engine.Hook]string{
	engine.StartFight: "as the fight starts", engine.EachRound: "as the round starts", engine.StartRound: "as the round starts",
	engine.StartTurn: "as its turn starts", engine.EndTurn: "as its turn ends", engine.FallenTurn: "while down",
	engine.EndRound: "as the round ends", engine.Rest: "between fights",
}

// narrator tells a fight.
type narrator struct {
	cast    []engine.Combatant
	hit     string // the event that is one, if any
	percent bool   // scores are shares
	fight   *analysis.Log
}

func (n narrator) name(fighter int) string { return n.cast[fighter].Label }

// team lists a side's fighters in one of the fights, as in "ogre (59 hp) and 6 × goblin (7 hp each)".
func (n narrator) team(side, fight int) string {
	members := slices.DeleteFunc(slices.Clone(n.cast), func(c engine.Combatant) bool { return c.Side != side || c.Fight != fight || c.Arrives == 0 })
	var groups []string
	for len(members) > 0 {
		first, alike := members[0], 1
		for alike < len(members) && members[alike].Name == first.Name && members[alike].Pools[0] == first.Pools[0] {
			alike++
		}
		switch hp := first.Pools[0].HP; {
		case first.Name == "":
			groups = append(groups, fmt.Sprintf("%s with %d hp", wording.Count(alike, "fighter"), hp))
		case alike == 1:
			groups = append(groups, fmt.Sprintf("%s (%d hp)", first.Name, hp))
		default:
			groups = append(groups, fmt.Sprintf("%d × %s (%d hp each)", alike, first.Name, hp))
		}
		if first.Arrives > 1 {
			groups[len(groups)-1] += fmt.Sprintf(" from round %d", first.Arrives)
		}
		members = members[alike:]
	}
	return wording.List(groups, "and")
}

func (n narrator) opening() []string {
	lines := []string{"a: " + n.team(engine.A, 1), "b: " + n.team(engine.B, 1)}
	for fight := 2; fight <= n.cast[len(n.cast)-1].Fight; fight++ {
		lines = append(lines, "then: "+n.team(engine.B, fight))
	}
	return lines
}

// Steps tells a fight.
func Steps(fight *analysis.Log) []Step {
	n := narrator{fight.Cast, metrics.HeadlinesOf(fight.Question.Rules).Hit, !fight.Question.Rules.HasPayoff(), fight}
	var steps []Step
	var choice []engine.Line // made for the action that follows
	number, last := 1, engine.Act
	for i, m := range fight.Moments {
		if m.Hook != engine.Rest && m.Fight > number {
			number, steps = m.Fight, append(steps, Step{Round: m.Round, Title: fmt.Sprintf("Fight %d: a meets %s", m.Fight, n.team(engine.B, m.Fight))})
		}
		step := Step{Round: m.Round}
		switch m.Hook {
		case engine.CoinMoment:
			step.Title = "The coin says " + sides[int(m.Result)] + " goes first"
		case engine.ArrivalMoment:
			step.Title, step.Side = n.name(m.Who)+" arrives", sides[n.cast[m.Who].Side]
		case engine.OrderMoment:
			step.Title = "The order of turns: " + strings.Join(n.names(m.Order), ", ")
		case engine.RollInitiative: // all the rolls make one step
			if last != engine.RollInitiative || steps[len(steps)-1].Round != m.Round {
				steps = append(steps, Step{Round: m.Round, Title: "Initiative"})
			}
			n.addInitiative(&steps[len(steps)-1], m)
		case engine.ChooseFoe:
			choice = m.Lines
		case engine.TargetMoment:
			choice = append(slices.Clone(choice), m.Lines...)
		default:
			m.Lines, choice = append(slices.Clone(choice), m.Lines...), nil
			if m.Hook == engine.Act || len(m.Lines) > 0 {
				step.Title, step.Result = n.title(m)
				n.addLines(&step, m)
				if fight.Waiting != nil && i == len(fight.Moments)-1 { // what comes of it is not yet known
					step.Title, step.Result = n.underWay(m), ""
				}
			}
			if !m.IsShared {
				step.Side = sides[n.cast[m.Who].Side]
			}
		}
		last = m.Hook
		if step.Title != "" {
			steps = append(steps, step)
		}
	}
	return steps
}

// underWay is the title of a moment that waits for a decision.
func (n narrator) underWay(m engine.Moment) string {
	switch {
	case m.IsShared:
		return "So far"
	case m.Hook == engine.Act:
		return n.name(m.Who) + " faces " + n.name(m.Foe)
	}
	return n.name(m.Who) + ", " + occasions[m.Hook]
}

func (n narrator) decided(d *engine.Decided) string {
	if !n.fight.IsByHand(d) {
		return wording.Decided(n.name(d.Who), d, n.percent)
	}
	text := fmt.Sprintf("You decide %s for %s: %s", d.Name, n.name(d.Who), d.Options[d.Taken])
	if d.Scores == nil {
		return text
	}
	best, lost := n.fight.Cost(d)
	if lost == 0 {
		return text + ". No option was better"
	}
	return fmt.Sprintf("%s. That cost %s: %s was best", text, wording.ScoreGap(lost, n.percent), d.Options[best])
}

func (n narrator) names(fighters []int) (names []string) {
	for _, f := range fighters {
		names = append(names, n.name(f))
	}
	return names
}

func (n narrator) addInitiative(to *Step, m engine.Moment) {
	var own Step
	n.addLines(&own, m)
	line := n.name(m.Who) + " has " + strconv.FormatFloat(m.Result, 'g', -1, 64)
	if len(own.told) > 0 {
		line += " (" + strings.Join(own.told, "; ") + ")"
	}
	to.Harms, to.told = append(to.Harms, own.Harms...), append(to.told, line)
}

// addLines tells what happened in a moment, in the order that it did.
func (n narrator) addLines(step *Step, m engine.Moment) {
	var counted []string
	for _, c := range sums(m.Lines, engine.CountLine) {
		event := c.Text
		if c.Amount != 1 {
			event += fmt.Sprintf(" ×%d", c.Amount)
		}
		if c.Who != m.Who || m.IsShared {
			event += " for " + n.name(c.Who)
		}
		counted = append(counted, event)
	}
	for _, line := range m.Lines {
		switch line.Kind {
		case engine.CountLine, engine.FinishLine:
		case engine.DecisionLine:
			step.told = append(step.told, n.decided(line.Decided))
		case engine.NoteLine:
			step.told = append(step.told, line.Text)
		default:
			h := n.harm(line)
			step.Harms, step.told = append(step.Harms, h), append(step.told, h.Text)
		}
	}
	if step.Counted = strings.Join(counted, ", "); step.Counted != "" {
		step.told = append(step.told, "counted: "+step.Counted)
	}
}

func (n narrator) harm(line engine.Line) Harm {
	who, pool := n.name(line.Who), n.cast[line.Who].Pools[line.Pool]
	h, left := Harm{Side: sides[n.cast[line.Who].Side]}, max(0, line.Left)
	switch {
	case fates[line.Kind] != "":
		h.Text = who + " " + fates[line.Kind]
	case line.Pool > 0:
		h.Text = fmt.Sprintf("%s's %s has %d of %d left", who, pool.Name, left, pool.HP)
	case line.Kind == engine.HealLine:
		h.Text, h.Left, h.Of = fmt.Sprintf("%s regains %d: %d of %d hp", who, line.Amount, left, pool.HP), left, pool.HP
	default:
		h.Text, h.Left, h.Of = fmt.Sprintf("%s takes %d damage: %d of %d hp left", who, line.Amount, left, pool.HP), left, pool.HP
	}
	return h
}

var fates = map[engine.LineKind]string{
	engine.FallLine: "falls", engine.DropLine: "is out for good", engine.RiseLine: "gets up",
	engine.LeaveLine: "leaves", engine.JoinLine: "joins", engine.ArriveLine: "arrives",
}

// sums adds up the lines of one kind that have the same fighter and text. Those about a location are left out.
func sums(lines []engine.Line, kind engine.LineKind) (totals []engine.Line) {
	for _, line := range lines {
		if line.Kind != kind || line.Pool != 0 {
			continue
		}
		if at := slices.IndexFunc(totals, func(t engine.Line) bool { return t.Who == line.Who && t.Text == line.Text }); at >= 0 {
			totals[at].Amount += line.Amount
		} else {
			totals = append(totals, line)
		}
	}
	return totals
}

// title says in a sentence who did what to whom, and gives the result of any attack.
func (n narrator) title(m engine.Moment) (title, result string) {
	subject := n.name(m.Who)
	if m.Action != "" {
		subject += " (" + m.Action + ")"
	}
	var attacks, hits int
	for _, c := range sums(m.Lines, engine.CountLine) {
		if c.Who == m.Who && c.Text == engine.Attack {
			attacks = c.Amount
		} else if c.Who == m.Who && c.Text == n.hit {
			hits = c.Amount
		}
	}
	victims := slices.DeleteFunc(sums(m.Lines, engine.HurtLine), func(l engine.Line) bool { return l.Who == m.Who })
	harmed := len(victims) > 0 || slices.ContainsFunc(m.Lines, func(l engine.Line) bool { return l.Kind == engine.DropLine && l.Who != m.Who })
	if m.Hook == engine.Act && !m.IsShared {
		backfired := slices.ContainsFunc(m.Lines, func(l engine.Line) bool {
			return l.Who == m.Who && (l.Kind == engine.HurtLine || l.Kind == engine.DropLine)
		})
		result = outcome(attacks, hits, harmed, backfired, n.hit != "")
	}
	deeds := n.deeds(m, victims, hits > 0)
	switch {
	case m.Hook == engine.Act && m.IsShared:
		title = n.name(m.Who) + " and " + n.name(m.Foe) + " exchange blows"
	case m.IsShared:
		title = wording.Capital(occasions[m.Hook])
	case m.Hook != engine.Act && deeds == "":
		title = subject + ", " + occasions[m.Hook]
	case m.Hook != engine.Act:
		title = subject + ", " + occasions[m.Hook] + ", " + deeds
	case deeds != "":
		title = subject + " " + deeds
	// Rules may strike at others than the foe that they are given, and a miss does not show at whom.
	case attacks > 0 && !harmed:
		verb := "does no damage"
		if hits > 0 {
			verb = "hits but does no damage"
		} else if n.hit != "" {
			verb = "misses"
		}
		title = fmt.Sprintf("%s, facing %s, %s", subject, n.name(m.Foe), verb)
	default:
		title = subject + " acts"
	}
	var ends []string
	for _, line := range m.Lines {
		if fate := fates[line.Kind]; fate != "" {
			ends = append(ends, n.name(line.Who)+" "+fate)
		} else if line.Kind == engine.FinishLine {
			ends = append(ends, "the fight is to end as "+wording.Ending(line.Text))
		}
	}
	if len(ends) > 0 {
		title += ": " + wording.List(ends, "and")
	}
	return title, result
}

// deeds says what a fighter did to anyone's hit points, as in "hits ogre for 7 and regains 2".
func (n narrator) deeds(m engine.Moment, victims []engine.Line, isHit bool) string {
	var deeds []string
	add := func(verb, own string, lines []engine.Line) {
		var others []string
		for _, line := range lines {
			if line.Who == m.Who {
				deeds = append(deeds, fmt.Sprintf("%s %d", own, line.Amount))
			} else {
				others = append(others, fmt.Sprintf("%s for %d", n.name(line.Who), line.Amount))
			}
		}
		if len(others) > 0 {
			deeds = append(deeds, verb+" "+wording.List(others, "and"))
		}
	}
	verb := "hurts"
	if isHit && len(victims) == 1 {
		verb = "hits"
	}
	add(verb, "takes", sums(m.Lines, engine.HurtLine))
	add("heals", "regains", sums(m.Lines, engine.HealLine))
	return strings.Join(deeds, ", and ")
}

// Aftermath says, for each side, who stands at the end, and what became of the others.
func Aftermath(fight *analysis.Log) (lines []string) {
	left, fate, last := map[int]int{}, map[int]engine.LineKind{}, 1
	for _, m := range fight.Moments {
		last = max(last, m.Fight)
		for _, line := range m.Lines {
			if fates[line.Kind] != "" {
				fate[line.Who] = line.Kind
			} else if line.Pool == 0 && (line.Kind == engine.HurtLine || line.Kind == engine.HealLine) {
				left[line.Who] = line.Left
			}
		}
	}
	for side := range sides {
		var standing, fallen, gone, expected []string
		for f, c := range fight.Cast {
			became, isTold := fate[f]
			switch full := c.Pools[0].HP; {
			case c.Side != side || c.Fight > last, !isTold && c.Arrives == 0:
			case !isTold && c.Arrives > 1:
				expected = append(expected, c.Label)
			case became == engine.LeaveLine:
				gone = append(gone, c.Label)
			case became == engine.FallLine || became == engine.DropLine:
				fallen = append(fallen, c.Label)
			default:
				standing = append(standing, fmt.Sprintf("%s (%d of %d hp)", c.Label, cmp.Or(left[f], full), full))
			}
		}
		line := "Standing for " + sides[side] + ": " + cmp.Or(wording.List(standing, "and"), "nobody") + "."
		add := func(heading string, names []string) {
			if len(names) > 0 {
				line += " " + heading + ": " + wording.List(names, "and") + "."
			}
		}
		if len(standing)+len(gone)+len(expected) > 0 {
			add("Down", fallen)
		}
		add("Left", gone)
		if fight.Waiting != nil {
			add("Still to arrive", expected)
		} else {
			add("Never arrived", expected)
		}
		lines = append(lines, line)
	}
	return lines
}
