package reports

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
	"riposte/variants"
)

// Tuning shows the best candidates of a search beside the present rules.
func Tuning(t *tune.Tuning) Answer {
	return Answer{
		blocks: func() []page.Block {
			method := strings.TrimSpace(methodLine(tuningEffort(t), t.Question) + " " + wording.Plays(t.Plays()))
			return append([]page.Block{page.Heading{Level: 2, Text: plots.Subject(t.Question)}, page.Note(method)}, tuningBlocks(t)...)
		},
		json: func() object { return tuningJSON(t) },
		csv:  func() [][]string { return tuningCSV(t) },

		unfinished: t.Unfinished(),
	}
}

func tuningEffort(t *tune.Tuning) fact.Effort {
	return each(append([]fact.Candidate{t.Present}, t.Candidates...), func(c fact.Candidate) int64 { return c.Duels })
}

func searchedPaths(t *tune.Tuning) []string {
	return each(t.Present.Settings, func(s configs.Setting) string { return s.Path })
}

func tuningBlocks(t *tune.Tuning) []page.Block {
	table := page.Table{Head: slices.Concat([]string{"rank"}, searchedPaths(t), slices.Concat(each(t.Targets, func(t configs.Target) []string { return []string{t.String(), "change"} })...), []string{"targets", "worst matchup", "the same with"})}
	add := func(rank string, c fact.Candidate) {
		same := strings.Join(each(c.Leeway, wording.Leeway), "; ")
		if same == "" && len(c.Same) > 0 {
			same = wording.Count(len(c.Same), "other candidate")
		}
		standing := wording.Standing(c, t.Targets)
		var values []string
		for _, target := range t.Targets {
			v, change := c.Verdict(target), ""
			if v.Change != nil {
				change = v.Change.Change()
			}
			values = append(values, v.Value.String(), change)
		}
		table.Add(slices.Concat([]string{rank}, each(c.Values, variants.Value.String), values, []string{standing, c.Verdicts[0].Matchup.Label, same})...)
	}
	add("present", t.Present)
	for i, c := range t.Candidates {
		add(strconv.Itoa(i+1), c)
	}
	searched := wording.Coverage(t.Tried, t.Space)
	if len(t.Across) > 0 {
		searched += "; each value is that of its worst matchup"
	}
	if !tuningEffort(t).IsExact() {
		searched += "; these finalists were measured again on fresh seeds, and those whose intervals overlap are in no sure order. A change is from the present rules in the same matchup, and ~ is within noise"
	}
	if t.Plays().IsLearned() {
		searched += "; an interval includes how much the value differs when the tactics are learned again"
	}
	return slices.Concat([]page.Block{withoutEmptyColumns(table), page.Note(searched + ".")}, paragraphOf(wording.Refused(t.Refused, "candidate")),
		[]page.Block{page.Paragraph(conclusion(t)), page.Code(space.Spell(t.Candidates[0].Settings))})
}

func conclusion(t *tune.Tuning) string {
	return wording.Conclusion(fact.Conclude(t.Present, t.Candidates[0]))
}

func verdictJSON(v fact.Verdict) object {
	o := object{{"target", v.Target.String()}, {"metric", v.Target.Metric}, {"met", v.Standing == fact.Met}, {"standing", v.Standing.String()},
		{"worst", v.Value}, {"matchup", stepJSON(v.Matchup)}}
	if v.Target.Aim && v.Value != nil {
		o = append(o, field{"off_by", math.Abs(v.Value.Value - v.Target.Low)})
	}
	if v.Change != nil {
		o = append(o, field{"change", v.Change})
	}
	if v.Needs > 0 {
		o = append(o, field{"duels_needed", v.Needs})
	}
	return o
}

func tuningJSON(t *tune.Tuning) object {
	describe := func(c fact.Candidate) object {
		var miss any = c.Miss
		if math.IsInf(c.Miss, 0) {
			miss = nil
		}
		metrics := object{}
		for _, v := range c.Verdicts {
			if !slices.ContainsFunc(metrics, func(f field) bool { return f.name == v.Target.Metric }) {
				metrics = append(metrics, field{v.Target.Metric, v.Value})
			}
		}
		return object{
			{"settings", stepJSON(c.Step)}, {"met", c.Standing == fact.Met}, {"standing", c.Standing.String()}, {"miss", miss},
			{"method", wording.Method(fact.Effort{c.Duels})}, {"duels", c.Duels}, {"metrics", metrics}, {"targets", each(c.Verdicts, verdictJSON)},
			{"same", each(c.Same, stepJSON)}, {"leeway", each(c.Leeway, wording.Leeway)},
		}.withPlays(c.Plays)
	}
	return append(effortFields(tuningEffort(t), t.Question), object{
		{"targets", each(t.Targets, configs.Target.String)}, {"space", t.Space}, {"tried", t.Tried}, {"refused", t.Refused.Count},
		{"present", describe(t.Present)}, {"candidates", each(t.Candidates, describe)},
	}...)
}

func tuningCSV(t *tune.Tuning) [][]string {
	head := append([]string{"rank"}, searchedPaths(t)...)
	for _, target := range t.Targets {
		head = append(head, estimateHeads(target.Metric)...)
	}
	rows := [][]string{append(head, "met", "miss", "worst_matchup", "method")}
	for i, c := range append([]fact.Candidate{t.Present}, t.Candidates...) {
		row := append([]string{strconv.Itoa(i)}, each(c.Values, variants.Value.String)...)
		for _, target := range t.Targets {
			row = append(row, estimateCells(c.Verdict(target).Value)...)
		}
		rows = append(rows, append(row, strconv.FormatBool(c.Standing == fact.Met), number(c.Miss), c.Verdicts[0].Matchup.Label, wording.Method(fact.Effort{c.Duels})))
	}
	rows[1][0] = "present"
	return rows
}
