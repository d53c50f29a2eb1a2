package vm

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
)

// order compares two values if that is simple. With ordered false, it need only tell whether they are equal.
func (m *Machine) order(x, y Value, ordered bool, depth int) (sign int, known bool) {
	a, aIsNumber := x.Number()
	b, bIsNumber := y.Number()
	tag := x.Tag()
	switch {
	case aIsNumber && bIsNumber:
		return bit(a > b) - bit(a < b), a == a && b == b
	case tag == value.TagText && y.Tag() == tag && ordered:
		return strings.Compare(m.Text(x), m.Text(y)), true
	case x.IsSequence() && y.Tag() == tag:
		xs, ys := m.Items(x), m.Items(y)
		m.fuel -= min(len(xs), len(ys))
		if depth > 4 || m.fuel < -fuelBetweenChecks {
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
		return bit(x > y) - bit(x < y), x != value.None && y != value.None && tag == value.TagConstant && y.Tag() == tag
	}
	// Of different kinds, only a number and a vast number can be equal.
	return bit(x != y), x.IsAtom() && y.IsAtom() || tag != value.TagBoxed && y.Tag() != value.TagBoxed && tag != y.Tag()
}

func (m *Machine) holds(op syntax.Token, x, y Value) (bool, error) {
	if op == syntax.IN {
		return m.contains(y, x)
	}
	sign, known := m.order(x, y, op != syntax.EQL && op != syntax.NEQ, 0)
	if !known {
		v, err := m.foreignOperator(op, x, y)
		return v == value.True, err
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
	switch container.Tag() {
	case value.TagTuple, value.TagList:
		items := m.Items(container)
		m.fuel -= len(items)
		for _, item := range items {
			if item == x {
				return true, nil
			} else if max(item, x).IsAtom() {
				continue
			}
			if equal, err := m.holds(syntax.EQL, item, x); equal || err != nil {
				return equal, err
			} else if m.fuel < -maxFuel {
				return false, errEndless
			}
		}
		return false, nil
	case value.TagText:
		if x.Tag() == value.TagText {
			return strings.Contains(m.Text(container), m.Text(x)), nil
		}
	case value.TagRange:
		if r := m.Items(container); x.Tag() == value.TagInt && r[1] == 1 {
			return r[0].Int() <= x.Int() && x.Int() < r[3].Int(), nil
		}
	case value.TagDict, value.TagSet:
		if at, err := m.find(m.Object(container), x); err == nil {
			return at >= 0, nil
		}
	}
	if v, isRecord := m.part(container, x); isRecord {
		return v != value.Unbound, nil
	}
	v, err := m.foreignOperator(syntax.IN, x, container)
	return v == value.True, err
}

func (m *Machine) operate(token syntax.Token, x, y Value) (Value, error) {
	op := code.BaseOperator(token)
	a, aIsNumber := x.Number()
	b, bIsNumber := y.Number()
	switch {
	case aIsNumber && bIsNumber:
		if v, ok := arithmeticOf(op, a, b, (x|y).Tag() == value.TagInt); ok {
			return v, nil
		}
	case op == syntax.PLUS && x.Tag() == value.TagText && y.Tag() == value.TagText:
		m.fuel -= textCost
		return m.newText(m.Text(x) + m.Text(y)), nil
	case token == syntax.PLUS_EQ && x.Tag() == value.TagList:
		if items, isIterable := m.elements(y); isIterable && m.Object(x).IsMutable() {
			return x, m.extend(m.Object(x), items)
		}
		return m.foreignChange(inPlaceAdd, x, y)
	case token == syntax.PIPE_EQ && x.Tag() == value.TagDict:
		return m.foreignChange(inPlaceUnion, x, y)
	case op == syntax.PLUS && x.IsSequence() && x.Tag() == y.Tag():
		if err := m.reserve(8 * (len(m.Items(x)) + len(m.Items(y)))); err != nil {
			return 0, err
		}
		v := m.sequence(x.Tag(), m.Items(x))
		return v, m.extend(m.Object(v), m.Items(y))
	case op == syntax.STAR && y.IsSequence() && x.Tag() == value.TagInt:
		x, y = y, x
		fallthrough
	case op == syntax.STAR && x.IsSequence() && y.Tag() == value.TagInt:
		items, times := m.Items(x), max(0, int(y.Int()))
		if err := m.reserve(8 * len(items) * times); err != nil {
			return 0, err
		}
		v, o := m.Alloc(x.Tag())
		o.Items = slices.Grow(o.Items, len(items)*times)
		for len(o.Items) < len(items)*times {
			o.Items = append(o.Items, items...)
		}
		m.fuel -= len(o.Items) + objectCost
		return v, nil
	}
	if v, done := m.combine(op, x, y); done {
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
		return value.Float(a / b), true
	default:
		return 0, false
	}
	if whole {
		return value.Int(int32(f)), math.Abs(f) <= math.MaxInt32
	}
	return value.Float(f), true
}

func (m *Machine) extend(o *value.Object, items []Value) error {
	if err := m.reserve(8 * (len(o.Items) + len(items))); err != nil {
		return err
	}
	o.Items = append(o.Items, items...)
	m.fuel -= len(items)
	return nil
}

func (m *Machine) unary(op syntax.Token, x Value) (Value, error) {
	if op == syntax.MINUS && x.Tag() == value.TagInt && x.Int() != math.MinInt32 {
		return value.Int(-x.Int()), nil
	}
	return m.foreign([]Value{x}, false, func(args starlark.Tuple, _ int) (starlark.Value, error) {
		return starlark.Unary(op, args[0])
	})
}

// offset returns where an index points in a list or tuple.
func (m *Machine) offset(x, i Value) (at int, ok bool) {
	if !x.IsSequence() || i.Tag() != value.TagInt {
		return 0, false
	}
	n := len(m.Items(x))
	at = int(i.Int())
	if at < 0 {
		at += n
	}
	return at, at >= 0 && at < n
}

func (m *Machine) index(x, i Value) (Value, error) {
	if at, ok := m.offset(x, i); ok {
		return m.Items(x)[at], nil
	}
	if x.Tag() == value.TagDict {
		if at, err := m.find(m.Object(x), i); err != nil {
			return 0, err
		} else if at >= 0 {
			return m.Items(x)[at+value.EntryValue], nil
		}
	}
	if v, isRecord := m.part(x, i); isRecord && v != value.Unbound {
		return v, nil
	}
	return m.foreignSnippet(getIndex, x, i)
}

func (m *Machine) setIndex(x, i, v Value) (err error) {
	if at, ok := m.offset(x, i); ok && x.Tag() == value.TagList && m.Object(x).IsMutable() {
		m.Items(x)[at] = v
	} else if x.Tag() == value.TagDict && m.Object(x).IsMutable() {
		_, err = m.put(m.Object(x), i, v)
	} else {
		_, err = m.foreignChange(setIndex, x, i, v)
	}
	return err
}

func (m *Machine) slice(x, from, to, step Value) (Value, error) {
	isUsual := func(end Value) bool { return end == value.None || end.Tag() == value.TagInt }
	if x.IsSequence() && from == value.None && to == value.None && step == value.Int(-1) {
		return m.reversed(x.Tag(), m.Items(x)), nil
	} else if !x.IsSequence() || step != value.None || !isUsual(from) || !isUsual(to) {
		return m.foreignSnippet(getSlice, x, from, to, step)
	}
	items := m.Items(x)
	end := func(v Value, otherwise int) int {
		if v == value.None {
			return otherwise
		} else if v.Int() < 0 {
			return max(0, len(items)+int(v.Int()))
		}
		return min(len(items), int(v.Int()))
	}
	start := end(from, 0)
	return m.sequence(x.Tag(), items[start:max(start, end(to, len(items)))]), nil
}
