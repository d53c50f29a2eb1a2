package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/engine"
)

// Matchup is a rule set with every setting resolved.
type Matchup struct {
	set            *RuleSet
	given          []configs.Setting
	chosen         layer // what was given for sides, fighters, weapons and the fight
	sides          [2]force
	options, fight []Value
	turns          Value
}

// RuleSet returns the rule set that the matchup was resolved in.
func (m *Matchup) RuleSet() *RuleSet { return m.set }

// Given lists the settings that were applied, properly spelled.
func (m *Matchup) Given() []configs.Setting { return m.given }

// Value returns a setting by its path. For both. it is a's. It is mixed where
// the fighters that the path covers differ.
func (m *Matchup) Value(path string) Value {
	_, a, found := m.set.locate(path)
	if !found {
		return Value{}
	}
	v, _ := m.valueAt(a)
	return v
}

func (m *Matchup) valueAt(a target) (v Value, isOne bool) {
	switch a.scope {
	case weaponScope:
		return oneOf(settledFrom(m.chosen[a.address], m.set.Weapons[a.owner].Values[a.number]).at(a.part), v)
	case optionScope:
		return oneOf(m.options[a.number].at(a.part), v)
	case fightScope:
		return m.fight[a.number], true
	case turnsScope:
		return m.turns, true
	}
	if a.side == both {
		a.side = engine.A
	}
	if a.scope == conductScope {
		return m.conductAt(a), true
	}
	var f force
	if a.side != eitherSide {
		f = m.sides[a.side]
	}
	var values []Value
	switch {
	case a.scope == teamScope && f.fights == nil:
	case a.scope == teamScope:
		return m.set.roster.spell(f.fights), true
	case a.scope == countScope:
		for _, team := range f.fights {
			if n := countOf(team, a.owner); n > 0 {
				values = append(values, Value{n})
			}
		}
		v = Value{0}
	case a.scope == statScope && m.set.Stats[a.number].Name == "count" && f.fights != nil:
		return Value{f.copies}, true
	default:
		for _, kind := range f.kinds {
			if a.owner == everyone || a.owner == kind.fighter {
				values = append(values, kind.value(a.cell).at(a.part)...)
			}
		}
		if len(values) == 0 { // what it would be, if it were fielded
			if kind, err := m.settle(a.side, a.owner, 1); err == nil {
				values = kind.value(a.cell).at(a.part)
			}
		}
	}
	return oneOf(values, v)
}

// oneOf gives the value that all have, or that stands for there being none.
func oneOf(values []Value, none Value) (v Value, isOne bool) {
	switch values = slices.Compact(values); len(values) {
	case 0:
		return none, true
	case 1:
		return values[0], true
	}
	return Value{mixed{}}, false
}

func (m Member) value(c cell) Value {
	switch {
	case c.scope == statScope:
		return m.Stats[c.number]
	case c.scope == targetingScope:
		return Value{m.Targeting}
	case c.scope == arrivalScope:
		return Value{m.Arrives}
	case m.Weapon == nil:
		return Value{}
	}
	return m.Weapon[c.number]
}

// HasTeams reports that either side has named fighters.
func (m *Matchup) HasTeams() bool {
	return m.sides[engine.A].fights != nil || m.sides[engine.B].fights != nil
}

// isEncounter reports that the matchup has more to it than plain fighters who take turns by sides.
func (m *Matchup) isEncounter() bool {
	return m.HasTeams() || m.HasLatecomers() || m.turns != (Value{bySides}) ||
		m.sides[engine.A].kinds[0].Targeting != firstFoe || m.sides[engine.B].kinds[0].Targeting != firstFoe
}

