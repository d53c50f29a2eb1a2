// Package portable has arithmetic that gives the same bits on every processor.
//
// Go may fuse x*y + z into one instruction, as it does on arm64, and math and
// gonum have assembly of their own for some processors. Either changes a last
// bit, which can change a rounding, a ranking or a seed hashed from a table.
// So numeric code writes float64(x*y) + z, and calls these in place of theirs.
// Sqrt, Pow10, Floor and the like are the same everywhere. .ci/portable checks.
package portable

import (
	"math"
	"strconv"
)

// Sum adds from first to last.
func Sum(values []float64) float64 {
	sum := 0.0
	for _, x := range values {
		sum += x
	}
	return sum
}

// Normalise scales some weights to a sum of 1. It reports false, and leaves them, if they are all 0.
func Normalise(weights []float64) bool {
	total := Sum(weights)
	for i := 0; total > 0 && i < len(weights); i++ {
		weights[i] /= total
	}
	return total > 0
}

// Dot adds up the products of two lists of one length.
func Dot(a, b []float64) float64 {
	sum := 0.0
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

// Hypot is the root of the sum of two squares.
func Hypot(a, b float64) float64 {
	long, short := max(math.Abs(a), math.Abs(b)), min(math.Abs(a), math.Abs(b))
	if long == 0 || math.IsInf(long, 0) {
		return long
	}
	ratio := short / long
	return float64(long * math.Sqrt(1+float64(ratio*ratio)))
}

// Decade is the floor of the base-10 logarithm of x: 2 from 100 up to 1000. It
// stops at the ends of a float64's range, and is least for 0 or less.
func Decade(x float64) int {
	const least, most = -323, 308
	if !(x > 0) {
		return least
	}
	_, exponent := math.Frexp(min(x, math.MaxFloat64))
	n := max(least, exponent*3/10-3)
	for n > least && math.Pow10(n) > x {
		n--
	}
	for n < most && math.Pow10(n+1) <= x {
		n++
	}
	return n
}

// Exp is e to the power x, to within a few last bits.
func Exp(x float64) float64 {
	// ln 2 in two parts, so that a whole multiple of the first is exact.
	const ln2High, ln2Low = 0x1.62e42feep-1, math.Ln2 - 0x1.62e42feep-1
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -800), 800)
	halvings := math.Round(x / math.Ln2)
	rest, sum := x-float64(halvings*ln2High)-float64(halvings*ln2Low), 1.0
	for n := 14.0; n > 0; n-- { // Taylor's series
		sum = 1 + sum*rest/n
	}
	return math.Ldexp(sum, int(halvings))
}

// Log is the natural logarithm, to within a few last bits.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case !(x <= math.MaxFloat64):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = math.Ldexp(fraction, 1), exponent-1
	}
	s, sum := (fraction-1)/(fraction+1), 0.0
	for n := 23.0; n > 0; n -= 2 { // the series of 2 artanh s
		sum = 2/n + float64(sum*s*s)
	}
	return float64(float64(exponent)*math.Ln2) + float64(s*sum)
}

// Pow is x to the power y. Whole powers are found by multiplying.
func Pow(x, y float64) float64 {
	if y != math.Trunc(y) || math.Abs(y) > math.MaxInt32 {
		return Exp(y * Log(x))
	}
	result := 1.0
	for n := int(math.Abs(y)); n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			result *= x
		}
	}
	if y < 0 {
		return 1 / result
	}
	return float64(result)
}

// Trim rounds a result of another library to 12 digits, which drops the bits
// that differ. About one value in a few thousand lies too near a step for that,
// so it is not for anything that a seed is hashed from.
func Trim(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 11, 64), 64)
	return x
}
