// Package liveness finds the registers whose values are still needed at each instruction.
//
// It goes backwards through a routine until nothing changes: a register is live
// before an instruction that reads it, and before one that leaves it alone and
// can lead to where it is live. The compiler learns from that which variables
// may be read before they are set, and the specialiser which moves can go.
//
// It matters most when outcomes are listed. Two paused runs are one state if
// they agree on the live registers, so a die that has been added to a total is
// forgotten, and 24 blows make hundreds of states and not 21^24. The same walk
// finds the lists whose order is still needed: dice that will only be sorted or
// counted can be merged in any order.
package liveness

import (
	"slices"

	"riposte/variants/internal/code"
)

// question is what a walk asks of each register.
type question uint8

const (
	isRead    question = iota
	isNeeded           // read by anything but print
	isOrdered          // read by something to which a list's order matters
)

// Sets is the answers for one routine: a set of its registers before each instruction.
type Sets struct {
	code     *code.Code
	routine  *code.Routine
	question question
	width    int // of a set
	bits     []uint64
	orders   *orders // for isOrdered
}

// Of finds the registers that a routine may read before it writes them.
func Of(c *code.Code, r *code.Routine) *Sets { return walk(c, r, isRead, nil) }

// Has reports that a register is in the set before an instruction.
func (s *Sets) Has(pc int32, r code.Register) bool { return s.holds(s.set(pc), r) }

// Members lists the set before an instruction.
func (s *Sets) Members(pc int32) (all []code.Register) {
	for r := s.routine.Base; s.routine.Owns(r); r++ {
		if s.Has(pc, r) {
			all = append(all, r)
		}
	}
	return all
}

func (s *Sets) set(pc int32) []uint64 { return s.bits[int(pc-s.routine.Entry)*s.width:][:s.width] }

func (s *Sets) holds(set []uint64, r code.Register) bool {
	at := r - s.routine.Base
	return s.routine.Owns(r) && set[at/64]>>(at%64)&1 != 0
}

func (s *Sets) addIf(condition bool, set []uint64, registers ...code.Register) {
	for _, r := range registers {
		if at := r - s.routine.Base; condition && s.routine.Owns(r) {
			set[at/64] |= 1 << (at % 64)
		}
	}
}

func (s *Sets) remove(set []uint64, r code.Register) {
	if at := r - s.routine.Base; s.routine.Owns(r) {
		set[at/64] &^= 1 << (at % 64)
	}
}

func walk(c *code.Code, r *code.Routine, q question, o *orders) *Sets {
	s := &Sets{code: c, routine: r, question: q, width: int(r.Size)/64 + 1, orders: o}
	s.bits = make([]uint64, int(r.End-r.Entry+1)*s.width)
	set := make([]uint64, s.width)
	for changed := true; changed; {
		changed = false
		for pc := r.End - 1; pc >= r.Entry; pc-- {
			s.workOut(set, pc)
			if !slices.Equal(set, s.set(pc)) {
				changed = true
				copy(s.set(pc), set)
			}
		}
	}
	return s
}

// workOut finds an instruction's set from those of the ones that can follow it.
func (s *Sets) workOut(set []uint64, pc int32) {
	in := &s.code.Instrs[pc]
	turnsLoop := in.TurnsLoop()
	clear(set)
	if in.Jumps() {
		copy(set, s.set(in.N))
	}
	if turnsLoop || in.Op == code.ByPoints || in.Op == code.Hand { // these write only when they jump
		s.remove(set, in.A)
	}
	if in.GoesOn() {
		for i, bits := range s.set(pc + 1) {
			set[i] |= bits
		}
	}
	resultMatters := s.holds(set, in.A)
	for i := range in.Results() {
		s.remove(set, in.A+i)
	}
	if s.question == isOrdered && s.addOrdered(set, pc, resultMatters) || s.question != isRead && in.Op == code.Print {
		return
	}
	s.addIf(in.ReadsA(), set, in.A)
	s.addIf(in.ReadsB(), set, in.B)
	s.addIf(in.ReadsC(), set, in.C)
	s.addIf(true, set, s.code.Infos[pc].Args...)
	s.addIf(turnsLoop, set, in.B+1)
	s.addIf(in.Op == code.Prefer, set, in.A+1)
}
