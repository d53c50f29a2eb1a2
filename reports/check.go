package reports

import (
	"fmt"
	"slices"

	"riposte/analysis/check"
	"riposte/analysis/space"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
)

// Check shows the chances of a check.
func Check(o *check.Odds) Answer {
	return Answer{
		blocks: func() []page.Block { return checkBlocks(o) },
		json:   func() object { return checkJSON(o) },
		csv: func() [][]string {
			rows := [][]string{slices.Concat(checkAxes(o), o.Results)}
			for i, chances := range o.Cells {
				rows = append(rows, slices.Concat(checkLabels(o, i), each(chances, number)))
			}
			return rows
		},
	}
}

// Chance writes an exact chance as the tables of a check have it.
func Chance(p float64) string { return rollPercent(p) }

func checkAxes(o *check.Odds) []string {
	return each(o.Axes, func(a space.Axis) string { return o.Name(a.Name) })
}

func checkLabels(o *check.Odds, cell int) (labels []string) {
	for a, place := range space.Places(o.Axes, cell) {
		labels = append(labels, o.Axes[a].Steps[place].Label)
	}
	return labels
}

func checkBlocks(o *check.Odds) []page.Block {
	const mostColumns = 12
	note := "Exact."
	if o.Test != "" && o.IsPassOrFail() {
		note = "Exact. A comparison tests the total. To count the dice that pass, write as in 6d6cs>=5 >= 2."
	}
	blocks := []page.Block{page.Heading{Level: 2, Text: plots.CheckSubject(o.Question)}, page.Note(note)}
	results := o.Results
	if o.IsPassOrFail() {
		results = results[:1]
	}
	switch {
	case len(o.Axes) == 0:
		t := page.Table{Head: []string{"result", "chance"}}
		for r, name := range o.Results {
			t.Add(name, rollPercent(o.Cells[0][r]))
		}
		return append(blocks, t)
	case o.AreNumbers && len(results) > mostColumns:
		t := page.Table{Head: append(checkAxes(o), "mean")}
		for i := range o.Cells {
			t.Add(append(checkLabels(o, i), rollFigure(o.Mean(i)))...)
		}
		rest := fmt.Sprintf("There are %d different results; --json and --csv have the chance of each.", len(results))
		return append(blocks, t, page.Note(rest))
	case len(o.Axes) != 2:
		t := page.Table{Head: append(checkAxes(o), results...)}
		for i, chances := range o.Cells {
			t.Add(append(checkLabels(o, i), each(chances[:len(results)], rollPercent)...)...)
		}
		return append(blocks, t)
	}
	names, across := checkAxes(o), o.Axes[1].Steps
	for r, name := range results {
		t := page.Table{Head: append(names[:1:1], each(across, func(s space.Step) string { return s.Label })...)}
		for row, step := range o.Axes[0].Steps {
			cells := o.Cells[row*len(across):][:len(across)]
			t.Add(append([]string{step.Label}, each(cells, func(chances []float64) string { return rollPercent(chances[r]) })...)...)
		}
		blocks = append(blocks, page.Heading{Level: 3, Text: name + ", with " + names[1] + " across the top"}, t)
	}
	return blocks
}

func checkJSON(o *check.Odds) object {
	cells := make([]object, len(o.Cells))
	for i, row := range o.Cells {
		settings, chances, step := object{}, object{}, space.Combine(o.Axes, i)
		for _, s := range o.Set {
			_, v, _ := o.Rules.Check(s) // it has been checked
			settings = append(settings, field{o.Name(s.Path), v})
		}
		for j, s := range step.Settings {
			settings = append(settings, field{o.Name(s.Path), step.Values[j]})
		}
		for r, name := range o.Results {
			chances = append(chances, field{name, row[r]})
		}
		cells[i] = object{{"settings", settings}, {"chances", chances}}
	}
	subject := field{"rules", o.Rules.Ref}
	if o.Test != "" {
		subject = field{"test", o.Test}
	}
	return object{subject, {"method", "exact"}, {"axes", checkAxes(o)}, {"results", o.Results}, {"cells", cells}}
}

// ChancesPlot draws a check.
func ChancesPlot(o *check.Odds) (Plot, error) {
	panels := plots.CheckPanels(o)
	if len(panels) > plots.MaxPanels {
		return Plot{}, fmt.Errorf("this plot would need %d panels, and the limit is %d. Vary fewer settings, or use --csv",
			len(panels), plots.MaxPanels)
	}
	return Plot{chart.Chart{Title: "The chances of " + plots.CheckSubject(o.Question), Subtitle: "Exact.", Panels: panels}}, nil
}
