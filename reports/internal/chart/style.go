package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/palette/brewer"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func nrgba(c color.Color) color.NRGBA { return color.NRGBAModel.Convert(c).(color.NRGBA) }

func faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

var (
	white     = rgb(0xffffff)
	ink       = rgb(0x1c1f23)
	softInk   = rgb(0x555b63)
	axisGrey  = rgb(0x8a9099)
	gridGrey  = rgb(0xe4e6ea)
	emptyGrey = rgb(0xb9b9b9)
	bandFill  = faded(rgb(0x8c8250), 40)
)

// Okabe and Ito's colours without the yellow, which is lost on white, then some of Paul Tol's.
// None of gonum's sets has a dozen that colour-blind readers can tell apart.
var seriesColours = [...]uint32{
	0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9,
	0x222222, 0x882255, 0x999933, 0x332288, 0x888888, 0x117733,
}

// Seven dashes and eight markers, so that looks repeat far later than colours.
var seriesDashes = [...][]vg.Length{nil, {12, 8}, {3, 6}, {16, 6, 3, 6}, {7, 6}, {24, 8}, {12, 5, 3, 5, 3, 5}}

// Only the first markers to be drawn are filled: later ones must not hide them.
var seriesMarkers = [...]marker{
	{sides: 14, radius: 5, filled: true},
	{sides: 4, radius: 8.5, turn: 45},
	{sides: 3, radius: 8.5, turn: 90},
	{sides: 4, radius: 8},
	{sides: 4, radius: 8, turn: 45, spokes: true},
	{sides: 3, radius: 8.5, turn: -90},
	{sides: 4, radius: 8, spokes: true},
	{sides: 14, radius: 6.5},
}

// A marker is a regular polygon, or its spokes.
type marker struct {
	sides          int
	radius, turn   float64 // turn is in degrees
	filled, spokes bool
}

// A look tells one series from another, in colour or in grey.
type look struct {
	colour color.NRGBA
	dashes []vg.Length
	marker marker
}

func lookOf(i int) look {
	return look{rgb(seriesColours[i%len(seriesColours)]), seriesDashes[i%len(seriesDashes)], seriesMarkers[i%len(seriesMarkers)]}
}

func (l look) line() draw.LineStyle { return pen(l.colour, 3, l.dashes...) }

func pen(c color.Color, width vg.Length, dashes ...vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width, Dashes: dashes}
}

func bandPen() draw.LineStyle  { return pen(softInk, 2, 7, 5) }
func bandEdge() draw.LineStyle { return pen(rgb(0xb5ad88), 1) }

// mark draws l's marker, at a fraction of its full size.
func (l look) mark(c draw.Canvas, at vg.Point, size float64) {
	m := l.marker
	var path vg.Path
	for i := range m.sides {
		sin, cos := math.Sincos(m.turn*math.Pi/180 + 2*math.Pi*float64(i)/float64(m.sides))
		corner := at.Add(vg.Point{X: vg.Length(cos * m.radius * size), Y: vg.Length(sin * m.radius * size)})
		switch {
		case m.spokes:
			path.Move(at)
			path.Line(corner)
		case i == 0:
			path.Move(corner)
		default:
			path.Line(corner)
		}
	}
	if !m.spokes {
		path.Close()
	}
	c.SetLineStyle(pen(l.colour, 2))
	if m.filled {
		c.Fill(path)
	} else {
		c.Stroke(path)
	}
}

// A ramp is a run of colours from low to high. Both are ColorBrewer's, and
// safe for colour-blind readers.
type ramp []color.Color

var (
	diverging  = ramp(brewer.RdBu[9].Colors())
	sequential = ramp(brewer.YlGnBu[9].Colors()[:8]) // without its near-black end
)

// shades is odd so that the centre has its own, and small enough to leave a
// PNG's palette room for smooth type.
const shades = 81

// shade mixes two neighbours of the ramp. gonum's blends, in moreland, need
// lightness that keeps rising or take just two ends, so neither follows a diverging ramp.
func (r ramp) shade(i int) color.NRGBA {
	at := float64(i) / (shades - 1) * float64(len(r)-1)
	n := min(int(at), len(r)-2)
	a, b := nrgba(r[n]), nrgba(r[n+1])
	mix := func(x, y uint8) uint8 {
		return uint8(math.Round(float64(x) + (at-float64(n))*(float64(y)-float64(x))))
	}
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 255}
}

// inkOn returns the text colour that reads better on c.
func inkOn(c color.NRGBA) color.NRGBA {
	linear := func(v uint8) float64 { return float64(v) * float64(v) / (255 * 255) }
	if 0.2126*linear(c.R)+0.7152*linear(c.G)+0.0722*linear(c.B) < 0.26 {
		return white
	}
	return ink
}
