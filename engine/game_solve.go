package engine

import (
	"math"
	"slices"
)

const (
	// tie is the share of the largest payoff within which options are equally good.
	tie = 1e-12
	// mostLost bounds that share for the error in a score, from taking rounds to be alike once they have settled.
	mostLost = 1e-9
	// sweepWork is for one item or edge, in about nanoseconds.
	sweepWork = 3
)

// Stance is how one choice is made. The zero Stance takes the best of all the options.
type Stance struct {
	Chances []float64 // of each option, if they are fixed
	Struck  []bool    // otherwise, the options that it may not take
}

// Stances gives the Stance for one of a Point's choices.
type Stances func(point, choice int) Stance

// Solution is the best play of a Game, for the choices that are left free.
type Solution struct {
	Score float64

	*Game
	stances Stances
	simple  []simple // by Point
	rounds  []*plan  // from round 1. Rounds that are alike share one
	work    float64

	scores []float64 // by slot, in the earliest round of its stage
	after  []float64 // by entry, for the round after the one in hand
	// haste is nil unless some side has equally good ways to a sure win, which needsHaste says.
	haste      *haste
	needsHaste bool
	room       []float64
}

// simple is all that most Points need: one chooser, who may take any option. Its sign is 0 for the others.
type simple struct {
	sign  int8 // which makes the side's aim the largest number
	habit uint8
}

// plan is how one round is played.
type plan struct {
	picks []uint8              // by Point: the option of its one free choice
	mixes map[int][2][]float64 // by Point, where both choices are free
	after []float64            // the Solution's, unless this round has a stage to itself
}

// Solve works back from the last round: a die averages, a takes the most and b the least,
// and a secret choice is a matrix game. Any number of Solves can run at once.
func (g *Game) Solve(stances Stances) (*Solution, error) {
	s := &Solution{Game: g, stances: stances, simple: make([]simple, len(g.Points)), scores: make([]float64, g.slots)}
	for point, p := range g.Points {
		if c := &p.Choices[0]; len(p.Choices) == 1 {
			if stance := stances(point, 0); stance.Chances == nil && stance.Struck == nil {
				s.simple[point] = simple{int8(g.sign(c)), uint8(c.Habit)}
			}
		}
	}
	for _, e := range g.ends {
		s.scores[e.slot] = e.worth
	}
	err := s.solveRounds()
	if err == nil && s.needsHaste {
		s.haste, s.needsHaste = newHaste(g), false
		err = s.solveRounds()
	}
	s.Score = s.scores[g.start]
	return s, err
}

func (s *Solution) solveRounds() error {
	s.rounds, s.after = make([]*plan, s.MaxRounds), make([]float64, len(s.starts))
	picks := make([]uint8, len(s.Points))
	for round := s.MaxRounds; round >= 1 && !s.needsHaste; round-- {
		p, isLastStage := &plan{picks: picks, mixes: map[int][2][]float64{}}, round >= len(s.stages)
		if isLastStage {
			p.after = slices.Clone(s.after)
		}
		if err := s.solveRound(round, p); err != nil {
			return err
		}
		s.rounds[round-1] = p
		hasSettled := s.endRound()
		switch {
		case !isLastStage: // no other round has its Points
		case round < s.MaxRounds && slices.Equal(picks, s.rounds[round].picks):
			p.picks = s.rounds[round].picks
		default:
			p.picks = slices.Clone(picks)
		}
		for ; hasSettled && round > len(s.stages) && round < s.MaxRounds; round-- {
			s.rounds[round-2] = p
		}
	}
	return nil
}

// endRound hands the entries' scores to the round before, and reports that they have stopped changing.
func (s *Solution) endRound() (hasSettled bool) {
	change := 0.0
	for i, slot := range s.starts {
		change, s.after[i] = max(change, math.Abs(s.scores[slot]-s.after[i])), s.scores[slot]
	}
	hasSettled = change <= mostLost*s.scale/float64(s.MaxRounds) // no round can change by more than the one after it
	return (s.haste == nil || s.haste.endRound(s.starts)) && hasSettled
}

// solveRound goes over a round once, unless a step can come back to a decision.
func (s *Solution) solveRound(round int, p *plan) error {
	w := &s.sweeps[min(round, len(s.sweeps))-1]
	for _, e := range w.exits {
		if s.scores[e.slot] = e.worth; round < s.MaxRounds && e.entry >= 0 {
			s.scores[e.slot] = s.after[e.entry]
		}
	}
	if s.haste != nil {
		s.haste.beginRound(w, round == s.MaxRounds)
	}
	if len(s.loops) > 0 {
		return s.solveLoops(w, p)
	}
	return s.sweep(w, p, afresh)
}

// picking is how a sweep takes the free choices.
type picking uint8

const (
	afresh    picking = iota
	improving         // it keeps what it had, unless something is better
	asPlanned
)

var errUnsettled = tooLarge("the best play takes too long to settle")

func (s *Solution) sweep(w *sweep, p *plan, how picking) error {
	scores, to, chances, within := s.scores, w.to, w.chances, float64(tie*s.scale)
	for i, it := range w.items {
		slot, edges := w.first+int32(i), to[:it.edges]
		to = to[it.edges:]
		if it.point < 0 {
			sum := 0.0
			for j, p := range chances[:len(edges)] {
				sum += float64(p * scores[edges[j]])
			}
			if scores[slot] = sum; s.haste != nil && s.haste.follows(slot, sum) {
				s.haste.blend(slot, edges, chances[:len(edges)])
			}
			chances = chances[len(edges):]
			continue
		}
		// The commonest Point has two options, of which one is clearly the better.
		if aim := s.simple[it.point]; how == afresh && aim.sign != 0 && len(edges) == 2 {
			lead := float64(aim.sign) * (scores[edges[1]] - scores[edges[0]])
			if math.Abs(lead) > within {
				pick := bit(lead > 0)
				p.picks[it.point], scores[slot] = uint8(pick), scores[edges[pick]]
				if s.haste == nil || !s.haste.follows(slot, scores[slot]) {
					continue
				}
			}
		}
		s.decide(int(it.point), slot, edges, p, how)
	}
	if s.work += float64(sweepWork * (len(w.items) + len(w.to))); s.work > s.budget {
		return errUnsettled
	}
	return s.ctx.Err()
}
