package vm

import (
	"slices"

	"riposte/variants/internal/words"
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
	switch receiver.tag() {
	case tagList:
		return m.listMethod(m.object(receiver), name, args)
	case tagDict:
		return m.dictMethod(receiver, name, args)
	case tagSet:
		if o := m.object(receiver); name == "add" && len(args) == 1 && o.isMutable() {
			if _, err := m.put(o, args[0], none); err == nil {
				return none, nil
			}
		}
	case tagFighter:
		if c, found := m.cellNamed(name); found && c.Kind == words.PointsAt && len(args) == 1 && m.Env.Acting {
			if pool, found := m.pool(args[0]); found && pool > 0 {
				return m.get(receiver.int(), words.Cell{Kind: words.Points, At: int(pool)})
			}
		}
	}
	return 0, errUnusual
}

func (m *Machine) listMethod(o *object, name string, args []Value) (Value, error) {
	at := func(item Value) int { // of a number or text among the same
		if m.fuel -= len(o.items); slices.ContainsFunc(o.items, func(v Value) bool { return !max(v, item).isAtom() }) {
			return -1
		}
		return slices.Index(o.items, item)
	}
	switch n := len(o.items); {
	case name == "index" && len(args) == 1:
		if i := at(args[0]); i >= 0 {
			return Value(i), nil
		}
	case !o.isMutable():
	case name == "append" && len(args) == 1:
		o.items = append(o.items, args[0])
		return none, nil
	case name == "extend" && len(args) == 1:
		if items, ok := m.elements(args[0]); ok {
			return none, m.extend(o, items)
		}
	case name == "pop" && n > 0 && (len(args) == 0 || len(args) == 1 && args[0] < Value(n)):
		i := n - 1
		if len(args) == 1 {
			i = int(args[0])
		}
		v := o.items[i]
		o.items, m.fuel = slices.Delete(o.items, i, i+1), m.fuel-(n-i)/8
		return v, nil
	case name == "remove" && len(args) == 1:
		if i := at(args[0]); i >= 0 {
			o.items = slices.Delete(o.items, i, i+1)
			return none, nil
		}
	case name == "insert" && len(args) == 2 && args[0] <= Value(n):
		o.items, m.fuel = slices.Insert(o.items, int(args[0]), args[1]), m.fuel-n/8
		return none, nil
	}
	return 0, errUnusual
}

func (m *Machine) dictMethod(table Value, name string, args []Value) (Value, error) {
	o := m.object(table)
	switch {
	case (name == "get" || name == "setdefault" && o.isMutable()) && len(args) >= 1 && len(args) <= 2:
		otherwise := none
		if len(args) == 2 {
			otherwise = args[1]
		}
		at, _, err := m.find(o, args[0])
		if err != nil {
			break
		} else if at >= 0 {
			return o.items[at+entryValue], nil
		} else if name == "setdefault" {
			_, err = m.put(o, args[0], otherwise)
		}
		return otherwise, err
	case len(args) > 0:
	case name == "keys":
		return m.column(table, entryKey), nil
	case name == "values":
		return m.column(table, entryValue), nil
	case name == "items":
		return nativeZip(m, []Value{table, m.column(table, entryValue)}, nil)
	}
	return 0, errUnusual
}
