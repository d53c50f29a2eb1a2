package host

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/value"
	"riposte/variants/internal/vm"
	"riposte/variants/internal/words"
)

// Rules is a matchup as the engine plays it.
type Rules struct {
	*Program
	matchup *schema.Matchup
	options []starlark.Value
	shared  []starlark.Value // the shared marks as they start
	members []*member        // by fighter
	setup   engine.Setup
	alone   *engine.State // of one fighter, while starting values are worked out
}

// member is what some identical fighters start with.
type member struct {
	schema.Member
	side   int
	cells  []starlark.Value // the label is left for each to fill in
	shared []starlark.Value
	plan   []string
	full   [engine.MaxPools]int32
}

// Rules works out the fighters' starting values, ready for the engine.
func (p *Program) Rules(m *schema.Matchup) (*Rules, error) {
	lineup, layout := m.Lineup(), p.code.Layout
	r := &Rules{Program: p, matchup: m, options: toStarlark(lineup.Options)}
	r.setup = engine.Setup{
		Turns: engine.Turns(lineup.Turns), Initiative: engine.Initiative(lineup.Initiative), MaxRounds: lineup.MaxRounds,
		Exchanges: p.exchanges, Pools: []string{""}, LastRound: p.reach.lastRound, Sight: p.reach.sight, MayDrop: p.reach.drops,
		Stride: layout.Stride, FirstMark: layout.FirstMark, SharedMarks: layout.SharedMarks,
	}
	s, d := &r.setup, p.Declared
	s.HasEndings = d.Leaves || d.Joins || d.Finishes || m.HasLatecomers()
	s.Endings, s.Reserves = d.Endings, int32(len(lineup.Reserves[engine.A]))
	for hook, f := range p.hooks {
		s.Has[hook] = f != nil
	}
	r.setDecisions()
	runsOnce := s.Has[engine.StartFight] || s.Has[engine.EachRound] || s.Has[engine.Payoff] // they are given each side's first fighter, even if it is down
	for _, l := range p.Declared.Locations {
		if l.Pool > 0 {
			s.Pools, s.Fells[l.Pool] = append(s.Pools, l.Name), l.Fells
		}
	}
	fallenRoll := s.Has[engine.RollInitiative] && s.Turns == engine.ByFighters && (s.Initiative == engine.Rerolled || len(lineup.B) > 1 || s.Has[engine.StartRound])
	s.IgnoresFallen = !p.reach.fallen && !s.Has[engine.FallenTurn] && !s.Has[engine.Rest] && !fallenRoll && !runsOnce
	for number, team := range slices.Concat([][]schema.Member{lineup.A}, lineup.B) {
		side := min(number, engine.B)
		if err := r.addTeam(side, team, lineup.Reserves[side]); err != nil {
			return nil, err
		}
	}
	r.alone = nil
	r.label()
	return r, r.agreeOnSharedMarks()
}

func (r *Rules) addTeam(side int, team, reserves []schema.Member) error {
	s := &r.setup
	first := len(s.Fighters)
	for number, m := range slices.Concat(team, reserves) {
		arrives := m.Arrives
		if number >= len(team) {
			arrives = 0
		} else if arrives > 1 {
			s.LastRound = max(s.LastRound, arrives)
		}
		at := slices.IndexFunc(r.members, func(other *member) bool {
			return other.side == side && other.Equal(m)
		})
		var joined *member
		var err error
		if at >= 0 {
			joined = r.members[at]
		} else if joined, err = r.newMember(side, m); err != nil {
			return err
		}
		kind := slices.Index(s.Kinds, engine.Kind{Side: side, Name: m.Name})
		if kind < 0 {
			kind, s.Kinds = len(s.Kinds), append(s.Kinds, engine.Kind{Side: side, Name: m.Name})
		}
		r.members, s.Fighters = append(r.members, joined), append(s.Fighters, engine.Fighter{
			Side: int32(side), Kind: int32(kind), Team: int32(len(s.Teams)), Number: int32(number), Plan: joined.plan, Full: joined.full,
			Targeting: r.targeting(side, m.Targeting), Arrives: int32(arrives),
		})
	}
	// That was the first row of reserves. There is one for each place that is left.
	end := first + len(team)
	row, members := slices.Clone(s.Fighters[end:]), slices.Clone(r.members[end:])
	s.Fighters, r.members = s.Fighters[:end], r.members[:end]
	for number := len(team); number < schema.MaxTeam && len(row) > 0; number++ {
		for i := range row {
			row[i].Number = int32(number)
		}
		s.Fighters, r.members = append(s.Fighters, row...), append(r.members, members...)
	}
	s.Teams = append(s.Teams, engine.Team{From: int32(first), To: int32(end)})
	return nil
}

