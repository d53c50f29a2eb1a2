package engine

import "math/bits"

type phase uint8

const (
	starting  phase = iota // start-of-round steps
	ordering               // a's initiative, unless the order is known
	answering              // b's initiative
	flipping
	acting
)

const undecided = 2

// situation is a fight's state between steps, but for the round number and
// the health that a player or the solver holds.
type situation struct {
	lead     float64 // a's initiative, while b rolls
	fighters [2][MaxFighters]fighter
	shared   int32
	standing [2]uint8 // a bit for each fighter
	due      [2]uint8 // those who have yet to finish their turn
	phase    phase
	first    uint8 // a side, or undecided
	cursor   uint8 // the fighter to start the round next, a's before b's
	action   uint8
}

type fighter struct {
	marks  int32
	health int32 // 0 when it is held outside the situation, or gone
}

// turn is the step that a situation is waiting for.
type turn struct {
	kind StepKind
	side int
	who  [2]int // by side; -1 for the side that takes no part
}

// transition leads from one step to the next, or to the verdict.
type transition struct {
	fresh    [2]int32 // the health of a side's new front fighter, if it has one
	verdict  verdict
	newRound bool

	// Set only in a graph, where the zero transition is never taken.
	exists bool
	next   int32 // the situation
	census int32
}

// referee keeps the order of play.
type referee struct {
	Setup
	follows  [2]bool // the side's front fighter keeps its health in the situation
	full     [2]int32
	marks    interner[Marks]
	points   interner[points]
	measures interner[Measure]
}

func newReferee(setup Setup, follows [2]bool) *referee {
	r := &referee{Setup: setup, follows: follows, measures: newInterner[Measure]()}
	r.forget()
	return r
}

// forget empties the interners that can grow with every fight.
func (r *referee) forget() {
	r.marks, r.points = newInterner[Marks](), newInterner[points]()
	for side := range r.Sides {
		var health points
		for i, pool := range r.Sides[side].Pools {
			health[i] = int32(pool.HP)
		}
		r.full[side] = r.points.number(health)
	}
}

func (r *referee) opening() (situation, transition) {
	s := situation{shared: r.marks.number(r.Shared), first: undecided}
	var p transition
	for side := range r.Sides {
		for i := range r.Sides[side].Count {
			s.fighters[side][i] = fighter{r.marks.number(r.Sides[side].Marks), r.full[side]}
			s.standing[side] |= 1 << i
		}
		p.fresh[side] = r.promote(&s, side)
	}
	s.due = s.standing
	switch {
	case r.Initiative == AFirst, r.orderless():
		s.first = A
	case r.Initiative == BFirst:
		s.first = B
	}
	p.verdict, _ = r.advance(&s)
	return s, p
}

// orderless reports that a round is a single exchange, so nobody goes first.
func (r *referee) orderless() bool {
	return r.Exchanges && r.Sides[A].Count == 1 && r.Sides[B].Count == 1
}

// promote moves the front fighter's health out of the situation, and returns it.
func (r *referee) promote(s *situation, side int) int32 {
	if r.follows[side] {
		return 0
	}
	if s.standing[side] == 0 {
		return r.full[side] // nobody is left to hurt; any health will do
	}
	front := &s.fighters[side][lowest(s.standing[side])]
	health := front.health
	front.health = 0
	return health
}

func lowest(set uint8) int { return bits.TrailingZeros8(set) }

// advance moves on to the next step, or to the verdict.
func (r *referee) advance(s *situation) (v verdict, newRound bool) {
	for {
		if s.phase == starting {
			for ; r.StartsRounds && s.cursor < 2*MaxFighters; s.cursor++ {
				if s.standing[s.cursor/MaxFighters]>>(s.cursor%MaxFighters)&1 != 0 {
					return going, newRound
				}
			}
			s.phase, s.cursor = ordering, 0
		}
		// Start-of-round and initiative steps are judged together, so that
		// taking a's first gives neither side an edge.
		judged := s.phase == ordering || s.phase == acting
		if v := s.judge(); judged && v != going && r.Initiative != Simultaneous {
			return v, newRound
		}
		if s.phase == ordering {
			if s.first != undecided {
				s.phase = acting
			} else if !r.RollsInitiative {
				s.phase = flipping
			}
		}
		if s.phase != acting {
			return going, newRound
		}
		for side := range s.due {
			if s.standing[1-side] == 0 {
				s.due[side] = 0
			}
		}
		if s.due != [2]uint8{} {
			return going, newRound
		}
		if v := s.judge(); v != going {
			return v, newRound
		}
		s.phase, s.due, newRound = starting, s.standing, true
		if r.Initiative == EachRound && !r.orderless() {
			s.first = undecided
		}
	}
}

