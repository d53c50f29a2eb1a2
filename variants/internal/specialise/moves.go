package specialise

import (
	"slices"

	"riposte/variants/internal/code"
	"riposte/variants/internal/liveness"
	"riposte/variants/internal/value"
)

// Functions that are compiled in place hand their arguments and results from register
// to register. This file has instructions go round those moves, which leaves them idle.

// move says that a register still holds what it took from another.
type move struct{ to, from code.Register }

// readOriginals has each instruction read the register that a value was first in.
func (d *draft) readOriginals() {
	const mostMoves = 16 // that are followed at once
	holding, isReached := make([][]move, d.End), make([]bool, d.End)
	pending := []int32{0}
	reach := func(pc int32, moves []move) {
		isLost := func(m move) bool { return !slices.Contains(moves, m) }
		if !isReached[pc] {
			holding[pc], isReached[pc], pending = moves, true, append(pending, pc)
		} else if slices.ContainsFunc(holding[pc], isLost) {
			holding[pc], pending = slices.DeleteFunc(slices.Clone(holding[pc]), isLost), append(pending, pc)
		}
	}
	for isReached[0] = true; len(pending) > 0; {
		pc := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		in, moves := &d.Instrs[pc], holding[pc]
		if isEnded := func(m move) bool { return in.Writes(m.to) || in.Writes(m.from) }; slices.ContainsFunc(moves, isEnded) {
			moves = slices.DeleteFunc(slices.Clone(moves), isEnded)
		}
		if in.Op == code.Move && in.A != in.B && d.Owns(in.A) {
			moves = append(slices.Clip(moves[max(0, len(moves)-mostMoves):]), move{in.A, in.B})
		}
		if in.Jumps() {
			reach(in.N, moves)
		}
		if in.GoesOn() {
			reach(pc+1, moves)
		}
	}
	for pc, moves := range holding {
		if in := &d.Instrs[pc]; len(moves) > 0 && !in.TurnsLoop() {
			d.Infos[pc] = rename(in, d.Infos[pc], func(r code.Register) code.Register {
				for _, m := range slices.Backward(moves) {
					if m.to == r {
						r = m.from
					}
				}
				return r
			})
		}
	}
}

// writeInPlace has an instruction put its result where the next would move it.
func (d *draft) writeInPlace() {
	live, isTarget := liveness.Of(&d.Code, &d.Routine), d.targets()
	for pc := range d.End - 1 {
		in, next := &d.Instrs[pc], d.Instrs[pc+1]
		if next.Op == code.Move && !isTarget[pc+1] && in.Results() == 1 && in.A == next.B && !live.Has(pc+2, in.A) {
			in.A = next.A
			d.jump(pc+1, pc+2)
		}
	}
}

// readBeforeThrowing moves the read of a mark ahead of the throw before it. A tree then forks on the mark once, and not for each face.
func (d *draft) readBeforeThrowing() {
	isTarget := d.targets()
	for pc := range d.End - 1 {
		throw, read := d.Instrs[pc], d.Instrs[pc+1]
		isThrow := throw.Op == code.Die || throw.Op == code.Roll && throw.B >= code.FirstConstant && d.regs[throw.B].Tag() == value.TagText
		isApart := throw.A != read.A && throw.A != read.B && !slices.Contains(d.Infos[pc].Args, read.A)
		if isThrow && isApart && read.Op == code.Cell && d.origins[pc+1] == harmless && !isTarget[pc+1] {
			slices.Reverse(d.Instrs[pc : pc+2])
			slices.Reverse(d.Infos[pc : pc+2])
			slices.Reverse(d.origins[pc : pc+2])
		}
	}
}

// rename has an instruction read other registers. Other machines share its Info, so it returns a changed copy.
func rename(in *code.Instr, info *code.Info, other func(code.Register) code.Register) *code.Info {
	in.B = other(in.B)
	if !in.ListsArguments() {
		in.C = other(in.C)
	}
	changes := func(r code.Register) bool { return other(r) != r }
	if !changes(info.X) && !changes(info.Y) && !slices.ContainsFunc(info.Args, changes) {
		return info
	}
	info = new(*info)
	info.X, info.Y, info.Args = other(info.X), other(info.Y), slices.Clone(info.Args)
	for i, r := range info.Args {
		info.Args[i] = other(r)
	}
	return info
}
