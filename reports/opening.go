package reports

import (
	"regexp"
	"slices"
	"strings"

	"riposte/analysis/fact"
	"riposte/analysis/study"
	"riposte/reports/internal/page"
	"riposte/reports/wording"
)

// What the answer that opens a report may hold. Its first passage is always given.
const (
	mostSentences = 5
	mostWords     = 200
	mostNumbers   = 24
)

// A passage is a sentence or two that may be part of the answer.
type passage struct {
	Title   string // its section's, where there are several
	Verdict string // on the section's claims, if it makes any
	Text    string

	section *study.Section // nil if it is about the whole study
	metric  string         // whose plot shows it, if one does
}

func (p passage) item() page.Item {
	if p.Verdict == "" && p.Title != "" && strings.TrimRight(p.Title, ".?!:") == p.Title {
		p.Title, p.Text = p.Title+":", wording.Small(p.Text)
	}
	return page.Item{Label: p.Verdict, Title: p.Title, Text: p.Text}
}

func outcomeOf(s *study.Section) fact.Outcome {
	return fact.Overall(each(s.Rulings, func(r fact.Ruling) fact.Outcome { return r.Outcome })...)
}

// passageOf is all that a section leads with: the verdicts on its claims, and its leading remarks.
func passageOf(s *study.Section) passage {
	p, texts := passage{Title: s.Title, section: s}, each(s.Rulings, wording.About(s.Opponents).Ruling)
	for _, r := range remarksOf(s) {
		if r.Lead && r.text != "" {
			texts = append(texts, r.text)
		}
	}
	if p.Text = strings.Join(texts, " "); len(s.Rulings) > 0 {
		p.Verdict = outcomeOf(s).String()
	}
	return p
}

// verdictsOf has a passage for each section that makes claims.
func verdictsOf(r *study.Report) (verdicts []passage) {
	for _, s := range r.Sections {
		if len(s.Rulings) > 0 {
			verdicts = append(verdicts, passageOf(s))
		}
	}
	return verdicts
}

// candidates returns what a study comes to, the foremost first: how its claims fare, its
// recommendation, what its other sections lead with, and its first finding.
func candidates(r *study.Report) []passage {
	var all, advice, others []passage
	if verdicts := verdictsOf(r); len(verdicts) > 1 {
		claims := 0
		for _, p := range verdicts {
			claims += len(p.section.Rulings)
		}
		all = append(all, passage{Text: wording.Tally(each(verdicts, func(p passage) fact.Outcome { return outcomeOf(p.section) }), claims)})
		// A claim that holds is no news, and one that fails outright is the most.
		for _, o := range []fact.Outcome{fact.False, fact.Partly, fact.Unclear} {
			all = append(all, slices.DeleteFunc(slices.Clone(verdicts), func(p passage) bool { return outcomeOf(p.section) != o })...)
		}
	} else {
		all = verdicts
	}
	introduced, told := sharedIntroduction(r), map[string]bool{}
	for _, s := range r.Sections {
		for _, remark := range remarksOf(s) {
			about := remark.text
			if e, isEffect := remark.Fact.(fact.Effect); isEffect && len(r.Sections) > 1 {
				about = remark.Rules + e.Axis.Name // what each section varies beside its own setting is told once
			}
			if !remark.Lead || remark.text == "" || len(s.Rulings) > 0 || told[about] {
				continue
			}
			told[about] = true
			p := passage{Text: remark.text, section: s, metric: remark.Metric}
			switch _, isCast := remark.Fact.(fact.Cast); {
			case len(r.Sections) == 1:
			case isCast:
				p.Title = "Who does what"
			case !remark.Advice:
				p.Title = s.Title
			case len(advice) == 0 && len(r.Overviews) > 1 && remark.Rules == "":
				p.Text = wording.Under(s.Parts[0].Question.Rules.Name, p.Text)
			}
			// A bare “fighter a” means nothing away from its section.
			if v := wording.About(remark.Opponents); len(s.Parts) == 1 && v.NeedsIntroduction() && introduction(s) != introduced {
				introduced = introduction(s)
				p.Text = strings.TrimSuffix(p.Text, ".") + " (" + wording.Small(strings.TrimSuffix(introduced, ".")) + ")."
			}
			if remark.Advice {
				advice = append(advice, p)
			} else {
				others = append(others, p)
			}
		}
	}
	all = slices.Concat(all, advice, others)
	if found := foremost(r); len(found) > 0 && len(r.Overviews) == 1 {
		if _, isTold := found[0].Claim.(fact.Luck); !isTold {
			all = append(all, passage{Text: found[0].brief(r)})
		}
	}
	return all
}

