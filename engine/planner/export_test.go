package planner

// Size is that of the fight's tables, for BenchmarkCosts.
func (f *Fight) Size() int { return sizeOf(f.extent) }
