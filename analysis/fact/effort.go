package fact

import "slices"

// Effort is how some results were had, as the duels of each: 0 if it is exact.
type Effort []int64

// Sampled returns the duels of those that were sampled.
func (e Effort) Sampled() []int64 {
	return slices.DeleteFunc(slices.Clone(e), func(duels int64) bool { return duels == 0 })
}

// IsExact reports that none was sampled.
func (e Effort) IsExact() bool { return len(e.Sampled()) == 0 }

// IsMixed reports that some were sampled and some solved.
func (e Effort) IsMixed() bool { return !e.IsExact() && slices.Contains(e, 0) }
