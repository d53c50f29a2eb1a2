package vm

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"go.starlark.net/syntax"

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

func init() { // a plain initialiser would refer to itself, through the calls that it makes
	natives = map[string]native{
		"roll": nativeRoll, "rolls": nativeRolls, "pick": nativePick,
		"hurt": nativeHurt, "heal": nativeHeal, "count": nativeCount, "print": nativePrint,
		"min": extreme(syntax.LT), "max": extreme(syntax.GT), "sum": nativeSum, "sorted": nativeSorted,
		"zip": nativeZip, "range": nativeRange,
		"floor": rounder(words.Floor), "ceil": rounder(words.Ceil), "round": rounder(words.Round), "int": rounder(math.Trunc),
		"len": ofOne(func(m *Machine, v Value) (Value, bool) {
			n, ok := m.length(v)
			return Value(n), ok
		}),
		"str": ofOne(func(m *Machine, v Value) (Value, bool) {
			if v.tag() == tagInt {
				v, m.fuel = m.text(strconv.Itoa(int(v.int()))), m.fuel-textSteps
			}
			return v, v.tag() == tagText
		}),
		"bool":  ofOne(func(m *Machine, v Value) (Value, bool) { return boolValue(m.truth(v)), true }),
		"list":  ofItems(func(m *Machine, items []Value) Value { return m.sequence(tagList, items) }),
		"tuple": ofItems(func(m *Machine, items []Value) Value { return m.sequence(tagTuple, items) }),
		"any":   ofItems(func(m *Machine, items []Value) Value { return boolValue(slices.ContainsFunc(items, m.truth)) }),
		"all": ofItems(func(m *Machine, items []Value) Value {
			return boolValue(!slices.ContainsFunc(items, func(v Value) bool { return !m.truth(v) }))
		}),
		"reversed": ofItems(func(m *Machine, items []Value) Value {
			v := m.sequence(tagList, items)
			slices.Reverse(m.items(v))
			return v
		}),
		"enumerate": func(m *Machine, args []Value, names []string) (Value, error) {
			if n, ok := m.length(args[0]); ok && len(args) == 1 && len(names) == 0 && args[0].tag() != tagText && n <= maxRange {
				return nativeZip(m, []Value{m.sequence(tagRange, []Value{0, 1, Value(n), Value(n)}), args[0]}, nil)
			}
			return 0, errUnusual
		},
	}
}

type nativeCall struct {
	native
	names []string
}

// callNative reports whether it took an opNative. A native has no effect if it
// fails, so slow can then make the call again, to place the error.
func (m *Machine) callNative(in *instr) bool {
	call, args := &m.nativeCalls[in.n], m.nativeArgs[:in.c]
	for i, arg := range m.arguments[in.cost:][:in.c] {
		args[i] = m.regs[arg]
	}
	m.pc, m.fuel = place(&m.instrs[0], in), m.fuel-slowSteps
	v, err := call.native(m, args, call.names)
	if err == nil {
		m.regs[in.a] = v
	}
	return err == nil
}

// nativeMethod returns a method as a native, whose first argument is the receiver.
func nativeMethod(name string) native {
	return func(m *Machine, args []Value, _ []string) (Value, error) {
		return m.nativeMethod(args[0], name, args[1:])
	}
}

func (m *Machine) callBuiltin(callee Value, args []Value, names []string) (Value, error) {
	if callee.tag() == tagMethod {
		method := m.items(callee)
		return m.callMethod(method[0], m.texts[method[1].int()], args, names)
	}
	if callee.tag() == tagBuiltin && len(args) > len(names) && m.natives[callee.int()] != nil {
		if v, err := m.natives[callee.int()](m, args, names); err != errUnusual {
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
		if !v.isFloat() {
			return v, v.tag() == tagInt
		}
		f := round(v.float())
		return smallInt(int32(f)), math.Abs(f) <= math.MaxInt32
	})
}

func extreme(beats syntax.Token) native {
	return func(m *Machine, args []Value, names []string) (Value, error) {
		items, ok := args, len(names) == 0
		if len(args) == 1 {
			items, ok = m.elements(args[0])
		}
		if !ok || len(items) == 0 {
			return 0, errUnusual
		}
		best := items[0]
		for _, item := range items[1:] {
			sign, known := m.order(item, best, true, 0)
			if !known {
				return 0, errUnusual
			} else if sign < 0 && beats == syntax.LT || sign > 0 && beats == syntax.GT {
				best = item
			}
		}
		m.fuel -= 2 * len(items)
		return best, nil
	}
}

