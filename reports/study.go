package reports

import (
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/fact"
	"riposte/analysis/study"
	"riposte/reports/internal/page"
	"riposte/reports/wording"
)

// Study shows a report's answer and targets, and the findings of a standard report. Its JSON is the folder's results.json.
func Study(report *study.Report, run Run) Answer {
	return Answer{
		blocks: func() []page.Block { return studyBlocks(report, run) },
		json:   func() object { return studyJSON(report, run) },
		csv: func() [][]string {
			rows := [][]string{{"rules", "kind", "text"}}
			for _, p := range report.Overviews {
				for _, f := range p.Findings {
					rows = append(rows, []string{p.Question.Rules.Name, f.Claim.Kind(), wording.Claim(f.Claim)})
				}
			}
			eachVerdict(report, func(_ *study.Section, p *study.Part, v fact.Verdict) {
				rows = append(rows, []string{p.Question.Rules.Name, "target " + v.Standing.String(), targetText(v)})
			})
			answer := slices.DeleteFunc(passagesOf(report), func(p passage) bool { return p.Verdict != "" })
			for _, p := range append(verdictsOf(report), answer...) {
				rows = append(rows, []string{"", strings.TrimSpace("answer " + p.Verdict), p.item().Plain()})
			}
			return rows
		},
	}
}

// isAim reports a target that any value meets, so that its standing says nothing.
func isAim(v fact.Verdict) bool { return !v.Target.IsBound() && v.Value != nil }

func targetText(v fact.Verdict) string {
	if isAim(v) && v.Target.Aim {
		return wording.Aim(v)
	}
	return wording.Verdict(v)
}

func eachVerdict(report *study.Report, visit func(*study.Section, *study.Part, fact.Verdict)) {
	for _, s := range report.Sections {
		for _, p := range s.Parts {
			for _, v := range p.Verdicts {
				visit(s, p, v)
			}
		}
	}
}

// targetList gives each target in words for the page, or as it is typed for the terminal, where scripts look for it.
func targetList(report *study.Report, inWords bool) page.List {
	var items page.List
	eachVerdict(report, func(s *study.Section, p *study.Part, v fact.Verdict) {
		if inWords && p.Tuning != nil {
			return // it stands with the search
		}
		label, text := v.Standing.String(), targetText(v)
		if isAim(v) {
			label = "aim"
		}
		if i := slices.IndexFunc(p.Verdicts, func(other fact.Verdict) bool { return other.Target == v.Target }); inWords && i < len(p.Standings) {
			text = aboutPart(p).Target(p.Standings[i]) + wording.Unsettled(v)
		}
		if p.Tuning != nil {
			text += " That is with the best candidate."
		}
		text = under(s.Parts, p, text)
		if len(report.Sections) > 1 && s.Title != "" {
			text += " See “" + s.Title + "”."
		}
		items = append(items, page.Item{Label: label, Text: text})
	})
	return items
}

// namedGrid is one of a part's grids, with the metrics that the report shows of it.
type namedGrid struct {
	name    string
	grid    *analysis.Grid
	metrics []string
}

