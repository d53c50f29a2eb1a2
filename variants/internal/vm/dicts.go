package vm

import (
	"slices"

	"go.starlark.net/syntax"

	"riposte/variants/internal/value"
)

// This file is the machine's own built-ins and methods for dicts and sets. A mark cannot hold
// those, so rules keep pairs in a tuple, and make a dict of them at every blow.

// fewItems is as many as can be copied with no test of the limit on memory.
const fewItems = 64

func (m *Machine) isFew(v Value) bool {
	n, hasLength := m.Length(v)
	return hasLength && n <= fewItems
}

func nativeDict(m *Machine, args []Value, names []string) (Value, error) {
	from := args[0]
	switch {
	case len(args) > 1 || !m.isFew(from):
		return 0, errUnusual
	case from.Tag() == value.TagDict:
		return m.sequence(value.TagDict, m.Items(from)), nil
	case !from.IsSequence():
		return 0, errUnusual
	}
	dict := m.sequence(value.TagDict, nil)
	for _, pair := range m.Items(from) {
		if !pair.IsSequence() || len(m.Items(pair)) != 2 {
			return 0, errUnusual
		} else if _, err := m.put(m.Object(dict), m.Items(pair)[0], m.Items(pair)[1]); err != nil {
			return 0, errUnusual
		}
	}
	return dict, nil
}

func nativeSet(m *Machine, args []Value, _ []string) (Value, error) {
	if len(args) > 1 || !m.isFew(args[0]) {
		return 0, errUnusual
	}
	items, isIterable := m.elements(args[0])
	if !isIterable {
		return 0, errUnusual
	}
	set := m.sequence(value.TagSet, nil)
	for _, item := range items {
		if _, err := m.put(m.Object(set), item, value.None); err != nil {
			return 0, errUnusual
		}
	}
	return set, nil
}

// putAll adds the entries of one dict or set to another.
func (m *Machine) putAll(to *value.Object, entries []Value) {
	for entry := range slices.Chunk(entries, value.EntrySize) {
		m.putAs(to, entry[value.EntryCanonical], entry[value.EntryKey], entry[value.EntryValue])
	}
}

// combine is for x | y of dicts or sets, and for x & y and x - y of sets. The order of the entries is Starlark's.
func (m *Machine) combine(op syntax.Token, x, y Value) (v Value, done bool) {
	isSet := x.Tag() == value.TagSet
	if x.Tag() != y.Tag() || !isSet && x.Tag() != value.TagDict || !m.isFew(x) || !m.isFew(y) {
		return 0, false
	}
	switch {
	case op == syntax.PIPE:
		v = m.sequence(x.Tag(), m.Items(x))
		m.putAll(m.Object(v), m.Items(y))
		return v, true
	case op == syntax.AMP && isSet:
		x, y = y, x // as it keeps the order and the keys of y
	case op != syntax.MINUS || !isSet:
		return 0, false
	}
	v = m.sequence(value.TagSet, nil)
	for entry := range slices.Chunk(m.Items(x), value.EntrySize) {
		if isInBoth := m.Object(y).Search(entry[value.EntryCanonical]) >= 0; isInBoth == (op == syntax.AMP) {
			m.putAll(m.Object(v), entry)
		}
	}
	m.fuel -= len(m.Items(x)) * len(m.Items(y)) / (value.EntrySize * value.EntrySize)
	return v, true
}

func methodUpdate(m *Machine, args []Value, _ []string) (Value, error) {
	if args[0].Tag() != value.TagDict || len(args) != 2 || !m.Object(args[0]).IsMutable() {
		return 0, errUnusual
	}
	more, err := nativeDict(m, args[1:], nil) // first, so that a mistake changes nothing
	if err == nil {
		m.putAll(m.Object(args[0]), m.Items(more))
	}
	return value.None, err
}

func dictPop(m *Machine, args []Value) (Value, error) {
	dict := m.Object(args[0])
	if len(args) < 2 || len(args) > 3 || !dict.IsMutable() || !m.isFew(args[0]) {
		return 0, errUnusual
	}
	at, err := m.find(dict, args[1])
	if err != nil || at < 0 && len(args) == 2 {
		return 0, errUnusual
	} else if at < 0 {
		return args[2], nil
	}
	v := dict.Items[at+value.EntryValue]
	dict.Items, dict.Index = slices.Delete(dict.Items, at, at+value.EntrySize), nil
	m.fuel -= len(dict.Items)
	return v, nil
}

func methodAdd(m *Machine, args []Value, _ []string) (Value, error) {
	if args[0].Tag() == value.TagSet && len(args) == 2 && m.Object(args[0]).IsMutable() {
		if _, err := m.put(m.Object(args[0]), args[1], value.None); err == nil {
			return value.None, nil
		}
	}
	return 0, errUnusual
}

func methodGet(m *Machine, args []Value, _ []string) (Value, error) {
	if args[0].Tag() != value.TagDict || len(args) < 2 || len(args) > 3 {
		return 0, errUnusual
	}
	dict, at := m.Object(args[0]), 0
	if dict.IsSmallFor(args[1]) {
		at = dict.Search(args[1])
	} else if found, err := m.find(dict, args[1]); err == nil {
		at = found
	} else {
		return 0, errUnusual
	}
	if at >= 0 {
		return dict.Items[at+value.EntryValue], nil
	} else if len(args) == 3 {
		return args[2], nil
	}
	return value.None, nil
}

func methodSetDefault(m *Machine, args []Value, _ []string) (Value, error) {
	v, err := methodGet(m, args, nil)
	if err != nil || !m.Object(args[0]).IsMutable() {
		return 0, errUnusual
	}
	_, err = m.put(m.Object(args[0]), args[1], v)
	return v, err
}

func ofDict(column int) native {
	return func(m *Machine, args []Value, _ []string) (Value, error) {
		if args[0].Tag() != value.TagDict || len(args) > 1 {
			return 0, errUnusual
		}
		return m.column(args[0], column), nil
	}
}

func methodItems(m *Machine, args []Value, _ []string) (Value, error) {
	if args[0].Tag() != value.TagDict || len(args) > 1 {
		return 0, errUnusual
	}
	entries := m.Items(args[0])
	if err := m.reserve(len(entries) * value.ObjectBytes / 2); err != nil {
		return 0, err
	}
	m.fuel -= len(entries) / value.EntrySize * (objectCost + 2)
	v, list := m.Alloc(value.TagList)
	for ; len(entries) >= value.EntrySize; entries = entries[value.EntrySize:] {
		list.Items = append(list.Items, m.Pair(entries[value.EntryKey], entries[value.EntryValue]))
	}
	return v, nil
}
