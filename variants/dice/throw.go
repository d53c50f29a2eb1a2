package dice

import (
	"math/rand/v2"
	"slices"
)

// ordinaryPool is the most dice that can be sorted without allocating.
const ordinaryPool = 32

// Throw throws every die, from left to right, and returns the total.
func (d *Dice) Throw(r *rand.Rand) int {
	total := 0
	for _, t := range d.terms {
		if t.pool == nil {
			total += t.sign * t.number
		} else {
			total += t.sign * t.pool.throw(r)
		}
	}
	return total
}

func (p *pool) throw(r *rand.Rand) int {
	total := 0
	if !p.keep.given() {
		for range p.count {
			total += p.score(p.throwDie(r).value)
		}
		return total
	}
	values := make([]int, 0, ordinaryPool)
	for range p.count {
		values = append(values, p.throwDie(r).value)
	}
	slices.Sort(values)
	if p.keep.highest() {
		slices.Reverse(values)
	}
	for _, value := range values[:p.kept()] {
		total += p.score(value)
	}
	return total
}

// A thrown is one die as it ended, and how it got there.
type thrown struct {
	value  int
	first  int // the face that came up first
	throws int
}

func (p *pool) throwDie(r *rand.Rand) thrown {
	face := p.lowest + r.IntN(p.sides)
	if p.reroll.given() && p.reroll.holds(face) {
		return thrown{value: p.lowest + r.IntN(p.sides), first: face, throws: 2}
	}
	die := thrown{value: face, first: face, throws: 1}
	for face == p.sides && die.throws < p.maxThrows {
		face = p.lowest + r.IntN(p.sides)
		die.value += face
		die.throws++
	}
	return die
}
