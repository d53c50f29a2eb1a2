package reports

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/study"
	"riposte/configs"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/folder"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
)

// document lays a report out: the answer, any findings, the sections, then each rule set in detail.
type document struct {
	*study.Report
	run     Run
	blocks  []page.Block
	figures []*figure
}

// figure stands in the blocks for a plot until it is drawn.
type figure struct {
	name  string
	chart chart.Chart
	caption
}

// caption is what goes with a plot.
type caption struct {
	words    plots.Words // for its labels
	says     []string    // what it shows
	commands []string    // that give its numbers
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
func (d *document) plot(name string, c chart.Chart, about caption) {
	const panelsPerPicture = 6
	for panels := range slices.Chunk(c.Panels, panelsPerPicture) {
		f := &figure{folder.Slug(name), chart.Chart{Title: c.Title, Subtitle: c.Subtitle, Panels: panels}, about}
		for n := 2; slices.ContainsFunc(d.figures, func(other *figure) bool { return other.name == f.name }); n++ {
			f.name = fmt.Sprintf("%s-%d", folder.Slug(name), n)
		}
		d.figures = append(d.figures, f)
		d.add(f)
		about.says = []string{"More panels of the plot above."}
	}
}

func (d *document) layout() []page.Block {
	d.firstScreen()
	contentsAt := len(d.blocks)
	d.add(findingsBlocks(d.Report, true)...)
	for _, s := range d.Sections {
		d.section(s)
	}
	for _, p := range d.Overviews {
		d.overview(p)
	}
	return page.WithContents(d.blocks, contentsAt)
}

func (d *document) firstScreen() {
	d.heading(1, d.Title)
	d.add(page.Lead(answerBlocks(d.Report)))
	if text := sharedIntroduction(d.Report); text != "" {
		d.add(page.Paragraph(text))
	}
	d.paragraphs(d.Text)
	if targets := targetList(d.Report, true); len(targets) > 0 {
		d.add(page.Cards{{page.Heading{Level: 3, Text: "Targets"}, targets}})
	}
	d.add(page.Note(howMeasured(d.Report, d.run)+" To reproduce it:"), page.Code(d.run.Command))
	if len(d.run.Warnings) > 0 {
		d.add(page.List(each(d.run.Warnings, func(text string) page.Item { return page.Item{Label: "note", Text: text} })))
	}
}

func changed(p *study.Overview) string {
	changes := each(p.Question.Set, configs.Setting.String)
	if p.Tables.Weapons != "" {
		changes = append(changes, "weapons from "+p.Tables.Weapons)
	}
	if file := p.Question.Rules.TableFiles().Fighters; file != "" {
		changes = append(changes, "fighters from "+file)
	}
	if len(changes) == 0 {
		return "Nothing is changed from the rule file."
	}
	if p.Base.Matchup.HasTeams() {
		return "Changed: " + strings.Join(changes, ", ") + "."
	}
	return "Changed: " + strings.Join(changes, ", ") + ". “Equals” are two single fighters with a's settings."
}
