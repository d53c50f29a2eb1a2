package vm

import (
	"slices"
)

// Two states of a run are the same if they agree on the registers that are
// still needed. That is liveness, found by going backwards through a routine
// until nothing changes. The same walk finds the lists whose order is still
// needed: dice that will only be sorted or counted can be merged in any order.

// question is what a walk asks of each register.
type question uint8

const (
	isRead    question = iota
	isNeeded           // read by anything but print
	isOrdered          // read by something to which a list's order matters
)

// flow is the answers for one routine: a set of registers before each instruction.
type flow struct {
	*code
	*routine
	question
	width int
	sets  []uint64
	calls *callOrders
}

// callOrders says, by routine, whether order matters in what it returns and in each parameter.
type callOrders struct {
	result []bool
	params [][]bool
	needed *flow // of the routine in hand
}

func (f *flow) set(pc int32) []uint64 { return f.sets[int(pc-f.entry)*f.width:][:f.width] }

func (f *flow) has(set []uint64, r register) bool {
	at := r - f.base
	return at < f.size && set[at/64]>>(at%64)&1 != 0
}

func (f *flow) mark(set []uint64, on bool, registers ...register) {
	for _, r := range registers {
		if at := r - f.base; at < f.size && on {
			set[at/64] |= 1 << (at % 64)
		} else if at < f.size {
			set[at/64] &^= 1 << (at % 64)
		}
	}
}

func (c *code) walk(r *routine, q question, calls *callOrders) *flow {
	f := &flow{code: c, routine: r, question: q, width: int(r.size)/64 + 1, calls: calls}
	f.sets = make([]uint64, int(r.end-r.entry+1)*f.width)
	set := make([]uint64, f.width)
	for changed := true; changed; {
		changed = false
		for pc := r.end - 1; pc >= r.entry; pc-- {
			f.before(set, pc)
			if !slices.Equal(set, f.set(pc)) {
				changed = true
				copy(f.set(pc), set)
			}
		}
	}
	return f
}

// before works out an instruction's set from those of the ones that can follow it.
func (f *flow) before(set []uint64, pc int32) {
	in, n := &f.instrs[pc], f.notes[pc]
	does := operands[in.op]
	clear(set)
	if does&jumps != 0 {
		copy(set, f.set(in.n))
	}
	if in.op == opNext || in.op == opRangeNext || in.op == opByPoints { // these write only when they jump
		f.mark(set, false, in.a)
	}
	for i := 0; does&stops == 0 && i < len(set); i++ {
		set[i] |= f.set(pc + 1)[i]
	}
	resultMatters := f.has(set, in.a)
	for i := range in.results() {
		f.mark(set, false, in.a+i)
	}
	if f.question == isOrdered && f.ignoresOrder(set, pc, resultMatters) || f.question != isRead && in.op == opPrint {
		return
	}
	for operand, r := range [...]register{readsA: in.a, readsB: in.b, readsC: in.c} {
		if operand&(operand-1) == 0 && int(does)&operand != 0 {
			f.mark(set, true, r)
		}
	}
	f.mark(set, true, n.args...)
	switch in.op {
	case opNext, opRangeNext:
		f.mark(set, true, in.b+1)
	case opPrefer:
		f.mark(set, true, in.a+1)
	}
}

// ignoresOrder handles the instructions that care about the order of only some of what they read.
func (f *flow) ignoresOrder(set []uint64, pc int32, resultMatters bool) bool {
	in, n := &f.instrs[pc], f.notes[pc]
	need := func(r register, matters bool) {
		if matters {
			f.mark(set, true, r)
		}
	}
	switch in.op {
	case opMove, opIterate:
		need(in.b, resultMatters)
	case opAppend:
		need(in.b, true)
	case opReturn:
		need(in.b, f.calls.result[f.number(f.routine)])
	case opCall:
		for i, arg := range n.args {
			need(arg, f.calls.params[in.n][i])
		}
	case opNext:
		after := f.set(pc + 1)
		need(in.b, !n.orderless || f.has(f.calls.needed.set(pc+1), in.a) || slices.ContainsFunc(n.orderTo, func(r register) bool { return f.has(after, r) }))
	case opIfBinary: // x in list
		need(in.b, true)
	case opAdd: // list + list
		need(in.b, resultMatters)
		need(in.c, resultMatters || n.token != plainOperator(n.token))
	case opMethod:
		if n.name != "append" {
			return false
		}
		f.mark(set, true, n.args...)
	case opCallValue:
		return len(n.args) > 0 && !n.star && !n.starStar && !slices.Contains(n.names, "key") &&
			(n.name == "sorted" && len(n.args)-len(n.names) == 1 || len(n.args) == 1 && slices.Contains([]string{"sum", "min", "max", "any", "all"}, n.name))
	case opIf, opUnless, opIterated, opLength, opCheck:
	default:
		return false
	}
	return true
}

