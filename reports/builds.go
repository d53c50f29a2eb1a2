package reports

import (
	"cmp"
	"slices"
	"strings"

	"riposte/analysis/builds"
	"riposte/analysis/fact"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
	"riposte/variants"
)

// Builds shows the best way to spend a budget.
func Builds(a *builds.Answer) Answer {
	return Answer{
		blocks: func() []page.Block {
			method := strings.TrimSpace(wording.BuildsEffort(&a.Builds, a.Question.Seed) + " " + wording.Plays(a.Plays))
			head := []page.Block{page.Heading{Level: 2, Text: plots.Subject(a.Question)}, page.Note(method)}
			return slices.Concat(head, paragraphOf(wording.BestBuilds(&a.Builds)), paragraphOf(wording.BuildAdvice(&a.Builds)...), buildsTable(a))
		},
		json: func() object { return buildsJSON(a).withPlays(a.Plays) },
		csv:  func() [][]string { return buildsCSV(a) },

		unfinished: a.Unfinished,
	}
}

// BuildsPlot draws the best builds, and what each stat is worth buying.
func BuildsPlot(a *builds.Answer) Plot { return Plot{plots.Builds(a)}.played(a.Plays) }

func buildsSentences(a *builds.Answer) []string {
	return append([]string{wording.BestBuilds(&a.Builds)}, wording.BuildAdvice(&a.Builds)...)
}

func statNames(a *builds.Answer) []string {
	return each(a.Stats, func(s fact.BuildStat) string { return s.Name })
}

func buildsTable(a *builds.Answer) []page.Block {
	table := page.Table{Head: append(statNames(a), "unspent", "part of the mix", "score")}
	for _, b := range slices.Concat(a.Mix, a.Rivals) {
		unspent, weight := "", ""
		if b.Spent < a.Spend {
			unspent = wording.Points(a.Spend - b.Spent)
		}
		if b.Weight > 0 && len(a.Mix) > 1 {
			weight = wording.MixPart(b.Weight)
		}
		table.Add(append(each(b.Values, variants.Value.String), unspent, weight, b.Score.String())...)
	}
	return append([]page.Block{withoutEmptyColumns(table), page.Note(wording.BuildsMethod(&a.Builds, a.Question.Rules.HasPayoff()))},
		paragraphOf(wording.Refused(a.Refused, "build"))...)
}

func buildsJSON(a *builds.Answer) object {
	describe := func(b fact.Build) object {
		stats := object{}
		for i, v := range b.Values {
			stats = append(stats, field{a.Stats[i].Name, v})
		}
		return object{{"stats", stats}, {"weight", b.Weight}, {"spent", b.Spent}, {"score", b.Score}}
	}
	against := builds.AgainstBuilds
	if a.OfFoe {
		against = builds.AgainstFoe
	}
	return append(effortFields(a.Effort, a.Question), object{
		{"settings", object(each(a.Question.Set, func(s configs.Setting) field { return field{s.Path, s.Value} }))},
		{"spend", a.Spend}, {"against", against}, {"builds", a.Count}, {"refused", a.Refused.Count},
		{"text", strings.Join(buildsSentences(a), " ")}, {"dominant", len(a.Mix) == 1 && a.Level == 0},
		{"mix", each(a.Mix, describe)}, {"rivals", each(a.Rivals, describe)},
		{"stats", each(a.Stats, func(s fact.BuildStat) object {
			return object{{"name", s.Name}, {"advice", s.Advice}, {"levels", each(s.Levels, func(l fact.BuildLevel) object {
				return object{{"value", l.Value}, {"cost", l.Cost}, {"best", l.Best}}
			})}}
		})},
	}...)
}

func buildsCSV(a *builds.Answer) [][]string {
	head := slices.Concat(statNames(a), []string{"spent", "weight"}, estimateHeads("score"))
	return append([][]string{head}, each(slices.Concat(a.Mix, a.Rivals), func(b fact.Build) []string {
		return slices.Concat(each(b.Values, variants.Value.String), []string{number(b.Spent), number(b.Weight)}, estimateCells(b.Score))
	})...)
}

func buildsRemarks(s *study.Section) (all []remark) {
	for _, a := range s.Builds {
		for _, text := range buildsSentences(a) {
			if len(s.Builds) > 1 {
				text = a.Question.Rules.Name + ": " + text
			}
			all = append(all, remark{Remark: study.Remark{Lead: true}, text: text})
		}
	}
	return all
}

// builds lays out a section that asks for the best build.
func (d *document) builds(s *study.Section) {
	d.heading(2, cmp.Or(s.Title, "Builds"))
	d.paragraphs(s.Text)
	for _, a := range s.Builds {
		if len(s.Builds) > 1 {
			d.heading(3, a.Question.Rules.Name)
		}
		again := command("builds", a.Question, a.Question.Duels, append(BuildsFlags(a.Budget), "--plot", "plot.png")...)
		d.plot("builds "+s.Title, plots.Builds(a), caption{says: buildsSentences(a), commands: []string{again}})
		d.add(buildsTable(a)...)
	}
}

// BuildsFlags spells a budget for the command line.
func BuildsFlags(b builds.Budget) []string {
	flags := []string{"--spend", b.Spend, "--on", b.On}
	for _, values := range b.Each {
		flags = append(flags, "--each", values)
	}
	for _, costs := range b.Costs {
		flags = append(flags, "--cost", costs)
	}
	if b.Against != "" {
		flags = append(flags, "--against", b.Against)
	}
	return flags
}
