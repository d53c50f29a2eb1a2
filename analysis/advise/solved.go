package advise

import (
	"context"
	"math"
	"slices"
	"strconv"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/engine"
	"riposte/engine/planner"
)

// noise is the most that rounding does to a score of 1, or to a chance.
const noise = 1e-9

// solved judges by perfect play. The other side makes the most of every change.
type solved struct {
	*planner.Game
	best    *engine.Solution
	percent bool
	places  [][2]place // by point and choice
}

// place is where a choice is among the examples. Its decision is nil if it is none of theirs.
type place struct {
	*decision
	at int32
}

// judgeBySolving fills in the register, and what the answer says of good play.
func (a *adviser) judgeBySolving(ctx context.Context, rules engine.Rules, percent bool) error {
	fight, err := planner.Prepare(ctx, rules)
	if err != nil {
		return err
	}
	s := &solved{percent: percent}
	s.Game, err = fight.NewGame(ctx, nil, func(_ int, v *engine.View) error {
		var both [2]place
		for i, c := range v.Choices {
			if len(c.Options) > 1 && v.Thinks(v.Fighters[c.Fighter].Side) {
				d, seen := a.note(v, i)
				both[i], d.cases = place{d, int32(len(d.cases))}, append(d.cases, example{sighting: seen})
			}
		}
		s.places = append(s.places, both)
		return nil
	})
	if err != nil {
		return err
	}
	if s.best, err = s.Solve(s.AsSet); err == nil {
		err = s.fillExamples()
	}
	var totals engine.Tally
	if err == nil {
		totals, err = s.best.Tally(false)
	}
	if err != nil {
		s.Close()
		return err
	}
	for _, d := range a.decisions {
		if !d.isMixed { // where every option of a good mix scores alike
			d.tie = noise * s.Scale()
		}
	}
	unfinished := estimate.Exactly(totals.Total(engine.Measure{Kind: engine.Unfinished}), true)
	a.judge, a.Unfinished = s, fact.UnfinishedIn(unfinished, strconv.Itoa(s.MaxRounds))
	a.Play.Manners, a.Score = s.Played, estimate.Exactly(s.best.Score, percent)
	a.IsShared = a.IsShared && math.Abs(s.best.Score-0.5) < noise && a.hasTwins()
	return nil
}

// hasTwins reports that each side meets each decision as often as the other, and with as much at stake.
// Like fighters need not: where both decide before the turns, b sees what a has chosen.
func (r *register) hasTwins() bool {
	gaps := map[string][2]float64{}
	for _, d := range r.decisions {
		gap, sign := gaps[d.name], float64(1-2*d.side)
		for i := range d.cases {
			e := &d.cases[i]
			gap = [2]float64{gap[0] + float64(sign*e.weight), gap[1] + float64(sign*e.stake())}
		}
		gaps[d.name] = gap
	}
	for _, gap := range gaps {
		if math.Abs(gap[0])+math.Abs(gap[1]) > 1000*noise {
			return false
		}
	}
	return true
}

func (*solved) share(value, _ float64) *estimate.Estimate { return estimate.Exactly(value, true) }

// fillExamples gives each its gains, and its weight and chances over all the rounds.
func (s *solved) fillExamples() error {
	s.each(func(point, choice int, e *example) {
		e.gains, e.chances = s.best.EarlyScores(point, choice), make([]float64, len(e.Options))
		for i := range e.gains {
			e.gains[i] *= float64(1 - 2*s.places[point][choice].side)
		}
	})
	isMet := map[*decision]bool{}
	err := s.best.Follow(func(point int, mass float64, chances [2][]float64) {
		for choice, p := range s.places[point] {
			if p.decision == nil {
				continue
			}
			e := &p.cases[p.at]
			if !isMet[p.decision] && mass > 1-noise {
				p.opening = &example{sighting: e.sighting, chances: slices.Clone(chances[choice])}
			}
			isMet[p.decision], e.weight = true, e.weight+mass
			for i, chance := range chances[choice] {
				e.chances[i] += float64(mass * chance)
			}
		}
	})
	s.each(func(point, choice int, e *example) {
		if e.weight == 0 {
			s.best.EarlyChances(point, choice, e.chances)
			return
		}
		for i := range e.chances {
			e.chances[i] /= e.weight
		}
	})
	return err
}

func (s *solved) each(visit func(point, choice int, e *example)) {
	for point, both := range s.places {
		for choice, p := range both {
			if p.decision != nil {
				visit(point, choice, &p.cases[p.at])
			}
		}
	}
}

func (s *solved) loss(_ context.Context, c change, learn bool) (*estimate.Estimate, error) {
	stances := make([][2]*engine.Stance, len(s.places))
	shared := map[*float64]*engine.Stance{} // most are one of a few
	s.each(func(point, choice int, e *example) {
		if d := s.places[point][choice]; !c.covers(int32(d.side), d.name) {
			return
		}
		stance := c.stance(e.sighting)
		if stances[point][choice] = &stance; len(stance.Chances) > 0 {
			if known := shared[&stance.Chances[0]]; known != nil && len(known.Chances) == len(stance.Chances) {
				stances[point][choice] = known
			}
			shared[&stance.Chances[0]] = stances[point][choice]
		}
	})
	changed, err := s.Solve(func(point, choice int) engine.Stance {
		if stance := stances[point][choice]; stance != nil {
			return *stance
		}
		return s.AsSet(point, choice)
	})
	if err != nil {
		return nil, err
	}
	if learn {
		err = changed.Follow(func(point int, mass float64, _ [2][]float64) {
			for _, p := range s.places[point] {
				if p.decision == c.of {
					p.cases[p.at].weight += mass
				}
			}
		})
	}
	loss := float64(1-2*c.side) * (s.best.Score - changed.Score)
	if loss < noise*s.Scale() {
		loss = 0
	}
	return estimate.Exactly(loss, s.percent), err
}
