package reports

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/folder"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// Plot is one picture.
type Plot struct{ chart chart.Chart }

// played has the caption say how any side that thinks took its decisions.
func (p Plot) played(plays fact.Plays) Plot {
	if label := wording.PlayCaption(plays); label != "" {
		p.chart.Subtitle = strings.TrimSuffix(p.chart.Subtitle, ".") + label
	}
	return p
}

// CheckPlot says, before any work is done, whether a plot over some axes could be saved at a path.
func CheckPlot(path string, axes []space.Axis) error {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".png" && extension != ".svg" {
		return fmt.Errorf("a plot is saved as a .png or an .svg file, and %q is neither", path)
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot save the plot as %s: there is no folder %s", path, filepath.Dir(path))
	}
	if len(axes) > 0 && plots.Panels(axes) > plots.MaxPanels {
		return fmt.Errorf("this plot would need %d panels, and the limit is %d. Vary fewer settings, or use --csv", plots.Panels(axes), plots.MaxPanels)
	}
	return nil
}

// SweepPlot draws a grid of at least one axis: the first metric shown, or how well a did. It draws each of
// several metrics side by side where they fit.
func SweepPlot(g *analysis.Grid) Plot {
	shown := g.Question.Show
	if len(shown) == 0 {
		shown = []string{metrics.Outcome(g.Question.Rules)}
	}
	words := plots.Words{}.Add(aboutResults(shown, g.Cells), g.Question, g.Axes, shown...)
	return Plot{words.Reword(withOthers(plots.Grids([]*analysis.Grid{g}, shown[0], nil), g, shown, nil, words))}.played(playsIn(g.Cells...))
}

// withOthers adds to the chart of the first of some metrics the panels of the rest, if they fit.
func withOthers(c chart.Chart, g *analysis.Grid, shown []string, targets []configs.Target, words plots.Words) chart.Chart {
	if len(shown) > 1 && len(shown)*len(c.Panels) <= plots.MaxPanels {
		c.Title = strings.Join(each(shown, words.Label), "; ")
		for _, metric := range shown[1:] {
			c.Panels = append(c.Panels, plots.Grids([]*analysis.Grid{g}, metric, targets).Panels...)
		}
	}
	return c
}

// DuelPlot draws an encounter round by round, or how long a duel lasts.
func DuelPlot(q analysis.Question, r *analysis.Result) Plot {
	if r.Timeline[0].HP != nil {
		return Plot{plots.Course(q, r)}.played(playsIn(r))
	}
	lengths := plots.Distribution("", "rounds", "share of fights", r.Lengths, nil)
	return Plot{chart.Chart{Title: "How long fights last", Subtitle: plots.Subject(q), Panels: []chart.Panel{lengths}}}.played(playsIn(r))
}

// ComparisonPlot draws drafts as ranked bars.
func ComparisonPlot(c *compare.Comparison) Plot {
	v := aboutResults([]string{c.Metric}, compared(c))
	return Plot{plots.Words{}.Add(v, c.Question, nil, c.Metric).AddDrafts(v, c.Drafts).Reword(plots.Drafts(c, c.Metric, nil))}.played(playsIn(compared(c)...))
}

// aboutResults calls the sides a and b, as the command line does.
func aboutResults(shown []string, results []*analysis.Result) wording.About {
	v := wording.About{OfB: slices.ContainsFunc(shown, func(name string) bool { return strings.HasPrefix(name, "b.") })}
	for side := range v.Many {
		v.Many[side] = slices.ContainsFunc(results, func(r *analysis.Result) bool { return metrics.Owner{Side: side}.IsSeveral(r.Matchup) })
	}
	return v
}

// TuningPlot draws a search over its grid, with the targets marked.
func TuningPlot(t *tune.Tuning, grid *analysis.Grid) Plot {
	shown := grid.Question.Show
	words := plots.Words{}.Add(aboutResults(shown, grid.Cells), t.Question, slices.Concat(t.Settings, t.Across), shown...)
	return Plot{words.Reword(withOthers(plots.Search(t, grid), grid, shown, t.Targets, words))}.played(t.Plays())
}

// Save writes the plot as SVG if the path ends so, and otherwise as PNG. It
// returns a warning for each label that the font cannot draw.
func (p Plot) Save(path string) (warnings []string, err error) {
	draw := p.chart.PNG
	if strings.EqualFold(filepath.Ext(path), ".svg") {
		draw = p.chart.SVG
	}
	data, err := draw()
	if err != nil {
		return nil, err
	}
	return p.chart.Warnings(), folder.WriteFile(path, data)
}
