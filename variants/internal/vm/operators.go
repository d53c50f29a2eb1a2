package vm

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// order compares two values if that is simple. With ordered false, it need only tell whether they are equal.
func (m *Machine) order(x, y Value, ordered bool, depth int) (sign int, known bool) {
	a, aIsNumber := x.number()
	b, bIsNumber := y.number()
	tag := x.tag()
	switch {
	case aIsNumber && bIsNumber:
		return bit(a > b) - bit(a < b), a == a && b == b
	case tag == tagText && y.tag() == tag && ordered:
		return strings.Compare(m.texts[x.int()], m.texts[y.int()]), true
	case x.isSequence() && y.tag() == tag:
		xs, ys := m.items(x), m.items(y)
		if m.fuel -= min(len(xs), len(ys)); depth > 4 || m.fuel < -stepsBetweenChecks {
			return 0, false
		}
		if !ordered && len(xs) != len(ys) {
			return 1, true
		}
		for i := range min(len(xs), len(ys)) {
			if sign, known := m.order(xs[i], ys[i], false, depth+1); !known {
				return 0, false
			} else if sign != 0 {
				return m.order(xs[i], ys[i], ordered, depth+1)
			}
		}
		return bit(len(xs) > len(ys)) - bit(len(xs) < len(ys)), true
	case ordered:
		return bit(x > y) - bit(x < y), x != none && y != none && tag == tagConstant && y.tag() == tag
	}
	// Of different kinds, only a number and a vast number can be equal.
	return bit(x != y), x.isAtom() && y.isAtom() || tag != tagBoxed && y.tag() != tagBoxed && tag != y.tag()
}

func (m *Machine) holds(op syntax.Token, x, y Value) (bool, error) {
	if op == syntax.IN {
		return m.contains(y, x)
	}
	sign, known := m.order(x, y, op != syntax.EQL && op != syntax.NEQ, 0)
	if !known {
		v, err := m.foreignOperator(op, x, y)
		return v == trueValue, err
	}
	switch op {
	case syntax.EQL:
		return sign == 0, nil
	case syntax.NEQ:
		return sign != 0, nil
	case syntax.LT:
		return sign < 0, nil
	case syntax.LE:
		return sign <= 0, nil
	case syntax.GT:
		return sign > 0, nil
	}
	return sign >= 0, nil
}

func (m *Machine) contains(container, x Value) (bool, error) {
	switch container.tag() {
	case tagTuple, tagList:
		items := m.items(container)
		m.fuel -= len(items)
		for _, item := range items {
			if item == x {
				return true, nil
			} else if max(item, x).isAtom() {
				continue
			}
			if equal, err := m.holds(syntax.EQL, item, x); equal || err != nil {
				return equal, err
			} else if m.fuel < -maxSteps {
				return false, errEndless
			}
		}
		return false, nil
	case tagDict, tagSet:
		if at, _, err := m.find(m.object(container), x); err == nil {
			return at >= 0, nil
		}
	}
	v, err := m.foreignOperator(syntax.IN, x, container)
	return v == trueValue, err
}

