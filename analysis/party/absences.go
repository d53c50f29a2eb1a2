package party

import (
	"slices"
	"strconv"

	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// Absences leaves out one of each name in turn, unless nobody would be left.
func (e Encounter) Absences(side int) (changes []Change) {
	owners := metrics.Fielded(e.Matchup, side)
	for _, o := range owners[:min(MostKinds, len(owners))] {
		if change, found := e.without(o); found {
			changes = append(changes, change)
		}
	}
	return changes
}

func (e Encounter) without(o metrics.Owner) (change Change, found bool) {
	before, _ := o.Strength(e.Matchup)
	// missing is how many of o some settings take away, or 0 if they change anyone else.
	missing := func(set []configs.Setting) int {
		m := e.changed(set...)
		if m == nil || !sameFighters(e.Matchup, m, o.Side, o.Fighter) {
			return 0
		}
		after, _ := o.Strength(m)
		return before - after
	}
	fewer := []configs.Setting{space.Setting(o.Prefix()+"count", strconv.Itoa(e.count(o)-1))}
	fights, n := fightsWith(e.Matchup, o), missing(fewer)
	byCount := Change{fact.Variation{Absence: &fact.Absence{Fighter: o.Fighter, Missing: n, Of: before}}, fewer}
	if len(fights) == 1 && n == 1 {
		return byCount, true
	}

	// A count holds for every fight and every copy of the team, so the team is written out instead.
	teams := e.Matchup.Teams(o.Side)
	fight := fights[max(0, slices.IndexFunc(fights, func(i int) bool { return len(teams[i]) > 1 || teams[i][0].Count > 1 }))]
	name, team := metrics.Sides[o.Side], teams[fight]
	change.Absence = &fact.Absence{Fighter: o.Fighter, Missing: 1, Of: countIn(team, o.Fighter)}
	if len(fights) > 1 {
		change.Absence.Fight = fight + 1
	}
	for i, g := range slices.Backward(team) {
		if g.Name == o.Fighter {
			team[i].Count--
			break
		}
	}
	teams[fight] = slices.DeleteFunc(team, func(g variants.Group) bool { return g.Count == 0 })
	teams = slices.DeleteFunc(teams, func(team []variants.Group) bool { return len(team) == 0 })
	change.Set = []configs.Setting{space.Setting(name+".team", spell(teams))}
	if copies, _ := e.Matchup.Value(name + ".count").Number(); copies > 1 {
		change.Set = append(change.Set, space.Setting(name+".count", 1))
	}
	if missing(change.Set) == 1 {
		return change, true
	}

	// The designer's own counts beat a team, and then more than one must go.
	return byCount, n > 0
}

// fightsWith lists the fights in a row that have any of a named fighter.
func fightsWith(m *variants.Matchup, o metrics.Owner) (fights []int) {
	for i, team := range m.Teams(o.Side) {
		if countIn(team, o.Fighter) > 0 {
			fights = append(fights, i)
		}
	}
	return fights
}

func countIn(team []variants.Group, name string) (n int) {
	for _, g := range team {
		if g.Name == name {
			n += g.Count
		}
	}
	return n
}
