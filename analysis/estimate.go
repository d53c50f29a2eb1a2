package analysis

import (
	"math"
	"strconv"
	"strings"
)

// Estimate is a number with its 95% interval. An exact one has no width. A
// nil *Estimate is a ratio with nothing to divide by, and prints as "n/a".
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Percent says that it reads best as a percentage.
	Percent bool `json:"-"`
}

// exactly rounds away the solver's last digits, which are floating-point noise.
func exactly(value float64, percent bool) *Estimate {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(math.Round(value*1e13)/1e13, 'g', 12, 64), 64)
	if value == 0 {
		value = 0 // not -0
	}
	return &Estimate{value, value, value, percent}
}

// IsExact reports that there is no sampling noise.
func (e *Estimate) IsExact() bool { return e.Low == e.High }

// reach is the distance from the value to the farther end of its interval.
func (e *Estimate) reach() float64 { return max(e.High-e.Value, e.Value-e.Low) }

// Minus returns the difference of two independent estimates. Each end of its
// interval combines the ends that push that way (Newcombe's method).
func (e *Estimate) Minus(other *Estimate) *Estimate {
	if e == nil || other == nil {
		return nil
	}
	d, percent := e.Value-other.Value, e.Percent && other.Percent
	if e.IsExact() && other.IsExact() {
		return exactly(d, percent)
	}
	return &Estimate{d, d - math.Hypot(e.Value-e.Low, other.High-other.Value), d + math.Hypot(e.High-e.Value, other.Value-other.Low), percent}
}

func (e *Estimate) scale() (factor float64, unit string) {
	if e.Percent {
		return 100, "%"
	}
	return 1, ""
}

// supported returns the decimal place of the first digit that noise can change.
func (e *Estimate) supported() int {
	factor, _ := e.scale()
	return min(12, max(0, int(-math.Floor(math.Log10(factor*(e.High-e.Low)/2)))))
}

// decimals returns at least the usual decimals, and more where a value would
// otherwise pass for 0 or 100%.
func (e *Estimate) decimals(usual, digits int) int {
	factor, _ := e.scale()
	gap := math.Abs(e.Value)
	if e.Percent && gap < 1 {
		gap = min(gap, 1-gap)
	}
	if gap == 0 {
		return usual
	}
	return min(12, max(usual, digits-1-int(math.Floor(math.Log10(gap*factor)))))
}

func fixed(x float64, decimals int) string {
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// Digits returns the value alone, to the digits that its interval supports.
func (e *Estimate) Digits() string {
	if e == nil {
		return "n/a"
	}
	factor, unit := e.scale()
	switch {
	case e.Value == 0 || e.Percent && e.Value == 1:
		return fixed(e.Value*factor, 0) + unit
	case !e.IsExact():
		return fixed(e.Value*factor, e.supported()) + unit
	case e.Percent:
		return fixed(e.Value*factor, e.decimals(2, 2)) + unit
	}
	return fixed(e.Value, e.decimals(3, 2))
}

// Interval returns the interval, rounded outwards, or "" if there is none.
func (e *Estimate) Interval() string {
	if e == nil || e.IsExact() {
		return ""
	}
	factor, unit := e.scale()
	decimals := e.supported()
	ten := math.Pow10(decimals)
	end := func(x float64) string {
		if x == 0 {
			return "0" + unit
		}
		return fixed(x/ten, decimals) + unit
	}
	return end(math.Floor(e.Low*factor*ten+1e-6)) + " to " + end(math.Ceil(e.High*factor*ten-1e-6))
}

// String returns the value with its interval: as ± where that is near enough even.
func (e *Estimate) String() string {
	if e == nil || e.IsExact() {
		return e.Digits()
	}
	below, above := e.Value-e.Low, e.High-e.Value
	if max(below, above) > 1.3*min(below, above) {
		return e.Digits() + " (" + e.Interval() + ")"
	}
	factor, _ := e.scale()
	ten := math.Pow10(e.supported())
	return e.Digits() + " ±" + fixed(math.Ceil(max(below, above)*factor*ten)/ten, e.supported())
}

// Brief returns the value as a sentence would give it, as in 48.3% or 5.2.
func (e *Estimate) Brief() string {
	if e == nil {
		return "n/a"
	}
	factor, unit := e.scale()
	decimals := e.decimals(1, 1)
	if !e.Percent && math.Abs(e.Value) < 5 {
		decimals = e.decimals(2, 2)
	}
	if !e.IsExact() {
		decimals = min(decimals, e.supported())
	}
	text := fixed(e.Value*factor, decimals)
	if shown, _ := strconv.ParseFloat(text, 64); decimals > 0 && math.Abs(shown-e.Value*factor) < 1e-9 && (e.IsExact() || shown == 0) {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text + unit
}

// Change prints a difference with its sign, percentages as points. One within noise is "~".
func (e *Estimate) Change() string {
	switch {
	case e == nil:
		return "n/a"
	case e.IsExact() && math.Abs(e.Value) < tie:
		return "0"
	case e.Low <= 0 && e.High >= 0:
		return "~"
	}
	text := strings.ReplaceAll(e.String(), "%", "")
	if e.Value > 0 {
		return "+" + text
	}
	return text
}

// tie is the difference under which two exact values count as equal.
const tie = 1e-9
