package specialise

import (
	"fmt"
	"slices"

	"riposte/variants/internal/code"
	"riposte/variants/internal/liveness"
)

// dropIdle takes out values that nothing reads, branches whose two ways do
// the same, and loops that leave nothing behind. It reports whether there were any.
func (d *draft) dropIdle() (dropped bool) {
	live, futures := liveness.Of(&d.Code, &d.Routine), d.futures()
	for pc := range d.End {
		in, next, isIdle := &d.Instrs[pc], pc+1, false
		switch {
		case d.origins[pc] != harmless, in.Op == code.Jump, in.TurnsLoop():
		case in.Op == code.Iterate:
			next, isIdle = d.pastIdleLoop(pc, live, futures)
		case in.Jumps():
			isIdle = futures[in.N] == futures[next]
		default:
			isIdle = !live.Has(next, in.A)
		}
		if isIdle {
			d.jump(pc, next)
			dropped = true
		}
	}
	return dropped
}

// futures numbers the instructions, so that all goes alike from any two of one number.
func (d *draft) futures() []int32 {
	type future struct {
		code.Instr
		origin, next int32
		args         string
	}
	numbers, known := make([]int32, d.End), map[future]int32{}
	var number func(pc int32) int32
	number = func(pc int32) int32 {
		pc = d.past(pc)
		if numbers[pc] != 0 {
			return numbers[pc]
		}
		numbers[pc] = pc + 1 // which is what a loop that comes back here gets
		f := future{Instr: d.Instrs[pc], origin: d.origins[pc]}
		if args := d.Infos[pc].Args; len(args) > 0 {
			f.args = fmt.Sprint(args)
		}
		if f.Jumps() {
			f.N = number(f.N)
		}
		if f.GoesOn() {
			f.next = number(pc + 1)
		}
		if _, exists := known[f]; !exists {
			known[f] = pc + 1
		}
		numbers[pc] = known[f]
		return numbers[pc]
	}
	for pc := range d.End {
		numbers[pc] = number(pc)
	}
	return numbers
}

// pastIdleLoop returns where to go on in place of a loop over fighters, if nothing would show that it had run.
func (d *draft) pastIdleLoop(start int32, live *liveness.Sets, futures []int32) (after int32, isIdle bool) {
	body, ends := []int32{d.Instrs[start].N}, []int32{}
	for i := 0; i < len(body); i++ {
		pc := body[i]
		in := &d.Instrs[pc]
		switch {
		case in.Op == code.Iterated && in.B == d.Instrs[start].A+2:
			ends = append(ends, pc+1)
			continue
		case d.origins[pc] != harmless:
			return 0, false
		}
		if in.Jumps() && !slices.Contains(body, in.N) {
			body = append(body, in.N)
		}
		if in.GoesOn() && !slices.Contains(body, pc+1) {
			body = append(body, pc+1)
		}
	}
	for _, end := range ends {
		shows := func(pc int32) bool {
			in := &d.Instrs[pc]
			return (in.Results() > 0 || in.ReadsA() || in.TurnsLoop()) && live.Has(end, in.A)
		}
		if futures[end] != futures[ends[0]] || slices.ContainsFunc(body, shows) {
			return 0, false
		}
	}
	return slices.Min(append(ends, d.End)), len(ends) > 0
}
