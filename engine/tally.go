package engine

import (
	"slices"
	"sync"
)

// Kind says what a Measure adds up.
type Kind uint8

// The kinds of measure. Where there is a Side, it is the one given the credit.
const (
	Fights     Kind = iota
	Wins            // by Side
	Draws           //
	Unfinished      //
	Rounds          // rounds begun
	Length          // fights of Size rounds
	Counted         // times that the event Name was counted for Side
	Wounds          // steps in which the other side lost hit points
	Damage          // hit points that the other side lost
	Blows           // attacking steps in which the other side lost Size hit points
	Seen            // fights in which the Watch called Name fired

	// The rest are about Side's own fighters.
	Fallen        // those not standing when the fight ends, however it ends
	HPLeft        // hit points of those standing when it ends
	Healing       // hit points really restored
	Taken         // hit points that Fighter lost, overkill included
	StandingAfter // those standing after round Size; a fight already over counts as it ended
	HPAfter       // their hit points

	// Ends is no total. A Watch with a measure of this kind asks for Fallen and
	// HPLeft, and has no Seen of its own.
	Ends
)

// Measure names one total.
type Measure struct {
	Kind Kind
	Side int
	Size int
	Name string
	// Fighter narrows a measure to Side's fighters of one name. Empty, it is the whole side.
	Fighter string
}

// Watch asks in how many fights any of some measures moved at all.
type Watch struct {
	Name string
	Of   []Measure
}

// Groups is the number of independent groups in which sampled totals are kept.
// Steps within a fight are not independent, so intervals come from the spread
// between groups.
const Groups = 64

// Tally holds each measure's total in each group. An exact tally has one
// group, which holds the expectation for one fight. A measure that could have
// moved but did not may be present with zeros.
type Tally map[Measure][]float64

// Total adds up some measures over all groups.
func (t Tally) Total(measures ...Measure) float64 {
	sum := 0.0
	for _, m := range measures {
		for _, x := range t[m] {
			sum += x
		}
	}
	return sum
}

// Add adds another tally of as many groups, times a weight.
func (t Tally) Add(other Tally, weight float64) {
	for m, totals := range other {
		for group, x := range totals {
			t.add(m, group, len(totals), float64(weight*x))
		}
	}
}

func (t Tally) add(m Measure, group, groups int, amount float64) {
	totals := t[m]
	if totals == nil {
		totals = make([]float64, groups)
		t[m] = totals
	}
	totals[group] += amount
}

// verdict is how a fight stands. The first two are also the winning sides.
type verdict int8

const (
	aWon verdict = iota
	bWon
	drawn
	timedOut
	verdicts = 4

	going verdict = -1
)

var verdictMeasures = [verdicts]Measure{{Kind: Wins, Side: A}, {Kind: Wins, Side: B}, {Kind: Draws}, {Kind: Unfinished}}

// accumulator is one group's totals, in a form that is quick to add to.
type accumulator struct {
	measures []Measure
	totals   []float64 // one for each measure
	ends     []float64 // by round*verdicts + verdict
}

// spareAccumulators saves most of what a sweep of short batches would allocate.
var spareAccumulators = sync.Pool{New: func() any { return new(accumulator) }}

func newAccumulator(measures []Measure, maxRounds int) *accumulator {
	a := spareAccumulators.Get().(*accumulator)
	*a = accumulator{measures, zeros(a.totals, len(measures)), zeros(a.ends, (maxRounds+1)*verdicts)}
	return a
}

func zeros(room []float64, n int) []float64 {
	room = slices.Grow(room[:0], n)[:n]
	clear(room)
	return room
}

func (a *accumulator) credit(credits []credit, times float64) {
	for _, c := range credits {
		a.totals[c.column] += float64(times * c.amount)
	}
}

func (a *accumulator) addTo(t Tally, group, groups int) {
	for i, m := range a.measures {
		t.add(m, group, groups, a.totals[i])
	}
	var byVerdict [verdicts]float64
	var fights, rounds float64
	for round := 1; round*verdicts < len(a.ends); round++ {
		ended := 0.0
		for v := range byVerdict {
			byVerdict[v] += a.ends[round*verdicts+v]
			ended += a.ends[round*verdicts+v]
		}
		if ended > 0 {
			t.add(Measure{Kind: Length, Size: round}, group, groups, ended)
			fights += ended
			rounds += float64(ended * float64(round))
		}
	}
	for v, m := range verdictMeasures {
		t.add(m, group, groups, byVerdict[v])
	}
	t.add(Measure{Kind: Fights}, group, groups, fights)
	t.add(Measure{Kind: Rounds}, group, groups, rounds)
}
