package wording

import (
	"fmt"
	"slices"

	"riposte/analysis/fact"
	"riposte/internal/numeral"
)

// Method names an effort in JSON and CSV.
func Method(e fact.Effort) string {
	return either(e.IsExact(), "exact", either(e.IsMixed(), "mixed", "sample"))
}

// duels gives the least and the most that the sampled results had.
func duels(e fact.Effort) string {
	least, most := slices.Min(e.Sampled()), slices.Max(e.Sampled())
	return either(least < most, numeral.Thousands(least)+" to ", "") + Count(most, "duel")
}

// Effort says whether results are exact or sampled, with all that is needed to repeat them.
func Effort(e fact.Effort, seed uint64) string {
	if e.IsExact() {
		return "Exact: solved, not sampled."
	}
	each := duels(e) + either(len(e) > 1, " each", "")
	if e.IsMixed() {
		return fmt.Sprintf("Exact, but for the %d of %d with 95%% intervals, which were sampled: %s, seed %d.",
			len(e.Sampled()), len(e), each, seed)
	}
	return fmt.Sprintf("Sampled: %s, seed %d. Intervals are 95%%.", each, seed)
}

// EffortLabel is Effort as a caption.
func EffortLabel(e fact.Effort) string {
	switch {
	case e.IsExact():
		return "Exact"
	case e.IsMixed():
		return fmt.Sprintf("Exact, but %d of %d sampled: %s, 95%% intervals", len(e.Sampled()), len(e), duels(e))
	}
	return "Sampled: " + duels(e) + ", 95% intervals"
}

// ReportEffort is Effort for the plots of a whole report, which played so many duels from its sections' seeds.
func ReportEffort(e fact.Effort, played int64, seeds []uint64) string {
	if e.IsExact() {
		return "The plots are exact: solved, not sampled."
	}
	seed := either(slices.Min(seeds) == slices.Max(seeds), fmt.Sprint("seed ", seeds[0]), "each section with its own seed")
	return fmt.Sprintf("%s from %s duels in all, %s, with 95%% intervals.",
		either(e.IsMixed(), "Exact where that fits; otherwise sampled", "Sampled"), numeral.Thousands(played), seed)
}

// Agreement says how many of some sampled figures have the exact value in their intervals.
func Agreement(covered, figures int) string {
	return fmt.Sprintf("Checked against the exact solver, %s of %s intervals (%.0f%%) hold the exact value; about 95%% should.",
		numeral.Thousands(int64(covered)), numeral.Thousands(int64(figures)), 100*float64(covered)/float64(figures))
}
