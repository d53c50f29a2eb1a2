package schema

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/engine"
)

// A layer is settings of one strength: the user's, or a file's defaults.
// An address has its strongest first: those that reach furthest into a value, and of equals the later.
type layer map[address][]source

func (l layer) set(t target, v Value, at configs.Place, user bool) {
	depth := func(part string) int { return min(len(part), 1) + strings.Count(part, ".") }
	all := append([]source{{v, t.part, t.owner, user, at}}, l[t.address]...)
	slices.SortStableFunc(all, func(a, b source) int { return depth(b.part) - depth(a.part) })
	l[t.address] = all
}

// sided finds a side's own setting, or else the one for both. It is for values that have no parts.
func (l layer) sided(c cell, side, owner int) (source, bool) {
	return firstWhole(slices.Concat(l[address{c, side, owner}], l[address{c, both, owner}]))
}

func (r *RuleSet) newMatchup() *Matchup {
	return &Matchup{set: r, chosen: layer{}, options: defaultsOf(r.Options), fight: defaultsOf(r.Fight), turns: r.turns.Default}
}

func defaultsOf(params []*Param) []Value {
	values := make([]Value, len(params))
	for i, p := range params {
		values[i] = p.Default
	}
	return values
}

// Resolve applies single-valued settings. Of two with one path the later
// holds. Otherwise their order makes no difference: see sources.
func (r *RuleSet) Resolve(settings []configs.Setting) (*Matchup, error) {
	m, err := r.apply(settings)
	for side := engine.A; side <= engine.B && err == nil; side++ {
		err = m.muster(side)
	}
	if err == nil && r.Joins {
		err = m.callUp()
	}
	for side := engine.A; side <= engine.B && err == nil; side++ {
		m.sides[side].open, err = undecided(m.sides[side].everyKind())
	}
	if err != nil {
		return nil, err
	}
	if _, isSet := m.chosen[address{cell: roundLimit}]; !isSet && !r.limitsRounds {
		// The usual limit is for one fight. One that is set counts all those of a row.
		limit := &m.fight[roundLimit.number]
		*limit = Value{limit.of.(int) * len(m.sides[engine.B].teams)}
	}
	return m, nil
}

func (r *RuleSet) apply(settings []configs.Setting) (*Matchup, error) {
	m := r.newMatchup()
	for _, s := range settings {
		s, a, v, err := r.check(s)
		if err != nil {
			return nil, err
		}
		m.given = append(m.given, s)
		switch a.scope {
		case optionScope:
			m.chosen.set(a, v, s.At, true)
			m.options[a.number] = settledFrom(m.chosen[a.address], r.Options[a.number].Default)
		case fightScope:
			m.fight[a.number] = v
			m.chosen.set(target{address: address{cell: a.cell}}, v, s.At, true)
		case turnsScope:
			m.turns = v
		default:
			m.chosen.set(a, v, s.At, true)
		}
	}
	return m, nil
}

// A source is a value that something gives to a fighter's cell.
type source struct {
	value Value
	part  string // of the cell's value, or "" for the whole
	owner int    // the fighter that it names, or everyone
	user  bool
	at    configs.Place
}

func (s source) isWhole() bool { return s.part == "" }

func firstWhole(from []source) (source, bool) {
	if i := slices.IndexFunc(from, source.isWhole); i >= 0 {
		return from[i], true
	}
	return source{}, false
}

// settledFrom gives the strongest whole value, or else the usual one, with the parts that are set over it.
func settledFrom(from []source, usual Value) Value {
	if s, isSet := firstWhole(from); isSet {
		usual = s.value
	}
	return withParts(usual, from)
}

// sources lists what is said of one of a fighter's cells, strongest first:
// b.ogre.hp, both.ogre.hp, b.hp, both.hp, fighters.ogre.hp, the fighter file,
// the file's defaults in the same order, and fighter(...).
func (m *Matchup) sources(c cell, side, fighter int) (all []source) {
	sided := func(l layer) {
		for _, owner := range slices.Compact([]int{fighter, everyone}) {
			if side != eitherSide {
				all = append(append(all, l[address{c, side, owner}]...), l[address{c, both, owner}]...)
			}
		}
	}
	sided(m.chosen)
	if fighter == everyone {
		sided(m.set.defaulted)
		return all
	}
	all = append(all, m.chosen[address{c, eitherSide, fighter}]...)
	f := m.set.roster.fighters[fighter]
	if v, found := f.filed[c]; found {
		all = append(all, source{value: v, owner: fighter, user: true})
	}
	sided(m.set.defaulted)
	if v, found := f.declared[c]; found {
		all = append(all, source{value: v, owner: fighter})
	}
	return all
}

