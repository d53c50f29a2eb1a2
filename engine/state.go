package engine

import "slices"

// State is a fight in progress, with the totals of all that it has played.
type State struct {
	*Setup
	Teams  []Team // the Setup's, with those who have joined
	Health []Health
	Cells  []uint64 // each fighter's block, then the shared marks
	Start  []uint64 // the cells as an encounter begins

	// Step is the one in hand.
	Step Step
	// Hiding says that each side's damage is for now seen by it alone.
	Hiding bool
	// Versions change, by side, whenever the fighters who are standing may have.
	Versions [2]int64
	// IsEncoded says that states in play will be compared, so equal marks must be equal cells.
	IsEncoded bool
	// IsBrief says that the job is one of thousands, each with its own matchup and few fights.
	IsBrief bool
	// Decide answers a decision in play.
	Decide func(*Decision) (answer int, err error)
	// Story, if set, hears every effect.
	Story func(e Effect, before Health)

	// Those standing in the fight in hand, by side: as their own side sees
	// them, and then, while damage is hidden, as the other does.
	standing [4][]int32
	seats    []seat // by fighter
	position
	// The Setup's order of play, which is slow to compare as text at every step.
	simultaneous, rerolls, byFighters, alternates bool
	isPlain                                       bool // each takes its whole turn alone
	mayLackFoes                                   bool // and yet the turns go on
	skipsFallen                                   bool // since nothing happens in their turns
	// While it isPlayed there are dice, and the scheduler picks foes at random without a step.
	isPlayed        bool
	seed, roundDice uint64
	stepDice        uint64
	decisions       int // so far, in the step in hand
	// actor, if set, takes most steps in place of the driver.
	// If one fails, Next gives that step, and the driver finds the failure.
	actor   Runner
	failure error
	// spareRounds is how many rounds may end without the driver's hearing of it.
	spareRounds int

	takesTrees bool
	deeds      []doneDeed

	names   []Reading // by kind
	numbers []int32   // of all the fighters
	unhurt  []Health  // by fighter, unless the fight HasEndings

	stepTotals
	down []int32 // in the step in hand
	totals
}

// NewState returns a state whose Start is yet to be filled in.
func NewState(setup *Setup) *State {
	n := len(setup.Fighters)
	cells := n*setup.Stride + setup.SharedMarks
	s := &State{Setup: setup, Health: make([]Health, n), Cells: make([]uint64, cells), Start: make([]uint64, cells)}
	s.simultaneous = setup.Initiative == Simultaneous || setup.Initiative == AtOnce
	s.rerolls, s.byFighters, s.alternates = setup.Initiative == Rerolled, setup.Turns == ByFighters, setup.Turns == Alternate
	s.isPlain = !s.simultaneous && !s.alternates && !setup.Exchanges
	s.position, s.Teams = newPosition(n), slices.Clone(setup.Teams)
	s.mayLackFoes, s.skipsFallen = s.simultaneous || setup.HasEndings, s.isPlain && !setup.Has[FallenTurn]
	for f := range s.Health {
		s.Health[f].Presence = InReserve // until it is reset
	}
	s.seats, s.numbers, s.unhurt = make([]seat, 0, n), make([]int32, n), make([]Health, n*bit(!setup.HasEndings))
	for f := range setup.Fighters {
		s.addSeat(&setup.Fighters[f])
		s.numbers[f] = int32(f)
	}
	for f := range s.unhurt {
		s.unhurt[f] = Health{Points: setup.Fighters[f].Full, Standing: true}
	}
	s.names = make([]Reading, len(setup.Kinds))
	for k, kind := range setup.Kinds {
		s.names[k] = ReadText(kind.Name)
	}
	s.totals.kinds = len(setup.Kinds)
	s.Grow(1)
	return s
}

// Reset begins a fight, wherever the last had got to.
func (s *State) Reset() {
	if s.HasEndings {
		s.resetWithEndings()
	} else {
		copy(s.Cells, s.Start)
		copy(s.Health, s.unhurt)
		clear(s.flags)
		clear(s.ranks)
	}
	s.Hiding, s.verdict, s.ending = false, 0, ending{}
	s.beginFight(1)
}

// Shared returns the cells of the shared marks.
func (s *State) Shared() []uint64 { return s.Cells[len(s.Cells)-s.SharedMarks:] }

// Marks returns the cells of a fighter's marks.
func (s *State) Marks(f int32) []uint64 { return s.Cells[int(f)*s.Stride:][s.FirstMark:s.Stride] }

// Holds reports that an effect gives a mark the value that it has.
func (s *State) Holds(e Effect) bool {
	return e.Kind == SetMark && s.Cells[int(e.Fighter)*s.Stride+int(e.Slot)] == e.Amount || e.Kind == SetShared && s.Shared()[e.Slot] == e.Amount
}

// Body returns a fighter's limits.
func (s *State) Body(f int32) Body { return Body{&s.Fighters[f].Full, &s.Fells} }

// Sees reports that the fighter in hand sees the hidden damage on f, which is
// what its own side dealt. In an exchange each fighter reads its own hit points.
func (s *State) Sees(f int32) bool {
	return s.Hiding && s.Fighters[f].Side != s.Fighters[s.Step.Me].Side && !s.inExchange()
}

// Hides reports that damage to f in the step in hand is hidden from it.
func (s *State) Hides(f int32) bool {
	return s.Hiding && (s.Fighters[f].Side != s.Fighters[s.Step.Me].Side || s.inExchange())
}

func (s *State) inExchange() bool { return s.Exchanges && s.Step.Hook == Act }

// Seen returns a fighter's health as the one in hand sees it.
func (s *State) Seen(f int32) Health {
	h := s.Health[f]
	if s.Sees(f) {
		h.Reveal(s.Body(f))
	}
	return h
}

// Standing lists a side's standing fighters, as their own side sees them.
func (s *State) Standing(side int32) []int32 { return s.standing[side&1] }

// TeamOf returns the team that a side has in the fight in hand.
func (s *State) TeamOf(side int32) Team { return s.Teams[side*s.fight] }

// Round returns the round of the fight in hand, from 1. Before that it is 1 too.
func (s *State) Round() int32 { return max(s.round, 1) }

// targets lists the foes whom a side believes to be standing.
func (s *State) targets(side int32) []int32 {
	return s.standing[(int(side)^1|bit(s.Hiding)<<1)&3]
}

// list works out who is standing afresh.
func (s *State) list(side int32) {
	if s.HasEndings {
		s.recount(side)
	}
	team := s.TeamOf(side)
	own, n := slices.Grow(s.standing[side][:0], int(team.To-team.From))[:team.To-team.From], 0
	for f := team.From; f < team.To; f++ {
		own[n] = f
		n += bit(s.Health[f].Standing)
	}
	own = own[:n]
	s.standing[side] = own
	s.Versions[side&1]++
	if s.Hiding {
		s.standing[2+side] = slices.DeleteFunc(append(s.standing[2+side][:0], own...), s.fallsOnReveal)
	}
}

func (s *State) fallsOnReveal(f int32) bool {
	if s.Health[f].Hidden[0] == 0 {
		return false
	}
	h := s.Health[f]
	h.Reveal(s.Body(f))
	return !h.Standing
}
