package engine

import (
	"cmp"
	"math"
	"slices"

	"riposte/internal/wyrand"
)

// ascending returns a word that is larger for a larger number, and ends in as many zeros.
func ascending(x float64) uint64 {
	word := math.Float64bits(x)
	sign := uint64(int64(word) >> 63)
	return (word ^ (sign | 1<<63)) - sign
}

// lotOf is a fighter's number for breaking ties.
func (p *player) lotOf(f int32) uint64 { return wyrand.At(p.diceFor(&p.seats[f], drawLots, 0), 0) }

// drawLots orders the fighters by initiative, and ties at random.
func (p *player) drawLots() {
	fighters := append(append(p.order[:0], p.queues[0].order...), p.queues[1].order...)
	p.order = fighters
	if !p.sortWhole(fighters) {
		slices.SortStableFunc(fighters, func(x, y int32) int {
			return cmp.Or(cmp.Compare(p.ranks[y], p.ranks[x]), cmp.Compare(p.lotOf(y), p.lotOf(x)))
		})
	}
	if p.Initiative == AFirst || p.Initiative == BFirst {
		slices.SortStableFunc(fighters, func(x, y int32) int { return int(p.waits(x) - p.waits(y)) })
	}
	p.arrange(fighters)
}

// sortWhole takes the usual case, of ranks that are small whole numbers.
// The rank, the lot and the fighter then fit in one word, which is less for one who goes sooner.
func (p *player) sortWhole(fighters []int32) bool {
	const rankBits = 20
	p.keys = slices.Grow(p.keys[:0], len(fighters))
	keys, rest := p.keys[:len(fighters)], uint64(0)
	for i, f := range fighters {
		rank := ascending(p.ranks[f])
		keys[i], rest = ^(rank|p.lotOf(f)>>rankBits)&^0xffff|uint64(f), rest|rank<<rankBits
	}
	if rest != 0 {
		return false
	}
	sortKeys(keys)
	for i, key := range keys {
		fighters[i] = int32(uint16(key))
	}
	return true
}

func sortKeys(keys []uint64) {
	if len(keys) > fewFighters {
		slices.Sort(keys)
		return
	}
	for i, key := range keys { // with no branch to guess
		for j, other := range keys[:i] {
			keys[j], key = min(key, other), max(key, other)
		}
		keys[i] = key
	}
}