// held gives the fields of the weapon that a fighter holds.
func (m *Matchup) held(side, fighter int, weapon Value) []Value {
	w := m.set.weaponNumbers[configs.Fold(weapon.String())]
	values := slices.Clone(m.set.Weapons[w].Values)
	for i := range values {
		// What the user says of the weapon table comes before the file's defaults for a holder.
		own := m.sources(cell{heldScope, i}, side, fighter)
		at := slices.IndexFunc(append(own, source{}), func(s source) bool { return !s.user })
		values[i] = settledFrom(slices.Insert(own, at, m.chosen[address{cell{weaponScope, i}, 0, w}]...), values[i])
	}
	return values
}

// A settled is one kind of fighter on one side.
type settled struct {
	Member
	fighter int
	open    []opening
	fault   error // a cell that it needs could not be read
}

// An opening is a tactic that is set to "best".
type opening struct {
	param *Param
	owner int   // the fighter that the setting names, or everyone
	usual Value // what it would be otherwise
}

// choose gives the strongest value of a tactic or other stat, and the strongest that is not "best".
func (s *settled) choose(p *Param, from []source) (v, decided Value) {
	v, decided = from[0].value, p.Default
	if v != (Value{best}) || !p.IsTactic() {
		return v, v
	}
	if i := slices.IndexFunc(from, func(s source) bool { return s.value != v && s.value.fault() == nil }); i >= 0 {
		decided = from[i].value
	}
	s.open = append(s.open, opening{p, from[0].owner, decided})
	return v, decided
}

// settle works out a fighter's values. A named one's count stat is how many of it there are.
func (m *Matchup) settle(side, fighter, count int) (settled, error) {
	d := m.set
	me := &partial{m: m, side: side, fighter: fighter, stats: defaultsOf(d.Stats)}
	s := settled{Member: Member{Name: me.name(), Stats: defaultsOf(d.Stats), Targeting: d.targeting.Default.String()}, fighter: fighter}
	var following []int
	for i, p := range d.Stats {
		if from := m.sources(cell{statScope, i}, side, fighter); p.Name == "count" && fighter != everyone {
			s.Stats[i], me.stats[i] = Value{count}, Value{count}
		} else if (p.formula != nil || p.SameAs != "") && !slices.ContainsFunc(from, source.isWhole) {
			following = append(following, i)
		} else if len(from) > 0 && !from[0].isWhole() {
			s.Stats[i] = settledFrom(from, p.Default)
			me.stats[i] = s.Stats[i]
		} else if len(from) > 0 {
			s.Stats[i], me.stats[i] = s.choose(p, from)
		}
	}
	if from := m.sources(cell{scope: targetingScope}, side, fighter); len(from) > 0 {
		v, _ := s.choose(d.targeting, from)
		s.Targeting, s.fault = v.String(), v.fault()
	}
	arrives := settledFrom(m.sources(cell{scope: arrivalScope}, side, fighter), arrival.Default)
	s.Arrives, _ = arrives.of.(int)
	s.fault = cmp.Or(s.fault, arrives.fault())
	weapon := ParamIndex(d.Stats, "weapon")
	arm := func() {
		if len(d.Weapons) > 0 {
			s.Weapon = m.held(side, fighter, s.Stats[weapon])
		}
		for _, v := range slices.Concat(s.Stats, s.Weapon) {
			s.fault = cmp.Or(s.fault, v.fault())
		}
	}
	if !slices.Contains(following, weapon) {
		arm()
	}
	for _, i := range following {
		var err error
		if p := d.Stats[i]; s.fault != nil {
			break // nothing can be worked out from it
		} else if me.settled = i; p.formula != nil {
			s.Stats[i], err = me.derive(p)
			me.stats[i] = s.Stats[i]
		} else {
			leader := ParamIndex(d.Stats, p.SameAs)
			me.stats[i] = me.stats[leader]
			if s.Stats[i], err = p.follow(s.Stats[leader]); err != nil {
				err = configs.Place{}.Refusef("%s is the same as %s unless it is set, but it %v", me.path(p.Name), p.SameAs, err)
			} else if s.Stats[i] != (Value{best}) {
				me.stats[i] = s.Stats[i]
			}
		}
		if err != nil {
			return s, err
		}
		if from := m.sources(cell{statScope, i}, side, fighter); len(from) > 0 {
			s.Stats[i] = withParts(s.Stats[i], from)
			me.stats[i] = s.Stats[i]
		}
		if i == weapon {
			arm()
		}
	}
	return s, nil
}

