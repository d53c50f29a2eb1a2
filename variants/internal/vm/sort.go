package vm

import (
	"slices"
	"sort"

	"go.starlark.net/syntax"

	"riposte/variants/internal/value"
)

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
