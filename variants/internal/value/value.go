// Package value is how the machine holds Starlark's values: each in 64 bits,
// with a [Heap] for the contents of those that do not fit.
//
// A [Value] holds no pointer. So registers and marks are copied, compared and
// hashed as integers, Go's collector never scans them, and a fight's state can
// be a flat slice. The high half is a tag, and the low half is a number:
//
//	0x00000000 nnnnnnnn   a whole number that fits in 32 bits
//	0x0000000t nnnnnnnn   the nth of the things that have tag t
//	0x0001....  and up    a float: its own bits, plus 1<<48
//
// The order of the tags is for speed. That of whole numbers is 0, so one OR
// tests two operands at once, and a count or an index that is not negative is
// its own Value. Kinds that are treated alike are neighbours, so one comparison
// tests for them all. Only some NaNs would wrap round into the tags, and every
// NaN is stored as one that does not.
package value

import (
	"encoding/binary"
	"math"
	"slices"
)

// Value is a Starlark value in 64 bits.
type Value uint64

// The tags.
const (
	TagInt      = iota
	TagConstant // None, False, True
	TagText     // up to MaxShortText bytes, interned, so equal only if identical
	TagFighter
	TagWeapon
	TagBuiltin // any predeclared name

	// These number an Object.
	TagTuple
	TagList
	TagDict
	TagSet
	TagRange
	TagFunction
	TagMethod
	TagCapture // a variable that functions share
	TagBoxed   // anything else, as Starlark's own value

	NoTag       = 0xff // matches no value
	floatOffset = 1 << 48
)

// The values with TagConstant.
const (
	None Value = TagConstant<<32 + iota
	False
	True
	Unbound // in a variable or a mark that has no value yet
)

// MaxShortText is the most bytes of a text that is interned. A longer one is boxed.
const MaxShortText = 256

func Tagged(tag uint32, n int32) Value { return Value(tag)<<32 | Value(uint32(n)) }

func Int(n int32) Value { return Value(uint32(n)) }

// Fits reports that a number can be an Int.
func Fits(n int64) bool { return n == int64(int32(n)) }

func Float(f float64) Value {
	if math.IsNaN(f) {
		f = math.NaN()
	}
	return Value(math.Float64bits(f) + floatOffset)
}

func Bool(b bool) Value {
	if b {
		return True
	}
	return False
}

func (v Value) Tag() uint32      { return uint32(v >> 32) }
func (v Value) Int() int32       { return int32(v) }
func (v Value) Float() float64   { return math.Float64frombits(uint64(v) - floatOffset) }
func (v Value) IsFloat() bool    { return v >= floatOffset }
func (v Value) IsBool() bool     { return v == True || v == False }
func (v Value) IsObject() bool   { return v.Tag()-TagTuple <= TagBoxed-TagTuple }
func (v Value) IsSequence() bool { return v.Tag()-TagTuple <= TagList-TagTuple }

// IsScalar reports that a value has no parts, and stands for nothing in the fight.
func (v Value) IsScalar() bool { return v.Tag() <= TagText || v.IsFloat() }

// IsAtom reports that a value is equal to no other atom.
func (v Value) IsAtom() bool { return v.Tag() <= TagBuiltin }

// Number returns an Int or a Float as a float.
func (v Value) Number() (float64, bool) {
	if v.Tag() == TagInt {
		return float64(v.Int()), true
	}
	return v.Float(), v.IsFloat()
}

// AsFloat is Number for a hot loop. It returns NaN for what is no number.
func (v Value) AsFloat() float64 {
	if v.Tag() == TagInt {
		return float64(v.Int())
	}
	return v.Float() // as every other tag, less the offset, is a NaN
}

// Key runs some lists together, as a key for a map.
func Key[List ~[]Value](lists ...List) string {
	key := make([]byte, 0, 1024)
	for _, list := range lists {
		for _, v := range list {
			key = binary.AppendUvarint(key, uint64(v))
		}
	}
	return string(key)
}

// AreInts reports that every item is an Int.
func AreInts(items []Value) bool {
	all := Value(0)
	for _, item := range items {
		all |= item
	}
	return all.Tag() == TagInt
}

// Bounds returns the least and the most of some items, if they are all Ints.
func Bounds(items []Value) (least, most Value, areInts bool) {
	low, high, all := int32(math.MaxInt32), int32(math.MinInt32), Value(0)
	for _, item := range items {
		low, high, all = min(low, item.Int()), max(high, item.Int()), all|item
	}
	return Int(low), Int(high), all.Tag() == TagInt
}

// SortInts sorts items that are all Ints.
func SortInts(items []Value) {
	if len(items) <= 12 { // a hand of dice
		for i := 1; i < len(items); i++ {
			for at := i; at > 0; at-- { // with no branch to guess
				x, y := items[at-1].Int(), items[at].Int()
				items[at-1], items[at] = Int(min(x, y)), Int(max(x, y))
			}
		}
		return
	}
	flipSigns := func() {
		for i := range items {
			items[i] ^= 1 << 31
		}
	}
	flipSigns()
	slices.Sort(items)
	flipSigns()
}
