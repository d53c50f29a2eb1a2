package vm

import (
	"slices"
	"strconv"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// This file is the usual cases of the rule words. Package words has their whole meaning.

// callRuleWord takes the commonest rule words where the hot loop may not.
func (m *Machine) callRuleWord(in *code.Instr) (v Value, done bool, err error) {
	switch x := m.Regs[in.B]; {
	case in.Op == code.Count && m.Env.Acting && m.Regs[in.C] <= schema.MaxNumber &&
		(x == value.None || x.Tag() == value.TagFighter):
		return value.None, true, m.count(in.N, x, m.Regs[in.C])
	case (in.Op == code.Die || in.Op == code.Roll) && x.Tag() == value.TagText && m.actsUnlogged():
		if d := m.diceOf(x); d != nil {
			// The hot loop takes these once they are known, and the cost must not depend on earlier jobs.
			m.fuel += fallbackCost * bit(in.Op == code.Roll && m.direct && d.Drawn())
			if total, err := m.Env.Total(d); err == nil {
				return m.wholeNumber(int64(total)), true, nil
			}
			return m.Regs[in.A], true, m.signal
		}
	}
	return 0, false, nil
}

func (m *Machine) count(event int32, who, times Value) error {
	fighters := m.Actors()
	if who != value.None {
		fighters = append(fighters[:0], who.Int())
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
	at := int(text.Int())
	if at < len(m.dice) && m.dice[at] != nil {
		return m.dice[at]
	}
	d, err := m.Env.Dice(m.Text(text))
	if err != nil || m.Text(text)[0] == '-' {
		return nil
	}
	m.dice = append(m.dice, make([]*words.Dice, max(0, at+1-len(m.dice)))...)
	m.drawn = append(m.drawn, make([]*words.Dice, len(m.dice)-len(m.drawn))...)
	if m.dice[at] = d; d.Drawn() {
		m.drawn[at] = d
	}
	m.Interned += 200 + (2000+8*(d.Max()-d.Min()))*bit(d.Drawn())
	return d
}

// dieSides returns 0 unless a value is the text of one ordinary die.
func (m *Machine) dieSides(text Value) int32 {
	if text.Tag() != value.TagText {
		return 0
	}
	if d, err := m.Env.Dice(m.Text(text)); err == nil && d.Lowest == 1 && m.Text(text)[0] != '-' {
		return int32(d.Sides)
	}
	return 0
}

// throws reports that a word which throws has one argument, and nothing to log.
func (m *Machine) throws(args []Value, names []string) bool {
	return m.actsUnlogged() && len(args) == 1+len(names) && (len(names) == 0 || len(names) == 1 && names[0] == "label")
}

func nativeRoll(m *Machine, args []Value, names []string) (Value, error) {
	if !m.throws(args, names) || args[0].Tag() != value.TagDict {
		return 0, errUnusual
	}
	entries := m.Items(args[0])
	m.room = m.room[:0]
	m.fuel -= len(entries)
	for at := value.EntryValue; at < len(entries); at += value.EntrySize {
		if weight := entries[at]; weight == 0 || weight > schema.MaxNumber {
			return 0, errUnusual
		}
		m.room = append(m.room, int(entries[at]))
	}
	if len(m.room) == 0 {
		return 0, errUnusual
	}
	row, _, _, err := m.Env.Row(m.room)
	return entries[row*value.EntrySize+value.EntryKey], err
}

func nativeRolls(m *Machine, args []Value, names []string) (Value, error) {
	if !m.throws(args, names) || args[0].Tag() != value.TagText {
		return 0, errUnusual
	}
	d := m.diceOf(args[0])
	if d == nil {
		return 0, errUnusual
	}
	v, o := m.Alloc(value.TagTuple)
	if m.room == nil {
		m.room = make([]int, 0, 32)
	}
	faces, err := m.Env.Faces(d, m.room)
	for _, face := range faces {
		o.Items = append(o.Items, m.wholeNumber(int64(face)))
	}
	return v, err
}

// throwHand takes a Hand, and returns the next instruction.
func (m *Machine) throwHand(pc int32) (next int32, err error) {
	const mostDice = 20
	in := &m.Instrs[pc]
	count := m.Regs[in.C]
	if m.mode != Listing || !m.Infos[pc].Orderless || count < 2 || count > mostDice || !m.canPause() {
		return pc + 1, nil
	}
	d := m.handOf(int(count), int32(m.diceOf(m.Regs[in.B]).Sides))
	if d == nil || !d.ListsFaces() {
		return pc + 1, nil
	}
	faces, err := m.Env.Faces(d, nil)
	if err != nil {
		return 0, err
	}
	list, o := m.Alloc(value.TagList)
	for _, face := range slices.Backward(faces) {
		o.Items = append(o.Items, Value(face))
	}
	m.Regs[in.A] = list
	return in.N, nil
}

func (m *Machine) handOf(count int, sides int32) *words.Dice {
	return m.diceOf(m.newText(strconv.Itoa(count) + "d" + strconv.Itoa(int(sides))))
}

func nativePick(m *Machine, args []Value, names []string) (Value, error) {
	if m.throws(args, names) && args[0].Tag() == value.TagRange && m.Items(args[0])[2] > 0 {
		r := m.Items(args[0])
		i, err := m.Env.Any(int(r[2]))
		return value.Int(r[0].Int() + int32(i)*r[1].Int()), err
	}
	if !m.throws(args, names) || !args[0].IsSequence() || len(m.Items(args[0])) == 0 {
		return 0, errUnusual
	}
	i, err := m.Env.Any(len(m.Items(args[0])))
	return m.Items(args[0])[i], err
}

func nativePrint(m *Machine, _ []Value, _ []string) (Value, error) {
	if m.Env.Notes != nil {
		return 0, errUnusual
	}
	return value.None, nil
}

func nativeCount(m *Machine, args []Value, names []string) (Value, error) {
	who := value.None
	if len(args) == 2 && args[1].Tag() == value.TagFighter {
		args, who = args[:1], args[1]
	}
	if len(args) > 1 || len(names) > 0 || args[0].Tag() != value.TagText || !m.Env.Acting {
		return 0, errUnusual
	}
	event := m.eventTexts.of(args[0])
	if event < 0 {
		var err error
		if event, err = m.Event(m.Text(args[0])); err != nil {
			return 0, err
		}
		m.eventTexts.set(args[0], event)
	}
	return value.None, m.count(event, who, 1)
}

func nativeHurt(m *Machine, args []Value, names []string) (Value, error) {
	return m.changePoints(engine.Hurt, args, names)
}

func nativeHeal(m *Machine, args []Value, names []string) (Value, error) {
	return m.changePoints(engine.Heal, args, names)
}

func (m *Machine) changePoints(kind engine.EffectKind, args []Value, names []string) (Value, error) {
	pool, isUsual := int32(0), len(args) == 2 && len(names) == 0
	if len(args) == 3 && len(names) == 1 && names[0] == "at" {
		pool = m.pools.of(args[2])
		pool, isUsual = max(0, pool), pool >= 0 || args[2] == value.None
	}
	if !isUsual || !m.Env.Acting || args[0].Tag() != value.TagFighter || args[1].Tag() != value.TagInt {
		return 0, errUnusual
	}
	amount := int(args[1].Int())
	if max(amount, -amount) > schema.MaxNumber {
		return 0, errUnusual
	}
	if m.healthTag == value.TagFighter && kind == engine.Hurt && amount > 0 && m.State.HurtAt(args[0].Int(), pool, int32(amount), schema.MaxNumber) {
		return value.None, nil
	}
	return value.None, m.Affect(engine.Effect{Kind: kind, Fighter: args[0].Int(), Slot: pool, Amount: uint64(max(0, amount))})
}
