package tables

import "riposte/engine"

// interner gives values small numbers, so that situations stay small and
// quick to compare. Number 0 is the zero value.
type interner[T comparable] struct {
	values  []T
	numbers map[T]int32
}

func newInterner[T comparable]() interner[T] {
	var zero T
	return interner[T]{[]T{zero}, map[T]int32{zero: 0}}
}

func (c *interner[T]) number(value T) int32 {
	n, known := c.numbers[value]
	if !known {
		n = int32(len(c.values))
		c.numbers[value] = n
		c.values = append(c.values, value)
	}
	return n
}

// points is an amount for each pool: a fighter's health, or a blow.
type points = [engine.MaxPools]int32

// result is an outcome as the players need it. Its pairs are by side.
type result struct {
	p       float64
	credits []credit
	blow    [2]int32 // 0 is none
	drop    [2]bool
	value   float64 // that the step gave
}

type credit struct {
	column int32
	amount float64
}

// silent reports that nothing is counted and nobody is harmed.
func (r *result) silent() bool {
	return len(r.credits) == 0 && r.blow == [2]int32{} && r.drop == [2]bool{}
}

// strike takes a blow off some health, and reports whether every pool holds.
func strike(health, blow points) (left points, stands bool) {
	stands = true
	for pool, lost := range blow {
		left[pool] = health[pool] - lost
		stands = stands && (lost == 0 || left[pool] > 0)
	}
	return left, stands
}
