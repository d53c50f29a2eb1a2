package liveness

import (
	"slices"

	"riposte/variants/internal/code"
)

// orders is where the order of a list matters outside the instruction in hand.
type orders struct {
	params [][]bool // by routine
	result bool     // of the routine in hand
	needed *Sets    // in the routine in hand
}

// addOrdered takes an instruction to which the order of only some operands
// matters, and adds those to the set. It returns false for any other.
func (s *Sets) addOrdered(set []uint64, pc int32, resultMatters bool) bool {
	in, info := &s.code.Instrs[pc], s.code.Infos[pc]
	switch in.Op {
	case code.Move, code.Iterate:
		s.addIf(resultMatters, set, in.B)
	case code.Append, code.IfBinary: // the item, and not the list that it joins or is looked for in
		s.addIf(true, set, in.B)
	case code.Return:
		s.addIf(s.orders.result, set, in.B)
	case code.Call:
		for i, arg := range info.Args {
			s.addIf(s.orders.params[in.N][i], set, arg)
		}
	case code.Next:
		lastItemIsUsed := s.orders.needed.Has(pc+1, in.A)
		passesOrderOn := slices.ContainsFunc(info.OrderTo, func(r code.Register) bool { return s.Has(pc+1, r) })
		s.addIf(!info.Orderless || lastItemIsUsed || passesOrderOn, set, in.B)
	case code.Add: // of lists; += changes one that others may hold
		s.addIf(resultMatters, set, in.B)
		s.addIf(resultMatters || info.Token != code.BaseOperator(info.Token), set, in.C)
	case code.Method:
		if info.Name != "append" {
			return false
		}
		s.addIf(true, set, info.Args...)
	case code.CallValue:
		return ignoresOrder(info)
	case code.If, code.Unless, code.Iterated, code.Length, code.Check:
	default:
		return false
	}
	return true
}

func ignoresOrder(call *code.Info) bool {
	if call.Star || call.StarStar || slices.Contains(call.Names, "key") {
		return false
	}
	switch call.Name {
	case "sorted":
		return len(call.Args)-len(call.Names) == 1
	case "sum", "min", "max", "any", "all":
		return len(call.Args) == 1
	}
	return false
}

// MarkPauses fills in what a snapshot must hold wherever a run can pause, and which
// routines may roll. escapes says, by routine, whether it can be called other than by its name.
func MarkPauses(c *code.Code, escapes []bool) {
	needed := make([]*Sets, c.General) // the other routines never pause
	for i := range needed {
		needed[i] = walk(c, &c.Routines[i], isNeeded, nil)
	}
	for i, ordered := range followCalls(c, needed, escapes) {
		live := func(pc int32, except ...code.Register) (all []code.Live) {
			for _, member := range needed[i].Members(pc) {
				if !slices.Contains(except, member) {
					all = append(all, code.Live{Register: member, Ordered: ordered.Has(pc, member)})
				}
			}
			return all
		}
		r := &c.Routines[i]
		r.AtEntry = live(r.Entry)
		for pc := r.Entry; pc < r.End; pc++ {
			if in := &c.Instrs[pc]; in.CanPause() {
				c.Infos[pc].Before = live(pc)
				c.Infos[pc].After = live(pc+1, in.A)
				c.Infos[pc].Orderless = in.Op == code.Hand && !ordered.Has(in.N, in.A)
			}
		}
	}
}

// followCalls settles what depends on other routines: where order matters, and which may roll.
// Each answer starts as no, and a routine is walked again when one that it uses turns to yes.
func followCalls(c *code.Code, needed []*Sets, escapes []bool) (ordered []*Sets) {
	ordered = make([]*Sets, c.General)
	results := slices.Clone(escapes) // an unknown caller may do anything with what it gets
	params := make([][]bool, c.General)
	callers := make([][]int32, c.General)
	var pending []int32
	for i, r := range c.Routines[:c.General] {
		params[i] = make([]bool, len(r.Params))
		pending = append(pending, int32(i))
		for _, in := range c.Instrs[r.Entry:r.End] {
			if in.Op == code.Call {
				callers[in.N] = append(callers[in.N], int32(i))
			}
		}
	}
	isPending := slices.Repeat([]bool{true}, len(pending))
	raise := func(answer *bool, to bool, affected ...int32) {
		if !to || *answer {
			return
		}
		*answer = true
		for _, i := range affected {
			if !isPending[i] {
				isPending[i] = true
				pending = append(pending, i)
			}
		}
	}
	for len(pending) > 0 {
		i := pending[0]
		pending, isPending[i] = pending[1:], false
		r := &c.Routines[i]
		ordered[i] = walk(c, r, isOrdered, &orders{params, results[i], needed[i]})
		for p := range r.Params {
			raise(&params[i][p], ordered[i].Has(r.Entry, r.Base+code.Register(p)), callers[i]...)
		}
		for pc := r.Entry; pc < r.End; pc++ {
			switch in := &c.Instrs[pc]; {
			case in.Op == code.Call:
				raise(&results[in.N], ordered[i].Has(pc+1, in.A), in.N)
				raise(&r.MayRoll, c.Routines[in.N].MayRoll, callers[i]...)
			case in.CanPause(): // a call with no name could be of anything
				raise(&r.MayRoll, slices.Contains([]string{"", "roll", "rolls", "pick", "draw"}, c.Infos[pc].Name), callers[i]...)
			}
		}
	}
	return ordered
}
