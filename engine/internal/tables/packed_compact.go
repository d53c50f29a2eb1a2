package tables

import (
	"math/bits"

	"riposte/internal/wyrand"
)

// compactSize is the most branches, and columns, of a compact graph.
const compactSize = 1 << 12

// compact is a player's copy of a packed graph that is small and needs one word a
// fight, as nearly all do. The hot loop's speed is set by its number of
// instructions. With everything in arrays of fixed size behind one pointer, it
// needs no bounds checks and keeps all its values in registers.
type compact struct {
	first, mask, branchMove [compactSize]uint64     // by branch
	cut                     [compactSize]uint64     // by column
	move, count             [2 * compactSize]uint64 // by slot
}

func (g *packedGraph) isCompact() bool {
	return len(g.branches) <= compactSize && len(g.columns) <= compactSize && len(g.later) == 0
}

func (c *compact) load(g *packedGraph) {
	for i, r := range g.branches {
		c.first[i], c.mask[i], c.branchMove[i] = uint64(r.first), uint64(r.mask), r.move
	}
	for i, column := range g.columns {
		c.cut[i], c.move[2*i], c.move[2*i+1] = column.cut, column.move[0], column.move[1]
	}
}

// stepAllCompact is the hot loop. It does what stepAll does, with the same draws:
// for each fight one random word, one look-up, one addition and one count.
func (p *packedPlayer) stepAllCompact() int {
	state, guards, stops := p.random, p.guards, uint64(0)
	for i, fight := range p.fights[:p.live] {
		var random uint64
		state, random = wyrand.Next(state)
		branch := fight % compactSize
		at := (p.first[branch] + random&p.mask[branch]) % compactSize
		_, below := bits.Sub64(random, p.cut[at], 0)
		slot, _ := bits.Add64(at, at, below)
		slot %= 2 * compactSize
		p.count[slot]++
		fight += p.branchMove[branch] + p.move[slot]
		p.fights[i] = fight
		// Always written, but kept only if a guard tripped: there is no branch.
		p.stopped[stops%lockstep] = uint16(i)
		_, tripped := bits.Sub64(0, fight&guards, 0)
		stops, _ = bits.Add64(stops, 0, tripped)
	}
	p.random = state
	return int(stops)
}
