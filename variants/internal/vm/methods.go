package vm

import (
	"slices"

	"riposte/variants/internal/value"
)

func (m *Machine) callMethod(receiver Value, name string, args []Value, names []string) (Value, error) {
	if len(names) == 0 {
		if v, err := m.nativeMethod(receiver, name, args); err != errUnusual {
			return v, err
		}
	}
	return m.foreignMethod(receiver, name, args, names)
}

func (m *Machine) nativeMethod(receiver Value, name string, args []Value) (Value, error) {
	switch receiver.Tag() {
	case value.TagList:
		return m.listMethod(m.Object(receiver), name, args)
	case value.TagDict:
		return m.dictMethod(receiver, name, args)
	case value.TagSet:
		if o := m.Object(receiver); name == "add" && len(args) == 1 && o.IsMutable() {
			if _, err := m.put(o, args[0], value.None); err == nil {
				return value.None, nil
			}
		}
	case value.TagText: // which no method changes, so one that fails can be called again
		return m.foreignMethod(receiver, name, args, nil)
	case value.TagFighter:
		if name == m.pointsAt && len(args) == 1 && m.Env.Acting {
			if pool, found := m.pool(args[0]); found && pool > 0 {
				n, err := m.points(receiver.Int(), pool)
				return value.Int(n), err
			}
		}
	}
	return 0, errUnusual
}

func (m *Machine) listMethod(o *value.Object, name string, args []Value) (Value, error) {
	at := func(item Value) int { // of a number or text among the same
		m.fuel -= len(o.Items)
		if slices.ContainsFunc(o.Items, func(v Value) bool { return !max(v, item).IsAtom() }) {
			return -1
		}
		return slices.Index(o.Items, item)
	}
	switch n := len(o.Items); {
	case name == "index" && len(args) == 1:
		if i := at(args[0]); i >= 0 {
			return Value(i), nil
		}
	case !o.IsMutable():
	case name == "append" && len(args) == 1:
		o.Items = append(o.Items, args[0])
		return value.None, nil
	case name == "extend" && len(args) == 1:
		if items, ok := m.elements(args[0]); ok {
			return value.None, m.extend(o, items)
		}
	case name == "pop" && n > 0 && (len(args) == 0 || len(args) == 1 && args[0] < Value(n)):
		i := n - 1
		if len(args) == 1 {
			i = int(args[0])
		}
		v := o.Items[i]
		o.Items = slices.Delete(o.Items, i, i+1)
		m.fuel -= (n - i) / 8
		return v, nil
	case name == "remove" && len(args) == 1:
		if i := at(args[0]); i >= 0 {
			o.Items = slices.Delete(o.Items, i, i+1)
			return value.None, nil
		}
	case name == "insert" && len(args) == 2 && args[0] <= Value(n):
		o.Items = slices.Insert(o.Items, int(args[0]), args[1])
		m.fuel -= n / 8
		return value.None, nil
	}
	return 0, errUnusual
}

func (m *Machine) dictMethod(dict Value, name string, args []Value) (Value, error) {
	o := m.Object(dict)
	switch {
	case (name == "get" || name == "setdefault" && o.IsMutable()) && len(args) >= 1 && len(args) <= 2:
		otherwise := value.None
		if len(args) == 2 {
			otherwise = args[1]
		}
		at, _, err := m.find(o, args[0])
		if err != nil {
			break
		} else if at >= 0 {
			return o.Items[at+value.EntryValue], nil
		} else if name == "setdefault" {
			_, err = m.put(o, args[0], otherwise)
		}
		return otherwise, err
	case len(args) > 0:
	case name == "keys":
		return m.column(dict, value.EntryKey), nil
	case name == "values":
		return m.column(dict, value.EntryValue), nil
	case name == "items":
		if err := m.reserve(len(o.Items) * value.ObjectBytes / 2); err != nil {
			return 0, err
		}
		v, list := m.Alloc(value.TagList)
		for at := 0; at < len(o.Items); at += value.EntrySize {
			list.Items = append(list.Items, m.sequence(value.TagTuple, o.Items[at+value.EntryKey:at+value.EntrySize]))
		}
		return v, nil
	}
	return 0, errUnusual
}
