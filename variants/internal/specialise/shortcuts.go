package specialise

import (
	"slices"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
)

// This file finds the hooks that the scheduler need not run.

func (d *draft) isIdle() bool { return d.Instrs[0].Op == code.Return }

// targeting returns the built-in way to choose a foe that is the same as the hook, or ByRules.
func (d *draft) targeting() engine.Targeting {
	foes := d.Instrs[0]
	if foes.Op != code.Foes && (foes.Op != code.Roster || foes.N != 0) || foes.B != d.Base || d.Instrs[1].B != foes.A {
		return engine.ByRules
	}
	choice, way, next := d.Instrs[1], engine.ByRules, int32(2)
	switch {
	case choice.Op == code.Pick:
		way = engine.Random
	case choice.Op == code.Index && d.holds(choice.C, value.Int(0)):
		way = engine.First
	case choice.Op == code.ByPoints && choice.M > 0:
		way, next = engine.Weakest, choice.N
	case choice.Op == code.ByPoints:
		way, next = engine.Strongest, choice.N
	}
	if way == engine.ByRules || d.Instrs[next].Op != code.Return || d.Instrs[next].B != choice.A {
		return engine.ByRules
	}
	return way
}

// die returns the one die and the bonus that a hook returns, or no sides if it does anything else.
func (d *draft) die() (sides, bonus int32) {
	throw, next := d.Instrs[0], d.Instrs[min(1, d.End-1)]
	if throw.Op != code.Die {
		return 0, 0
	}
	result := throw.A
	if amount, isSum := d.offset(next, throw.A); isSum {
		result, bonus, next = next.A, amount, d.Instrs[2]
	}
	if next.Op != code.Return || next.B != result {
		return 0, 0
	}
	return throw.N, bonus
}

// resets returns the marks that a copy sets, if all that it does is to give them fixed values.
func (d *draft) resets() (marks []engine.Mark) {
	for _, in := range d.Instrs[:d.End-1] {
		if in.Op != code.SetMark || in.B != d.Base || in.C < code.FirstConstant || d.regs[in.C].Tag() > value.TagText {
			return nil
		}
		marks = append(marks, engine.Mark{Cell: in.N, Value: uint64(d.regs[in.C])})
	}
	if d.Instrs[d.End-1].Op != code.Return {
		return nil
	}
	return marks
}

// calmOf tries a hook with the marks that it uses as the fighter starts with them. It
// then does nothing if it counts down a poison or a daze, and most turns are so.
func (s *Specialiser) calmOf(copied *draft, routine int32, kind kindOfFighter) (calm engine.Calm) {
	if marks := copied.resets(); marks != nil {
		return engine.Calm{Marks: marks, IsAll: true}
	}
	cells := slices.Clone(kind.cells)
	for _, in := range copied.Instrs {
		isOwn := (in.Op == code.Cell || in.Op == code.SetMark) && in.B == copied.Base
		if isOwn && !isExact(cells[in.N]) && isExact(kind.start[in.N]) {
			cells[in.N] = kind.start[in.N]
			calm.Marks = append(calm.Marks, engine.Mark{Cell: in.N, Value: uint64(cells[in.N])})
		}
	}
	if calm.Marks != nil {
		d := s.copyHook(routine, subject{cells: [4]facts{cells}, action: -1}).out
		if d.streamline(); !d.isIdle() {
			calm.Marks = nil
		}
	}
	return calm
}
