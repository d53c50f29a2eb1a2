package chart

import (
	"math"
	"strconv"
	"strings"
)

// A unit prints values as they are, or shares as percentages.
type unit struct{ percent bool }

func (u unit) scaled(v float64) float64 {
	if u.percent {
		return v * 100
	}
	return v
}

// fixed prints v with the given decimals, a true minus sign, and no negative zero.
func (u unit) fixed(v float64, decimals int) string {
	v = u.scaled(v)
	s := strconv.FormatFloat(math.Abs(v), 'f', decimals, 64)
	if len(s) > 12 {
		s = strconv.FormatFloat(math.Abs(v), 'g', 4, 64)
	}
	if v < 0 && strings.Trim(s, "0.") != "" {
		s = "−" + s
	}
	if u.percent {
		s += "%"
	}
	return s
}

// plain prints a number that someone chose, such as a target.
func (u unit) plain(v float64) string {
	decimals := 0
	for s := u.scaled(v); decimals < 6 && math.Abs(s-math.Round(s)) > 1e-9; s *= 10 {
		decimals++
	}
	return u.fixed(v, decimals)
}

// significant returns the decimals that show v to so many digits.
func (u unit) significant(v float64, digits int) int {
	if v == 0 || !usable(v) {
		return 0
	}
	return max(0, digits-1-int(math.Floor(math.Log10(math.Abs(u.scaled(v)))+1e-9)))
}

// supported returns the decimals that p's interval supports: the last digit is
// worth at least a tenth of its width, so 48.3 ± 0.4 but 48 ± 0.6.
func (u unit) supported(p Point) int {
	const all = 12
	if !p.hasInterval() {
		return all
	}
	return int(clamp(-math.Log10(u.scaled(p.High-p.Low)/10)+1e-9, 0, all))
}

// estimate prints p to three digits, or as many as its interval supports.
func (u unit) estimate(p Point) string {
	return u.fixed(p.Y, min(u.significant(p.Y, 3), u.supported(p)))
}

// describe gives a band's label and its range, unless the label has numbers already.
func (u unit) describe(b *Band) string {
	var span string
	switch {
	case b.Low == b.High:
		span = u.plain(b.Low)
	case !usable(b.High):
		span = u.plain(b.Low) + " or more"
	case !usable(b.Low):
		span = u.plain(b.High) + " or less"
	default:
		span = u.plain(b.Low) + " to " + u.plain(b.High)
	}
	label := clean(b.Label)
	if strings.ContainsAny(label, "0123456789") {
		return label
	}
	if label == "" {
		return span
	}
	return label + " (" + span + ")"
}

func clamp(v, low, high float64) float64 { return max(low, min(high, v)) }

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	var kept []string
	for _, p := range parts {
		if p != "" {
			kept = append(kept, p)
		}
	}
	return strings.Join(kept, separator)
}
