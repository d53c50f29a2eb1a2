// Package wyrand is Wang Yi's wyrand generator, which passes BigCrush and
// PractRand and which the Go runtime also uses. Its whole state is one word,
// so a hot loop can keep it in a register.
package wyrand

import "math/bits"

// Next returns the following state and 64 random bits.
func Next(state uint64) (next, random uint64) {
	state += 0xa0761d6478bd642f
	high, low := bits.Mul64(state, state^0xe7037ed1a0b428db)
	return state, high ^ low
}
