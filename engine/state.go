package engine

import (
	"slices"
)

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
	// Shortcuts is by fighter. A Runner may fill it in when it is refreshed.
	Shortcuts []Shortcut
	// IsEncoded says that states in play will be compared, so equal marks must be equal cells.
	IsEncoded bool
	// Decide answers a decision in play.
	Decide func(*Decision) (answer int, err error)
	// Story, if set, hears every effect.
	Story func(e Effect, before Health)

	// Those standing in the fight in hand, by side: as their own side sees
	// them, and then, while damage is hidden, as the other does.
	standing [4][]int32
	position
	// The Setup's order of play, which is slow to compare as text at every step.
	simultaneous, rerolls, byFighters, alternates bool
	isPlain                                       bool // each takes its whole turn alone
	mayLackFoes                                   bool // and yet the turns go on
	// dice is set while the fight is played. The scheduler then picks foes at random without a step.
	dice *streams

	names []Reading // by kind

	stepTotals
	down []int32 // in the step in hand
	totals
}

// stepTotals is what the step in hand has done, by side.
type stepTotals struct {
	lost     [2]int64
	dealt    [2]bool
	attacked [2]bool
	busy     bool // there is something for finish to do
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
	s.mayLackFoes = s.simultaneous || setup.HasEndings
	for f := range s.Health {
		s.Health[f].Presence = InReserve // until it is reset
	}
	for _, f := range setup.Fighters {
		s.Shortcuts = append(s.Shortcuts, Shortcut{Targeting: f.Targeting, Runs: setup.Has})
	}
	for _, kind := range setup.Kinds {
		s.names = append(s.names, ReadText(kind.Name))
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
		for f := range s.Health {
			s.Health[f] = Health{Points: s.Fighters[f].Full, Standing: true}
		}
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
	if s.Hiding {
		return s.standing[3-side&1]
	}
	return s.standing[1-side&1]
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

// Apply carries out an effect of the step in hand.
func (s *State) Apply(e Effect) {
	switch e.Kind {
	case SetMark:
		s.Cells[int(e.Fighter)*s.Stride+int(e.Slot)] = e.Amount
	case SetShared:
		s.Shared()[e.Slot] = e.Amount
	case Finish:
		s.finishAs(e)
	case Count:
		s.Count(e.Fighter, e.Slot, int64(e.Amount))
		if s.Story != nil {
			s.Story(e, Health{})
		}
	default:
		s.affect(e)
	}
}

func (s *State) affect(e Effect) {
	f, h := &s.Fighters[e.Fighter], &s.Health[e.Fighter]
	if h.Presence != Here && e.Kind != Join {
		return
	}
	before := *h
	s.counts[healedRow*s.kinds+int(f.Kind)] += int64(h.Apply(e, s.Body(e.Fighter), s.Hides(e.Fighter)))
	if e.Kind == Hurt && e.Amount > 0 {
		s.creditDamage(f, int64(e.Amount))
	}
	if !h.Standing {
		s.down, s.busy = append(s.down, e.Fighter), true
	}
	if h.Standing != before.Standing || s.Hiding && (e.Kind == Heal || s.fallsOnReveal(e.Fighter)) {
		s.list(f.Side)
	}
	if s.Story != nil {
		s.Story(e, before)
	}
}

// fewFighters is as many as are quicker to go through one by one than to search or sort.
const fewFighters = 24

// Hurt is Apply for the commonest effect: some damage, seen by all, at no location.
func (s *State) Hurt(victim, amount int32) {
	f, h := &s.Fighters[victim], &s.Health[victim]
	if h.Presence != Here {
		return
	}
	s.creditDamage(f, int64(amount))
	if h.Points[0] -= amount; h.Points[0] > 0 {
		return
	}
	if h.Points[0] = 0; !h.Standing {
		return
	}
	standing := s.standing[f.Side&1]
	if n := 0; len(standing) <= fewFighters { // with no branch to guess
		for _, other := range standing {
			standing[n] = other
			n += bit(other != victim)
		}
		standing = standing[:n]
	} else if at, found := slices.BinarySearch(standing, victim); found {
		standing = slices.Delete(standing, at, at+1)
	}
	h.Standing, s.standing[f.Side&1] = false, standing
	s.Versions[f.Side&1]++
}

// HurtAt is Hurt, for a blow that may land on a location.
func (s *State) HurtAt(victim, pool, amount int32) {
	left := &s.Health[victim].Points[pool]
	if pool > 0 && s.Fells[pool] && *left <= amount || s.HasEndings {
		s.affect(Effect{Kind: Hurt, Fighter: victim, Slot: pool, Amount: uint64(amount)})
		return
	} else if pool > 0 {
		*left = max(0, *left-amount)
	}
	s.Hurt(victim, amount)
}

// Lost returns the damage to f's side so far in the step in hand.
func (s *State) Lost(f int32) int64 { return s.lost[s.Fighters[f].Side&1] }

func (s *State) creditDamage(victim *Fighter, amount int64) {
	s.busy = true
	s.lost[victim.Side&1] += amount
	s.counts[takenRow*s.kinds+int(victim.Kind)] += amount
	if s.Step.Hook.RunsOnce() {
		return // no fighter deals it
	}
	dealer := &s.Fighters[s.Step.Me]
	if dealer.Side == victim.Side {
		if !s.inExchange() {
			return
		}
		dealer = &s.Fighters[s.Step.Foe]
	}
	s.counts[dealtRow*s.kinds+int(dealer.Kind)] += amount
	if !s.dealt[dealer.Side&1] {
		s.dealt[dealer.Side&1] = true
		s.counts[woundsRow*s.kinds+int(dealer.Kind)]++
	}
}

// Count tallies an event for a fighter. Grow must have made room for it.
func (s *State) Count(fighter, event int32, times int64) {
	f := &s.Fighters[fighter]
	s.counts[(eventRows+int(event))*s.kinds+int(f.Kind)] += times
	if event == attackEvent && times > 0 {
		s.attacked[f.Side&1], s.busy = true, true
	}
}

// finish ends the step in hand.
func (s *State) finish() {
	byA, byB := s.lost[1], s.lost[0]
	s.counts[sideWoundsRow*s.kinds] += int64(bit(byA > 0))
	s.counts[sideWoundsRow*s.kinds+1] += int64(bit(byB > 0))
	if byA|byB < smallBlow {
		s.blows[0][uint8(byA)] += int64(bit(s.attacked[0]))
		s.blows[1][uint8(byB)] += int64(bit(s.attacked[1]))
	} else {
		s.addLargeBlows()
	}
	for _, f := range s.down {
		s.Health[f].settle()
	}
	s.down = s.down[:0]
	s.stepTotals = stepTotals{}
}
