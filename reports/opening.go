package reports

import (
	"slices"
	"strings"

	"riposte/analysis/fact"
	"riposte/analysis/study"
	"riposte/reports/internal/page"
	"riposte/reports/wording"
)

// A passage is one section's share of the answer that opens a study.
type passage struct {
	Title   string // the section's; "" if it has none, or if the passage is about the whole study
	Verdict string // on the section's claims, if it makes any
	Text    string
}

func outcomeOf(s *study.Section) fact.Outcome {
	return fact.Overall(each(s.Rulings, func(r fact.Ruling) fact.Outcome { return r.Outcome })...)
}

// leads returns the verdicts on a section's claims, and its leading remarks.
func leads(s *study.Section) []string {
	texts := each(s.Rulings, wording.About(s.Opponents).Ruling)
	for _, r := range remarksOf(s) {
		if r.Lead {
			texts = append(texts, r.text)
		}
	}
	return texts
}

func passageOf(s *study.Section) passage {
	p := passage{Title: s.Title, Text: strings.Join(leads(s), " ")}
	if len(s.Rulings) > 0 {
		p.Verdict = outcomeOf(s).String()
	}
	return p
}

// passagesOf returns what a study comes to: the verdicts on its claims, then what its other sections lead with.
func passagesOf(r *study.Report) []passage {
	var verdicts, others []passage
	var last, introduced string
	var outcomes []fact.Outcome
	claims := 0
	for _, s := range r.Sections {
		claims += len(s.Rulings)
		p := passageOf(s)
		// A bare “fighter a” means nothing away from its section.
		if len(r.Sections) > 1 && p.Text != "" && len(s.Parts) == 1 && aboutPart(s.Parts[0]).NeedsIntroduction() {
			if sides := aboutPart(s.Parts[0]).Introduction(); sides != introduced {
				p.Text += " (" + sides + ")"
				introduced = sides
			}
		}
		switch {
		case p.Verdict != "":
			verdicts = append(verdicts, p)
			outcomes = append(outcomes, outcomeOf(s))
		case len(r.Sections) == 1:
			others = each(leads(s), func(text string) passage { return passage{Text: text} })
		case p.Text == "":
		case p.Text == last:
			others = append(others, passage{Title: p.Title, Text: wording.AsAbove})
		default:
			last = p.Text
			others = append(others, p)
		}
	}
	if len(verdicts) > 1 {
		verdicts = slices.Insert(verdicts, 0, passage{Text: wording.Tally(outcomes, claims)})
	}
	if p := r.Overviews; len(p) == 1 && r.HasStandard(p[0]) && len(p[0].Findings) > 0 {
		others = append(others, passage{Text: wording.Foremost(wording.Claim(p[0].Findings[0].Claim), len(p[0].Findings))})
	}
	if text := wording.Unfinished(r.Unfinished()); text != "" {
		others = append(others, passage{Text: text})
	}
	return append(verdicts, others...)
}

// answerBlocks is the answer that a study opens with, on the page and in the terminal.
func answerBlocks(report *study.Report) []page.Block {
	var blocks []page.Block
	var list page.List
	passages := passagesOf(report)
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
	return strings.Join(each(passagesOf(report), func(p passage) string {
		text := page.Item{Title: p.Title, Text: p.Text}.Plain()
		if p.Verdict != "" {
			text = wording.Capital(p.Verdict) + ": " + text
		}
		return text
	}), "\n")
}

// headlineTable says how hits, fumbles, criticals and damage go with the main stat in each rule set.
func headlineTable(s *study.Section) []page.Block {
	topics := slices.DeleteFunc(slices.Clone(s.Topics), func(t *study.Topic) bool { return !t.Headline })
	if len(topics) == 0 {
		return nil
	}
	table := page.Table{Head: []string{"Rules", "Foe"}}
	for _, t := range topics {
		table.Head = append(table.Head, aboutPart(t.Parts[0]).Label(t.Trends[0].Metric))
	}
	for _, p := range s.Parts {
		if p.Curves == nil {
			continue
		}
		row := func(foe string, trend func(fact.StatTrend) fact.Trend) []string {
			axis := p.Curves.Equal.Axes[0]
			stat := aboutPart(p).Axis(axis) + " " + axis.Steps[0].Label + " to " + axis.Steps[len(axis.Steps)-1].Label
			return append([]string{p.Question.Rules.Name + ", " + stat, foe}, each(topics, func(t *study.Topic) string {
				if i := slices.Index(t.Parts, p); i >= 0 {
					return wording.TrendCell(trend(t.Trends[i]))
				}
				return "none"
			})...)
		}
		fixed := row("fixed at "+p.Curves.Base.Matchup.Value("b."+p.Curves.Stat).String(), func(c fact.StatTrend) fact.Trend { return c.FixedFoe })
		equal := row("equal", func(c fact.StatTrend) fact.Trend { return c.EqualFoe })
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

func aboutPart(p *study.Part) wording.About { return wording.About(p.Opponents) }

// introduction says who the sides of a section are, once if all its rule sets agree.
func introduction(s *study.Section) string {
	texts := each(s.Parts, func(p *study.Part) string {
		if p.Party != nil {
			return wording.Lineup(p.Party.Base.Matchup)
		}
		return aboutPart(p).Introduction()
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
