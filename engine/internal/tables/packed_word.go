package tables

import (
	"math/bits"

	"riposte/engine"
)

// The packed player packs a fight into machine words, nearly always one, so that
// a whole step is an addition. From the low bits of the first word up:
//
//	branch  the one by which the fight came to its situation (see packedGraph)
//	halt    1 bit, set by a step that addition alone cannot finish
//	flags   1 bit for each side, set when a guard trips in a later word
//	round   a lane
//	pools   a lane for each pool of each front fighter that can be hurt
//
// A lane counts up towards its top bit, the guard: a pool with 12 hit points
// starts 12 below it, and damage is added. So one AND with all the guards
// tells whether anybody fell, time ran out, or the step asked to halt. Lanes
// that do not fit in the first word go in later words, each of one side's.
type packing struct {
	branchMask uint64
	halt       uint64
	round      lane
	pools      [2][engine.MaxPools]lane
	fallen     [2]uint64 // by side: its flag and guards in the first word
	guards     uint64    // every bit of the first word that stops a fight
	later      []laterWord
}

type laterWord struct {
	guards uint64
	flag   uint64 // to set in the first word when one of them trips
}

// lane is a counter that trips its guard after at most limit.
type lane struct {
	word, at, width int // width counts the bits under the guard
	limit           int32
}

func newLane(word, at int, limit int32) lane {
	return lane{word, at, bits.Len32(uint32(limit - 1)), limit}
}

func (l lane) end() int      { return l.at + l.width + 1 }
func (l lane) guard() uint64 { return 1 << (l.at + l.width) }
func (l lane) mask() uint64  { return (1<<(l.width+1) - 1) << l.at }

// holding returns the lane's bits when it will trip after left more.
func (l lane) holding(left int32) uint64 { return (1<<l.width - uint64(left)) << l.at }

// adding cuts overkill down to the limit, so that it cannot spill past the guard.
func (l lane) adding(amount int32) uint64 { return uint64(min(amount, l.limit)) << l.at }

func newPacking(g *graph, branches int) *packing {
	branchBits := bits.Len(uint(branches - 1))
	p := &packing{branchMask: 1<<branchBits - 1, halt: 1 << branchBits}
	p.round = newLane(0, branchBits+3, int32(g.maxRounds))
	used := p.round.end()
	for side := range p.pools {
		flag := p.halt << (1 + side)
		p.fallen[side] = flag
		laterUsed := 64
		healths, blows := g.healthsAndBlows(side)
		for pool := range p.pools[side] {
			most := func(list []int32) (n int32) {
				for _, i := range list {
					n = max(n, g.points[i][pool])
				}
				return n
			}
			// Endings read the hit points left from the lane, even if nothing can take any.
			if most(blows) == 0 && (pool > 0 || !g.countsEndings || len(healths) == 0) {
				continue
			}
			l := newLane(0, used, most(healths))
			if l.end() <= 64 {
				used = l.end()
				p.fallen[side] |= l.guard()
			} else {
				if l.at = laterUsed; l.end() > 64 {
					l.at, p.later = 0, append(p.later, laterWord{flag: flag})
				}
				l.word, laterUsed = len(p.later), l.end()
				p.later[l.word-1].guards |= l.guard()
			}
			p.pools[side][pool] = l
		}
	}
	p.guards = p.halt | p.round.guard() | p.fallen[engine.A] | p.fallen[engine.B]
	return p
}

// patch is a change to one word: keep some bits, and set others.
type patch struct{ keep, set uint64 }

func (p patch) on(word uint64) uint64 { return word&p.keep | p.set }

func (p *patch) replace(mask, with uint64) { p.keep, p.set = p.keep&^mask, p.set&^mask|with }
