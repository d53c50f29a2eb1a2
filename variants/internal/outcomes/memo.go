package outcomes

import (
	"slices"

	"riposte/variants/internal/vm"
)

// memo remembers things under the inputs that were read to make them. It is a
// tree: every fork asks for one input, and every leaf holds for all that agree
// with the path to it, whatever their other settings.
type memo[T any] struct {
	leaf  *T
	input vm.Input
	// A fork's branches: the first two in line, since most have no more.
	values [2]uint64
	near   [2]*memo[T]
	far    map[uint64]*memo[T]
}

func (m *memo[T]) isFork() bool { return m.near[0] != nil }

func (m *memo[T]) branch(value uint64) *memo[T] {
	switch value {
	case m.values[0]:
		return m.near[0]
	case m.values[1]:
		if m.near[1] != nil {
			return m.near[1]
		}
	}
	return m.far[value]
}

// find returns what holds just now, or nil, and adds the inputs that it went by to reads.
func (m *memo[T]) find(machine *vm.Machine, reads *inputs) *T {
	before := len(*reads)
	for m.isFork() {
		reads.add(m.input)
		m = m.branch(machine.Read(m.input))
		if m == nil {
			*reads = (*reads)[:before]
			return nil
		}
	}
	return m.leaf
}

// keep remembers something that find did not have.
func (m *memo[T]) keep(machine *vm.Machine, reads inputs, leaf *T) {
	var asked inputs
	for m.isFork() || len(reads) > 0 {
		if !m.isFork() {
			m.input, reads = reads[0], reads[1:]
			if slices.Contains(asked, m.input) {
				continue
			}
		} else {
			asked = append(asked, m.input)
		}
		value := machine.Read(m.input)
		next := m.branch(value)
		if next == nil {
			next = new(memo[T])
			if free := slices.Index(m.near[:], nil); free >= 0 {
				m.values[free], m.near[free] = value, next
			} else if m.far == nil {
				m.far = map[uint64]*memo[T]{value: next}
			} else {
				m.far[value] = next
			}
		}
		m = next
	}
	m.leaf = leaf
}

// inputs is a set, in the order first read.
type inputs []vm.Input

func (s *inputs) add(in vm.Input) {
	if !slices.Contains(*s, in) {
		*s = append(*s, in)
	}
}
