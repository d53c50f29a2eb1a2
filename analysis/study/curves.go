package study

import (
	"cmp"
	"context"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
)

// Curves is the standard look at a rule set: how it changes along its main stat.
type Curves struct {
	Stat    string
	Base    *analysis.Result // the matchup as it is set, with its distributions
	Equal   *analysis.Grid   // both sides move along the stat together
	Fixed   *analysis.Grid   // a moves, and b stays as it is set
	Square  *analysis.Grid   // a against b
	Weapons *analysis.Grid   // a's against b's; nil with fewer than two
	// Fumble is the event that is one, or "". The grids have all its metrics.
	Fumble string
	// Edge is what the square shows, or nil if no fight was won. The weapons have a Champion or else Choices.
	Edge     *fact.Edge
	Champion *fact.Champion
	// Choices is how a's share goes with its weapon, against b's as it is set.
	Choices *fact.Lever
}

// The most duels for a matchup of the standard report, and the most values of the stat in its square if the fight has no tables.
const (
	mostCurveDuels       = 100_000
	untabledSquarePoints = 9
)

// solvedSquareSaving divides the duels of a square that shows exact values, whose samples are only a check.
const solvedSquareSaving = 4

func curves(ctx context.Context, l *analysis.Lab, q analysis.Request, slow bool) (*Curves, error) {
	stat, values := space.MainStat(q.Rules)
	c := &Curves{Stat: stat, Fumble: metrics.HeadlinesOf(q.Rules).Fumble}
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return nil, err
	}
	line, square := space.Line(m, values, slow), space.Thin(values, space.SquarePoints)
	if slow {
		square = space.Thin(values, untabledSquarePoints)
	}
	if m.NeedsTactics() { // best play is found by solving, so a sample would only add to the work
		square, q.Method = space.Thin(values, space.Points(space.SquarePoints, true)), cmp.Or(q.Method, configs.Auto)
	}
	q.Method = cmp.Or(q.Method, configs.Sample)
	// Every matchup gets as many duels, so that one which is in several plots has the same figures in each.
	cells := float64(2*len(line)+len(square)*len(square)) + space.Size(space.WeaponAxes(q.Rules))
	q.DefaultDuels, q.Many = min(mostCurveDuels, duelsToShare(cells)), true
	if c.Base, err = l.Duel(ctx, q); err != nil {
		return nil, err
	}
	grid := func(q analysis.Request, axes ...space.Axis) (g *analysis.Grid) {
		if err == nil {
			g, err = l.Grid(ctx, q.Rules.Name, q, axes)
		}
		return g
	}
	fumbling := q
	if c.Fumble != "" {
		fumbling.Show = []string{"a.all_" + c.Fumble + "_per_duel", "a.all_" + c.Fumble + "_any"}
	}
	c.Fixed = grid(fumbling, space.Along("a", stat, line))
	fumbling.Distributions = true // for the findings
	c.Equal = grid(fumbling, space.Along("both", stat, line))
	squared := q
	if c.Base.Exact != nil && !slow {
		squared.DefaultDuels /= solvedSquareSaving
	}
	c.Square = grid(squared, space.Along("a", stat, square), space.Along("b", stat, square))
	if axes := space.WeaponAxes(q.Rules); axes != nil {
		c.Weapons = grid(q, axes...)
		if len(q.Rules.Weapons) > space.WeaponPoints {
			l.Warn("weapons", "the weapon grid and its findings cover only the first %d weapons; sweep can cover them all.",
				space.WeaponPoints)
		}
	}
	return c, err
}

// known returns every result of a part that is the standard report.
func (p *Part) known() analysis.Known {
	if p.Party != nil {
		return p.Party.Known
	}
	k, c := analysis.Known{}, p.Curves
	k.Add(c.Base)
	for _, g := range []*analysis.Grid{c.Equal, c.Fixed, c.Square, c.Weapons} {
		if g != nil {
			k.Add(g.Cells...)
		}
	}
	return k
}
