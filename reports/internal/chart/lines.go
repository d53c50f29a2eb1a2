package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func (l *Lines) title() string { return l.Title }

func (l *Lines) height() vg.Length { return 410 + slantRoom(l.Names) }

func (l *Lines) labels() []string {
	labels := append([]string{l.Title, l.XLabel, l.YLabel, l.Band.label()}, l.Names...)
	for _, s := range l.Series {
		labels = append(labels, s.Name)
	}
	return labels
}

// tidySeries returns the series with distinct names, and with their points in
// order of X. Points that have no place on the x axis are left out.
func (l *Lines) tidySeries() []Series {
	series := make([]Series, len(l.Series))
	seen := map[string]int{}
	for i, s := range l.Series {
		name := clean(s.Name)
		if name == "" && len(l.Series) > 1 {
			name = fmt.Sprint("series ", i+1)
		}
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		series[i].Name = name
		for _, p := range s.Points {
			if _, named := l.name(p.X); named || len(l.Names) == 0 && usable(p.X) {
				series[i].Points = append(series[i].Points, p.tidy())
			}
		}
		slices.SortStableFunc(series[i].Points, func(a, b Point) int { return cmp.Compare(a.X, b.X) })
	}
	return series
}

func (l *Lines) name(x float64) (string, bool) {
	if i := math.Round(x); i >= 0 && i < float64(len(l.Names)) {
		return l.Names[int(i)], true
	}
	return "", false
}

func allPoints(series []Series) (points []Point) {
	for _, s := range series {
		points = append(points, s.Points...)
	}
	return points
}

// runs splits points at the gaps.
func runs(points []Point) (all [][]Point) {
	start := 0
	for i := range len(points) + 1 {
		if i == len(points) || !points[i].present() {
			if i > start {
				all = append(all, points[start:i])
			}
			start = i + 1
		}
	}
	return all
}

func (l *Lines) explain(key *legend) {
	series := l.tidySeries()
	key.addBand(l.Band, unit{l.Percent})
	if l.Steps {
		l.explainSteps(key, series)
		return
	}
	var sampled, bands, whiskers bool
	for _, s := range series {
		look, all := key.look(s.Name), runs(s.Points)
		marked := slices.ContainsFunc(s.Points, Point.sampled)
		sampled = sampled || marked
		for _, run := range all {
			interval := slices.ContainsFunc(run, Point.hasInterval)
			if len(run) == 1 {
				whiskers, marked = whiskers || interval, true
				continue
			}
			bands = bands || interval
			key.addLine(run)
		}
		addEntry(&key.entries, s.Name, func(_ *sheet, c draw.Canvas) {
			c.StrokeLine2(look.line(), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
			if marked || !key.sampled {
				look.mark(c, c.Center(), 1)
			}
		})
	}
	key.sampled = key.sampled || sampled
	key.note(sampled, "points: sampled")
	key.note(bands, "band: 95% interval")
	key.note(whiskers, whiskerNote)
}

const whiskerNote = "whiskers: 95% interval"

func (l *Lines) draw(s *sheet, c draw.Canvas) {
	series := l.tidySeries()
	points := allPoints(series)
	values := valueSpan(points, l.Band)
	if l.FromZero {
		values = values.with(0)
	}
	if l.Steps {
		values = values.with(0)
	}
	y := valueScale(values, unit{l.Percent}, 7)
	p := s.newPlot(c, l.XLabel, l.YLabel)
	setAxis(&p.Y, y.span, y.ticks())
	if extent(points).withBand(l.Band).empty() {
		setAxis(&p.Y, y.span, nil)
	}
	if width := c.Size().X - yAxisWidth; len(l.Names) > 0 {
		nameColumns(&p.X, l.Names, width)
	} else {
		l.numberAxis(&p.X, points, width)
	}
	s.render(p, c, func(f frame) {
		grid(p.Y, f.across)
		if !l.Steps {
			grid(p.X, f.upright)
		}
		if y.low < 0 && y.high > 0 {
			f.across(pen(axisGrey, 1), 0)
		}
		f.band(l.Band, false)
		switch {
		case extent(points).empty():
			f.noValues()
		case l.Steps:
			drawSteps(f, series)
		default:
			drawCurves(f, series)
		}
		l.addReadings(f, series)
	})
}

func xSpan(points []Point) span {
	s := emptySpan()
	for _, p := range points {
		s = s.with(p.X)
	}
	return s
}

func (l *Lines) numberAxis(a *plot.Axis, points []Point, width vg.Length) {
	s := xSpan(points)
	if s.empty() {
		setAxis(a, span{0, 1}, nil)
		return
	}
	if s.flat() {
		room := max(1.5, s.size()/100)
		setAxis(a, span{s.low - room, s.high + room}, []plot.Tick{{Value: s.low, Label: unit{}.plain(s.low)}})
		return
	}
	step := roundUp(s.width() / 30)
	if !slices.ContainsFunc(points, func(p Point) bool { return p.X != math.Round(p.X) }) {
		step = max(step, 1)
	}
	room := s.width() * 18 / float64(width) // for the markers at each end
	if l.Steps {
		room = max(room/2, 0.6)
	}
	x := scale{span: span{s.low - room, s.high + room}, step: step}
	for {
		ticks := x.ticks()
		need := vg.Length(48)
		for _, t := range ticks {
			need = max(need, lineWidth(t.Label, regular(tickSize))+26)
		}
		if len(ticks) <= 2 || float64(width)*x.step/x.width() >= float64(need) {
			setAxis(a, x.span, ticks)
			return
		}
		x.step = roundUp(x.step * 1.5)
	}
}

// drawCurves draws in layers, so that no band dims a line and no line hides a marker.
func drawCurves(f frame, series []Series) {
	key := f.sheet.legend
	for _, s := range series {
		for _, run := range runs(s.Points) {
			if len(run) > 1 && slices.ContainsFunc(run, Point.hasInterval) {
				var edge []vg.Point
				for _, p := range run {
					edge = append(edge, f.at(p.X, p.High))
				}
				for _, p := range slices.Backward(run) {
					edge = append(edge, f.at(p.X, p.Low))
				}
				f.FillPolygon(faded(key.look(s.Name).colour, 52), edge)
			}
		}
	}
	for _, s := range series {
		for _, run := range runs(s.Points) {
			if len(run) > 1 {
				line := make([]vg.Point, len(run))
				for i, p := range run {
					line[i] = f.at(p.X, p.best())
				}
				f.StrokeLines(key.look(s.Name).line(), line)
			}
		}
	}
	for _, s := range series {
		drawMarkers(f, s, len(series))
	}
}

// drawMarkers shrinks markers in a crowd, and skips those that would overlap.
func drawMarkers(f frame, s Series, among int) {
	key := f.sheet.legend
	look := key.look(s.Name)
	size := clamp(float64(f.Size().X)/float64(len(s.Points))/30, 0.65, 1)
	if among > 5 {
		size = min(size, 0.75)
	}
	for _, run := range runs(s.Points) {
		if len(run) == 1 {
			p := run[0]
			if p.hasInterval() {
				f.whisker(pen(look.colour, 2), f.at(p.X, p.Low), f.at(p.X, p.High), vg.Point{X: 8})
			}
			look.mark(f.Canvas, f.at(p.X, p.Y), 1.2)
			continue
		}
		last := vg.Length(math.Inf(-1))
		for _, p := range run {
			if at := f.at(p.X, p.Y); at.X-last >= 14 && (p.sampled() || !key.sampled) {
				look.mark(f.Canvas, at, size)
				last = at.X
			}
		}
	}
}
