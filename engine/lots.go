package engine

import (
	"cmp"
	"math"
	"slices"
)

// lot places a fighter in the order of turns. No two are equal.
type lot struct {
	rank  uint64
	drawn uint64 // at random, but for the fighter's place in the low byte
}

// ascending returns a word that is larger for a larger number, and ends in as many zeros.
func ascending(x float64) uint64 {
	word := math.Float64bits(x)
	sign := uint64(int64(word) >> 63)
	return (word ^ (sign | 1<<63)) - sign
}

// drawLots orders the fighters by initiative, and ties at random.
func (p *player) drawLots() {
	fighters := append(append(p.order[:0], p.queues[0].order...), p.queues[1].order...)
	p.order, p.lots = fighters, p.lots[:0]
	for place, f := range fighters {
		dice := p.diceFor(Step{Hook: drawLots, Me: f})
		p.lots = append(p.lots, lot{ascending(p.ranks[f]), below(dice, math.MaxInt)<<8 | uint64(place)})
	}
	p.arrange(fighters)
	order := p.queues[0].order
	if !p.sortWhole(order, fighters) {
		slices.SortFunc(p.lots, func(x, y lot) int { return cmp.Or(cmp.Compare(y.rank, x.rank), cmp.Compare(y.drawn, x.drawn)) })
		for at, l := range p.lots {
			order[at] = fighters[uint8(l.drawn)]
		}
	}
	if p.Initiative == AFirst || p.Initiative == BFirst {
		slices.SortStableFunc(order, func(x, y int32) int { return int(p.waits(x) - p.waits(y)) })
	}
}

// sortWhole takes the usual case, of ranks that are small whole numbers. A lot then fits in one word.
func (p *player) sortWhole(order, fighters []int32) bool {
	const rankBits = 20
	keys := p.keys[:0]
	for i, l := range p.lots {
		if l.rank<<rankBits != 0 {
			return false
		}
		keys = append(keys, l.rank|l.drawn>>rankBits&^0xff|uint64(i))
	}
	if p.keys = keys; len(keys) > fewFighters {
		slices.Sort(keys)
		for i, key := range keys {
			order[len(keys)-1-i] = fighters[uint8(key)]
		}
		return true
	}
	for i, key := range keys { // counting those ahead leaves no branch to guess
		ahead := 0
		for _, other := range keys {
			ahead += bit(other > key)
		}
		order[ahead] = fighters[i]
	}
	return true
}
