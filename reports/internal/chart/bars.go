package chart

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const mostBars = 60

func (b *Bars) title() string { return b.Title }

func (b *Bars) labels() []string {
	labels := []string{b.Title, b.ValueLabel, b.Band.label()}
	for _, bar := range b.Bars {
		labels = append(labels, bar.Name)
	}
	return labels
}

// drawn returns the names and values of the bars that are drawn.
func (b *Bars) drawn() (names []string, points []Point) {
	for _, bar := range b.Bars[:min(len(b.Bars), mostBars)] {
		names, points = append(names, bar.Name), append(points, bar.tidy())
	}
	return names, points
}

func (b *Bars) base() float64 {
	if !usable(b.Base) {
		return 0
	}
	return b.Base
}

// A short list has room for two lines of each name.
func (b *Bars) height() vg.Length {
	n := vg.Length(min(len(b.Bars), mostBars))
	return xAxisHeight + max(130, min(n, 16)*58, n*34)
}

// unclear reports whether p may not differ from the base at all.
func (b *Bars) unclear(p Point) bool {
	return p.hasInterval() && !p.HasExact && (p.InNoise || p.Low <= b.base() && b.base() <= p.High)
}

func (b *Bars) explain(key *legend) {
	u := unit{b.Percent}
	_, points := b.drawn()
	key.addBand(b.Band, u)
	key.note(len(b.Bars) > mostBars, fmt.Sprintf("the first %d of %d", mostBars, len(b.Bars)))
	key.note(b.base() != 0, "bars start at "+u.fixed(b.base(), u.significant(b.base(), 3)))
	key.note(slices.ContainsFunc(points, Point.hasInterval), whiskerNote)
	key.note(slices.ContainsFunc(points, func(p Point) bool { return p.HasExact }), exactNote)
	key.note(slices.ContainsFunc(points, b.unclear), "grey: within noise")
}

// figures prints the values, with a sign on each if they are differences.
func (b *Bars) figures(points []Point) []string {
	u, values := unit{b.Percent}, extent(points)
	decimals := u.significant(values.size(), 3)
	signed := b.base() == 0 && slices.ContainsFunc(points, func(p Point) bool { return p.Y < 0 })
	figures := make([]string, len(points))
	for i, p := range points {
		if !p.present() {
			figures[i] = "no value"
			continue
		}
		if b.base() == 0 && b.unclear(p) {
			figures[i] = "~"
			continue
		}
		d := min(decimals, u.supported(p))
		figures[i] = u.fixed(p.Y, d)
		if signed && p.Y > 0 && figures[i] != u.fixed(0, d) {
			figures[i] = "+" + figures[i]
		}
	}
	return figures
}

// span returns what the value axis must show.
func (b *Bars) span(points []Point) span {
	values := extent(points).withBand(b.Band).with(b.base())
	if slices.ContainsFunc(points, func(p Point) bool { return p.present() && !b.unclear(p) }) {
		return values
	}
	// There is nothing but noise, which should not fill the plot.
	low, high := b.base()-2*noise(points), b.base()+2*noise(points)
	if values.low >= 0 {
		low = max(low, 0)
	}
	if b.Percent && values.high <= 1 {
		high = min(high, 1)
	}
	return values.with(low, high)
}

func (b *Bars) draw(s *sheet, c draw.Canvas) {
	names, points := b.drawn()
	figures, f := b.figures(points), regular(tickSize)
	right := c.Max.X
	c.Max.X -= widest(figures, f) + 16

	row := (c.Size().Y - xAxisHeight) / vg.Length(max(len(names), 1))
	names = wrapAll(names, f, c.Size().X*0.45, int(clamp(float64(row/(tickSize*leading+1)), 1, 2)))
	var ticks []plot.Tick
	for i, name := range names {
		if name != "" {
			ticks = append(ticks, plot.Tick{Value: -float64(i), Label: name})
		}
	}
	width := c.Size().X - widest(names, f) - 12
	x := valueScale(b.span(points), unit{b.Percent}, min(int(width/95), 7))

	p := s.newPlot(c, "", "")
	p.X.Label.Text = wrap(b.ValueLabel, regular(labelSize), width-20, 2)
	p.Y.Tick.Label.Color, p.Y.Tick.LineStyle, p.Y.LineStyle, p.Y.Padding = ink, pen(white, 0), pen(white, 0), 6
	setAxis(&p.X, x.span, x.ticks())
	setAxis(&p.Y, span{-slots(len(names)).high, 0.5}, ticks)
	s.render(p, c, func(f frame) {
		grid(p.X, f.upright)
		if len(points) > 8 {
			grid(p.Y, f.across) // to lead the eye from a name to its figure
		}
		f.band(b.Band, true)
		if len(points) == 0 {
			f.noValues()
			return
		}
		style := s.style(regular(tickSize), ink, text.XRight, text.YCenter)
		for i, point := range points {
			b.drawBar(f, point, f.y(-float64(i)), min(row*0.66, 36))
			s.print(figures[i], style, right, f.y(-float64(i)))
		}
		f.upright(pen(ink, 2), b.base())
	})
}

func (b *Bars) drawBar(f frame, p Point, y, thickness vg.Length) {
	if !p.present() {
		return
	}
	colour := rgb(0x4393c3)
	if b.unclear(p) {
		colour = emptyGrey
	} else if p.Y < b.base() {
		colour = rgb(0xe07f3a)
	}
	at := func(x float64) vg.Point { return vg.Point{X: f.x(x), Y: y} }
	f.sheet.boxes(colour, rectangle(f.x(b.base()), y-thickness/2, f.x(p.Y), y+thickness/2))
	if p.hasInterval() {
		f.whisker(pen(ink, 2), at(p.Low), at(p.High), vg.Point{Y: thickness / 5})
	}
	if p.HasExact {
		f.markExact(at(p.Exact), 5)
	}
}
