// Package answer reads what a study's grids come to: which option is higher
// where, who is ahead, what each setting does, and whether a claim is true. It
// measures nothing, takes exact values wherever a grid has them, and calls two
// values different only if they differ beyond their noise.
package answer

import (
	"math"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// Table is one metric over some axes, under one option. A value is nil where there was nothing to divide by.
type Table struct {
	Option fact.Option
	Axes   []space.Axis
	Values []*estimate.Estimate

	cells []*analysis.Result // that the values came from, where that is known
}

// Read takes from a grid the values of a metric that a sentence may quote.
func Read(g *analysis.Grid, metric string) Table {
	t := Table{Axes: g.Axes, Values: g.Quotable(metric)}
	for _, cell := range g.Cells {
		t.cells = append(t.cells, analysis.Surest(cell))
	}
	return t
}

// Slice holds one axis at a place, and drops it.
func (t Table) Slice(axis, place int) Table {
	part := Table{Option: t.Option, Axes: slices.Delete(slices.Clone(t.Axes), axis, axis+1)}
	for i, e := range t.Values {
		if space.Places(t.Axes, i)[axis] == place {
			part.Values = append(part.Values, e)
			if t.cells != nil {
				part.cells = append(part.cells, t.cells[i])
			}
		}
	}
	return part
}

// ByDraft splits a table into one for each draft, or returns nil if it has none.
func (t Table) ByDraft() []Table {
	var tables []Table
	if axis := slices.IndexFunc(t.Axes, func(a space.Axis) bool { return a.Name == space.DraftAxis }); axis >= 0 {
		for place, step := range t.Axes[axis].Steps {
			part := t.Slice(axis, place)
			part.Option.Draft = step.Label
			tables = append(tables, part)
		}
	}
	return tables
}

// Matches reports that two tables are of the same matchups.
func (t Table) Matches(other Table) bool { return sameAxes(t.Axes, other.Axes) }

func sameAxes(some, others []space.Axis) bool {
	return slices.EqualFunc(some, others, func(x, y space.Axis) bool {
		return x.Name == y.Name && slices.EqualFunc(x.Steps, y.Steps, func(s, t space.Step) bool { return s.Label == t.Label })
	})
}

func (t Table) region(cells ...int) fact.Region { return fact.Region{Axes: t.Axes, Cells: cells} }

func (t Table) isSampled() bool {
	return slices.ContainsFunc(t.Values, func(e *estimate.Estimate) bool { return e != nil && !e.IsExact() })
}

// sign is 1 or -1 if x is above or below y beyond their noise, and otherwise 0.
func sign(x, y *estimate.Estimate) int {
	if !estimate.Apart(x, y, 0) {
		return 0
	}
	return int(math.Copysign(1, x.Value-y.Value))
}

// Opponents works out who fights in a grid.
func Opponents(g *analysis.Grid, given [2]string) fact.Opponents {
	rules := g.Question.Rules
	c := fact.Opponents{Given: given, Alike: true, Events: metrics.HeadlinesOf(rules)}
	c.OfB = slices.ContainsFunc(g.Question.Show, func(name string) bool { return strings.HasPrefix(name, "b.") })
	for _, cell := range g.Cells {
		m := cell.Matchup
		c.Alike = c.Alike && m.IsMirror() && analysis.IsFair(m) && isEven(analysis.Surest(cell))
		for side := range c.Many {
			for _, team := range m.Teams(side) {
				c.Many[side] = c.Many[side] || len(team) > 1 || len(team) == 1 && team[0].Count > 1
			}
		}
	}
	var varied []string
	for _, s := range space.SettingsOf(g.Axes) {
		if !slices.Contains(varied, s.Path) {
			varied = append(varied, s.Path)
		}
	}
	first := g.Cells[0].Matchup
	for _, setting := range sided(slices.Concat(rules.Defaults(), g.Question.Set)) {
		d := fact.Difference{Setting: setting}
		for side, letter := range metrics.Sides {
			// A setting can move with another, as hit points do with a level, or a team with its counts.
			path := letter + "." + setting
			moves := slices.ContainsFunc(g.Cells, func(cell *analysis.Result) bool {
				return valueOf(cell.Matchup, path) != valueOf(first, path)
			})
			d.Varies[side] = moves
			if !moves && !slices.Contains(varied, path) && !slices.Contains(varied, "both."+setting) {
				d.Values[side] = valueOf(first, path)
			}
		}
		if d.Values[0] == d.Values[1] {
			continue
		}
		c.Differences = append(c.Differences, d)
		if setting == "weapon" && d.Values[0] != "" && d.Values[1] != "" {
			c.Weapon = d.Values
		} else if setting == "team" {
			c.Team = d.Values
		}
	}
	return c
}

// isEven tells a mirror match from rules that treat like sides differently.
func isEven(r *analysis.Result) bool {
	// In a sample the two sides' wins are opposed, which doubles the variance of their difference.
	wins, attacks := r.Metric("a.win").Minus(r.Metric("b.win")), r.Metric("a.attack_per_duel").Minus(r.Metric("b.attack_per_duel"))
	return !slices.ContainsFunc([]*estimate.Estimate{wins, attacks}, func(d *estimate.Estimate) bool {
		return d != nil && math.Abs(d.Value) > float64(3*estimate.Reach(d))+1e-6
	})
}

// sided lists the settings that are given for one side, without the side.
func sided(settings []configs.Setting) []string {
	var names []string
	for _, s := range settings {
		if side, rest, _ := strings.Cut(s.Path, "."); (side == "a" || side == "b") && !slices.Contains(names, rest) {
			names = append(names, rest)
		}
	}
	return names
}

// valueOf is "" for what a side does not have: a fighter it does not field, or a stat in which its members differ.
func valueOf(m *variants.Matchup, path string) string {
	if v := m.Value(path); m.Absent(path) == "" && !v.IsMixed() && !(v.IsNone() && m.HasTeams()) {
		return v.String()
	}
	return ""
}
