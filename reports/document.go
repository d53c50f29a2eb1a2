package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/study"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/folder"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// document lays a report out: the answer and the figure that shows it, the sections, any findings that those have not shown, then each rule set in detail.
type document struct {
	*study.Report
	run      Run
	blocks   []page.Block
	figures  []*figure
	unplaced []finding
	answer   []passage
	within   *study.Section // that is being laid out
}

// figure stands in the blocks for a plot until it is drawn.
type figure struct {
	name  string
	chart chart.Chart
	caption
	section *study.Section
	isFirst bool // it stands under the answer
}

// caption is what goes with a plot.
type caption struct {
	words    plots.Words    // for its labels
	says     []string       // what it shows
	findings []page.Finding // and those that have more to them
	commands []string       // that give its numbers
	metric   string         // that it is of, in a study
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

// plot adds a chart, as several pictures if it has many panels. With nothing to draw, it adds only what is said of it.
func (d *document) plot(name string, c chart.Chart, about caption) {
	perPicture, seen := max(6, 3*c.Columns), map[string]bool{}
	about.commands = slices.DeleteFunc(slices.Clone(about.commands), func(command string) bool {
		again := seen[command]
		seen[command] = true
		return again
	})
	if c.Panels = slices.DeleteFunc(slices.Clone(c.Panels), chart.IsBlank); len(c.Panels) == 0 {
		d.say(about)
	}
	for panels := range slices.Chunk(c.Panels, perPicture) {
		f := &figure{name: folder.Slug(name), chart: c, caption: about, section: d.within}
		f.chart.Panels = panels
		for n := 2; slices.ContainsFunc(d.figures, func(other *figure) bool { return other.name == f.name }); n++ {
			f.name = fmt.Sprintf("%s-%d", folder.Slug(name), n)
		}
		d.figures = append(d.figures, f)
		d.add(f)
		about.says, about.findings = []string{"More panels of the plot above."}, nil
	}
}

func (d *document) say(about caption) {
	for _, text := range about.says {
		d.add(page.Paragraph(text))
	}
	for _, f := range about.findings {
		d.add(f)
	}
}

func (d *document) layout() []page.Block {
	d.answer, d.unplaced = passagesOf(d.Report), findingsOf(d.Report)
	for _, d.within = range d.Sections {
		d.section(d.within)
	}
	d.within = nil
	d.otherFindings()
	for _, p := range d.Overviews {
		if p.Advice != nil {
			d.advice(p.Advice)
		}
		d.overview(p)
	}
	first := d.firstFigure()
	rest := slices.DeleteFunc(d.blocks, func(b page.Block) bool { f, _ := b.(*figure); return f != nil && f == first })
	d.blocks = nil
	d.firstScreen(first)
	return page.WithContents(append(d.blocks, withoutBareHeadings(rest)...), len(d.blocks))
}

// firstFigure returns the one that shows the answer, or nil if there are none.
func (d *document) firstFigure() *figure {
	for _, p := range d.answer {
		if p.section == nil {
			continue
		}
		of := slices.DeleteFunc(slices.Clone(d.figures), func(f *figure) bool { return f.section != p.section })
		if len(of) > 0 {
			return of[max(0, slices.IndexFunc(of, func(f *figure) bool { return f.metric == p.metric }))]
		}
	}
	if len(d.figures) == 0 {
		return nil
	}
	return d.figures[0]
}

// withoutBareHeadings drops the headings that have been left with nothing under them.
func withoutBareHeadings(blocks []page.Block) (kept []page.Block) {
	for i, b := range blocks {
		h, isBare := b.(page.Heading)
		if isBare && i+1 < len(blocks) {
			next, isHeading := blocks[i+1].(page.Heading)
			isBare = isHeading && next.Level <= h.Level
		}
		if !isBare {
			kept = append(kept, b)
		}
	}
	return kept
}

// isTold reports that the answer has some sentences.
func (d *document) isTold(text string) bool {
	text = strings.ToLower(strings.TrimSuffix(text, "."))
	return slices.ContainsFunc(d.answer, func(p passage) bool { return strings.Contains(strings.ToLower(p.Text), text) })
}

func (d *document) firstScreen(first *figure) {
	d.heading(1, d.Title)
	d.add(page.Lead(passageBlocks(d.answer)))
	if first != nil {
		first.isFirst, first.says = true, slices.DeleteFunc(slices.Clone(first.says), d.isTold)
		first.findings = each(first.findings, func(f page.Finding) page.Finding {
			if d.isTold(f.Text) {
				f.Text = wording.RestsOn
			}
			return f
		})
		if sides := sharedIntroduction(d.Report); sides != "" {
			first.says = append(first.says, sides)
		}
		d.add(first)
	}
	d.add(headlineTables(d.Report)...)
	if verdicts := verdictsOf(d.Report); len(verdicts) > 1 {
		d.add(page.List(each(verdicts, func(p passage) page.Item { return page.Item{Label: p.Verdict, Text: cmp.Or(p.Title, p.Text)} })))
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
