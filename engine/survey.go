package engine

import (
	"context"
	"hash/fnv"

	"riposte/internal/wyrand"
)

// Survey is what a few fights show of a matchup's size. It is counted and not
// timed, so every machine makes the same choices from it.
type Survey struct {
	Work float64 // in one fight, in about nanoseconds
	// Estimates, from below, of the fight's different states: in all, and
	// apart from the health of each side's first fighter.
	States, Situations float64
	// Combinations is the states there would be if all that was seen of each fighter went with all else.
	Combinations float64
	BusiestLine  int // of the rules, if one step can take long
}

// census estimates how many different things there are from a sample of them.
type census map[uint64]sighting

type sighting struct{ fights, last int }

func (c census) see(digest uint64, fight int) {
	if s := c[digest]; s.fights == 0 || s.last != fight {
		c[digest] = sighting{s.fights + 1, fight}
	}
}

func digestOf(key []byte) uint64 {
	digest := fnv.New64a()
	digest.Write(key)
	return digest.Sum64()
}

// size is Chao's estimate, a lower bound: many seen in only one fight mean many more unseen.
func (c census) size() float64 {
	var once, twice int
	for _, s := range c {
		once, twice = once+bit(s.fights == 1), twice+bit(s.fights == 2)
	}
	return float64(len(c)) + float64(once*(once-1))/float64(2*(twice+1))
}

// parts is the different states seen of each fighter, and last of all else.
type parts []census

func (p parts) see(s *State, fight int) {
	for i := range p {
		digest := uint64(0)
		add := func(word uint64) { digest = wyrand.At(digest, word) }
		if i < len(s.Health) && s.Health[i].Presence == InReserve {
			continue
		} else if i < len(s.Health) {
			add(uint64(s.Health[i].Presence))
			for pool := range s.Pools {
				add(uint64(s.Health[i].Points[pool])<<32 | uint64(s.Health[i].Hidden[pool]))
			}
			for _, cell := range s.Marks(int32(i)) {
				add(cell)
			}
		} else {
			add(uint64(s.progress())<<32 | uint64(min(s.round, int32(s.LastRound)))<<16 | uint64(s.fight)<<4 | uint64(s.first)<<1 | uint64(s.side))
			for _, f := range s.queues[0].order {
				add(uint64(f))
			}
			for _, cell := range s.Shared() {
				add(cell)
			}
		}
		if p[i] == nil {
			p[i] = census{}
		}
		p[i].see(digest, fight)
	}
}

func (p parts) combinations() float64 {
	product := 1.0
	for _, seen := range p {
		product = min(1e30, product*max(1, seen.size()))
	}
	return product
}

// TakeSurvey plays a few fights, always the same ones, to see how large the matchup is.
func TakeSurvey(ctx context.Context, rules Rules) (Survey, error) {
	const mostFights, mostActions, mostWork, fewToPart = 1000, 8000, 2e7, 4
	p, err := newPlayer(ctx, rules)
	if err != nil {
		return Survey{}, err
	}
	defer p.runner.Close()
	p.IsEncoded = true
	var fights, actions int
	var key []byte
	states, situations := census{}, census{}
	parts := make(parts, len(p.Fighters)+1)
	p.watch(func(step Step, _ float64) {
		if step.Hook != Act || actions >= 2*mostActions {
			return
		}
		actions++
		if len(p.Fighters) <= fewToPart || actions%16 == 0 {
			parts.see(p.State, fights)
		}
		key = p.Encode(key[:0])
		states.see(digestOf(key), fights)
		// Tables hold the health of each side's first fighter apart from the situation.
		var fronts [2]Health
		for side := range fronts {
			if standing := p.standing[side]; len(standing) > 0 {
				fronts[side], p.Health[standing[0]].Points = p.Health[standing[0]], [MaxPools]int32{}
			}
		}
		key = p.Encode(key[:0])
		situations.see(digestOf(key), fights)
		for side := range fronts {
			if standing := p.standing[side]; len(standing) > 0 {
				p.Health[standing[0]] = fronts[side]
			}
		}
	})
	for ; fights < mostFights && actions < mostActions && p.runner.Work() < mostWork; fights++ {
		if _, _, err := p.play(wyrand.At(0, uint64(fights))); err != nil {
			return Survey{}, err
		}
	}
	n := float64(fights)
	return Survey{
		Work: (p.runner.Work() + p.thought) / n, States: states.size(), Situations: situations.size(),
		Combinations: parts.combinations(), BusiestLine: p.runner.BusiestLine(),
	}, nil
}