// label names each fighter for logs: "ogre", "goblin 2", "b's knight" if a has one too, or "a3".
// One who joins goes by its place in the team: "b's skeleton #3".
func (r *Rules) label() {
	s := &r.setup
	total, seen := make([]int, len(s.Kinds)), make([]int, len(s.Kinds))
	for _, f := range s.Fighters {
		if f.Arrives > 0 {
			total[f.Kind]++
		}
	}
	for i := range s.Fighters {
		f := &s.Fighters[i]
		kind, number := s.Kinds[f.Kind], ""
		twin := slices.Index(s.Kinds, engine.Kind{Side: 1 - kind.Side, Name: kind.Name})
		if f.Arrives == 0 {
			f.Label = schema.SideNames[kind.Side] + "'s " + kind.Name + " #" + strconv.Itoa(int(f.Number)+1)
			continue
		}
		if seen[f.Kind]++; total[f.Kind] > 1 {
			number = strconv.Itoa(seen[f.Kind])
		}
		switch f.Label = strings.TrimSpace(kind.Name + " " + number); {
		case kind.Name == "":
			f.Label = schema.SideNames[kind.Side] + number
		case twin >= 0 && total[twin] > 0:
			f.Label = schema.SideNames[kind.Side] + "'s " + f.Label
		}
	}
}

func (r *Rules) newMember(side int, given schema.Member) (*member, error) {
	d, layout := r.Declared, r.code.Layout
	hp, _ := given.Stats[schema.ParamIndex(d.Stats, "hp")].Number()
	m := &member{Member: given, side: side, plan: []string{""}, full: [engine.MaxPools]int32{int32(hp)}}
	m.cells = append(toStarlark(slices.Concat(given.Stats, given.Weapon)), starlark.String(given.Name), starlark.String(given.Name),
		starlark.MakeInt(given.Arrives))
	if d.PlanStat() != nil {
		m.plan = strings.Split(given.Stats[layout.Plan.At].String(), "+")
		var plan starlark.Tuple
		for _, action := range m.plan {
			plan = append(plan, starlark.String(action))
		}
		m.cells[layout.Plan.At] = plan
	}
	machine := r.borrow(context.Background())
	defer r.giveBack(machine)
	if err := r.startingValues(machine, m); err != nil {
		return nil, r.Source.Explain(err, r.circumstances(side, given.Name))
	}
	return m, nil
}

