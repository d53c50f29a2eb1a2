package vm

import (
	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/words"
)

// This file is the machine's view of the fight: words.World, and the rule words' usual cases.

func (m *Machine) cellNamed(name string) (c words.Cell, found bool) {
	if m.Layout != nil {
		c, found = m.Layout.Names[name]
	}
	return c, found
}

func (m *Machine) attribute(in *instr, name string) (Value, error) {
	x := m.regs[in.b]
	var c words.Cell
	found := false
	switch {
	case in.op == opOption:
		return m.option(int(in.n)), nil
	case x.tag() == tagFighter && in.op == opCell, x.tag() == tagWeapon && in.op == opField:
		c, found = words.Cell{Kind: words.Mark, At: int(in.n)}, true
	case x.tag() == tagFighter:
		c, found = m.cellNamed(name)
	case x == m.fight && name == "round" && m.Env.Acting:
		n, err := m.Round()
		return Value(n), err
	}
	if found && m.Env.Acting && c.Kind != words.PointsAt {
		if v, err := m.get(x.int(), c); v != unbound || err != nil {
			return v, err
		}
	}
	return m.foreignAttr(x, name)
}

// get reads a cell. It returns unbound for one that has no value just now.
func (m *Machine) get(f int32, c words.Cell) (Value, error) {
	switch c.Kind {
	case words.Stat, words.Mark:
		return m.cell(engine.SetMark, f, int32(c.At)), nil
	case words.SharedMark:
		return m.cell(engine.SetShared, 0, int32(c.At)), nil
	case words.HeldWeapon:
		return tagged(tagWeapon, f), nil
	case words.Points:
		n, err := m.points(f, int32(c.At))
		return smallInt(n), err
	case words.Action, words.ActionNumber:
		if step := m.State.Step; !m.Env.Acting || step.Hook != engine.Act || step.Me != f {
			return unbound, nil
		}
		at := m.read(inputOf(actionInput, 0, 0))
		if c.Kind == words.ActionNumber {
			return Value(at + 1), nil
		}
		return m.items(m.cell(engine.SetMark, f, int32(m.Layout.Plan.At)))[at], nil
	}
	switch c.Kind {
	case words.Standing:
		stands, err := m.standing(f)
		return boolValue(stands), err
	case words.Number:
		return Value(f - m.team(f, ownTeamInput).From + 1), nil
	}
	team := m.team(f, []uint32{ownTeamInput, foeTeamInput}[bit(c.Kind == words.Foes)])
	list, o := m.alloc(tagList)
	for other := team.From; other < team.To; other++ {
		isListed := c.Kind == words.Team
		if !isListed && other != f {
			var err error
			if isListed, err = m.standing(other); err != nil {
				return 0, err
			}
		}
		if isListed {
			o.items = append(o.items, tagged(tagFighter, other))
		}
	}
	m.fuel -= int(team.To-team.From) + objectSteps
	return list, nil
}

func (m *Machine) fighterList(fighters []int32) Value {
	list, o := m.alloc(tagList)
	items := o.items
	for _, f := range fighters {
		items = append(items, tagged(tagFighter, f))
	}
	o.items = items
	m.fuel -= len(items) + objectSteps
	return list
}

// view is a list of fighters that is made again only when somebody falls or rises.
type view struct {
	*object
	list    Value
	version int64
}

func (m *Machine) addViews() {
	for kind := range m.views {
		for side := range m.views[kind] {
			m.views[kind][side] = view{new(object), tagged(tagList, ^int32(len(m.kept))), -1}
			m.kept = append(m.kept, m.views[kind][side].object)
		}
	}
}

// renew brings a view of one of opView's kinds up to date, unless a loop is going through it.
func (m *Machine) renew(v *view, kind, side int32, version int64) bool {
	if v.iterating > 0 {
		return false
	}
	v.items, v.version = v.items[:0], version
	if kind == 0 {
		for _, f := range m.State.Standing(1 - side) {
			v.items = append(v.items, tagged(tagFighter, f))
		}
		return true
	}
	for team := m.State.TeamOf(side); team.From < team.To; team.From++ {
		v.items = append(v.items, tagged(tagFighter, team.From))
	}
	return true
}