func (s *situation) judge() verdict {
	switch {
	case s.standing == [2]uint8{}:
		return drawn
	case s.standing[B] == 0:
		return aWon
	case s.standing[A] == 0:
		return bWon
	}
	return going
}

func (r *referee) turn(s *situation) turn {
	t := turn{who: [2]int{-1, -1}}
	switch s.phase {
	case starting:
		t.kind, t.side = StartRound, int(s.cursor/MaxFighters)
		t.who[t.side] = int(s.cursor % MaxFighters)
	case ordering, answering:
		t.kind, t.side = RollInitiative, int(s.phase-ordering)
		t.who[t.side] = lowest(s.due[t.side])
	case flipping:
		t.kind = FlipCoin
	case acting:
		t.kind, t.side = Act, int(s.first)
		if s.due[t.side] == 0 {
			t.side = 1 - t.side
		}
		t.who[t.side], t.who[1-t.side] = lowest(s.due[t.side]), lowest(s.standing[1-t.side])
		if r.Exchanges {
			t.side = A
		}
	}
	return t
}

func (r *referee) step(s *situation, t turn) Step {
	step := Step{Kind: t.kind, Side: t.side, Action: int(s.action), Shared: r.marks.values[s.shared]}
	for side, who := range t.who {
		if who < 0 {
			continue
		}
		role := side ^ t.side
		step.Marks[role], step.HP[role] = r.marks.values[s.fighters[side][who].marks], int(r.hpOf(s, side, who))
	}
	return step
}

func (r *referee) hpOf(s *situation, side, who int) int32 {
	if s.heldOutside(side, who) {
		return UnknownHP
	}
	return r.points.values[s.fighters[side][who].health][0]
}

func (s *situation) heldOutside(side, who int) bool {
	return who >= 0 && s.standing[side]>>who&1 != 0 && s.fighters[side][who].health == 0
}

// apply carries out a result. felled has a bit for each side whose front
// fighter, with its health held outside, fell to the result's blow.
func (r *referee) apply(s *situation, t turn, res *result, felled int) transition {
	var p transition
	s.shared = res.shared
	for side, who := range t.who {
		if who < 0 {
			continue
		}
		f := &s.fighters[side][who]
		f.marks = res.marks[side]
		if s.standing[side]>>who&1 == 0 {
			continue
		}
		falls, front := res.drop[side] || felled>>side&1 != 0, f.health == 0
		if !falls && !front && res.blow[side] != 0 {
			left, stands := strike(r.points.values[f.health], r.points.values[res.blow[side]])
			if falls = !stands; stands {
				f.health = r.points.number(left)
			}
		}
		if falls {
			f.health = 0
			s.standing[side] &^= 1 << who
			if front {
				p.fresh[side] = r.promote(s, side)
			}
		}
	}
	r.finish(s, t, res.rank)
	for side, who := range t.who {
		if who < 0 || s.standing[side]>>who&1 != 0 {
			continue
		}
		if r.Initiative != Simultaneous {
			s.due[side] &^= 1 << who
		}
		if s.due[side]>>who&1 == 0 {
			s.fighters[side][who] = fighter{} // its marks no longer tell situations apart
		}
	}
	p.verdict, p.newRound = r.advance(s)
	return p
}

// finish marks the turn's step as taken.
func (r *referee) finish(s *situation, t turn, rank float64) {
	switch s.phase {
	case starting:
		s.cursor++
	case ordering:
		s.phase, s.lead = answering, rank
	case answering:
		switch {
		case s.lead > rank:
			s.phase, s.first = acting, A
		case s.lead < rank:
			s.phase, s.first = acting, B
		default:
			s.phase = flipping
		}
		s.lead = 0
	case flipping:
		s.phase, s.first = acting, uint8(rank)
	case acting:
		me := uint8(1) << t.who[t.side]
		s.action++
		fell := s.standing[t.side]&me == 0 && r.Initiative != Simultaneous
		if fell || int(s.action) == len(r.Sides[t.side].Plan) || s.standing[1-t.side] == 0 {
			s.action = 0
			s.due[t.side] &^= me
		}
		if r.Exchanges {
			s.due[B] &^= 1 << t.who[B]
		}
	}
}

// coin lists the outcomes of a FlipCoin step.
func coin(step Step) []Outcome {
	return []Outcome{{P: 0.5, Shared: step.Shared, Rank: A}, {P: 0.5, Shared: step.Shared, Rank: B}}
}
