package vm

import (
	"slices"

	"riposte/engine"
)

// draft is a copy of one hook, numbered from 0, while it is being shortened.
// An instruction is taken out by making it a jump to the next.
type draft struct {
	code
	routine
	regs       *[registers]Value // for the constants
	cannotFail []bool            // besides moves
}

var noNote = &note{}

func newDraft(r *routine, regs *[registers]Value) *draft {
	length := r.end - r.entry
	d := &draft{routine: routine{end: length, base: r.base, size: r.size}, regs: regs, cannotFail: make([]bool, length)}
	d.instrs, d.notes = make([]instr, length), slices.Repeat([]*note{noNote}, int(length))
	return d
}

func (d *draft) jump(pc, to int32) { d.instrs[pc], d.notes[pc] = instr{op: opJump, n: to}, noNote }

func (d *draft) streamline() {
	for d.dropUnneeded() {
	}
	for pc := range d.instrs {
		if in := &d.instrs[pc]; operands[in.op]&jumps != 0 && in.op != opRangeStart && in.op != opIterate {
			in.n = d.past(in.n)
		}
	}
	d.compact()
	d.reverseBranches()
	d.compact()
	for pc := range d.instrs {
		if in := &d.instrs[pc]; in.op == opJump && d.instrs[in.n].op == opReturn {
			*in = d.instrs[in.n]
		}
	}
}

// past follows jumps, which all go forwards.
func (d *draft) past(pc int32) int32 {
	for d.instrs[pc].op == opJump {
		pc = d.instrs[pc].n
	}
	return pc
}

// dropUnneeded takes out values that nothing reads, and reports whether there were any.
func (d *draft) dropUnneeded() (dropped bool) {
	live := d.walk(&d.routine, isRead, nil)
	for pc := range d.end {
		in := d.instrs[pc]
		if in.op != opMove && (in.op != opWeapon || !d.cannotFail[pc]) {
			continue
		}
		to, isTruth := pc+1, in.op == opMove && (d.holds(in.b, trueValue) || d.holds(in.b, falseValue))
		// A truth that is only tested, as when a function in a condition returns one, can go straight to where the test would.
		if at := d.past(to); isTruth && (d.instrs[at].op == opIf || d.instrs[at].op == opUnless) && d.instrs[at].b == in.a {
			if to = at + 1; (d.instrs[at].op == opIf) == d.holds(in.b, trueValue) {
				to = d.instrs[at].n
			}
		}
		if to > pc && !live.has(live.set(to), in.a) {
			d.jump(pc, to)
			dropped = true
		}
	}
	return dropped
}

// compact takes out what cannot be reached, and jumps that would then lead to the next instruction.
func (d *draft) compact() {
	kept := make([]bool, d.end)
	for pending := []int32{0}; len(pending) > 0; {
		pc := pending[len(pending)-1]
		for pending = pending[:len(pending)-1]; !kept[pc]; pc++ {
			does := operands[d.instrs[pc].op]
			if kept[pc] = true; does&jumps != 0 {
				pending = append(pending, d.instrs[pc].n)
			}
			if does&stops != 0 {
				break
			}
		}
	}
	for pc, following := d.end-1, d.end; pc >= 0; pc-- {
		if in := d.instrs[pc]; kept[pc] && in.op == opJump && in.n <= following {
			kept[pc] = false
		} else if kept[pc] {
			following = pc
		}
	}
	moved, length := make([]int32, d.end), int32(0)
	for pc, isKept := range kept {
		if moved[pc] = length; isKept {
			d.instrs[length], d.notes[length], length = d.instrs[pc], d.notes[pc], length+1
		}
	}
	d.instrs, d.notes, d.end = d.instrs[:length], d.notes[:length], length
	for pc := range d.instrs {
		if in := &d.instrs[pc]; operands[in.op]&jumps != 0 {
			in.n = moved[in.n]
		}
	}
}

