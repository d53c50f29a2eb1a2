package vm

import (
	"math/bits"
	"unsafe"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// The hot loop holds its place as a pointer, which saves a quarter of its time.
// That is safe as the compiler alone makes jumps, and the code starts and ends with a spare Halt.

func instrAt(first *code.Instr, pc int32) *code.Instr {
	return (*code.Instr)(unsafe.Add(unsafe.Pointer(first), int(pc)*int(unsafe.Sizeof(*first))))
}

// justBefore is where a jump goes, since the loop then steps on.
func justBefore(first *code.Instr, pc int32) *code.Instr { return instrAt(instrAt(first, pc), -1) }

func pcOf(first, in *code.Instr) int32 {
	return int32((uintptr(unsafe.Pointer(in)) - uintptr(unsafe.Pointer(first))) / unsafe.Sizeof(*first))
}

// These are small enough to be compiled into the loop.

func (m *Machine) readCell(r *code.Registers, in *code.Instr) bool {
	f := r[in.B]
	if f.Tag() != m.fighterTag {
		return false
	}
	r[in.A] = Value(m.cells[int(f.Int())*m.stride+int(in.N)])
	return true
}

func (m *Machine) drawnDice(text Value) *words.Dice {
	if at := uint64(text - value.TagText<<32); at < uint64(len(m.drawn)) && m.direct {
		return m.drawn[at]
	}
	return nil
}

// isTrue is for an Int or a constant. Less one, only an Int that is not 0 stays under the bound.
func isTrue(v Value) bool { return v == value.True || v-1 < 1<<32-1 }

func add(r *code.Registers, in *code.Instr) bool {
	x, y := r[in.B], r[in.C]
	n := int64(int32(x)) + int64(int32(y))
	if (x|y)>>32 != value.TagInt || n != int64(int32(n)) {
		return false
	}
	r[in.A] = Value(uint32(n))
	return true
}

func (m *Machine) die(sides int32) Value {
	face, _ := bits.Mul64(m.Env.Random.Uint64(), uint64(sides))
	return Value(face + 1)
}

// textNumbers gives some texts a number each. It holds one more, so that the others have 0.
type textNumbers []int32

// of returns -1 for any value but those texts.
func (t textNumbers) of(v Value) int32 {
	if at := uint64(v - value.TagText<<32); at < uint64(len(t)) {
		return t[at] - 1
	}
	return -1
}

func (t *textNumbers) set(text Value, n int32) {
	*t = append(*t, make([]int32, max(0, int(text.Int())+1-len(*t)))...)
	(*t)[text.Int()] = n + 1
}

// floats returns two numbers, unless either is something else or NaN.
func floats(x, y Value) (a, b float64, ok bool) {
	a, b = x.AsFloat(), y.AsFloat()
	return a, b, a == a && b == b
}
