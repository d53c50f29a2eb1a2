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
	round := p.roundStream()
	fighters := append(append(p.order[:0], p.queues[0].order...), p.queues[1].order...)
	p.order, p.lots = fighters, p.lots[:0]
	for place, f := range fighters {
		dice := round + p.streams[f]
		p.lots = append(p.lots, lot{ascending(p.ranks[f]), below(stepStream(dice, drawLots, 0), math.MaxInt)<<8 | uint64(place)})
	}
	p.arrange(fighters)
	order := p.queues[0].order
	if !p.sortFew(order, fighters) {
		slices.SortFunc(p.lots, func(x, y lot) int { return cmp.Or(cmp.Compare(y.rank, x.rank), cmp.Compare(y.drawn, x.drawn)) })
		for at, l := range p.lots {
			order[at] = fighters[uint8(l.drawn)]
		}
	}
	if p.Initiative == AFirst || p.Initiative == BFirst {
		slices.SortStableFunc(order, func(x, y int32) int { return int(p.waits(x) - p.waits(y)) })
	}
}

// sortFew takes the usual case, of a few fighters whose ranks are small whole numbers. A lot
// then fits in one word, and counting those ahead of each leaves no branch to guess.
func (p *player) sortFew(order, fighters []int32) bool {
	const few, rankBits = 24, 20
	if len(p.lots) > few {
		return false
	}
	var room [few]uint64
	keys := room[:len(p.lots)]
	for i, l := range p.lots {
		if l.rank<<rankBits != 0 {
			return false
		}
		keys[i] = l.rank | l.drawn>>rankBits&^0xff | uint64(i)
	}
	for i, key := range keys {
		ahead := 0
		for _, other := range keys {
			ahead += bit(other > key)
		}
		order[ahead] = fighters[i]
	}
	return true
}
