package plots

import (
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
	"riposte/reports/internal/chart"
	"riposte/reports/wording"
)

// MaxPanels is the most that one picture holds.
const MaxPanels = 12

// mostLines is the most series that are drawn in place of a heat map.
const mostLines = 8

// roles picks the axis to draw along, the one to draw as series or rows (or
// -1), and leaves the rest to make panels.
func roles(axes []space.Axis) (x, y int, panels int) {
	x, y, panels = (&analysis.Grid{Axes: axes}).MainAxis(), -1, 1
	for i, axis := range axes {
		if i != x && (y < 0 || len(axis.Steps) > len(axes[y].Steps)) {
			y = i
		}
	}
	for i, axis := range axes {
		if i != x && i != y {
			panels *= len(axis.Steps)
		}
	}
	return x, y, panels
}

// Panels returns how many panels a grid with these axes needs.
func Panels(axes []space.Axis) int {
	_, _, panels := roles(axes)
	return panels
}

// Grids draws one metric over grids of the same study section, one for each
// rule set. Those with the same single axis share a panel.
func Grids(grids []*analysis.Grid, metric string, targets []configs.Target) chart.Chart {
	first := grids[0]
	c := chart.Chart{Title: Title(first.Question, metric)}
	var subjects []string
	for _, g := range grids {
		subjects = append(subjects, Subject(g.Question))
	}
	c.Subtitle = strings.Join(subjects, "; ")
	if len(grids) > 1 && !slices.ContainsFunc(grids, func(g *analysis.Grid) bool { return len(g.Axes) != 1 }) {
		for _, group := range Alike(grids, func(g *analysis.Grid) space.Axis { return g.Axes[0] }) {
			var curves []Curve
			for _, g := range group {
				curves = append(curves, Curve{Name: g.Question.Rules.Name, Grid: g})
			}
			c.Panels = append(c.Panels, Lines("", group[0].Axes[0].Name, metric, curves, targets))
		}
		return c
	}
	for _, g := range grids {
		name := ""
		if len(grids) > 1 {
			name = g.Question.Rules.Name
		}
		c.Panels = append(c.Panels, gridPanels(name, g, metric, targets)...)
	}
	return c
}

// Alike groups items whose axes can share a plot.
func Alike[T any](items []T, axis func(T) space.Axis) [][]T {
	var groups [][]T
	for _, item := range items {
		if at := slices.IndexFunc(groups, func(group []T) bool { return SameSteps(axis(group[0]), axis(item)) }); at >= 0 {
			groups[at] = append(groups[at], item)
		} else {
			groups = append(groups, []T{item})
		}
	}
	return groups
}

func gridPanels(name string, g *analysis.Grid, metric string, targets []configs.Target) []chart.Panel {
	x, y, _ := roles(g.Axes)
	switch {
	case y < 0 && (g.Axes[x].IsScale() && len(g.Cells) > 2 || len(g.Cells) > 30):
		return []chart.Panel{Lines(name, g.Axes[x].Name, metric, []Curve{{Grid: g}}, targets)}
	case y < 0:
		return []chart.Panel{bars(name, g, metric, targets)}
	}
	var panels []chart.Panel
	for i := range g.Cells {
		at := g.Places(i)
		if at[x] != 0 || at[y] != 0 {
			continue
		}
		title := name
		for a, axis := range g.Axes {
			if a != x && a != y {
				title = strings.TrimSpace(title + " " + axis.Describe(at[a]))
			}
		}
		if !g.Axes[x].IsScale() || len(g.Axes[y].Steps) > mostLines {
			panels = append(panels, Heat(title, g, x, y, at, metric, targets))
			continue
		}
		panel := &chart.Lines{Title: title, XLabel: g.Axes[x].Name, YLabel: metric, Percent: true, Band: bandFor(metric, targets)}
		for at[y] = range g.Axes[y].Steps {
			var cells []*analysis.Result
			for at[x] = range g.Axes[x].Steps {
				cells = append(cells, g.At(at...))
			}
			addSeries(panel, g.Axes[y].Describe(at[y]), g.Axes[x], cells, metric)
		}
		panels = append(panels, panel)
	}
	return panels
}

func bars(title string, g *analysis.Grid, metric string, targets []configs.Target) *chart.Bars {
	title = strings.TrimPrefix(title+", by "+g.Axes[0].Name, ", ")
	panel := &chart.Bars{Title: Capital(title), ValueLabel: metric, Percent: isPercent(metric, g.Cells), Band: bandFor(metric, targets)}
	if isShare(metric) {
		panel.Base = 0.5
	}
	for i, cell := range g.Cells {
		panel.Bars = append(panel.Bars, chart.Bar{Name: g.Axes[0].Steps[i].Label, Point: point(cell, metric)})
	}
	return panel
}

// Search draws a search: its first target's metric over the searched settings.
func Search(t *tune.Tuning, g *analysis.Grid) chart.Chart {
	metric := t.Targets[0].Metric
	c := Grids([]*analysis.Grid{g}, metric, t.Targets)
	c.Subtitle = Subject(t.Question) + ". " + wording.BestLabel(t.Candidates[0])
	if len(t.Settings) > 2 {
		c.Subtitle += " The other searched settings are held at the best."
	}
	return c
}
