package tables

import (
	"context"
	"math/bits"
	"sync"

	"riposte/engine"
	"riposte/internal/wyrand"
)

// lockstep is how many fights the packed player keeps going. They take one step
// each in turn, so the processor never waits on one fight's last look-up and
// has no branch to guess. It is a power of two, so that masking an index
// spares a bounds check.
const lockstep = 512

// stepsPerCheck bounds the time to notice a cancellation at about a millisecond.
const stepsPerCheck = 512

// packedPlayer plays one batch at a time.
type packedPlayer struct {
	fights  [lockstep]uint64 // first words, packed as packed_word.go explains
	stopped [lockstep]uint16 // the fights that tripped a guard in this step
	compact

	*packedGraph
	words   [][lockstep]uint64 // later words
	slots   [lockstep]uint32   // drawn in this step
	draws   [lockstep]uint64   // the random words of this step
	taken   [lockstep]int32    // the transition of each that stopped
	counts  []uint64           // by slot
	ends    []uint64           // by the round's lane, then by verdict
	endSums []endSum           // by census, if endings are counted
	random  uint64
	live    int
	waiting int64 // fights not yet begun
}

// players saves allocating the arrays for every batch. An idle player's counts are zero.
var players = sync.Pool{New: func() any { return new(packedPlayer) }}

// endsPerRound leaves room for steps that stopped but did not end the fight.
const endsPerRound = 8

// play plays a batch, calling progress with the number of fights just ended.
func (g *packedGraph) play(ctx context.Context, seed uint64, duels int64, progress func(int64)) (*accumulator, error) {
	p := players.Get().(*packedPlayer)
	p.bind(g)
	p.random, p.live = seed, int(min(duels, lockstep))
	p.waiting = duels - int64(p.live)
	for i := range p.live {
		p.fights[i] = g.transitions[timeOut].set // any transition that ends a fight sets all of the next
		for w := range p.words {
			p.words[w][i] = g.patches[w][timeOut].set
		}
	}
	stepAll := p.stepAll
	if g.isCompact() {
		stepAll = p.stepAllCompact
	}
	sums := newAccumulator(g.graph)
	for left := duels; left > 0; {
		for n := 0; n < stepsPerCheck && p.live > 0; n++ {
			stopped := p.stopped[:stepAll()]
			if g.countsEndings {
				p.countEndings(stopped)
			}
			p.finishSteps(stopped)
		}
		progress(left - p.waiting - int64(p.live))
		left = p.waiting + int64(p.live)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	p.collect(sums)
	p.collectEndings(sums)
	players.Put(p)
	return sums, nil
}

func (p *packedPlayer) bind(g *packedGraph) {
	if p.packedGraph == g {
		return
	}
	p.packedGraph, p.words, p.ends = g, make([][lockstep]uint64, len(g.later)), make([]uint64, endsPerRound<<(g.round.width+1))
	p.endSums = make([]endSum, len(g.censuses)*bit(g.countsEndings))
	if g.isCompact() {
		p.load(g)
		p.counts = p.count[:len(g.drawn)]
	} else {
		p.counts = make([]uint64, len(g.drawn))
	}
}

// stepAll takes one step in every live fight, and returns how many stopped. Its tables
// may be too large for the cache, so each has a pass to itself, in which many loads can wait at once.
func (p *packedPlayer) stepAll() int {
	state, branches, branchMask := p.random, p.branches, p.branchMask
	for i, fight := range p.fights[:p.live] {
		var random uint64
		state, random = wyrand.Next(state)
		r := &branches[fight&branchMask]
		p.fights[i], p.slots[i], p.draws[i] = fight+r.move, r.first+uint32(random)&r.mask, random
	}
	p.random = state
	columns := p.columns
	for i, at := range p.slots[:p.live] {
		c := &columns[at]
		slot, move, other := 2*at, c.move[0], c.move[1]
		if p.draws[i] < c.cut { // which compiles to no branch
			slot, move = slot+1, other
		}
		p.fights[i], p.slots[i] = p.fights[i]+move, slot
	}
	for w := range p.words {
		p.stepAllLater(w)
	}
	stops, guards, counts := uint64(0), p.guards, p.counts
	for i, fight := range p.fights[:p.live] {
		counts[p.slots[i]]++
		p.stopped[stops%lockstep] = uint16(i)
		_, tripped := bits.Sub64(0, fight&guards, 0)
		stops, _ = bits.Add64(stops, 0, tripped)
	}
	return int(stops)
}

// stepAllLater takes the same steps in one of the later words.
func (p *packedPlayer) stepAllLater(w int) {
	words, moves, later := &p.words[w], p.extra[w], p.later[w]
	for i, slot := range p.slots[:p.live] {
		word := words[i] + moves[slot]
		words[i] = word
		p.fights[i] |= later.flag & -uint64(bit(word&later.guards != 0))
	}
}

// finishSteps sends each stopped fight through its transition. It goes from the last
// down, so that closing a gap never moves a fight that is still to be finished.
func (p *packedPlayer) finishSteps(stopped []uint16) {
	pack, transitionOf, transitions := p.packing, p.transitionOf, p.transitions
	roundAt, roundGuard, roundMask := p.round.at&63, p.round.guard(), p.round.mask()
	for k, i := range stopped { // in a pass of its own, as in stepAll
		fight := p.fights[i%lockstep]
		felled := bit(fight&pack.fallen[engine.A] != 0) + 2*bit(fight&pack.fallen[engine.B] != 0)
		p.taken[k%lockstep] = transitionOf[fight&pack.branchMask][felled&3]
	}
	for k := len(stopped) - 1; k >= 0; k-- {
		i := stopped[k] % lockstep
		fight, n := p.fights[i], p.taken[uint(k)%lockstep]
		e := &transitions[n]
		if fight += e.round; fight&roundGuard != 0 {
			n, e, fight = timeOut, &transitions[timeOut], fight-1<<roundAt
		}
		p.ends[fight&roundMask>>roundAt*endsPerRound+uint64(e.verdict)]++
		p.fights[i] = e.on(fight)
		for w := range p.words {
			p.words[w][i] = p.patches[w][n].on(p.words[w][i])
		}
		if p.waiting -= int64(bit(e.verdict != int32(going))); p.waiting < 0 {
			p.waiting, p.live = 0, p.live-1
			p.fights[i] = p.fights[p.live]
			for w := range p.words {
				p.words[w][i] = p.words[w][p.live]
			}
		}
	}
}

// collect turns the counts into totals, and clears them for the next batch.
func (p *packedPlayer) collect(a *accumulator) {
	for slot, n := range p.counts {
		if n > 0 {
			a.credit(p.results[p.drawn[slot]].credits, float64(n))
		}
	}
	clear(p.counts)
	first := 1<<p.round.width - p.maxRounds // what the lane holds in round 1
	for round := 1; round <= p.maxRounds; round++ {
		for v := range verdicts {
			a.ends[round*verdicts+v] = float64(p.ends[(first+round-1)*endsPerRound+v])
		}
	}
	clear(p.ends)
}
