package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/metrics"
	"riposte/analysis/party"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/engine"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
	"riposte/variants"
)

// overview shows a rule set in enough detail to check it by hand.
func (d *document) overview(p *study.Overview) {
	q := p.Question
	d.heading(2, q.Rules.Name+" in detail")
	d.paragraphs(q.Rules.Doc)
	isStandard := d.Standard(p) != nil
	if !isStandard {
		d.add(page.Note("For the general findings on these rules:"), page.Code(command("report", q, 0)))
		asked := q
		asked.Method = configs.Auto
		if roles := party.Roles(p.Base, engine.A); len(roles) > 1 {
			d.roles(asked, p.Base, engine.A, " "+q.Rules.Name)
		}
		if p.Base.Matchup.HasTeams() {
			d.course(asked, p.Base, " "+q.Rules.Name)
		}
		d.distributions([]analysis.Question{asked}, []*analysis.Result{p.Base})
	}
	if p.Assumptions != nil && len(p.Assumptions.Drafts) > 0 {
		d.assumptionsPlot(p.Assumptions)
	}
	fold := func(summary string, blocks ...page.Block) { d.add(page.Fold{Summary: summary, Blocks: blocks}) }

	figures := duelBlocks(q, p.Base)
	if isStandard && p.Base.Matchup.HasTeams() {
		figures = figures[len(costBlocks(q, p.Base)):] // the report has opened with those
	}
	fold("The matchup as it is set", append([]page.Block{page.Note(plots.Subject(q) + ". " + wording.Effort(effortOf(p.Base), q.Seed))}, figures...)...)
	if len(p.Attack) > 0 {
		fold("One attack's odds", page.Note(wording.AttackNote(analysis.HasExchanges(p.Base.Matchup), p.Base.Matchup.NeedsTactics())), attackTable(p.Attack))
	}
	const mostLog = 150
	lines := logLines(p.Log)
	if len(lines) > mostLog {
		lines = append(lines[:mostLog:mostLog], "", fmt.Sprintf("... and %d more lines, which simulate log shows.", len(lines)-mostLog-1), lines[len(lines)-1])
	}
	fold("One fight", page.Code(strings.Join(lines, "\n")))
	fold("Settings", settingsBlocks(p)...)
	if assumptions := assumptionsInForce(q.Rules, q.Set); len(assumptions) > 0 {
		fold("Our assumptions", append([]page.Block{page.Note(whoseAssumptions(p))}, assumptions...)...)
	}
}

func (d *document) assumptionsPlot(c *compare.Comparison) {
	v, m, first := wording.About{}, metrics.Parse(c.Question.Rules, c.Metric), c.Drafts[0]
	if c.Present.Metric(c.Metric) == nil {
		return // nobody wins
	}
	about := caption{words: plots.Words{}.Add(v, c.Question, nil, c.Metric).AddDrafts(v, c.Drafts), says: []string{v.NothingMoves(c.Question.Set)}}
	if first.Moves() {
		about.says[0] = wording.Qualified(v.Weightiest(m, c.Question.Set, first.Set, c.Present.Metric(c.Metric), first.Result.Metric(c.Metric)),
			analysis.PartialIn(m, c.Present, first.Result))
	}
	about.commands = compareCommands(c, c.Metric)
	drawn := plots.Drafts(c, c.Metric, nil)
	drawn.Title = v.Title(m) + " under each assumption's strongest alternative"
	drawn.Subtitle = subject(v, c.Question) + strings.TrimPrefix(drawn.Subtitle, plots.Subject(c.Question))
	d.plot("assumptions "+c.Question.Rules.Name, drawn, about)
}

func whoseAssumptions(p *study.Overview) string {
	if _, builtIn := variants.Source(p.Question.Rules.Ref); !builtIn {
		return "The rule file marks these as guesses, not settled rules."
	}
	return "These are our choices where the draft is silent, not the designer's rules."
}

func attackTable(results []study.AttackResult) page.Table {
	const mostRows, mostAmounts = 40, 24
	counted := func(r study.AttackResult) string { return cmp.Or(wording.Events(r.Events), "nothing") }
	odds := slices.SortedFunc(slices.Values(results), func(x, y study.AttackResult) int {
		return cmp.Or(cmp.Compare(y.Chance.Value, x.Chance.Value), cmp.Compare(counted(x), counted(y)))
	})
	t := page.Table{Head: []string{"what is counted", "chance", "damage"}}
	for _, o := range odds[:min(mostRows, len(odds))] {
		amounts := each(o.Damage, func(s analysis.Share) string { return fmt.Sprintf("%d: %s", s.Of, s.Digits()) })
		if len(amounts) == 1 {
			amounts[0] = fmt.Sprint(o.Damage[0].Of)
		} else if len(amounts) > mostAmounts {
			amounts = append(amounts[:mostAmounts], fmt.Sprintf("and so on to %d", o.Damage[len(o.Damage)-1].Of))
		}
		t.Add(counted(o), o.Chance.Digits(), strings.Join(amounts, ", "))
	}
	if len(odds) > mostRows {
		t.Add(fmt.Sprintf("%d rarer results", len(odds)-mostRows), "", "")
	}
	return t
}

func settingsBlocks(p *study.Overview) []page.Block {
	rules, m := p.Question.Rules, p.Base.Matchup
	fighters, others := page.Table{Head: []string{"stat", "a", "b"}}, page.Table{Head: []string{"setting", "value"}}
	for _, path := range m.Paths() {
		if stat, isA := strings.CutPrefix(path, "a."); isA {
			fighters.Add(stat, m.Value(path).String(), m.Value("b."+stat).String())
		} else if strings.HasPrefix(path, "options.") || strings.HasPrefix(path, "fight.") {
			others.Add(path, m.Value(path).String())
		}
	}
	rest := []page.Block{others}
	if len(rules.Weapons) > 0 {
		rest = append(rest, weaponTable(rules, m))
	}
	if m.HasTeams() {
		return []page.Block{teamSettings(m), page.Cards{rest}}
	}
	return []page.Block{page.Cards{{fighters}, rest}}
}
