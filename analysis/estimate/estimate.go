// Package estimate is the arithmetic of numbers that carry a 95% interval. An
// exact number is one whose interval has no width, so no caller needs two paths.
//
// Package analysis exports Estimate, so its methods are promises. What only
// Riposte needs is a function.
package estimate

import (
	"math"
	"strconv"

	"riposte/internal/numeral"
	"riposte/internal/portable"
)

// Tie is the difference under which two exact values count as equal.
const Tie = numeral.Tie

// Strict widens a 95% interval to 99.9%, for a decision that is one of very many.
const Strict = 1.7

// Estimate is a number with its 95% interval. An exact one has no width. A
// nil *Estimate is a ratio with nothing to divide by, and prints as "n/a".
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Percent says that it reads best as a percentage.
	Percent bool `json:"-"`
}

// Exactly rounds away the solver's last digits, which are floating-point noise.
func Exactly(value float64, percent bool) *Estimate {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(math.Round(value*1e13)/1e13, 'g', 12, 64), 64)
	if value == 0 {
		value = 0 // not -0
	}
	return &Estimate{value, value, value, percent}
}

// IsExact reports that there is no sampling noise.
func (e *Estimate) IsExact() bool { return e.Low == e.High }

// Minus returns the difference of two independent estimates. Each end of its
// interval combines the ends that push that way (Newcombe's method).
func (e *Estimate) Minus(other *Estimate) *Estimate {
	if e == nil || other == nil {
		return nil
	}
	d, percent := e.Value-other.Value, e.Percent && other.Percent
	if e.IsExact() && other.IsExact() {
		return Exactly(d, percent)
	}
	return &Estimate{
		d, d - portable.Hypot(e.Value-e.Low, other.High-other.Value), d + portable.Hypot(e.High-e.Value, other.Value-other.Low), percent,
	}
}

// Around returns an estimate with an interval of some reach on either side.
func Around(e *Estimate, reach float64) *Estimate {
	return &Estimate{e.Value, e.Value - reach, e.Value + reach, e.Percent}
}

// Widened returns an estimate with some independent noise added to its interval.
func Widened(e *Estimate, reach float64) *Estimate {
	if reach == 0 {
		return e
	}
	return &Estimate{e.Value, e.Value - portable.Hypot(e.Value-e.Low, reach), e.Value + portable.Hypot(e.High-e.Value, reach), e.Percent}
}

// Apart reports that two estimates differ by more than a margin, noise allowed for.
func Apart(x, y *Estimate, margin float64) bool {
	d := x.Minus(y)
	return math.Abs(d.Value)-float64(Strict*(d.High-d.Low)/2) > margin+Tie
}

// Reach is the distance from the value to the farther end of its interval.
func Reach(e *Estimate) float64 { return max(e.High-e.Value, e.Value-e.Low) }

// Digits returns the value alone, to the digits that its interval supports.
func (e *Estimate) Digits() string { return (*numeral.Figure)(e).Digits() }

// Interval returns the interval, rounded outwards, or "" if there is none.
func (e *Estimate) Interval() string { return (*numeral.Figure)(e).Interval() }

// String returns the value with its interval: as ± where that is near enough even.
func (e *Estimate) String() string { return (*numeral.Figure)(e).String() }

// Brief returns the value as a sentence would give it, as in 48.3% or 5.2.
func (e *Estimate) Brief() string { return (*numeral.Figure)(e).Brief() }

// Change prints a difference with its sign, percentages as points. One within noise is "~".
func (e *Estimate) Change() string { return (*numeral.Figure)(e).Change() }

// Beside is Brief, with the digits that it takes to tell the value from some marks.
func Beside(e *Estimate, marks ...float64) string { return (*numeral.Figure)(e).Beside(marks...) }

// Pair is Brief for two values, with the digits that it takes to tell them apart.
func Pair(x, y *Estimate) (string, string) {
	return numeral.Pair((*numeral.Figure)(x), (*numeral.Figure)(y))
}
