package analysis

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// grade orders candidates: less is better.
type grade struct {
	fails bool
	miss  float64
}

func (g grade) compare(other grade) int {
	switch {
	case g.fails && !other.fails:
		return 1
	case other.fails && !g.fails:
		return -1
	}
	return cmp.Compare(math.Round(g.miss/tie), math.Round(other.miss/tie))
}

// entrant is a candidate while the search goes on.
type entrant struct {
	index  int
	change float64
	scores []*scoreline // by matchup
	// Its grade at the estimates, and at either end of their intervals.
	likely, hope, fear grade
	dropped            bool
	binding            int   // the matchup with the worst miss
	twins              []int // candidates with the same scores
}

// standing is how sure it is that the entrant meets every target.
func (e *entrant) standing() Standing {
	switch {
	case !e.fear.fails:
		return Met
	case !e.hope.fails:
		return TooClose
	}
	return Failed
}

// compareEntrants puts sure passes first. Among close calls, the least change
// would pick out lucky failures, so those with most room come first.
func compareEntrants(x, y *entrant) int {
	order := cmp.Or(cmp.Compare(x.standing(), y.standing()), x.likely.compare(y.likely))
	if x.standing() == TooClose && y.standing() == TooClose {
		order = x.fear.compare(y.fear)
	}
	return cmp.Or(order, cmp.Compare(x.change, y.change), cmp.Compare(x.index, y.index))
}

func (e *entrant) sampled() bool {
	return slices.ContainsFunc(e.scores, func(s *scoreline) bool { return s.duels > 0 })
}

func (e *entrant) signature() string {
	var text strings.Builder
	for _, score := range e.scores {
		for _, v := range score.values {
			if text.WriteByte(' '); v != nil {
				text.WriteString(fixed(v.Value, 9))
			}
		}
	}
	return text.String()
}
