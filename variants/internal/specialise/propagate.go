package specialise

import (
	"slices"

	"go.starlark.net/syntax"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// A fact is a register's very value, or one of these. No constant has their tags.
const (
	varies     = value.Value(value.NoTag << 32)
	isMe       = value.Value(value.TagFighter << 32)
	isFoe      = isMe + 1
	isMyWeapon = value.Value(value.TagWeapon << 32)
)

func isExact(fact value.Value) bool {
	return fact != varies && fact != isMe && fact != isFoe && fact != isMyWeapon
}

// facts is what is known of each of a routine's registers at one instruction, or of each of a fighter's cells.
type facts []value.Value

// meet keeps what other agrees with, and reports whether anything was lost.
func (kept facts) meet(other facts) (lost bool) {
	for i, fact := range kept {
		if fact != other[i] && fact != varies {
			kept[i], lost = varies, true
		}
	}
	return lost
}

// propagation follows facts forwards through a hook, down only those branches that they leave open,
// so that code which cannot run spoils nothing. Where paths join, only what they agree on is kept.
// A fact can be lost but once, so it ends.
type propagation struct {
	*Specialiser
	*code.Routine
	cells   facts
	joins   []bool  // by instruction: something may jump to it
	atJoin  []facts // nil if it is never reached
	pending []int32
}

func (s *Specialiser) propagate(hook engine.Hook, cells facts) *propagation {
	r := &s.m.Routines[s.matchup.Hooks[hook]]
	length := r.End - r.Entry + 1
	p := &propagation{Specialiser: s, Routine: r, cells: cells, joins: make([]bool, length), atJoin: make([]facts, length)}
	for at, in := range s.m.Instrs[r.Entry:r.End] {
		if in.Jumps() {
			p.joins[in.N-r.Entry], p.joins[at+1] = true, true
		}
	}
	start := slices.Repeat(facts{varies}, int(r.Size))
	start[0] = isMe
	if hook == engine.Act {
		start[1] = isFoe
	}
	p.reach(r.Entry, start)
	for len(p.pending) > 0 {
		first := slices.Index(p.pending, slices.Min(p.pending)) // so that a join mostly waits for all its paths
		pc := p.pending[first]
		p.pending = slices.Delete(p.pending, first, first+1)
		p.follow(pc, func(int32, facts) {})
	}
	return p
}

func (p *propagation) reach(pc int32, known facts) {
	at := &p.atJoin[pc-p.Entry]
	if *at == nil {
		*at = slices.Clone(known)
	} else if !at.meet(known) {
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
			p.follow(p.Entry+int32(at), visit)
		}
	}
}

// follow goes from one join to the next.
func (p *propagation) follow(pc int32, visit func(int32, facts)) {
	known := slices.Clone(p.atJoin[pc-p.Entry])
	for ; ; pc++ {
		visit(pc, known)
		if !p.apply(pc, known) {
			return
		} else if p.joins[pc+1-p.Entry] {
			p.reach(pc+1, known)
			return
		}
	}
}

// apply brings the facts past an instruction, and reports whether the next can follow it.
func (p *propagation) apply(pc int32, known facts) (goesOn bool) {
	in, result := &p.m.Instrs[pc], p.result(pc, known)
	if next, isSure := p.next(pc, known); isSure {
		if in.Op == code.RangeStart && next == pc+1 { // its one turn is also its last
			p.set(known, in.A, 2, p.fact(known, in.C))
			p.set(known, p.m.Instrs[in.N].A, 1, p.fact(known, in.B))
		}
		p.reach(next, known)
		return false
	}
	switch in.Op {
	case code.Next, code.RangeNext:
		p.set(known, in.A, 1, varies)
		p.set(known, in.B, 2, varies)
	case code.Prefer:
		p.set(known, in.A, 2, varies)
	case code.AddTo, code.ByPoints:
		p.set(known, in.A, 1, varies)
	default:
		p.set(known, in.A, in.Results(), result)
	}
	if in.Jumps() {
		p.reach(in.N, known)
	}
	return in.GoesOn()
}

func (p *propagation) fact(known facts, r code.Register) value.Value {
	switch {
	case p.Owns(r):
		return known[r-p.Base]
	case r >= code.FirstConstant:
		return p.m.Regs[r]
	}
	return varies
}

func (p *propagation) set(known facts, first, count code.Register, fact value.Value) {
	for r := first; r < first+count && p.Owns(r); r++ {
		known[r-p.Base] = fact
	}
}

// result returns what an instruction is sure to put in A, having done nothing else; or varies.
func (p *propagation) result(pc int32, known facts) value.Value {
	in, info := &p.m.Instrs[pc], p.m.Infos[pc]
	switch b := p.fact(known, in.B); in.Op {
	case code.Move:
		return b
	case code.Option:
		return p.matchup.Options[in.N]
	case code.Print: // a fight that is logged does not use the copies
		return value.None
	case code.Weapon, code.Cell, code.Field:
		if in.Op == code.Weapon && b == isMe {
			return isMyWeapon
		} else if in.Op == code.Cell && b == isMe || in.Op == code.Field && b == isMyWeapon {
			return p.cells[in.N]
		}
		return varies
	case code.Multiply, code.Binary:
		if b.Tag() == value.TagText || p.fact(known, in.C).Tag() == value.TagText { // it could be vast
			return varies
		}
	case code.Native, code.CallValue, code.Method:
		if isMethod := in.Op == code.Method || info.StandsFor == code.Method; !isMethod && !words.IsPure(info.Name) {
			return varies
		}
	case code.Add, code.Subtract, code.FloorDivide, code.Remainder, code.Unary:
	case code.Format, code.Min, code.Max, code.Index, code.Length:
	default:
		return varies
	}
	if _, worked := p.try(pc, known); worked {
		if v := p.m.Regs[in.A]; v.IsScalar() || v.IsObject() && !p.m.Heap.IsTemporary(v) {
			return v
		}
	}
	return varies
}

