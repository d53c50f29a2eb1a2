package schema

import "riposte/configs"

// isRead reports whether a value can matter to a fight.
func (r *RuleSet) isRead(c cell) bool {
	if r.Reads == nil || c.scope != statScope && c.scope != heldScope && c.scope != weaponScope && c.scope != optionScope {
		return true
	}
	p := r.paramAt(address{cell: c})
	if p.isDeck || r.Reads(p.Name) || c.scope != statScope {
		return p.isDeck || r.Reads(p.Name)
	}
	for i, follower := range r.Stats {
		if follower.SameAs == p.Name && r.isRead(cell{statScope, i}) {
			return true
		}
	}
	return isEngineStat(p.Name) || p.Type == Plan
}

// ReadsStat reports whether a stat can matter to a fight.
func (r *RuleSet) ReadsStat(name string) bool {
	i := ParamIndex(r.Stats, name)
	return i >= 0 && r.isRead(cell{statScope, i})
}

// Unread lists the settings given that no rule ever reads.
func (m *Matchup) Unread() (unread []configs.Setting) {
	for _, s := range m.given {
		if _, a, _ := m.set.locate(s.Path); !m.set.isRead(a.cell) {
			unread = append(unread, s)
		}
	}
	return unread
}

// Absent gives the weapon that a path names if nobody holds it, or the fighter
// that it names if no side that it covers fields it. Otherwise it gives "".
func (m *Matchup) Absent(path string) string {
	d := m.set
	_, a, found := d.locate(path)
	if !found || a.owner == everyone || a.scope == countScope {
		return ""
	}
	for side, f := range m.sides {
		for _, kind := range f.everyKind() {
			if a.scope == weaponScope && kind.Stats[ParamIndex(d.Stats, "weapon")].String() == d.Weapons[a.owner].Name ||
				a.scope != weaponScope && kind.fighter == a.owner && (a.side == side || a.side >= both) {
				return ""
			}
		}
	}
	if a.scope == weaponScope {
		return d.Weapons[a.owner].Name
	}
	return d.roster.fighters[a.owner].name
}