func (c *code) number(r *routine) int {
	at, _ := slices.BinarySearchFunc(c.routines, r.entry, func(other routine, entry int32) int { return int(other.entry - entry) })
	return at
}

func (f *flow) members(set []uint64) (all []register) {
	for r := f.base; r < f.base+f.size; r++ {
		if f.has(set, r) {
			all = append(all, r)
		}
	}
	return all
}

// liveAtEntry lists the registers that a routine may read before it writes them.
func (c *code) liveAtEntry(r *routine) []register {
	f := (&code{instrs: c.instrs, notes: c.notes}).walk(r, isRead, nil)
	return f.members(f.set(r.entry))
}

func (in *instr) canStop() bool {
	return slices.Contains([]opcode{opCall, opCallValue, opDie, opRoll, opPick}, in.op)
}

// analyse notes what a snapshot must hold wherever a run can stop. escapes
// says, by routine, whether it can be called other than by its name.
func (c *code) analyse(escapes []bool) {
	all := c.routines
	c.routines = all[:c.general] // the others are never stopped
	defer func() { c.routines = all }()
	calls := &callOrders{result: slices.Clone(escapes), params: make([][]bool, len(c.routines))}
	needs, orders := make([]*flow, len(c.routines)), make([]*flow, len(c.routines))
	callers := make([][]int32, len(c.routines))
	var pending []int32 // the routines whose answers may be out of date
	for i := range c.routines {
		r := &c.routines[i]
		calls.params[i], needs[i], pending = make([]bool, len(r.params)), c.walk(r, isNeeded, nil), append(pending, int32(i))
		for _, in := range c.instrs[r.entry:r.end] {
			if in.op == opCall {
				callers[in.n] = append(callers[in.n], int32(i))
			}
		}
	}
	isPending := slices.Repeat([]bool{true}, len(pending))
	raise := func(flag *bool, to bool, affected ...int32) {
		if !to || *flag {
			return
		}
		*flag = true
		for _, i := range affected {
			if !isPending[i] {
				isPending[i], pending = true, append(pending, i)
			}
		}
	}
	for len(pending) > 0 {
		i := pending[0]
		pending, isPending[i], calls.needed = pending[1:], false, needs[i]
		r := &c.routines[i]
		f := c.walk(r, isOrdered, calls)
		orders[i] = f
		for p := range r.params {
			raise(&calls.params[i][p], f.has(f.set(r.entry), r.base+register(p)), callers[i]...)
		}
		for pc := r.entry; pc < r.end; pc++ {
			switch in, name := &c.instrs[pc], c.notes[pc].name; {
			case in.op == opCall:
				raise(&calls.result[in.n], f.has(f.set(pc+1), in.a), in.n)
				raise(&r.mayRoll, c.routines[in.n].mayRoll, callers[i]...)
			case in.canStop():
				raise(&r.mayRoll, slices.Contains([]string{"", "roll", "rolls", "pick"}, name), callers[i]...)
			}
		}
	}

	for i := range c.routines {
		r, needed := &c.routines[i], needs[i]
		live := func(pc int32, except ...register) (all []liveRegister) {
			for _, member := range needed.members(needed.set(pc)) {
				if !slices.Contains(except, member) {
					all = append(all, liveRegister{member, orders[i].has(orders[i].set(pc), member)})
				}
			}
			return all
		}
		r.atEntry = live(r.entry)
		for pc := r.entry; pc < r.end; pc++ {
			if in := &c.instrs[pc]; in.canStop() {
				c.notes[pc].before, c.notes[pc].after = live(pc), live(pc+1, in.a)
			}
		}
	}
}
