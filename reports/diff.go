package reports

import (
	"context"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/diff"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/reports/internal/folder"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

const mostOfAnArea = 6

// Diff shows what an edit to the rules did.
func Diff(d *diff.Diff) Answer {
	return Answer{
		blocks: func() []page.Block { return slices.Concat(diffOpening(d, 2), diffDetail(d, mostOfAnArea)) },
		json:   func() object { return diffJSON(d) },
		csv:    func() [][]string { return diffCSV(d) },

		unfinished: d.Unfinished(),
	}
}

// DiffDetail is Diff without its heading and its opening sentences.
func DiffDetail(d *diff.Diff) Answer {
	a := Diff(d)
	a.blocks = func() []page.Block { return diffDetail(d, mostOfAnArea) }
	return a
}

// DiffPlot draws the largest changes, and the curves and squares that hold them.
func DiffPlot(d *diff.Diff) Plot { return Plot{plots.DiffTogether(d)}.played(d.Coverage.Plays) }

// WriteDiffFolder is WriteReport for a diff. It has every change and every plot.
func WriteDiffFolder(ctx context.Context, dir string, diff *diff.Diff, run Run, workers int) (warnings []string, err error) {
	const mostPlots = 16
	d := &document{run: run}
	d.add(diffOpening(diff, 1)...)
	d.paragraphs(wording.Unfinished(diff.Unfinished()))
	charts := plots.Diff(diff)
	for _, c := range charts[:min(mostPlots, len(charts))] {
		d.plot(c.Name, c.Chart, caption{})
	}
	d.add(diffDetail(diff, 100)...)
	if len(run.Warnings) > 0 {
		d.add(page.List(each(run.Warnings, func(text string) page.Item { return page.Item{Label: "note", Text: text} })))
	}
	d.add(page.Note("To reproduce it:"), page.Code(run.Command))
	files, warnings, err := d.files(ctx, plots.DiffSubject(diff), d.blocks, Diff(diff), workers)
	if err != nil {
		return nil, err
	}
	return warnings, folder.Write(ctx, dir, files)
}

func diffOpening(d *diff.Diff, level int) []page.Block {
	return []page.Block{page.Heading{Level: level, Text: plots.DiffSubject(d)}, page.Paragraph(strings.Join(wording.DiffAnswer(d.Changes, d.Coverage), " "))}
}

func diffDetail(d *diff.Diff, mostOfAnArea int) (blocks []page.Block) {
	table := page.Table{Head: []string{"where", "what", "old", "new", "change"}}
	var verdicts page.List
	rows, left := map[fact.Area]int{}, 0
	for _, c := range d.Changes {
		if c.Move == nil {
			verdicts = append(verdicts, page.Item{Text: wording.Change(c)})
		} else if rows[c.Area]++; rows[c.Area] > mostOfAnArea && c.Move.By != nil && !(c.IsWhoWins() && c.Area == fact.InMatchup) {
			left++
		} else {
			older, newer := wording.Pair(c.Move.Old, c.Move.New)
			change := ""
			if c.Move.By != nil {
				older, newer, change = c.Move.Old.Digits(), c.Move.New.Digits(), c.Move.By.Change()
			}
			table.Add(wording.MovePlace(c), wording.ShortMetric(c.Move.Metric), older, newer, change)
		}
	}
	if len(table.Rows) > 0 {
		blocks = append(blocks, page.Heading{Level: 3, Text: "What moved, largest first"}, table)
	}
	if note := wording.MovesNote(d.Changes, left); note != "" {
		blocks = append(blocks, page.Note(note))
	}
	if len(verdicts) > 0 {
		blocks = append(blocks, page.Heading{Level: 3, Text: "Best fixed plans and findings"}, verdicts)
	}
	if len(d.Edits) > 0 {
		shown := d.Edits[:min(len(d.Edits), 3*mostOfAnArea)]
		edits := page.List(each(shown, func(e fact.Edit) page.Item { return page.Item{Text: wording.Edit(e)} }))
		if more := len(d.Edits) - len(shown); more > 0 {
			edits = append(edits, page.Item{Text: "And " + wording.Count(more, "other") + ", which the JSON lists."})
		}
		blocks = append(blocks, page.Heading{Level: 3, Text: "Declared differently"}, edits)
	}
	return append(blocks, page.Note(wording.Survey(d.Coverage, d.New.Seed)))
}

func diffJSON(d *diff.Diff) object {
	side := func(q analysis.Question) object {
		return object{{"rules", q.Rules.Ref}, {"settings", typedJSON(q.Set)}}
	}
	return object{
		{"old", side(d.Old)}, {"new", side(d.New)}, {"method", wording.Method(d.Coverage.Effort)}, {"duels", slices.Max(d.Coverage.Effort)}, {"seed", d.New.Seed},
		{"answer", strings.Join(wording.DiffAnswer(d.Changes, d.Coverage), " ")}, {"changes", each(d.Changes, changeJSON)},
		{"edits", append([]fact.Edit{}, d.Edits...)}, {"areas", d.Coverage.Areas}, {"matchups", d.Coverage.Matchups},
	}.withPlays(d.Coverage.Plays)
}

func changeJSON(c fact.Change) object {
	o := object{{"area", c.Area}, {"size", c.Size}, {"text", wording.Change(c)}}
	switch {
	case c.Choice != nil:
		return append(o, object{{"best", sides[c.Choice.Side] + "." + c.Choice.Stat}, {"old", c.Choice.Old}, {"new", c.Choice.New}}...)
	case c.Finding != nil:
		describe := func(f *fact.Finding) any {
			if f == nil {
				return nil
			}
			return object{{"kind", f.Claim.Kind()}, {"text", wording.Claim(f.Claim)}, {"exact", f.Exact}, {"evidence", wording.Evidence(f.Evidence)}}
		}
		return append(o, object{{"old", describe(c.Finding.Old)}, {"new", describe(c.Finding.New)}}...)
	}
	m := c.Move
	o = append(o, object{{"metric", m.Metric.Name}, {"settings", typedJSON(m.Place.Set)}, {"old", m.Old}, {"new", m.New}, {"change", m.By}}...)
	if m.Of > 1 {
		o = append(o, object{{"moved", m.Moved}, {"of", m.Of}}...)
	}
	if len(m.Alike) > 0 {
		o = append(o, field{"same", m.Alike})
	}
	return o
}

func typedJSON(set []configs.Setting) object {
	return each(set, func(s configs.Setting) field { return field{s.Path, s.Value} })
}

func diffCSV(d *diff.Diff) [][]string {
	rows := [][]string{slices.Concat([]string{"area", "size", "settings", "metric"}, estimateHeads("old"), estimateHeads("new"), estimateHeads("change"), []string{"text"})}
	for _, c := range d.Changes {
		m, metric := new(fact.Move), ""
		if c.Move != nil {
			m, metric = c.Move, c.Move.Metric.Name
		}
		rows = append(rows, slices.Concat([]string{string(c.Area), number(c.Size), space.Spell(m.Place.Set), metric},
			estimateCells(m.Old), estimateCells(m.New), estimateCells(m.By), []string{wording.Change(c)}))
	}
	return rows
}