// Paths lists the settings that a matchup has one value for, but for those
// under both. Teams, targeting and turns come in only where some are in use,
// and a named fighter's settings only on a side that fields it.
func (m *Matchup) Paths() []string {
	d, isEncounter := m.set, m.isEncounter()
	isInUse := func(a address) bool { return a.scope != arrivalScope || m.HasLatecomers() }
	paths := d.listedWith(d.Weapons, func(a address) bool {
		_, isOne := m.valueAt(target{address: a})
		return a.side != both && isOne && isInUse(a) && d.isOffered(a) && (isEncounter || !a.isForEncounters()) &&
			(a.cell != playCell || m.Decides(a.side))
	})
	for side, f := range m.sides {
		seen := map[int]bool{everyone: true}
		for _, kind := range f.everyKind() {
			for i, a := range d.ofFighter.addresses {
				if seen[kind.fighter] {
					break
				}
				if _, isOne := m.valueAt(target{address: address{a.cell, side, kind.fighter}}); isOne && isInUse(a) {
					paths = append(paths, SideNames[side]+"."+kind.Name+"."+d.ofFighter.paths[i])
				}
			}
			seen[kind.fighter] = true
		}
	}
	return paths
}

// Key is equal for matchups that the rules cannot tell apart: weapons that
// nobody holds, and the way that settings were written, make no difference.
// Seeds are drawn from it, so a change to it changes every sampled number.
func (m *Matchup) Key() string { return m.fightKey() + m.conductKey(engine.A) + m.conductKey(engine.B) }

func (m *Matchup) fightKey() string {
	var key strings.Builder
	write := func(values ...Value) {
		for _, v := range values {
			key.WriteString(v.String())
			key.WriteByte(0)
		}
	}
	isEncounter := m.isEncounter()
	for side, f := range m.sides {
		for i, kind := range f.everyKind() {
			write(kind.Stats...)
			if write(kind.Weapon...); isEncounter || i >= len(f.kinds) {
				write(Value{kind.Targeting})
			}
			if kind.Arrives > 1 {
				write(Value{"arrives"}, Value{kind.Arrives})
			}
		}
		if isEncounter {
			write(Value{fmt.Sprintf("%#v", m.Teams(side))})
		}
	}
	write(m.options...)
	if write(m.fight...); isEncounter {
		write(m.turns)
	}
	return key.String()
}

// Undecided lists a side's tactics that are set to "best". They need values
// before the matchup can be played. Each one's Name is its path within the
// side, such as plan, targeting or knight.plan.
func (m *Matchup) Undecided(side int) []*Param { return slices.Clone(m.sides[side].open) }

// Playable says why the Lineup cannot be played, or returns nil.
func (m *Matchup) Playable() error {
	for side, f := range m.sides {
		if len(f.open) > 0 {
			return fmt.Errorf("%s.%s must be decided before a fight can be played", SideNames[side], f.open[0].Name)
		}
		for _, kind := range f.everyKind() {
			if kind.fault != nil {
				return kind.fault
			}
		}
	}
	return cmp.Or(m.contradiction(), m.checkDecks(), m.checkFilters())
}

// IsMirror reports that the two sides are alike.
func (m *Matchup) IsMirror() bool {
	if m.Decides(engine.A) && fmt.Sprint(m.Conduct(engine.A)) != fmt.Sprint(m.Conduct(engine.B)) {
		return false
	}
	areAlike := func(a, b []Member) bool { return slices.EqualFunc(a, b, Member.Equal) }
	reserves := m.Lineup().Reserves
	return slices.EqualFunc(m.sides[engine.A].teams, m.sides[engine.B].teams, areAlike) && areAlike(reserves[engine.A], reserves[engine.B])
}

// Group is so many of one fighter, next to each other in a team.
type Group struct {
	Name  string // "" for plain fighters
	Count int
}

// Teams lists a side's fighters in order, for each fight in a row. Side a has one team.
func (m *Matchup) Teams(side int) [][]Group {
	teams := make([][]Group, len(m.sides[side].teams))
	for i, members := range m.sides[side].teams {
		for j, member := range members {
			if j == 0 || member.Name != members[j-1].Name {
				teams[i] = append(teams[i], Group{Name: member.Name})
			}
			teams[i][len(teams[i])-1].Count++
		}
	}
	return teams
}
