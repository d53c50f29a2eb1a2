package chart

import (
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	swatchWidth = 52
	legendRow   = 32
)

// A legend gathers what all the panels need explained: entries with a swatch
// go above them, and notes in a key line below.
type legend struct {
	series     []string // a name's place here gives its look
	entries    []entry
	references []entry // bands and such, listed after the series
	notes      []string
	sampled    bool // markers stand for samples, so exact curves go without

	exactLine, sampledLine bool // whether any panel has a line of each kind
}

type entry struct {
	label  string
	swatch func(*sheet, draw.Canvas)
	x, y   vg.Length // right and down from the legend's corner
}

func (l *legend) look(name string) look {
	if !slices.Contains(l.series, name) {
		l.series = append(l.series, name)
	}
	return lookOf(slices.Index(l.series, name))
}

func addEntry(list *[]entry, label string, swatch func(*sheet, draw.Canvas)) {
	if label != "" && !slices.ContainsFunc(*list, func(e entry) bool { return e.label == label }) {
		*list = append(*list, entry{label: label, swatch: swatch})
	}
}

func (l *legend) note(when bool, note string) {
	if when && !slices.Contains(l.notes, note) {
		l.notes = append(l.notes, note)
	}
}

func (l *legend) addLine(points []Point) {
	for _, p := range points {
		if p.hasInterval() && !p.HasExact {
			l.sampledLine = true
		} else if p.HasExact {
			l.exactLine = true
		}
	}
	l.exactLine = l.exactLine || len(points) > 0 && !slices.ContainsFunc(points, Point.sampled)
}

// key returns the line of notes. It calls lines exact only if that holds in every panel.
func (l *legend) key() string {
	line := ""
	if l.exactLine && l.sampledLine {
		line = "line: exact where known"
	} else if l.exactLine {
		line = "line: exact"
	}
	return join(" · ", append([]string{line}, l.notes...)...)
}

// addBand explains a band drawn behind lines or bars.
func (l *legend) addBand(b *Band, u unit) {
	if !b.shown() {
		return
	}
	addEntry(&l.references, u.describe(b), func(s *sheet, c draw.Canvas) {
		if b.Low == b.High {
			c.StrokeLine2(bandPen(), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
			return
		}
		s.boxes(bandFill, c.Rectangle)
		c.StrokeLines(bandEdge(), corners(c.Rectangle))
	})
}

// arrange flows the entries into rows, in columns if they need more than one,
// and returns their height.
func (l *legend) arrange(width vg.Length) vg.Length {
	const padding = swatchWidth + 10 + 28
	f := regular(tickSize)
	l.entries = append(l.entries, l.references...)
	var total, column vg.Length
	for i := range l.entries {
		e := &l.entries[i]
		e.label = wrap(e.label, f, width-padding, 1)
		total += lineWidth(e.label, f) + padding
		if i < len(l.entries)-len(l.references) {
			column = max(column, lineWidth(e.label, f)+padding)
		}
	}
	if total <= width {
		column = 0
	}
	var x, y, height vg.Length
	for i := range l.entries {
		e := &l.entries[i]
		w := max(column, lineWidth(e.label, f)+padding)
		if x > 0 && x+w > width+28 {
			x, y = 0, y+legendRow
		}
		e.x, e.y = x, y
		x, height = x+w, y+legendRow
	}
	return height
}

func (l *legend) draw(s *sheet, left, top vg.Length) {
	style := s.style(regular(tickSize), ink, text.XLeft, text.YCenter)
	for _, e := range l.entries {
		x, y := left+e.x, top-e.y-legendRow/2
		e.swatch(s, draw.Canvas{Canvas: s.surface, Rectangle: rectangle(x, y-9, x+swatchWidth, y+9)})
		s.print(e.label, style, x+swatchWidth+10, y)
	}
}

// corners returns the closed outline of r.
func corners(r vg.Rectangle) []vg.Point {
	return []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}, r.Min}
}
