package value

import (
	"slices"

	"go.starlark.net/starlark"
)

// Object is the contents of a value that does not fit in 64 bits.
type Object struct {
	// Items is a list's or tuple's elements; a dict's or set's entries; a range's
	// first number, step, length and end; a function's defaults and then its
	// captures; a method's receiver and name; or a captured variable's value.
	Items     []Value
	Index     map[Value]int32 // of a large dict, by canonical key: one more than where its entry starts
	Boxed     starlark.Value
	Size      int32 // of what is boxed, in bytes
	Parts     int32 // of a kept tuple: with those inside it, or more than any mark can hold
	Routine   int32 // of a function
	Iterating int32 // the loops that are going through it
	Frozen    bool
}

// The items of one entry of a dict or set.
const (
	EntryCanonical = iota // the same for keys that Starlark holds equal, as 1 and 1.0
	EntryKey
	EntryValue
	EntrySize
)

// SmallDict is the most entries that are searched one by one.
const SmallDict = 12

// Limits on memory.
const (
	MaxBytes    = 64 << 20
	MaxDepth    = 1000 // of values inside one another, where they must be walked
	ObjectBytes = 100  // about what an empty one takes
)

func (o *Object) IsMutable() bool { return !o.Frozen && o.Iterating == 0 }

// Search returns where a key's entry starts, or -1. It does not use the Index.
func (o *Object) Search(canonical Value) int {
	for at := 0; at < len(o.Items); at += EntrySize {
		if o.Items[at] == canonical {
			return at
		}
	}
	return -1
}

// Guess is Search for a table of results, whose keys are whole numbers in a row. It may return -1 for a key that is there.
func (o *Object) Guess(key Value) int {
	if len(o.Items) > 0 && (key|o.Items[0]).Tag() == TagInt {
		if at := uint64(key-o.Items[0]) * EntrySize; at < uint64(len(o.Items)) && o.Items[at] == key {
			return int(at)
		}
	}
	return -1
}

// IsSmallFor reports that Search is the way to find a key as it is.
func (o *Object) IsSmallFor(key Value) bool {
	return len(o.Items) <= SmallDict*EntrySize && key.Tag() <= TagFighter
}

// NeedsIndex reports that a dict or set has outgrown Search.
func (o *Object) NeedsIndex() bool { return o.Index == nil && len(o.Items) > SmallDict*EntrySize }

func (o *Object) BuildIndex() {
	o.Index = make(map[Value]int32, len(o.Items)/EntrySize)
	for at := 0; at < len(o.Items); at += EntrySize {
		o.Index[o.Items[at]] = int32(at + 1)
	}
}

// Length is Starlark's len, for a value that has one.
func (h *Heap) Length(v Value) (int, bool) {
	switch v.Tag() {
	case TagText:
		return len(h.Text(v)), true
	case TagTuple, TagList:
		return len(h.Items(v)), true
	case TagDict, TagSet:
		return len(h.Items(v)) / EntrySize, true
	case TagRange:
		return int(h.Items(v)[2].Int()), true
	case TagBoxed:
		n := starlark.Len(h.Object(v).Boxed)
		return n, n >= 0
	}
	return 0, false
}

// Truth is Starlark's bool.
func (h *Heap) Truth(v Value) bool {
	switch {
	case v.Tag() == TagInt:
		return v != 0
	case v.Tag() == TagConstant:
		return v == True
	case v.IsFloat():
		return v.Float() != 0
	case v.Tag() == TagBoxed:
		return bool(h.Object(v).Boxed.Truth())
	}
	n, hasLength := h.Length(v)
	return n > 0 || !hasLength
}

// fewParts is as many as fit in a mark even if all are text.
const fewParts = 200

// FitsInMark reports that a value is small, and clearly one that a mark can hold.
func (h *Heap) FitsInMark(v Value) bool { return h.parts(v, fewParts) <= fewParts }

// parts counts a value and all that is in it. It gives more than room for one that a mark cannot hold.
func (h *Heap) parts(v Value, room int32) int32 {
	switch {
	case v.IsScalar():
		return 1
	case v.Tag() != TagTuple || room <= 0:
		return fewParts + 1
	case v.Int() < 0:
		return h.Object(v).Parts
	}
	return h.partsOfTuple(h.Items(v), room)
}

func (h *Heap) partsOfTuple(items []Value, room int32) int32 {
	total := int32(1)
	for _, item := range items {
		if total += h.parts(item, room-total); total > room {
			return fewParts + 1
		}
	}
	return total
}

// AreImmutable reports that some values are small, and that nothing could change them.
func (h *Heap) AreImmutable(values []Value) bool {
	room := fewParts
	var mayChange func(v Value) bool
	mayChange = func(v Value) bool {
		room--
		if !h.IsTemporary(v) || v.Tag() == TagBoxed || v.Tag() == TagRange {
			return false
		}
		return room <= 0 || v.Tag() != TagTuple || slices.ContainsFunc(h.Items(v), mayChange)
	}
	return !slices.ContainsFunc(values, mayChange)
}

// Measure returns about the bytes that some values take when written out in full,
// as Starlark would to print, compare or freeze them. It stops soon after MaxBytes.
func (h *Heap) Measure(values ...Value) (total int) {
	for _, v := range values {
		total = h.measure(v, nil, total)
	}
	return total
}

func (h *Heap) measure(v Value, path []Value, total int) int {
	total += 16
	switch {
	case v.Tag() == TagText:
		return total + len(h.Text(v))
	case !v.IsObject() || v.Tag() == TagFunction:
		return total
	case v.Tag() == TagRange:
		return total + 16*int(h.Items(v)[2].Int())
	case v.Tag() == TagBoxed:
		return total + int(h.Object(v).Size)
	case len(path) > MaxDepth:
		return MaxBytes + 1
	}
	if at := slices.Index(path, v); at >= 0 { // it holds itself
		return total + at + 1
	}
	total += len(path) // Starlark searches the path too
	path = append(path, v)
	for _, item := range h.Items(v) {
		total = h.measure(item, path, total)
		if total > MaxBytes {
			break
		}
	}
	return total
}
