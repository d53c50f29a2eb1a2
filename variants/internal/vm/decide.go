package vm

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"

	"riposte/engine"
	"riposte/internal/wyrand"
	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// This file is decisions: how a run waits for one, and what it shows of itself to whoever decides.

var errPayoffActs = errors.New("payoff only says what the end of the fight is worth, so it cannot change, count or choose anything")

// Decide is for words.World. It returns the Place of the option that each choice takes.
func (m *Machine) Decide(choices []engine.Choice) (places [2]int32, err error) {
	s, d, isOffered := m.State, &m.decision, false
	if s.Step.Hook == engine.Payoff {
		return places, errPayoffActs
	}
	for i := range choices {
		m.trackRead(inputOf(conductInput, choices[i].Fighter, 0))
		isOffered = isOffered || len(choices[i].Options) > 1
		s.Narrow(&choices[i])
	}
	if len(choices) > 1 && s.Fighters[choices[0].Fighter].Side == s.Fighters[choices[1].Fighter].Side {
		return places, words.ErrOneSide
	}
	d.Choices = choices
	answer := 0
	switch {
	case d.Answers() == 1 && (!isOffered || m.Env.Notes == nil):
	case m.mode == Playing:
		if s.IsOpen(d) {
			m.describe(d)
		}
		if answer, err = s.Decide(d); err != nil {
			return places, m.raise(err)
		}
	case !s.IsOpen(d) || m.answer >= 0 || !m.canPause():
		answer, err = m.Env.Any(d.Answers())
	default:
		m.describe(d)
		return places, m.raise(errAtDecision)
	}
	for i, c := range choices {
		places[i] = c.Options[d.OptionIn(answer, i)].Place
	}
	return places, err
}

func nativeChoose(m *Machine, args []Value, names []string) (Value, error) {
	habit, isUsual := habitIn(args, names, 3)
	if !isUsual || !m.readChoice(&m.choices[0], args, habit) {
		return 0, errUnusual
	}
	places, err := m.Decide(m.choices[:1])
	return m.Items(args[2])[places[0]], err
}

func nativeChooseAtOnce(m *Machine, args []Value, names []string) (Value, error) {
	pair, isUsual := habitIn(args, names, 6)
	habits := []Value{value.Unbound, value.Unbound}
	if pair.IsSequence() && len(m.Items(pair)) == 2 {
		habits = m.Items(pair)
	} else if pair != value.Unbound {
		return 0, errUnusual
	}
	if !isUsual || !m.readChoice(&m.choices[0], args, habits[0]) || !m.readChoice(&m.choices[1], args[3:], habits[1]) {
		return 0, errUnusual
	}
	places, err := m.Decide(m.choices[:])
	return m.Pair(m.Items(args[2])[places[0]], m.Items(args[5])[places[1]]), err
}

// habitIn is for a call with so many arguments by position. It returns Unbound if no habit follows them.
func habitIn(args []Value, names []string, positional int) (habit Value, isUsual bool) {
	if len(args) == positional+1 && slices.Equal(names, []string{"habit"}) {
		return args[positional], true
	}
	return value.Unbound, len(args) == positional && len(names) == 0
}

// readChoice takes a fighter, a name and options, if they are the usual case in play: a few unlike fighters, texts, truths or whole numbers.
func (m *Machine) readChoice(c *engine.Choice, args []Value, habit Value) (isUsual bool) {
	const few = 16
	if !m.direct || args[0].Tag() != value.TagFighter || args[1].Tag() != value.TagText || !args[2].IsSequence() {
		return false
	}
	items := m.Items(args[2])
	*c = engine.Choice{Name: m.Text(args[1]), Fighter: args[0].Int(), Options: c.Options[:0]}
	if habit != value.Unbound {
		c.Habit = slices.Index(items, habit)
	}
	if len(items) == 0 || len(items) > few || c.Habit < 0 || c.Name == "" {
		return false
	}
	for i, item := range items {
		o := engine.Option{Reading: m.ReadValue(item), Fighter: -1, Place: int32(i)}
		switch {
		case item.Tag() > value.TagFighter || item == value.None || slices.Contains(items[:i], item):
			return false
		case item.Tag() == value.TagFighter:
			o.Reading, o.Fighter = m.State.NameOf(item.Int()), item.Int()
		case item.Tag() == value.TagInt:
			o.Text = strconv.Itoa(int(item.Int()))
		}
		c.Options = append(c.Options, o)
	}
	return true
}

// conductOf numbers how a fighter's side decides.
func (m *Machine) conductOf(side int32) uint64 {
	if m.conducts[side] == 0 {
		text := fmt.Sprintf("%d %t %q", side, m.State.Thinks(side), m.State.Conduct[side])
		m.conducts[side] = maphash.String(digestSeed, text) | 1
	}
	return m.conducts[side]
}

