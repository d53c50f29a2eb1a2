package vm

import (
	"slices"

	"go.starlark.net/syntax"

	"riposte/engine"
)

// What can be known of a register, besides its very value. No constant has these tags.
const (
	varies     = Value(noTag << 32)
	isMe       = Value(tagFighter << 32)
	isFoe      = isMe + 1
	isMyWeapon = Value(tagWeapon << 32)
)

func isExact(fact Value) bool {
	return fact != varies && fact != isMe && fact != isFoe && fact != isMyWeapon
}

// facts is what is known of each of a routine's registers, at one instruction.
type facts []Value

// meet keeps what another list agrees with, and reports whether anything was lost.
func meet(kept, other []Value) (lost bool) {
	for i, fact := range kept {
		if fact != other[i] && fact != varies {
			kept[i], lost = varies, true
		}
	}
	return lost
}

// propagation follows known values forwards through a hook, down only those
// branches that they leave open, until nothing more is lost where paths join.
type propagation struct {
	m *Machine
	*routine
	cells   []Value
	joins   []bool  // by instruction: something may jump to it
	atJoin  []facts // nil if it is never reached
	pending []int32
}

func (m *Machine) propagate(r *routine, cells []Value) *propagation {
	p := &propagation{m: m, routine: r, cells: cells, joins: make([]bool, r.end-r.entry+1), atJoin: make([]facts, r.end-r.entry+1)}
	for at, in := range m.instrs[r.entry:r.end] {
		if operands[in.op]&jumps != 0 {
			p.joins[in.n-r.entry], p.joins[at+1] = true, true
		}
	}
	start := facts(slices.Repeat([]Value{varies}, int(r.size)))
	if start[0] = isMe; m.hooks[engine.Act] != nil && r == &m.routines[m.hooks[engine.Act].quick] {
		start[1] = isFoe
	}
	for p.reach(r.entry, start); len(p.pending) > 0; {
		first := slices.Index(p.pending, slices.Min(p.pending)) // so that a join mostly waits for all its paths
		pc := p.pending[first]
		p.pending = slices.Delete(p.pending, first, first+1)
		p.follow(pc, nil)
	}
	return p
}

func (p *propagation) reach(pc int32, known facts) {
	at := &p.atJoin[pc-p.entry]
	if *at == nil {
		*at = slices.Clone(known)
	} else if !meet(*at, known) {
		return
	}
	if !slices.Contains(p.pending, pc) {
		p.pending = append(p.pending, pc)
	}
}

// each visits the instructions that can be reached, with what is known before each.
func (p *propagation) each(visit func(pc int32, known facts)) {
	for at, known := range p.atJoin {
		if known != nil {
			p.follow(p.entry+int32(at), visit)
		}
	}
}

// follow goes from one join to the next.
func (p *propagation) follow(pc int32, visit func(int32, facts)) {
	known := slices.Clone(p.atJoin[pc-p.entry])
	for ; ; pc++ {
		if visit != nil {
			visit(pc, known)
		}
		if !p.apply(pc, known) {
			return
		} else if p.joins[pc+1-p.entry] {
			p.reach(pc+1, known)
			return
		}
	}
}

// apply brings the facts past an instruction, and reports whether the next can follow it.
func (p *propagation) apply(pc int32, known facts) (goesOn bool) {
	in := &p.m.instrs[pc]
	does, result := operands[in.op], p.result(pc, known)
	if next, isSure := p.next(pc, known); isSure {
		if in.op == opRangeStart && next == pc+1 {
			p.set(known, in.a, 2, p.fact(known, in.c))
			p.set(known, p.m.instrs[in.n].a, 1, p.fact(known, in.b))
		}
		p.reach(next, known)
		return false
	}
	switch in.op {
	case opNext, opRangeNext:
		p.set(known, in.a, 1, varies)
		p.set(known, in.b, 2, varies)
	case opPrefer:
		p.set(known, in.a, 2, varies)
	case opAddTo, opByPoints:
		p.set(known, in.a, 1, varies)
	default:
		p.set(known, in.a, in.results(), result)
	}
	if does&jumps != 0 {
		p.reach(in.n, known)
	}
	return does&stops == 0
}

func (p *propagation) fact(known facts, r register) Value {
	switch {
	case r-p.base < p.size:
		return known[r-p.base]
	case r >= registers-maxConstants:
		return p.m.regs[r]
	}
	return varies
}

func (p *propagation) set(known facts, first, count register, fact Value) {
	for r := first - p.base; r < first-p.base+count && r < p.size; r++ {
		known[r] = fact
	}
}

