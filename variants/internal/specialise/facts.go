package specialise

import (
	"slices"

	"riposte/variants/internal/value"
)

// A fact is a register's very value, or one of these. No constant has their tags.
const (
	varies    = value.Value(value.NoTag << 32)
	isWhole   = varies + 1 // some whole number
	areAllies = varies + 2 // a list of fighters of my side, which no rule can change
	areFoes   = varies + 3

	isMe      = value.Value(value.TagFighter << 32)
	isFoe     = isMe + 1
	isAnAlly  = isMe + 2 // or me
	isSomeFoe = isMe + 3

	isMyWeapon = value.Value(value.TagWeapon << 32) // and so on, in the order of the fighters
)

// These tag a list or dict that the hook has just made, and that nothing but
// its registers can reach. The fact's number is that of a kept tuple of its items.
const (
	tagNewList = value.NoTag + value.TagList
	tagNewDict = value.NoTag + value.TagDict
)

// maxItems bounds what is known of one list, tuple or dict.
const maxItems = 96

func isFighter(fact value.Value) bool { return fact.Tag() == value.TagFighter }
func isWeapon(fact value.Value) bool  { return fact.Tag() == value.TagWeapon }
func isNew(fact value.Value) bool     { return fact.Tag() == tagNewList || fact.Tag() == tagNewDict }

func isExact(fact value.Value) bool {
	return fact.Tag() != value.NoTag && !isFighter(fact) && !isWeapon(fact) && !isNew(fact)
}

func isInteger(fact value.Value) bool { return fact == isWhole || fact.Tag() == value.TagInt }

// either returns what is true whichever of two facts holds.
func either(x, y value.Value) value.Value {
	switch {
	case x == y:
		return x
	case isInteger(x) && isInteger(y):
		return isWhole
	}
	return varies
}

// contents returns the kept tuple of something new.
func contents(fact value.Value) value.Value { return value.Tagged(value.TagTuple, fact.Int()) }

// facts is what is known of each of a routine's registers at one instruction, or of each of a fighter's cells.
type facts []value.Value

// meet keeps what other agrees with.
func (known facts) meet(other facts) {
	for i := range known {
		if own := known[i]; own != other[i] {
			known[i] = either(own, other[i])
			known.escape(own)
			known.escape(other[i])
		}
	}
}

// escape forgets something new, which may be changed from now on without that being seen.
func (known facts) escape(fact value.Value) {
	for i := 0; isNew(fact) && i < len(known); i++ {
		if known[i] == fact {
			known[i] = varies
		}
	}
}

// factOf returns what stays true of a value after the run that made it.
func (s *Specialiser) factOf(v value.Value) value.Value {
	switch tag := v.Tag(); {
	case !s.m.Heap.IsTemporary(v):
		return v
	case tag == value.TagBoxed:
		return s.m.Intern(v)
	case tag == value.TagTuple, tag == value.TagList, tag == value.TagDict:
		return s.factOfItems(tag, s.m.Heap.Items(v))
	}
	return varies
}

// factOfItems is factOf for a tuple, list or dict that has yet to be made.
func (s *Specialiser) factOfItems(tag uint32, items []value.Value) value.Value {
	if len(items) > maxItems || slices.ContainsFunc(items, func(v value.Value) bool { return !isExact(v) }) {
		return varies
	}
	kept := slices.Clone(items)
	for i, item := range kept {
		if s.m.Heap.FitsInMark(item) || item.Tag() == value.TagBoxed {
			kept[i] = s.m.Intern(item)
		} else if s.m.Heap.IsTemporary(item) {
			return varies
		}
	}
	tuple := s.m.Heap.Tuple(kept)
	if tag == value.TagTuple {
		return tuple
	}
	return value.Tagged(value.NoTag+tag, tuple.Int())
}
