package engine

import (
	"slices"
)

// The rows of the totals. Each has a column for each Kind.
const (
	sideWoundsRow = iota // by side, not by kind
	takenRow
	dealtRow
	healedRow
	woundsRow
	eventRows // and one more for each event
)

// smallBlow is the size under which blows are counted in an array.
const smallBlow = 256

// totals is what steps have done, over all the fights played.
type totals struct {
	kinds      int
	counts     []int64
	blows      [2][smallBlow]int64
	largeBlows map[blow]int64
}

type blow struct {
	side int
	size int64
}

// Grow makes room for so many events.
func (t *totals) Grow(events int) {
	t.counts = append(t.counts, make([]int64, max(0, (eventRows+events)*t.kinds-len(t.counts)))...)
}

func (s *State) addLargeBlows() {
	if s.largeBlows == nil {
		s.largeBlows = map[blow]int64{}
	}
	for side, attacked := range s.attacked {
		if attacked {
			s.largeBlows[blow{side, s.lost[1-side]}]++
		}
	}
}

// measures lists the totals that a column adds to.
func (s *State) measures(column int, events []string) []Measure {
	row, kind := column/s.kinds, s.Kinds[column%s.kinds]
	var side, own Measure
	switch row {
	case sideWoundsRow:
		return []Measure{{Kind: Wounds, Side: column % s.kinds}}
	case takenRow:
		side, own = Measure{Kind: Damage, Side: 1 - kind.Side}, Measure{Kind: Taken}
	case dealtRow:
		own.Kind = Damage
	case woundsRow:
		own.Kind = Wounds
	case healedRow:
		side, own.Kind = Measure{Kind: Healing, Side: kind.Side}, Healing
	default:
		side = Measure{Kind: Counted, Side: kind.Side, Name: events[row-eventRows]}
		own = side
	}
	var all []Measure
	if side != (Measure{}) {
		all = append(all, side)
	}
	if own.Side, own.Fighter = kind.Side, kind.Name; kind.Name != "" {
		all = append(all, own)
	}
	return all
}

// watched lists the columns that can fire a watch.
func (s *State) watched(w Watch, events []string) (columns []int) {
	isWatched := func(m Measure) bool { return slices.Contains(w.Of, m) }
	for column := range s.counts {
		if slices.ContainsFunc(s.measures(column, events), isWatched) {
			columns = append(columns, column)
		}
	}
	return columns
}

// strength is each side's standing fighters, and their hit points.
type strength struct{ standing, hp [2]float64 }

func (t *strength) add(other strength, weight float64) {
	for side := range 2 {
		t.standing[side] += float64(weight * other.standing[side])
		t.hp[side] += float64(weight * other.hp[side])
	}
}

func (s *State) strength() (t strength) {
	for _, team := range s.Teams {
		for f := team.From; f < team.To; f++ {
			if h, side := &s.Health[f], s.Fighters[f].Side&1; h.Standing {
				t.standing[side]++
				t.hp[side] += float64(h.Points[0])
			}
		}
	}
	return t
}

// ledger is how encounters ended, each with a weight.
type ledger struct {
	rounds                    []roundTotals // by round, from 1
	fallen, anyFallen, hpLeft []float64     // by kind
	left, joined              []float64     // likewise
	endings                   []float64     // by number
	score                     float64       // from the payoff hook
	anyOfSide                 [2]float64
	lost                      []int // by kind, in the fight in hand
}

type roundTotals struct {
	ends         [Verdicts]float64
	going, ended strength // of those that go on after it, and those that end in it
}

func newLedger(kinds int) *ledger {
	byKind := func() []float64 { return make([]float64, kinds) }
	return &ledger{fallen: byKind(), anyFallen: byKind(), hpLeft: byKind(), left: byKind(), joined: byKind(), lost: make([]int, kinds)}
}

func (l *ledger) round(n int) *roundTotals {
	for len(l.rounds) < n {
		l.rounds = append(l.rounds, roundTotals{})
	}
	return &l.rounds[n-1]
}