func (m *Machine) operate(token syntax.Token, x, y Value) (Value, error) {
	op := plainOperator(token)
	a, aIsNumber := x.number()
	b, bIsNumber := y.number()
	switch {
	case aIsNumber && bIsNumber:
		if v, ok := arithmeticOf(op, a, b, (x|y).tag() == tagInt); ok {
			return v, nil
		}
	case op == syntax.PLUS && x.tag() == tagText && y.tag() == tagText:
		m.fuel -= textSteps
		return m.text(m.texts[x.int()] + m.texts[y.int()]), nil
	case token == syntax.PLUS_EQ && x.tag() == tagList:
		if items, isIterable := m.elements(y); isIterable && m.object(x).isMutable() {
			return x, m.extend(m.object(x), items)
		}
		return m.foreignChange(inPlaceAdd, x, y)
	case token == syntax.PIPE_EQ && x.tag() == tagDict:
		return m.foreignChange(inPlaceUnion, x, y)
	case op == syntax.PLUS && x.isSequence() && x.tag() == y.tag():
		if err := m.reserve(8 * (len(m.items(x)) + len(m.items(y)))); err != nil {
			return 0, err
		}
		v := m.sequence(x.tag(), m.items(x))
		return v, m.extend(m.object(v), m.items(y))
	case op == syntax.STAR && y.isSequence() && x.tag() == tagInt:
		x, y = y, x
		fallthrough
	case op == syntax.STAR && x.isSequence() && y.tag() == tagInt:
		items, times := m.items(x), max(0, int(y.int()))
		if err := m.reserve(8 * len(items) * times); err != nil {
			return 0, err
		}
		v, o := m.alloc(x.tag())
		for o.items = slices.Grow(o.items, len(items)*times); len(o.items) < len(items)*times; {
			o.items = append(o.items, items...)
		}
		m.fuel -= len(o.items) + objectSteps
		return v, nil
	}
	return m.foreignOperator(op, x, y)
}

// arithmeticOf works in floats, which hold small whole numbers and their sums exactly.
func arithmeticOf(op syntax.Token, a, b float64, whole bool) (Value, bool) {
	var f float64
	switch {
	case op == syntax.PLUS:
		f = a + b
	case op == syntax.MINUS:
		f = a - b
	case op == syntax.STAR:
		f = a * b
	case op == syntax.SLASH && b != 0:
		return floatValue(a / b), true
	default:
		return 0, false
	}
	if whole {
		return smallInt(int32(f)), math.Abs(f) <= math.MaxInt32
	}
	return floatValue(f), true
}

func (m *Machine) extend(o *object, items []Value) error {
	if err := m.reserve(8 * (len(o.items) + len(items))); err != nil {
		return err
	}
	o.items = append(o.items, items...)
	m.fuel -= len(items)
	return nil
}

func (m *Machine) unary(op syntax.Token, x Value) (Value, error) {
	if op == syntax.MINUS && x.tag() == tagInt && x.int() != math.MinInt32 {
		return smallInt(-x.int()), nil
	}
	return m.foreign([]Value{x}, false, func(args starlark.Tuple, _ int) (starlark.Value, error) { return starlark.Unary(op, args[0]) })
}

// place returns where an index points in a list or tuple.
func (m *Machine) place(x, i Value) (at int, ok bool) {
	if !x.isSequence() || i.tag() != tagInt {
		return 0, false
	}
	n := len(m.items(x))
	if at = int(i.int()); at < 0 {
		at += n
	}
	return at, at >= 0 && at < n
}

func (m *Machine) index(x, i Value) (Value, error) {
	if at, ok := m.place(x, i); ok {
		return m.items(x)[at], nil
	}
	if x.tag() == tagDict {
		if at, _, err := m.find(m.object(x), i); err != nil {
			return 0, err
		} else if at >= 0 {
			return m.items(x)[at+entryValue], nil
		}
	}
	return m.foreignSnippet(getIndex, x, i)
}

func (m *Machine) setIndex(x, i, v Value) (err error) {
	if at, ok := m.place(x, i); ok && x.tag() == tagList && m.object(x).isMutable() {
		m.items(x)[at] = v
	} else if x.tag() == tagDict && m.object(x).isMutable() {
		_, err = m.put(m.object(x), i, v)
	} else {
		_, err = m.foreignChange(setIndex, x, i, v)
	}
	return err
}

func (m *Machine) slice(x, from, to, step Value) (Value, error) {
	if !x.isSequence() || step != none || from != none && from.tag() != tagInt || to != none && to.tag() != tagInt {
		return m.foreignSnippet(getSlice, x, from, to, step)
	}
	items := m.items(x)
	end := func(v Value, otherwise int) int {
		if v == none {
			return otherwise
		} else if v.int() < 0 {
			return max(0, len(items)+int(v.int()))
		}
		return min(len(items), int(v.int()))
	}
	start := end(from, 0)
	return m.sequence(x.tag(), items[start:max(start, end(to, len(items)))]), nil
}
