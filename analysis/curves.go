package analysis

import (
	"context"
	"slices"
	"strconv"

	"riposte/configs"
	"riposte/variants"
)

// Curves is the standard look at a rule set: how it changes along its main stat.
type Curves struct {
	Stat    string
	Base    *Result // the matchup as it is set, with its distributions
	Equal   *Grid   // both sides move along the stat together
	Fixed   *Grid   // a moves, and b stays as it is set
	Square  *Grid   // a against b
	Weapons *Grid   // a's against b's; nil with fewer than two
	// Fumble is the event that is one, or "". The grids have all its metrics.
	Fumble string
}

// How many values the standard report gives an axis, and how many if the rules are slow.
const (
	curvePoints  = 41
	squarePoints = 21
	weaponPoints = 30
	slowPoints   = 5
)

func points(usual int, slow bool) int {
	if slow {
		return slowPoints
	}
	return usual
}

// MainStat returns the stat that the standard report varies, and its values:
// the first with a grid or, failing that, hit points from half to double.
func MainStat(rules *variants.RuleSet) (string, []variants.Value) {
	if p := rules.GridStat(); p != nil {
		return p.Name, p.Grid
	}
	_, p, _ := rules.Param("a.hp", configs.Place{}) // every rule set has it
	hp, _ := p.Default.Number()
	var values []variants.Value
	for quarters := 2; quarters <= 8; quarters++ {
		_, v, err := rules.Check(setting("a.hp", strconv.Itoa((int(hp)*quarters+3)/4)))
		if err == nil && !slices.Contains(values, v) {
			values = append(values, v)
		}
	}
	return p.Name, values
}

// along returns an axis that moves a stat for one side, or for "both" whatever else is set.
func along(side, stat string, values []variants.Value) Axis {
	if side == "both" {
		return axisOf("both."+stat, values, "a."+stat, "b."+stat)
	}
	return axisOf(side+"."+stat, values, side+"."+stat)
}

// weaponAxes returns a's weapons against b's, or nil with fewer than two.
func weaponAxes(rules *variants.RuleSet) []Axis {
	if len(rules.Weapons) < 2 {
		return nil
	}
	_, p, _ := rules.Param("a.weapon", configs.Place{}) // weapons bring it
	weapons := p.Choices[:min(weaponPoints, len(p.Choices))]
	return []Axis{along("a", p.Name, weapons), along("b", p.Name, weapons)}
}

func (l *Lab) curves(ctx context.Context, q Question, slow bool) (*Curves, error) {
	stat, values := MainStat(q.Rules)
	c := &Curves{Stat: stat, Fumble: eventLike(q.Rules, fumbleWords)}
	var err error
	grid := func(q Question, axes ...Axis) (g *Grid) {
		if err == nil {
			q.usual = min(100_000, duelsToShare(size(axes)))
			g, err = l.sweep(ctx, q.Rules.Name, q, axes)
		}
		return g
	}
	line, square := thin(values, points(curvePoints, slow)), thin(values, points(squarePoints, slow))
	fumbling := q
	if c.Fumble != "" {
		fumbling.Show = []string{"a.all_" + c.Fumble + "_per_duel", "a.all_" + c.Fumble + "_any"}
	}
	c.Equal = grid(fumbling, along("both", stat, line))
	c.Fixed = grid(fumbling, along("a", stat, line))
	c.Square = grid(q, along("a", stat, square), along("b", stat, square))
	if axes := weaponAxes(q.Rules); axes != nil {
		c.Weapons = grid(q, axes...)
		if len(q.Rules.Weapons) > weaponPoints {
			l.warn("weapons", "the weapon grid and its findings cover only the first %d weapons; sweep can cover them all.", weaponPoints)
		}
	}
	if err == nil {
		q.usual = defaultDuels
		c.Base, err = l.Duel(ctx, q)
	}
	return c, err
}