var (
	sentenceEnd = regexp.MustCompile(`[.?!][”)]?( |$)`)
	figureRun   = regexp.MustCompile(`\d[\d,.]*`)
)

// passagesOf returns a report's answer: as many of the candidates as fit, and that fights were left unfinished if many were.
func passagesOf(r *study.Report) []passage {
	var answer, last []passage
	if text := wording.Unfinished(r.Unfinished()); text != "" {
		last = []passage{{Text: text}}
	}
	for _, p := range candidates(r) {
		longer := slices.Clone(answer)
		if n := len(longer) - 1; n >= 0 && p.Verdict == "" && longer[n].section == p.section && longer[n].Title == p.Title && len(r.Sections) > 1 {
			longer[n].Text += " " + p.Text
		} else {
			longer = append(longer, p)
		}
		text := strings.Join(each(slices.Concat(longer, last), func(p passage) string { return p.item().Plain() }), " ")
		if len(answer) > 0 && (len(sentenceEnd.FindAllString(text, -1)) > mostSentences || len(strings.Fields(text)) > mostWords ||
			len(figureRun.FindAllString(text, -1)) > mostNumbers) {
			break
		}
		answer = longer
	}
	return append(answer, last...)
}

func passageBlocks(passages []passage) (blocks []page.Block) {
	for _, p := range passages {
		list, isOpen := page.List{}, false
		if n := len(blocks) - 1; n >= 0 {
			list, isOpen = blocks[n].(page.List)
		}
		switch {
		case p.Title+p.Verdict == "":
			blocks = append(blocks, page.Paragraph(p.Text))
		case isOpen:
			blocks[len(blocks)-1] = append(list, p.item())
		default:
			blocks = append(blocks, page.List{p.item()})
		}
	}
	return blocks
}

// answerText is the answer for JSON, a line to a passage.
func answerText(report *study.Report) string {
	return strings.Join(each(passagesOf(report), func(p passage) string {
		if p.Verdict != "" {
			return wording.Capital(p.Verdict) + ": " + p.item().Plain()
		}
		return p.item().Plain()
	}), "\n")
}

// headlineTables say how hits, fumbles, criticals and damage go with the main stat, where there are several rule sets to set side by side.
func headlineTables(r *study.Report) (tables []page.Block) {
	for _, s := range r.Sections {
		topics, parts := headlineTopics(s), standardParts(s)
		if len(topics) == 0 || len(parts) < 2 {
			continue
		}
		table := page.Table{Head: append([]string{"Rules"}, each(topics, func(t *study.Topic) string {
			return aboutPart(t.Parts[0]).Label(t.Trends[0].Metric)
		})...)}
		for _, p := range parts {
			table.Add(append([]string{p.Question.Rules.Name}, each(topics, func(t *study.Topic) string {
				if i := slices.Index(t.Parts, p); i >= 0 {
					return wording.TrendCell(t.Trends[i].FixedFoe)
				}
				return "none"
			})...)...)
		}
		tables = append(tables, table)
	}
	return tables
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
	if !slices.ContainsFunc(texts, func(text string) bool { return text != "" }) {
		return ""
	}
	if distinct := slices.Compact(slices.Clone(texts)); len(distinct) == 1 {
		return distinct[0]
	}
	for i, p := range s.Parts {
		if texts[i] != "" {
			texts[i] = wording.Under(p.Question.Rules.Name, texts[i])
		}
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), " ")
}

// sharedIntroduction is that of every section, or "" if they differ.
func sharedIntroduction(report *study.Report) string {
	if texts := slices.Compact(each(report.Sections, introduction)); len(texts) == 1 {
		return texts[0]
	}
	return ""
}
