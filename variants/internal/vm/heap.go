package vm

import (
	"encoding/binary"
	"math"
	"slices"

	"go.starlark.net/starlark"
)

// object is the contents of a value that does not fit in a word.
type object struct {
	// A list's or tuple's elements; a table's or set's entries, three words each;
	// a range's first number, step, length and end; a function's defaults and then
	// its cells; a method's receiver and name; or a cell's value.
	items     []Value
	index     map[Value]int32 // of a large table, by canonical key
	boxed     starlark.Value
	size      int32 // of what is boxed, in bytes
	routine   int32 // of a function
	iterating int32
	frozen    bool
}

// An entry of a table.
const (
	entryCanonical = iota // equal for keys that Starlark holds equal
	entryKey
	entryValue
	entrySize
)

// store holds a machine's objects and texts. It starts as a copy of what the
// file's top level left, which is frozen and shared by every machine.
type store struct {
	heap  []*object
	top   int     // objects from here on are unused
	floor int     // and those before here belong to the base
	free  []int32 // the other unused ones, after a collection

	// Kept objects are interned, and outlive a run: marks, and the keys of tables.
	kept    []*object
	keptIDs map[string]Value
	texts   []string
	textIDs map[string]Value
	// interned is about the bytes of the kept objects and texts added to the base.
	interned int

	recent *[4096]Value // tuples, by a hash of their items

	base *store
	key  []byte
}

func newStore(base *store) store {
	s := store{base: base, recent: new([4096]Value), keptIDs: map[string]Value{}, textIDs: map[string]Value{}}
	if base != nil {
		s.heap, s.top, s.floor = slices.Clone(base.heap[:base.top]), base.top, base.top
		s.kept, s.texts = slices.Clone(base.kept), slices.Clone(base.texts)
	}
	return s
}

func (s *store) object(v Value) *object {
	if v.int() < 0 {
		return s.kept[^v.int()]
	}
	return s.heap[v.int()]
}

func (s *store) items(v Value) []Value { return s.object(v).items }

// alloc returns an empty object. Its items keep the room that they last had.
func (s *store) alloc(tag uint32) (Value, *object) {
	at := s.top
	if last := len(s.free) - 1; last >= 0 {
		at, s.free = int(s.free[last]), s.free[:last]
	} else if s.top++; at == len(s.heap) {
		s.heap = append(s.heap, new(object))
	}
	o := s.heap[at]
	o.items, o.iterating, o.size = o.items[:0], 0, 0
	if o.index != nil || o.boxed != nil {
		o.index, o.boxed = nil, nil
	}
	return tagged(tag, int32(at)), o
}

func (m *Machine) sequence(tag uint32, items []Value) Value {
	v, o := m.alloc(tag)
	o.items = append(o.items, items...)
	m.fuel -= len(items) + objectSteps
	return v
}

func (m *Machine) box(x starlark.Value, size int) Value {
	v, o := m.alloc(tagBoxed)
	o.boxed, o.size = x, int32(size)
	m.fuel -= size/8 + objectSteps
	return v
}

func (m *Machine) text(text string) Value {
	if len(text) > maxShortText {
		return m.box(starlark.String(text), len(text))
	}
	if m.base != nil {
		if v, known := m.base.textIDs[text]; known {
			return v
		}
	}
	v, known := m.textIDs[text]
	if !known {
		// A copy, or a few letters could keep a vast text alive.
		text, v = string([]byte(text)), tagged(tagText, int32(len(m.texts)))
		m.texts, m.textIDs[text] = append(m.texts, text), v
		m.interned += len(text) + 80
	}
	return v
}

// intern returns the kept object for a key, making one if there is none.
func (s *store) intern(tag uint32, key []byte, items []Value, boxed *object) Value {
	if s.base != nil {
		if v, known := s.base.keptIDs[string(key)]; known {
			return v
		}
	}
	v, known := s.keptIDs[string(key)]
	if !known {
		v = tagged(tag, ^int32(len(s.kept)))
		o := &object{items: append([]Value(nil), items...), frozen: true}
		if boxed != nil {
			o.boxed, o.size = boxed.boxed, boxed.size
		}
		s.kept = append(s.kept, o)
		s.keptIDs[string(key)] = v
		s.interned += 2*len(key) + 160
	}
	return v
}

