package vm

import (
	"math/bits"
	"slices"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
)

// memo is what a calculation came to. Package compile says what those are.
type memo struct {
	result Value // Unbound until it is known
	fuel   int64 // which it burns either way, so that no limit depends on what is remembered
	key    memoKey
}

// memoKey is a Recall's number, since each copy burns fuel of its own, and then its inputs.
// A list is its tag and length, and then its items.
type memoKey [16]Value

const memoBits = 10

// mostMisses is by how many a Recall's misses may outnumber its finds, before it stops looking.
const mostMisses = 2 << memoBits

// recall takes a Recall, and reports that it has found the result. It counts the misses in M.
func (m *Machine) recall(pc int32) (found bool) {
	in, r := &m.Instrs[pc], m.Regs
	if r[in.A+1] = value.None; in.M > mostMisses {
		return false
	}
	in.M++
	length, hash := m.readInputs(pc)
	if length == 0 {
		return false
	} else if m.memos == nil {
		m.memos = new([1 << memoBits]memo)
	}
	slot := hash >> (64 - memoBits)
	known := &m.memos[slot]
	if known.result == value.Unbound || !slices.Equal(known.key[:length], m.inputs[:length]) {
		*known, r[in.A+1] = memo{value.Unbound, m.FuelUsed(), m.inputs}, Value(slot)
		return false
	} else if known.fuel > int64(m.fuel) { // it must be run, to meet its checkpoint
		return false
	}
	in.M, r[in.A] = max(0, in.M-2), known.result
	m.fuel -= int(known.fuel)
	return true
}

// readInputs makes a key in the machine's inputs. It has no length unless they are scalars and lists of those, which fit.
func (m *Machine) readInputs(pc int32) (length uint, hash uint64) {
	recall := m.Infos[pc]
	add := func(v Value) {
		m.inputs[length%uint(len(m.inputs))], length = v, length+1
		hash = (bits.RotateLeft64(hash, 29) ^ uint64(v)) * 0x9e3779b97f4a7c15
	}
	add(Value(pc))
	for i, r := range recall.Args {
		v := m.Regs[r]
		if cell := recall.Cells[i]; cell != code.Itself {
			if v.Tag() != m.fighterTag {
				return 0, 0
			}
			v = Value(m.cells[int(v.Int())*m.stride+int(cell)])
		}
		if v.IsScalar() {
			add(v)
			continue
		} else if !v.IsSequence() {
			return 0, 0
		}
		items := m.Items(v)
		if len(items) >= len(m.inputs) {
			return 0, 0
		}
		add(value.Tagged(v.Tag(), int32(len(items))))
		for _, item := range items {
			if add(item); !item.IsScalar() {
				return 0, 0
			}
		}
	}
	if length > uint(len(m.inputs)) {
		return 0, 0
	}
	return length, hash
}

func (m *Machine) remember(result, slot Value) {
	if slot != value.None && result.IsScalar() {
		known := &m.memos[slot]
		known.result, known.fuel = result, m.FuelUsed()-known.fuel
	}
}
