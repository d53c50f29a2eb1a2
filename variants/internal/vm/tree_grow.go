package vm

import (
	"encoding/binary"
	"math"
	"slices"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/liveness"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/specialise"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// Limits on trees. They keep one within the processor's cache, and growing it to a few milliseconds.
const (
	maxWays      = 100 // of a throw
	maxKeys      = 12  // of a mark
	maxForks     = 2000
	maxTreeBytes = 8 << 20 // of a machine
)

// act is a copy of one, as all its trees see it.
type act struct {
	code.Routine
	live    *liveness.Sets
	isTried []bool // by instruction: as the start of a tree
}

// grower is what a tree needs in order to grow.
type grower struct {
	*act
	start int32
	forks map[string]*fork // by stop, since ways that come to the same share their rest
}

// stop is an act that waits at a fork. In its registers, fighters are ofMe and ofFoe.
type stop struct {
	pc        int32
	registers []Value
}

var deadEnd = &fork{kind: atDeadEnd}

// plantFirst gives a copy its first tree, unless it has had one.
func (m *Machine) plantFirst(entry *specialise.Entry) {
	if m.planted[entry.PC] {
		return
	}
	m.planted[entry.PC] = true
	a := &act{Routine: m.Routines[entry.Routine]}
	for a.Entry, a.End = entry.PC, entry.PC; m.Instrs[a.End].Op != code.Halt; a.End++ {
		if in := &m.Instrs[a.End]; in.Writes(a.Base) || in.Writes(a.Base+1) {
			return
		}
	}
	a.live, a.isTried = liveness.Of(&m.Code, &a.Routine), make([]bool, a.End-a.Entry)
	m.trees = append(m.trees, make([]*tree, len(m.Instrs)-len(m.trees))...)
	m.plant(a, a.Entry)
}

// plant starts a tree at the first instruction that can have one, on each way from pc.
func (m *Machine) plant(a *act, pc int32) {
	in := &m.Instrs[pc]
	if a.isTried[pc-a.Entry] || in.Op == code.Return {
		return
	}
	a.isTried[pc-a.Entry] = true
	if slices.ContainsFunc(a.live.Members(pc), func(r code.Register) bool { return r > a.Base+1 }) {
		m.plantAfter(a, pc)
		return
	}
	t := &tree{form: in.Form, grower: &grower{a, pc, map[string]*fork{}}}
	registers := make([]Value, a.Size)
	registers[0], registers[1] = value.Tagged(value.TagFighter, ofMe), value.Tagged(value.TagFighter, ofFoe)
	t.root = m.advance(t, fork{stop: &stop{pc, registers}})
	m.trees[pc], in.Form = t, code.Tree
}

func (m *Machine) plantAfter(a *act, pc int32) {
	if in := m.Instrs[pc]; in.Jumps() {
		m.plant(a, in.N)
	}
	if m.Instrs[pc].GoesOn() {
		m.plant(a, pc+1)
	}
}

func (m *Machine) uproot(t *tree) {
	m.trees[t.start], m.Instrs[t.start].Form = nil, t.form
	m.plantAfter(t.act, t.start)
}

// grow finds where one way from a fork leads. It returns false if it gives up instead.
func (m *Machine) grow(t *tree, from *fork, way int) bool {
	in, registers := &m.Instrs[from.pc], slices.Clone(from.registers)
	var v Value
	switch {
	case from.kind == atMark:
		if v = Value(*m.cellOf(&from.mark)); way == maxKeys || !isKey(v) {
			return m.giveUp(t)
		}
		from.keys, from.next = append(from.keys, v), append(from.next, nil)
	case from.kind == atStanding:
		v = value.Bool(way == 1)
	case in.Op == code.Pick:
		v = m.Items(m.Regs[in.B])[way]
	case in.Op == code.Roll:
		v = value.Int(from.dice.Lowest + int32(way))
	default:
		v = Value(way + 1)
	}
	if t.Owns(in.A) {
		registers[in.A-t.Base] = v
	}
	deed := engine.Deed{Counts: slices.Clone(from.deed.Counts), Damage: from.deed.Damage}
	from.next[way] = m.advance(t, fork{marks: slices.Clone(from.marks), deed: deed, stop: &stop{from.pc + 1, registers}})
	return true
}

// advance takes a fork that is being made as far as its next throw or read, and returns it or its equal.
func (m *Machine) advance(t *tree, f fork) *fork {
	if len(t.forks) >= maxForks || m.treeBytes > maxTreeBytes {
		return deadEnd
	}
	own := m.Regs[t.Base:][:t.Size]
	saved, pc, fuel := slices.Clone(own), m.pc, m.fuel
	copy(own, f.registers)
	for m.fuel = fuelBetweenChecks; m.takeForFork(&f); {
	}
	clear(f.registers)
	for _, r := range t.live.Members(f.pc) {
		f.registers[r-t.Base] = m.Regs[r]
	}
	copy(own, saved)
	if m.pc, m.fuel = pc, fuel; f.kind == atDeadEnd {
		return deadEnd
	}
	key := f.key()
	if t.forks[key] == nil {
		t.forks[key] = new(f)
		m.treeBytes += 300 + 2*len(key) + 8*len(f.next)
	}
	return t.forks[key]
}

func (f *fork) key() string {
	words := []Value{Value(f.pc), Value(f.deed.Damage), Value(len(f.marks))}
	for _, k := range f.marks {
		words = append(words, Value(k.whose), Value(k.cell), k.to)
	}
	for _, e := range f.deed.Counts {
		words = append(words, Value(e.Fighter), Value(e.Slot), Value(e.Amount))
	}
	key, _ := binary.Append(nil, binary.LittleEndian, append(words, f.registers...)) // it fails only for other types
	return string(key)
}

// takeForFork takes one instruction and returns true; or else it says what kind of fork that is.
func (m *Machine) takeForFork(f *fork) (goesOn bool) {
	in, r := &m.Instrs[f.pc], m.Regs
	b, c := r[in.B], r[in.C]
	isOfFighter, result := b.Tag() == value.TagFighter, value.None
	f.kind, f.mark = atDeadEnd, mark{whose: uint8(b), cell: in.N}
	if in.Op == code.Shared || in.Op == code.SetShared {
		f.mark.whose = ofAll
	}
	set := slices.IndexFunc(f.marks, func(k mark) bool { return k.whose == f.mark.whose && k.cell == in.N })
	switch in.Op {
	case code.Return:
		f.kind = atLeaf
		return false
	case code.Jump:
		f.pc = in.N
		return true
	case code.Move:
		result = b
	case code.Die, code.Roll, code.Pick:
		m.forkAtThrow(in, f)
		return false
	case code.Standing:
		if isOfFighter && b.Int() == ofFoe {
			f.kind, f.next = atStanding, make([]*fork, 2)
		}
		return false
	case code.Cell, code.Shared:
		if !isOfFighter {
			return false
		} else if set < 0 {
			f.kind = atMark
			return false
		}
		result = f.marks[set].to
	case code.SetMark, code.SetShared:
		if !isOfFighter || !isKey(c) {
			return false
		} else if set < 0 {
			set, f.marks = len(f.marks), append(f.marks, f.mark)
		}
		f.marks[set].to = c
		f.pc++
		return true
	case code.Count:
		if !isOfFighter && b != value.None || c > schema.MaxNumber {
			return false
		}
		(*Effects)(&f.deed.Counts).Add(engine.Effect{Kind: engine.Count, Fighter: int32(b) * int32(bit(isOfFighter)), Slot: in.N, Amount: uint64(c)})
	case code.Hurt:
		damage := int(f.deed.Damage) + max(0, int(c.Int()))
		if !isOfFighter || b.Int() != ofFoe || c.Tag() != value.TagInt || c.Int() < -schema.MaxNumber || damage > math.MaxUint8 {
			return false
		}
		f.deed.Damage = uint8(damage)
	default:
		return m.computeForFork(f)
	}
	r[in.A] = result
	f.pc++
	return true
}

func (m *Machine) forkAtThrow(in *code.Instr, f *fork) {
	kind, ways := atDie, 0
	switch b := m.Regs[in.B]; {
	case in.Op == code.Die:
		ways = int(in.N)
	case in.Op == code.Pick && in.B >= code.FirstConstant && b.IsSequence():
		ways = len(m.Items(b))
	case in.Op == code.Roll && b.Tag() == value.TagText:
		if f.dice = m.diceOf(b); f.dice != nil && f.dice.Drawn() {
			kind, ways = atDice, f.dice.Max()-f.dice.Min()+1
		}
	}
	if ways > 0 && ways <= maxWays {
		f.kind, f.next = kind, make([]*fork, ways)
	}
}

// computeForFork has the machine take an instruction that only works something out from values that cannot change.
func (m *Machine) computeForFork(f *fork) (done bool) {
	in, info := &m.Instrs[f.pc], m.Infos[f.pc]
	switch op := in.Op; {
	case op >= code.If && op <= code.Index:
	case op == code.IfBinary, op == code.Binary, op == code.Unary, op == code.Min, op == code.Max, op == code.Abs, op == code.Unpack:
	case op == code.Native && info.StandsFor == code.CallValue && words.IsPure(info.Name):
	default:
		return false
	}
	isFighter := func(r code.Register) bool { return m.Regs[r].Tag() == value.TagFighter }
	if in.ReadsB() && isFighter(in.B) || in.ReadsC() && isFighter(in.C) || slices.ContainsFunc(info.Args, isFighter) {
		return false
	}
	m.pc = f.pc
	next, err := m.execute(f.pc)
	if err != nil || slices.ContainsFunc(m.Regs[in.A:][:in.Results()], m.IsTemporary) {
		return false
	}
	f.pc = next
	return true
}
