package specialise

import (
	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
)

// draft is a copy of one hook, numbered from 0, while it is being shortened.
// An instruction is taken out by making it a jump to the next.
type draft struct {
	code.Code
	code.Routine
	regs     *code.Registers // for the constants
	origins  []int32         // by instruction: the one that it was copied from, or harmless
	isShared bool            // the hook serves both fighters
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
		d.readOriginals()
		dropped = d.dropIdle()
		for pc := range d.End {
			if in := &d.Instrs[pc]; in.Jumps() {
				in.N = d.past(in.N)
			}
		}
		d.compact()
	}
	d.writeInPlace()
	d.reverseBranches()
	d.compact()
	d.readBeforeThrowing()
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

// targets says, by instruction, whether a jump leads to it.
func (d *draft) targets() []bool {
	isTarget := make([]bool, d.End)
	for _, in := range d.Instrs {
		if in.Jumps() {
			isTarget[in.N] = true
		}
	}
	return isTarget
}

var reversed = map[code.Opcode]code.Opcode{
	code.If: code.Unless, code.Unless: code.If, code.IfLess: code.IfAtMost, code.IfAtMost: code.IfLess,
	code.IfEqual: code.IfUnequal, code.IfUnequal: code.IfEqual, code.IfBinary: code.IfBinary,
}

// reverseBranches makes one branch of a branch over a jump.
func (d *draft) reverseBranches() {
	isTarget := d.targets()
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
