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
		if t.roll == nil {
			total += t.sign * t.number
		} else {
			total += t.sign * t.roll.throw(r)
		}
	}
	return total
}

func (p *pool) throw(r *rand.Rand) int {
	if !p.keep.given() {
		total := 0
		for range p.count {
			total += p.score(p.throwDie(r, nil))
		}
		return total
	}
	values := make([]int, 0, ordinaryPool)
	for range p.count {
		values = append(values, p.throwDie(r, nil))
	}
	return p.total(values)
}

func (g *group) throw(r *rand.Rand) int {
	values := make([]int, 0, ordinaryPool)
	for _, m := range g.members {
		values = append(values, m.Throw(r))
	}
	return g.total(values)
}

// total is what some values come to. It reorders them.
func (s *selection) total(values []int) int {
	slices.Sort(values)
	if s.keep.highest() {
		slices.Reverse(values)
	}
	total := 0
	for _, value := range values[:s.keep.of(len(values))] {
		total += s.score(value)
	}
	return total
}

// A history is how a die came to its value.
type history struct {
	rerolled []int // the face that came up first, if it did not stand
	added    []int // the faces that count
}

// throwDie returns one die's value, and fills in h unless it is nil.
func (d *die) throwDie(r *rand.Rand, h *history) int {
	face := d.face(r.IntN(d.sides))
	if d.reroll.given() && d.reroll.holds(face) {
		if h != nil {
			h.rerolled = []int{face}
		}
		if d.remaining != nil {
			face = d.remaining[r.IntN(len(d.remaining))] // as throwing until one shows, but sure to be quick
		} else {
			face = d.face(r.IntN(d.sides))
		}
	}
	for total := face; ; total += face {
		if h != nil {
			h.added = append(h.added, face)
		}
		if !d.explode.given() || total > d.cutOff || !d.explode.holds(face) {
			return d.bound(total)
		}
		face = d.face(r.IntN(d.sides))
	}
}
