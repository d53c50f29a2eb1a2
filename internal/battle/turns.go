package battle

// seat has all that a fighter's turn needs in one place.
type seat struct {
	*Health
	*Shortcut
	fighter *Fighter
	foes    *[]int32
	dice    uint64 // added to a round's stream
	me      int32
	actions uint8
	picks   Hook // whose dice choose a foe at random
}

func (s *State) seats() []seat {
	seats := make([]seat, len(s.Fighters))
	for me := range seats {
		f := &s.Fighters[me]
		seats[me] = seat{&s.Health[me], &s.Shortcuts[me], f, &s.standing[1-f.Side], fighterStream(0, f), int32(me), uint8(len(f.Plan)), pickFoe}
		if f.Targeting == ByRules {
			seats[me].picks = ChooseFoe
		}
	}
	return seats
}

// takeTurns is what nextInTurns leads to when each fighter takes its whole turn
// in the open, as nearly all do. In one piece it is far quicker.
func (p *player) takeTurns(seed uint64) (err error) {
	round, s := p.roundStream(seed), p.State
	for _, side := range [2]int32{s.side, 1 - s.side} {
		for _, me := range s.queues[side&1].order {
			if t := &p.seats[me]; t.Standing {
				err = p.takeTurn(t, round+t.dice)
			} else if t.Runs[FallenTurn] && !t.Dropped {
				_, err = p.take(Step{Hook: FallenTurn, Me: me}, stepStream(round+t.dice, FallenTurn, 0))
			} else {
				continue
			}
			if err != nil || s.decided() {
				return err
			}
		}
	}
	return nil
}

func (p *player) takeTurn(t *seat, dice uint64) (err error) {
	if t.Runs[StartTurn] {
		if _, err = p.take(Step{Hook: StartTurn, Me: t.me}, stepStream(dice, StartTurn, 0)); err != nil || !t.Standing || p.decided() {
			return err
		}
	}
	for action := uint8(0); action < t.actions; action++ {
		var foe int32
		switch t.Targeting {
		case Random:
			foe = (*t.foes)[below(stepStream(dice, t.picks, action), len(*t.foes))]
		case ByRules:
			chosen, err := p.take(Step{Hook: ChooseFoe, Me: t.me}, stepStream(dice, ChooseFoe, action))
			if foe = int32(chosen); err != nil || !t.Standing {
				return err
			}
		default:
			foe = p.target(t.fighter, t.Targeting, *t.foes)
		}
		if _, err = p.runner.Play(Step{Hook: Act, Action: action, Me: t.me, Foe: foe}, stepStream(dice, Act, action)); p.busy {
			p.finish()
		}
		if err != nil || !t.Standing || p.decided() {
			return err
		}
	}
	if t.Runs[EndTurn] {
		_, err = p.take(Step{Hook: EndTurn, Me: t.me}, stepStream(dice, EndTurn, 0))
	}
	return err
}
