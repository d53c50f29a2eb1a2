package battle

import (
	"slices"

	"riposte/engine"
)

// The rows of the totals. Each has a column for each Kind.
const (
	takenRow = iota
	dealtRow
	healedRow
	woundsRow
	sideWoundsRow // by side, not by kind
	eventRows     // and one more for each event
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
	for len(t.counts) < (eventRows+events)*t.kinds {
		t.counts = append(t.counts, 0)
	}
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
func (s *State) measures(column int, events []string) []engine.Measure {
	row, kind := column/s.kinds, s.Kinds[column%s.kinds]
	var side, own engine.Measure
	switch row {
	case sideWoundsRow:
		return []engine.Measure{{Kind: engine.Wounds, Side: column % s.kinds}}
	case takenRow:
		side, own = engine.Measure{Kind: engine.Damage, Side: 1 - kind.Side}, engine.Measure{Kind: engine.Taken}
	case dealtRow:
		own.Kind = engine.Damage
	case woundsRow:
		own.Kind = engine.Wounds
	case healedRow:
		side, own.Kind = engine.Measure{Kind: engine.Healing, Side: kind.Side}, engine.Healing
	default:
		side = engine.Measure{Kind: engine.Counted, Side: kind.Side, Name: events[row-eventRows]}
		own = side
	}
	var all []engine.Measure
	if side != (engine.Measure{}) {
		all = append(all, side)
	}
	if own.Side, own.Fighter = kind.Side, kind.Name; kind.Name != "" {
		all = append(all, own)
	}
	return all
}

// watched lists the columns that can fire a watch, and the kinds whose fall can.
func (s *State) watched(w engine.Watch, events []string) (columns []int, kinds []int32) {
	isWatched := func(m engine.Measure) bool { return slices.Contains(w.Of, m) }
	for column := range s.counts {
		if slices.ContainsFunc(s.measures(column, events), isWatched) {
			columns = append(columns, column)
		}
	}
	for k, kind := range s.Kinds {
		if isWatched(engine.Measure{Kind: engine.Fallen, Side: kind.Side}) || isWatched(engine.Measure{Kind: engine.Fallen, Side: kind.Side, Fighter: kind.Name}) {
			kinds = append(kinds, int32(k))
		}
	}
	return columns, kinds
}

// asksFor reports that a watch is a request for totals of a kind, and has no count of its own.
func asksFor(w engine.Watch, kinds ...engine.Kind) bool {
	return slices.ContainsFunc(w.Of, func(m engine.Measure) bool { return slices.Contains(kinds, m.Kind) })
}

// sortWatches returns those that count fights, and whether any asks for the course of a fight round by round.
func sortWatches(all []engine.Watch) (counting []engine.Watch, timeline bool) {
	for _, w := range all {
		timeline = timeline || asksFor(w, engine.StandingAfter, engine.HPAfter)
		if !asksFor(w, engine.Ends, engine.StandingAfter, engine.HPAfter) {
			counting = append(counting, w)
		}
	}
	return counting, timeline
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
	for f := range s.Health {
		if h, side := &s.Health[f], s.Fighters[f].Side&1; h.Standing {
			t.standing[side]++
			t.hp[side] += float64(h.Points[0])
		}
	}
	return t
}

// ledger is how encounters ended, each with a weight.
type ledger struct {
	rounds         []roundTotals // by round, from 1
	fallen, hpLeft []float64     // by kind
}

type roundTotals struct {
	ends         [verdicts]float64
	going, ended strength // of those that go on after it, and those that end in it
}

func newLedger(kinds int) *ledger {
	return &ledger{fallen: make([]float64, kinds), hpLeft: make([]float64, kinds)}
}

func (l *ledger) round(n int) *roundTotals {
	for len(l.rounds) < n {
		l.rounds = append(l.rounds, roundTotals{})
	}
	return &l.rounds[n-1]
}

// addSurvivors notes who stands at the end of an encounter.
func (l *ledger) addSurvivors(s *State, weight float64) {
	for f := range s.Health {
		if h, kind := &s.Health[f], s.Fighters[f].Kind; h.Standing {
			l.hpLeft[kind] += float64(weight * float64(h.Points[0]))
		} else {
			l.fallen[kind] += weight
		}
	}
}

var verdictMeasures = [verdicts]engine.Measure{{Kind: engine.Wins, Side: engine.A}, {Kind: engine.Wins, Side: engine.B}, {Kind: engine.Draws}, {Kind: engine.Unfinished}}

// sums is a tally of one group, while it is being added up.
type sums map[engine.Measure]float64

func (t sums) tally() engine.Tally {
	tally := make(engine.Tally, len(t))
	for m, total := range t {
		tally[m] = []float64{total}
	}
	return tally
}

func (l *ledger) post(t sums, setup *Setup, timeline bool) {
	var ended strength
	for i, round := range l.rounds {
		fights := 0.0
		for v, n := range round.ends {
			t[verdictMeasures[v]] += n
			fights += n
		}
		if fights > 0 {
			t[engine.Measure{Kind: engine.Length, Size: i + 1}] = fights
		}
		t[engine.Measure{Kind: engine.Fights}] += fights
		t[engine.Measure{Kind: engine.Rounds}] += float64(fights * float64(i+1))
		ended.add(round.ended, 1)
		for side := 0; timeline && side < 2; side++ {
			t[engine.Measure{Kind: engine.StandingAfter, Side: side, Size: i + 1}] = round.going.standing[side] + ended.standing[side]
			t[engine.Measure{Kind: engine.HPAfter, Side: side, Size: i + 1}] = round.going.hp[side] + ended.hp[side]
		}
	}
	// Every group must have every round, though its own fights were all over sooner.
	for round := len(l.rounds) + 1; timeline && round <= min(setup.MaxRounds, engine.TimelineRounds); round++ {
		for side := range 2 {
			t[engine.Measure{Kind: engine.StandingAfter, Side: side, Size: round}] = ended.standing[side]
			t[engine.Measure{Kind: engine.HPAfter, Side: side, Size: round}] = ended.hp[side]
		}
	}
	for m := range t {
		if (m.Kind == engine.StandingAfter || m.Kind == engine.HPAfter) && m.Size > engine.TimelineRounds {
			delete(t, m)
		}
	}
	for k, kind := range setup.Kinds {
		for _, name := range slices.Compact([]string{"", kind.Name}) {
			t[engine.Measure{Kind: engine.Fallen, Side: kind.Side, Fighter: name}] += l.fallen[k]
			t[engine.Measure{Kind: engine.HPLeft, Side: kind.Side, Fighter: name}] += l.hpLeft[k]
		}
	}
}
