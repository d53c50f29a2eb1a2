// Package wyrand is Wang Yi's wyrand generator, which passes BigCrush and
// PractRand and which the Go runtime also uses. Its whole state is one word,
// so a hot loop can keep it in a register.
package wyrand

import "math/bits"

const increment = 0xa0761d6478bd642f

// Next returns the following state and 64 random bits.
func Next(state uint64) (next, random uint64) {
	state += increment
	high, low := bits.Mul64(state, state^0xe7037ed1a0b428db)
	return state, high ^ low
}

// At returns the n-th word of the sequence that starts from a state.
func At(state, n uint64) uint64 {
	_, random := Next(state + n*increment)
	return random
}

// Source is a generator's state, as a math/rand/v2 source.
type Source uint64

// Uint64 returns 64 random bits.
func (s *Source) Uint64() uint64 {
	next, random := Next(uint64(*s))
	*s = Source(next)
	return random
}

// Stream returns the state that starts a stream of some name. Next mixes well
// enough that states need only differ; the odd factor scatters them far apart.
func Stream(state, name uint64) uint64 { return state + name*0x9e3779b97f4a7c15 }
