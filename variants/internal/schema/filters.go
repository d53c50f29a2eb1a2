package schema

import (
	"maps"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/engine"
	"riposte/internal/shell"
)

// This file finds a never or an always that the engine would pass over in silence.

// checkFilters refuses an option that is both struck and forced, and a never that leaves none.
func (m *Matchup) checkFilters() error {
	for side := range m.sides {
		conduct := m.Conduct(side)
		for _, name := range slices.Sorted(maps.Keys(conduct.Never)) {
			struck, who := conduct.Never[name], SideNames[side]
			isStruck := func(option string) bool { return slices.Contains(struck, option) }
			var at configs.Place // the two may come from different places
			for _, option := range conduct.Always[name] {
				if option != "none" && isStruck(option) {
					return at.Refusef("%s is set both always and never to take %s for %s. Take it out of one, or lift one with %s or %s",
						who, option, name, shell.Quote(who+".never."+name+"=none"), shell.Quote(who+".always."+name+"=none"))
				}
			}
			for _, d := range m.set.Decisions.Known {
				if d.Name == name && !d.HasOthers && !m.set.Decisions.HasOthers && len(d.Options) > 1 && isEvery(d.Options, isStruck) {
					return at.Refusef("%s.never.%s strikes every option, but one must be taken. Leave one in", who, name)
				}
			}
		}
	}
	return nil
}

func isEvery(texts []string, test func(string) bool) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !test(text) })
}

// IdleTarget says why a never or an always for the choice of foe would do nothing here. Otherwise it is nil.
func (m *Matchup) IdleTarget(s configs.Setting) (why error) {
	s, t, _, err := m.set.check(s)
	if own := m.set.Decisions; err != nil || t.scope != conductScope || t.part != engine.TargetDecision || s.Value == "none" ||
		own.HasOthers || slices.Contains(own.names(), t.part) { // the file's own decision may be among anything
		return nil
	}
	why = s.At.Errorf("%s changes nothing unless the target is a decision. Add %s.targeting=choose", s, SideNames[t.side])
	named := append(strings.Split(s.Value, "+"), s.Value)
	isNamed := func(name string) bool { return slices.Contains(named, name) }
	for side, f := range m.sides {
		if t.side != side && t.side != both || !slices.ContainsFunc(f.everyKind(), func(k settled) bool { return k.Targeting == byChoice }) {
			continue
		}
		who, foes := SideNames[side], m.sides[engine.B-side].names()
		friend := slices.IndexFunc(f.names(), func(name string) bool { return isNamed(name) && !slices.Contains(foes, name) })
		cure := configs.Suggest("", foes)
		if foes == nil {
			cure = "Its foes have no names: give them some with " + SideNames[engine.B-side] + ".team."
		}
		switch {
		case friend >= 0 && t.side != both:
			why = s.At.Errorf("%s names %s's own %s, but a target is a foe. %s", s, who, f.names()[friend], cure)
		case !slices.ContainsFunc(foes, isNamed):
			why = s.At.Errorf("%s changes nothing, as %s meets no such foe. %s", s, who, cure)
		case t.cell == filterCell["never"] && len(foes) > 1 && isEvery(foes, isNamed):
			why = s.At.Errorf("%s strikes every foe of %s's, but one must be taken. Leave one in", s, who)
		default:
			return nil
		}
	}
	return why
}

// names lists the named fighters who may take part.
func (f force) names() (names []string) {
	for _, kind := range f.everyKind() {
		if kind.Name != "" && !slices.Contains(names, kind.Name) {
			names = append(names, kind.Name)
		}
	}
	return names
}
