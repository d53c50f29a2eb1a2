package engine

// Deed is one way that an Act can go, where it only counts events and hurts its foe. The totals
// of one that is done again and again are added up once, when they are wanted. So it must
// always be done by fighters of one Kind, to those of one Kind.
type Deed struct {
	Counts []Effect // whose Fighter is 0 for the one who acts, and 1 for its foe
	Damage uint8

	step  Step // the first that did it
	times int64
}

// MayDo reports that Do can take the rest of the step in hand.
func (s *State) MayDo() bool { return s.takesDeeds && !s.busy }

// TakesDeeds reports that the fight is played only for its totals, by one who waits for those of Deeds.
func (s *State) TakesDeeds() bool { return s.takesDeeds }

// Do carries out a Deed. It is given the Damage too, so as not to wait for memory.
func (s *State) Do(d *Deed, damage uint8) {
	if d.times++; d.times == 1 {
		d.step, s.deeds = s.Step, append(s.deeds, d)
	}
	h := &s.Health[s.Step.Foe]
	if h.Points[0] -= int32(damage); h.Points[0] <= 0 {
		s.fell(s.Step.Foe)
	}
}

// addDeeds brings the totals up to date.
func (s *State) addDeeds() {
	for _, d := range s.deeds {
		both := [2]*seat{&s.seats[d.step.Me], &s.seats[d.step.Foe]}
		var attacked [2]bool
		for _, e := range d.Counts {
			s.CountOfKind(both[e.Fighter].kind, e.Slot, d.times*int64(e.Amount))
			attacked[e.Fighter] = attacked[e.Fighter] || e.Slot == AttackEvent
		}
		me, foe, damage := both[0], both[1], d.times*int64(d.Damage)
		s.blows[me.side][d.Damage] += d.times * int64(bit(attacked[0]))
		s.blows[foe.side][0] += d.times * int64(bit(attacked[1]))
		s.counts[takenRow*s.kinds+int(foe.kind)] += damage
		s.counts[dealtRow*s.kinds+int(me.kind)] += damage
		s.counts[woundsRow*s.kinds+int(me.kind)] += min(damage, d.times)
		s.counts[sideWoundsRow*s.kinds+int(me.side)] += min(damage, d.times)
		d.times = 0
	}
	s.deeds = s.deeds[:0]
}