// result returns what an instruction is sure to put in a, having done nothing else; or varies.
func (p *propagation) result(pc int32, known facts) Value {
	m := p.m
	in, n := &m.instrs[pc], m.notes[pc]
	switch b := p.fact(known, in.b); in.op {
	case opMove:
		return b
	case opOption:
		return m.options[in.n]
	case opPrint: // nothing is being logged
		return none
	case opWeapon, opCell, opField:
		if in.op == opWeapon && b == isMe {
			return isMyWeapon
		} else if in.op == opCell && b == isMe || in.op == opField && b == isMyWeapon {
			return p.cells[in.n]
		}
		return varies
	case opMultiply, opBinary:
		if b.tag() == tagText || p.fact(known, in.c).tag() == tagText { // it could be vast
			return varies
		}
	case opNative, opCallValue, opMethod:
		if isMethod := in.op == opMethod || n.tried == opMethod; !isMethod && (n.builtin.tag() != tagBuiltin || !m.pure[n.builtin.int()]) {
			return varies
		}
	case opAdd, opSubtract, opFloorDivide, opRemainder, opUnary, opFormat, opMin, opMax, opIndex, opLength:
	default:
		return varies
	}
	if _, v, worked := p.try(pc, known); worked && (v.isScalar() || v.isObject() && int(v.int()) < m.floor) {
		return v
	}
	return varies
}

// next returns where a branch or loop is sure to go.
func (p *propagation) next(pc int32, known facts) (next int32, isSure bool) {
	switch in := &p.m.instrs[pc]; in.op {
	case opIf, opUnless, opIfLess, opIfAtMost, opIfEqual, opIfUnequal, opIfBinary:
		next, _, isSure = p.try(pc, known)
	case opRangeStart: // of one turn or none
		if from, to := p.fact(known, in.b), p.fact(known, in.c); (from|to).tag() == tagInt && to.int() <= from.int() {
			return in.n + 1, true
		} else if (from|to).tag() == tagInt && to.int() == from.int()+1 {
			return pc + 1, true
		}
	case opRangeNext:
		return pc + 1, isExact(p.fact(known, in.b))
	}
	return next, isSure
}

// try has the slow path take a pure instruction, if all that it reads is known.
// One that fails is left to fail in play, where it can be placed.
func (p *propagation) try(pc int32, known facts) (next int32, result Value, worked bool) {
	m := p.m
	in, n := &m.instrs[pc], m.notes[pc]
	looksUp := in.op == opIndex || in.op == opLength || in.op == opIf || in.op == opUnless || n.token == syntax.IN || n.name == "get"
	load := func(r register) bool {
		v := p.fact(known, r)
		if !isExact(v) || v == unbound || v.isObject() && !looksUp || v.tag() == tagBuiltin && v != n.builtin {
			return false
		}
		m.regs[r] = v
		return true
	}
	if does := operands[in.op]; does&readsB != 0 && !load(in.b) || does&readsC != 0 && !load(in.c) || slices.ContainsFunc(n.args, func(r register) bool { return !load(r) }) {
		return 0, 0, false
	}
	defer func(fuel int) {
		m.end()
		m.fuel = fuel
	}(m.fuel)
	m.begin()
	m.pc, m.fuel = pc, stepsBetweenChecks
	next, err := m.step(pc)
	return next, m.regs[in.a], err == nil
}

// keepsMark reports that an opSetMark gives a steady mark the value that it has.
func (p *propagation) keepsMark(known facts, in *instr) bool {
	return p.fact(known, in.b) == isMe && p.cells[in.n] != varies && p.cells[in.n] == p.fact(known, in.c)
}

// draft returns a copy of the hook that makes use of all that is known.
func (p *propagation) draft() *draft {
	m := p.m
	d := newDraft(p.routine, m.regs)
	p.each(func(pc int32, known facts) {
		in, n := m.instrs[pc], m.notes[pc]
		if operands[in.op]&jumps != 0 {
			in.n -= p.entry
		}
		changed := false
		replace := func(r *register) {
			if v := p.fact(known, *r); isExact(v) && *r-p.base < p.size {
				if constant, hasRoom := m.registerFor(v); hasRoom {
					*r, changed = constant, true
				}
			}
		}
		switch next, isSure := p.next(pc, known); {
		case isSure && in.op == opRangeStart && next == pc+1:
			in, n = instr{op: opMove, a: m.instrs[in.n+p.entry].a, b: in.b}, noNote
		case isSure:
			in, n = instr{op: opJump, n: next - p.entry}, noNote
		case in.op == opSetMark && p.keepsMark(known, &in):
			in, n = instr{op: opJump, n: pc + 1 - p.entry}, noNote
		case in.op == opWeapon && p.fact(known, in.b) == isMe:
			d.cannotFail[pc-p.entry] = true
		default:
			if v := p.result(pc, known); isExact(v) {
				if constant, hasRoom := m.registerFor(v); hasRoom {
					in, n = instr{op: opMove, a: in.a, b: constant}, noNote
				}
			}
		}
		copied := *n
		copied.args = slices.Clone(n.args)
		if replace(&in.b); !in.listsArguments() {
			replace(&in.c)
		}
		replace(&copied.x)
		replace(&copied.y)
		for i := range copied.args {
			replace(&copied.args[i])
		}
		if changed && in.op != opMove {
			n = new(copied)
		}
		if text := p.fact(known, in.b); in.op == opRoll && m.sidesOf(text) != 0 {
			in.op, in.n = opDie, m.sidesOf(text)
		}
		d.instrs[pc-p.entry], d.notes[pc-p.entry] = in, n
	})
	return d
}
