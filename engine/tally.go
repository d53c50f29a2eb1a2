package engine

import (
	"crypto/sha256"
	"encoding/binary"
)

// MeasureKind says what a Measure adds up.
type MeasureKind uint8

// The kinds of measure. Where there is a Side, it is the one given the credit.
const (
	Fights     MeasureKind = iota
	Wins                   // by Side
	Draws                  //
	Unfinished             //
	Rounds                 // rounds begun
	Length                 // fights of Size rounds
	Counted                // times that the event Name was counted for Side
	Wounds                 // steps in which the other side lost hit points
	Damage                 // hit points that the other side lost
	Blows                  // attacking steps in which the other side lost Size hit points
	Seen                   // fights in which the Watch called Name fired
	Score                  // what the payoff hook gave, if the rules have one

	// The rest are about Side's own fighters.
	Fallen        // those who are down when the fight ends, however it ends
	AnyFallen     // fights that end with at least one of those
	HPLeft        // hit points of the others
	Healing       // hit points really restored
	Taken         // hit points that Fighter lost, overkill included
	StandingAfter // those standing after round Size; a fight already over counts as it ended
	HPAfter       // their hit points
	Left          // those who left
	Joined        //
	Ended         // fights that the rules finished with the ending Name; it has no Side
)

// Measure names one total.
type Measure struct {
	Kind MeasureKind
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

// Ask is the totals that are wanted besides those that cost nothing.
type Ask struct {
	Watches  []Watch
	Ends     bool // Fallen, AnyFallen and HPLeft
	Timeline bool // StandingAfter and HPAfter, for the first TimelineRounds
	// Brief is for one of thousands of jobs that each have few fights. Its tally
	// need hold only the verdicts, Fights, Rounds and each side's Damage.
	Brief bool
}

// TimelineRounds is the last round for which StandingAfter and HPAfter are kept.
const TimelineRounds = 100

// Groups is the number of independent groups in which sampled totals are kept.
// Steps within a fight are not independent, so intervals come from the spread
// between groups.
const Groups = 64

// GroupSeed derives an unrelated seed for each group.
func GroupSeed(seed uint64, group int) uint64 {
	sum := sha256.Sum256(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, seed), uint64(group)))
	return binary.LittleEndian.Uint64(sum[:])
}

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
			t.AddTo(m, group, len(totals), float64(weight*x))
		}
	}
}

// AddTo adds to one group's total, of so many groups.
func (t Tally) AddTo(m Measure, group, groups int, amount float64) {
	totals := t[m]
	if totals == nil {
		totals = make([]float64, groups)
		t[m] = totals
	}
	totals[group] += amount
}

// Verdict is how a fight ended. The first two are also the winning sides.
type Verdict uint8

// The verdicts. Their number stands for a fight that goes on.
const (
	AWon Verdict = iota
	BWon
	Drawn
	TimedOut
	Verdicts
)

// VerdictMeasures is the total of each Verdict.
var VerdictMeasures = [Verdicts]Measure{{Kind: Wins, Side: A}, {Kind: Wins, Side: B}, {Kind: Draws}, {Kind: Unfinished}}
