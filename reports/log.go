package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/engine"
	"riposte/internal/wording"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
)

// Log shows one fight, throw by throw.
func Log(log *analysis.Log) Answer {
	q, steps := log.Question, tell(log.Story)
	return Answer{
		blocks: func() []page.Block {
			return []page.Block{
				page.Heading{Level: 2, Text: plots.Subject(q)}, page.Note(fmt.Sprintf("One fight, seed %d. Another --seed gives another.", q.Seed)),
				page.Code(strings.Join(logLines(log.Story), "\n")),
			}
		},
		json: func() object {
			return object{{"rules", q.Rules.Ref}, {"seed", q.Seed}, {"result", ending(log.Story)}, {"rounds", log.Rounds}, {"steps", each(steps, func(s told) object {
				return object{{"round", s.round}, {"step", s.title}, {"lines", append([]string{}, s.lines...)}}
			})}}
		},
		csv: func() [][]string {
			return append([][]string{{"round", "step", "what happened"}}, each(steps, func(s told) []string {
				return []string{strconv.Itoa(s.round), s.title, strings.Join(s.lines, "; ")}
			})...)
		},
	}
}

// told is a step in words.
type told struct {
	round int
	title string
	lines []string
}

func logLines(story *engine.Story) []string {
	var lines []string
	for side, s := range story.Setup.Sides {
		lines = append(lines, fmt.Sprintf("%s: %s with %d hp", sides[side], wording.Count(s.Count, "fighter"), s.Pools[0].HP))
	}
	round := 0
	for _, step := range tell(story) {
		if step.round != round {
			round, lines = step.round, append(lines, "", fmt.Sprint("Round ", step.round))
		}
		lines = append(lines, "  "+step.title)
		for _, line := range step.lines {
			lines = append(lines, "      "+line)
		}
	}
	return append(lines, "", fmt.Sprintf("%s after %s.", ending(story), wording.Count(story.Rounds, "round")))
}

func ending(story *engine.Story) string {
	switch story.Verdict.Kind {
	case engine.Wins:
		return sides[story.Verdict.Side] + " wins"
	case engine.Draws:
		return "A draw"
	}
	return "Unfinished"
}

func tell(story *engine.Story) []told {
	var steps []told
	for _, e := range story.Entries {
		var names [2]string
		for role := range names {
			side := e.Step.Side ^ role
			if names[role] = sides[side]; story.Setup.Sides[side].Count > 1 {
				names[role] += strconv.Itoa(e.Fighters[role] + 1)
			}
		}
		me, foe := names[engine.Me], names[engine.Foe]
		step, owners := told{round: e.Round, lines: slices.Clone(e.Notes)}, [2]string{"", foe}
		switch action := story.Setup.Sides[e.Step.Side].Plan[e.Step.Action]; {
		case e.Step.Kind == engine.FlipCoin:
			step.title = "The coin says " + sides[int(e.Outcome.Rank)] + " goes first"
		case e.Step.Kind == engine.RollInitiative:
			step.title = fmt.Sprintf("%s has initiative %s", me, number(e.Outcome.Rank))
		case e.Step.Kind == engine.StartRound:
			step.title = me + " starts the round"
		case story.Setup.Exchanges:
			step.title, owners = me+" and "+foe+" exchange blows", names
		case action == "":
			step.title = me + " against " + foe
		default:
			step.title = me + " against " + foe + ": " + action
		}
		if len(e.Outcome.Events) > 0 {
			step.lines = append(step.lines, "counted: "+analysis.DescribeEvents(e.Outcome.Events, owners))
		}
		for _, role := range []int{engine.Foe, engine.Me} {
			step.lines = append(step.lines, harmLines(e, role, names[role], story.Setup.Sides[e.Step.Side^role].Pools)...)
		}
		if e.Step.Kind != engine.StartRound || len(step.lines) > 0 {
			steps = append(steps, step)
		}
	}
	return steps
}

func harmLines(e engine.Entry, role int, name string, pools []engine.HitPoints) []string {
	var lines []string
	for i, pool := range pools {
		lost, before := e.Outcome.Harm[role].Damage[i], e.Before[role][i]
		if lost > 0 && i == 0 {
			lines = append(lines, fmt.Sprintf("%s takes %d damage: %d of %d hp left", name, lost, max(0, before-lost), pool.HP))
		} else if lost > 0 {
			lines = append(lines, fmt.Sprintf("%s's %s has %d of %d left", name, pool.Name, max(0, before-lost), pool.HP))
		}
	}
	if e.Dropped[role] {
		lines = append(lines, name+" drops")
	}
	return lines
}
