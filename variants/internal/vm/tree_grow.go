package vm

import (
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
	known map[string]engine.Way // by what a fork holds, since ways that come to the same share their rest
	forks map[engine.Way]*fork
}

// fork is an act that waits at an instruction. In its registers, fighters are numbered as Owners.
type fork struct {
	deed      engine.Deed // so far
	throws    int
	pc        int32
	registers []Value

	kind engine.Fork
	ways int
	dice *words.Dice
	mark engine.OwnedMark
}

var meInFork, foeInFork = value.Tagged(value.TagFighter, int32(engine.OfMe)), value.Tagged(value.TagFighter, int32(engine.OfFoe))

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
	t := &tree{form: in.Form, grower: grower{a, pc, map[string]engine.Way{}, map[engine.Way]*fork{}}}
	registers := make([]Value, a.Size)
	registers[0], registers[1] = meInFork, foeInFork
	t.Words = uint64(value.None)
	t.Root = m.advance(t, fork{pc: pc, registers: registers})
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

// grow finds where the way leads at which a tree has stopped.
func (m *Machine) grow(t *tree) {
	at, taken := t.Stop, t.Taken
	from := t.forks[at]
	in, registers := &m.Instrs[from.pc], slices.Clone(from.registers)
	var v Value
	switch {
	case from.kind == engine.AtMark && taken == engine.OtherMark:
		t.Ways[int(at.First)+taken].Kind = engine.DeadEnd
		return
	case from.kind == engine.AtMark:
		v = Value(*m.State.CellOf(from.mark.Owner, from.mark.Cell, m.State.Step.Me, m.State.Step.Foe))
	case from.kind == engine.AtStanding:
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
	deed := engine.Deed{Counts: slices.Clone(from.deed.Counts), Sets: slices.Clone(from.deed.Sets), Damage: from.deed.Damage}
	throws := from.throws + bit(from.kind == engine.AtDie || from.kind == engine.AtDice)
	to := m.advance(t, fork{deed: deed, pc: from.pc + 1, registers: registers, throws: throws})
	if to.Kind == engine.AtLeaf && throws == 1 && len(t.Ways) < math.MaxUint16 {
		to = t.afterIdleDie(to)
	}
	t.Ways[int(at.First)+taken] = to
}

// afterIdleDie makes a miss as long as a hit, which throws for damage. The processor then need not guess which it is.
func (t *tree) afterIdleDie(leaf engine.Way) engine.Way {
	t.Ways = append(t.Ways, leaf)
	return engine.Way{Kind: engine.AtDie, N: 1, First: uint16(len(t.Ways) - 1)}
}

// advance takes a fork that is being made as far as its next throw or read, and returns the way to it or its equal.
func (m *Machine) advance(t *tree, f fork) engine.Way {
	if len(t.known) >= maxForks || len(t.Ways) > math.MaxUint16 || len(t.Dice) > math.MaxUint8 || m.treeBytes > maxTreeBytes {
		return engine.Way{Kind: engine.DeadEnd}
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
	if m.pc, m.fuel = pc, fuel; f.kind == engine.DeadEnd {
		return engine.Way{Kind: engine.DeadEnd}
	}
	key := f.key()
	if _, isKnown := t.known[key]; !isKnown {
		t.known[key] = t.add(&f)
		m.treeBytes += 300 + 2*len(key) + 4*f.ways
	}
	return t.known[key]
}

func (t *tree) add(f *fork) engine.Way {
	to := engine.Way{Kind: f.kind, N: f.deed.Damage, First: uint16(len(t.Ways))}
	switch f.kind {
	case engine.AtLeaf:
		return t.AddLeaf(f.deed)
	case engine.AtDie:
		to.N = uint8(f.ways)
	case engine.AtDice:
		if !slices.Contains(t.Dice, &f.dice.Table) {
			t.Dice = append(t.Dice, &f.dice.Table)
		}
		to.N = uint8(slices.Index(t.Dice, &f.dice.Table))
	case engine.AtMark:
		to.Kind, to.N = engine.AtMark+engine.Fork(f.mark.Owner), uint8(f.mark.Cell)
	}
	t.forks[to], t.Ways = f, append(t.Ways, make([]engine.Way, f.ways)...)
	return to
}

func (f *fork) key() string {
	parts := []Value{Value(f.pc), Value(f.deed.Damage), Value(len(f.deed.Sets))}
	for _, k := range f.deed.Sets {
		parts = append(parts, Value(k.Owner), Value(k.Cell), Value(k.Value))
	}
	for _, e := range f.deed.Counts {
		parts = append(parts, Value(e.Fighter), Value(e.Slot), Value(e.Amount))
	}
	return value.Key(parts, f.registers)
}

// takeForFork takes one instruction and returns true; or else it says what kind of fork that is.
func (m *Machine) takeForFork(f *fork) (goesOn bool) {
	in, r := &m.Instrs[f.pc], m.Regs
	b, c := r[in.B], r[in.C]
	isOfFighter, result := b.Tag() == value.TagFighter, value.None
	f.kind, f.mark = engine.DeadEnd, engine.OwnedMark{Owner: engine.Owner(b), Mark: engine.Mark{Cell: in.N}}
	if in.Op == code.Shared || in.Op == code.SetShared {
		f.mark.Owner = engine.OfAll
	}
	set := slices.IndexFunc(f.deed.Sets, func(k engine.OwnedMark) bool { return k.Owner == f.mark.Owner && k.Cell == in.N })
	switch in.Op {
	case code.Return:
		f.kind = engine.AtLeaf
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
		if b != foeInFork {
			return false
		} else if f.deed.Damage > 0 {
			f.kind, f.ways = engine.AtStanding, 2
			return false
		}
		result = value.True // or it would not have been chosen
	case code.Cell, code.Shared:
		if !isOfFighter || in.N > math.MaxUint8 {
			return false
		} else if set < 0 {
			f.kind, f.ways = engine.AtMark, engine.OtherMark+1
			return false
		}
		result = Value(f.deed.Sets[set].Value)
	case code.SetMark, code.SetShared:
		if !isOfFighter || c.Tag() > value.TagText {
			return false
		} else if set < 0 {
			set, f.deed.Sets = len(f.deed.Sets), append(f.deed.Sets, f.mark)
		}
		f.deed.Sets[set].Value = uint64(c)
		f.pc++
		return true
	case code.Count:
		if !isOfFighter && b != value.None || c > schema.MaxNumber {
			return false
		}
		(*Effects)(&f.deed.Counts).Add(engine.Effect{Kind: engine.Count, Fighter: int32(b) * int32(bit(isOfFighter)), Slot: in.N, Amount: uint64(c)})
	case code.Hurt:
		damage := int(f.deed.Damage) + max(0, int(c.Int()))
		if b != foeInFork || c.Tag() != value.TagInt || c.Int() < -schema.MaxNumber || damage > math.MaxUint8 {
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
	kind, ways := engine.AtDie, 0
	switch b := m.Regs[in.B]; {
	case in.Op == code.Die:
		ways = int(in.N)
	case in.Op == code.Pick && in.B >= code.FirstConstant && b.IsSequence():
		ways = len(m.Items(b))
	case in.Op == code.Roll && b.Tag() == value.TagText:
		if f.dice = m.diceOf(b); f.dice != nil && f.dice.Drawn() {
			kind, ways = engine.AtDice, f.dice.Max()-f.dice.Min()+1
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