// describe fills in a decision's Variables and its Place, from the registers that are still needed.
func (m *Machine) describe(d *engine.Decision) {
	d.Variables = append(d.Variables[:0], make([]engine.Reading, len(m.Variables))...)
	d.Place = 0
	for _, c := range d.Choices {
		d.Place = mixed(d.Place, uint64(c.Habit)<<32|uint64(c.Fighter))
		for _, o := range c.Options {
			d.Place = mixed(d.Place, uint64(o.Place)<<32^maphash.String(digestSeed, o.Text))
		}
	}
	pc, live, saved := m.pc, m.Infos[m.pc].Before, m.saved
	var outer map[int32][]Value // the registers of a routine that was entered again, as its next frame out has them
	for _, f := range slices.Backward(m.frames) {
		r := &m.Routines[f.routine]
		registers, isSaved := outer[f.routine]
		if !isSaved {
			registers = m.Regs[r.Base:][:r.Size]
		}
		d.Place = mixed(d.Place, uint64(pc))
		for _, l := range live {
			v := registers[l.Register-r.Base]
			d.Place = mixed(d.Place, m.digest(v, l.Ordered, 0))
			if at := m.variableAt[l.Register] - 1; at >= 0 && d.Variables[at].Kind == engine.ReadsNothing {
				d.Variables[at] = m.ReadValue(v)
			}
		}
		if f.flags&restores != 0 {
			if outer == nil {
				outer = map[int32][]Value{}
			}
			outer[f.routine], saved = saved[len(saved)-int(r.Size):], saved[:len(saved)-int(r.Size)]
		}
		if f.from >= 0 {
			pc, live = f.from, m.Infos[f.from].After
		}
	}
}

var digestSeed = maphash.MakeSeed() // digests are only compared, so no answer depends on it

func mixed(digest, word uint64) uint64 { return wyrand.At(digest, word) }

// Digest is equal for equal marks, on any machine.
func (m *Machine) Digest(cell uint64) uint64 { return m.digest(Value(cell), true, 0) }

func (m *Machine) digest(v Value, inOrder bool, depth int) uint64 {
	const deepest = 20 // past which a list must hold itself
	switch {
	case v.Tag() == value.TagText:
		return maphash.String(digestSeed, m.Text(v))
	case !v.IsObject() || depth > deepest || v.Int() >= 0 && !m.IsTemporary(v) && v.Tag() != value.TagTuple:
		return mixed(0, uint64(v)) // what the top level left is the same on every machine
	case v.Tag() == value.TagBoxed:
		return maphash.String(digestSeed, m.Object(v).Boxed.String())
	}
	o, digest := m.Object(v), uint64(v.Tag())
	if v.Tag() == value.TagFunction {
		digest = mixed(digest, uint64(o.Routine))
	}
	m.fuel -= len(o.Items)
	for _, item := range o.Items {
		if part := m.digest(item, true, depth+1); inOrder || v.Tag() != value.TagList {
			digest = mixed(digest, part)
		} else {
			digest += part
		}
		if m.fuel < -maxFuel {
			break
		}
	}
	return digest
}

// ReadValue gives a value as a tactic sees it.
func (m *Machine) ReadValue(v Value) engine.Reading {
	if v.Tag() == value.TagCapture {
		v = m.Items(v)[0]
	}
	switch n, isNumber := v.Number(); {
	case isNumber && max(n, -n) < engine.LeastText:
		return engine.Reading{Number: n, Kind: engine.ReadsNumber}
	case v.IsBool():
		return words.ReadTruth(v == value.True)
	case v == value.None:
		return engine.ReadText("none")
	case v.Tag() == value.TagText:
		return engine.ReadText(m.Text(v))
	case v.IsSequence():
		total := 0.0
		for _, item := range m.Items(v) {
			if total++; item.Tag() == value.TagInt {
				total += float64(item.Int() - 1)
			}
		}
		return engine.Reading{Number: total, Kind: engine.ReadsParts}
	}
	return engine.Reading{}
}

// findVariables lists the named variables that are still needed at some decision, or at a call that leads to one.
func (p *Program) findVariables() {
	c := &p.compiled
	if len(c.Routines) == 0 {
		return
	}
	isDecision := func(pc int32) bool { return c.Instrs[pc].Op == code.CallValue && words.IsDecision(c.Infos[pc].Name) }
	decides := make([]bool, c.General)
	last := c.Routines[len(c.Routines)-1]
	p.variableAt = make([]int, last.Base+last.Size)
	for changed := true; changed; {
		changed = false
		for i, r := range c.Routines[:c.General] {
			for pc := r.Entry; pc < r.End; pc++ {
				if in := &c.Instrs[pc]; !isDecision(pc) && (in.Op != code.Call || !decides[in.N]) {
					continue
				}
				changed, decides[i] = changed || !decides[i], true
				for _, l := range c.Infos[pc].After {
					if at := int(l.Register - r.Base); at < len(r.Variables) {
						if !slices.Contains(p.Variables, r.Variables[at]) {
							p.Variables = append(p.Variables, r.Variables[at])
						}
						p.variableAt[l.Register] = 1 + slices.Index(p.Variables, r.Variables[at])
					}
				}
			}
		}
	}
}
