package engine

import (
	"math"
	"slices"
)

// A step may come back to a decision, and a fight that goes round so for ever is unfinished. So the
// nodes at which loops begin are first taken as worth that, and swept until they settle.
//
// That can overrate a choice on the way, and a side that may wait would then keep the false score by
// waiting. So the plan is scored again as it would be played. If that differs, it is improved step by step.

// solveLoops is solveRound for such a game.
func (s *Solution) solveLoops(w *sweep, p *plan) error {
	const (
		// While a plan is improved, each time round a loop has this chance of being the last. That shows
		// where it is better to stay in one for good, which scores no more than leaving it a turn later.
		impatience = 1e-8
		mostPlans  = 100
	)
	if err := s.settle(w, p, afresh, 0); err != nil {
		return err
	}
	hoped := s.loopScores()
	if err := s.settle(w, p, asPlanned, 0); err != nil || s.changeFrom(hoped) <= mostLost*s.scale {
		return err
	}
	for range mostPlans {
		if err := s.settle(w, p, asPlanned, impatience); err != nil {
			return err
		}
		picks, scores := slices.Clone(p.picks), s.loopScores()
		if err := s.sweep(w, p, improving); err != nil {
			return err
		}
		if slices.Equal(picks, p.picks) && s.changeFrom(scores) <= 10*impatience*s.scale {
			return s.settle(w, p, asPlanned, 0)
		}
	}
	return errUnsettled
}

// settle sweeps from the start until the scores stop changing.
func (s *Solution) settle(w *sweep, p *plan, how picking, impatience float64) error {
	s.stall(w, 1)
	for {
		before := s.loopScores()
		if err := s.sweep(w, p, how); err != nil {
			return err
		}
		if s.stall(w, impatience); s.changeFrom(before) <= tie*s.scale/10 {
			return nil
		}
		how = max(how, improving)
	}
}

// stall leaves a share of the fights at each of a stage's loops unfinished.
func (s *Solution) stall(w *sweep, share float64) {
	for i, slot := range s.looped {
		if slot < w.first || int(slot-w.first) >= len(w.items) {
			continue
		}
		s.scores[slot] = float64((1-share)*s.scores[slot]) + float64(share*s.nodes[s.loops[i]].worth)
		if s.haste != nil && share == 1 {
			s.haste.lead[slot], s.haste.time[slot] = 0, 0
		}
	}
}

func (s *Solution) loopScores() []float64 {
	scores := make([]float64, len(s.looped))
	for i, slot := range s.looped {
		scores[i] = s.scores[slot]
	}
	return scores
}

func (s *Solution) changeFrom(loopScores []float64) (most float64) {
	for i, slot := range s.looped {
		most = max(most, math.Abs(s.scores[slot]-loopScores[i]))
	}
	return most
}
