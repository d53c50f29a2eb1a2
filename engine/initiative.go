package engine

import (
	"cmp"
	"slices"
)

// nextInOrdering settles who goes first.
func (s *State) nextInOrdering() (step Step, more bool) {
	b := s.Teams[s.fight]
	switch {
	case s.Exchanges && s.Teams[0].To == 1 && b.To-b.From == 1: // a round is one exchange
		s.first = A
		if s.byFighters {
			s.arrange([]int32{0, b.From})
		}
	case s.byFighters:
		if s.Has[RollInitiative] {
			if f, more := s.nextToRoll(); more {
				return Step{Hook: RollInitiative, Me: f}, true
			}
		}
		return Step{Hook: drawLots}, true
	case s.Initiative == AFirst:
		s.first = A
	case s.Initiative == BFirst:
		s.first = B
	case s.Has[RollInitiative] && s.cursor < 2:
		s.cursor++
		team := s.TeamOf(s.cursor - 1)
		f := team.From
		for f+1 < team.To && !s.able(f) {
			f++
		}
		if s.HasEndings && !s.able(f) {
			f = max(team.From, s.firstExpected(s.cursor-1))
		}
		return Step{Hook: RollInitiative, Me: f}, true
	default:
		lead := cmp.Compare(s.ranks[0], s.ranks[b.From])
		s.cursor, s.ranks[0], s.ranks[b.From] = 0, 0, 0
		if lead == 0 {
			return Step{Hook: flipCoin}, true
		}
		s.first = int32(1-lead) / 2
	}
	return step, false
}

// nextToRoll finds the next fighter whose initiative needs a step. It throws for those who have only a die.
func (s *State) nextToRoll() (f int32, more bool) {
	for _, team := range [2]Team{s.Teams[0], s.Teams[s.fight]} {
		for f = max(s.cursor, team.From); f < team.To; f++ {
			h, die := &s.Health[f], &s.seats[f]
			if h.Dropped || !h.hasPlace() {
				continue
			} else if die.Sides != 0 {
				face := below(s.diceFor(die, RollInitiative, 0), int(die.Sides)) + 1
				s.ranks[f] = float64(int64(face) + int64(die.Bonus))
			} else if s.cursor = f + 1; !s.takeInPlace(Step{Hook: RollInitiative, Me: f}) {
				return f, true
			}
		}
	}
	s.cursor = 0
	return 0, false
}

// accept takes the result of a step.
func (s *State) accept(step Step, result float64) {
	switch step.Hook {
	case ChooseFoe, pickFoe, decideFoe:
		s.foe = int32(result)
	case flipCoin:
		s.first = int32(result)
	case RollInitiative:
		if !s.byFighters {
			step.Me = s.TeamOf(s.Fighters[step.Me].Side).From
		}
		s.ranks[step.Me] = result
	}
}

// waits is 1 for a fighter whose whole side is set to go second.
func (s *State) waits(f int32) int32 {
	switch s.Initiative {
	case AFirst:
		return s.Fighters[f].Side
	case BFirst:
		return 1 - s.Fighters[f].Side
	}
	return 0
}

// arrange answers drawLots with the order of turns.
func (s *State) arrange(order []int32) {
	s.queues[0].order, s.queues[1].order = append(s.queues[0].order[:0], order...), s.queues[1].order[:0]
	s.first, s.cursor = A, 0
	clear(s.ranks)
}

// rank is a result of initiative: a lower one goes sooner.
type rank struct {
	waits int32
	roll  float64 // negated
}

func (r rank) compare(other rank) int {
	return cmp.Or(cmp.Compare(r.waits, other.waits), cmp.Compare(r.roll, other.roll))
}

type rankChance struct {
	rank
	p float64
}

// maxOrders bounds the partial orders of turns that the solver will try.
const maxOrders = 120_000

// eachOrder calls visit with every order of some fighters and its chance, given
// their independent ranks, with ties drawn by lot. It is false if there are too many.
func eachOrder(fighters []int32, ranks [][]rankChance, visit func(order []int32, p float64)) bool {
	var values []rank
	for _, chances := range ranks {
		for _, c := range chances {
			values = append(values, c.rank)
		}
	}
	slices.SortFunc(values, rank.compare)
	values = slices.Compact(values)
	n := len(fighters)
	odds, latest := make([][]float64, n), make([]int, n)
	for i, chances := range ranks {
		odds[i] = make([]float64, len(values))
		for _, c := range chances {
			v, _ := slices.BinarySearchFunc(values, c.rank, rank.compare)
			odds[i][v], latest[i] = odds[i][v]+c.p, max(latest[i], v)
		}
	}
	// weights[v*n+k] is the chance of the order so far, with its last k+1 tied on value v.
	tried, order, placed := 0, make([]int32, 0, n), make([]bool, n)
	var extend func(weights []float64)
	extend = func(weights []float64) {
		longer := make([]float64, len(values)*n)
		for i := 0; i < n && tried <= maxOrders; i++ {
			if placed[i] {
				continue
			}
			last := len(values) - 1 // any later, and somebody who is still to come could not follow
			for j := range placed {
				if !placed[j] {
					last = min(last, latest[j])
				}
			}
			clear(longer)
			sooner, total := 0.0, 0.0
			if len(order) == 0 {
				sooner = 1
			}
			for v := 0; v <= last; v++ {
				longer[v*n] = float64(odds[i][v] * sooner)
				total += longer[v*n]
				for k := range len(order) {
					longer[v*n+k+1] = odds[i][v] * weights[v*n+k] / float64(k+2)
					sooner, total = sooner+weights[v*n+k], total+longer[v*n+k+1]
				}
			}
			if total == 0 {
				continue
			}
			tried, placed[i], order = tried+1, true, append(order, fighters[i])
			if len(order) == n {
				visit(order, total)
			} else {
				extend(longer)
			}
			placed[i], order = false, order[:len(order)-1]
		}
	}
	extend(nil)
	return tried <= maxOrders
}