func (m *Machine) isFoe(me, other int32) bool {
	foes := m.team(me, foeTeamInput)
	stands, _ := m.standing(other) // tables choose no foes, so hit points are known
	return other >= foes.From && other < foes.To && stands
}

func (m *Machine) setAttribute(in *instr, name string) error {
	x, v, c, found := m.regs[in.b], m.regs[in.c], words.Cell{Kind: words.Mark, At: int(in.n)}, true
	if in.op != opSetMark {
		c, found = m.cellNamed(name)
	}
	if room := plainRoom; found && x.tag() == tagFighter && (c.Kind == words.Mark || c.Kind == words.SharedMark) && m.Env.Acting && m.Env.Notes == nil && m.isPlain(v, &room) {
		return m.setMark(x.int(), c, v)
	}
	return m.foreignSetAttr(x, name, v)
}

func (m *Machine) setMark(f int32, c words.Cell, v Value) error {
	if c.Kind == words.SharedMark {
		return m.Affect(engine.Effect{Kind: engine.SetShared, Slot: int32(c.At), Amount: uint64(m.keep(v))})
	}
	return m.Affect(engine.Effect{Kind: engine.SetMark, Fighter: f, Slot: int32(c.At), Amount: uint64(m.keep(v))})
}

// Get is for words.World, as are Option, Round, SetMark and Actors.
func (m *Machine) Get(f int32, c words.Cell) (starlark.Value, error) {
	v, err := m.get(f, c)
	if err != nil || v == unbound {
		return nil, err
	}
	return m.Value(v), nil
}

func (m *Machine) Option(i int) starlark.Value { return m.Value(m.option(i)) }

func (m *Machine) Round() (int, error) {
	return int(m.read(inputOf(roundInput, 0, 0))), nil
}

func (m *Machine) SetMark(f int32, c words.Cell, x starlark.Value) error {
	g := gateway{Machine: m}
	return m.setMark(f, c, g.importValue(x))
}

func (m *Machine) Actors() []int32 {
	step := m.State.Step
	m.actors = [2]int32{step.Me, step.Foe}
	return m.actors[:1+bit(m.State.ServesBoth(step.Hook))]
}

// quickCall takes the commonest rule words where the hot loop may not.
func (m *Machine) quickCall(in *instr) (v Value, done bool, err error) {
	switch x := m.regs[in.b]; {
	case in.op == opCount && m.Env.Acting && m.regs[in.c] <= schema.MaxNumber && (x == none || x.tag() == tagFighter):
		return none, true, m.count(in.n, x, m.regs[in.c])
	case (in.op == opDie || in.op == opRoll) && x.tag() == tagText && m.Env.Acting && m.Env.Notes == nil:
		if d := m.diceOf(x); d != nil {
			// The hot loop takes these once they are known, and the cost must not depend on earlier jobs.
			m.fuel += slowSteps * bit(in.op == opRoll && m.direct && d.Drawn())
			if total, err := m.Env.Total(d); err == nil {
				return m.wholeNumber(int64(total)), true, nil
			}
			return m.regs[in.a], true, m.signal
		}
	}
	return 0, false, nil
}

func (m *Machine) count(event int32, who, times Value) error {
	fighters := m.Actors()
	if who != none {
		fighters = append(fighters[:0], who.int())
	}
	for _, f := range fighters {
		if err := m.Affect(engine.Effect{Kind: engine.Count, Fighter: f, Slot: event, Amount: uint64(times)}); err != nil {
			return err
		}
	}
	return nil
}

// diceOf returns nil for text that the word itself must look at.
func (m *Machine) diceOf(text Value) *words.Dice {
	at := int(text.int())
	if at < len(m.dice) && m.dice[at] != nil {
		return m.dice[at]
	}
	d, err := m.Env.Dice(m.texts[at])
	if err != nil || m.texts[at][0] == '-' {
		return nil
	}
	m.dice = append(m.dice, make([]*words.Dice, max(0, at+1-len(m.dice)))...)
	m.dice[at] = d
	m.interned += 200 + 12*(d.Max()-d.Min())*bit(d.Drawn())
	return d
}

