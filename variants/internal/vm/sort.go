package vm

import (
	"slices"
	"sort"

	"go.starlark.net/syntax"

	"riposte/variants/internal/value"
)

// This file is the built-ins that go by order: min, max and sorted.

func extreme(beats syntax.Token) native {
	return func(m *Machine, args []Value, names []string) (Value, error) {
		args, key := withoutKey(args, names)
		items, ok := args, len(names) == bit(key != value.Unbound)
		if len(args) == 1 && ok {
			items, ok = m.elements(args[0])
		}
		keys, hasKeys := m.keysOf(items, key)
		if !ok || !hasKeys || len(items) == 0 {
			return 0, errUnusual
		}
		m.fuel -= 2 * len(items)
		least, most, areInts := value.Bounds(items)
		if isPlain := areInts && key == value.Unbound; isPlain && beats == syntax.LT {
			return least, nil
		} else if isPlain {
			return most, nil
		}
		best := 0
		for i := 1; i < len(keys); i++ {
			sign, known := m.order(keys[i], keys[best], true, 0)
			if !known {
				return 0, errUnusual
			} else if sign < 0 && beats == syntax.LT || sign > 0 && beats == syntax.GT {
				best = i
			}
		}
		return items[best], nil
	}
}

// withoutKey takes off a key that is the only argument by name. It returns Unbound if there is none.
func withoutKey(args []Value, names []string) (rest []Value, key Value) {
	if len(names) != 1 || names[0] != "key" {
		return args, value.Unbound
	}
	return args[:len(args)-1], args[len(args)-1]
}

// keysOf is for no key, or for a dict's get. The compiler deals with a key that is a function.
func (m *Machine) keysOf(items []Value, key Value) (keys []Value, ok bool) {
	if key == value.Unbound {
		return items, true
	} else if key.Tag() != value.TagMethod || m.Text(m.Items(key)[1]) != "get" {
		return nil, false
	}
	keys = m.Items(m.sequence(value.TagList, items))
	for i, item := range items {
		var err error
		if keys[i], err = methodGet(m, []Value{m.Items(key)[0], item}, nil); err != nil {
			return nil, false
		}
	}
	return keys, true
}

func nativeSorted(m *Machine, args []Value, names []string) (Value, error) {
	reverse := value.False
	if len(args) == 2 && len(names) == 1 && names[0] == "reverse" {
		args, reverse = args[:1], args[1]
	}
	items, ok := m.elements(args[0])
	if !ok || len(args) > 1 || !reverse.IsBool() {
		return 0, errUnusual
	}
	if len(items) > 1 && !value.AreInts(items) {
		return m.sortBy(items, m.Items(m.sequence(value.TagList, items)), reverse == value.True)
	}
	v := m.sequence(value.TagList, items)
	value.SortInts(m.Items(v))
	if reverse == value.True {
		slices.Reverse(m.Items(v))
	}
	m.fuel -= 16 * len(items)
	return v, nil
}

// keyedSort makes the same comparisons as Starlark's sorted, and so meets the same mistakes.
type keyedSort struct {
	*Machine
	items, keys []Value
	err         error
}

func (s *keyedSort) Len() int { return len(s.items) }

func (s *keyedSort) Less(i, j int) bool {
	s.fuel -= 8
	if s.fuel < -maxFuel {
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
	s.items[i], s.items[j] = s.items[j], s.items[i]
	s.keys[i], s.keys[j] = s.keys[j], s.keys[i]
}

// sortBy returns a sorted copy of some items, and shuffles the keys.
func (m *Machine) sortBy(items, keys []Value, reverse bool) (Value, error) {
	v := m.sequence(value.TagList, items)
	if len(items) <= 1 || m.sortFew(m.Items(v), keys, reverse) {
		return v, nil
	}
	s := &keyedSort{Machine: m, items: m.Items(v), keys: keys}
	if reverse {
		sort.Stable(sort.Reverse(s))
	} else {
		sort.Stable(s)
	}
	return v, s.err
}

// sortFew takes a few keys that are tuples of whole numbers, and all as long. No comparison of those can fail.
func (m *Machine) sortFew(items, keys []Value, reverse bool) (done bool) {
	var room [12][]Value
	if len(keys) > len(room) {
		return false
	}
	parts := room[:len(keys)]
	for i, key := range keys {
		if key.Tag() != value.TagTuple {
			return false
		} else if parts[i] = m.Items(key); len(parts[i]) != len(parts[0]) || len(parts[i]) > len(room) || !value.AreInts(parts[i]) {
			return false
		}
	}
	goesFirst := func(x, y []Value) bool {
		for i := range x {
			if x[i] != y[i] {
				return x[i].Int() < y[i].Int() != reverse
			}
		}
		return false
	}
	for i := range items {
		for at := i; at > 0 && goesFirst(parts[at], parts[at-1]); at-- {
			items[at-1], items[at] = items[at], items[at-1]
			parts[at-1], parts[at] = parts[at], parts[at-1]
		}
	}
	m.fuel -= 16 * len(items)
	return true
}
