package reports

import (
	"slices"
	"strings"

	"riposte/analysis/fact"
	"riposte/analysis/study"
	"riposte/reports/internal/page"
	"riposte/reports/wording"
)

// answerBlocks is the answer that a study opens with, on the page and in the terminal.
func answerBlocks(report *study.Report) []page.Block {
	var blocks []page.Block
	var list page.List
	passages := report.Answer()
	for i, p := range passages {
		switch {
		case p.Verdict != "":
			list = append(list, page.Item{Label: p.Verdict, Title: p.Title, Text: p.Text})
		case p.Title != "" && len(passages) > 1:
			list = append(list, page.Item{Title: p.Title, Text: p.Text})
		default:
			blocks = append(blocks, page.Paragraph(p.Text))
		}
		if next := i + 1; len(list) > 0 && (next == len(passages) || passages[next].Title+passages[next].Verdict == "") {
			blocks, list = append(blocks, list), nil
		}
	}
	for _, s := range report.Sections {
		blocks = append(blocks, headlineTable(s)...)
	}
	return blocks
}

// answerText is the same for JSON, a line to a passage.
func answerText(report *study.Report) string {
	return strings.Join(each(report.Answer(), func(p study.Passage) string {
		text := page.Item{Title: p.Title, Text: p.Text}.Plain()
		if p.Verdict != "" {
			text = wording.Capital(p.Verdict) + ": " + text
		}
		return text
	}), "\n")
}

// headlineTable says how hits, fumbles, criticals and damage go with the main stat in each rule set.
func headlineTable(s *study.Section) []page.Block {
	themes := slices.DeleteFunc(slices.Clone(s.Themes), func(t *study.Theme) bool { return !t.Headline })
	if len(themes) == 0 {
		return nil
	}
	table := page.Table{Head: []string{"Rules", "Foe"}}
	for _, t := range themes {
		table.Head = append(table.Head, voiceOf(t.Parts[0]).Label(t.Courses[0].Metric))
	}
	for _, p := range s.Parts {
		if p.Curves == nil {
			continue
		}
		row := func(foe string, trend func(fact.Course) fact.Trend) []string {
			axis := p.Curves.Equal.Axes[0]
			stat := voiceOf(p).Axis(axis) + " " + axis.Steps[0].Label + " to " + axis.Steps[len(axis.Steps)-1].Label
			return append([]string{p.Question.Rules.Name + ", " + stat, foe}, each(themes, func(t *study.Theme) string {
				if i := slices.Index(t.Parts, p); i >= 0 {
					return wording.TrendCell(trend(t.Courses[i]))
				}
				return "none"
			})...)
		}
		fixed := row("fixed at "+p.Curves.Base.Matchup.Value("b."+p.Curves.Stat).String(), func(c fact.Course) fact.Trend { return c.FixedFoe })
		equal := row("equal", func(c fact.Course) fact.Trend { return c.EqualFoe })
		for i := 2; i < len(equal); i++ {
			if equal[i] == fixed[i] && equal[i] != "none" {
				equal[i] = "as above"
			}
		}
		if equal[0] = ""; len(s.Parts) == 1 {
			table.Head[0], fixed[0] = "Along", strings.TrimPrefix(fixed[0], p.Question.Rules.Name+", ")
		}
		table.Add(fixed...)
		table.Add(equal...)
	}
	return []page.Block{table}
}

func voiceOf(p *study.Part) wording.About { return wording.About(p.Opponents) }

// introduction says who the sides of a section are, once if all its rule sets agree.
func introduction(s *study.Section) string {
	texts := each(s.Parts, func(p *study.Part) string {
		if p.Party != nil {
			return wording.Lineup(p.Party.Base.Matchup)
		}
		return voiceOf(p).Introduction()
	})
	if distinct := slices.Compact(slices.Clone(texts)); len(distinct) == 1 {
		return distinct[0]
	}
	for i, p := range s.Parts {
		texts[i] = wording.Under(p.Question.Rules.Name, texts[i])
	}
	return strings.Join(texts, " ")
}

// sharedIntroduction is that of every section, or "" if they differ.
func sharedIntroduction(report *study.Report) string {
	if texts := slices.Compact(each(report.Sections, introduction)); len(texts) == 1 {
		return texts[0]
	}
	return ""
}
