package reports

import (
	"iter"
	"slices"
	"strconv"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
	"riposte/variants"
)

// Sweep shows a grid of matchups.
func Sweep(g *analysis.Grid) Answer {
	q := g.Question
	return Answer{
		blocks: func() []page.Block {
			return append([]page.Block{
				page.Heading{Level: 2, Text: plots.Subject(q)}, page.Note(methodLine(effortOf(g.Cells...), q, g.Cells...)),
				gridTable(g, shown(q, analysis.Played(g.Cells))),
			}, paragraphOf(wording.Refused(g.Refused, "combination"))...)
		},
		json:     func() object { return gridJSON(g, analysis.AllMetrics(q.Show, g.Cells...)) },
		csv:      func() [][]string { return slices.Collect(gridCSV(g)) },
		manyRows: gridCSV(g),

		unfinished: analysis.UnfinishedIn(g.Cells...),
	}
}

// shown returns the metrics for a table: those asked for, or the few that usually matter.
func shown(q analysis.Question, results []*analysis.Result) []string {
	if len(q.Show) > 0 {
		return q.Show
	}
	names, costs := []string{"a.share"}, partyColumns(q.Rules, results)
	if costs != nil {
		names[0] = "a.win"
	}
	if q.Rules.HasPayoff() {
		names = slices.Insert(names, 0, metrics.ScoreName)
	}
	for _, name := range append([]string{"draw", "unfinished"}, analysis.EndingMetrics(results...)...) {
		if slices.ContainsFunc(results, func(r *analysis.Result) bool { return r.Metric(name).Value >= 0.0005 }) {
			names = append(names, name)
		}
	}
	if costs != nil {
		return slices.Concat(names, costs, []string{"rounds"})
	}
	names, all := append(names, "rounds"), analysis.AllMetrics(nil, results...)
	h := metrics.HeadlinesOf(q.Rules)
	for _, event := range []string{h.Hit, h.Critical, h.Fumble, "damage"} {
		if name := "a." + event; slices.Contains(all, name) && slices.ContainsFunc(results, func(r *analysis.Result) bool { return r.Metric(name) != nil }) {
			names = append(names, name)
		}
	}
	return names
}

func axisNames(g *analysis.Grid) []string {
	return each(g.Axes, func(a space.Axis) string { return a.Name })
}

func cellLabels(g *analysis.Grid, cell int) []string {
	var labels []string
	for a, place := range g.Places(cell) {
		labels = append(labels, g.Axes[a].Steps[place].Label)
	}
	return labels
}

// playedCells lists the places of the cells that the rules allow.
func playedCells(g *analysis.Grid) (places []int) {
	for i, r := range g.Cells {
		if !r.IsRefused {
			places = append(places, i)
		}
	}
	return places
}

func gridTable(g *analysis.Grid, metrics []string) page.Table {
	t := page.Table{Head: slices.Concat(axisNames(g), metrics, []string{"a plays", "b plays"})}
	columns := each(metrics, func(name string) []string { return column(g.Cells, name) })
	for _, i := range playedCells(g) {
		r := g.Cells[i]
		t.Add(slices.Concat(cellLabels(g, i), each(columns, func(c []string) string { return c[i] }), []string{wording.Mix(r.Tactics, 0), wording.Mix(r.Tactics, 1)})...)
	}
	return withoutEmptyColumns(t)
}

// column prints a metric of several results, all as percentages or none.
func column(results []*analysis.Result, metric string) []string {
	plain := slices.ContainsFunc(results, func(r *analysis.Result) bool { return r.Metric(metric) != nil && !r.Metric(metric).Percent })
	return each(results, func(r *analysis.Result) string {
		e := r.Metric(metric)
		if r.IsRefused {
			return "refused"
		} else if e != nil && plain {
			e = &estimate.Estimate{Value: e.Value, Low: e.Low, High: e.High}
		}
		return e.String()
	})
}

func gridJSON(g *analysis.Grid, metrics []string) object {
	played := playedCells(g)
	cells := longList{len(played), func(n int) object {
		i := played[n]
		r := g.Cells[i]
		return append(object{{"settings", stepJSON(g.Step(i))}, {"label", g.Step(i).Label}, {"method", r.Method()}, {"duels", r.Duels}}, resultJSON(r, metrics)...)
	}}
	matchups := each(g.Cells, func(r *analysis.Result) *variants.Matchup { return r.Matchup })
	return append(effortFields(effortOf(g.Cells...), g.Question), object{{"settings", settingsJSON(matchups[0], matchups[1:]...)}, {"varied", axisNames(g)}, {"refused", g.Refused.Count}, {"cells", cells}}...)
}

// csvMetrics returns the metrics asked for, or else all.
func csvMetrics(q analysis.Question, results []*analysis.Result) []string {
	if len(q.Show) > 0 {
		return q.Show
	}
	return analysis.AllMetrics(nil, results...)
}

func gridCSV(g *analysis.Grid) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		metrics := csvMetrics(g.Question, g.Cells)
		var head []string
		for _, s := range g.Step(0).Settings {
			head = append(head, s.Path)
		}
		head = slices.Concat(head, slices.Concat(each(metrics, estimateHeads)...), []string{"method", "duels"})
		if slices.ContainsFunc(g.Cells, func(r *analysis.Result) bool { return r.Tactics != nil }) {
			head = append(head, "a_plays", "b_plays")
		}
		width, thinks := len(head), slices.ContainsFunc(analysis.Played(g.Cells), func(r *analysis.Result) bool { return r.Matchup.NeedsTactics() })
		if thinks {
			head = append(head, "a_decides", "b_decides")
		}
		if !yield(head) {
			return
		}
		for _, i := range playedCells(g) {
			r := g.Cells[i]
			row := each(g.Step(i).Values, variants.Value.String)
			for _, name := range metrics {
				row = append(row, estimateCells(r.Metric(name))...)
			}
			row = append(row, string(r.Method()), strconv.FormatInt(r.Duels, 10), wording.Mix(r.Tactics, 0), wording.Mix(r.Tactics, 1))
			row = append(row[:width], string(r.Play.Manners[0]), string(r.Play.Manners[1]))
			if !yield(row[:len(head)]) {
				return
			}
		}
	}
}
