package plots

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/reports/internal/chart"
	"riposte/reports/wording"
)

// Words is what a reader is shown in place of the names of metrics and settings.
// A chart's CSV keeps the names, since programs read it.
type Words map[string]string

// Add words some axes, and some metrics of a question.
func (w Words) Add(v wording.About, q analysis.Question, axes []space.Axis, shown ...string) Words {
	for _, name := range shown {
		w[name] = v.Label(metrics.Parse(q.Rules, name))
	}
	for _, axis := range axes {
		if axis.Name == space.MatchupAxis || axis.Name == space.DraftAxis {
			continue
		}
		w[axis.Name] = v.Axis(axis)
		for i := range axis.Steps {
			w[axis.Describe(i)] = v.Step(axis, i)
		}
	}
	return w
}

// AddDrafts words the drafts that are named only by their settings. Two that would read alike keep those names.
func (w Words) AddDrafts(v wording.About, drafts []compare.Tried) Words {
	named := map[string][]string{}
	for _, d := range drafts {
		if d.Name == space.Recite(d.Set) || d.Name == space.Spell(d.Set) {
			text := v.Settings(d.Set)
			named[text] = append(named[text], d.Name)
		}
	}
	for text, names := range named {
		if len(names) == 1 {
			w[names[0]] = text
		}
	}
	return w
}

// Label words a name that stands alone.
func (w Words) Label(name string) string { return Capital(cmp.Or(w[name], name)) }

// Reword returns a copy of a chart, labelled in words.
func (w Words) Reword(c chart.Chart) chart.Chart {
	var pairs []string
	for _, name := range slices.SortedFunc(maps.Keys(w), func(x, y string) int { return cmp.Or(len(y)-len(x), cmp.Compare(x, y)) }) {
		if strings.Contains(name, ".") {
			pairs = append(pairs, name, w[name])
		}
	}
	within := strings.NewReplacer(pairs...).Replace
	c.Panels = slices.Clone(c.Panels)
	for i, panel := range c.Panels {
		switch p := panel.(type) {
		case *chart.Lines:
			lines := *p
			lines.Title, lines.XLabel, lines.YLabel, lines.Series = within(p.Title), w.Label(p.XLabel), w.Label(p.YLabel), slices.Clone(p.Series)
			for s := range lines.Series {
				lines.Series[s].Name = within(lines.Series[s].Name)
			}
			c.Panels[i] = &lines
		case *chart.Heat:
			heat := *p
			heat.Title, heat.XLabel, heat.YLabel, heat.ValueLabel = within(p.Title), w.Label(p.XLabel), w.Label(p.YLabel), w.Label(p.ValueLabel)
			c.Panels[i] = &heat
		case *chart.Bars:
			bars := *p
			bars.Title, bars.ValueLabel, bars.Bars = within(p.Title), w.Label(p.ValueLabel), slices.Clone(p.Bars)
			for b, bar := range bars.Bars {
				bars.Bars[b].Name = cmp.Or(w[bar.Name], bar.Name)
			}
			c.Panels[i] = &bars
		}
	}
	return c
}
