package fact

import (
	"riposte/analysis/estimate"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
)

// Point is a value at a named place.
type Point struct {
	At    string
	Value *estimate.Estimate
}

// Shape is how a metric moves along an axis.
type Shape int

// The shapes, each with the points that a Trend keeps for it.
const (
	NoValue    Shape = iota
	Single           // none: there is one matchup, whose value is Level
	Flat             // the exceptions to Level
	NearlyFlat       // the same, but the rest are only about Level
	Noisy            // the same, but noise could hide a change
	Few              // all
	Unordered        // the least and the most
	Peak             // the first, the most and the last
	Dip              // the first, the least and the last
	Rising           // the first and the last
	Falling          // the first and the last
)

// Trend is a metric along one axis, cut down to what is worth telling.
type Trend struct {
	Shape  Shape
	Level  *estimate.Estimate
	Points []Point
}

// Plateau is where going higher stops changing an exact result.
type Plateau struct {
	From       string
	NearlyFrom string // where it comes within half a point, if that is sooner
	To         string // "" if there is no end
}

// Summary is what one line of a grid shows of a metric.
type Summary struct {
	Metric *metrics.Metric
	// Axis is the one that the line runs along, and Given its place on the others. For the range
	// of a whole grid there is no Axis, and the points go by the labels of Given's combinations.
	Axis    space.Axis
	Given   Region
	Trend   Trend
	Plateau *Plateau
}
