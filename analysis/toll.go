package analysis

import (
	"riposte/analysis/internal/measure"
	"riposte/internal/wording"
)

// DescribeToll says in a few sentences who wins an encounter and what it costs.
// It is "" for a plain fight.
func DescribeToll(r *Result) string {
	if !r.HasCosts {
		return ""
	}
	return wording.Toll(measure.TollOf(r))
}
