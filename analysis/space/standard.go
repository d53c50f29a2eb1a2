package space

import (
	"slices"
	"strconv"

	"riposte/configs"
	"riposte/variants"
)

// How many values the standard report gives an axis, and how many if the rules are slow.
const (
	CurvePoints    = 41
	SquarePoints   = 21
	WeaponPoints   = 30
	slowPoints     = 5
	decidingPoints = 9
)

// Points returns how many values to give an axis.
func Points(usual int, slow bool) int {
	if slow {
		return slowPoints
	}
	return usual
}

// Line returns the values of the main stat that the standard report's curves have.
// Where there are decisions, each matchup has tactics of its own to work out.
func Line(m *variants.Matchup, values []variants.Value, slow bool) []variants.Value {
	switch {
	case m.NeedsTactics():
		return Thin(values, decidingPoints)
	case slow:
		return Thin(values, SquarePoints)
	}
	return Thin(values, CurvePoints)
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
		_, v, err := rules.Check(Setting("a.hp", strconv.Itoa((int(hp)*quarters+3)/4)))
		if err == nil && !slices.Contains(values, v) {
			values = append(values, v)
		}
	}
	return p.Name, values
}

// Along returns an axis that moves a stat for one side, or for "both" whatever else is set.
func Along(side, stat string, values []variants.Value) Axis {
	if side == "both" {
		return axisOf("both."+stat, values, "a."+stat, "b."+stat)
	}
	return axisOf(side+"."+stat, values, side+"."+stat)
}

// WeaponAxes returns a's weapons against b's, or nil with fewer than two.
func WeaponAxes(rules *variants.RuleSet) []Axis {
	if len(rules.Weapons) < 2 {
		return nil
	}
	_, p, _ := rules.Param("a.weapon", configs.Place{}) // weapons bring it
	weapons := p.Choices[:min(WeaponPoints, len(p.Choices))]
	return []Axis{Along("a", p.Name, weapons), Along("b", p.Name, weapons)}
}

// axisOf makes an axis that moves some paths together through some values.
func axisOf(name string, values []variants.Value, paths ...string) Axis {
	axis := Axis{Name: name}
	for _, v := range values {
		step := Step{Label: v.String()}
		for _, path := range paths {
			step.Settings = append(step.Settings, Setting(path, v))
			step.Values = append(step.Values, v)
		}
		axis.Steps = append(axis.Steps, step)
	}
	return axis
}
