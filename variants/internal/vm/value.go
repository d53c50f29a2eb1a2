package vm

import "math"

// Value is a Starlark value in one word. Its high half is a tag, and its low
// half a number; a float is its own bits, moved clear of the tags. It holds no
// pointer, so it can be copied, compared and hashed as it is.
type Value uint64

const (
	tagInt      = iota // that fits in 32 bits
	tagConstant        // None, False, True
	tagText            // up to maxShortText bytes, interned, so equal only if identical
	tagFighter
	tagWeapon
	tagBuiltin // any predeclared name

	// These number an object: a kept one if negative, or else one on the heap.
	tagTuple
	tagList
	tagDict
	tagSet
	tagRange
	tagFunction
	tagMethod
	tagCell
	tagBoxed // anything else, as Starlark's own value

	noTag       = 0xff // matches no value
	floatOffset = 1 << 48
)

const (
	none Value = tagConstant<<32 + iota
	falseValue
	trueValue
	unbound // in a variable that has no value yet
)

// Unbound is what a mark holds before the fight has begun.
const Unbound = unbound

const maxShortText = 256

func tagged(tag uint32, n int32) Value { return Value(tag)<<32 | Value(uint32(n)) }

func (v Value) tag() uint32    { return uint32(v >> 32) }
func (v Value) int() int32     { return int32(v) }
func (v Value) isFloat() bool  { return v >= floatOffset }
func (v Value) isObject() bool { return v.tag()-tagTuple <= tagBoxed-tagTuple }

// isScalar reports that a value is all that it seems: it has no parts, and stands for nothing in the fight.
func (v Value) isScalar() bool { return v.tag() <= tagText || v.isFloat() }

// isAtom reports that a value is equal to no other atom.
func (v Value) isAtom() bool { return v.tag() <= tagBuiltin }

func (v Value) isSequence() bool { return v.tag()-tagTuple <= 1 }

func smallInt(n int32) Value { return Value(uint32(n)) }

func fits(n int64) bool { return n == int64(int32(n)) }

func floatValue(f float64) Value {
	if f != f {
		f = math.NaN()
	}
	return Value(math.Float64bits(f) + floatOffset)
}

func (v Value) float() float64 { return math.Float64frombits(uint64(v) - floatOffset) }

// number returns a small whole number or a float as a float.
func (v Value) number() (float64, bool) {
	if v.tag() == tagInt {
		return float64(v.int()), true
	}
	return v.float(), v.isFloat()
}

func boolValue(b bool) Value {
	if b {
		return trueValue
	}
	return falseValue
}