func gridsOf(p *study.Part) []namedGrid {
	if p.Party != nil {
		return partyGrids(p.Question, p.Party)
	}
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

// howMeasured says how any decisions were taken, whether the plots are sampled or exact, and how well the two agree.
func howMeasured(report *study.Report, run Run) string {
	var agreement analysis.Agreement
	var all fact.Effort
	var seeds []uint64
	var played fact.Plays
	for _, s := range report.Sections {
		for _, p := range s.Parts {
			for _, g := range gridsOf(p) {
				agreement.Add(g.grid, g.metrics...)
				all = append(all, effortOf(g.grid.Cells...)...)
				played = played.And(playsIn(g.grid.Cells...)...)
			}
			if p.Tuning != nil {
				played = played.And(p.Tuning.Plays()...)
			}
			seeds = append(seeds, p.Question.Seed)
		}
		for _, a := range s.Builds {
			played = played.And(a.Plays...)
			all, seeds = append(all, a.Effort...), append(seeds, a.Question.Seed)
		}
		for _, r := range s.Ratings {
			all, seeds = append(all, max(1, r.Fights)), append(seeds, r.Question.Seed)
		}
	}
	text := wording.ReportEffort(all, run.Duels, seeds)
	if agreement.Figures > 0 {
		text += " " + wording.Agreement(agreement.Covered, agreement.Figures)
	}
	return strings.TrimSpace(wording.Plays(played) + " " + text)
}

func studyJSON(report *study.Report, run Run) object {
	targets := []object{}
	eachVerdict(report, func(s *study.Section, p *study.Part, v fact.Verdict) {
		targets = append(targets, append(verdictJSON(v), object{{"section", s.Title}, {"rules", p.Question.Rules.Ref}}...))
	})
	claims := []object{}
	for _, p := range verdictsOf(report) {
		claims = append(claims, object{{"section", p.Title}, {"verdict", p.Verdict}, {"text", p.Text}})
	}
	return object{
		{"study", report.Name}, {"title", report.Title}, {"answer", answerText(report)}, {"claims", claims}, {"source", sourceName(run.Source)}, {"command", run.Command}, {"duels", run.Duels}, {"met", report.Standing() == fact.Met}, {"targets", targets},
		{"rules", each(report.Overviews, func(p *study.Overview) object {
			o := append(duelJSON(p.Question, p.Base), object{{"findings", each(p.Findings, findingJSON)}, {"assumptions", assumptionsJSON(p.Question.Rules, p.Question.Set...)}}...)
			if p.Advice != nil {
				o = append(o, field{"advice", adviceJSON(p.Advice)})
			}
			if p.Assumptions != nil {
				o = append(o, field{"assumptions_ranked", each(p.Assumptions.Drafts, func(d compare.Tried) object {
					return object{{"assumption", d.Assumption.Text}, {"alternative", d.Name}, {"changes", object{{"a.share", d.Change("a.share")}, {"rounds", d.Change("rounds")}}}}
				})})
			}
			return o
		})},
		{"sections", each(report.Sections, sectionJSON)},
	}
}

func sectionJSON(s *study.Section) object {
	passage := passageOf(s)
	o := object{{"title", s.Title}, {"answer", passage.Text}}
	if passage.Verdict != "" {
		claims := each(s.Rulings, func(r fact.Ruling) object {
			return object{{"claim", r.Claim.Text}, {"verdict", r.Outcome.String()}, {"text", wording.About(s.Opponents).Ruling(r)}}
		})
		o = append(o, object{{"verdict", passage.Verdict}, {"claims", claims}}...)
	}
	remarks := each(remarksOf(s), func(r remark) string { return strings.TrimSpace(r.text + " " + r.detail) })
	for _, t := range s.Topics {
		for i := range t.Trends {
			remarks = append(remarks, topicSentence(s, t, i))
		}
	}
	if len(s.Builds) > 0 {
		o = append(o, field{"builds", each(s.Builds, buildsJSON)})
	}
	if len(s.Ratings) > 0 {
		o = append(o, field{"ratings", each(s.Ratings, ratingJSON)})
	}
	return append(o, object{{"remarks", remarks}, {"results", each(s.Parts, partJSON)}}...)
}

func partJSON(p *study.Part) object {
	o := object{{"rules", p.Question.Rules.Ref}, {"summary", each(p.Summary, aboutPart(p).Summary)}}
	if p.Tuning != nil {
		o = append(o, field{"tune", tuningJSON(p.Tuning)})
	}
	if p.Party != nil {
		return append(o, field{"party", partyJSON(p.Question, p.Party)})
	}
	for _, g := range gridsOf(p) {
		if p.Curves == nil {
			g.metrics = analysis.AllMetrics(g.metrics, g.grid.Cells...)
		}
		o = append(o, field{g.name, gridJSON(g.grid, g.metrics)})
	}
	return o
}
