package analysis

import (
	"slices"

	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/variants"
)

// endingsIn lists the endings that the rules name, and then those that they worked out.
func endingsIn(rules *variants.RuleSet, tally engine.Tally) []string {
	written := rules.Comings().Endings
	if !rules.Comings().OpenEndings {
		return written
	}
	var found []string
	for total := range tally {
		if total.Kind == engine.Ended && !slices.Contains(written, total.Name) {
			found = append(found, total.Name)
		}
	}
	slices.Sort(found)
	return slices.Concat(written, found)
}

// EndingMetrics lists the metrics of how some results' fights were finished, and of who left and joined.
func EndingMetrics(results ...*Result) (names []string) {
	for _, r := range Played(results) {
		for _, name := range metrics.EndingNames(r.catalog.Rules(), r.Endings) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// HowItEnds says which endings a matchup comes to, and who leaves and joins. It leaves out what never happens.
func HowItEnds(r *Result) (h fact.HowItEnds) {
	for _, name := range r.Endings {
		if share := r.Metric(engine.EndingPrefix + name); share.Value > 0 {
			h.Endings = append(h.Endings, fact.Ending{Name: name, Share: share})
		}
	}
	for side := range metrics.Sides {
		if left := Cost(r, metrics.Owner{Side: side}, metrics.LeftCount); left != nil && left.Value > 0 {
			h.Left[side] = left
		}
		if joined := Cost(r, metrics.Owner{Side: side}, metrics.JoinedCount); joined != nil && joined.Value > 0 {
			h.Joined[side] = joined
		}
	}
	return h
}

// Seen lists the named fighters that a side fields, then those that ever joined it. The result must have its costs.
func Seen(r *Result, side int) []metrics.Owner {
	fielded := metrics.Fielded(r.Matchup, side)
	return slices.DeleteFunc(metrics.Possible(r.Matchup, side), func(o metrics.Owner) bool {
		return !slices.Contains(fielded, o) && Cost(r, o, metrics.JoinedCount).Value == 0
	})
}
