package reports

import (
	"riposte/analysis"
	"riposte/analysis/metrics"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// SweepGrid is [Sweep] with two axes laid out as a grid for each metric: the
// first down the side, and the second across the top.
func SweepGrid(g *analysis.Grid) Answer {
	answer, q := Sweep(g), g.Question
	if len(g.Axes) != 2 {
		return answer
	}
	answer.blocks = func() []page.Block {
		blocks := []page.Block{page.Heading{Level: 2, Text: plots.Subject(q)}, page.Note(methodLine(effortOf(g.Cells...), q, g.Cells...))}
		outcome := metrics.Outcome(q.Rules)
		metrics, down, across := q.Show, g.Axes[0], g.Axes[1]
		if len(metrics) == 0 {
			metrics = []string{outcome}
		}
		for _, metric := range metrics {
			t, cells := page.Table{Head: []string{down.Name}}, column(g.Cells, metric)
			for _, step := range across.Steps {
				t.Head = append(t.Head, step.Label)
			}
			for row, step := range down.Steps {
				t.Add(append([]string{step.Label}, cells[row*len(across.Steps):][:len(across.Steps)]...)...)
			}
			blocks = append(blocks, page.Heading{Level: 3, Text: metric + ", with " + across.Name + " across the top"}, t)
		}
		return append(blocks, paragraphOf(wording.Refused(g.Refused, "combination"))...)
	}
	return answer
}