// sidesOf returns 0 unless a value is the text of one plain die.
func (m *Machine) sidesOf(text Value) int32 {
	if text.tag() != tagText {
		return 0
	}
	if d, err := m.Env.Dice(m.texts[text.int()]); err == nil && d.Lowest == 1 && m.texts[text.int()][0] != '-' {
		return int32(d.Sides)
	}
	return 0
}

// throws reports that a word which throws has one argument, and nothing to log.
func (m *Machine) throws(args []Value, names []string) bool {
	return m.Env.Acting && m.Env.Notes == nil && len(args) == 1+len(names) && (len(names) == 0 || len(names) == 1 && names[0] == "label")
}

func nativeRoll(m *Machine, args []Value, names []string) (Value, error) {
	if !m.throws(args, names) || args[0].tag() != tagDict {
		return 0, errUnusual
	}
	entries := m.items(args[0])
	m.room, m.fuel = m.room[:0], m.fuel-len(entries)
	for at := entryValue; at < len(entries); at += entrySize {
		if weight := entries[at]; weight == 0 || weight > schema.MaxNumber {
			return 0, errUnusual
		}
		m.room = append(m.room, int(entries[at]))
	}
	if len(m.room) == 0 {
		return 0, errUnusual
	}
	row, _, _, err := m.Env.Row(m.room)
	return entries[row*entrySize+entryKey], err
}

func nativeRolls(m *Machine, args []Value, names []string) (Value, error) {
	if !m.throws(args, names) || args[0].tag() != tagText || m.diceOf(args[0]) == nil {
		return 0, errUnusual
	}
	if m.room == nil {
		m.room = make([]int, 0, 32)
	}
	faces, err := m.Env.Faces(m.diceOf(args[0]), m.room)
	v, o := m.alloc(tagTuple)
	for _, face := range faces {
		o.items = append(o.items, m.wholeNumber(int64(face)))
	}
	return v, err
}

func nativePick(m *Machine, args []Value, names []string) (Value, error) {
	if !m.throws(args, names) || !args[0].isSequence() || len(m.items(args[0])) == 0 {
		return 0, errUnusual
	}
	i, err := m.Env.Any(len(m.items(args[0])))
	return m.items(args[0])[i], err
}

func nativePrint(m *Machine, _ []Value, _ []string) (Value, error) {
	if m.Env.Notes != nil {
		return 0, errUnusual
	}
	return none, nil
}

func nativeCount(m *Machine, args []Value, names []string) (Value, error) {
	who := none
	if len(args) == 2 && args[1].tag() == tagFighter {
		args, who = args[:1], args[1]
	}
	if len(args) > 1 || len(names) > 0 || args[0].tag() != tagText || !m.Env.Acting {
		return 0, errUnusual
	}
	event, err := m.Event(m.texts[args[0].int()])
	if err != nil {
		return 0, err
	}
	return none, m.count(event, who, 1)
}

func nativeHurt(m *Machine, args []Value, names []string) (Value, error) {
	return m.changePoints(engine.Hurt, args, names)
}

func nativeHeal(m *Machine, args []Value, names []string) (Value, error) {
	return m.changePoints(engine.Heal, args, names)
}

func (m *Machine) changePoints(kind engine.EffectKind, args []Value, names []string) (Value, error) {
	pool, found := int32(0), len(args) == 2 && len(names) == 0
	if len(args) == 3 && len(names) == 1 && names[0] == "at" {
		if found = args[2] == none; !found {
			pool, found = m.pool(args[2])
		}
	}
	if !found || args[0].tag() != tagFighter || args[1].tag() != tagInt || max(int(args[1].int()), -int(args[1].int())) > schema.MaxNumber || !m.Env.Acting {
		return 0, errUnusual
	}
	return none, m.Affect(engine.Effect{Kind: kind, Fighter: args[0].int(), Slot: pool, Amount: uint64(max(0, args[1].int()))})
}

func (m *Machine) pool(at Value) (int32, bool) {
	for i := 0; at.tag() == tagText && i < len(m.Declared.Locations); i++ {
		if l := &m.Declared.Locations[i]; l.Name == m.texts[at.int()] {
			return int32(l.Pool), true
		}
	}
	return 0, false
}
