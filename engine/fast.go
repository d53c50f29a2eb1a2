package engine

import (
	"context"
	"sync"

	"riposte/engine/internal/wyrand"
)

// inStep is how many fights the fast player keeps going. They take one step
// each in turn, so the processor never waits on one fight's last look-up and
// has no branch to guess. It is a power of two, so that masking an index
// spares a bounds check.
const inStep = 512

// wavesPerCheck bounds the time to notice a cancellation at about a millisecond.
const wavesPerCheck = 512

// player plays one batch at a time.
type player struct {
	fights  [inStep]uint64 // first words, packed as packing.go explains
	stopped [inStep]uint16 // the fights that tripped a guard in this wave
	compact

	*board
	words   [][inStep]uint64 // later words
	slots   [inStep]uint32   // drawn in this wave, for the later words
	counts  []uint64         // by slot
	ends    []uint64         // by the round's lane, then by verdict
	random  uint64
	live    int
	waiting int64 // fights not yet begun
}

// players saves allocating the arrays for every batch. An idle player's counts are zero.
var players = sync.Pool{New: func() any { return new(player) }}

// endsPerRound leaves room for steps that stopped but did not end the fight.
const endsPerRound = 8

// play plays a batch, calling progress with the number of fights just ended.
func (b *board) play(ctx context.Context, seed uint64, duels int64, progress func(int64)) (*ledger, error) {
	p := players.Get().(*player)
	p.sit(b)
	p.random, p.live = seed, int(min(duels, inStep))
	p.waiting = duels - int64(p.live)
	for i := range p.live {
		p.fights[i] = b.exits[timeOut].set // any exit that ends a fight sets all of the next
		for w := range p.words {
			p.words[w][i] = b.patches[w][timeOut].set
		}
	}
	wave := p.wave
	if b.isCompact() {
		wave = p.waveCompact
	}
	for left := duels; left > 0; {
		for n := 0; n < wavesPerCheck && p.live > 0; n++ {
			p.settle(p.stopped[:wave()])
		}
		progress(left - p.waiting - int64(p.live))
		left = p.waiting + int64(p.live)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	defer players.Put(p)
	return p.cashIn(), nil
}

func (p *player) sit(b *board) {
	if p.board == b {
		return
	}
	p.board, p.words, p.ends = b, make([][inStep]uint64, len(b.later)), make([]uint64, endsPerRound<<(b.round.width+1))
	if b.isCompact() {
		p.load(b)
		p.counts = p.count[:len(b.drawn)]
	} else {
		p.counts = make([]uint64, len(b.drawn))
	}
}

// wave takes one step in every live fight, and returns how many stopped.
func (p *player) wave() int {
	state, routes, columns, counts, routeMask := p.random, p.routes, p.columns, p.counts, p.routeMask
	for i, fight := range p.fights[:p.live] {
		var random uint64
		state, random = wyrand.Next(state)
		r := routes[fight&routeMask]
		at := r.first + uint32(random)&r.mask
		c := &columns[at]
		half := bit(random < c.cut)
		p.fights[i], p.slots[i] = fight+r.move+c.move[half], 2*at+uint32(half)
		counts[p.slots[i]]++
	}
	p.random = state
	for w := range p.words {
		p.waveLater(w)
	}
	stops, guards := 0, p.guards
	for i, fight := range p.fights[:p.live] {
		p.stopped[stops&(inStep-1)] = uint16(i)
		stops += bit(fight&guards != 0)
	}
	return stops
}

// waveLater takes the same steps in one of the later words.
func (p *player) waveLater(w int) {
	words, moves, later := &p.words[w], p.extra[w], p.later[w]
	for i, slot := range p.slots[:p.live] {
		word := words[i] + moves[slot]
		words[i] = word
		p.fights[i] |= later.flag & -uint64(bit(word&later.guards != 0))
	}
}

// settle sends each stopped fight through its exit. It goes from the last
// down, so that closing a gap never moves a fight that is still to be settled.
func (p *player) settle(stopped []uint16) {
	pack, exitOf, exits := p.packing, p.exitOf, p.exits
	roundAt, roundGuard, roundMask := p.round.at&63, p.round.guard(), p.round.mask()
	for k := len(stopped) - 1; k >= 0; k-- {
		i := stopped[k] & (inStep - 1)
		fight := p.fights[i]
		felled := bit(fight&pack.fallen[A] != 0) + 2*bit(fight&pack.fallen[B] != 0)
		n := exitOf[fight&pack.routeMask][felled&3]
		e := &exits[n]
		if fight += e.round; fight&roundGuard != 0 {
			n, e, fight = timeOut, &exits[timeOut], fight-1<<roundAt
		}
		p.ends[fight&roundMask>>roundAt*endsPerRound+uint64(e.verdict)]++
		p.fights[i] = e.on(fight)
		for w := range p.words {
			p.words[w][i] = p.patches[w][n].on(p.words[w][i])
		}
		if p.waiting -= int64(bit(e.verdict != verdicts)); p.waiting < 0 {
			p.waiting, p.live = 0, p.live-1
			p.fights[i] = p.fights[p.live]
			for w := range p.words {
				p.words[w][i] = p.words[w][p.live]
			}
		}
	}
}

// cashIn turns the counts into totals, and clears them for the next batch.
func (p *player) cashIn() *ledger {
	l := newLedger(p.measures, p.maxRounds)
	for slot, n := range p.counts {
		if n > 0 {
			l.credit(&p.results[p.drawn[slot]], float64(n))
		}
	}
	clear(p.counts)
	first := 1<<p.round.width - p.maxRounds // what the lane holds in round 1
	for round := 1; round <= p.maxRounds; round++ {
		for v := range verdicts {
			l.ends[round*verdicts+v] = float64(p.ends[(first+round-1)*endsPerRound+v])
		}
	}
	clear(p.ends)
	return l
}
