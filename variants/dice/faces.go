package dice

import (
	"math"
	"slices"
)

// explosionCutOff ends an exploding die: it stops once going on is less likely
// than one in this many.
const explosionCutOff = 1e12

// explodingThrows is the most throws of one exploding die with two or more
// sides. The last throw stands even if it is the top face.
func explodingThrows(sides int) int {
	throws := 1
	for ways := int64(sides); ways <= explosionCutOff; ways *= int64(sides) {
		throws++
	}
	return throws
}

// A face is one value that a die can end on, after rerolling or exploding. Its
// chance is kept as the exact fraction ways / sides^throws.
type face struct {
	score        int
	ways, throws int
}

// faces lists how one die can end, the value that would be kept first coming
// first.
func (p *pool) faces() []face {
	rerolled := 0
	for side := range p.sides {
		if p.reroll.holds(p.lowest + side) {
			rerolled++
		}
	}
	faces := make([]face, 0, p.sides*p.maxThrows)
	for throws := 1; throws <= p.maxThrows; throws++ {
		for side := range p.sides {
			value := (throws-1)*p.sides + p.lowest + side
			switch {
			case side == p.sides-1 && throws < p.maxThrows: // explodes, so the die cannot end here
			case p.reroll.holds(value):
				faces = append(faces, face{p.score(value), rerolled, 2})
			case p.reroll.given():
				faces = append(faces, face{p.score(value), p.sides + rerolled, 2})
			default:
				faces = append(faces, face{p.score(value), 1, throws})
			}
		}
	}
	if p.keep.highest() {
		slices.Reverse(faces)
	}
	return faces
}

// ranks is faces with their chances, and with neighbours of equal score
// merged: which of two such dice is kept makes no difference.
func (p *pool) ranks() []Chance {
	var ranks []Chance
	for _, f := range p.faces() {
		if len(ranks) == 0 || ranks[len(ranks)-1].Value != f.score {
			ranks = append(ranks, Chance{Value: f.score})
		}
		ranks[len(ranks)-1].P += float64(f.ways) / math.Pow(float64(p.sides), float64(f.throws))
	}
	return ranks
}

// scoreRange is the least and most that one kept die can add.
func (p *pool) scoreRange() (low, high int) {
	if !p.success.given() {
		return p.lowest, p.lowest + p.sides*p.maxThrows - 1
	}
	low, high = 1, 0
	for _, f := range p.faces() {
		low, high = min(low, f.score), max(high, f.score)
	}
	return low, high
}
