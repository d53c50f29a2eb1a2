package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/configs"
	"riposte/reports/internal/page"
	"riposte/reports/internal/phrase"
	"riposte/reports/internal/plots"
	"riposte/variants"
)

// Tuning shows the best candidates of a search beside the present rules.
func Tuning(t *analysis.Tuning) Answer {
	return Answer{
		blocks: func() []page.Block {
			return append([]page.Block{page.Heading{Level: 2, Text: plots.Subject(t.Question)}, tuningEffort(t).note(t.Question)}, tuningBlocks(t)...)
		},
		json: func() object { return tuningJSON(t) },
		csv:  func() [][]string { return tuningCSV(t) },
	}
}

func tuningEffort(t *analysis.Tuning) effort {
	return each(append([]analysis.Candidate{t.Present}, t.Candidates...), func(c analysis.Candidate) int64 { return c.Duels })
}

func searchedPaths(t *analysis.Tuning) []string {
	return each(t.Present.Settings, func(s configs.Setting) string { return s.Path })
}

func tuningBlocks(t *analysis.Tuning) []page.Block {
	table := page.Table{Head: slices.Concat([]string{"rank"}, searchedPaths(t), each(t.Targets, configs.Target.String), []string{"targets", "worst matchup", "the same with"})}
	add := func(rank string, c analysis.Candidate) {
		same := strings.Join(c.Leeway, "; ")
		if same == "" && len(c.Same) > 0 {
			same = count(len(c.Same), "other candidate")
		}
		standing := phrase.Standing(c, t.Targets)
		values := each(t.Targets, func(target configs.Target) string { return c.Verdict(target).Value.String() })
		table.Add(slices.Concat([]string{rank}, each(c.Values, variants.Value.String), values, []string{standing, c.Verdicts[0].Matchup.Label, same})...)
	}
	add("present", t.Present)
	for i, c := range t.Candidates {
		add(strconv.Itoa(i+1), c)
	}
	searched := fmt.Sprintf("All %s candidates were tried", phrase.Thousands(t.Space))
	if t.Tried < t.Space {
		searched = fmt.Sprintf("Only part of the space was searched, so a better candidate may exist: %s of %s were tried", phrase.Thousands(t.Tried), phrase.Thousands(t.Space))
	}
	if len(t.Across) > 0 {
		searched += "; each value is that of its worst matchup"
	}
	if tuningEffort(t).method() != "exact" {
		searched += "; these finalists were measured again on fresh seeds, and those whose intervals overlap are in no sure order"
	}
	return []page.Block{withoutEmptyColumns(table), page.Note(searched + "."), page.Paragraph(conclusion(t)), page.Code(analysis.Spell(t.Candidates[0].Settings))}
}

// conclusion leads up to the best candidate's settings.
func conclusion(t *analysis.Tuning) string {
	best, text := t.Candidates[0], "Best:"
	switch best.Standing {
	case analysis.Failed:
		text = "No candidate meets the targets. " + verdictText(best.Verdicts[0]) + " The nearest is:"
	case analysis.TooClose:
		text = "The best candidate is too close to call. " + verdictText(best.Verdicts[0]) + " It is:"
	}
	if t.NeedsNoChange() {
		return "Change nothing: the present rules do as well as any candidate. " + strings.Replace(text, "Best:", "The best of those is:", 1)
	}
	return text
}

// verdictText gives a target's worst value, and what would settle a close call.
func verdictText(v analysis.Verdict) string {
	text := fmt.Sprintf("%s: it is %s", v.Target, v.Value)
	if v.Matchup.Label != "" {
		text = fmt.Sprintf("%s: the worst is %s, with %s", v.Target, v.Value, v.Matchup.Label)
	}
	switch {
	case v.Value == nil:
		text += " (there is nothing to divide by)"
	case v.Standing == analysis.TooClose && v.Needs > 0:
		text += fmt.Sprintf(". About %s duels would settle it, or --method exact", phrase.Thousands(v.Needs))
	case v.Standing == analysis.TooClose:
		text += ". No likely number of duels would settle it; try --method exact"
	}
	return text + "."
}

func verdictJSON(v analysis.Verdict) object {
	o := object{{"target", v.Target.String()}, {"metric", v.Target.Metric}, {"met", v.Standing == analysis.Met}, {"standing", v.Standing.String()},
		{"worst", v.Value}, {"matchup", stepJSON(v.Matchup)}}
	if v.Needs > 0 {
		o = append(o, field{"duels_needed", v.Needs})
	}
	return o
}

func tuningJSON(t *analysis.Tuning) object {
	describe := func(c analysis.Candidate) object {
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
			{"settings", stepJSON(c.Step)}, {"met", c.Standing == analysis.Met}, {"standing", c.Standing.String()}, {"miss", miss},
			{"method", effort{c.Duels}.method()}, {"duels", c.Duels}, {"metrics", metrics}, {"targets", each(c.Verdicts, verdictJSON)},
			{"same", each(c.Same, stepJSON)}, {"leeway", append([]string{}, c.Leeway...)},
		}
	}
	return append(tuningEffort(t).fields(t.Question), object{
		{"targets", each(t.Targets, configs.Target.String)}, {"space", t.Space}, {"tried", t.Tried},
		{"present", describe(t.Present)}, {"candidates", each(t.Candidates, describe)},
	}...)
}

func tuningCSV(t *analysis.Tuning) [][]string {
	head := append([]string{"rank"}, searchedPaths(t)...)
	for _, target := range t.Targets {
		head = append(head, estimateHeads(target.Metric)...)
	}
	rows := [][]string{append(head, "met", "miss", "worst_matchup", "method")}
	for i, c := range append([]analysis.Candidate{t.Present}, t.Candidates...) {
		row := append([]string{strconv.Itoa(i)}, each(c.Values, variants.Value.String)...)
		for _, target := range t.Targets {
			row = append(row, estimateCells(c.Verdict(target).Value)...)
		}
		rows = append(rows, append(row, strconv.FormatBool(c.Standing == analysis.Met), number(c.Miss), c.Verdicts[0].Matchup.Label, effort{c.Duels}.method()))
	}
	rows[1][0] = "present"
	return rows
}