// next returns where a branch or loop is sure to go.
func (p *propagation) next(pc int32, known facts) (next int32, isSure bool) {
	switch in := &p.m.Instrs[pc]; in.Op {
	case code.If, code.Unless, code.IfLess, code.IfAtMost, code.IfEqual, code.IfUnequal, code.IfBinary:
		return p.try(pc, known)
	case code.RangeStart:
		from, to := p.fact(known, in.B), p.fact(known, in.C)
		switch {
		case (from | to).Tag() != value.TagInt:
		case to.Int() <= from.Int(): // no turn
			return in.N + 1, true
		case to.Int() == from.Int()+1:
			return pc + 1, true
		}
	case code.RangeNext: // its counter is known only in a loop of one turn
		return pc + 1, isExact(p.fact(known, in.B))
	}
	return 0, false
}

// try has the machine take an instruction, if all that it reads is known, so that no sum is
// worked out in two ways. One that fails is left to fail in play, where it can be placed.
func (p *propagation) try(pc int32, known facts) (next int32, worked bool) {
	in, info := &p.m.Instrs[pc], p.m.Infos[pc]
	onlyLooks := in.Op == code.Index || in.Op == code.Length || in.Op == code.If || in.Op == code.Unless ||
		info.Token == syntax.IN || info.Name == "get"
	load := func(r code.Register) bool {
		v := p.fact(known, r)
		if !isExact(v) || v == value.Unbound || v.IsObject() && !onlyLooks || v.Tag() == value.TagBuiltin && v != info.Builtin {
			return false
		}
		p.m.Regs[r] = v
		return true
	}
	if in.ReadsB() && !load(in.B) || in.ReadsC() && !load(in.C) {
		return 0, false
	}
	for _, r := range info.Args {
		if !load(r) {
			return 0, false
		}
	}
	return p.m.Try(pc)
}

// keepsMark reports that a SetMark gives a steady mark the value that it has.
func (p *propagation) keepsMark(known facts, in *code.Instr) bool {
	return p.fact(known, in.B) == isMe && p.cells[in.N] != varies && p.cells[in.N] == p.fact(known, in.C)
}

// draft returns a copy of the hook that makes use of all that is known.
func (p *propagation) draft() *draft {
	d := newDraft(p.Routine, p.m.Regs)
	p.each(func(pc int32, known facts) {
		in, info := p.fold(pc, known)
		if in.Op == code.Weapon && p.fact(known, in.B) == isMe {
			d.cannotFail[pc-p.Entry] = true
		}
		info = p.useConstants(&in, info, known)
		if in.Op == code.Roll {
			if sides := p.m.DieSides(p.fact(known, in.B)); sides != 0 {
				in.Op, in.N = code.Die, sides
			}
		}
		if in.Jumps() {
			in.N -= p.Entry
		}
		d.Instrs[pc-p.Entry], d.Infos[pc-p.Entry] = in, info
	})
	return d
}

// fold returns the jump or move that an instruction comes to, or else the instruction.
func (p *propagation) fold(pc int32, known facts) (code.Instr, *code.Info) {
	in := p.m.Instrs[pc]
	switch next, isSure := p.next(pc, known); {
	case isSure && in.Op == code.RangeStart && next == pc+1:
		return code.Instr{Op: code.Move, A: p.m.Instrs[in.N].A, B: in.B}, noInfo
	case isSure:
		return code.Instr{Op: code.Jump, N: next}, noInfo
	case in.Op == code.SetMark && p.keepsMark(known, &in):
		return code.Instr{Op: code.Jump, N: pc + 1}, noInfo
	}
	if v := p.result(pc, known); isExact(v) {
		if constant, hasRoom := p.registerFor(v); hasRoom {
			return code.Instr{Op: code.Move, A: in.A, B: constant}, noInfo
		}
	}
	return in, p.m.Infos[pc]
}

// useConstants has an instruction read constants in place of the registers that are known, which
// may leave nothing to read those. Other machines share its Info, so it returns a changed copy.
func (p *propagation) useConstants(in *code.Instr, info *code.Info, known facts) *code.Info {
	changed := false
	replace := func(r *code.Register) {
		if v := p.fact(known, *r); isExact(v) && p.Owns(*r) {
			if constant, hasRoom := p.registerFor(v); hasRoom {
				*r, changed = constant, true
			}
		}
	}
	copied := *info
	copied.Args = slices.Clone(info.Args)
	replace(&in.B)
	if !in.ListsArguments() {
		replace(&in.C)
	}
	replace(&copied.X)
	replace(&copied.Y)
	for i := range copied.Args {
		replace(&copied.Args[i])
	}
	if changed && in.Op != code.Move {
		return new(copied)
	}
	return info
}
