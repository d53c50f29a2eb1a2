package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/metrics"
	"riposte/analysis/study"
	"riposte/configs"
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
	if !d.HasStandard(p) {
		d.add(page.Note("For the general findings on these rules:"), page.Code(command("report", q, 0)))
	}

	d.heading(3, "The matchup as it is set")
	d.add(page.Note(plots.Subject(q) + ". " + wording.Effort(effortOf(p.Base), q.Seed)))
	d.add(duelBlocks(q, p.Base)...)
	if !d.HasStandard(p) {
		q.Method = configs.Auto
		d.distributions([]analysis.Question{q}, []*analysis.Result{p.Base})
	}
	if p.Base.Matchup.HasTeams() && !d.HasStandard(p) {
		d.course(q, p.Base, " "+q.Rules.Name)
	}
	if len(p.Attack) > 0 {
		d.heading(3, "One attack's odds")
		d.add(page.Note("Exact, for the first action in which a attacks, when a goes first. Each amount of damage to b has its chance out of all such actions."), attackTable(p.Attack))
	}

	d.heading(3, "One fight")
	const mostLines = 150
	lines := logLines(p.Log)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines:mostLines], "", fmt.Sprintf("... and %d more lines, which simulate log shows.", len(lines)-mostLines-1), lines[len(lines)-1])
	}
	d.add(page.Code(strings.Join(lines, "\n")))

	d.heading(3, "Settings")
	d.settings(p)
	if assumptions := assumptionsInForce(q.Rules, q.Set); len(assumptions) > 0 {
		d.heading(3, "Our assumptions")
		d.add(page.Note(whoseAssumptions(p)))
		d.add(assumptions...)
	}
	if p.Assumptions != nil && len(p.Assumptions.Drafts) > 0 {
		d.assumptionsPlot(p.Assumptions)
	}
}

func (d *document) assumptionsPlot(c *compare.Comparison) {
	v, m, first := wording.About{}, metrics.Parse(c.Question.Rules, c.Metric), c.Drafts[0]
	about := caption{words: plots.Words{}.Add(v, c.Question, nil, c.Metric).AddDrafts(v, c.Drafts), says: []string{wording.NothingMoves}}
	if first.Moves() {
		about.says[0] = v.Weightiest(m, first.Set, c.Present.Metric(c.Metric), first.Result.Metric(c.Metric))
	}
	about.commands = []string{command("compare", c.Question, c.Present.Duels, "--to", "assumptions", "--plot", "plot.png")}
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

func (d *document) settings(p *study.Overview) {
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
		d.add(teamSettings(m))
		d.add(page.Cards{rest})
		return
	}
	d.add(page.Cards{{fighters}, rest})
}
