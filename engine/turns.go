package engine

import "math"

// This file is the part of the scheduler for a round's turns.

// endTurns leaves nothing of a round's turns behind, and shows the hidden damage.
func (s *State) endTurns() {
	s.queues[A].place, s.queues[B].place = place{}, place{}
	s.side, s.foe = 0, 0
	if !s.isPlain {
		s.endSharedTurns()
	}
}

func (s *State) endSharedTurns() {
	clear(s.flags[:s.Teams[0].To])
	clear(s.flags[s.TeamOf(B).From:s.TeamOf(B).To])
	if !s.Hiding {
		return
	}
	s.Hiding = false
	for side := range int32(2) {
		for team := s.TeamOf(side); team.From < team.To; team.From++ {
			s.Health[team.From].Reveal(s.Body(team.From))
			s.Health[team.From].settle()
		}
		s.list(side)
	}
}

// able reports that a fighter may go on with its turn.
func (s *State) able(f int32) bool {
	if s.simultaneous {
		return s.flags[f]&due != 0 && s.Health[f].Presence == Here
	}
	return s.Health[f].Standing
}

// Next moves on to the following step, and passes over hooks that would do nothing.
// The driver must take each step before it asks again.
func (s *State) Next() Step {
	for {
		var step Step
		isStep := false
		if s.phase != takingTurns {
			step, isStep = s.nextOutsideTurns()
		}
		if !isStep {
			step = s.nextInTurns()
		}
		if step.Hook != RoundOver || s.spareRounds == 0 {
			return step
		}
		s.spareRounds--
	}
}

func (s *State) nextInTurns() Step {
	for s.turnsGoOn() {
		q := &s.queues[s.side&1]
		at, order := uint(q.at), q.order
		if q.stage == arriving && s.skipsFallen {
			for health := s.Health; at < uint(len(order)) && !health[order[at]].Standing; {
				at++
			}
			q.at = int32(at)
		} else if at < uint(len(order)) && !s.able(order[at]) {
			if me := order[at]; s.passTurn(q, me) {
				return Step{Hook: FallenTurn, Me: me}
			}
			continue
		}
		if at >= uint(len(order)) {
			s.side = 1 - s.side
			if other := &s.queues[s.side&1]; int(other.at) >= len(other.order) {
				break
			}
			continue
		}
		me := order[at]
		f := &s.seats[me]
		switch q.stage {
		case arriving:
			if s.mayLackFoes && len(s.targets(f.side)) == 0 {
				s.endTurn(q, me)
				continue
			}
			if f.Runs[StartTurn] && s.mustRun(f, StartTurn) {
				q.stage = choosing
				if step := (Step{Hook: StartTurn, Me: me}); !s.takeInPlace(step) {
					return step
				} else if !s.turnsGoOn() || !s.able(me) {
					continue
				}
			}
			fallthrough
		case choosing:
			foes := s.targets(f.side)
			if len(foes) == 0 || !s.isPlain && s.flags[me]&engaged != 0 {
				s.cursor = 0
				break
			}
			switch {
			case f.Targeting == First:
				s.foe = foes[0]
			case f.Targeting == Random && s.isPlayed:
				s.foe = foes[below(s.diceForChoice(f, q), len(foes))]
			case f.Targeting == Weakest, f.Targeting == Strongest:
				s.foe = s.byPoints(f.Targeting, foes)
			case f.Targeting == ByRules:
				q.stage = acting
				if step := (Step{Hook: ChooseFoe, Me: me}); !s.takeInPlace(step) {
					return step
				} else if !s.turnsGoOn() || !s.able(me) {
					continue
				}
			default:
				if step, isStep := s.aim(q, me, foes); isStep {
					return step
				}
			}
			fallthrough
		case acting:
			step := Step{Hook: Act, Action: q.action, Me: me, Foe: s.foe}
			// Most turns have nothing after their last action. Ending them now saves a pass.
			isLast := step.Action+1 == f.lastAction
			if s.foe = 0; isLast {
				q.place = place{at: q.at + 1}
			} else {
				q.stage, q.action = acted, step.Action+1
			}
			t := f.treeFor(&s.seats[step.Foe], step.Action)
			isFollowed := t != nil && s.Follow(t, me, step.Foe, s.diceFor(f, Act, step.Action))
			if !isFollowed && !s.takeInPlace(step) {
				return s.engage(step)
			}
			if isLast || !s.turnsGoOn() || !s.able(me) {
				continue
			}
			fallthrough
		case acted:
			if s.alternates {
				s.side = 1 - s.side
			}
			if q.action < f.actions {
				q.stage = choosing
				continue
			}
		}
		s.endTurn(q, me)
		if f.Runs[EndTurn] && s.mustRun(f, EndTurn) {
			if step := (Step{Hook: EndTurn, Me: me}); !s.takeInPlace(step) {
				return step
			}
		}
	}
	s.endTurns()
	if s.decided() {
		return s.endFight()
	}
	s.phase = endingRound
	return s.nextInEnding()
}

func (s *State) turnsGoOn() bool { return !s.decided() || s.simultaneous }

// passTurn ends the turn of a fighter who cannot go on with it, and reports that it has a fallen_turn instead.
func (s *State) passTurn(q *queue, me int32) bool {
	stage, h := q.stage, &s.Health[me]
	if stage == choosing {
		s.cursor = 0
	} else if stage == acted && s.alternates {
		s.side = 1 - s.side
	}
	s.endTurn(q, me)
	return stage == arriving && s.seats[me].Runs[FallenTurn] && h.isDown() && !h.Dropped
}

// aim finds the foe of an action in one of the rarer ways, or returns the step that will.
func (s *State) aim(q *queue, me int32, foes []int32) (step Step, isStep bool) {
	switch q.stage = acting; s.seats[me].Targeting {
	case Chosen:
		return s.nextInChoosing(q, me, foes)
	case Random:
		return Step{Hook: pickFoe, Me: me}, true
	}
	s.foe = foes[int(s.Fighters[me].Number)%len(foes)]
	return step, false
}

// nextInChoosing finds the habit of a Chosen foe, and then asks. The cursor says that choose_foe has run.
func (s *State) nextInChoosing(q *queue, me int32, foes []int32) (step Step, isStep bool) {
	switch {
	case s.cursor == 0 && s.Has[ChooseFoe]:
		q.stage, s.cursor = choosing, 1
		return Step{Hook: ChooseFoe, Me: me}, true
	case s.cursor == 0:
		s.foe = foes[0]
	}
	s.cursor = 0
	return Step{Hook: decideFoe, Action: q.action, Me: me}, len(foes) > 1
}

// engage notes who has had an exchange this round, and puts a's fighter first in it.
func (s *State) engage(step Step) Step {
	if !s.Exchanges {
		return step
	}
	s.flags[step.Me] |= engaged
	s.flags[step.Foe] |= engaged
	if s.Fighters[step.Me].Side == B {
		step.Me, step.Foe = step.Foe, step.Me
	}
	return step
}

func (s *State) endTurn(q *queue, me int32) {
	q.place = place{at: q.at + 1}
	s.flags[me] = 0
}

// byPoints chooses the Weakest or the Strongest.
func (s *State) byPoints(way Targeting, foes []int32) int32 {
	flip := int32(-bit(way == Strongest))
	// The fighter's number goes in the low bits, so that the first of equals wins.
	best, health := int64(math.MaxInt64), s.Health
	for _, foe := range foes {
		h := &health[foe]
		best = min(best, int64((h.Points[0]-h.Hidden[0])^flip)<<32+int64(foe))
	}
	return int32(best)
}
