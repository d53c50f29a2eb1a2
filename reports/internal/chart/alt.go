package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// mostTold is how many series or panels alt text describes one by one.
const mostTold = 4

// Alt says in a sentence or two what is plotted and how it runs. It is plain
// text, not yet escaped for HTML or Markdown.
func (c Chart) Alt() string {
	panels := c.panels()
	if len(panels) == 0 {
		return clean(join(": ", c.Title, "an empty chart."))
	}
	var kinds, stories []string
	for _, p := range panels {
		kind, story := p.alt()
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
		if len(panels) > 1 {
			story = join(": ", p.title(), story)
		}
		stories = append(stories, story)
	}
	what := kinds[0]
	if len(panels) > 1 {
		what = fmt.Sprintf("%d panels", len(panels))
		if len(kinds) == 1 {
			what += ", each a " + kinds[0]
		}
	}
	title := c.Title
	if title == "" && len(panels) == 1 {
		title = panels[0].title()
	}
	return clean(join(": ", strings.TrimRight(title, ". "), what) + ". " + capital(some(stories, "panels")) + ".")
}

// capital raises only our own opening words: users' names keep their case.
func capital(s string) string {
	for _, opening := range []string{"it ", "the ", "there "} {
		if strings.HasPrefix(s, opening) {
			return strings.ToUpper(s[:1]) + s[1:]
		}
	}
	return s
}

func some(stories []string, of string) string {
	if len(stories) <= mostTold {
		return strings.Join(stories, "; ")
	}
	return fmt.Sprintf("%s; and %d more %s", strings.Join(stories[:mostTold-1], "; "), len(stories)-mostTold+1, of)
}

const nothing = "there are no values"

// extremes returns the places of the lowest and highest values, or -1 if there are none.
func extremes(points []Point) (low, high int) {
	low, high = -1, -1
	for i, p := range points {
		if !p.present() {
			continue
		}
		if low < 0 || p.Y < points[low].Y {
			low = i
		}
		if high < 0 || p.Y > points[high].Y {
			high = i
		}
	}
	return low, high
}

func (l *Lines) alt() (kind, story string) {
	kind = "line chart of " + cmp.Or(l.YLabel, "values") + " against " + cmp.Or(l.XLabel, "x")
	if l.Steps {
		kind = "distribution of " + cmp.Or(l.XLabel, "values")
	}
	var stories []string
	for _, s := range l.tidySeries() {
		if points := slices.Concat(runs(s.Points)...); len(points) > 0 {
			stories = append(stories, cmp.Or(s.Name, "it")+" "+l.course(points))
		}
	}
	return kind, cmp.Or(some(stories, "series"), nothing)
}

// course says how a series runs, and claims no rise or fall that is within noise.
func (l *Lines) course(points []Point) string {
	for i, p := range points {
		if p.HasExact {
			points[i] = Point{X: p.X, Y: p.Exact, Low: p.Exact, High: p.Exact}
		}
	}
	u := unit{l.Percent}
	x := func(p Point) string {
		name, _ := l.name(p.X)
		return cmp.Or(name, unit{}.plain(p.X))
	}
	at := func(p Point) string { return u.estimate(p) + " at " + x(p) }
	differ := func(a, b Point) bool { return varies([]Point{a, b}) }
	lowest, highest := extremes(points)
	low, high, first, last := points[lowest], points[highest], points[0], points[len(points)-1]
	switch {
	case len(points) == 1:
		return "is " + at(first)
	case l.Steps:
		return fmt.Sprintf("runs from %s to %s and is most often %s (%s)", x(first), x(last), x(high), u.estimate(high))
	case !varies(points):
		slices.SortFunc(points, func(a, b Point) int { return cmp.Compare(a.Y, b.Y) })
		return "stays at about " + u.estimate(points[len(points)/2])
	}
	peak, dip := differ(high, first) && differ(high, last), differ(low, first) && differ(low, last)
	switch {
	case peak && dip || !peak && !dip && !differ(first, last):
		return "ranges from " + at(low) + " to " + at(high)
	case peak:
		return "rises from " + at(first) + " to " + at(high) + ", then falls to " + at(last)
	case dip:
		return "falls from " + at(first) + " to " + at(low) + ", then rises to " + at(last)
	case last.Y > first.Y:
		return "rises from " + at(first) + " to " + at(last)
	}
	return "falls from " + at(first) + " to " + at(last)
}

func (h *Heat) alt() (kind, story string) {
	kind = fmt.Sprintf("heat map of %s by %s and %s", cmp.Or(h.ValueLabel, "values"), cmp.Or(h.XLabel, "column"), cmp.Or(h.YLabel, "row"))
	m, u := h.drawn(), unit{h.Percent}
	low, high := extremes(m.cells)
	if low < 0 {
		return kind, nothing
	}
	at := func(i int) string {
		column, row := m.place(i)
		return fmt.Sprintf("%s (%s, %s)", u.estimate(m.cells[i]), join(" ", h.XLabel, m.columns[column]), join(" ", h.YLabel, m.rows[row]))
	}
	story = "it runs from " + at(low) + " to " + at(high)
	if !varies(m.cells) {
		middle := m.cells[high]
		middle.Y = (m.cells[low].Y + m.cells[high].Y) / 2
		story = "it is about " + u.estimate(middle) + " throughout"
	}
	return kind, story + inside(m.cells, h.Band, u)
}

func (b *Bars) alt() (kind, story string) {
	kind = "bar chart of " + cmp.Or(b.ValueLabel, "values")
	names, points := b.drawn()
	u := unit{b.Percent}
	low, high := extremes(points)
	switch {
	case low < 0:
		return kind, nothing
	case len(points) == 1:
		story = names[0] + " is " + u.estimate(points[0])
	case low == high:
		story = "the bars are level at " + u.estimate(points[low])
	default:
		story = fmt.Sprintf("the highest of %d is %s at %s, and the lowest is %s at %s",
			len(points), names[high], u.estimate(points[high]), names[low], u.estimate(points[low]))
	}
	return kind, story + inside(points, b.Band, u)
}

// inside counts the points within a band that has some width.
func inside(points []Point, b *Band, u unit) string {
	if !b.shown() || b.Low == b.High {
		return ""
	}
	n := 0
	for _, p := range points {
		if b.holds(p.Y) {
			n++
		}
	}
	return fmt.Sprintf(", with %d of %d inside %s", n, len(points), u.describe(b))
}
