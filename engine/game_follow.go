package engine

import (
	"errors"
	"slices"
	"sync"
)

// Chances gives each option of a Point's choice its chance in a round. They must be 0 to begin with.
func (s *Solution) Chances(round, point, choice int, chances []float64) {
	both, p := s.stancesAt(point), s.rounds[round-1]
	switch {
	case both[choice].Chances != nil:
		copy(chances, both[choice].Chances)
	case both[1-choice].Chances == nil:
		copy(chances, p.mixes[point][choice])
	default:
		chances[p.picks[point]] = 1
	}
}

// chancesAt returns those of both choices. They are good until it is called again with the same room.
func (s *Solution) chancesAt(round, point int, room *[2][]float64) [2][]float64 {
	both := [2][]float64{1: certain}
	for i, c := range s.Points[point].Choices {
		room[i] = append(room[i][:0], make([]float64, len(c.Options))...)
		s.Chances(round, point, i, room[i])
		both[i] = room[i]
	}
	return both
}

// EarlyScores returns a's score after each option of a choice, in the earliest rounds in which it can come up.
func (s *Solution) EarlyScores(point, choice int) []float64 {
	return s.scoresAt(int(s.Points[point].stage), point, choice)
}

// EarlyChances is Chances, in those rounds.
func (s *Solution) EarlyChances(point, choice int, chances []float64) {
	s.Chances(int(s.Points[point].stage), point, choice, chances)
}

// scoresAt needs the scores of the round.
func (s *Solution) scoresAt(round, point, choice int) []float64 {
	others := certain
	if len(s.Points[point].Choices) > 1 {
		others = s.chancesAt(round, point, new([2][]float64))[1-choice]
	}
	scores := make([]float64, len(s.Points[point].Choices[choice].Options))
	for option := range scores {
		scores[option] = against(s.scores, s.answersOf(point), choice, option, others)
	}
	return scores
}

// Follow tells how likely each Point is to be met in each round, and the chances of its options then.
func (s *Solution) Follow(meet func(point int, mass float64, chances [2][]float64)) error {
	return s.push(&listener{visit: func(*node, float64) {}, leave: func(int32, int, Verdict, float64) {}, meet: meet})
}

// Tally returns the exact expectation of every measure. It uses the Game's rules, so only one can run at a time.
func (s *Solution) Tally(timeline bool) (Tally, error) {
	t, err := s.totals(s.push, timeline)
	for i := 0; err == nil && i < len(s.watches); i++ {
		t[Measure{Kind: Seen, Name: s.watches[i].Name}], err = chanceOf(s.push, i)
	}
	return t.tally(), err
}

// push is the solver's, with the decisions taken.
func (s *Solution) push(l *listener) error {
	now, later := make([]float64, len(s.nodes)), make([]float64, len(s.nodes))
	var room [2][]float64
	for round, total := 1, 1.0; round <= s.MaxRounds && total >= negligibleRound; round++ {
		now, later, total = later, now, 0
		if round == 1 {
			now[0] = 1
		}
		stuck := 1.0
		for pass := 1; ; pass++ {
			for _, n := range slices.Backward(s.stages[min(round, len(s.stages))-1]) {
				if mass := now[n]; mass > 0 {
					now[n] = 0
					total += s.spread(n, mass, round, l, now, later, &room)
				}
			}
			looping := 0.0
			for _, n := range s.loops {
				looping += now[n]
			}
			if err := s.ctx.Err(); err != nil {
				return err
			}
			const patience = 50 // passes, in which some of it would have left if it were going to
			if looping < negligibleState || pass == mostDecisions || pass%patience == 0 && looping > stuck*(1-tie) {
				break
			} else if pass%patience == 0 {
				stuck = looping
			}
		}
		for _, n := range s.loops {
			if now[n] >= negligibleState {
				l.leave(n, round, TimedOut, now[n])
			}
			now[n] = 0
		}
	}
	return nil
}

// spread moves the mass on one node, and returns how much of it goes on to the next round.
func (s *Solution) spread(n int32, mass float64, round int, l *listener, now, later []float64, room *[2][]float64) (goesOn float64) {
	at := &s.nodes[n]
	edges := s.edges[at.first:at.last]
	if mass < negligibleState {
		return 0
	}
	if at.point > 0 && s.simple[at.point-1].sign != 0 && l.meet == nil {
		now[edges[s.rounds[round-1].picks[at.point-1]].to] += mass
		return 0
	} else if at.point > 0 {
		both := s.chancesAt(round, int(at.point-1), room)
		for answer, e := range edges {
			now[e.to] += float64(mass * both[0][answer/len(both[1])] * both[1][answer%len(both[1])])
		}
		if l.meet != nil {
			l.meet(int(at.point-1), mass, both)
		}
		return 0
	}
	l.visit(at, mass)
	for _, e := range edges {
		switch part := float64(mass * e.p); {
		case s.firings[e.firing]&l.stop != 0:
			l.stopped += part
		case at.exit == 0:
			now[e.to] += part
		case l.exits(at, e.to, round, s.MaxRounds, part):
			later[e.to], goesOn = later[e.to]+part, goesOn+part
		}
	}
	return goesOn
}

// solved is a Solution as a Tactic.
type solved struct {
	*Solution
	points map[uint64]int32 // by Digest

	mutex  sync.Mutex
	scored *Solution // with the scores of the round that was last asked about
	round  int
}

var errUnforeseen = errors.New("internal error, please report it: a decision came up that the solution had not met")

// Tactic plays the Solution, even once its Game is closed. digests is by Point.
func (s *Solution) Tactic(digests []uint64) Tactic {
	t := &solved{Solution: s, points: make(map[uint64]int32, len(digests))}
	for point, digest := range digests {
		t.points[digest] = int32(point)
	}
	return t
}

func (t *solved) Weigh(v *View, choice int, chances []float64) error {
	point, known := t.points[v.Digest()]
	if !known {
		return errUnforeseen
	}
	t.Chances(v.Elapsed, int(point), choice, chances)
	return nil
}

// Scores solves the round again, since only the scores between rounds are kept.
func (t *solved) Scores(v *View, choice int) ([]float64, error) {
	point, known := t.points[v.Digest()]
	if !known {
		return nil, errUnforeseen
	}
	if v.Elapsed < len(t.stages) {
		return t.scoresAt(v.Elapsed, int(point), choice), nil
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.scored == nil {
		t.scored = &Solution{Game: t.Game, stances: t.stances, simple: t.simple, rounds: t.rounds, scores: slices.Clone(t.scores)}
	}
	if t.round != v.Elapsed {
		t.round, t.scored.work, t.scored.after = v.Elapsed, 0, t.rounds[v.Elapsed-1].after
		again := &plan{picks: make([]uint8, len(t.Points)), mixes: map[int][2][]float64{}}
		if err := t.scored.solveRound(t.round, again); err != nil {
			return nil, err
		}
	}
	return t.scored.scoresAt(t.round, int(point), choice), nil
}
