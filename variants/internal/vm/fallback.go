package vm

import (
	"errors"
	"fmt"

	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

const maxRange = words.MaxRange

// fallback takes an instruction that the hot loop left, and returns the next.
func (m *Machine) fallback(pc int32) (next int32, err error) {
	m.pc, next = pc, pc
	if m.fuel >= 0 {
		next, err = m.execute(pc)
		if m.mode == Playing { // listing has its own rates
			m.fuel -= fallbackCost
		}
	}
	if err == nil && m.fuel < 0 {
		err = m.checkpoint()
	}
	if err == nil {
		return next, nil
	}
	m.pc = pc
	if m.signal != nil { // as at every roll, while listing
		return 0, m.signal
	}
	at := m.Infos[pc].Pos
	if _, found := errors.AsType[*noMethod](err); found {
		at = m.Infos[pc].Dot
	}
	return 0, m.failure(err, pc, at)
}

func (m *Machine) execute(pc int32) (next int32, err error) {
	in, info, r := &m.Instrs[pc], m.Infos[pc], m.Regs
	var v Value
	switch in.Op {
	case code.If, code.Unless:
		if m.Truth(r[in.B]) == (in.Op == code.If) {
			return in.N, nil
		}
		return pc + 1, nil
	case code.IfLess, code.IfAtMost, code.IfEqual, code.IfUnequal, code.IfBinary:
		holds, err := m.holds(info.Token, r[info.X], r[info.Y])
		if holds == info.Sense {
			return in.N, err
		}
		return pc + 1, err
	case code.Add, code.Subtract, code.Multiply, code.FloorDivide, code.Remainder, code.Binary:
		v, err = m.operate(info.Token, r[in.B], r[in.C])
	case code.AddTo:
		v = r[in.B]
		if v.IsBool() { // as in Python, so that successes can be summed
			v = Value(bit(v == value.True))
		}
		v, err = m.operate(syntax.PLUS, r[in.A], v)
	case code.Unary:
		v, err = m.unary(info.Token, r[in.B])
	case code.Format:
		v, err = m.format(r[in.B], info.Args)
	case code.Index:
		v, err = m.index(r[in.B], r[in.C])
	case code.SetIndex:
		return pc + 1, m.setIndex(r[in.A], r[in.B], r[in.C])
	case code.Slice:
		v, err = m.slice(r[in.B], r[info.Args[0]], r[info.Args[1]], r[info.Args[2]])

	case code.RangeStart:
		return in.N, m.startRange(in, info)
	case code.Iterate:
		return in.N, m.startLoop(in, info)
	case code.Prefer:
		better := syntax.LT
		if in.N < 0 {
			better = syntax.GT
		}
		beats, err := m.holds(better, r[in.C], r[in.A+1])
		if err != nil {
			return 0, fmt.Errorf("%s: %w", info.Name, err)
		} else if beats {
			r[in.A], r[in.A+1] = r[in.B], r[in.C]
		}
		return pc + 1, nil
	case code.ByPoints:
		return pc + 1, nil
	case code.Hand:
		return m.throwHand(pc)
	case code.Preferred: // of nothing, which the built-in refuses
		v, err = m.foreignCall(info.Builtin, []Value{m.sequence(value.TagList, nil)}, nil)
	case code.SortBy:
		if reverse := r[info.Args[0]]; !reverse.IsBool() {
			v, err = m.foreignCall(info.Builtin, []Value{r[in.B], reverse}, []string{"reverse"})
		} else {
			v, err = m.sortBy(m.Items(r[in.B]), m.Items(r[in.C]), reverse == value.True)
		}
	case code.Unpack:
		return pc + 1, m.unpack(r[in.A:][:in.N], r[in.B])

	case code.Call, code.CallValue, code.Native, code.Method,
		code.Die, code.Roll, code.Pick, code.Count, code.Hurt, code.Print, code.Min, code.Max, code.Abs, code.Length:
		return m.call(pc)
	case code.Return:
		return m.leave(r[in.B]), nil

	case code.Cell, code.Shared, code.Field, code.Weapon, code.HPLeft, code.Standing, code.Foes, code.Roster,
		code.Option, code.Round, code.Attr:
		v, err = m.attribute(in, info.Name)
	case code.SetMark, code.SetShared, code.SetAttr:
		return pc + 1, m.setAttribute(in, info.Name)

	case code.Constant:
		v = m.Constants[in.N]
	case code.Global:
		v, err = bound(m.globals[in.N], "global", info.Name)
	case code.SetGlobal:
		m.globals[in.N] = r[in.B]
		return pc + 1, nil
	case code.Check:
		_, err = bound(r[in.B], "local", info.Name)
		return pc + 1, err
	case code.NewCapture:
		v = m.sequence(value.TagCapture, []Value{r[in.B]})
	case code.GetCapture:
		v, err = bound(m.Items(r[in.B])[0], "local", info.Name)
	case code.SetCapture:
		m.Items(r[in.A])[0] = r[in.B]
		return pc + 1, nil
	case code.Function:
		v = m.gather(value.TagFunction, info.Args)
		m.Object(v).Routine = in.N
	case code.AsTuple:
		v = value.Tagged(value.TagTuple, r[in.B].Int())
	case code.Put:
		added, err := m.put(m.Object(r[in.A]), r[in.B], r[in.C])
		if err == nil && !added && in.N == 1 {
			err = fmt.Errorf("duplicate key: %v", m.Value(r[in.B]))
		}
		return pc + 1, err
	default:
		return pc, nil // it had run out of fuel, and the hot loop can take it now
	}
	if err == nil {
		r[in.A] = v
	}
	return pc + 1, err
}

func bound(v Value, scope, name string) (Value, error) {
	if v == value.Unbound {
		return 0, fmt.Errorf("%s variable %s referenced before assignment", scope, name)
	}
	return v, nil
}

func (m *Machine) gather(tag uint32, from []code.Register) Value {
	v, o := m.Alloc(tag)
	for _, r := range from {
		o.Items = append(o.Items, m.Regs[r])
	}
	m.fuel -= len(from) + objectCost
	return v
}

// startRange takes a range that is wrong, or empty with a vast end.
func (m *Machine) startRange(in *code.Instr, info *code.Info) error {
	args := []Value{m.Regs[in.B], m.Regs[in.C]}[2-len(info.Args):]
	_, err := m.foreignCall(info.Builtin, args, nil)
	m.Regs[in.A], m.Regs[in.A+1] = 0, 0
	return err
}

func (m *Machine) startLoop(in *code.Instr, info *code.Info) error {
	x := m.Regs[in.B]
	list, isIterable := m.listed(x)
	if !isIterable && info.Builtin != 0 {
		_, err := m.foreignCall(info.Builtin, []Value{x}, nil)
		return err
	} else if !isIterable {
		return fmt.Errorf("%s value is not iterable", m.typeOf(x))
	}
	if x.Tag() != value.TagDict && x.Tag() != value.TagSet {
		x = list
	}
	if o := m.Object(x); !o.Frozen {
		o.Iterating++
	}
	copy(m.Regs[in.A:], []Value{list, 0, x})
	return nil
}

func (m *Machine) unpack(into []Value, x Value) error {
	items, isIterable := m.elements(x)
	switch {
	case !isIterable:
		return fmt.Errorf("got %s in sequence assignment", m.typeOf(x))
	case len(items) > len(into):
		length, hasLength := m.Length(x)
		if !hasLength {
			length = -1
		}
		return fmt.Errorf("too many values to unpack (got %d, want %d)", length, len(into))
	case len(items) < len(into):
		return fmt.Errorf("too few values to unpack (got %d, want %d)", len(items), len(into))
	}
	copy(into, items)
	return nil
}