func (s *store) internTuple(items []Value) Value {
	hash := uint64(len(items))
	for _, item := range items {
		hash = (hash ^ uint64(item) ^ uint64(item)>>29) * 0x9e3779b97f4a7c15
	}
	recent := &s.recent[hash>>32%uint64(len(s.recent))]
	if *recent == 0 || !slices.Equal(s.items(*recent), items) {
		*recent = s.internNewTuple(items)
	}
	return *recent
}

func (s *store) internNewTuple(items []Value) Value {
	s.key = append(s.key[:0], tagTuple)
	for _, item := range items {
		s.key = binary.LittleEndian.AppendUint64(s.key, uint64(item))
	}
	return s.intern(tagTuple, s.key, items, nil)
}

func (m *Machine) internBoxed(o *object) Value {
	text, isText := o.boxed.(starlark.String)
	if !isText {
		text = starlark.String(o.boxed.String())
	}
	m.fuel -= len(text) / 8
	m.key = append(append(append(append(m.key[:0], tagBoxed), o.boxed.Type()...), 0), text...)
	return m.intern(tagBoxed, m.key, nil, o)
}

// keep returns a value that outlives the run. It must be one that a mark can hold.
func (m *Machine) keep(v Value) Value {
	switch {
	case !v.isObject() || v.int() < 0:
		return v
	case v.tag() == tagBoxed:
		return m.internBoxed(m.object(v))
	}
	var room [8]Value
	items := room[:0]
	for _, item := range m.items(v) {
		items = append(items, m.keep(item))
	}
	return m.internTuple(items)
}

// isPlain reports that a value is small, and clearly one that a mark can hold.
func (m *Machine) isPlain(v Value, room *int) bool {
	if *room--; v.tag() != tagTuple || *room < 0 {
		return v.isScalar() && *room >= 0
	}
	return !slices.ContainsFunc(m.items(v), func(item Value) bool { return !m.isPlain(item, room) })
}

// plainRoom is the parts of a value that fit in a mark even if all are text.
const plainRoom = 200

// canonical returns a word that is the same for keys that Starlark holds equal.
func (m *Machine) canonical(v Value, depth int) (Value, error) {
	switch tag := v.tag(); {
	case v.isFloat():
		f := v.float()
		if f != math.Trunc(f) || math.IsInf(f, 0) {
			return v, nil
		}
		n, _ := starlark.NumberToInt(starlark.Float(f))
		return m.keep(m.importScalar(n)), nil
	case tag == tagWeapon, tag >= tagList && tag <= tagRange:
		_, err := map[uint32]starlark.Value{
			tagWeapon: m.Env.Weapon(0), tagList: new(starlark.List), tagDict: new(starlark.Dict), tagSet: new(starlark.Set), tagRange: emptyRange,
		}[tag].Hash()
		return 0, err
	case tag == tagBoxed:
		if _, err := m.object(v).boxed.Hash(); err != nil {
			return 0, err
		}
		return m.keep(v), nil
	case tag != tagTuple:
		return v, nil
	}
	var room [8]Value
	items := room[:0]
	for _, item := range m.items(v) {
		if m.fuel -= 8; depth > maxDepth || m.fuel < -maxSteps/8 {
			return 0, errTooMuchMemory
		}
		key, err := m.canonical(item, depth+1)
		if err != nil {
			return 0, err
		}
		items = append(items, key)
	}
	return m.internTuple(items), nil
}

// smallTable is the most entries that are searched one by one.
const smallTable = 12

