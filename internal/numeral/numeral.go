// Package numeral holds the number formats. Its one rule is that a figure shows
// only the digits that its interval supports, and never rounds to 0 or 100%
// when it is neither.
package numeral

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"riposte/internal/portable"
)

// Tie is the difference under which two exact values count as equal.
const Tie = 1e-9

// Thousands writes 1,000,000.
func Thousands(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}

// Figure is a value and the ends of its interval. A nil one prints as "n/a".
type Figure struct {
	Value, Low, High float64
	Percent          bool
}

func (e *Figure) exact() bool { return e.Low == e.High }

func (e *Figure) scale() (factor float64, unit string) {
	if e.Percent {
		return 100, "%"
	}
	return 1, ""
}

// supported returns the decimal place of the first digit that noise can change.
func (e *Figure) supported() int {
	factor, _ := e.scale()
	return min(12, max(0, -portable.Decade(factor*(e.High-e.Low)/2)))
}

// decimals returns at least the usual decimals, and more where a value would
// otherwise pass for 0 or 100%.
func (e *Figure) decimals(usual, digits int) int {
	factor, _ := e.scale()
	gap := math.Abs(e.Value)
	if e.Percent && gap < 1 {
		gap = min(gap, 1-gap)
	}
	if gap == 0 {
		return usual
	}
	return min(12, max(usual, digits-1-portable.Decade(gap*factor)))
}

// offTheEnds adds decimals where a sampled chance would pass for 0 or 100%, which it is known not to be.
func (e *Figure) offTheEnds(decimals int) int {
	if !e.Percent || e.Low < 0 || e.High > 1 || e.Value <= 0 || e.Value >= 1 {
		return decimals
	}
	for decimals < 12 && 100*min(e.Value, 1-e.Value)*math.Pow10(decimals) <= 0.5 {
		decimals++
	}
	return decimals
}

// Fixed writes so many decimals, and never -0.
func Fixed(x float64, decimals int) string {
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// Digits returns the value alone, to the digits that its interval supports.
func (e *Figure) Digits() string {
	if e == nil {
		return "n/a"
	}
	factor, unit := e.scale()
	switch {
	case e.Value == 0 || e.Percent && e.Value == 1:
		return Fixed(e.Value*factor, 0) + unit
	case !e.exact():
		return Fixed(e.Value*factor, e.offTheEnds(e.supported())) + unit
	case e.Percent:
		return Fixed(e.Value*factor, e.decimals(2, 2)) + unit
	}
	return Fixed(e.Value, e.decimals(3, 2))
}

// Interval returns the interval, rounded outwards, or "" if there is none.
func (e *Figure) Interval() string {
	if e == nil || e.exact() {
		return ""
	}
	factor, unit := e.scale()
	decimals := e.supported()
	ten := math.Pow10(decimals)
	end := func(x float64) string {
		if x == 0 {
			return "0" + unit
		}
		return Fixed(x/ten, decimals) + unit
	}
	return end(math.Floor(float64(e.Low*factor*ten)+1e-6)) + " to " + end(math.Ceil(float64(e.High*factor*ten)-1e-6))
}

// String returns the value with its interval: as ± where that is near enough even.
func (e *Figure) String() string {
	if e == nil || e.exact() {
		return e.Digits()
	}
	below, above := e.Value-e.Low, e.High-e.Value
	if max(below, above) > 1.3*min(below, above) {
		return e.Digits() + " (" + e.Interval() + ")"
	}
	factor, _ := e.scale()
	ten := math.Pow10(e.supported())
	return e.Digits() + " ±" + Fixed(math.Ceil(max(below, above)*factor*ten)/ten, e.supported())
}

// Brief returns the value as a sentence would give it, as in 48.3% or 5.2.
func (e *Figure) Brief() string {
	if e == nil {
		return "n/a"
	}
	factor, unit := e.scale()
	decimals := e.decimals(1, 1)
	if !e.Percent && math.Abs(e.Value) < 5 {
		decimals = e.decimals(2, 2)
	}
	if !e.exact() {
		decimals = e.offTheEnds(min(decimals, e.supported()))
	}
	text := Fixed(e.Value*factor, decimals)
	if shown, _ := strconv.ParseFloat(text, 64); decimals > 0 && math.Abs(shown-float64(e.Value*factor)) < 1e-9 && (e.exact() || shown == 0) {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text + unit
}

// Change prints a difference with its sign, percentages as points. One within noise is "~".
func (e *Figure) Change() string {
	switch {
	case e == nil:
		return "n/a"
	case e.exact() && math.Abs(e.Value) < Tie:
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

// Beside is Brief, with more digits where rounding would put the value on or across a
// mark that it is compared with: 44.97% misses a bound of 45%, and "45.0%" would not.
func (e *Figure) Beside(marks ...float64) string {
	text := e.Brief()
	if e == nil {
		return text
	}
	factor, unit := e.scale()
	misleads := func(mark float64) bool {
		return math.Abs(e.Value-mark) > Tie && (shown(text)/factor-mark)*math.Copysign(1, e.Value-mark) < Tie/2
	}
	_, fraction, _ := strings.Cut(strings.TrimSuffix(text, unit), ".")
	for decimals := len(fraction) + 1; decimals <= 10 && slices.ContainsFunc(marks, misleads); decimals++ {
		// Noise is no reason for more digits.
		if !e.exact() && decimals > e.supported() {
			break
		}
		text = Fixed(e.Value*factor, decimals) + unit
	}
	return text
}

// Pair is Brief for two values, with more digits where exact ones differ and would read alike.
func Pair(x, y *Figure) (first, second string) {
	first, second = x.Brief(), y.Brief()
	if x == nil || y == nil || !x.exact() || !y.exact() || math.Abs(x.Value-y.Value) <= Tie {
		return first, second
	}
	factor, unit := x.scale()
	for decimals := 2; decimals <= 10 && shown(first) == shown(second); decimals++ {
		first, second = Fixed(x.Value*factor, decimals)+unit, Fixed(y.Value*factor, decimals)+unit
	}
	return first, second
}

// shown is the number that a reader sees.
func shown(text string) float64 {
	x, _ := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	return x
}