func nativeSum(m *Machine, args []Value, _ []string) (Value, error) {
	items, ok := m.elements(args[0])
	if !ok || len(args) > 1 {
		return 0, errUnusual
	}
	total := int64(0)
	for _, item := range items {
		if item.tag() == tagInt {
			total += int64(item.int())
		} else if item == trueValue || item == falseValue {
			total += int64(bit(item == trueValue))
		} else {
			return 0, errUnusual
		}
	}
	return m.wholeNumber(total), nil
}

func nativeSorted(m *Machine, args []Value, names []string) (Value, error) {
	reverse := falseValue
	if len(args) == 2 && len(names) == 1 && names[0] == "reverse" {
		args, reverse = args[:1], args[1]
	}
	items, ok := m.elements(args[0])
	if !ok || len(args) > 1 || reverse != trueValue && reverse != falseValue {
		return 0, errUnusual
	}
	if !areSmallInts(items) {
		return m.sortBy(items, slices.Clone(items), reverse == trueValue)
	}
	v := m.sequence(tagList, items)
	if sortSmallInts(m.items(v)); reverse == trueValue {
		slices.Reverse(m.items(v))
	}
	m.fuel -= 16 * len(items)
	return v, nil
}

func areSmallInts(items []Value) bool {
	all := Value(0)
	for _, item := range items {
		all |= item
	}
	return all.tag() == tagInt
}

func sortSmallInts(items []Value) {
	if len(items) <= 12 { // a hand of dice
		for i := 1; i < len(items); i++ {
			for at := i; at > 0; at-- { // with no branch to guess
				x, y := items[at-1].int(), items[at].int()
				items[at-1], items[at] = smallInt(min(x, y)), smallInt(max(x, y))
			}
		}
		return
	}
	flipSigns := func() {
		for i := range items {
			items[i] ^= 1 << 31
		}
	}
	flipSigns()
	slices.Sort(items)
	flipSigns()
}

// keyedSort makes the same comparisons as Starlark's sorted, and so meets the same mistakes.
type keyedSort struct {
	*Machine
	items, keys []Value
	err         error
}

func (s *keyedSort) Len() int { return len(s.items) }

func (s *keyedSort) Less(i, j int) bool {
	if s.fuel -= 8; s.fuel < -maxSteps {
		s.err = errEndless
		return false
	}
	less, err := s.holds(syntax.LT, s.keys[i], s.keys[j])
	if err != nil {
		s.err = err
	}
	return less
}

func (s *keyedSort) Swap(i, j int) {
	s.fuel--
	s.items[i], s.items[j], s.keys[i], s.keys[j] = s.items[j], s.items[i], s.keys[j], s.keys[i]
}

// sortBy returns a sorted copy of some items, and shuffles the keys.
func (m *Machine) sortBy(items, keys []Value, reverse bool) (Value, error) {
	v := m.sequence(tagList, items)
	s := &keyedSort{Machine: m, items: m.items(v), keys: keys}
	if reverse {
		sort.Stable(sort.Reverse(s))
	} else {
		sort.Stable(s)
	}
	return v, s.err
}

func nativeZip(m *Machine, args []Value, names []string) (Value, error) {
	var room [4][]Value
	columns, rows := room[:0], math.MaxInt
	for _, arg := range args {
		items, ok := m.elements(arg)
		if !ok || len(names) > 0 || len(columns) == len(room) {
			return 0, errUnusual
		}
		columns, rows = append(columns, items), min(rows, len(items))
	}
	if err := m.reserve(rows * (objectBytes + 8*len(columns))); err != nil {
		return 0, err
	}
	v, list := m.alloc(tagList)
	for i := range rows {
		row, o := m.alloc(tagTuple)
		for _, column := range columns {
			o.items = append(o.items, column[i])
		}
		list.items = append(list.items, row)
	}
	m.fuel -= (rows + 1) * objectSteps
	return v, nil
}

func nativeRange(m *Machine, args []Value, names []string) (Value, error) {
	if len(names) > 0 || len(args) > 3 || !areSmallInts(args) {
		return 0, errUnusual
	}
	from, to, step := int64(0), int64(args[0].int()), int64(1)
	if len(args) > 1 {
		from, to = to, int64(args[1].int())
	}
	if len(args) > 2 {
		step = int64(args[2].int())
	}
	if step == 0 {
		return 0, errUnusual
	}
	n := max(0, (to-from+step-int64(bit(step > 0)-bit(step < 0)))/step)
	if n > maxRange {
		return 0, errUnusual
	}
	return m.sequence(tagRange, []Value{smallInt(int32(from)), smallInt(int32(step)), Value(n), smallInt(int32(to))}), nil
}
