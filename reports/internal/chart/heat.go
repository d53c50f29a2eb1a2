package chart

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func (h *Heat) title() string { return h.Title }

func (h *Heat) labels() []string {
	return slices.Concat([]string{h.Title, h.XLabel, h.YLabel, h.ValueLabel, h.Band.label()}, h.Columns, h.Rows)
}

// The height grows until twenty rows have room for their numbers.
func (h *Heat) height() vg.Length {
	return max(430, xAxisHeight+27*vg.Length(min(len(h.Cells), 21))) + slantRoom(h.Columns)
}

// A matrix is a heat map's cells made rectangular, row by row from the bottom.
type matrix struct {
	columns, rows []string
	cells         []Point
}

func (h *Heat) matrix() matrix {
	width, height := len(h.Columns), max(len(h.Rows), len(h.Cells))
	for _, row := range h.Cells {
		width = max(width, len(row))
	}
	m := matrix{make([]string, width), make([]string, height), make([]Point, width*height)}
	copy(m.columns, h.Columns)
	copy(m.rows, h.Rows)
	for i := range m.cells {
		p := Point{Y: math.NaN()}
		if column, row := m.place(i); row < len(h.Cells) && column < len(h.Cells[row]) {
			p = h.Cells[row][column]
		}
		m.cells[i] = p.tidy()
	}
	return m
}

// drawn is the matrix with each exact value that is known in place of the sampled one.
func (h *Heat) drawn() matrix {
	m := h.matrix()
	for i, p := range m.cells {
		if p.HasExact {
			m.cells[i] = Point{Y: p.Exact, Low: p.Exact, High: p.Exact}
		}
	}
	return m
}

func (m matrix) place(i int) (column, row int) { return i % len(m.columns), i / len(m.columns) }

// value is NaN beyond the edges.
func (m matrix) value(column, row int) float64 {
	if column < 0 || column >= len(m.columns) || row < 0 || row >= len(m.rows) {
		return math.NaN()
	}
	return m.cells[row*len(m.columns)+column].Y
}

func (m matrix) box(f frame, i int) vg.Rectangle {
	column, row := m.place(i)
	x, y := float64(column), float64(row)
	return vg.Rectangle{Min: f.at(x-0.5, y-0.5), Max: f.at(x+0.5, y+0.5)}
}

