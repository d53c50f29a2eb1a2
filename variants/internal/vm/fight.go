package vm

import (
	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// This file is how the machine sees the fight: the attributes of fighters, and words.World.

func (m *Machine) cellNamed(name string) (c words.Cell, found bool) {
	if m.Layout != nil {
		c, found = m.Layout.Names[name]
	}
	return c, found
}

func (m *Machine) attribute(in *code.Instr, name string) (Value, error) {
	x := m.Regs[in.B]
	var c words.Cell
	found := false
	switch {
	case in.Op == code.Option:
		return m.option(int(in.N)), nil
	case x.Tag() == value.TagFighter && in.Op == code.Cell, x.Tag() == value.TagWeapon && in.Op == code.Field:
		c, found = words.Cell{Kind: words.Mark, At: int(in.N)}, true
	case x.Tag() == value.TagFighter:
		c, found = m.cellNamed(name)
	case x == m.fight && name == "round" && m.Env.Acting:
		return Value(m.Round()), nil
	case x.Tag() == value.TagDict && name == "get":
		return m.sequence(value.TagMethod, []Value{x, m.ShortText(name)}), nil
	case x.Tag() == value.TagBoxed && len(name) <= value.MaxShortText:
		if v, isRecord := m.part(x, m.ShortText(name)); isRecord && v != value.Unbound {
			return v, nil
		}
	}
	if found && m.Env.Acting && c.Kind != words.PointsAt {
		if v, err := m.get(x.Int(), c); v != value.Unbound || err != nil {
			return v, err
		}
	}
	return m.foreignAttr(x, name)
}

// get reads a cell. It returns Unbound for one that has no value just now.
func (m *Machine) get(f int32, c words.Cell) (Value, error) {
	switch c.Kind {
	case words.Stat, words.Mark:
		return m.cell(engine.SetMark, f, int32(c.At)), nil
	case words.SharedMark:
		return m.cell(engine.SetShared, 0, int32(c.At)), nil
	case words.HeldWeapon:
		return value.Tagged(value.TagWeapon, f), nil
	case words.Points:
		n, err := m.points(f, int32(c.At))
		return value.Int(n), err
	case words.Action, words.ActionNumber:
		if step := m.State.Step; !m.Env.Acting || step.Hook != engine.Act || step.Me != f {
			return value.Unbound, nil
		}
		at := m.read(inputOf(actionInput, 0, 0))
		if c.Kind == words.ActionNumber {
			return Value(at + 1), nil
		}
		return m.Items(m.cell(engine.SetMark, f, int32(m.Layout.Plan.At)))[at], nil
	case words.Standing:
		stands, err := m.standing(f)
		return value.Bool(stands), err
	case words.Number:
		return Value(m.read(inputOf(numberInput, f, 0)) + 1), nil
	}
	whose := uint32(ownTeamInput)
	if c.Kind == words.Foes {
		whose = foeTeamInput
	}
	if c.Kind == words.Allies && m.healthTag == value.TagFighter && m.State.Fighters[f].Team == m.State.Fighters[m.State.Step.Me].Team {
		return m.fighterList(m.State.Standing(m.State.Fighters[f].Side), f), nil
	}
	team := m.team(f, whose)
	list, o := m.Alloc(value.TagList)
	for other := team.From; other < team.To; other++ {
		isListed := c.Kind == words.Team && m.isHere(other)
		if c.Kind != words.Team && other != f {
			stands, err := m.standing(other)
			if err != nil {
				return 0, err
			}
			isListed = stands
		}
		if isListed {
			o.Items = append(o.Items, value.Tagged(value.TagFighter, other))
		}
	}
	m.fuel -= int(team.To-team.From) + objectCost
	return list, nil
}

func (m *Machine) fighterList(fighters []int32, except int32) Value {
	list, o := m.Alloc(value.TagList)
	items := o.Items
	for _, f := range fighters {
		if f != except {
			items = append(items, value.Tagged(value.TagFighter, f))
		}
	}
	o.Items = items
	m.fuel -= len(items) + objectCost
	return list
}

// roster is a list of fighters that is made again only when somebody falls or rises.
type roster struct {
	*value.Object
	list    Value
	version int64
}

func (m *Machine) addRosters() {
	for kind := range m.rosters {
		for side := range m.rosters[kind] {
			o := new(value.Object)
			m.rosters[kind][side] = roster{o, m.AddKept(value.TagList, o), -1}
		}
	}
}

// updateRoster brings one of a Roster instruction's kinds up to date, unless a loop is going through it.
func (m *Machine) updateRoster(v *roster, kind, side int32, version int64) bool {
	if v.Iterating > 0 {
		return false
	}
	v.Items, v.version = v.Items[:0], version
	if kind == 0 {
		for _, f := range m.State.Standing(1 - side) {
			v.Items = append(v.Items, value.Tagged(value.TagFighter, f))
		}
		return true
	}
	for team := m.State.TeamOf(side); team.From < team.To; team.From++ {
		if m.State.Health[team.From].Presence == engine.Here {
			v.Items = append(v.Items, value.Tagged(value.TagFighter, team.From))
		}
	}
	return true
}

func (m *Machine) isFoe(me, other int32) bool {
	foes := m.team(me, foeTeamInput)
	stands, _ := m.standing(other) // tables choose no foes, so hit points are known
	return other >= foes.From && other < foes.To && stands
}

func (m *Machine) setAttribute(in *code.Instr, name string) error {
	x, v := m.Regs[in.B], m.Regs[in.C]
	c := words.Cell{Kind: words.Mark, At: int(in.N)}
	if in.Op != code.SetMark {
		c, _ = m.cellNamed(name)
	}
	isMark := x.Tag() == value.TagFighter && (c.Kind == words.Mark || c.Kind == words.SharedMark)
	if isMark && m.actsUnlogged() && m.FitsInMark(v) {
		if m.direct && !m.State.IsEncoded {
			v = m.lend(v)
		}
		return m.setMark(x.Int(), c, v)
	}
	return m.foreignSetAttr(x, name, v)
}

func (m *Machine) actsUnlogged() bool { return m.Env.Acting && m.Env.Notes == nil }

func (m *Machine) setMark(f int32, c words.Cell, v Value) error {
	if c.Kind == words.SharedMark {
		return m.Affect(engine.Effect{Kind: engine.SetShared, Slot: int32(c.At), Amount: uint64(m.Intern(v))})
	}
	return m.Affect(engine.Effect{Kind: engine.SetMark, Fighter: f, Slot: int32(c.At), Amount: uint64(m.Intern(v))})
}

// Get is for words.World, as are Option, Round, SetMark and Actors.
func (m *Machine) Get(f int32, c words.Cell) (starlark.Value, error) {
	v, err := m.get(f, c)
	if err != nil || v == value.Unbound {
		return nil, err
	}
	return m.Value(v), nil
}

func (m *Machine) Option(i int) starlark.Value { return m.Value(m.option(i)) }

func (m *Machine) Round() int { return int(m.read(inputOf(roundInput, 0, 0))) }

func (m *Machine) SetMark(f int32, c words.Cell, x starlark.Value) error {
	g := gateway{Machine: m}
	return m.setMark(f, c, g.importValue(x))
}

func (m *Machine) Actors() []int32 {
	step := m.State.Step
	m.actors = [2]int32{step.Me, step.Foe}
	return m.actors[:1+bit(m.State.ServesBoth(step.Hook))]
}
