package study

import (
	"context"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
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
	// Edge is what the square shows. The weapons have a Champion or else a WeaponBalance. Each is nil if no fight was won.
	Edge          *fact.Edge
	Champion      *fact.Champion
	WeaponBalance *fact.Balance
}

// A fight without tables gets fewer points on a long axis, and shares out its duels as if its grids were larger.
const (
	untabledCurvePoints  = 21
	untabledSquarePoints = 9
	untabledDearness     = 4
)

func curves(ctx context.Context, l *analysis.Lab, q analysis.Request, slow bool) (*Curves, error) {
	stat, values := space.MainStat(q.Rules)
	c := &Curves{Stat: stat, Fumble: metrics.HeadlinesOf(q.Rules).Fumble}
	var err error
	linePoints, squarePoints, dearness := space.CurvePoints, space.SquarePoints, 1.0
	if slow {
		linePoints, squarePoints, dearness = untabledCurvePoints, untabledSquarePoints, untabledDearness
	}
	grid := func(q analysis.Request, axes ...space.Axis) (g *analysis.Grid) {
		if err == nil {
			q.DefaultDuels = min(100_000, duelsToShare(dearness*space.Size(axes)))
			g, err = l.Grid(ctx, q.Rules.Name, q, axes)
		}
		return g
	}
	line, square := space.Thin(values, linePoints), space.Thin(values, squarePoints)
	fumbling := q
	if c.Fumble != "" {
		fumbling.Show = []string{"a.all_" + c.Fumble + "_per_duel", "a.all_" + c.Fumble + "_any"}
	}
	c.Equal = grid(fumbling, space.Along("both", stat, line))
	c.Fixed = grid(fumbling, space.Along("a", stat, line))
	c.Square = grid(q, space.Along("a", stat, square), space.Along("b", stat, square))
	if axes := space.WeaponAxes(q.Rules); axes != nil {
		c.Weapons = grid(q, axes...)
		if len(q.Rules.Weapons) > space.WeaponPoints {
			l.Warn("weapons", "the weapon grid and its findings cover only the first %d weapons; sweep can cover them all.",
				space.WeaponPoints)
		}
	}
	if err == nil {
		q.DefaultDuels, q.Many = analysis.DefaultDuels, true
		c.Base, err = l.Duel(ctx, q)
	}
	return c, err
}
