package specialise

import (
	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/value"
)

// draft is a copy of one hook, numbered from 0, while it is being shortened.
// An instruction is taken out by making it a jump to the next.
type draft struct {
	code.Code
	code.Routine
	regs    *code.Registers // for the constants
	origins []int32         // by instruction: the one that it was copied from, or harmless
}

// harmless is the origin of an instruction that cannot fail, and does nothing but give a result or jump.
const harmless = -1

var noInfo = &code.Info{}

func newDraft(r *code.Routine, regs *code.Registers) *draft {
	return &draft{Routine: code.Routine{Base: r.Base, Size: r.Size}, regs: regs}
}

func (d *draft) add(in code.Instr, info *code.Info, origin int32) int32 {
	d.origins = append(d.origins, origin)
	d.End++
	return d.Add(in, info)
}

func (d *draft) jump(pc, to int32) {
	d.Instrs[pc], d.Infos[pc], d.origins[pc] = code.Instr{Op: code.Jump, N: to}, noInfo, harmless
}

// holds reports that a register is a constant, of some value.
func (d *draft) holds(r code.Register, v value.Value) bool {
	return r >= code.FirstConstant && d.regs[r] == v
}

func (d *draft) streamline() {
	for dropped := true; dropped; {
		dropped = d.dropIdle()
		for pc := range d.End {
			if in := &d.Instrs[pc]; in.Jumps() {
				in.N = d.past(in.N)
			}
		}
		d.compact()
	}
	d.reverseBranches()
	d.compact()
	for pc := range d.Instrs {
		if in := &d.Instrs[pc]; in.Op == code.Jump && d.Instrs[in.N].Op == code.Return {
			*in = d.Instrs[in.N]
		}
	}
}

// past follows jumps. They never go round, as every loop has an instruction of its own that burns fuel.
func (d *draft) past(pc int32) int32 {
	for d.Instrs[pc].Op == code.Jump {
		pc = d.Instrs[pc].N
	}
	return pc
}

func (d *draft) reachable() []bool {
	reached := make([]bool, d.End)
	for pending := []int32{0}; len(pending) > 0; {
		pc := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if reached[pc] {
			continue
		}
		reached[pc] = true
		if d.Instrs[pc].Jumps() {
			pending = append(pending, d.Instrs[pc].N)
		}
		if d.Instrs[pc].GoesOn() {
			pending = append(pending, pc+1)
		}
	}
	return reached
}

// compact takes out what cannot be reached, and jumps that would then lead to the next instruction.
func (d *draft) compact() {
	kept := d.reachable()
	for pc, following := d.End-1, d.End; pc >= 0; pc-- {
		if in := d.Instrs[pc]; kept[pc] && in.Op == code.Jump && in.N > pc && in.N <= following {
			kept[pc] = false
		} else if kept[pc] {
			following = pc
		}
	}
	moved, length := make([]int32, d.End), int32(0)
	for pc, isKept := range kept {
		moved[pc] = length
		if isKept {
			d.Instrs[length], d.Infos[length] = d.Instrs[pc], d.Infos[pc]
			d.origins[length] = d.origins[pc]
			length++
		}
	}
	d.Truncate(length)
	d.End = length
	for pc := range d.Instrs {
		if in := &d.Instrs[pc]; in.Jumps() {
			in.N = moved[in.N]
		}
	}
}

var reversed = map[code.Opcode]code.Opcode{
	code.If: code.Unless, code.Unless: code.If, code.IfLess: code.IfAtMost, code.IfAtMost: code.IfLess,
	code.IfEqual: code.IfUnequal, code.IfUnequal: code.IfEqual, code.IfBinary: code.IfBinary,
}

// reverseBranches makes one branch of a branch over a jump.
func (d *draft) reverseBranches() {
	isTarget := make([]bool, d.End)
	for _, in := range d.Instrs {
		if in.Jumps() {
			isTarget[in.N] = true
		}
	}
	for pc := range d.End - 1 {
		in, over := &d.Instrs[pc], d.Instrs[pc+1]
		opposite, isBranch := reversed[in.Op]
		if !isBranch || in.N != pc+2 || over.Op != code.Jump || isTarget[pc+1] {
			continue
		}
		if in.Op == code.IfLess || in.Op == code.IfAtMost {
			in.B, in.C = in.C, in.B
		}
		in.Op, in.N = opposite, over.N
		d.Infos[pc] = new(*d.Infos[pc])
		d.Infos[pc].Sense = !d.Infos[pc].Sense
		d.jump(pc+1, pc+2)
	}
}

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

var fusions = map[[2]code.Opcode]code.Opcode{
	{code.Standing, code.Unless}:      code.StandingThenUnless,
	{code.Standing, code.If}:          code.StandingThenIf,
	{code.Roll, code.Add}:             code.RollThenAdd,
	{code.Cell, code.Unless}:          code.CellThenUnless,
	{code.Cell, code.IfLess}:          code.CellThenIfLess,
	{code.Cell, code.IfAtMost}:        code.CellThenIfAtMost,
	{code.Cell, code.Add}:             code.CellThenAdd,
	{code.Cell, code.Subtract}:        code.CellThenSubtract,
	{code.RangeStart, code.RangeNext}: code.RangeStartThenNext,
	{code.Die, code.Add}:              code.DieThenAdd,
}

// formOf returns the fastest form that an instruction can take.
func (d *draft) formOf(pc int) code.Opcode {
	switch in := d.Instrs[pc]; {
	case in.Op == code.Return:
		return code.Finish
	case in.Op == code.Count && d.holds(in.B, value.None) && in.C >= code.FirstConstant && d.regs[in.C] <= schema.MaxNumber:
		return code.CountMine
	case in.Op == code.Next && d.passesStanding(in):
		return code.NextFallen
	case pc+1 < len(d.Instrs):
		next := d.Instrs[pc+1]
		if form, fuses := fusions[[2]code.Opcode{in.Op, next.Op}]; fuses && (next.Op != code.Unless && next.Op != code.If || next.B == in.A) {
			return form
		}
	}
	return d.Instrs[pc].Op
}

// passesStanding reports that a loop's turn starts with "if f.standing: continue", and no more.
func (d *draft) passesStanding(next code.Instr) bool {
	ask := d.Instrs[next.N]
	if ask.Op != code.Standing || ask.B != next.A {
		return false
	}
	test := d.Instrs[next.N+1]
	if test.Op != code.If || test.B != ask.A {
		return false
	}
	again := d.Instrs[test.N]
	return again.Op == code.Next && again.B == next.B && again.A == next.A && again.N == next.N
}

// addTo returns the entry.
func (d *draft) addTo(all *code.Code) int32 {
	entry := int32(len(all.Instrs))
	for pc, in := range d.Instrs {
		info := d.Infos[pc]
		in.Form = d.formOf(pc)
		if in.Jumps() {
			in.N += entry
		}
		if in.ListsArguments() {
			in.M = int32(len(all.Arguments))
			if info.StandsFor == code.Method {
				all.Arguments = append(all.Arguments, in.B)
			}
			all.Arguments = append(all.Arguments, info.Args...)
		}
		all.Add(in, info)
	}
	all.Add(code.Instr{Op: code.Halt}, noInfo)
	return entry
}
