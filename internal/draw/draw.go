// Package draw turns one random word into a total of some dice. It goes by the inverse
// of the distribution, so that a higher word always gives a higher total, whatever the dice.
package draw

import (
	"math"
	"math/bits"
	"slices"
)

// Table is a distribution, ready to be drawn from.
type Table struct {
	Lowest int32
	Sides  uint64   // if every total is as likely
	cuts   []uint64 // by total, from the lowest: the last word that gives it or less
	// guide is by a word's top bits: its total less the lowest or, with mayBeMore, the least that it can be.
	guide *[1 << guideBits]uint16
}

const guideBits, mayBeMore = 10, 1 << 15

// New takes the totals in order, and their odds. All lie from lowest to highest, which are under 1<<15 apart.
func New(lowest, highest int, totals []int, odds []float64) Table {
	t := Table{Lowest: int32(lowest)}
	if len(totals) == highest-lowest+1 && slices.Max(odds) == slices.Min(odds) {
		t.Sides = uint64(len(totals))
		return t
	}
	sum := 0.0
	t.cuts = make([]uint64, highest-lowest+1)
	for i, p := range odds {
		cut := uint64(math.MaxUint64)
		if sum += p; sum < 1 && i+1 < len(odds) {
			cut = uint64(sum * (1 << 64))
		}
		for at := totals[i] - lowest; at < len(t.cuts) && (i+1 == len(odds) || at < totals[i+1]-lowest); at++ {
			t.cuts[at] = cut
		}
	}
	t.guide = new([1 << guideBits]uint16)
	for top, at := uint64(0), 0; top < 1<<guideBits; top++ {
		for t.cuts[at] < top<<(64-guideBits) {
			at++
		}
		if t.guide[top] = uint16(at); t.cuts[at] < (top+1)<<(64-guideBits)-1 {
			t.guide[top] |= mayBeMore
		}
	}
	return t
}

// Drawn reports that a Table came from New, and so can Draw.
func (t *Table) Drawn() bool { return t.Sides != 0 || t.guide != nil }

// Draw returns the total for a random word.
func (t *Table) Draw(random uint64) int32 {
	if t.guide == nil {
		face, _ := bits.Mul64(random, t.Sides)
		return t.Lowest + int32(face)
	}
	at := t.guide[random>>(64-guideBits)]
	if at >= mayBeMore {
		for at -= mayBeMore; random > t.cuts[at]; {
			at++
		}
	}
	return t.Lowest + int32(at)
}
