package plots

import (
	"strings"

	"riposte/analysis/check"
	"riposte/analysis/space"
	"riposte/reports/internal/chart"
)

// CheckSubject names a check, with the values that are held still.
func CheckSubject(q check.Question) string {
	words := []string{q.Rules.Name}
	if q.Test != "" {
		words[0] = q.Test
	}
	for i, s := range q.Set {
		if i == 0 {
			words[0] += ", with"
		}
		words = append(words, q.Name(s.Path)+"="+s.Value)
	}
	return strings.Join(words, " ")
}

// CheckPanels draws a check. Along one axis each result is a line. With more, each result has panels of its own.
func CheckPanels(o *check.Odds) (panels []chart.Panel) {
	results := o.Results
	if o.IsPassOrFail() {
		results = results[:1]
	}
	exact := func(x, y float64) chart.Point { return chart.Point{X: x, Y: y, Low: y, High: y} }
	if len(o.Axes) == 0 {
		panel := &chart.Bars{ValueLabel: "chance", Percent: true}
		for r, name := range o.Results {
			panel.Bars = append(panel.Bars, chart.Bar{Name: name, Point: exact(0, o.Cells[0][r])})
		}
		return []chart.Panel{panel}
	}
	label, value := "chance", func(cell, result int) float64 { return o.Cells[cell][result] }
	isMean := o.AreNumbers && len(results) > mostLines
	if isMean {
		results, label, value = []string{"mean"}, "mean", func(cell, _ int) float64 { return o.Mean(cell) }
	}
	x, y := 0, 1
	along := o.Axes[x]
	isScale := along.IsScale() && !along.Steps[len(along.Steps)-1].Values[0].IsNone()
	lines := func(title string) *chart.Lines {
		panel := &chart.Lines{Title: title, XLabel: o.Name(along.Name), YLabel: label, Percent: !isMean, FromZero: true}
		for _, step := range along.Steps {
			if !isScale {
				panel.Names = append(panel.Names, step.Label)
			}
		}
		panels = append(panels, panel)
		return panel
	}
	series := func(name string, at []int, result int) chart.Series {
		s := chart.Series{Name: name}
		for at[x] = range along.Steps {
			place := float64(at[x])
			if isScale {
				place = space.Magnitude(along.Steps[at[x]].Values[0])
			}
			s.Points = append(s.Points, exact(place, value(space.Index(o.Axes, at), result)))
		}
		return s
	}
	if len(o.Axes) == 1 {
		panel := lines("")
		for r, name := range results {
			panel.Series = append(panel.Series, series(name, []int{0}, r))
		}
		return panels
	}
	across := o.Axes[y]
	for r, name := range results {
		for first := range int(space.Size(o.Axes[2:])) {
			at, title := space.Places(o.Axes, first), name
			for a := 2; a < len(o.Axes); a++ {
				title += ", " + o.Name(o.Axes[a].Name) + "=" + o.Axes[a].Steps[at[a]].Label
			}
			if len(across.Steps) <= mostLines {
				panel := lines(title)
				for at[y] = range across.Steps {
					panel.Series = append(panel.Series, series(o.Name(across.Name)+"="+across.Steps[at[y]].Label, at, r))
				}
				continue
			}
			heat := &chart.Heat{Title: title, XLabel: o.Name(along.Name), YLabel: o.Name(across.Name), ValueLabel: label, Percent: !isMean}
			for _, step := range along.Steps {
				heat.Columns = append(heat.Columns, step.Label)
			}
			for at[y] = range across.Steps {
				heat.Rows, heat.Cells = append(heat.Rows, across.Steps[at[y]].Label), append(heat.Cells, series("", at, r).Points)
			}
			panels = append(panels, heat)
		}
	}
	return panels
}
