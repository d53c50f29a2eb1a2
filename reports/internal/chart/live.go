package chart

import (
	"html"
	"maps"
	"slices"
)

// LiveSVG draws a chart of one panel smaller, so that its text stays legible in a narrow column. Over each x of a
// curve is an unseen strip, whose data-reading says the values there, for a page to show under the pointer.
func (c Chart) LiveSVG() ([]byte, error) { return c.svg(true, true) }

// ShareColours gives heat maps one colour scale.
func ShareColours(heats ...*Heat) {
	var all []Point
	for _, h := range heats {
		all = append(all, h.drawn().cells...)
	}
	for _, h := range heats {
		h.others = all
	}
}

func (l *Lines) addReadings(f frame, series []Series) {
	s, isSVG := f.sheet.surface.(*svg)
	if !isSVG || !s.live {
		return
	}
	readings := map[float64]string{}
	for _, one := range series {
		for _, p := range one.Points {
			if p.present() {
				readings[p.X] += "\n" + join(": ", one.Name, unit{l.Percent}.reading(p))
			}
		}
	}
	xs := slices.Sorted(maps.Keys(readings))
	for i, x := range xs {
		left, right := f.Min.X, f.Max.X
		if i > 0 {
			left = (f.x(xs[i-1]) + f.x(x)) / 2
		}
		if i+1 < len(xs) {
			right = (f.x(x) + f.x(xs[i+1])) / 2
		}
		name, named := l.name(x)
		if !named {
			name = unit{}.plain(x)
		}
		s.number(`<rect x="`, left)
		s.number(`" y="`, s.height-f.Max.Y)
		s.number(`" width="`, right-left)
		s.number(`" height="`, f.Size().Y)
		s.put(`" pointer-events="all" data-reading="`, html.EscapeString(clean(l.XLabel+" "+name)+readings[x]), "\"/>\n")
	}
}

// reading prints a point with its interval, and never rounds a share up to all.
func (u unit) reading(p Point) string {
	switch {
	case p.hasInterval():
		decimals := min(u.supported(p), 4)
		return u.fixed(p.Y, decimals) + " (" + u.fixed(p.Low, decimals) + " to " + u.fixed(p.High, decimals) + ")"
	case !u.percent:
		return u.fixed(p.Y, 3)
	case p.Y > 0 && p.Y < 0.0001:
		return "<0.01%"
	case p.Y > 0.9999 && p.Y < 1:
		return ">99.99%"
	}
	return u.fixed(p.Y, 2)
}
