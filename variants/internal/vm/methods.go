package vm

import (
	"slices"
	"strings"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
)

// A method's native has the receiver as its first argument. The machine has its own of these.
var methods = map[string]native{
	"get": methodGet, "setdefault": methodSetDefault, "keys": ofDict(value.EntryKey), "values": ofDict(value.EntryValue), "items": methodItems,
	"index": methodIndex, "append": ofList(listAppend), "extend": ofList(listExtend), "pop": methodPop,
	"remove": ofList(listRemove), "insert": ofList(listInsert), "add": methodAdd, "hp_at": methodPointsAt,
	"update": methodUpdate, "join": methodJoin, code.Letters: methodLetters,
}

// nativeMethod returns the native for a method of any name.
func nativeMethod(name string) native {
	if own := methods[name]; own != nil && name != "index" { // which text has too
		return own
	}
	return func(m *Machine, args []Value, _ []string) (Value, error) {
		if args[0].Tag() == value.TagText { // which no method changes, so one that fails can be called again
			return m.foreignMethod(args[0], name, args[1:], nil)
		} else if name == "index" {
			return methodIndex(m, args, nil)
		}
		return 0, errUnusual
	}
}

func (m *Machine) callMethod(receiver Value, name string, args []Value, names []string) (Value, error) {
	if own := methods[name]; own != nil && len(names) == 0 && len(args) < len(m.nativeArgs) {
		if v, err := own(m, append(append(m.nativeArgs[:0], receiver), args...), nil); err != errUnusual {
			return v, err
		}
	}
	return m.foreignMethod(receiver, name, args, names)
}

func methodPointsAt(m *Machine, args []Value, _ []string) (Value, error) {
	if args[0].Tag() != value.TagFighter || len(args) != 2 || !m.hasPointsAt || !m.Env.Acting {
		return 0, errUnusual
	}
	pool := m.pools.of(args[1])
	if pool <= 0 {
		return 0, errUnusual
	}
	n, err := m.points(args[0].Int(), pool)
	return value.Int(n), err
}

// placeOf finds a number or text among the same, or returns -1.
func (m *Machine) placeOf(item Value, items []Value) int {
	m.fuel -= len(items)
	if slices.ContainsFunc(items, func(v Value) bool { return !max(v, item).IsAtom() }) {
		return -1
	}
	return slices.Index(items, item)
}

func methodIndex(m *Machine, args []Value, _ []string) (Value, error) {
	if args[0].Tag() == value.TagList && len(args) == 2 {
		if at := m.placeOf(args[1], m.Items(args[0])); at >= 0 {
			return Value(at), nil
		}
	}
	return 0, errUnusual
}

// ofList is for a method that changes a list.
func ofList(change func(m *Machine, list *value.Object, args []Value) (Value, error)) native {
	return func(m *Machine, args []Value, _ []string) (Value, error) {
		if args[0].Tag() != value.TagList || !m.Object(args[0]).IsMutable() {
			return 0, errUnusual
		}
		return change(m, m.Object(args[0]), args[1:])
	}
}

func listAppend(_ *Machine, list *value.Object, args []Value) (Value, error) {
	if len(args) != 1 {
		return 0, errUnusual
	}
	list.Items = append(list.Items, args[0])
	return value.None, nil
}

func listExtend(m *Machine, list *value.Object, args []Value) (Value, error) {
	if len(args) == 1 {
		if items, ok := m.elements(args[0]); ok {
			return value.None, m.extend(list, items)
		}
	}
	return 0, errUnusual
}

func listPop(m *Machine, list *value.Object, args []Value) (Value, error) {
	n := len(list.Items)
	if n == 0 || len(args) > 1 || len(args) == 1 && args[0] >= Value(n) {
		return 0, errUnusual
	}
	at := n - 1
	if len(args) == 1 {
		at = int(args[0])
	}
	v := list.Items[at]
	list.Items = slices.Delete(list.Items, at, at+1)
	m.fuel -= (n - at) / 8
	return v, nil
}

func listRemove(m *Machine, list *value.Object, args []Value) (Value, error) {
	if len(args) == 1 {
		if at := m.placeOf(args[0], list.Items); at >= 0 {
			list.Items = slices.Delete(list.Items, at, at+1)
			return value.None, nil
		}
	}
	return 0, errUnusual
}

func listInsert(m *Machine, list *value.Object, args []Value) (Value, error) {
	if len(args) != 2 || args[0] > Value(len(list.Items)) {
		return 0, errUnusual
	}
	m.fuel -= len(list.Items) / 8
	list.Items = slices.Insert(list.Items, int(args[0]), args[1])
	return value.None, nil
}

func methodPop(m *Machine, args []Value, _ []string) (Value, error) {
	if args[0].Tag() == value.TagDict {
		return dictPop(m, args)
	}
	return ofList(listPop)(m, args, nil)
}

func methodJoin(m *Machine, args []Value, _ []string) (Value, error) {
	isOther := func(v Value) bool { return v.Tag() != value.TagText }
	if isOther(args[0]) || len(args) != 2 || !args[1].IsSequence() || !m.isFew(args[1]) || slices.ContainsFunc(m.Items(args[1]), isOther) {
		return 0, errUnusual
	}
	var room [8]string
	parts := room[:0]
	for _, part := range m.Items(args[1]) {
		parts = append(parts, m.Text(part))
	}
	m.fuel -= textCost * (1 + len(parts))
	return m.newText(strings.Join(parts, m.Text(args[0]))), nil
}

func methodLetters(m *Machine, args []Value, _ []string) (Value, error) {
	if len(args) > 1 || args[0].Tag() != value.TagText {
		return 0, errUnusual
	}
	v, list := m.Alloc(value.TagList)
	for _, letter := range []byte(m.Text(args[0])) {
		list.Items = append(list.Items, m.Letter(letter))
	}
	m.fuel -= objectCost + 2*len(list.Items)
	return v, nil
}
