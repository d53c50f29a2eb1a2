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
	maxWays      = 100     // of a throw
	maxForks     = 2000    // and leaves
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
	known map[string]way // by what a fork holds, since ways that come to the same share their rest
	forks map[way]*fork
}

// fork is an act that waits at an instruction. In its registers, fighters are ofMe and ofFoe.
type fork struct {
	leaf      // so far
	pc        int32
	registers []Value

	kind forkKind
	ways int
	dice *words.Dice
	mark mark
}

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
	t := &tree{form: in.Form, grower: grower{a, pc, map[string]way{}, map[way]*fork{}}}
	registers := make([]Value, a.Size)
	registers[0], registers[1] = value.Tagged(value.TagFighter, ofMe), value.Tagged(value.TagFighter, ofFoe)
	t.root = m.advance(t, fork{pc: pc, registers: registers})
	if m.trees[pc] = t; pc != a.Entry { // where Play looks for it
		in.Form = code.Tree
	}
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

// grow finds where one way from a fork leads.
func (m *Machine) grow(t *tree, at way, taken int) {
	from := t.forks[at]
	in, registers := &m.Instrs[from.pc], slices.Clone(from.registers)
	var v Value
	switch {
	case from.kind == atMark && taken == otherKey:
		t.ways[int(at.first)+taken].kind = atDeadEnd
		return
	case from.kind == atMark:
		v = Value(*m.cellOf(&from.mark))
	case from.kind == atStanding:
		v = value.Bool(taken == 1)
	case in.Op == code.Pick:
		v = m.Items(m.Regs[in.B])[taken]
	case in.Op == code.Roll:
		v = value.Int(from.dice.Lowest + int32(taken))
	default:
		v = Value(taken + 1)
	}
	if t.Owns(in.A) {
		registers[in.A-t.Base] = v
	}
	deed := engine.Deed{Counts: slices.Clone(from.deed.Counts), Damage: from.deed.Damage}
	to := m.advance(t, fork{leaf: leaf{deed, slices.Clone(from.marks)}, pc: from.pc + 1, registers: registers})
	t.ways[int(at.first)+taken] = to
}

// advance takes a fork that is being made as far as its next throw or read, and returns the way to it or its equal.
func (m *Machine) advance(t *tree, f fork) way {
	if len(t.known) >= maxForks || len(t.ways) > math.MaxUint16 || max(len(t.dice), len(t.marks)) > math.MaxUint8 || m.treeBytes > maxTreeBytes {
		return way{kind: atDeadEnd}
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
		return way{kind: atDeadEnd}
	}
	key := f.key()
	if _, isKnown := t.known[key]; !isKnown {
		t.known[key] = t.add(&f)
		m.treeBytes += 300 + 2*len(key) + 4*f.ways
	}
	return t.known[key]
}

func (t *tree) add(f *fork) way {
	to := way{f.kind, f.deed.Damage, uint16(len(t.ways))}
	switch f.kind {
	case atLeaf:
		to.first, t.leaves = uint16(len(t.leaves)), append(t.leaves, new(f.leaf))
		return to
	case atDie:
		to.n = uint8(f.ways)
	case atDice:
		to.n = placeIn(&t.dice, f.dice)
	case atMark:
		to.n = placeIn(&t.marks, f.mark)
	}
	t.forks[to], t.ways = f, append(t.ways, make([]way, f.ways)...)
	return to
}

func placeIn[T comparable](list *[]T, item T) uint8 {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
	return uint8(slices.Index(*list, item))
}

func (f *fork) key() string {
	parts := []Value{Value(f.pc), Value(f.deed.Damage), Value(len(f.marks))}
	for _, k := range f.marks {
		parts = append(parts, Value(k.whose), Value(k.cell), k.to)
	}
	for _, e := range f.deed.Counts {
		parts = append(parts, Value(e.Fighter), Value(e.Slot), Value(e.Amount))
	}
	key, _ := binary.Append(nil, binary.LittleEndian, append(parts, f.registers...)) // it fails only for other types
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
		if !isOfFighter || b.Int() != ofFoe {
			return false
		} else if f.deed.Damage > 0 {
			f.kind, f.ways = atStanding, 2
			return false
		}
		result = value.True // or it would not have been chosen
	case code.Cell, code.Shared:
		if !isOfFighter {
			return false
		} else if set < 0 {
			f.kind, f.ways = atMark, otherKey+1
			return false
		}
		result = f.marks[set].to
	case code.SetMark, code.SetShared:
		if !isOfFighter || c.Tag() > value.TagText {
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
		f.kind, f.ways = kind, ways
	}
}

// computeForFork has the machine take an instruction that only works something out from values that cannot change.
func (m *Machine) computeForFork(f *fork) (done bool) {
	in, info := &m.Instrs[f.pc], m.Infos[f.pc]
	switch op := in.Op; {
	case op >= code.If && op <= code.Index:
	case op == code.IfBinary, op == code.Binary, op == code.Unary, op == code.Min, op == code.Max, op == code.Abs, op == code.Unpack:
	case op == code.Native && info.StandsFor == code.CallValue && words.IsPure(info.Name) && len(info.Names) == 0: // as a key may do anything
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
