package value

import (
	"encoding/binary"
	"slices"
	"strings"
)

// Heap holds one machine's objects and texts. An object has one of three lives:
//
//   - Those of the base were left by the file's top level. They are frozen, and every machine shares them.
//   - Temporary ones are made in a run. All are dropped at once when it ends, so only a long run needs collecting.
//   - Kept ones outlive a run, as marks and the keys of dicts must. They have negative numbers, and are
//     interned, so that equal marks are equal Values.
type Heap struct {
	objects []*Object
	top     int     // objects from here on are unused
	floor   int     // and those before here belong to the base
	free    []int32 // the other unused ones, after a collection

	kept    []*Object
	keptIDs map[string]Value
	texts   []string
	textIDs map[string]Value
	letters *[256]Value // the texts of one byte, or 0
	// Interned is about the bytes of the kept objects and texts added to the base.
	Interned int

	recent  *[4096]Value // tuples, by a hash of their items
	lent    []Value      // tuples that are used again in each fight
	lentOut int

	base *Heap
	key  []byte
}

// NewHeap returns a heap that starts with all that a frozen one holds. base may be nil.
func NewHeap(base *Heap) Heap {
	h := Heap{base: base, recent: new([4096]Value), letters: new([256]Value), keptIDs: map[string]Value{}, textIDs: map[string]Value{}}
	if base != nil {
		h.objects = slices.Clone(base.Objects())
		h.top, h.floor = base.top, base.top
		h.kept, h.texts = slices.Clone(base.kept), slices.Clone(base.texts)
	}
	return h
}

func (h *Heap) Object(v Value) *Object {
	if v.Int() < 0 {
		return h.kept[^v.Int()]
	}
	return h.objects[v.Int()]
}

// OnHeap is Object, for a value that cannot be a kept one.
func (h *Heap) OnHeap(v Value) *Object { return h.objects[v.Int()] }

// Objects lists all but the kept ones.
func (h *Heap) Objects() []*Object { return h.objects[:h.top] }

func (h *Heap) Items(v Value) []Value    { return h.Object(v).Items }
func (h *Heap) Text(v Value) string      { return h.texts[v.Int()] }
func (h *Heap) IsTemporary(v Value) bool { return v.IsObject() && int(v.Int()) >= h.floor }
func (h *Heap) IsBaseText(v Value) bool  { return int(v.Int()) < len(h.base.texts) }

// Alloc returns an empty temporary object. Its items keep the room that they last had.
func (h *Heap) Alloc(tag uint32) (Value, *Object) {
	at := h.top
	if uint(at) >= uint(len(h.objects)) || len(h.free) > 0 {
		return h.allocSlowly(tag)
	}
	h.top++
	return Tagged(tag, int32(at)), h.objects[uint(at)].emptied()
}

func (h *Heap) allocSlowly(tag uint32) (Value, *Object) {
	last := len(h.free) - 1
	if last < 0 {
		h.objects = append(h.objects, new(Object))
		return h.Alloc(tag)
	}
	at := h.free[last]
	h.free = h.free[:last]
	return Tagged(tag, at), h.objects[at].emptied()
}

func (o *Object) emptied() *Object {
	o.Items = o.Items[:0]
	o.Iterating, o.Size = 0, 0
	if o.Index != nil || o.Boxed != nil { // a test is cheaper than writing pointers
		o.Index, o.Boxed = nil, nil
	}
	return o
}

// Pair returns a temporary tuple of two.
func (h *Heap) Pair(x, y Value) Value {
	v, o := h.Alloc(TagTuple)
	o.Items = append(o.Items, x, y)
	return v
}

// DropTemporaries lets their objects be used again.
func (h *Heap) DropTemporaries() { h.top = h.floor }

// Shrink gives back the memory of the temporary objects.
func (h *Heap) Shrink() {
	clear(h.objects[h.floor:])
	h.objects, h.free = h.objects[:h.floor], nil
}

// ShortText interns a text of up to MaxShortText bytes.
func (h *Heap) ShortText(text string) Value {
	if h.base != nil {
		if v, known := h.base.textIDs[text]; known {
			return v
		}
	}
	v, known := h.textIDs[text]
	if !known {
		text := strings.Clone(text) // or a few letters could keep a vast text alive
		v = Tagged(TagText, int32(len(h.texts)))
		h.texts = append(h.texts, text)
		h.textIDs[text] = v
		h.Interned += len(text) + 80
	}
	return v
}

