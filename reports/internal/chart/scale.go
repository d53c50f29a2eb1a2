package chart

import (
	"math"

	"gonum.org/v1/plot"
)

// A span is a range of values. The empty span has low above high.
type span struct{ low, high float64 }

func emptySpan() span { return span{math.Inf(1), math.Inf(-1)} }

// with widens s to hold those values that are usable.
func (s span) with(values ...float64) span {
	for _, v := range values {
		if usable(v) {
			s = span{min(s.low, v), max(s.high, v)}
		}
	}
	return s
}

func (s span) withBand(b *Band) span {
	if !b.shown() {
		return s
	}
	return s.with(b.Low, b.High)
}

func (s span) empty() bool    { return s.low > s.high }
func (s span) width() float64 { return s.high - s.low }
func (s span) size() float64  { return max(math.Abs(s.low), math.Abs(s.high)) }

// flat reports whether s is too narrow to divide into ticks.
func (s span) flat() bool { return s.width() <= max(1e-9*s.size(), 1e-100) }

// extent returns the span of the points, their intervals and their exact values.
func extent(points []Point) span {
	s := emptySpan()
	for _, p := range points {
		s = s.with(p.Low, p.High, p.Y, p.best())
	}
	return s
}

// noise is the mean width of the points' intervals.
func noise(points []Point) float64 {
	var sum, n float64
	for _, p := range points {
		if w := p.High - p.Low; usable(w) {
			sum, n = sum+w, n+1
		}
	}
	return sum / max(n, 1)
}

// varies reports whether the points differ by clearly more than chance. Among
// many samples of one value, two intervals will fail to overlap, so the gap
// must be as wide again as a typical interval.
func varies(points []Point) bool {
	floor, ceiling := math.Inf(-1), math.Inf(1)
	for _, p := range points {
		if p.present() {
			floor, ceiling = max(floor, p.Low), min(ceiling, p.High)
		}
	}
	return floor-ceiling > max(noise(points), 1e-6*extent(points).size())
}

// valueSpan chooses what a value axis must show. It starts from zero unless
// that would squash a real difference into the top quarter.
func valueSpan(points []Point, band *Band) span {
	s := extent(points).withBand(band)
	if !varies(points) || s.width() > s.size()/4 {
		return s.with(0)
	}
	// Even a real difference should not fill the plot when it is minute.
	room := max(0, s.size()/25-s.width()) / 2
	if s.high <= 1 {
		return span{s.low - room, min(s.high+room, 1)}
	}
	return span{s.low - room, s.high + room}
}

// A scale is an axis: its range, and the round step between its ticks.
type scale struct {
	span
	step float64
	unit unit
}

// valueScale widens s, with a little headroom, to round ends at most about so many ticks apart.
func valueScale(s span, u unit, ticks int) scale {
	if s.empty() || s.size() < 1e-100 {
		s = span{0, 1}
	} else if s.flat() {
		s = s.with(0)
	}
	limit := math.Inf(1)
	if u.percent && s.high <= 1+1e-9 {
		limit = 1
	}
	room := s.width() / 40
	if s.high != 0 {
		s.high = min(s.high+room, limit)
	}
	if s.low > 0 {
		s.low = max(s.low-room, 0)
	} else if s.low < 0 {
		s.low -= room
	}
	step := roundUp(s.width() / float64(max(ticks, 2)))
	s.low = math.Floor(s.low/step+1e-9) * step
	s.high = min(math.Ceil(s.high/step-1e-9)*step, limit)
	return scale{s, step, u}
}

// roundUp returns the first of 1, 2, 5, 10, 20... (or their tenths) that reaches v.
func roundUp(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= v*(1-1e-9) {
			return m * power
		}
	}
	return 10 * power
}

func (s scale) ticks() []plot.Tick {
	var ticks []plot.Tick
	decimals := s.unit.significant(s.step, 1)
	first := math.Ceil(s.low/s.step - 1e-9)
	for i := 0.0; i < 100 && (first+i)*s.step <= s.high+s.step*1e-9; i++ {
		v := (first + i) * s.step
		ticks = append(ticks, plot.Tick{Value: clamp(v, s.low, s.high), Label: s.unit.fixed(v, decimals)})
	}
	return ticks
}