func (h *Heat) explain(key *legend) {
	cells := h.drawn().cells
	if h.Band.shown() && h.Band.Low == h.Band.High {
		addEntry(&key.references, "where values cross "+unit{h.Percent}.describe(h.Band), func(_ *sheet, c draw.Canvas) {
			c.StrokeLine2(pen(ink, 3), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
		})
	} else if h.Band.shown() {
		label := "outlined: " + unit{h.Percent}.describe(h.Band)
		if !slices.ContainsFunc(cells, func(p Point) bool { return h.Band.holds(p.Y) }) {
			label = unit{h.Percent}.describe(h.Band) + ": no cell is inside"
		}
		addEntry(&key.references, label, func(_ *sheet, c draw.Canvas) {
			c.StrokeLines(pen(ink, 3), corners(c.Rectangle))
		})
	}
	if slices.ContainsFunc(cells, func(p Point) bool { return !p.present() }) {
		addEntry(&key.references, "no value", func(s *sheet, c draw.Canvas) {
			s.boxes(emptyGrey, c.Rectangle)
		})
	}
	key.note(slices.ContainsFunc(h.matrix().cells, func(p Point) bool { return p.HasExact }), "cells: exact where known; the CSV has the sampled values too")
	key.note(slices.ContainsFunc(cells, Point.hasInterval), "cells: sampled")
}

func (h *Heat) draw(s *sheet, c draw.Canvas) {
	m := h.drawn()
	bar := h.colourBar(slices.Concat(m.cells, h.others), c.Size().Y-xAxisHeight)
	c.Max.X -= bar.width()
	p := s.newPlot(c, h.XLabel, h.YLabel)

	f := regular(tickSize)
	slot := (c.Size().Y - xAxisHeight) / vg.Length(max(len(m.rows), 1))
	if slot < 32 && !mostlyNumbers(m.rows) {
		f.Size = smallSize
	}
	rows := wrapAll(m.rows, f, min(c.Size().X*0.3, 220), int(clamp(float64(slot/60), 1, 2)))
	p.Y.Tick.Label.Font = f
	setAxis(&p.Y, slots(len(rows)), thin(rows, f.Size+2, slot))
	width := c.Size().X - widest(rows, f) - textHeight(p.Y.Label.Text, regular(labelSize)) - 22
	p.X.Label.Text = wrap(h.XLabel, regular(labelSize), width-20, 2)
	nameColumns(&p.X, m.columns, width)
	p.X.LineStyle, p.Y.LineStyle = pen(white, 0), pen(white, 0)

	s.render(p, c, func(f frame) {
		if len(m.cells) == 0 {
			f.noValues()
			return
		}
		m.fill(f, bar)
		m.outline(f, h.Band)
		m.number(f, bar)
		bar.draw(s, c.Max.X, f.Min.Y, f.Max.Y)
	})
}

// fill paints the cells a shade at a time, which keeps a large SVG short.
func (m matrix) fill(f frame, bar colourBar) {
	var byShade [shades][]vg.Rectangle
	var empty []vg.Rectangle
	for i, p := range m.cells {
		if !p.present() {
			empty = append(empty, m.box(f, i))
			continue
		}
		boxes := &byShade[bar.shade(p.Y)]
		if column, _ := m.place(i); column > 0 && m.cells[i-1].present() && bar.shade(m.cells[i-1].Y) == bar.shade(p.Y) {
			(*boxes)[len(*boxes)-1].Max.X = m.box(f, i).Max.X
		} else {
			*boxes = append(*boxes, m.box(f, i))
		}
	}
	f.sheet.boxes(emptyGrey, empty...)
	for shade, boxes := range byShade {
		f.sheet.boxes(bar.ramp.shade(shade), boxes...)
	}
	if cell := m.box(f, 0).Size(); min(cell.X, cell.Y) >= 16 {
		for column := 1; column < len(m.columns); column++ {
			f.upright(pen(white, 1), float64(column)-0.5)
		}
		for row := 1; row < len(m.rows); row++ {
			f.across(pen(white, 1), float64(row)-0.5)
		}
	}
}

// outline draws the edges between cells inside the band and the rest. No cell
// is likely to hit a single value, so that gets the edges where it is crossed.
func (m matrix) outline(f frame, band *Band) {
	if !band.shown() {
		return
	}
	contour := band.Low == band.High
	if contour {
		band = &Band{Low: band.Low, High: math.Inf(1)}
	}
	var edges [][2]vg.Point
	for i, p := range m.cells {
		if !band.holds(p.Y) {
			continue
		}
		column, row := m.place(i)
		corner := corners(m.box(f, i))
		for side, step := range [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
			next := m.value(column+step[0], row+step[1])
			if !band.holds(next) && (!contour || usable(next)) {
				edges = append(edges, [2]vg.Point{corner[side], corner[side+1]})
			}
		}
	}
	thick := func(half vg.Length) (boxes []vg.Rectangle) {
		for _, e := range edges {
			r := rectangle(e[0].X, e[0].Y, e[1].X, e[1].Y)
			boxes = append(boxes, rectangle(r.Min.X-half, r.Min.Y-half, r.Max.X+half, r.Max.Y+half))
		}
		return boxes
	}
	half := vg.Length(1.5)
	if m.box(f, 0).Size().Y < 16 {
		half = 1
	}
	f.sheet.boxes(white, thick(half+1)...) // so that it shows on dark cells
	f.sheet.boxes(ink, thick(half)...)
}

// number prints each cell's value, if they all fit. To make room it gives up
// the third digit, and then the percent sign, which the colour bar still shows.
func (m matrix) number(f frame, bar colourBar) {
	const smallest = 13
	cell := m.box(f, 0).Size()
	if cell.Y < smallest+3 {
		return
	}
	for _, try := range []struct {
		digits int
		sign   bool
		least  vg.Length
	}{{3, true, 18}, {2, true, 17}, {2, false, smallest}} {
		figures := m.figures(bar.unit, try.digits, try.sign)
		size := min(labelSize, cell.Y*0.7+2, (cell.X*0.86-4)/max(widest(figures, regular(1)), 1))
		if size < try.least {
			continue
		}
		style := f.sheet.style(regular(vg.Length(int(size))), ink, text.XCenter, text.YCenter)
		for i, figure := range figures {
			if figure != "" {
				style.Color = inkOn(bar.ramp.shade(bar.shade(m.cells[i].Y)))
				column, row := m.place(i)
				f.sheet.print(figure, style, f.x(float64(column)), f.y(float64(row)))
			}
		}
		return
	}
}

// figures prints the cells alike: no cell gets more decimals than most support,
// nor more than it supports itself.
func (m matrix) figures(u unit, digits int, sign bool) []string {
	var supported []int
	largest := 0.0
	for _, p := range m.cells {
		if p.present() {
			supported, largest = append(supported, u.supported(p)), max(largest, math.Abs(p.Y))
		}
	}
	figures := make([]string, len(m.cells))
	if len(supported) == 0 {
		return figures
	}
	slices.Sort(supported)
	decimals := min(u.significant(largest*0.999, digits), supported[len(supported)/4])
	for i, p := range m.cells {
		if p.present() {
			figures[i] = u.fixed(p.Y, min(decimals, u.supported(p)))
		}
		if !sign {
			figures[i] = strings.TrimSuffix(figures[i], "%")
		}
	}
	return figures
}