// find returns where a table has a key, or -1.
func (m *Machine) find(o *object, key Value) (at int, canonical Value, err error) {
	if canonical = key; key.tag() > tagFighter {
		if canonical, err = m.canonical(key, 0); err != nil {
			return -1, 0, err
		}
	}
	if o.index == nil && len(o.items) > smallTable*entrySize && !o.frozen {
		o.buildIndex()
	}
	if o.index != nil {
		return int(o.index[canonical]) - 1, canonical, nil
	}
	return o.search(canonical), canonical, nil
}

func (o *object) search(canonical Value) int {
	for at := 0; at < len(o.items); at += entrySize {
		if o.items[at] == canonical {
			return at
		}
	}
	return -1
}

func (o *object) buildIndex() {
	o.index = make(map[Value]int32, len(o.items)/entrySize)
	for at := 0; at < len(o.items); at += entrySize {
		o.index[o.items[at]] = int32(at + 1)
	}
}

// put sets an entry, and reports whether it is new.
func (m *Machine) put(o *object, key, value Value) (added bool, err error) {
	at, canonical, err := m.find(o, key)
	if err != nil {
		return false, err
	}
	if at >= 0 {
		o.items[at+entryValue] = value
		return false, nil
	}
	if o.index != nil {
		o.index[canonical] = int32(len(o.items) + 1)
	}
	o.items = append(o.items, canonical, key, value)
	m.fuel -= 4 * entrySize
	return true, nil
}

func (o *object) isMutable() bool { return !o.frozen && o.iterating == 0 }

// column returns one word of each of a table's entries, as a new list.
func (m *Machine) column(table Value, word int) Value {
	entries := m.items(table)
	v, o := m.alloc(tagList)
	for at := word; at < len(entries); at += entrySize {
		o.items = append(o.items, entries[at])
	}
	m.fuel -= len(o.items) + objectSteps
	return v
}

// listed returns a list or tuple of what a loop over v would meet. It may be v itself.
func (m *Machine) listed(v Value) (list Value, isIterable bool) {
	switch v.tag() {
	case tagTuple, tagList:
		return v, true
	case tagDict, tagSet:
		return m.column(v, entryKey), true
	case tagRange:
		r := m.items(v)
		list, o := m.alloc(tagList)
		o.items = slices.Grow(o.items, int(r[2].int()))
		for i := range r[2].int() {
			o.items = append(o.items, smallInt(r[0].int()+i*r[1].int()))
		}
		m.fuel -= len(o.items) + objectSteps
		return list, true
	case tagBoxed:
		if iterable, ok := m.object(v).boxed.(starlark.Iterable); ok {
			list, o := m.alloc(tagList)
			for item := range starlark.Elements(iterable) {
				if m.fuel -= 16; len(o.items) > maxItems {
					break // the next checkpoint refuses it
				}
				o.items = append(o.items, m.importScalar(item))
			}
			return list, true
		}
	}
	return 0, false
}

// elements is the contents of listed. The caller must not change them.
func (m *Machine) elements(v Value) ([]Value, bool) {
	list, ok := m.listed(v)
	if !ok {
		return nil, false
	}
	items := m.items(list)
	m.fuel -= len(items)
	return items, true
}

// length is Starlark's len, where that is quick to tell.
func (m *Machine) length(v Value) (int, bool) {
	switch v.tag() {
	case tagText:
		return len(m.texts[v.int()]), true
	case tagTuple, tagList:
		return len(m.items(v)), true
	case tagDict, tagSet:
		return len(m.items(v)) / entrySize, true
	case tagRange:
		return int(m.items(v)[2].int()), true
	case tagBoxed:
		n := starlark.Len(m.object(v).boxed)
		return n, n >= 0
	}
	return 0, false
}

func (m *Machine) truth(v Value) bool {
	switch {
	case v.tag() == tagInt:
		return v != 0
	case v.tag() == tagConstant:
		return v == trueValue
	case v.isFloat():
		return v.float() != 0
	case v.tag() == tagBoxed:
		return bool(m.object(v).boxed.Truth())
	}
	n, hasLength := m.length(v)
	return n > 0 || !hasLength
}
