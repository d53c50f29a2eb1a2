package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/internal/story"
)

// Log shows one fight, throw by throw.
func Log(log *analysis.Log) Answer {
	q, steps := log.Question, story.Steps(log)
	return Answer{
		blocks: func() []page.Block {
			return []page.Block{
				page.Heading{Level: 2, Text: plots.Subject(q)}, page.Note(fmt.Sprintf("One fight, seed %d. Another --seed gives another.", q.Seed)),
				page.Code(strings.Join(logLines(log), "\n")),
			}
		},
		json: func() object {
			return object{{"rules", q.Rules.Ref}, {"seed", q.Seed}, {"result", story.Verdict(log)}, {"ending", log.Ending},
				{"rounds", log.Rounds}, {"steps", each(steps, func(s story.Step) object {
					return object{{"round", s.Round}, {"step", s.Title}, {"lines", s.Lines()}}
				})}}
		},
		csv: func() [][]string {
			return append([][]string{{"round", "step", "what happened"}}, each(steps, func(s story.Step) []string {
				return []string{strconv.Itoa(s.Round), s.Title, strings.Join(s.Lines(), "; ")}
			})...)
		},
	}
}

func logLines(log *analysis.Log) []string {
	lines, round := story.Opening(log), 0
	for _, step := range story.Steps(log) {
		if step.Round != round {
			round, lines = step.Round, append(lines, "", fmt.Sprint("Round ", step.Round))
		}
		lines = append(lines, "  "+step.Title)
		for _, line := range step.Lines() {
			lines = append(lines, "      "+line)
		}
	}
	return slices.Concat(lines, []string{""}, story.Aftermath(log), []string{story.Ending(log)})
}
