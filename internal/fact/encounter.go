package fact

import "riposte/internal/estimate"

// Toll is how an encounter tends to end, and what it costs each side.
type Toll struct {
	Draw, Unfinished, Rounds *estimate.Estimate
	Fights                   int // in a row
	Sides                    [2]SideToll
}

// SideToll is a side's part of a Toll. HP is at the start, or 0 if it is not known.
type SideToll struct {
	Fighters                       int
	HP                             float64
	Win, FallenAny, Fallen, HPLeft *estimate.Estimate
}
