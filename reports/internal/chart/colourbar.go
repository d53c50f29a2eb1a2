package chart

import (
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	barGap   = 22
	barWidth = 22
)

// A colourBar maps a heat map's values to shades, and shows how.
type colourBar struct {
	scale
	ramp   ramp
	label  string
	band   *Band
	marks  []float64
	labels []string
}

func (h *Heat) colourBar(cells []Point, height vg.Length) colourBar {
	u := unit{h.Percent}
	b := colourBar{band: h.Band, label: wrap(h.ValueLabel, regular(tickSize), height-70, 2)}
	if h.Centre == nil || !usable(*h.Centre) {
		b.ramp, b.scale = sequential, valueScale(valueSpan(cells, h.Band), u, 7)
		for _, t := range b.ticks() {
			b.marks, b.labels = append(b.marks, t.Value), append(b.labels, t.Label)
		}
		return b
	}
	centre := *h.Centre
	values := emptySpan().with(centre).withBand(h.Band)
	for _, p := range cells {
		values = values.with(p.Y)
	}
	// Noise, and differences too small to matter, stay pale.
	reach := max(values.high-centre, centre-values.low, 4*noise(cells), math.Abs(centre)/10)
	if reach < 1e-100 {
		reach = 1
	}
	if u.percent && centre > 0 && values.low >= 0 && values.high <= 1+1e-9 {
		reach = min(reach, max(centre, 1-centre))
	}
	step := roundUp(reach / 3)
	if u.percent && centre == 0.5 && reach > 0.4 && reach <= 0.5 {
		step = 0.25 // steps of 20% would run past 100%
	}
	steps := math.Ceil(reach/step - 1e-9)
	b.ramp, b.scale = diverging, scale{span{centre - steps*step, centre + steps*step}, step, u}
	decimals := u.significant(step, 1)
	if u.fixed(centre, decimals) != u.plain(centre) {
		decimals = max(decimals, u.significant(centre, 3))
	}
	for i := -steps; i <= steps; i++ {
		b.marks, b.labels = append(b.marks, centre+i*step), append(b.labels, u.fixed(centre+i*step, decimals))
	}
	return b
}

func (b colourBar) fraction(v float64) float64 { return clamp((v-b.low)/b.span.width(), 0, 1) }
func (b colourBar) shade(v float64) int        { return int(math.Round(b.fraction(v) * (shades - 1))) }

func (b colourBar) width() vg.Length {
	return barGap + barWidth + 12 + widest(b.labels, regular(smallSize)) + spaced(textHeight(b.label, regular(tickSize)), 8)
}

func (b colourBar) draw(s *sheet, left, bottom, top vg.Length) {
	c := draw.Canvas{Canvas: s.surface, Rectangle: rectangle(left+barGap, bottom, left+barGap+barWidth, top)}
	for i := range shades {
		edge := func(by float64) vg.Length { return c.Y(clamp((float64(i)+by)/(shades-1), 0, 1)) }
		s.boxes(b.ramp.shade(i), rectangle(c.Min.X, edge(-0.5), c.Max.X, edge(0.5)))
	}
	style := s.style(regular(smallSize), softInk, text.XLeft, text.YCenter)
	for i, v := range b.marks {
		y := c.Y(b.fraction(v))
		c.StrokeLine2(pen(axisGrey, 1), c.Max.X, y, c.Max.X+6, y)
		s.print(b.labels[i], style, c.Max.X+12, y)
	}
	if b.band.shown() {
		box := corners(rectangle(c.Min.X-2, c.Y(b.fraction(b.band.Low)), c.Max.X+2, c.Y(b.fraction(b.band.High))))
		c.StrokeLines(pen(white, 5), box)
		c.StrokeLines(pen(ink, 3), box)
	}
	style = s.style(regular(tickSize), ink, text.XCenter, text.YBottom)
	style.Rotation = math.Pi / 2
	s.print(b.label, style, left+b.width(), c.Center().Y)
}
