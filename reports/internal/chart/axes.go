package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// About what the axes take from a panel, for choosing ticks before gonum lays them out.
const (
	yAxisWidth  = 105
	xAxisHeight = 75
)

// newPlot returns a plot in the house style, with its labels wrapped to fit c.
func (s *sheet) newPlot(c draw.Canvas, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text = wrap(xLabel, regular(labelSize), c.Size().X-yAxisWidth-20, 2)
	p.Y.Label.Text = wrap(yLabel, regular(labelSize), c.Size().Y-xAxisHeight-30, 2)
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		a.Label.TextStyle = s.style(regular(labelSize), ink, text.XCenter, text.YBottom)
		a.Label.Padding = 8
		a.LineStyle, a.Tick.LineStyle = pen(axisGrey, 1), pen(axisGrey, 1)
		a.Tick.Length, a.Padding = 6, 0
	}
	p.X.Tick.Label = s.style(regular(tickSize), softInk, text.XCenter, text.YTop)
	p.Y.Tick.Label = s.style(regular(tickSize), softInk, text.XRight, text.YCenter)
	return p
}

func setAxis(a *plot.Axis, s span, ticks []plot.Tick) {
	a.Min, a.Max, a.Tick.Marker = s.low, s.high, plot.ConstantTicks(ticks)
}

// slots is the span of n things, each one wide and centred on its index.
func slots(n int) span { return span{-0.5, float64(max(n, 1)) - 0.5} }

// nameColumns labels the x axis with names. Where they collide, numbers are
// thinned, and words are wrapped or else slanted.
func nameColumns(a *plot.Axis, names []string, width vg.Length) {
	f := regular(tickSize)
	slot := width / vg.Length(max(len(names), 1))
	labels := wrapAll(names, f, max(slot-12, 190), 1)
	var need vg.Length // from the middle of one label to the middle of the next
	for i := 1; i < len(labels); i++ {
		need = max(need, (lineWidth(labels[i-1], f)+lineWidth(labels[i], f))/2+8)
	}
	if need > slot {
		need = widest(labels, f) + 14
	}
	if need > slot && !mostlyNumbers(names) {
		labels, need = wrapAll(names, f, slot-12, 2), 0
		if !sameWords(labels, names) {
			f.Size = smallSize
			labels, need = wrapAll(names, f, 170, 1), 27
			a.Tick.Label.Font, a.Tick.Label.Rotation, a.Tick.Label.XAlign = f, math.Pi/4, text.XRight
			a.Tick.Label.YAlign = -0.7
		}
	}
	setAxis(a, slots(len(names)), thin(labels, need, slot))
}

// slantRoom is the extra height for names that may have to be slanted.
func slantRoom(names []string) vg.Length {
	if len(names) > 5 && !mostlyNumbers(names) {
		return 100
	}
	return 0
}

func mostlyNumbers(names []string) bool {
	words := 0
	for _, name := range names {
		if _, err := strconv.ParseFloat(strings.TrimSuffix(name, "%"), 64); err != nil {
			words++
		}
	}
	return words*4 <= len(names)
}

// sameWords reports whether wrapping left every word of every name whole.
func sameWords(wrapped, names []string) bool {
	return slices.EqualFunc(wrapped, names, func(w, name string) bool { return clean(w) == clean(name) })
}

// thin makes a tick for every so many labels, each needing more room than its
// slot. It prefers to land on round numbers, and keeps a closing word such as
// "none", which the reader could not infer.
func thin(labels []string, need, slot vg.Length) []plot.Tick {
	least := max(1, int(math.Ceil(float64(need/max(slot, 0.01)))))
	every, first := least, 0
	if least > 1 && mostlyNumbers(labels) {
		every, first = roundestStep(labels, least)
	}
	var ticks []plot.Tick
	last := len(labels) - 1
	keepLast := last > 0 && mostlyNumbers(labels) && !mostlyNumbers(labels[last:])
	for i, label := range labels {
		onStep := i%every == first && !(keepLast && last-i < least)
		if label != "" && (onStep || keepLast && i == last) {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: label})
		}
	}
	return ticks
}

