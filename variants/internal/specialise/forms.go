package specialise

import (
	"slices"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/value"
)

// This file hands a finished copy to the machine, with each instruction in its fastest form.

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
	case d.countsMine(in) && in.N == engine.AttackEvent:
		return code.CountAttack
	case d.countsMine(in):
		return code.CountMine
	case in.Op == code.Next && d.passesStanding(in):
		return code.NextFallen
	case in.Op == code.Next && d.Instrs[in.N].Op == code.Unpack && d.Instrs[in.N].B == in.A && d.Instrs[in.N].N == 2:
		return code.NextPair
	case pc+1 < len(d.Instrs):
		next := d.Instrs[pc+1]
		if form, fuses := fusions[[2]code.Opcode{in.Op, next.Op}]; fuses && (next.Op != code.Unless && next.Op != code.If || next.B == in.A) {
			return form
		}
	}
	return d.Instrs[pc].Op
}

// countsMine reports a Count of a fixed number, for the fighter in hand, whose result nothing takes.
func (d *draft) countsMine(in code.Instr) bool {
	return in.Op == code.Count && !d.isShared && in.A == code.Result && d.holds(in.B, value.None) &&
		in.C >= code.FirstConstant && d.regs[in.C] > 0 && d.regs[in.C] <= schema.MaxNumber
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

// nativeForm returns the instruction's Op, unless it is a call that has a form of its own.
func nativeForm(in code.Instr, info *code.Info) code.Opcode {
	isMethod, given := info.StandsFor == code.Method, len(info.Args)-len(info.Names)
	switch {
	case in.Op != code.Native:
	case isMethod && info.Name == "get" && (given == 1 || given == 2):
		return code.Get
	case isMethod && info.Name == "hp_at" && given == 1:
		return code.PointsAt
	case !isMethod && info.Name == "hurt" && given == 2 && slices.Equal(info.Names, []string{"at"}):
		return code.HurtAt
	case !isMethod && info.Name == "count" && len(info.Args) == 1:
		return code.CountText
	}
	return in.Op
}

// addTo returns the entry.
func (d *draft) addTo(all *code.Code) int32 {
	entry := int32(len(all.Instrs))
	for pc, in := range d.Instrs {
		info := d.Infos[pc]
		if in.Form = d.formOf(pc); d.countsMine(in) {
			in.M = d.regs[in.C].Int()
		}
		if in.Jumps() {
			in.N += entry
		}
		if form := nativeForm(in, info); form != in.Op {
			args := append(slices.Clip(info.Args), code.None, code.None)
			in.Form, in.C, in.M = form, args[0], int32(args[1])|int32(args[2])<<16
		} else if in.ListsArguments() {
			in.M = int32(len(all.Arguments))
			if info.StandsFor == code.Method {
				all.Arguments = append(all.Arguments, in.B)
			}
			all.Arguments = append(all.Arguments, info.Args...)
		}
		all.Add(in, info)
	}
	all.Add(code.Instr{Op: code.Halt}, noInfo)
	all.PadArguments()
	d.addSwitches(all, entry)
	return entry
}
