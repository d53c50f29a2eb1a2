package engine

import (
	"math/bits"

	"riposte/engine/internal/wyrand"
)

// compactSize is the most routes, and columns, of a compact board.
const compactSize = 1 << 12

// compact is a player's copy of a board that is small and needs one word a
// fight, as nearly all do. The hot loop's speed is set by its number of
// instructions. With everything in arrays of fixed size behind one pointer, it
// needs no bounds checks and keeps all its values in registers.
type compact struct {
	first, mask, routeMove [compactSize]uint64     // by route
	cut                    [compactSize]uint64     // by column
	move, count            [2 * compactSize]uint64 // by slot
}

func (b *board) isCompact() bool {
	return len(b.routes) <= compactSize && len(b.columns) <= compactSize && len(b.later) == 0
}

func (c *compact) load(b *board) {
	for i, r := range b.routes {
		c.first[i], c.mask[i], c.routeMove[i] = uint64(r.first), uint64(r.mask), r.move
	}
	for i, column := range b.columns {
		c.cut[i], c.move[2*i], c.move[2*i+1] = column.cut, column.move[0], column.move[1]
	}
}

// waveCompact is the hot loop. It does what wave does, with the same draws:
// for each fight one random word, one look-up, one addition and one count.
func (p *player) waveCompact() int {
	state, guards, stops := p.random, p.guards, uint64(0)
	for i, fight := range p.fights[:p.live] {
		var random uint64
		state, random = wyrand.Next(state)
		route := fight % compactSize
		at := (p.first[route] + random&p.mask[route]) % compactSize
		_, below := bits.Sub64(random, p.cut[at], 0)
		slot, _ := bits.Add64(at, at, below)
		slot %= 2 * compactSize
		p.count[slot]++
		fight += p.routeMove[route] + p.move[slot]
		p.fights[i] = fight
		// Always written, but kept only if a guard tripped: there is no branch.
		p.stopped[stops%inStep] = uint16(i)
		_, tripped := bits.Sub64(0, fight&guards, 0)
		stops, _ = bits.Add64(stops, 0, tripped)
	}
	p.random = state
	return int(stops)
}
