package battle

import (
	"context"
	"hash/fnv"

	"riposte/engine"
	"riposte/internal/wyrand"
)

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
		if i < len(s.Health) {
			for pool := range s.Pools {
				add(uint64(s.Health[i].Points[pool])<<32 | uint64(s.Health[i].Hidden[pool]))
			}
			for _, cell := range s.Cells[i*s.Stride:][s.FirstMark:s.Stride] {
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

// Survey plays a few fights, always the same ones, to see how large the encounter is.
func (e *Encounter) Survey(ctx context.Context) (engine.Survey, error) {
	const mostFights, mostActions, mostWork, fewFighters = 1000, 8000, 2e7, 4
	p, err := e.newPlayer(ctx)
	if err != nil {
		return engine.Survey{}, err
	}
	defer p.runner.Close()
	var fights, steps, actions int
	var key []byte
	states, situations := census{}, census{}
	parts := make(parts, len(p.Fighters)+1)
	p.observe = func(step Step, _ float64) {
		if steps += bit(step.Hook < Hooks && p.Has[step.Hook]); step.Hook != Act || actions >= 2*mostActions {
			return
		}
		actions++
		if len(p.Fighters) <= fewFighters || actions%16 == 0 {
			parts.see(p.State, fights)
		}
		key = p.encode(key[:0])
		states.see(digestOf(key), fights)
		// Tables hold the health of each side's first fighter apart from the situation.
		var fronts [2]Health
		for side := range fronts {
			if standing := p.standing[side]; len(standing) > 0 {
				fronts[side], p.Health[standing[0]].Points = p.Health[standing[0]], [engine.MaxPools]int32{}
			}
		}
		key = p.encode(key[:0])
		situations.see(digestOf(key), fights)
		for side := range fronts {
			if standing := p.standing[side]; len(standing) > 0 {
				p.Health[standing[0]] = fronts[side]
			}
		}
	}
	for ; fights < mostFights && actions < mostActions && p.runner.Work() < mostWork; fights++ {
		if _, _, err := p.play(wyrand.At(0, uint64(fights))); err != nil {
			return engine.Survey{}, err
		}
	}
	n := float64(fights)
	return engine.Survey{
		Steps: float64(steps) / n, Work: p.runner.Work() / n, States: states.size(), Situations: situations.size(),
		Combinations: parts.combinations(), BusiestLine: p.runner.BusiestLine(),
	}, nil
}
