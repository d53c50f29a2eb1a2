package specialise

import (
	"slices"

	"riposte/variants/internal/code"
	"riposte/variants/internal/liveness"
	"riposte/variants/internal/value"
)

// Rules test a roll against one number after another: a fumble, a critical, the armour class.
// This file follows each value through such a row of tests beforehand, so that play takes one jump.

const (
	maxTests  = 12  // on one way through a row
	maxSwitch = 128 // values, from its lowest bound to its highest
	// maxSmall keeps the sums of a row's constants far from overflowing.
	maxSmall = 1 << 20
)

// small returns the value of a register that is a constant, and a small whole number.
func (d *draft) small(r code.Register) (n int32, isSmall bool) {
	v := d.regs[r]
	return v.Int(), r >= code.FirstConstant && v.Tag() == value.TagInt && max(int64(v.Int()), -int64(v.Int())) <= maxSmall
}

// offset returns what an instruction adds to a register, if that is all that it does.
func (d *draft) offset(in code.Instr, of code.Register) (amount int32, isSum bool) {
	switch {
	case in.Op == code.Add && in.C == of:
		return d.small(in.B)
	case in.Op == code.Add && in.B == of:
		return d.small(in.C)
	case in.Op == code.Subtract && in.B == of:
		amount, isSum = d.small(in.C)
		return -amount, isSum
	}
	return 0, false
}

// row is the tests from one instruction on, of one register.
type row struct {
	*draft
	live   *liveness.Sets
	start  int32
	of     code.Register
	bounds []int32 // the values at which a test that has been met changes its mind
	most   int     // instructions that some value skips
}

// follow returns how far a value gets with nothing left behind that matters.
func (r *row) follow(n int32) (to int32) {
	to = r.start
	sum, amount := r.of, int32(0) // a second register, which holds so much more
	for pc, taken := to, 1; taken <= maxTests; taken++ {
		in := r.Instrs[pc]
		if more, isSum := r.offset(in, r.of); isSum && in.A != r.of && (sum == r.of || sum == in.A) {
			sum, amount, pc = in.A, more, pc+1
			continue
		}
		holds, isKnown := r.test(in, r.of, n, 0)
		if !isKnown {
			holds, isKnown = r.test(in, sum, n, amount)
		}
		if pc++; !isKnown {
			break
		} else if holds {
			pc = in.N
		}
		if sum == r.of || !r.live.Has(pc, sum) {
			to, r.most = pc, max(r.most, taken)
		}
	}
	return to
}

// test reports whether a branch is taken, if it compares a constant with a register that holds n and an amount more.
func (r *row) test(in code.Instr, of code.Register, n, amount int32) (holds, isKnown bool) {
	other, sign := in.C, int32(1)
	if in.C == of {
		other, sign = in.B, -1
	}
	bound, isSmall := r.small(other)
	if in.Op < code.IfLess || in.Op > code.IfUnequal || in.B != of && in.C != of || !isSmall {
		return false, false
	}
	if bound -= amount; !slices.Contains(r.bounds, bound) {
		r.bounds = append(r.bounds, bound)
	}
	lead := sign * (n - bound)
	return [...]bool{lead < 0, lead <= 0, lead == 0, lead != 0}[in.Op-code.IfLess], true
}

// targets returns false if the row is too short or too wide to be worth them.
func (r *row) targets(entry int32) (code.Targets, bool) {
	r.follow(0)
	for i := 0; i < len(r.bounds) && len(r.bounds) <= maxSwitch; i++ { // which finds more
		for step := int32(-1); step <= 1; step++ {
			r.follow(r.bounds[i] + step)
		}
	}
	if r.most < 2 || slices.Max(r.bounds)-slices.Min(r.bounds) >= maxSwitch {
		return code.Targets{}, false
	}
	t := code.Targets{Of: r.of, Lowest: slices.Min(r.bounds) - 1}
	for n := t.Lowest; n <= slices.Max(r.bounds)+1; n++ {
		t.PCs = append(t.PCs, entry+r.follow(n))
	}
	return t, !slices.Contains(t.PCs, entry+r.start)
}

// addSwitches finds the rows in a copy that the machine has been given.
func (d *draft) addSwitches(all *code.Code, entry int32) {
	live := liveness.Of(&d.Code, &d.Routine)
	for pc, in := range d.Instrs {
		if in.Op != code.Add && in.Op != code.Subtract && (in.Op < code.IfLess || in.Op > code.IfUnequal) {
			continue
		}
		r := row{draft: d, live: live, start: int32(pc), of: min(in.B, in.C)} // constants have the highest registers
		t, isWorth := r.targets(entry)
		if !isWorth {
			continue
		}
		first, before := &all.Instrs[entry+r.start], &all.Instrs[entry+r.start-1]
		first.Form, first.M, all.Switches = code.Switch, int32(len(all.Switches)), append(all.Switches, t)
		switch {
		case pc == 0:
		case before.Op == code.Die && before.A == r.of:
			before.Form = code.DieThenSwitch
		case before.Op == code.Roll && before.A == r.of:
			before.Form = code.RollThenSwitch
		case before.Form != code.Switch && fusions[[2]code.Opcode{before.Op, in.Op}] == before.Form:
			before.Form = before.Op // or it would take the first test alone
		}
	}
}
