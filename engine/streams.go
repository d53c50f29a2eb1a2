package engine

import (
	"math/bits"

	"riposte/internal/wyrand"
)

// Each step has dice of its own, named by the round, the fighter and the hook. They go by a
// fighter's place in its team, so that a change to one side leaves the other's dice as they were.

func streamOf(f *Fighter) uint64 { return wyrand.Stream(0, uint64(f.Number)<<9|uint64(f.Side)<<8) }

// nameRound must follow any change of the seed, the fight or the round, while a fight is played.
func (s *State) nameRound() {
	s.roundDice = wyrand.Stream(s.seed, uint64(s.round)<<32|uint64(s.fight)<<16)
}

func (s *State) setSeed(seed uint64) {
	s.seed = seed
	s.nameRound()
}

func (s *State) diceFor(f *seat, hook Hook, action uint8) uint64 {
	return wyrand.Stream(s.roundDice+f.stream, uint64(hook)<<4|uint64(action))
}

// beginStep returns the dice of a step.
func (s *State) beginStep(step Step) uint64 {
	if step.Hook == ChooseFoe {
		step.Action = s.queues[s.side&1].action
	}
	s.stepDice, s.decisions = s.diceFor(&s.seats[step.Me], step.Hook, step.Action), 0
	return s.stepDice
}

// diceForChoice is for finding the foe of the action to come. A choose_foe that
// comes to a pick at random throws the same dice as it would have.
func (s *State) diceForChoice(f *seat, q *queue) uint64 { return s.diceFor(f, ChooseFoe, q.action) }

// below draws one of the numbers under n from a stream.
func below(stream uint64, n int) uint64 {
	_, random := wyrand.Next(stream)
	at, _ := bits.Mul64(random, uint64(n))
	return at
}
