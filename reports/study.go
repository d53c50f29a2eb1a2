package reports

import (
	"cmp"
	"slices"

	"riposte/analysis"
	"riposte/internal/fact"
	"riposte/internal/wording"
	"riposte/reports/internal/page"
)

// Study shows a report's findings and targets. Its JSON is the folder's results.json.
func Study(report *analysis.Report, run Run) Answer {
	return Answer{
		blocks: func() []page.Block { return studyBlocks(report, run) },
		json:   func() object { return studyJSON(report, run) },
		csv: func() [][]string {
			rows := [][]string{{"rules", "kind", "text"}}
			for _, p := range report.Portraits {
				for _, f := range p.Findings {
					rows = append(rows, []string{p.Question.Rules.Name, f.Kind, f.Text})
				}
			}
			eachVerdict(report, func(_ *analysis.Section, p *analysis.Part, v analysis.Verdict) {
				rows = append(rows, []string{p.Question.Rules.Name, "target " + v.Standing.String(), wording.Verdict(v)})
			})
			return rows
		},
	}
}

func studyBlocks(report *analysis.Report, run Run) []page.Block {
	blocks := append([]page.Block{page.Heading{Level: 1, Text: report.Title}}, answerBlocks(report)...)
	blocks = append(blocks, page.Note(howMeasured(report, run)))
	for _, s := range report.Sections {
		if summary := summaryList(s); len(summary) > 0 {
			blocks = append(blocks, page.Heading{Level: 2, Text: cmp.Or(s.Title, "Results")}, summary)
		}
	}
	for _, p := range report.Portraits {
		blocks = append(blocks, page.Heading{Level: 2, Text: "Findings for " + p.Question.Rules.Name}, page.Note(changed(p)), findingsBlock(p.Findings, false))
	}
	if targets := targetList(report); len(targets) > 0 {
		blocks = append(blocks, page.Heading{Level: 2, Text: "Targets"}, targets)
	}
	return blocks
}

func findingsBlock(findings []analysis.Finding, withEvidence bool) page.Block {
	if len(findings) == 0 {
		return page.Paragraph("None of the checks found anything to report.")
	}
	return page.List(each(findings, func(f analysis.Finding) page.Item {
		item := page.Item{Text: f.Text}
		if !f.Exact {
			item.Text += " (Sampled.)"
		}
		if withEvidence {
			item.Command = "simulate " + f.Evidence
		}
		return item
	}))
}

func summaryList(s *analysis.Section) page.List {
	var items page.List
	for _, p := range s.Parts {
		sentences := p.Summary
		if p.Tuning != nil {
			sentences = []string{conclusion(p.Tuning) + " " + p.Tuning.Candidates[0].Label + "."}
		}
		for _, text := range sentences {
			items = append(items, page.Item{Text: text})
			if len(s.Parts) > 1 {
				items[len(items)-1].Label = p.Question.Rules.Name
			}
		}
	}
	return items
}

func eachVerdict(report *analysis.Report, visit func(*analysis.Section, *analysis.Part, analysis.Verdict)) {
	for _, s := range report.Sections {
		for _, p := range s.Parts {
			for _, v := range p.Verdicts {
				visit(s, p, v)
			}
		}
	}
}

func targetList(report *analysis.Report) page.List {
	var items page.List
	eachVerdict(report, func(s *analysis.Section, p *analysis.Part, v analysis.Verdict) {
		text := wording.Verdict(v)
		if p.Tuning != nil {
			text += " That is with the best candidate, " + p.Tuning.Candidates[0].Label + "."
		}
		if len(s.Parts) > 1 {
			text = p.Question.Rules.Name + ", " + text
		}
		if len(report.Sections) > 1 && s.Title != "" {
			text += " See “" + s.Title + "”."
		}
		items = append(items, page.Item{Label: v.Standing.String(), Text: text})
	})
	return items
}

// namedGrid is one of a part's grids, with the metrics that the report shows of it.
type namedGrid struct {
	name    string
	grid    *analysis.Grid
	metrics []string
}

func gridsOf(p *analysis.Part) []namedGrid {
	c := p.Curves
	if c == nil {
		return []namedGrid{{"grid", p.Grid, p.Grid.Question.Show}}
	}
	along := slices.Concat([]string{"a.share", "rounds", "unfinished", "a.damage"}, rateMetrics(c), c.Equal.Question.Show)
	grids := []namedGrid{{"equal", c.Equal, along}, {"fixed", c.Fixed, along}, {"square", c.Square, along[:1]}}
	if c.Weapons != nil {
		grids = append(grids, namedGrid{"weapons", c.Weapons, along[:1]})
	}
	return grids
}

// howMeasured says whether the plots are sampled or exact, and how well the two agree.
func howMeasured(report *analysis.Report, run Run) string {
	var agreement analysis.Agreement
	var all fact.Effort
	var seeds []uint64
	for _, s := range report.Sections {
		for _, p := range s.Parts {
			for _, g := range gridsOf(p) {
				agreement.Add(g.grid, g.metrics...)
				all = append(all, effortOf(g.grid.Cells...)...)
			}
			seeds = append(seeds, p.Question.Seed)
		}
	}
	text := wording.ReportEffort(all, run.Duels, seeds)
	if agreement.Figures > 0 {
		text += " " + wording.Agreement(agreement.Covered, agreement.Figures)
	}
	return text
}

func studyJSON(report *analysis.Report, run Run) object {
	targets := []object{}
	eachVerdict(report, func(s *analysis.Section, p *analysis.Part, v analysis.Verdict) {
		targets = append(targets, append(verdictJSON(v), object{{"section", s.Title}, {"rules", p.Question.Rules.Ref}}...))
	})
	return object{
		{"study", report.Name}, {"title", report.Title}, {"answer", answerText(report)}, {"command", run.Command}, {"duels", run.Duels}, {"met", report.Standing() == analysis.Met}, {"targets", targets},
		{"rules", each(report.Portraits, func(p *analysis.Portrait) object {
			o := append(duelJSON(p.Question, p.Base), object{{"findings", append([]analysis.Finding{}, p.Findings...)}, {"assumptions", assumptionsJSON(p.Question.Rules, p.Question.Set...)}}...)
			if p.Assumptions != nil {
				o = append(o, field{"assumptions_ranked", each(p.Assumptions.Drafts, func(d analysis.Tried) object {
					return object{{"assumption", d.Assumption.Text}, {"alternative", d.Name}, {"changes", object{{"a.share", d.Change("a.share")}, {"rounds", d.Change("rounds")}}}}
				})})
			}
			return o
		})},
		{"sections", each(report.Sections, func(s *analysis.Section) object {
			return object{{"title", s.Title}, {"results", each(s.Parts, partJSON)}}
		})},
	}
}

func partJSON(p *analysis.Part) object {
	o := object{{"rules", p.Question.Rules.Ref}, {"summary", append([]string{}, p.Summary...)}}
	if p.Tuning != nil {
		o = append(o, field{"tune", tuningJSON(p.Tuning)})
	}
	for _, g := range gridsOf(p) {
		if p.Curves == nil {
			g.metrics = analysis.AllMetrics(g.metrics, g.grid.Cells...)
		}
		o = append(o, field{g.name, gridJSON(g.grid, g.metrics)})
	}
	return o
}
