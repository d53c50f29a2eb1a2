// Package story puts one fight into words, as steps that the terminal prints
// as lines and the workbench lays out.
package story

import (
	"fmt"
	"slices"
	"strconv"

	"riposte/analysis"
	"riposte/engine"
	"riposte/internal/wording"
)

var sides = [2]string{"a", "b"}

// Step is one thing that happened.
type Step struct {
	Round   int
	Side    string // that acted; "" if neither or both did
	Title   string
	Result  string   // of an attack, such as "hit" or "miss"; "" if there was none
	Throws  []string // and what the rules printed, in order
	Counted string
	Harms   []Harm // and healing

	told []string // in an encounter: all of those, in the order that they happened
}

// Harm is what a step cost one fighter. Of is 0 unless it came off the fighter's own hit points.
type Harm struct {
	Text, Side string
	Left, Of   int
}

// Lines is all that follows the title, as plain text.
func (s Step) Lines() []string {
	if s.told != nil {
		return s.told
	}
	lines := append([]string{}, s.Throws...)
	if s.Counted != "" {
		lines = append(lines, "counted: "+s.Counted)
	}
	for _, h := range s.Harms {
		lines = append(lines, h.Text)
	}
	return lines
}

// Opening says who is on each side.
func Opening(fight *analysis.Log) []string {
	if len(fight.Cast) > 0 {
		return narrator{cast: fight.Cast}.opening()
	}
	var lines []string
	for side, s := range fight.Setup.Sides {
		lines = append(lines, fmt.Sprintf("%s: %s with %d hp", sides[side], wording.Count(s.Count, "fighter"), s.Pools[0].HP))
	}
	return lines
}

// Verdict says who won.
func Verdict(fight *analysis.Log) string {
	switch fight.Verdict.Kind {
	case engine.Wins:
		return sides[fight.Verdict.Side] + " wins"
	case engine.Draws:
		return "A draw"
	}
	return "Unfinished"
}

// Ending is the verdict as a sentence.
func Ending(fight *analysis.Log) string {
	return fmt.Sprintf("%s after %s.", Verdict(fight), wording.Count(fight.Rounds, "round"))
}

// Steps tells a fight.
func Steps(fight *analysis.Log) []Step {
	if len(fight.Cast) > 0 {
		return encounterSteps(fight)
	}
	var steps []Step
	for _, e := range fight.Entries {
		var names [2]string
		for role := range names {
			side := e.Step.Side ^ role
			if names[role] = sides[side]; fight.Setup.Sides[side].Count > 1 {
				names[role] += strconv.Itoa(e.Fighters[role] + 1)
			}
		}
		me, foe := names[engine.Me], names[engine.Foe]
		step, owners := Step{Round: e.Round, Side: sides[e.Step.Side], Throws: e.Notes}, [2]string{"", foe}
		switch action := fight.Setup.Sides[e.Step.Side].Plan[e.Step.Action]; {
		case e.Step.Kind == engine.FlipCoin:
			step.Title, step.Side = "The coin says "+sides[int(e.Outcome.Rank)]+" goes first", ""
		case e.Step.Kind == engine.RollInitiative:
			step.Title = fmt.Sprintf("%s has initiative %s", me, strconv.FormatFloat(e.Outcome.Rank, 'g', -1, 64))
		case e.Step.Kind == engine.StartRound:
			step.Title = me + " starts the round"
		case fight.Setup.Exchanges:
			step.Title, step.Side, owners = me+" and "+foe+" exchange blows", "", names
		default:
			step.Title, step.Result = me+" against "+foe, result(e, slices.Contains(fight.Question.Rules.Events, hit))
			if action != "" {
				step.Title += ": " + action
			}
		}
		step.Counted = analysis.DescribeEvents(e.Outcome.Events, owners)
		for _, role := range []int{engine.Foe, engine.Me} {
			side := e.Step.Side ^ role
			step.Harms = append(step.Harms, harms(e, role, names[role], sides[side], fight.Setup.Sides[side].Pools)...)
		}
		if e.Step.Kind != engine.StartRound || len(step.Lines()) > 0 {
			steps = append(steps, step)
		}
	}
	return steps
}

const hit = "hit"

// result calls an attack a miss only under rules that count their hits, and only if it did nothing.
func result(e engine.Entry, countsHits bool) string {
	times := map[string]int{}
	for _, event := range e.Outcome.Events {
		if event.For == engine.Me {
			times[event.Name] += event.Times
		}
	}
	attacks, hits := times[engine.Attack], times[hit]
	harmed := e.Dropped[engine.Foe] || e.Outcome.Harm[engine.Foe].Damage != engine.Harm{}.Damage
	return outcome(attacks, hits, harmed, countsHits)
}

func outcome(attacks, hits int, harmed, countsHits bool) string {
	switch {
	case attacks == 0:
		return ""
	case attacks > 1 && hits > 0:
		return wording.Count(hits, "hit") + " in " + wording.Count(attacks, "attack")
	case hits > 0 && !harmed:
		return "hit, no damage"
	case hits > 0:
		return "hit"
	case harmed:
		return "" // the harm says it
	case countsHits:
		return "miss"
	}
	return "no damage"
}

func harms(e engine.Entry, role int, name, side string, pools []engine.HitPoints) []Harm {
	var all []Harm
	for i, pool := range pools {
		lost := e.Outcome.Harm[role].Damage[i]
		left := max(0, e.Before[role][i]-lost)
		if lost > 0 && i == 0 {
			all = append(all, Harm{fmt.Sprintf("%s takes %d damage: %d of %d hp left", name, lost, left, pool.HP), side, int(left), int(pool.HP)})
		} else if lost > 0 {
			all = append(all, Harm{Text: fmt.Sprintf("%s's %s has %d of %d left", name, pool.Name, left, pool.HP), Side: side})
		}
	}
	if e.Dropped[role] {
		all = append(all, Harm{Text: name + " drops", Side: side})
	}
	return all
}

// Counts reports whether a fight has an event, for either side.
func Counts(fight *analysis.Log, event string) bool {
	return slices.ContainsFunc(fight.Moments, func(m engine.Moment) bool {
		return slices.ContainsFunc(m.Lines, func(l engine.Line) bool { return l.Kind == engine.CountLine && l.Text == event })
	}) || slices.ContainsFunc(fight.Entries, func(e engine.Entry) bool {
		return slices.ContainsFunc(e.Outcome.Events, func(one engine.Event) bool { return one.Name == event && one.Times > 0 })
	})
}
