package schema

import (
	"fmt"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/engine"
	"riposte/internal/shell"
)

// A file's default for a whole side may say one thing, and a fighter's own line or
// choose_foe another. Either could be meant to win, so the file must say which.

// contradiction finds a fighter whose own value its side's default would take away.
func (m *Matchup) contradiction() error {
	for _, s := range m.set.sideDefaults {
		_, a, _ := m.set.locate(s.Path)
		for side, f := range m.sides {
			if a.owner != everyone || a.part != "" || a.side != side && a.side != both {
				continue
			}
			for _, kind := range f.kinds {
				if own, isMasked := m.masked(a.cell, side, kind.fighter); isMasked {
					return contradicted(s, side, kind.Name, own)
				}
			}
		}
	}
	return nil
}

func contradicted(s configs.Setting, side int, fighter string, own Value) error {
	_, stat, _ := strings.Cut(s.Path, ".")
	spelled := func(value string) string {
		return shell.Quote(fmt.Sprintf("%s.%s.%s=%s", SideNames[side], fighter, stat, value))
	}
	e := s.At.Errorf("the default %s is for the whole side, but %s has its own %s, %s", s, fighter, stat, own)
	e.Notes = []string{fmt.Sprintf("Say which holds: add %s to the defaults for its own, or %s for the side's.", spelled(own.String()), spelled(s.Value))}
	return e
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
	strongest, _ := firstWhole(m.sources(c, side, fighter))
	return own, !strongest.user && strongest.owner == everyone && strongest.value != own
}

// checkChooseFoe refuses a default that turns choose_foe off for a side, unless another says who keeps it.
func (r *RuleSet) checkChooseFoe() error {
	isTargeting := func(s configs.Setting) bool {
		_, a, _ := r.locate(s.Path)
		return a.scope == targetingScope
	}
	keeps := func(s configs.Setting) bool {
		return isTargeting(s) && (s.Value == byRules || s.Value == best || s.Value == byChoice)
	}
	if r.targeting.Default != (Value{byRules}) || slices.ContainsFunc(r.sideDefaults, keeps) {
		return nil
	}
	for _, s := range r.sideDefaults {
		if _, a, _ := r.locate(s.Path); isTargeting(s) && a.owner == everyone {
			e := s.At.Errorf("the default %s turns off choose_foe, which is how the file says that targets are chosen", s)
			other := "remove choose_foe"
			if a.side != both {
				other = fmt.Sprintf("add %s.targeting=rules, so that only that side uses it", SideNames[engine.B-a.side])
			}
			e.Notes = []string{fmt.Sprintf("Remove this default, so that everyone uses choose_foe; or %s.", other)}
			return e
		}
	}
	return nil
}