var reversed = map[opcode]opcode{
	opIf: opUnless, opUnless: opIf, opIfLess: opIfAtMost, opIfAtMost: opIfLess, opIfEqual: opIfUnequal, opIfUnequal: opIfEqual, opIfBinary: opIfBinary,
}

// reverseBranches makes one branch of a branch over a jump.
func (d *draft) reverseBranches() {
	for pc := range d.end - 1 {
		in, over := &d.instrs[pc], d.instrs[pc+1]
		opposite, isBranch := reversed[in.op]
		if !isBranch || in.n != pc+2 || over.op != opJump || slices.ContainsFunc(d.instrs, func(other instr) bool { return operands[other.op]&jumps != 0 && other.n == pc+1 }) {
			continue
		}
		if in.op == opIfLess || in.op == opIfAtMost {
			in.b, in.c = in.c, in.b
		}
		n := *d.notes[pc]
		in.op, in.n, n.sense, d.notes[pc] = opposite, over.n, !n.sense, &n
		d.jump(pc+1, pc+2)
	}
}

// targeting returns the built-in way to choose a foe that is the same as the hook, or ByRules.
func (d *draft) targeting() engine.Targeting {
	foes := d.instrs[0]
	if foes.op != opFoes && (foes.op != opView || foes.n != 0) || foes.b != d.base || d.instrs[1].b != foes.a {
		return engine.ByRules
	}
	choice, way, next := d.instrs[1], engine.ByRules, int32(2)
	switch {
	case choice.op == opPick:
		way = engine.Random
	case choice.op == opIndex && d.holds(choice.c, smallInt(0)):
		way = engine.First
	case choice.op == opByPoints && choice.cost > 0:
		way, next = engine.Weakest, choice.n
	case choice.op == opByPoints:
		way, next = engine.Strongest, choice.n
	}
	if way == engine.ByRules || d.instrs[next].op != opReturn || d.instrs[next].b != choice.a {
		return engine.ByRules
	}
	return way
}

// holds reports that a register is a constant, of some value.
func (d *draft) holds(r register, v Value) bool { return r >= registers-maxConstants && d.regs[r] == v }

var pairs = map[[2]opcode]opcode{
	{opStanding, opUnless}: formStandingUnless, {opCell, opUnless}: formCellUnless, {opCell, opIfLess}: formCellIfLess, {opCell, opIfAtMost}: formCellIfAtMost,
	{opCell, opAdd}: formCellAdd, {opCell, opSubtract}: formCellSubtract, {opDie, opAdd}: formDieAdd,
}

// formOf returns the quickest form that an instruction can take.
func (d *draft) formOf(pc int) opcode {
	switch in := d.instrs[pc]; {
	case in.op == opReturn:
		return formFinish
	case in.op == opRangeStart && int(d.instrs[in.n].n) == pc+1: // unless its turns have come to nothing
		return formRangeEnter
	case in.op == opCount && d.holds(in.b, none) && d.holds(in.c, smallInt(1)):
		return formCountOnce
	case pc+1 < len(d.instrs):
		next := d.instrs[pc+1]
		if form, isPair := pairs[[2]opcode{in.op, next.op}]; isPair && (next.op != opUnless || next.b == in.a) {
			return form
		}
	}
	return d.instrs[pc].op
}

// addTo returns the entry.
func (d *draft) addTo(all *code) int32 {
	entry := int32(len(all.instrs))
	for pc, in := range d.instrs {
		n := d.notes[pc]
		if operands[in.op]&jumps != 0 {
			in.n += entry
		}
		if in.form = d.formOf(pc); in.listsArguments() {
			in.cost = int32(len(all.arguments))
			if n.tried == opMethod {
				all.arguments = append(all.arguments, in.b)
			}
			all.arguments = append(all.arguments, n.args...)
		}
		all.instrs, all.notes = append(all.instrs, in), append(all.notes, n)
	}
	all.instrs, all.notes = append(all.instrs, instr{op: opHalt}), append(all.notes, noNote)
	return entry
}
