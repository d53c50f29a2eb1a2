package engine

import (
	"math/bits"

	"riposte/internal/wyrand"
)

// streams gives each step dice of its own, named by the round, the fighter and the hook.
// It goes by a fighter's place in its team, so that a change to one side leaves the other's dice as they were.
type streams struct {
	seed      uint64   // of the fight in hand
	byFighter []uint64 // what each adds to a round's
}

func (d *streams) forStep(s *State, step Step) uint64 {
	return wyrand.Stream(d.seed+d.byFighter[step.Me], uint64(s.round)<<32|uint64(s.fight)<<16|uint64(step.Hook)<<4|uint64(step.Action))
}

// forChoice is for a step that finds the foe of the action to come. A
// choose_foe that comes to a pick at random throws the same dice as it would have.
func (d *streams) forChoice(s *State, step Step) uint64 {
	step.Action = s.queues[s.side&1].action
	if s.Fighters[step.Me].Targeting == ByRules {
		step.Hook = ChooseFoe
	}
	return d.forStep(s, step)
}

// below draws one of the numbers under n from a stream.
func below(stream uint64, n int) uint64 {
	_, random := wyrand.Next(stream)
	at, _ := bits.Mul64(random, uint64(n))
	return at
}
