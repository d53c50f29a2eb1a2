package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/configs"
	"riposte/internal/wording"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/folder"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/variants"
)

// document lays a report out: the first screen, the sections, then each rule set in detail.
type document struct {
	*analysis.Report
	run     Run
	blocks  []page.Block
	figures []*figure
}

// figure stands in the blocks for a plot until it is drawn.
type figure struct {
	name  string
	chart chart.Chart
}

func (d *document) add(blocks ...page.Block) { d.blocks = append(d.blocks, blocks...) }

func (d *document) heading(level int, text string) { d.add(page.Heading{Level: level, Text: text}) }

func (d *document) paragraphs(text string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if strings.TrimSpace(paragraph) != "" {
			d.add(page.Paragraph(strings.TrimSpace(paragraph)))
		}
	}
}

// plot adds a chart, as several pictures if it has many panels.
func (d *document) plot(name string, c chart.Chart) {
	const panelsPerPicture = 6
	for panels := range slices.Chunk(c.Panels, panelsPerPicture) {
		f := &figure{folder.Slug(name), chart.Chart{Title: c.Title, Subtitle: c.Subtitle, Panels: panels}}
		for n := 2; slices.ContainsFunc(d.figures, func(other *figure) bool { return other.name == f.name }); n++ {
			f.name = fmt.Sprintf("%s-%d", folder.Slug(name), n)
		}
		d.figures = append(d.figures, f)
		d.add(f)
	}
}

func (d *document) layout() []page.Block {
	d.firstScreen()
	for _, s := range d.Sections {
		d.section(s)
	}
	for _, p := range d.Portraits {
		d.portrait(p)
	}
	return d.blocks
}

func (d *document) firstScreen() {
	d.heading(1, d.Title)
	d.add(answerBlocks(d.Report)...)
	d.paragraphs(d.Text)
	d.add(page.Note(howMeasured(d.Report, d.run)+" Findings are exact unless marked. To reproduce it:"), page.Code(d.run.Command))
	if targets := targetList(d.Report); len(targets) > 0 {
		d.add(page.Cards{{page.Heading{Level: 2, Text: "Targets"}, targets}})
	}
	// A short study's own answer belongs on the first screen; a long one's would fill it.
	var answer page.List
	for _, s := range d.Sections {
		answer = append(answer, summaryList(s)...)
	}
	if len(d.Sections) == 1 && len(answer) > 0 && len(answer) <= 6 {
		d.add(page.Cards{{page.Heading{Level: 2, Text: "In short"}, answer}})
	}
	most := 5
	if len(d.Portraits) > 1 {
		most = 3
	}
	var cards page.Cards
	for _, p := range d.Portraits {
		findings := []page.Block{page.Heading{Level: 2, Text: p.Question.Rules.Name}, page.Note(changed(p)), findingsBlock(p.Findings[:min(most, len(p.Findings))], false)}
		if assumptions := weightiest(p); len(d.Portraits) == 1 && assumptions != nil {
			assumptions[0] = page.Heading{Level: 2, Text: assumptions[0].(page.Heading).Text}
			cards = append(cards, findings, assumptions)
		} else {
			cards = append(cards, append(findings, assumptions...))
		}
	}
	d.add(cards)
	if len(d.run.Warnings) > 0 {
		d.add(page.List(each(d.run.Warnings, func(text string) page.Item { return page.Item{Label: "note", Text: text} })))
	}
}

func changed(p *analysis.Portrait) string {
	changes := each(p.Question.Set, configs.Setting.String)
	if p.Weapons != "" {
		changes = append(changes, "weapons from "+p.Weapons)
	}
	if file := p.Question.Rules.TableFiles().Fighters; file != "" {
		changes = append(changes, "fighters from "+file)
	}
	if len(changes) == 0 {
		return "Nothing is changed from the rule file."
	}
	return "Changed: " + strings.Join(changes, ", ") + ". “Equals” are two single fighters with a's settings."
}

func whoseAssumptions(p *analysis.Portrait) string {
	if _, builtIn := variants.Source(p.Question.Rules.Ref); !builtIn {
		return "The rule file marks these as guesses, not settled rules."
	}
	return "These are our choices where the draft is silent, not the designer's rules."
}

