package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// asBars reports whether distributions leave room for a bar for each value.
// Otherwise they are drawn as outlines.
func asBars(series []Series) bool {
	values := xSpan(allPoints(series)).width() + 1
	return len(series) == 1 && values <= 100 || len(series) <= 4 && values*float64(len(series)) <= 64
}

func (l *Lines) explainSteps(key *legend, series []Series) {
	bars := asBars(series)
	for _, s := range series {
		look := key.look(s.Name)
		if !bars {
			key.addLine(s.Points)
		}
		addEntry(&key.entries, s.Name, func(s *sheet, c draw.Canvas) {
			if bars {
				s.boxes(look.colour, c.Rectangle)
			} else {
				c.StrokeLine2(look.line(), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
			}
		})
	}
	points := allPoints(series)
	intervals := slices.ContainsFunc(points, Point.hasInterval)
	exact := slices.ContainsFunc(points, func(p Point) bool { return p.HasExact })
	key.note(bars && exact, "bars: sampled")
	key.note(bars && exact, exactNote)
	key.note(bars && intervals, whiskerNote)
	key.note(!bars && intervals, "band: 95% interval")
}

const exactNote = "diamonds: exact"

// markExact puts a small diamond at a bar's exact value.
func (f frame) markExact(at vg.Point, radius vg.Length) {
	look{colour: white, marker: marker{sides: 4, radius: float64(radius) + 1.5, filled: true}}.mark(f.Canvas, at, 1)
	look{colour: ink, marker: marker{sides: 4, radius: float64(radius), filled: true}}.mark(f.Canvas, at, 1)
}

func drawSteps(f frame, series []Series) {
	if !asBars(series) {
		for _, s := range series {
			drawOutline(f, s, len(series) == 1)
		}
		return
	}
	slot := f.Size().X / vg.Length(f.plot.X.Max-f.plot.X.Min)
	width := min(slot*0.82/vg.Length(len(series)), 110)
	for i, s := range series {
		offset := width * (vg.Length(i) - vg.Length(len(series)-1)/2)
		points := slices.Concat(runs(s.Points)...)
		var bars []vg.Rectangle
		for _, p := range points {
			x := f.x(p.X) + offset
			bars = append(bars, rectangle(x-width/2, f.y(0), x+width/2, f.y(p.Y)))
		}
		f.sheet.boxes(f.sheet.legend.look(s.Name).colour, bars...)
		for _, p := range points {
			at := func(y float64) vg.Point { return vg.Point{X: f.x(p.X) + offset, Y: f.y(y)} }
			// A whisker shorter than its own caps are thick is only a smudge.
			if f.y(p.High)-f.y(p.Low) >= 3 {
				f.whisker(pen(ink, min(2, width/8)), at(p.Low), at(p.High), vg.Point{X: min(6, width/4)})
			}
			if p.HasExact {
				f.markExact(at(p.Exact), min(4.5, width/3))
			}
		}
	}
}

func drawOutline(f frame, s Series, filled bool) {
	look, points := f.sheet.legend.look(s.Name), slices.Concat(runs(s.Points)...)
	if len(points) == 0 {
		return
	}
	line := staircase(f, points, Point.best)
	if filled {
		f.FillPolygon(faded(look.colour, 40), line)
	}
	if slices.ContainsFunc(points, Point.hasInterval) {
		low := staircase(f, points, func(p Point) float64 { return p.Low })
		slices.Reverse(low)
		high := staircase(f, points, func(p Point) float64 { return p.High })
		f.FillPolygon(faded(look.colour, 64), append(high, low...))
	}
	f.StrokeLines(pen(look.colour, 2.5, look.dashes...), line)
}

// staircase traces the tops of the bars, dropping to zero over values that never came up.
func staircase(f frame, points []Point, height func(Point) float64) (line []vg.Point) {
	for i, p := range points {
		if i == 0 || p.X-points[i-1].X > 1 {
			line = append(line, f.at(p.X-0.5, 0))
		}
		line = append(line, f.at(p.X-0.5, height(p)), f.at(p.X+0.5, height(p)))
		if i == len(points)-1 || points[i+1].X-p.X > 1 {
			line = append(line, f.at(p.X+0.5, 0))
		}
	}
	return slices.Compact(line)
}