// startingValues fills in a member's marks and pools.
func (r *Rules) startingValues(machine machine, m *member) error {
	if r.alone == nil {
		setup := r.setup
		setup.Fighters, setup.Kinds = make([]engine.Fighter, 1), nil
		r.alone = engine.NewState(&setup)
	}
	state := r.alone
	for i := range state.Cells {
		if state.Cells[i] = uint64(value.Unbound); i < len(m.cells) {
			state.Cells[i] = uint64(machine.Keep(m.cells[i]))
		}
	}
	machine.Bind(state, keepAll(machine, r.options), r.hooks)
	machine.Env.IsNegativePool = r.isNegativePool
	evaluate := func(v starlark.Value) (starlark.Value, error) {
		if f, isFunction := v.(*vm.Function); isFunction {
			return machine.Call(f, machine.Env.Fighter(0))
		}
		return v, nil
	}
	for _, mark := range r.Declared.Marks {
		v, err := evaluate(mark.Start)
		if err != nil {
			return err
		}
		if err := words.CheckMarkValue(v); err != nil {
			return mark.At.Errorf("the mark %s cannot start as %v", mark.Name, err)
		}
		if mark.Shared {
			m.shared = append(m.shared, v)
		} else {
			m.cells = append(m.cells, v)
		}
	}
	for _, l := range r.Declared.Locations {
		if l.Pool == 0 {
			continue
		}
		v, err := evaluate(l.HP)
		if err != nil {
			return err
		}
		hp, ok := schema.AsWhole(v)
		if !ok || hp < 1 || hp > engine.MaxHP {
			return l.At.Refusef("the location %q needs a whole number of hit points from 1 to %d, not %s", l.Name, engine.MaxHP, v)
		}
		m.full[l.Pool] = int32(hp)
	}
	return nil
}

// agreeOnSharedMarks names the first that two fighters would start differently.
func (r *Rules) agreeOnSharedMarks() error {
	r.shared = r.members[0].shared
	marks := slices.DeleteFunc(slices.Clone(r.Declared.Marks), func(m schema.Mark) bool { return !m.Shared })
	name := func(m *member) string { return strings.TrimSuffix(schema.SideNames[m.side]+"'s "+m.Name, "'s ") }
	var starters []*member
	for _, team := range r.setup.Teams {
		starters = append(starters, r.members[team.From:team.To]...)
	}
	for _, other := range slices.Compact(starters) {
		for i, mark := range marks {
			if r.shared[i].String() != other.shared[i].String() {
				return r.Source.Explain(mark.At.Errorf("the shared mark %s starts as %s for %s but %s for %s. Work it out from options, not from a fighter's stats",
					mark.Name, r.shared[i], name(r.members[0]), other.shared[i], name(other)))
			}
		}
	}
	return nil
}

// Setup is for engine.Rules.
func (r *Rules) Setup() *engine.Setup { return &r.setup }

// explain puts an error from a step in a designer's words.
func (r *Rules) explain(ctx context.Context, err error, step engine.Step, me *member) error {
	var needs *engine.NeedsHP
	var large *engine.TooLarge
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, &needs), errors.As(err, &large):
		return err
	case r.setup.ServesBoth(step.Hook):
		return r.Source.Explain(err, r.circumstances(-1, ""))
	}
	return r.Source.Explain(err, r.circumstances(me.side, me.Name))
}

func (r *Rules) circumstances(side int, fighter string) string {
	settings := "the default settings"
	if given := r.matchup.Given(); len(given) > 0 {
		parts := make([]string, len(given))
		for i, s := range given {
			parts[i] = s.String()
		}
		settings = strings.Join(parts, " ")
	}
	switch {
	case side < 0:
		return "This happened with " + settings + "."
	case fighter != "":
		return fmt.Sprintf("This happened for %s's %s, with %s.", schema.SideNames[side], fighter, settings)
	}
	return fmt.Sprintf("This happened for side %s, with %s.", schema.SideNames[side], settings)
}

var negativeCount = regexp.MustCompile(`^-\d+[dD]`)

// isNegativePool tells "%dd6" % -1 from a "-1d4" that somebody wrote on purpose.
func (r *Rules) isNegativePool(text string) bool {
	start := negativeCount.FindString(text)
	if start == "" {
		return false
	}
	for written := range r.Literals {
		if strings.HasPrefix(written, start) {
			return false
		}
	}
	isSet := func(v schema.Value) bool { return strings.HasPrefix(v.String(), start) }
	lineup := r.matchup.Lineup()
	return !slices.ContainsFunc(lineup.Options, isSet) && !slices.ContainsFunc(slices.Concat(lineup.A, slices.Concat(lineup.B...)), func(m schema.Member) bool {
		return slices.ContainsFunc(m.Stats, isSet) || slices.ContainsFunc(m.Weapon, isSet)
	})
}
