package vm

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"riposte/variants/internal/value"
)

// This file is what the machine adds to its heap: fuel for what it makes, and Starlark's idea of equal keys.

func (m *Machine) sequence(tag uint32, items []Value) Value {
	v, o := m.Alloc(tag)
	m.fuel -= len(items) + objectCost
	if len(items) > 0 {
		o.Items = append(o.Items, items...)
	}
	return v
}

func (m *Machine) reversed(tag uint32, items []Value) Value {
	v := m.sequence(tag, items)
	slices.Reverse(m.Items(v))
	return v
}

func (m *Machine) box(x starlark.Value, size int) Value {
	v, o := m.Alloc(value.TagBoxed)
	o.Boxed, o.Size = x, int32(size)
	m.fuel -= size/8 + objectCost
	return v
}

func (m *Machine) newText(text string) Value {
	if len(text) > value.MaxShortText {
		return m.box(starlark.String(text), len(text))
	}
	return m.ShortText(text)
}

// Intern returns a value that outlives the run. It must be one that a mark can hold, or boxed.
func (m *Machine) Intern(v Value) Value {
	switch {
	case !v.IsObject() || v.Int() < 0:
		return v
	case v.Tag() == value.TagBoxed:
		o := m.Object(v)
		text, isText := o.Boxed.(starlark.String)
		if !isText {
			text = starlark.String(o.Boxed.String())
		}
		m.fuel -= len(text) / 8
		return m.KeepBoxed(o, string(text))
	}
	var room [8]Value
	items := room[:0]
	for _, item := range m.Items(v) {
		items = append(items, m.Intern(item))
	}
	return m.Tuple(items)
}

// lend is Intern, for a mark's value in a fight that is only played.
func (m *Machine) lend(v Value) Value {
	if v.Tag() != value.TagTuple || !m.IsTemporary(v) {
		return m.Intern(v)
	}
	items := m.Items(v)
	for i, item := range items {
		if item.IsObject() && item.Int() >= 0 {
			items[i] = m.lend(item) // which is equal, so no rule can tell
		}
	}
	return m.Lend(items)
}

// canonical returns a Value that is the same for keys that Starlark holds equal.
func (m *Machine) canonical(v Value, depth int) (Value, error) {
	switch tag := v.Tag(); {
	case v.IsFloat():
		f := v.Float()
		if f != math.Trunc(f) || math.IsInf(f, 0) {
			return v, nil
		}
		n, _ := starlark.NumberToInt(starlark.Float(f))
		return m.Intern(m.importScalar(n)), nil
	case tag == value.TagWeapon, tag >= value.TagList && tag <= value.TagRange: // no key, in Starlark's own words
		_, err := map[uint32]starlark.Value{
			value.TagWeapon: m.Env.Weapon(0), value.TagRange: emptyRange,
			value.TagList: new(starlark.List), value.TagDict: new(starlark.Dict), value.TagSet: new(starlark.Set),
		}[tag].Hash()
		return 0, err
	case tag == value.TagBoxed:
		if _, err := m.Object(v).Boxed.Hash(); err != nil {
			return 0, err
		}
		return m.Intern(v), nil
	case tag != value.TagTuple:
		return v, nil
	}
	var room [8]Value
	items := room[:0]
	for _, item := range m.Items(v) {
		m.fuel -= 8
		if depth > value.MaxDepth || m.fuel < -maxFuel/8 {
			return 0, errTooMuchMemory
		}
		key, err := m.canonical(item, depth+1)
		if err != nil {
			return 0, err
		}
		items = append(items, key)
	}
	return m.Tuple(items), nil
}

// find returns where a dict or set has a key, or -1.
func (m *Machine) find(o *value.Object, key Value) (at int, err error) {
	if key.Tag() > value.TagFighter {
		if key, err = m.canonical(key, 0); err != nil {
			return -1, err
		}
	}
	return placeOfKey(o, key), nil
}

func placeOfKey(o *value.Object, canonical Value) int {
	if o.NeedsIndex() && !o.Frozen {
		o.BuildIndex()
	}
	if o.Index != nil {
		return int(o.Index[canonical]) - 1
	}
	return o.Search(canonical)
}

// put sets an entry, and reports whether it is new.
func (m *Machine) put(o *value.Object, key, v Value) (added bool, err error) {
	canonical, err := m.canonical(key, 0)
	return err == nil && m.putAs(o, canonical, key, v), err
}

// putAs is put for a key whose canonical form is known.
func (m *Machine) putAs(o *value.Object, canonical, key, v Value) (added bool) {
	if at := placeOfKey(o, canonical); at >= 0 {
		o.Items[at+value.EntryValue] = v
		return false
	}
	if o.Index != nil {
		o.Index[canonical] = int32(len(o.Items) + 1)
	}
	o.Items = append(o.Items, canonical, key, v)
	m.fuel -= 4 * value.EntrySize
	return true
}

// column returns one item of each of a dict's entries, as a new list.
func (m *Machine) column(dict Value, item int) Value {
	entries := m.Items(dict)
	v, o := m.Alloc(value.TagList)
	for at := item; at < len(entries); at += value.EntrySize {
		o.Items = append(o.Items, entries[at])
	}
	m.fuel -= len(o.Items) + objectCost
	return v
}

// listed returns a list or tuple of what a loop over v would meet. It may be v itself.
func (m *Machine) listed(v Value) (list Value, isIterable bool) {
	switch v.Tag() {
	case value.TagTuple, value.TagList:
		return v, true
	case value.TagDict, value.TagSet:
		return m.column(v, value.EntryKey), true
	case value.TagRange:
		r := m.Items(v)
		first, step, length := r[0].Int(), r[1].Int(), r[2].Int()
		list, o := m.Alloc(value.TagList)
		o.Items = slices.Grow(o.Items, int(length))
		for i := range length {
			o.Items = append(o.Items, value.Int(first+i*step))
		}
		m.fuel -= len(o.Items) + objectCost
		return list, true
	case value.TagBoxed:
		if iterable, ok := m.Object(v).Boxed.(starlark.Iterable); ok {
			list, o := m.Alloc(value.TagList)
			for item := range starlark.Elements(iterable) {
				m.fuel -= 16
				if len(o.Items) > maxItems {
					break // the next checkpoint refuses it
				}
				o.Items = append(o.Items, m.importScalar(item))
			}
			return list, true
		}
	}
	return 0, false
}

// elements is the contents of listed. The caller must not change them.
func (m *Machine) elements(v Value) ([]Value, bool) {
	if !v.IsSequence() {
		list, ok := m.listed(v)
		if v = list; !ok {
			return nil, false
		}
	}
	items := m.Items(v)
	m.fuel -= len(items)
	return items, true
}
