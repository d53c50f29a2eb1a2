package tune

import (
	"cmp"
	"context"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/space"
)

// Grid measures the targets' metrics over the first one or two
// searched settings, with any others held at the best candidate's. A last axis
// holds the matchups or, of many, the lowest and the highest in the first target's metric.
func Grid(ctx context.Context, l *analysis.Lab, t *Tuning) (*analysis.Grid, error) {
	const mostCells, shownMatchups = 20_000, 6
	axes, n := slices.Clone(t.Settings[:min(2, len(t.Settings))]), int(space.Size(t.Across))
	most := min(200, mostCells/n)
	if len(axes) == 2 {
		most = min(30, int(math.Sqrt(mostCells/float64(n))))
	}
	for i := range axes {
		axes[i].Steps = space.Thin(axes[i].Steps, most)
	}
	metric, q := t.Targets[0].Metric, analysis.Ask(t.Question).With(t.Candidates[0].Settings...)
	q.Show, q.Quick = []string{metric}, true
	for _, target := range t.Targets {
		if n <= shownMatchups && !slices.Contains(q.Show, target.Metric) {
			q.Show = append(q.Show, target.Metric)
		}
	}
	across := space.Axis{Name: space.MatchupAxis}
	for i := range n {
		across.Steps = append(across.Steps, space.Combine(t.Across, i))
	}
	if n == 1 {
		return l.AllowedGrid(ctx, "plot", q.With(across.Steps[0].Settings...), axes)
	}
	g, err := l.AllowedGrid(ctx, "plot", q, append(slices.Clone(axes), across))
	if err != nil || n <= shownMatchups {
		return g, err
	}
	across.Steps = []space.Step{{Label: "lowest matchup"}, {Label: "highest matchup"}}
	ends := &analysis.Grid{Question: q.Question, Axes: append(axes, across)}
	byValue := func(x, y *analysis.Result) int {
		if x.Metric(metric) == nil || y.Metric(metric) == nil {
			return 0
		}
		return cmp.Compare(x.Metric(metric).Value, y.Metric(metric).Value)
	}
	for cells := range slices.Chunk(g.Cells, n) {
		if refused := slices.IndexFunc(cells, func(r *analysis.Result) bool { return r.IsRefused }); refused >= 0 {
			cells = cells[refused:][:1]
		}
		ends.Cells = append(ends.Cells, slices.MinFunc(cells, byValue), slices.MaxFunc(cells, byValue))
	}
	return ends, nil
}