// weightiest shows the three assumptions that move results most.
func weightiest(p *analysis.Portrait) []page.Block {
	c := p.Assumptions
	if c == nil {
		return nil
	}
	var items page.List
	for _, t := range c.Drafts[:min(3, len(c.Drafts))] {
		if !t.Moves() {
			break
		}
		a := t.Assumption
		assumed := strings.TrimSuffix(a.Text, ".")
		if a.Path != "" {
			assumed = strings.TrimSuffix(fmt.Sprintf("%s=%s (%s)", a.Path, c.Present.Matchup.Value(a.Path), assumed), " ()")
		}
		items = append(items, page.Item{Text: fmt.Sprintf("%s. With %s instead, they are %s and %s.", assumed, t.Name, t.Result.Metric("a.share").Brief(), t.Result.Metric("rounds").Brief())})
	}
	if len(items) == 0 {
		return nil
	}
	return []page.Block{
		page.Heading{Level: 3, Text: "Our assumptions that matter most"},
		page.Note(fmt.Sprintf("%s With %s, a's share of the wins is %s and the mean rounds %s.", whoseAssumptions(p),
			cmp.Or(analysis.Spell(c.Question.Set), "the defaults"), c.Present.Metric("a.share").Brief(), c.Present.Metric("rounds").Brief())),
		items,
	}
}

func (d *document) section(s *analysis.Section) {
	var standard, grids []*analysis.Part
	for _, p := range s.Parts {
		if p.Curves != nil {
			standard = append(standard, p)
		} else if p.Tuning == nil && p.Comparison == nil && len(p.Grid.Axes) > 0 {
			grids = append(grids, p)
		}
	}
	if s.Title != "" || len(standard) == 0 {
		d.heading(2, cmp.Or(s.Title, "Results"))
	}
	d.paragraphs(s.Text)
	if len(standard) > 0 {
		d.standard(standard)
	}
	if summary := summaryList(s); len(summary) > 0 {
		d.add(summary)
	}
	d.gridPlots(s.Title, grids)
	for _, p := range s.Parts {
		if p.Curves == nil {
			d.part(s.Title, p)
		}
	}
}

func targetsOf(p *analysis.Part) []configs.Target {
	return each(p.Verdicts, func(v analysis.Verdict) configs.Target { return v.Target })
}

func (d *document) gridPlots(title string, parts []*analysis.Part) {
	const mostPanels = 48
	if len(parts) == 0 {
		return
	}
	if plots.Panels(parts[0].Grid.Axes)*len(parts) > mostPanels {
		d.add(page.Note("Too many settings vary here to plot them all. results.json has every number."))
		return
	}
	grids := each(parts, func(p *analysis.Part) *analysis.Grid { return p.Grid })
	for _, metric := range grids[0].Question.Show {
		d.plot(metric+" "+title, plots.Grids(grids, metric, targetsOf(parts[0])))
	}
}

func (d *document) part(title string, p *analysis.Part) {
	const mostRows = 30
	g, q := p.Grid, p.Grid.Question
	switch {
	case p.Tuning != nil:
		d.plot("tune "+title, plots.Landscape(p.Tuning, g))
		d.add(page.Note(plots.Subject(p.Tuning.Question) + ". " + wording.Effort(tuningEffort(p.Tuning), q.Seed)))
		d.add(tuningBlocks(p.Tuning)...)
		return
	case p.Comparison != nil:
		d.plot("drafts "+title, plots.Drafts(p.Comparison, q.Show[0], targetsOf(p)))
	}
	d.add(page.Note(plots.Subject(q) + ". " + wording.Effort(effortOf(g.Cells...), q.Seed)))
	switch {
	case p.Comparison != nil:
		d.add(comparisonBlocks(p.Comparison)...)
	case len(g.Axes) == 0:
		d.add(duelBlocks(q, g.Cells[0])...)
	case len(g.Cells) <= mostRows:
		d.add(gridTable(g, q.Show))
	}
}
