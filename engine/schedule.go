package engine

import "slices"

type phase uint8

const (
	resting   phase = iota // between two fights
	opening                // before start_fight
	beginning              // before a round, and its each_round
	begun
	startingRound
	ordering
	takingTurns
	endingRound
	over
)

// stage is how far a fighter is through its turn.
type stage uint8

const (
	arriving stage = iota
	choosing
	acting
	acted
	stages
)

const undecided = 2

// position is where the order of play has got to.
type position struct {
	fight   int32 // which of the Teams b has, from 1
	round   int32
	phase   phase
	verdict Verdict
	ending  ending
	awaited [2]int32 // by side: how many are still to arrive
	cursor  int32    // the next fighter to run a hook that each runs in turn
	first   int32    // the side that starts, or undecided
	side    int32    // whose queue has the go
	foe     int32    // of the action in hand
	// Each side's fighters in order; or, by initiative, everybody in the first.
	queues [2]queue
	ranks  []float64 // by fighter, while initiative is rolled
	flags  []uint8   // by fighter
}

const (
	due     = 1 << iota // stood as the round began, under simultaneous initiative
	engaged             // has had an exchange this round
)

type queue struct {
	order []int32
	place
}

type place struct {
	at     int32
	stage  stage
	action uint8
}

func newPosition(fighters int) position {
	return position{ranks: make([]float64, fighters), flags: make([]uint8, fighters)}
}

func (s *State) beginFight(fight int32) {
	s.fight, s.round, s.phase, s.cursor, s.first, s.side, s.foe = fight, 0, opening, 0, undecided, 0, 0
	s.nameRound()
	for side := range int32(2) {
		s.list(side)
	}
	s.lineUp()
}

// lineUp puts each side in its own queue, in the order of its team.
func (s *State) lineUp() {
	for side := range s.queues {
		order, team := s.queues[side].order[:0], s.TeamOf(int32(side))
		order = append(order, s.numbers[team.From:team.To]...)
		if s.Reserves > 0 {
			order = slices.DeleteFunc(order, func(f int32) bool { return !s.Health[f].hasPlace() })
		}
		s.queues[side] = queue{order: order}
	}
}

// Verdict says how the fight ended, once Next has given FightOver.
func (s *State) Verdict() Verdict { return s.verdict }

// nextOutsideTurns is Next for the phases before and after a round's turns. It gives no step if those have come.
func (s *State) nextOutsideTurns() (step Step, isStep bool) {
	for {
		switch s.phase {
		case resting:
			for ; s.Has[Rest] && s.cursor < s.Teams[0].To; s.cursor++ {
				if f := s.cursor; !s.Health[f].Dropped && s.Health[f].Presence == Here {
					s.cursor++
					return Step{Hook: Rest, Me: f}, true
				}
			}
			copy(s.Shared(), s.Start[len(s.Start)-s.SharedMarks:])
			s.beginFight(s.fight + 1)
			if s.decided() {
				return s.endFight(), true
			}
		case opening:
			s.phase = beginning
			if s.Has[StartFight] {
				return Step{Hook: StartFight, Foe: s.Teams[s.fight].From}, true
			}
		case beginning: // each phase of a round runs on into the next, which is quicker than coming round again
			s.round++
			s.nameRound()
			if s.phase = begun; s.awaited != [2]int32{} {
				s.arrive()
			}
			if s.Has[EachRound] && !s.decided() {
				return Step{Hook: EachRound, Foe: s.Teams[s.fight].From}, true
			}
			fallthrough
		case begun:
			if s.decided() {
				return s.endFight(), true
			}
			if s.phase = startingRound; s.simultaneous {
				s.beginSimultaneousRound()
			}
			fallthrough
		case startingRound:
			if f, more := s.nextStanding(StartRound); more {
				return Step{Hook: StartRound, Me: f}, true
			}
			if !s.simultaneous && s.decided() {
				return s.endFight(), true
			}
			if s.phase = ordering; s.Reserves > 0 {
				s.admit()
			}
			fallthrough
		case ordering:
			if s.first == undecided {
				if step, more := s.nextInOrdering(); more {
					return step, true
				}
			}
			if s.Reserves > 0 {
				s.admit() // any who joined as initiative was rolled
			}
			s.phase, s.side = takingTurns, s.first
			if s.byFighters {
				s.side = 0
			}
			if s.rerolls {
				s.first = undecided
			}
			return step, false
		case endingRound:
			return s.nextInEnding(), true
		default:
			return Step{Hook: FightOver}, true
		}
	}
}

