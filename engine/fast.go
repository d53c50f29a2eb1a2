package engine

import (
	"context"

	"riposte/engine/internal/wyrand"
)

// inStep is how many fights the fast player keeps going. They take one step
// each in turn, so the processor never waits on one fight's last look-up and
// has no branch to guess.
const inStep = 1024

// wavesPerCheck bounds the time to notice a cancellation at about a millisecond.
const wavesPerCheck = 256

// player plays one batch on a board.
type player struct {
	*board
	random  uint64
	fights  []uint64       // packed as packing.go explains
	counts  []uint64       // by slot
	stopped [inStep]uint64 // slot<<32 | fight, for those that tripped a guard in this wave
	ends    []uint64       // by round*verdicts + verdict
	live    int
	waiting int64 // fights not yet begun
}

// play plays a batch, calling progress with the number of fights just ended.
func (b *board) play(ctx context.Context, seed uint64, duels int64, progress func(int64)) (*ledger, error) {
	p := &player{board: b, random: seed, live: int(min(duels, inStep))}
	p.waiting = duels - int64(p.live)
	// The spare capacity keeps two workers' counters off one cache line.
	p.counts = make([]uint64, len(b.slots), len(b.slots)+16)
	p.ends = make([]uint64, (b.maxRounds+1)*verdicts)
	for range p.live {
		p.fights = append(p.fights, b.opening...)
	}
	for left := duels; left > 0; {
		for wave := 0; wave < wavesPerCheck && p.live > 0; wave++ {
			if b.words == 1 {
				p.settle(p.wave())
			} else {
				p.settleWide(p.waveWide())
			}
		}
		progress(left - p.waiting - int64(p.live))
		left = p.waiting + int64(p.live)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	l := newLedger(b.measures, b.maxRounds)
	for s, n := range p.counts {
		if n > 0 {
			l.credit(&b.results[b.slots[s].edge.result], float64(n))
		}
	}
	for i, n := range p.ends {
		l.ends[i] = float64(n)
	}
	return l, nil
}

// wave takes one step in every live fight, and returns how many stopped.
// This is the hot loop: one draw, one look-up, one addition and one count.
func (p *player) wave() int {
	fights, columns, counts, stopped := p.fights[:p.live], p.columns, p.counts, &p.stopped
	state, baseMask, guards := p.random, p.baseMask, p.guards[0]
	stops := 0
	for i, fight := range fights {
		var random uint64
		state, random = wyrand.Next(state)
		at := fight>>shiftBits&baseMask + random>>(fight&63)
		c := &columns[at]
		half := uint64(bit(random >= c.cut))
		fight += c.move[half]
		fights[i] = fight
		slot := 2*at + half
		counts[slot]++
		// Always written, but kept only if a guard tripped: there is no branch.
		stopped[stops&(inStep-1)] = slot<<32 | uint64(i)
		stops += bit(fight&guards != 0)
	}
	p.random = state
	return stops
}

// waveWide is wave for fights of several words.
func (p *player) waveWide() int {
	more, stops := p.words-1, 0
	guards := p.guards[1:]
	for i := range p.live {
		fight := p.fights[i*p.words:][:p.words]
		var random uint64
		p.random, random = wyrand.Next(p.random)
		at := fight[0]>>shiftBits&p.baseMask + random>>(fight[0]&63)
		c := &p.columns[at]
		half := uint64(bit(random >= c.cut))
		slot := 2*at + half
		fight[0] += c.move[half]
		tripped := fight[0] & p.guards[0]
		for w, move := range p.extra[int(slot)*more:][:more] {
			fight[w+1] += move
			tripped |= fight[w+1] & guards[w]
		}
		p.counts[slot]++
		p.stopped[stops&(inStep-1)] = slot<<32 | uint64(i)
		stops += bit(tripped != 0)
	}
	return stops
}

// settle deals with the fights that stopped. It is settleWide with a short cut
// for the usual case: the fight is over, and another takes its place.
func (p *player) settle(stops int) {
	fallenA, fallenB, opening := p.fallen[A][0], p.fallen[B][0], p.opening[0]
	roundAt, roundMask := p.round.at&63, uint64(1)<<(p.round.width+1)-1
	firstRound := 1<<p.round.width - p.maxRounds - 1
	fights, slots, ends := p.fights, p.slots, p.ends
	for k := stops - 1; k >= 0; k-- {
		stop := p.stopped[k&(inStep-1)]
		i, s := uint32(stop), &slots[stop>>32]
		fight := fights[i]
		ending := s.ending[(bit(fight&fallenA != 0)|bit(fight&fallenB != 0)<<1)&3]
		if ending == carriesOn || p.waiting == 0 {
			p.resume(int(i), s)
			continue
		}
		round := int(fight>>roundAt&roundMask) - firstRound
		ends[round*verdicts+int(ending)]++
		fights[i] = opening
		p.waiting--
	}
}

// settleWide goes from the last stop down, so that closing a gap never moves
// a fight that is still to be settled.
func (p *player) settleWide(stops int) {
	for k := stops - 1; k >= 0; k-- {
		p.resume(int(uint32(p.stopped[k])), &p.slots[p.stopped[k]>>32])
	}
}

// resume follows the link that a stopped fight really took.
func (p *player) resume(i int, s *slot) {
	fight := p.fights[i*p.words:][:p.words]
	l := s.edge.link(p.felled(fight))
	rounds := p.round.left(fight) + bit(s.edge.stands.newRound && s.edge.stands.glides())
	v := l.verdict
	if v == going && l.newRound && rounds == 1 {
		v = timedOut
	}
	if v == going {
		p.enter(fight, l, rounds-bit(l.newRound))
		return
	}
	p.ends[(p.maxRounds+1-rounds)*verdicts+int(v)]++
	if p.waiting > 0 {
		p.waiting--
		copy(fight, p.opening)
	} else {
		p.live--
		copy(fight, p.fights[p.live*p.words:])
	}
}