// addSurvivors notes who stands at the end of an encounter.
func (l *ledger) addSurvivors(s *State, weight float64) {
	for _, team := range s.Teams {
		for f := team.From; f < team.To; f++ {
			h, kind := &s.Health[f], s.Fighters[f].Kind
			l.hpLeft[kind] += float64(weight * float64(h.Points[0])) // which the fallen and the reserves have none of
			l.lost[kind] += bit(!h.Standing) & bit(h.Presence == Here)
		}
	}
	if s.HasEndings {
		l.addComings(s, weight)
	}
	var anyOfSide [2]int
	for kind, lost := range l.lost {
		l.fallen[kind] += float64(weight * float64(lost))
		l.anyFallen[kind] += float64(weight * float64(bit(lost > 0)))
		anyOfSide[s.Kinds[kind].Side&1] |= bit(lost > 0)
		l.lost[kind] = 0
	}
	for side, lost := range anyOfSide {
		l.anyOfSide[side] += float64(weight * float64(lost))
	}
}

// sums is a tally of one group, while it is being added up.
type sums map[Measure]float64

func (t sums) tally() Tally {
	tally, totals := make(Tally, len(t)), make([]float64, len(t))
	for m, total := range t {
		totals[0], tally[m], totals = total, totals[:1:1], totals[1:]
	}
	return tally
}

func (r *roundTotals) fights() (n float64) {
	for _, ends := range r.ends {
		n += ends
	}
	return n
}

func (l *ledger) postVerdicts(t sums) {
	var ends [Verdicts]float64
	var fights, rounds float64
	for i, round := range l.rounds {
		for v, n := range round.ends {
			ends[v] += n
		}
		fights, rounds = fights+round.fights(), rounds+float64(round.fights()*float64(i+1))
	}
	for v, n := range ends {
		t[VerdictMeasures[v]] += n
	}
	t[Measure{Kind: Fights}] += fights
	t[Measure{Kind: Rounds}] += rounds
}

func (l *ledger) post(t sums, setup *Setup, events []string, timeline bool) {
	l.postVerdicts(t)
	var ended strength
	for i, round := range l.rounds {
		if fights := round.fights(); fights > 0 {
			t[Measure{Kind: Length, Size: i + 1}] = fights
		}
		ended.add(round.ended, 1)
		for side := 0; timeline && side < 2; side++ {
			t[Measure{Kind: StandingAfter, Side: side, Size: i + 1}] = round.going.standing[side] + ended.standing[side]
			t[Measure{Kind: HPAfter, Side: side, Size: i + 1}] = round.going.hp[side] + ended.hp[side]
		}
	}
	// Every group must have every round, though its own fights were all over sooner.
	for round := len(l.rounds) + 1; timeline && round <= min(setup.MaxRounds, TimelineRounds); round++ {
		for side := range 2 {
			t[Measure{Kind: StandingAfter, Side: side, Size: round}] = ended.standing[side]
			t[Measure{Kind: HPAfter, Side: side, Size: round}] = ended.hp[side]
		}
	}
	for m := range t {
		if (m.Kind == StandingAfter || m.Kind == HPAfter) && m.Size > TimelineRounds {
			delete(t, m)
		}
	}
	if setup.Has[Payoff] {
		t[Measure{Kind: Score}] = l.score
	}
	for side, total := range l.anyOfSide {
		t[Measure{Kind: AnyFallen, Side: side}] = total
	}
	for number, total := range l.endings {
		if number > 0 && total > 0 {
			t[Measure{Kind: Ended, Name: setup.EndingName(int32(number), events)}] = total
		}
	}
	for k, kind := range setup.Kinds {
		if kind.Name != "" {
			t[Measure{Kind: AnyFallen, Side: kind.Side, Fighter: kind.Name}] = l.anyFallen[k]
		}
		for _, name := range slices.Compact([]string{"", kind.Name}) {
			t[Measure{Kind: Fallen, Side: kind.Side, Fighter: name}] += l.fallen[k]
			t[Measure{Kind: HPLeft, Side: kind.Side, Fighter: name}] += l.hpLeft[k]
			if setup.HasEndings {
				t[Measure{Kind: Left, Side: kind.Side, Fighter: name}] += l.left[k]
				t[Measure{Kind: Joined, Side: kind.Side, Fighter: name}] += l.joined[k]
			}
		}
	}
}
