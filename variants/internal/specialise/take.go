package specialise

import (
	"slices"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// nowhere follows an instruction that never goes on.
const nowhere = -1

// maxUnrolled is the most turns of a loop that is unrolled. A longer one would use up the versions.
const maxUnrolled = 8

// take copies an instruction, or what it comes to. It brings the facts past it, and returns the next.
func (c *copier) take(pc int32, known facts) (next int32) {
	in := c.m.Instrs[pc]
	if next, isSure := c.next(pc, known); isSure {
		return next
	}
	if next, isUnrolled := c.unroll(pc, known); isUnrolled {
		return next
	}
	if in.Op == code.Recall && c.isForeseen(c.m.Infos[pc], known) {
		c.assign(known, in.A+1, value.None)
		return pc + 1
	} else if in.Op == code.Remember && c.fact(known, in.C) == value.None {
		return pc + 1
	}
	if results := c.results(pc, known); results != nil {
		for i, fact := range results {
			c.assign(known, in.A+code.Register(i), fact)
		}
		return pc + 1
	}
	if whose := c.fact(known, in.B); in.Op == code.SetMark {
		to := c.fact(known, in.C)
		if isFighter(whose) && isExact(to) && to == c.cell(whose, in.N) {
			return pc + 1
		}
		c.changes = append(c.changes, markChange{in.N, whose, either(to, isWhole)})
	}
	callsOut, callee := c.mayCallOut(pc, known), c.m.Infos[pc].Name
	rollsFunction := callee == "roll" && in.Op != code.Die && c.fact(known, in.B).Tag() != value.TagText
	c.callsOut = c.callsOut || callsOut
	c.mayDecide = c.mayDecide || callsOut || rollsFunction || (in.Op == code.CallValue || in.Op == code.Native) && words.IsDecision(c.m.NameOf(c.fact(known, in.B)))
	return c.keep(pc, known)
}

// isForeseen reports that all that a calculation loops over is known, so it is better unrolled than looked up.
func (c *copier) isForeseen(recall *code.Info, known facts) bool {
	for i, r := range recall.Args {
		fact := c.fact(known, r)
		if recall.Cells[i] != code.Itself {
			fact = c.cell(fact, recall.Cells[i])
		}
		if recall.Looped[i] && !isExact(fact) && !isNew(fact) {
			return false
		}
	}
	return true
}

// keep copies an instruction that must be taken in play.
func (c *copier) keep(pc int32, known facts) (next int32) {
	in, result, origin := c.m.Instrs[pc], c.kindOfResult(pc, known), pc
	if c.isHarmless(pc, known) {
		origin = harmless
	}
	copied, info := c.simplified(pc, known)
	at := c.out.add(copied, info, origin)
	if !onlyLooks(in.Op) {
		for _, r := range c.operands(pc) {
			known.escape(c.fact(known, r))
		}
	}
	switch {
	case in.Op == code.Next:
		c.set(known, in.B+1, 1, varies)
	case in.Op == code.RangeNext:
		c.set(known, in.B, 2, varies)
	case in.Op == code.Iterate:
		c.set(known, in.A, 3, varies)
		c.set(known, in.A, 1, result)
	case in.Op == code.Prefer:
		c.set(known, in.A, 2, varies)
	case in.Op == code.AddTo, in.Op == code.ByPoints:
		c.set(known, in.A, 1, result)
	default:
		c.set(known, in.A, in.Results(), result)
	}
	switch {
	case in.TurnsLoop(): // which gives its variable a value only when it turns
		turning := slices.Clone(known)
		c.set(turning, in.A, 1, result)
		c.jumps = append(c.jumps, jump{at, pc, c.versionAt(in.N, turning)})
	case in.Op == code.RangeStart, in.Op == code.Iterate: // the foot of the loop is copied next
		c.out.Instrs[at].N = at + 1
		return in.N
	case in.Jumps():
		c.jumps = append(c.jumps, jump{at, pc, c.versionAt(in.N, known)})
	}
	if !in.GoesOn() {
		return nowhere
	}
	return pc + 1
}

// onlyLooks reports that an instruction neither changes nor keeps a list that it is given, other than in A.
func onlyLooks(op code.Opcode) bool {
	switch op {
	case code.Move, code.Index, code.Slice, code.Length, code.Unpack, code.Pick, code.Recall,
		code.If, code.Unless, code.IfEqual, code.IfUnequal, code.IfBinary:
		return true
	}
	return false
}

// operands lists the registers that an instruction reads.
func (c *copier) operands(pc int32) []code.Register {
	in, all := &c.m.Instrs[pc], append(c.room[:0], c.m.Infos[pc].Args...)
	if in.ReadsA() {
		all = append(all, in.A)
	}
	if in.ReadsB() {
		all = append(all, in.B)
	}
	if in.ReadsC() {
		all = append(all, in.C)
	}
	c.room = all
	return all
}

func (c *copier) fact(known facts, r code.Register) value.Value {
	switch {
	case c.Owns(r):
		return known[r-c.Base]
	case r >= code.FirstConstant:
		return c.m.Regs[r]
	}
	return varies
}

func (c *copier) set(known facts, first, count code.Register, fact value.Value) {
	for r := first; r < first+count && c.Owns(r); r++ {
		known[r-c.Base] = fact
	}
}

// assign gives a register a value that is known. Mostly nothing will read it, and then that is taken out again.
func (c *copier) assign(known facts, to code.Register, fact value.Value) {
	if !c.Owns(to) { // the result of a call that stands alone
		return
	}
	known[to-c.Base] = fact
	v := fact
	if isNew(fact) {
		v = contents(fact)
	}
	from, hasRoom := c.registerFor(v)
	if !hasRoom {
		c.m.Constants, from = append(c.m.Constants, v), to
		c.out.add(code.Instr{Op: code.Constant, A: to, N: int32(len(c.m.Constants) - 1)}, noInfo, harmless)
	}
	if isNew(fact) && len(c.m.Heap.Items(v)) == 0 { // which is quicker than Filled
		c.out.add(code.Instr{Op: code.List, A: to, N: int32(fact.Tag() - value.NoTag)}, noInfo, harmless)
	} else if isNew(fact) {
		c.out.add(code.Instr{Op: code.Filled, A: to, B: from, N: int32(fact.Tag() - value.NoTag)}, noInfo, harmless)
	} else {
		c.out.add(code.Instr{Op: code.Move, A: to, B: from}, noInfo, harmless)
	}
}

// unroll takes a part of a loop whose turns are known.
func (c *copier) unroll(pc int32, known facts) (next int32, isUnrolled bool) {
	in := &c.m.Instrs[pc]
	b, turn := c.fact(known, in.B), value.Value(0)
	switch in.Op {
	case code.RangeStart:
		to := c.fact(known, in.C)
		turns := int64(to.Int()) - int64(b.Int())
		if (b|to).Tag() != value.TagInt || turns > maxUnrolled {
			return 0, false
		}
		c.turns[in.N] = max(c.turns[in.N], int32(max(0, turns)))
		c.assign(known, in.A, b)
		c.assign(known, in.A+1, to)
	case code.Iterate:
		items := c.loopItems(pc, known)
		if items == varies || len(c.m.Heap.Items(items)) > maxUnrolled {
			return 0, false
		}
		c.turns[in.N] = max(c.turns[in.N], int32(len(c.m.Heap.Items(items))))
		for i, v := range []value.Value{items, 0, items} {
			c.assign(known, in.A+code.Register(i), v)
		}
	case code.RangeNext:
		if turn = c.fact(known, in.B+1); !isExact(b) || !isExact(turn) {
			return 0, false
		} else if b.Int() >= turn.Int() {
			return pc + 1, true
		}
		c.assign(known, in.A, b)
		c.assign(known, in.B, value.Int(b.Int()+1))
	case code.Next:
		if turn = c.fact(known, in.B+1); !isExact(b) || !isExact(turn) {
			return 0, false
		} else if int(turn) >= len(c.m.Heap.Items(b)) {
			return pc + 1, true
		}
		c.assign(known, in.A, c.m.Heap.Items(b)[turn])
		c.assign(known, in.B+1, turn+1)
	case code.Iterated:
		return pc + 1, isExact(b)
	default:
		return 0, false
	}
	return in.N, true
}

// loopItems returns a frozen list or tuple of what an Iterate would go through, or varies.
func (c *copier) loopItems(pc int32, known facts) value.Value {
	in := &c.m.Instrs[pc]
	over := c.fact(known, in.B)
	if isNew(over) { // it would have to be locked, if the loop could still reach it
		for i, fact := range known {
			if r := c.Base + code.Register(i); fact == over && c.live.Has(in.N, r) && r-in.A > 2 {
				return varies
			}
		}
	}
	var entries []value.Value
	switch over.Tag() {
	case value.TagTuple, value.TagList:
		return over
	case tagNewList:
		return contents(over)
	case tagNewDict:
		entries = c.m.Heap.Items(contents(over))
	case value.TagDict:
		entries = c.m.Heap.Items(over)
	default:
		return varies
	}
	var keys []value.Value
	for entry := range slices.Chunk(entries, value.EntrySize) {
		keys = append(keys, entry[value.EntryKey])
	}
	return c.factOfItems(value.TagTuple, keys)
}

// mayCallOut reports that an instruction may lead to a function of the file's that sets a mark.
func (c *copier) mayCallOut(pc int32, known facts) bool {
	in, info := &c.m.Instrs[pc], c.m.Infos[pc]
	isRoll := info.Name == "roll" && info.Builtin != 0 && len(info.Args) > 0
	if isRoll && c.m.ValuesSetMarks && c.fact(known, info.Args[0]).Tag() != value.TagText {
		return true // it may be roll(function)
	}
	if in.Op != code.CallValue && info.StandsFor != code.CallValue {
		return in.Op == code.Call
	}
	name := c.m.NameOf(c.fact(known, in.B))
	hasKey := slices.Contains(info.Names, "key") || name == "sorted" && len(info.Args)-len(info.Names) > 1
	return name == "" || name == "roll" && !isRoll || hasKey || info.Star || info.StarStar
}
