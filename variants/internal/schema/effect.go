package schema

import (
	"fmt"
	"strings"

	"riposte/configs"
	"riposte/internal/shell"
)

// isRead reports whether a value can matter to a fight.
func (r *RuleSet) isRead(c cell) bool {
	if r.Reads == nil || c.scope != statScope && c.scope != heldScope && c.scope != weaponScope && c.scope != optionScope {
		return true
	}
	p := r.paramAt(address{cell: c})
	if r.Reads(p.Name) || c.scope != statScope {
		return r.Reads(p.Name)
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

// Masked warns where a file gives a fighter a value, and its own default for the whole side takes that away.
func (m *Matchup) Masked() (doubts []*configs.Error) {
	for _, s := range m.set.sideDefaults {
		_, a, _ := m.set.locate(s.Path)
		_, stat, _ := strings.Cut(s.Path, ".")
		for side, f := range m.sides {
			if a.owner != everyone || a.side != side && a.side != both {
				continue
			}
			for _, kind := range f.kinds {
				if own, isMasked := m.masked(a.cell, side, kind.fighter); isMasked {
					doubts = append(doubts, s.At.Errorf("the default for %s beats %s's own %s, %s. To keep that, add %s to the defaults.",
						s.Path, kind.Name, stat, own, shell.Quote(fmt.Sprintf("%s.%s.%s=%s", SideNames[side], kind.Name, stat, own))))
				}
			}
		}
	}
	return doubts
}

// masked gives a fighter's own value for a cell, if the file's default for its whole side holds instead.
func (m *Matchup) masked(c cell, side, fighter int) (own Value, isMasked bool) {
	if fighter == everyone {
		return own, false
	}
	own, isDeclared := m.set.roster.fighters[fighter].declared[c]
	if !isDeclared {
		return own, false
	}
	strongest := m.sources(c, side, fighter)[0]
	return own, !strongest.user && strongest.owner == everyone && strongest.value != own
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
		for _, kind := range f.kinds {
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
