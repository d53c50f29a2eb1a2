package schema

import (
	"slices"
	"strings"

	"riposte/configs"
)

// Matchup is a rule set with every setting resolved.
type Matchup struct {
	set     *RuleSet
	given   []configs.Setting
	stats   [2][]Value
	held    [2][]Value
	open    [2][]*Param // stats set to "best"
	weapons []Weapon
	options []Value
	fight   []Value
}

// Resolve applies single-valued settings. Of two with one path the later
// holds, but a. and b. beat both. in any order.
func (r *RuleSet) Resolve(settings []configs.Setting) (*Matchup, error) {
	m := &Matchup{set: r, weapons: slices.Clone(r.Weapons), options: defaults(r.Options), fight: defaults(r.Fight)}
	type place struct {
		scope        scope
		side, number int
	}
	sided := map[place]Value{}
	for _, s := range settings {
		s, v, err := r.Check(s)
		if err != nil {
			return nil, err
		}
		m.given = append(m.given, s)
		switch a := r.paths[s.Path]; a.scope {
		case statScope, heldScope:
			sided[place{a.scope, a.owner, a.number}] = v
		case weaponScope:
			w := &m.weapons[a.owner]
			w.Values = slices.Clone(w.Values)
			w.Values[a.number] = v
		case optionScope:
			m.options[a.number] = v
		case fightScope:
			m.fight[a.number] = v
		}
	}
	for side := range m.stats {
		pick := func(s scope, number int, otherwise Value) (v Value, isSet bool) {
			for _, owner := range []int{side, both} {
				if v, set := sided[place{s, owner, number}]; set {
					return v, true
				}
			}
			return otherwise, false
		}
		m.stats[side] = make([]Value, len(r.Stats))
		for i, p := range r.Stats {
			v, isSet := pick(statScope, i, p.Default)
			if isSet && v == (Value{best}) && p.IsTactic() {
				m.open[side] = append(m.open[side], p)
			} else if !isSet && p.SameAs != "" {
				var err error
				if v, err = p.follow(m.stat(side, p.SameAs)); err != nil {
					return nil, configs.Place{}.Errorf("%s.%s is the same as %s unless it is set, but it %v", SideNames[side], p.Name, p.SameAs, err)
				}
			}
			m.stats[side][i] = v
		}
		for _, w := range m.weapons {
			if w.Name == m.stat(side, "weapon").String() {
				for i, v := range w.Values {
					v, _ = pick(heldScope, i, v)
					m.held[side] = append(m.held[side], v)
				}
			}
		}
	}
	return m, nil
}

func defaults(params []*Param) []Value {
	values := make([]Value, len(params))
	for i, p := range params {
		values[i] = p.Default
	}
	return values
}

func (m *Matchup) stat(side int, name string) Value {
	return m.stats[side][ParamIndex(m.set.Stats, name)]
}

// Value returns a setting by its proper path. For both. it is a's.
func (m *Matchup) Value(path string) Value {
	a, found := m.set.paths[path]
	switch {
	case !found:
		return Value{}
	case a.scope == statScope:
		return m.stats[a.owner%both][a.number]
	case a.scope == heldScope:
		return m.held[a.owner%both][a.number]
	case a.scope == weaponScope:
		return m.weapons[a.owner].Values[a.number]
	case a.scope == optionScope:
		return m.options[a.number]
	}
	return m.fight[a.number]
}

// Paths lists the settings that a matchup has a value for: all but those under both.
func (m *Matchup) Paths() []string {
	return slices.DeleteFunc(m.set.Paths(), func(path string) bool { return strings.HasPrefix(path, "both.") })
}

// Key is equal for matchups that the rules cannot tell apart: weapons that
// nobody holds, and the way that settings were written, make no difference.
func (m *Matchup) Key() string {
	var key strings.Builder
	for _, values := range [][]Value{m.stats[0], m.held[0], m.stats[1], m.held[1], m.options, m.fight} {
		for _, v := range values {
			key.WriteString(v.String())
			key.WriteByte(0)
		}
	}
	return key.String()
}

// Undecided lists a side's stats that are set to "best". They need values before the matchup can be played.
func (m *Matchup) Undecided(side int) []*Param { return slices.Clone(m.open[side]) }

// IsMirror reports that the two sides are alike.
func (m *Matchup) IsMirror() bool {
	return slices.Equal(m.stats[0], m.stats[1]) && slices.Equal(m.held[0], m.held[1])
}

// RuleSet returns the rule set that the matchup was resolved in.
func (m *Matchup) RuleSet() *RuleSet { return m.set }

// Given lists the settings that were applied, properly spelled.
func (m *Matchup) Given() []configs.Setting { return m.given }
