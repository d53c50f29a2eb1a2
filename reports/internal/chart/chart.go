// Package chart draws estimates as plots that can be handed to someone else.
//
// A Chart is plain data, and gives a PNG, an SVG, its numbers as CSV and its
// alt text. The choices that could mislead are made here, once: sampling noise
// is never zoomed in on, no digit is printed that its interval does not
// support, and the legend stays clear of the data.
//
// gonum/plot lays out and draws each panel's axes. Ranges and ticks are worked
// out beforehand, since it hangs on a NaN limit, and each kind of panel paints
// its own data. Both formats come from the same drawing code, through a
// surface. Lengths are pixels, with y running upwards. Rendering changes
// neither the chart nor any global, so charts can be drawn in parallel.
package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Chart is one panel or up to 12, each with its own axes, in rows of up to
// three. Panels share one legend: a series name has one style throughout.
type Chart struct {
	Title, Subtitle string
	Panels          []Panel
	Columns         int // of panels, if not the usual number; at most 4
}

// A Panel is a *Lines, a *Heat or a *Bars.
type Panel interface {
	title() string
	labels() []string  // all the users' text
	height() vg.Length // the least that it needs below its title
	explain(*legend)
	draw(*sheet, draw.Canvas)
	table() table
	alt() (kind, story string)
}

// A Point is a value and its 95% interval. Low, High and Y are equal for an exact value.
type Point struct {
	X            float64
	Y, Low, High float64 // a NaN Y is no value: a gap
	Exact        float64
	HasExact     bool // the point was sampled, and its exact value is also known
	InNoise      bool // a test stricter than its interval cannot tell a bar from its base
}

// A Series is one named curve or distribution.
type Series struct {
	Name   string
	Points []Point
}

// A Band is a target or reference on the value axis. Equal ends make a line,
// and either end may be infinite.
type Band struct {
	Low, High float64
	Label     string
}

// Lines plots series against a shared x axis.
type Lines struct {
	Title, XLabel, YLabel string
	Percent               bool     // values are shares, 1 being 100%
	Names                 []string // if not empty, X is an index into these
	Series                []Series
	Band                  *Band
	FromZero              bool // even where that hides a small real difference
	Steps                 bool // the series are distributions over whole numbers
}

// Heat shows a grid of values as colours.
type Heat struct {
	Title, XLabel, YLabel, ValueLabel string
	Percent                           bool
	Columns, Rows                     []string
	Cells                             [][]Point // [row][column], row 0 at the bottom; X is unused
	Centre                            *float64  // if set, colours diverge from this value
	Band                              *Band     // cells inside it are outlined

	others []Point // further values that its colours must span
}

// A Bar is one named value. Its X is unused.
type Bar struct {
	Name string
	Point
}

// Bars shows horizontal bars, the first on top. Only the first 60 are drawn.
type Bars struct {
	Title, ValueLabel string
	Percent           bool
	Bars              []Bar
	Base              float64 // where the bars start
	Band              *Band
}

// panels leaves out the nil ones.
func (c Chart) panels() []Panel {
	var panels []Panel
	for _, p := range c.Panels {
		switch p {
		case nil, (*Lines)(nil), (*Heat)(nil), (*Bars)(nil):
		default:
			panels = append(panels, p)
		}
	}
	return panels
}

// IsBlank reports that a panel has no value to draw.
func IsBlank(p Panel) bool {
	return !slices.ContainsFunc(p.table().records, func(r record) bool { return r.present() })
}

// usable reports whether v can be placed on an axis without overflow.
func usable(v float64) bool { return math.Abs(v) < 1e100 }

// tidy returns p fit to draw: its interval holds Y, and Exact is usable if it is there.
func (p Point) tidy() Point {
	if !usable(p.Y) {
		nan := math.NaN()
		return Point{X: p.X, Y: nan, Low: nan, High: nan}
	}
	if !p.hasInterval() {
		p.Low, p.High = p.Y, p.Y
	}
	p.Low, p.High = min(p.Low, p.Y), max(p.High, p.Y)
	p.HasExact = p.HasExact && usable(p.Exact)
	return p
}

func (p Point) present() bool     { return usable(p.Y) }
func (p Point) hasInterval() bool { return p.Low < p.High }
func (p Point) sampled() bool     { return p.hasInterval() || p.HasExact }

// best is the exact value where it is known.
func (p Point) best() float64 {
	if p.HasExact {
		return p.Exact
	}
	return p.Y
}

// shown reports whether there is a band and it bounds something.
func (b *Band) shown() bool {
	return b != nil && b.Low <= b.High && (usable(b.Low) || usable(b.High))
}

// holds allows for rounding, so that an exact 55% is inside 45% to 55%.
func (b *Band) holds(v float64) bool {
	slack := 1e-9 * math.Abs(v)
	return b.shown() && b.Low-slack <= v && v <= b.High+slack
}

func (b *Band) label() string {
	if !b.shown() {
		return ""
	}
	return b.Label
}
