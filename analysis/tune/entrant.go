package tune

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/internal/numeral"
)

// grade orders candidates: less is better.
type grade struct {
	fails bool
	miss  float64
	loss  float64 // what is to be least, or minus what is to be most
}

func (g grade) compare(other grade) int {
	switch {
	case g.fails && !other.fails:
		return 1
	case other.fails && !g.fails:
		return -1
	}
	order := func(x, y float64) int { return cmp.Compare(math.Round(x/estimate.Tie), math.Round(y/estimate.Tie)) }
	return cmp.Or(order(g.miss, other.miss), order(g.loss, other.loss))
}

// entrant is a candidate while the search goes on.
type entrant struct {
	index  int
	change float64
	scores []*outcome // by matchup
	// Its grade at the estimates, and at either end of their intervals.
	likely, optimistic, pessimistic grade
	dropped                         bool
	refusal                         error // if the rules do not allow it
	binding                         int   // the matchup with the worst miss
	equivalents                     []int // candidates with the same scores
}

// standing is how sure it is that the entrant meets every target.
func (e *entrant) standing() fact.Standing {
	switch {
	case !e.pessimistic.fails:
		return fact.Met
	case !e.optimistic.fails:
		return fact.TooClose
	}
	return fact.Failed
}

// compareEntrants puts sure passes first. Among close calls, the least change
// would pick out lucky failures, so those with most room come first.
func compareEntrants(x, y *entrant) int {
	order := cmp.Or(cmp.Compare(x.standing(), y.standing()), x.likely.compare(y.likely))
	if x.standing() == fact.TooClose && y.standing() == fact.TooClose {
		order = x.pessimistic.compare(y.pessimistic)
	}
	return cmp.Or(order, cmp.Compare(x.change, y.change), cmp.Compare(x.index, y.index))
}

func (e *entrant) sampled() bool {
	return slices.ContainsFunc(e.scores, func(s *outcome) bool { return s.duels > 0 })
}

// equalAmong finds, among entrants with the same signature, one that is known to have the same
// results. Samples can coincide by chance, so sampled matchups must be the very same fight.
func (e *entrant) equalAmong(others []*entrant) (*entrant, error) {
next:
	for _, other := range others {
		for i, score := range e.scores {
			if score == other.scores[i] || score.duels+other.scores[i].duels == 0 {
				continue
			}
			own, err := score.identity()
			theirs, otherErr := other.scores[i].identity()
			if err := cmp.Or(err, otherErr); err != nil {
				return nil, err
			} else if own != theirs {
				continue next
			}
		}
		return other, nil
	}
	return nil, nil
}

func (e *entrant) signature() string {
	var text strings.Builder
	for _, score := range e.scores {
		for _, v := range score.values {
			text.WriteByte(' ')
			if v != nil {
				text.WriteString(numeral.Fixed(v.Value, 9))
			}
		}
	}
	return text.String()
}
