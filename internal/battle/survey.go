package battle

import (
	"context"
	"hash/fnv"

	"riposte/engine"
	"riposte/internal/wyrand"
)

// census estimates how many different things there are from a sample of them.
type census map[uint64]*sighting

type sighting struct{ fights, last int }

func (c census) see(key []byte, fight int) {
	digest := fnv.New64a()
	digest.Write(key)
	s := c[digest.Sum64()]
	if s == nil {
		c[digest.Sum64()] = &sighting{1, fight}
	} else if s.last != fight {
		s.fights, s.last = s.fights+1, fight
	}
}

// size is Chao's estimate, a lower bound: many seen in only one fight mean many more unseen.
func (c census) size() float64 {
	var once, twice int
	for _, s := range c {
		once, twice = once+bit(s.fights == 1), twice+bit(s.fights == 2)
	}
	return float64(len(c)) + float64(once*(once-1))/float64(2*(twice+1))
}

// Survey plays a few fights, always the same ones, to see how large the encounter is.
func (e *Encounter) Survey(ctx context.Context) (engine.Survey, error) {
	const mostFights, mostActions, mostWork = 1000, 8000, 2e7
	p, err := e.newPlayer(ctx)
	if err != nil {
		return engine.Survey{}, err
	}
	defer p.runner.Close()
	var fights, steps, actions int
	var key []byte
	states, situations := census{}, census{}
	p.observe = func(step Step, _ float64) {
		if steps += bit(step.Hook < Hooks); step.Hook != Act || actions >= 2*mostActions {
			return
		}
		actions++
		key = p.encode(key[:0])
		states.see(key, fights)
		// Tables hold the health of each side's first fighter apart from the situation.
		var fronts [2]Health
		for side := range fronts {
			if standing := p.standing[side]; len(standing) > 0 {
				fronts[side], p.Health[standing[0]].Points = p.Health[standing[0]], [engine.MaxPools]int32{}
			}
		}
		key = p.encode(key[:0])
		situations.see(key, fights)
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
	return engine.Survey{Steps: float64(steps) / n, Work: p.runner.Work() / n, States: states.size(), Situations: situations.size(), BusiestLine: p.runner.BusiestLine()}, nil
}
