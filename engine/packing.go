package engine

import "math/bits"

// The fast player packs a fight into machine words, nearly always one, so that
// a whole step is one addition. From the low bits of the first word up:
//
//	shift   6 bits: how far to shift a random word to choose a column
//	base    the situation's first column in the board
//	halt    1 bit, set by a step that addition alone cannot finish
//	round   a lane
//	pools   a lane for each pool of each front fighter that can be hurt
//
// A lane counts up towards its top bit, the guard: a pool with 12 hit points
// starts 12 below it, and damage is added. So one AND with all the guards
// tells whether anybody fell, time ran out, or the step asked to halt. Lanes
// that do not fit in the first word go on in further words.
type packing struct {
	words    int
	baseMask uint64
	halt     uint64
	round    lane
	pools    [2][MaxPools]lane
	guards   []uint64    // by word: every guard, and halt
	fallen   [2][]uint64 // by side and word: the guards of its pools
}

const shiftBits = 6

// lane is a counter that trips its guard after at most limit.
type lane struct {
	word, at, width int // width counts the bits under the guard
	limit           int32
}

func (l lane) guard() uint64 { return 1 << (l.at + l.width) }

// set makes the lane trip after left more.
func (l lane) set(words []uint64, left int32) {
	whole := uint64(1)<<(l.width+1) - 1
	words[l.word] = words[l.word]&^(whole<<l.at) | (1<<l.width-uint64(left))<<l.at
}

func (l lane) left(words []uint64) int {
	return 1<<l.width - int(words[l.word]>>l.at&(1<<(l.width+1)-1))
}

// add cuts overkill down to the limit, so that it cannot spill past the guard.
func (l lane) add(words []uint64, amount int32) {
	words[l.word] += uint64(min(amount, l.limit)) << l.at
}

func newPacking(g *graph, columns int) *packing {
	baseBits := bits.Len(uint(columns))
	p := &packing{words: 1, baseMask: 1<<baseBits - 1, halt: 1 << (shiftBits + baseBits)}
	used := shiftBits + baseBits + 1
	p.guards = []uint64{p.halt}
	p.fallen = [2][]uint64{{0}, {0}}
	place := func(limit int32) lane {
		width := bits.Len32(uint32(limit - 1))
		if used+width+1 > 64 {
			p.words, used = p.words+1, 0
			p.guards = append(p.guards, 0)
			p.fallen = [2][]uint64{append(p.fallen[A], 0), append(p.fallen[B], 0)}
		}
		l := lane{p.words - 1, used, width, limit}
		used += width + 1
		p.guards[l.word] |= l.guard()
		return l
	}
	p.round = place(int32(g.maxRounds))
	for side := range p.pools {
		healths, blows := g.wear(side)
		for pool := range p.pools[side] {
			most := func(list []int32) (n int32) {
				for _, i := range list {
					n = max(n, g.points[i][pool])
				}
				return n
			}
			if most(blows) > 0 {
				l := place(most(healths))
				p.pools[side][pool] = l
				p.fallen[side][l.word] |= l.guard()
			}
		}
	}
	return p
}

// refill gives a side's lanes the health of its new front fighter.
func (p *packing) refill(words []uint64, side int, health *points) {
	for pool, l := range p.pools[side] {
		if l.limit > 0 {
			l.set(words, health[pool])
		}
	}
}

// felled returns a bit for each side with an empty pool.
func (p *packing) felled(words []uint64) int {
	var a, b uint64
	for i, word := range words {
		a, b = a|word&p.fallen[A][i], b|word&p.fallen[B][i]
	}
	return bit(a != 0) | bit(b != 0)<<1
}
