package battle

// takeTurns is what nextInTurns leads to when each fighter takes its whole turn
// in the open, as nearly all do. In one piece it is a fifth quicker.
func (p *player) takeTurns(seed uint64) (err error) {
	round := p.roundStream(seed)
	for _, side := range [2]int32{p.side, 1 - p.side} {
		for _, me := range p.queues[side&1].order {
			if h := &p.Health[me]; h.Standing {
				err = p.takeTurn(me, round)
			} else if p.Has[FallenTurn] && !h.Dropped {
				_, err = p.take(Step{Hook: FallenTurn, Me: me}, stepStream(fighterStream(round, &p.Fighters[me]), FallenTurn, 0))
			} else {
				continue
			}
			if err != nil || p.decided() {
				return err
			}
		}
	}
	return nil
}

func (p *player) takeTurn(me int32, round uint64) (err error) {
	f, h := &p.Fighters[me], &p.Health[me]
	dice := fighterStream(round, f)
	if p.Has[StartTurn] {
		if _, err = p.take(Step{Hook: StartTurn, Me: me}, stepStream(dice, StartTurn, 0)); err != nil || !h.Standing || p.decided() {
			return err
		}
	}
	for action := range uint8(len(f.Plan)) {
		var foe int32
		switch foes := p.standing[1-f.Side&1]; f.Targeting {
		case First:
			foe = foes[0]
		case Random:
			foe = foes[below(stepStream(dice, pickFoe, action), len(foes))]
		case ByRules:
			chosen, err := p.take(Step{Hook: ChooseFoe, Me: me}, stepStream(dice, ChooseFoe, action))
			if foe = int32(chosen); err != nil || !h.Standing {
				return err
			}
		default:
			foe = p.target(f)
		}
		if _, err = p.take(Step{Hook: Act, Action: action, Me: me, Foe: foe}, stepStream(dice, Act, action)); err != nil || !h.Standing || p.decided() {
			return err
		}
	}
	if p.Has[EndTurn] {
		_, err = p.take(Step{Hook: EndTurn, Me: me}, stepStream(dice, EndTurn, 0))
	}
	return err
}