func (s *State) nextInEnding() Step {
	if f, more := s.nextStanding(EndRound); more {
		return Step{Hook: EndRound, Me: f}
	}
	if s.decided() {
		return s.endFight()
	}
	s.phase = beginning
	if s.first == undecided && s.byFighters {
		s.lineUp()
	}
	return Step{Hook: RoundOver}
}

func (s *State) beginSimultaneousRound() {
	s.Hiding = s.Initiative == AtOnce
	for side := range int32(2) {
		for _, f := range s.standing[side] {
			s.flags[f] = due
		}
		if s.Hiding {
			s.list(side)
		}
	}
}

// nextFighter walks the cursor over the fight in hand, a's first, and then rewinds it.
func (s *State) nextFighter() (f int32, more bool) {
	b := s.Teams[s.fight]
	if s.cursor == s.Teams[0].To {
		s.cursor = b.From
	}
	if s.cursor == b.To {
		s.cursor = 0
		return 0, false
	}
	s.cursor++
	return s.cursor - 1, true
}

func (s *State) nextStanding(hook Hook) (f int32, more bool) {
	if s.Has[hook] {
		f, more = s.nextToRun(hook)
	}
	return f, more
}

// nextToRun is kept apart, so that nextStanding is inlined.
//
//go:noinline
func (s *State) nextToRun(hook Hook) (f int32, more bool) {
	for {
		f, more = s.nextFighter()
		if !more {
			return 0, false
		}
		isDue := s.Health[f].Standing && s.seats[f].Runs[hook] && s.mustRun(&s.seats[f], hook)
		if isDue && !s.takeInPlace(Step{Hook: hook, Me: f}) {
			return f, true
		}
	}
}

// decided is kept small enough to be inlined.
func (s *State) decided() bool {
	return len(s.standing[0]) == 0 && s.awaited[0] == 0 || len(s.standing[1]) == 0 && s.awaited[1] == 0 || s.ending.number != 0
}

// endFight judges a fight that is decided, and goes on to the next if there is one.
func (s *State) endFight() Step {
	s.endTurns()
	s.phase, s.cursor, s.first = over, 0, undecided
	if !s.isPlayed || len(s.Teams) > 2 { // so that fights which end alike are one state
		s.lineUp()
	}
	a, b := len(s.standing[A]) > 0 || s.awaited[A] > 0, len(s.standing[B]) > 0 || s.awaited[B] > 0
	if s.ending.number != 0 {
		a, b = s.ending.verdict == AWon, s.ending.verdict == BWon
	}
	switch {
	case a && int(s.fight)+1 < len(s.Teams):
		s.phase, s.ending = resting, ending{}
		return Step{Hook: RoundOver}
	case a:
		s.verdict = AWon
	case b:
		s.verdict = BWon
	default:
		s.verdict = Drawn
	}
	return Step{Hook: FightOver}
}

// progress grows with every step of a round.
func (s *State) progress() int {
	const perAction = 5
	const perTurn = (maxActions + 1) * perAction
	n := int(s.cursor)
	if s.first != undecided && s.phase == ordering {
		n = len(s.Fighters) + 2
	}
	for _, q := range s.queues {
		// An action is chosen, then counted as it is taken.
		n += int(q.at)*perTurn + int(q.action)*perAction + [stages]int{arriving: 0, choosing: 1, acting: 3, acted: 0}[q.stage]
	}
	return int(s.phase)*(len(s.Fighters)+3)*perTurn + n
}

const maxActions = 8
