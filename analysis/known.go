package analysis

import "riposte/variants"

// Known holds results of one rule set by their matchups. A request that has it takes them in place
// of measuring again, so that one figure has one value on a page, however many questions meet it.
type Known map[string]*Result

// Add keeps the surest of each result. The first for a matchup stays.
func (k Known) Add(results ...*Result) {
	for _, r := range results {
		if key := r.Matchup.Key(); k[key] == nil {
			k[key] = Surest(r)
		}
	}
}

// recall returns nil unless the matchup is known with all that the request asks for.
func (q Request) recall(m *variants.Matchup) *Result {
	if len(q.Known) == 0 {
		return nil
	}
	known := q.Known[m.Key()]
	if known == nil || q.Distributions && len(known.Lengths) == 0 {
		return nil
	}
	r := *known
	r.Matchup = m
	return &r
}
