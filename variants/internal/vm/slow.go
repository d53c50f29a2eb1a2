package vm

import (
	"errors"
	"fmt"

	"go.starlark.net/syntax"

	"riposte/variants/internal/words"
)

const maxRange = words.MaxRange

// slow takes an instruction that the hot loop left, and returns the next.
func (m *Machine) slow(pc int32) (int32, error) {
	m.pc = pc
	next := pc
	var err error
	if m.fuel >= 0 {
		next, err = m.step(pc)
		m.fuel -= slowSteps * bit(m.mode == Playing) // listing has its own rates
	}
	if err == nil && m.fuel < 0 {
		err = m.checkpoint()
	}
	if err != nil && m.signal != nil { // as at every roll, while listing
		m.pc = pc
		return 0, m.signal
	} else if err != nil {
		at := m.notes[pc].pos
		if wrong := (*noMethod)(nil); errors.As(err, &wrong) {
			at = m.notes[pc].dot
		}
		m.pc = pc
		return 0, m.failure(err, pc, at)
	}
	return next, nil
}

func (m *Machine) step(pc int32) (next int32, err error) {
	in, n, r := &m.instrs[pc], m.notes[pc], m.regs
	var v Value
	switch in.op {
	case opIf, opUnless:
		if m.truth(r[in.b]) == (in.op == opIf) {
			return in.n, nil
		}
		return pc + 1, nil
	case opIfLess, opIfAtMost, opIfEqual, opIfUnequal, opIfBinary:
		holds, err := m.holds(n.token, r[n.x], r[n.y])
		if holds == n.sense {
			return in.n, err
		}
		return pc + 1, err
	case opAdd, opSubtract, opMultiply, opFloorDivide, opRemainder, opBinary:
		v, err = m.operate(n.token, r[in.b], r[in.c])
	case opAddTo:
		if v = r[in.b]; v == trueValue || v == falseValue { // as in Python, so that successes can be summed
			v = Value(bit(v == trueValue))
		}
		v, err = m.operate(syntax.PLUS, r[in.a], v)
	case opUnary:
		v, err = m.unary(n.token, r[in.b])
	case opFormat:
		v, err = m.format(r[in.b], n.args)
	case opIndex:
		v, err = m.index(r[in.b], r[in.c])
	case opSetIndex:
		return pc + 1, m.setIndex(r[in.a], r[in.b], r[in.c])
	case opSlice:
		v, err = m.slice(r[in.b], r[n.args[0]], r[n.args[1]], r[n.args[2]])

	case opRangeStart:
		return in.n, m.startRange(in, n)
	case opIterate:
		return in.n, m.startLoop(in, n)
	case opPrefer:
		beats, err := m.holds([]syntax.Token{syntax.GT, 0, syntax.LT}[in.n+1], r[in.c], r[in.a+1])
		if err != nil {
			return 0, fmt.Errorf("%s: %w", n.name, err)
		} else if beats {
			r[in.a], r[in.a+1] = r[in.b], r[in.c]
		}
		return pc + 1, nil
	case opByPoints:
		return pc + 1, nil
	case opPreferred: // of nothing, which the built-in refuses
		v, err = m.foreignCall(n.builtin, []Value{m.sequence(tagList, nil)}, nil)
	case opSortBy:
		if reverse := r[n.args[0]]; reverse != trueValue && reverse != falseValue {
			v, err = m.foreignCall(n.builtin, []Value{r[in.b], reverse}, []string{"reverse"})
		} else {
			v, err = m.sortBy(m.items(r[in.b]), m.items(r[in.c]), reverse == trueValue)
		}
	case opUnpack:
		return pc + 1, m.unpack(r[in.a:][:in.n], r[in.b])

	case opCall, opCallValue, opNative, opMethod, opDie, opRoll, opPick, opCount, opHurt, opPrint, opMin, opMax, opLength:
		return m.call(pc)
	case opReturn:
		return m.leave(r[in.b]), nil

	case opCell, opField, opWeapon, opHPLeft, opStanding, opFoes, opView, opOption, opAttr:
		v, err = m.attribute(in, n.name)
	case opSetMark, opSetAttr:
		return pc + 1, m.setAttribute(in, n.name)

	case opConstant:
		v = m.constants[in.n]
	case opGlobal:
		v, err = bound(m.globals[in.n], "global", n.name)
	case opSetGlobal:
		m.globals[in.n] = r[in.b]
		return pc + 1, nil
	case opCheck:
		_, err = bound(r[in.b], "local", n.name)
		return pc + 1, err
	case opNewCell:
		v = m.sequence(tagCell, []Value{r[in.b]})
	case opGetCell:
		v, err = bound(m.items(r[in.b])[0], "local", n.name)
	case opSetCell:
		m.items(r[in.a])[0] = r[in.b]
		return pc + 1, nil
	case opFunction:
		v = m.gather(tagFunction, n.args)
		m.object(v).routine = in.n
	case opAsTuple:
		v = tagged(tagTuple, r[in.b].int())
	case opPut:
		added, err := m.put(m.object(r[in.a]), r[in.b], r[in.c])
		if err == nil && !added && in.n == 1 {
			err = fmt.Errorf("duplicate key: %v", m.Value(r[in.b]))
		}
		return pc + 1, err
	default:
		return pc, nil // it had run out of fuel, and the hot loop can take it now
	}
	if err == nil {
		r[in.a] = v
	}
	return pc + 1, err
}

func bound(v Value, scope, name string) (Value, error) {
	if v == unbound {
		return 0, fmt.Errorf("%s variable %s referenced before assignment", scope, name)
	}
	return v, nil
}

func (m *Machine) gather(tag uint32, from []register) Value {
	v, o := m.alloc(tag)
	for _, r := range from {
		o.items = append(o.items, m.regs[r])
	}
	m.fuel -= len(from) + objectSteps
	return v
}

// startRange takes a range that is wrong, or empty with a vast end.
func (m *Machine) startRange(in *instr, n *note) error {
	args := []Value{m.regs[in.b], m.regs[in.c]}[2-len(n.args):]
	_, err := m.foreignCall(n.builtin, args, nil)
	m.regs[in.a], m.regs[in.a+1] = 0, 0
	return err
}

func (m *Machine) startLoop(in *instr, n *note) error {
	x := m.regs[in.b]
	list, isIterable := m.listed(x)
	if !isIterable && n.builtin != 0 {
		_, err := m.foreignCall(n.builtin, []Value{x}, nil)
		return err
	} else if !isIterable {
		return fmt.Errorf("%s value is not iterable", m.typeOf(x))
	}
	if x.tag() != tagDict && x.tag() != tagSet {
		x = list
	}
	if o := m.object(x); !o.frozen {
		o.iterating++
	}
	m.regs[in.a], m.regs[in.a+1], m.regs[in.a+2] = list, 0, x
	return nil
}

func (m *Machine) unpack(into []Value, x Value) error {
	items, isIterable := m.elements(x)
	switch {
	case !isIterable:
		return fmt.Errorf("got %s in sequence assignment", m.typeOf(x))
	case len(items) > len(into):
		length, hasLength := m.length(x)
		return fmt.Errorf("too many values to unpack (got %d, want %d)", []int{-1, length}[bit(hasLength)], len(into))
	case len(items) < len(into):
		return fmt.Errorf("too few values to unpack (got %d, want %d)", len(items), len(into))
	}
	copy(into, items)
	return nil
}