// A force is everyone on one side.
type force struct {
	fights   [][]group // as set, before copies; nil for plain fighters
	copies   int       // of each whole team
	kinds    []settled // the different fighters, in the order that they first appear
	reserves []settled // who may join
	teams    [][]Member
	open     []*Param
}

// everyKind lists the different fighters who may take part.
func (f force) everyKind() []settled { return append(slices.Clip(f.kinds), f.reserves...) }

// teamOf works out who a side fields, before its count makes copies of them.
func (m *Matchup) teamOf(side int) (f force, at configs.Place, err error) {
	d, name := m.set, SideNames[side]
	// A team of the user's own replaces the file's, with the counts that went with it.
	layers := []layer{d.defaulted, m.chosen}
	if _, isSet := m.chosen.sided(cell{scope: teamScope}, side, everyone); isSet {
		layers = layers[1:]
	}
	f.copies = 1
	counts := map[int]source{}
	for _, l := range layers {
		if e, isSet := l.sided(cell{scope: teamScope}, side, everyone); isSet {
			f.fights, at = d.roster.fightsOf(e.value), e.at
		}
		if e, isSet := l.sided(cell{statScope, ParamIndex(d.Stats, "count")}, side, everyone); isSet {
			f.copies, at = e.value.of.(int), e.at
		}
		for a := range l {
			if a.scope == countScope && (a.side == side || a.side == both) {
				counts[a.owner], _ = l.sided(a.cell, side, a.owner)
			}
		}
	}
	for _, fighter := range slices.Sorted(maps.Keys(counts)) {
		count := counts[fighter].value.of.(int)
		switch at = counts[fighter].at; {
		case recounted(f.fights, fighter, count):
		case len(f.fights) == 0:
			f.fights = [][]group{{{fighter, count}}}
		case len(f.fights) == 1:
			f.fights[0] = append(f.fights[0], group{fighter, count})
		case count > 0:
			return f, at, at.Errorf("none of %s's fights in a row has %s in it, so its count could be for any of them. Name it in %[1]s.team", name, d.roster.fighters[fighter].name)
		}
	}
	if f.fights != nil {
		if f.fights = withoutEmpty(f.fights); f.fights == nil {
			return f, at, at.Refusef("%s's team is empty: a side needs at least one fighter", name)
		}
	}
	return f, at, nil
}

// muster settles every fighter of a side.
func (m *Matchup) muster(side int) error {
	f, at, err := m.teamOf(side)
	if err != nil {
		return err
	}
	if f.fights == nil {
		plain, err := m.settle(side, everyone, 0)
		if err != nil {
			return err
		}
		f.kinds = []settled{plain}
		f.teams = [][]Member{slices.Repeat([]Member{plain.Member}, plain.Stats[ParamIndex(m.set.Stats, "count")].of.(int))}
	}
	known := map[group]Member{}
	for i, team := range f.fights {
		if size := sizeOf(team) * f.copies; size > MaxTeam {
			which := m.set.roster.spell(f.fights[i : i+1]).String()
			if f.copies > 1 {
				which += fmt.Sprintf(", %d times over", f.copies)
			}
			if len(f.fights) > 1 {
				which += fmt.Sprintf(", in fight %d", i+1)
			}
			return at.Refusef("%s's team would have %d fighters (%s): the limit is %d on a side", SideNames[side], size, which, MaxTeam)
		}
		var members []Member
		for _, g := range team {
			kind := group{g.fighter, countOf(team, g.fighter) * f.copies}
			if _, found := known[kind]; !found {
				s, err := m.settle(side, kind.fighter, kind.count)
				if err != nil {
					return err
				}
				known[kind], f.kinds = s.Member, append(f.kinds, s)
			}
			members = append(members, slices.Repeat([]Member{known[kind]}, g.count)...)
		}
		f.teams = append(f.teams, slices.Repeat(members, f.copies))
	}
	m.sides[side] = f
	return nil
}