// roundestStep tries steps from least to twice that, and returns the one whose
// least round label is roundest.
func roundestStep(labels []string, least int) (every, first int) {
	every, best := least, 0
	for step := least; step <= 2*least; step++ {
		for start := 0; start < step && start+2*step < len(labels); start++ {
			score := math.MaxInt
			for i := start; i < len(labels); i += step {
				score = min(score, roundness(labels[i]))
			}
			if score > best {
				every, first, best = step, start, score
			}
		}
	}
	return every, first
}

// roundness is the largest of 10, 5, 2 and 1 that divides a whole number.
// Other labels count as round, so that they rule out no step.
func roundness(label string) int {
	n, _ := strconv.Atoi(label)
	for _, divisor := range []int{10, 5, 2} {
		if n%divisor == 0 {
			return divisor
		}
	}
	return 1
}

// A frame is a panel's data area, and maps values into it.
type frame struct {
	draw.Canvas
	sheet *sheet
	plot  *plot.Plot
}

// A dataPlotter is a gonum plotter that draws in a frame.
type dataPlotter struct {
	sheet    *sheet
	drawData func(frame)
}

func (p dataPlotter) Plot(c draw.Canvas, on *plot.Plot) { p.drawData(frame{c, p.sheet, on}) }

// render draws p's axes in c, and calls drawData for the data.
func (s *sheet) render(p *plot.Plot, c draw.Canvas, drawData func(frame)) {
	p.Add(dataPlotter{s, drawData})
	p.Draw(c)
}

// Values beyond an axis, such as an open-ended band's, stop at its end.
func (f frame) x(v float64) vg.Length { return f.X(clamp(f.plot.X.Norm(v), 0, 1)) }
func (f frame) y(v float64) vg.Length { return f.Y(clamp(f.plot.Y.Norm(v), 0, 1)) }

func (f frame) at(x, y float64) vg.Point { return vg.Point{X: f.x(x), Y: f.y(y)} }

func (f frame) across(style draw.LineStyle, y float64) {
	f.StrokeLine2(style, f.Min.X, f.y(y), f.Max.X, f.y(y))
}

func (f frame) upright(style draw.LineStyle, x float64) {
	f.StrokeLine2(style, f.x(x), f.Min.Y, f.x(x), f.Max.Y)
}

// grid rules a line at each tick, but not over the other axis.
func grid(a plot.Axis, rule func(draw.LineStyle, float64)) {
	for _, t := range a.Tick.Marker.Ticks(a.Min, a.Max) {
		if t.Value > a.Min {
			rule(pen(gridGrey, 1), t.Value)
		}
	}
}

// band draws b across the frame, or upright if the values run along x.
func (f frame) band(b *Band, upright bool) {
	if !b.shown() {
		return
	}
	rule, area := f.across, rectangle(f.Min.X, f.y(b.Low), f.Max.X, f.y(b.High))
	if upright {
		rule, area = f.upright, rectangle(f.x(b.Low), f.Min.Y, f.x(b.High), f.Max.Y)
	}
	if b.Low == b.High {
		rule(bandPen(), b.Low)
		return
	}
	f.sheet.boxes(bandFill, area)
	for _, end := range []float64{b.Low, b.High} {
		if usable(end) {
			rule(bandEdge(), end)
		}
	}
}

// whisker draws an upright or level interval with a cap on each end.
func (f frame) whisker(style draw.LineStyle, from, to, cap vg.Point) {
	f.StrokeLines(style, []vg.Point{from, to},
		[]vg.Point{from.Sub(cap), from.Add(cap)}, []vg.Point{to.Sub(cap), to.Add(cap)})
}

// noValues says why a frame is blank.
func (f frame) noValues() {
	style := f.sheet.style(regular(labelSize), softInk, text.XCenter, text.YCenter)
	f.sheet.print("no values", style, f.Center().X, f.Center().Y)
}
