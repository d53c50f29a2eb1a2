package tune

import (
	"slices"

	"riposte/analysis/fact"
	"riposte/analysis/space"
)

// mostKept bounds the finalists' results that are kept for their changes: each holds its totals by group.
const mostKept = 2000

// addChanges gives each sampled verdict its metric's change from the present
// rules, in the same matchup. On the same dice that is surer than either value.
func (s *searcher) addChanges(c fact.Candidate, e, present *entrant) fact.Candidate {
	for n, v := range c.Verdicts {
		at := slices.IndexFunc(s.matchups, func(m space.Step) bool {
			return slices.Equal(m.Values, v.Matchup.Values) && m.Label == v.Matchup.Label
		})
		if at < 0 {
			continue
		}
		if after, before := e.scores[at].result, present.scores[at].result; after != nil && after.Duels+before.Duels > 0 {
			c.Verdicts[n].Change = after.Minus(before, v.Target.Metric)
		}
	}
	return c
}
