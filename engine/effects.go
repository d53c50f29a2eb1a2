package engine

import "slices"

// stepTotals is what the step in hand has done, by side.
type stepTotals struct {
	lost     [2]int64
	dealt    [2]bool
	attacked [2]bool
	busy     bool // there is something for finish to do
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
	f, h := &s.seats[e.Fighter], &s.Health[e.Fighter]
	if h.Presence != Here && e.Kind != Join {
		return
	}
	if s.Story != nil {
		defer s.Story(e, *h)
	}
	stood := h.Standing
	s.counts[healedRow*s.kinds+int(f.kind)] += int64(h.Apply(e, s.Body(e.Fighter), s.Hides(e.Fighter)))
	if e.Kind == Hurt && e.Amount > 0 {
		s.creditDamage(f, int64(e.Amount))
	}
	if !h.Standing {
		s.down, s.busy = append(s.down, e.Fighter), true
	}
	if h.Standing != stood || s.Hiding && (e.Kind == Heal || s.fallsOnReveal(e.Fighter)) {
		s.list(f.side)
	}
}

// fewFighters is as many as are quicker to go through one by one than to search or sort.
const fewFighters = 24

// Hurt is Apply for the commonest effect: some damage, seen by all, at no location. It
// does nothing, and reports so, if the side would have lost more than most in this step.
func (s *State) Hurt(victim, amount int32, most int64) (done bool) {
	f, h := &s.seats[victim], &s.Health[victim]
	if s.lost[f.side&1]+int64(amount) > most {
		return false
	} else if h.Presence != Here {
		return true
	}
	if h.Points[0] -= amount; h.Points[0] <= 0 {
		s.fell(victim)
	}
	s.creditDamage(f, int64(amount))
	return true
}

func (s *State) fell(victim int32) {
	h, side := &s.Health[victim], s.seats[victim].side&1
	if h.Points[0] = 0; !h.Standing {
		return
	}
	standing := s.standing[side]
	if n := 0; len(standing) <= fewFighters { // with no branch to guess
		for _, other := range standing {
			standing[n] = other
			n += bit(other != victim)
		}
		standing = standing[:n]
	} else if at, found := slices.BinarySearch(standing, victim); found {
		standing = slices.Delete(standing, at, at+1)
	}
	h.Standing, s.standing[side] = false, standing
	s.Versions[side]++
}

// HurtAt is Hurt, for a blow that may land on a location.
func (s *State) HurtAt(victim, pool, amount int32, most int64) (done bool) {
	left := &s.Health[victim].Points[pool]
	switch {
	case s.Lost(victim)+int64(amount) > most:
		return false
	case pool > 0 && s.Fells[pool] && *left <= amount || s.HasEndings:
		s.affect(Effect{Kind: Hurt, Fighter: victim, Slot: pool, Amount: uint64(amount)})
		return true
	case pool > 0:
		*left = max(0, *left-amount)
	}
	return s.Hurt(victim, amount, most)
}

// Lost returns the damage to f's side so far in the step in hand.
func (s *State) Lost(f int32) int64 { return s.lost[s.seats[f].side&1] }

func (s *State) creditDamage(victim *seat, amount int64) {
	counts, kinds := s.counts, s.kinds
	s.busy = true
	s.lost[victim.side&1] += amount
	counts[takenRow*kinds+int(victim.kind)] += amount
	if s.Step.Hook.RunsOnce() {
		return // no fighter deals it
	}
	dealer := &s.seats[s.Step.Me]
	if dealer.side == victim.side {
		if !s.inExchange() {
			return
		}
		dealer = &s.seats[s.Step.Foe]
	}
	counts[dealtRow*kinds+int(dealer.kind)] += amount
	if !s.dealt[dealer.side&1] {
		s.dealt[dealer.side&1] = true
		counts[woundsRow*kinds+int(dealer.kind)]++
	}
}

// Count tallies an event for a fighter. Grow must have made room for it.
func (s *State) Count(fighter, event int32, times int64) {
	f := &s.seats[fighter]
	s.CountOfKind(f.kind, event, times)
	if event == AttackEvent && times > 0 {
		s.Attacks(f.side)
	}
}

// CountOfKind is Count, for one who knows the fighter's Kind and tells of Attacks itself.
func (s *State) CountOfKind(kind, event int32, times int64) {
	s.counts[(eventRows+int(event))*s.kinds+int(kind)] += times
}

// Attacks notes that a side has counted an Attack in the step in hand.
func (s *State) Attacks(side int32) { s.attacked[side&1], s.busy = true, true }

// finish ends the step in hand.
func (s *State) finish() {
	byA, byB := s.lost[B], s.lost[A]
	if byA|byB != 0 {
		wounds := s.counts[sideWoundsRow:][:2]
		wounds[A] += int64(bit(byA > 0))
		wounds[B] += int64(bit(byB > 0))
	}
	if byA|byB < smallBlow {
		s.blows[A][uint8(byA)] += int64(bit(s.attacked[A]))
		s.blows[B][uint8(byB)] += int64(bit(s.attacked[B]))
	}
	if byA|byB >= smallBlow || len(s.down) > 0 {
		s.finishRare()
	}
	s.stepTotals = stepTotals{}
}

func (s *State) finishRare() {
	if s.lost[A]|s.lost[B] >= smallBlow {
		s.addLargeBlows()
	}
	for _, f := range s.down {
		s.Health[f].settle()
	}
	s.down = s.down[:0]
}