// Letter is ShortText for one byte.
func (h *Heap) Letter(b byte) Value {
	if h.letters[b] == 0 {
		h.letters[b] = h.ShortText(string([]byte{b}))
	}
	return h.letters[b]
}

// AddKept makes an object outlive runs, without interning it.
func (h *Heap) AddKept(tag uint32, o *Object) Value {
	h.kept = append(h.kept, o)
	return Tagged(tag, ^int32(len(h.kept)-1))
}

// intern returns the kept object for h.key, making one of some items if there is none.
func (h *Heap) intern(tag uint32, items []Value) Value {
	if h.base != nil {
		if v, known := h.base.keptIDs[string(h.key)]; known {
			return v
		}
	}
	v, known := h.keptIDs[string(h.key)]
	if !known {
		v = h.AddKept(tag, &Object{Items: append([]Value(nil), items...), Parts: h.partsOfTuple(items, fewParts), Frozen: true})
		h.keptIDs[string(h.key)] = v
		h.Interned += 2*len(h.key) + 160
	}
	return v
}

// Tuple returns the kept tuple of some items, none of which may be temporary.
func (h *Heap) Tuple(items []Value) Value {
	hash := uint64(len(items))
	for _, item := range items {
		hash = (hash ^ uint64(item) ^ uint64(item)>>29) * 0x9e3779b97f4a7c15
	}
	recent := &h.recent[hash>>32%uint64(len(h.recent))]
	if *recent == 0 || !slices.Equal(h.Items(*recent), items) {
		h.key = append(h.key[:0], TagTuple)
		for _, item := range items {
			h.key = binary.LittleEndian.AppendUint64(h.key, uint64(item))
		}
		*recent = h.intern(TagTuple, items)
	}
	return *recent
}

// Lend is Tuple for one that need only last until TakeBack, and need not be the same Value as its equals.
// That is far quicker where nearly every one is new, as with the cards left in a deck.
func (h *Heap) Lend(items []Value) Value {
	const mostLent = 4096
	if h.lentOut == mostLent {
		return h.Tuple(items)
	} else if h.lentOut == len(h.lent) {
		h.lent = append(h.lent, h.AddKept(TagTuple, &Object{Frozen: true}))
	}
	v := h.lent[h.lentOut]
	o := h.Object(v)
	o.Items, o.Parts = append(o.Items[:0], items...), h.partsOfTuple(items, fewParts)
	h.lentOut++
	return v
}

// TakeBack lets all that was lent be used again.
func (h *Heap) TakeBack() { h.lentOut = 0 }

// KeepBoxed returns the kept copy of a boxed object, which is written as text.
func (h *Heap) KeepBoxed(o *Object, text string) Value {
	h.key = append(h.key[:0], TagBoxed)
	h.key = append(h.key, o.Boxed.Type()...)
	h.key = append(append(h.key, 0), text...)
	v := h.intern(TagBoxed, nil)
	if kept := h.Object(v); kept.Boxed == nil {
		kept.Boxed, kept.Size = o.Boxed, o.Size
	}
	return v
}

// Collect frees the temporary objects that no root reaches, and returns the bytes of the rest.
func (h *Heap) Collect(roots [][]Value) (live int) {
	reached := make([]bool, h.top-h.floor)
	var pending []*Object
	reach := func(values []Value) {
		for _, v := range values {
			// A register that is no longer needed may hold an object from an earlier run, past the top.
			if at := int(v.Int()) - h.floor; h.IsTemporary(v) && at < len(reached) && !reached[at] {
				reached[at] = true
				pending = append(pending, h.OnHeap(v))
			}
		}
	}
	for _, values := range roots {
		reach(values)
	}
	for len(pending) > 0 {
		o := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		live += ObjectBytes + 8*len(o.Items) + 32*len(o.Index) + int(o.Size)
		reach(o.Items)
	}
	h.free = h.free[:0]
	for at, isReached := range reached {
		if !isReached {
			*h.objects[h.floor+at] = Object{}
			h.free = append(h.free, int32(h.floor+at))
		}
	}
	return live
}

// Freeze makes a heap fit to be a base. The large dicts that pending reaches
// get their indexes now, as nothing may write to them once they are shared.
func (h *Heap) Freeze(pending []Value) {
	for _, o := range h.Objects() {
		o.Frozen = true
	}
	seen := map[Value]bool{}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !h.IsTemporary(v) || seen[v] {
			continue
		}
		seen[v] = true
		o := h.Object(v)
		if (v.Tag() == TagDict || v.Tag() == TagSet) && o.NeedsIndex() {
			o.BuildIndex()
		}
		pending = append(pending, o.Items...)
	}
}
