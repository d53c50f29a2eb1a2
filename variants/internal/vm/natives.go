package vm

import (
	"math"
	"slices"
	"strconv"

	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// native is a built-in for its usual arguments. It returns errUnusual, having
// done nothing, for any others.
type native func(m *Machine, args []Value, names []string) (Value, error)

type unusual struct{}

func (unusual) Error() string { return "unusual arguments" }

var (
	errUnusual error = unusual{}
	natives    map[string]native
)

func init() { // an initialiser would refer to itself, through the calls that it makes
	natives = map[string]native{
		"roll": nativeRoll, "rolls": nativeRolls, "pick": nativePick, "draw": nativeDraw, "shuffle": nativeShuffle,
		"choose": nativeChoose, "choose_at_once": nativeChooseAtOnce,
		"hurt": nativeHurt, "heal": nativeHeal, "count": nativeCount, "print": nativePrint,
		"min": extreme(syntax.LT), "max": extreme(syntax.GT), "sum": nativeSum, "sorted": nativeSorted,
		"zip": nativeZip, "range": nativeRange, "enumerate": nativeEnumerate, "dict": nativeDict, "set": nativeSet, "getattr": nativeGetAttr,
		"floor": rounder(words.Floor), "ceil": rounder(words.Ceil), "round": rounder(words.Round), "int": rounder(math.Trunc),
		"len": ofOne(func(m *Machine, v Value) (Value, bool) {
			n, ok := m.Length(v)
			return Value(n), ok
		}),
		"str": ofOne(func(m *Machine, v Value) (Value, bool) {
			if v.Tag() == value.TagInt {
				v = m.newText(strconv.Itoa(int(v.Int())))
				m.fuel -= textCost
			}
			return v, v.Tag() == value.TagText
		}),
		"bool":  ofOne(func(m *Machine, v Value) (Value, bool) { return value.Bool(m.Truth(v)), true }),
		"list":  ofItems(func(m *Machine, items []Value) Value { return m.sequence(value.TagList, items) }),
		"tuple": ofItems(func(m *Machine, items []Value) Value { return m.sequence(value.TagTuple, items) }),
		"any":   ofItems(func(m *Machine, items []Value) Value { return value.Bool(slices.ContainsFunc(items, m.Truth)) }),
		"all": ofItems(func(m *Machine, items []Value) Value {
			return value.Bool(!slices.ContainsFunc(items, func(v Value) bool { return !m.Truth(v) }))
		}),
		"reversed": ofItems(func(m *Machine, items []Value) Value { return m.reversed(value.TagList, items) }),
	}
}

type nativeCall struct {
	native
	names []string
}

// addNativeCall numbers a call for a Native to make, if there is such a native.
func (p *Program) addNativeCall(name string, isMethod bool, names []string) (int32, bool) {
	call := nativeCall{natives[name], names}
	if isMethod {
		call.native = nativeMethod(name)
	}
	if call.native == nil {
		return 0, false
	}
	p.nativeCalls = append(p.nativeCalls, call)
	return int32(len(p.nativeCalls) - 1), true
}

// callNative reports whether it took a Native. A native has no effect if it
// fails, so the fallback can then make the call again, to place the error.
func (m *Machine) callNative(in *code.Instr) bool {
	call, r, args := &m.nativeCalls[in.N], m.Regs, &m.nativeArgs
	from := (*[code.MaxNative]code.Register)(m.Arguments[in.M:]) // all four, since a loop would be slower
	args[0], args[1], args[2], args[3] = r[from[0]], r[from[1]], r[from[2]], r[from[3]]
	m.pc = pcOf(&m.Instrs[0], in)
	m.fuel -= fallbackCost
	v, err := call.native(m, args[:in.C], call.names)
	if err == nil {
		m.Regs[in.A] = v
	}
	return err == nil
}

func (m *Machine) callBuiltin(callee Value, args []Value, names []string) (Value, error) {
	if callee.Tag() == value.TagMethod {
		method := m.Items(callee)
		return m.callMethod(method[0], m.Text(method[1]), args, names)
	}
	if callee.Tag() == value.TagBuiltin && len(args) > len(names) && m.natives[callee.Int()] != nil {
		if v, err := m.natives[callee.Int()](m, args, names); err != errUnusual {
			return v, err
		}
	}
	return m.foreignCall(callee, args, names)
}

func ofOne(f func(*Machine, Value) (Value, bool)) native {
	return func(m *Machine, args []Value, _ []string) (Value, error) {
		if len(args) == 1 {
			if v, ok := f(m, args[0]); ok {
				return v, nil
			}
		}
		return 0, errUnusual
	}
}

func ofItems(f func(*Machine, []Value) Value) native {
	return ofOne(func(m *Machine, v Value) (Value, bool) {
		items, ok := m.elements(v)
		if ok {
			v = f(m, items)
		}
		return v, ok
	})
}

func rounder(round func(float64) float64) native {
	return ofOne(func(_ *Machine, v Value) (Value, bool) {
		if !v.IsFloat() {
			return v, v.Tag() == value.TagInt
		}
		f := round(v.Float())
		return value.Int(int32(f)), math.Abs(f) <= math.MaxInt32
	})
}

func nativeSum(m *Machine, args []Value, _ []string) (Value, error) {
	items, ok := m.elements(args[0])
	if !ok || len(args) > 1 {
		return 0, errUnusual
	}
	total := int64(0)
	for i, item := range items {
		if item.Tag() == value.TagInt {
			total += int64(item.Int())
		} else if item.IsBool() {
			total += int64(bit(item == value.True))
		} else {
			return sumOfFloats(float64(total), items[i:])
		}
	}
	return m.wholeNumber(total), nil
}

func sumOfFloats(total float64, items []Value) (Value, error) {
	for _, item := range items {
		n, isNumber := item.Number()
		if !isNumber {
			return 0, errUnusual
		}
		total += n
	}
	return value.Float(total), nil
}

func nativeEnumerate(m *Machine, args []Value, names []string) (Value, error) {
	n, hasLength := m.Length(args[0])
	start := Value(0)
	if len(args) == 2 {
		start = args[1]
	}
	isSmall := n <= maxRange && start <= maxRange // as a Value, only a whole number that is not negative can be
	if !hasLength || !isSmall || len(args) > 2 || len(names) > 0 || args[0].Tag() == value.TagText {
		return 0, errUnusual
	}
	return nativeZip(m, []Value{m.sequence(value.TagRange, []Value{start, 1, Value(n), start + Value(n)}), args[0]}, nil)
}

// nativeGetAttr is for a stat or a mark whose name is worked out.
func nativeGetAttr(m *Machine, args []Value, names []string) (Value, error) {
	if len(args) != 2 || len(names) > 0 || args[0].Tag() != value.TagFighter || args[1].Tag() != value.TagText || !m.Env.Acting {
		return 0, errUnusual
	}
	if c, found := m.cellNamed(m.Text(args[1])); found && (c.Kind == words.Stat || c.Kind == words.Mark) {
		if v, err := m.get(args[0].Int(), c); v != value.Unbound {
			return v, err
		}
	}
	return 0, errUnusual
}

func nativeZip(m *Machine, args []Value, names []string) (Value, error) {
	if len(args) == 2 && len(names) == 0 && args[0].IsSequence() && args[1].IsSequence() && m.isFew(args[0]) {
		return m.pairsOf(m.Items(args[0]), m.Items(args[1])), nil
	}
	var room [4][]Value
	columns, rows := room[:0], math.MaxInt
	for _, arg := range args {
		items, ok := m.elements(arg)
		if !ok || len(names) > 0 || len(columns) == len(room) {
			return 0, errUnusual
		}
		columns = append(columns, items)
		rows = min(rows, len(items))
	}
	if err := m.reserve(rows * (value.ObjectBytes + 8*len(columns))); err != nil {
		return 0, err
	}
	v, list := m.Alloc(value.TagList)
	for i := range rows {
		row, o := m.Alloc(value.TagTuple)
		for _, column := range columns {
			o.Items = append(o.Items, column[i])
		}
		list.Items = append(list.Items, row)
	}
	m.fuel -= (rows + 1) * objectCost
	return v, nil
}

func (m *Machine) pairsOf(xs, ys []Value) Value {
	v, list := m.Alloc(value.TagList)
	for i := range min(len(xs), len(ys)) {
		list.Items = append(list.Items, m.Pair(xs[i], ys[i]))
	}
	m.fuel -= (len(list.Items) + 1) * objectCost
	return v
}

func nativeRange(m *Machine, args []Value, names []string) (Value, error) {
	if len(names) > 0 || len(args) > 3 || !value.AreInts(args) {
		return 0, errUnusual
	}
	from, to, step := int64(0), int64(args[0].Int()), int64(1)
	if len(args) > 1 {
		from, to = to, int64(args[1].Int())
	}
	if len(args) > 2 {
		step = int64(args[2].Int())
	}
	if step == 0 {
		return 0, errUnusual
	}
	n := max(0, (to-from+step-int64(bit(step > 0)-bit(step < 0)))/step)
	if n > maxRange {
		return 0, errUnusual
	}
	return m.sequence(value.TagRange, []Value{value.Int(int32(from)), value.Int(int32(step)), Value(n), value.Int(int32(to))}), nil
}
