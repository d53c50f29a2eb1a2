package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// trend is a metric along one axis, to be put into words.
type trend struct {
	names   []string
	points  []*Estimate
	ordered bool // the axis is a scale, not a list
	endless bool // and it ends in none
}

// trend follows an axis from a place on the others (nil for the first of each).
// Exact values are used where there are any. With no prefix for their labels, points go by their settings.
func (g *Grid) trend(metric string, axis int, from []int, prefix string) trend {
	at := make([]int, len(g.Axes))
	copy(at, from)
	t := trend{ordered: g.Axes[axis].IsScale()}
	for i, step := range g.Axes[axis].Steps {
		at[axis], t.endless = i, t.ordered && step.Values[0].IsNone()
		if e := g.At(at...).surest().Metric(metric); e != nil {
			name := prefix + step.Label
			if prefix == "" {
				name = g.Axes[axis].Describe(i)
			}
			t.names, t.points = append(t.names, name), append(t.points, e)
		}
	}
	return t
}

// IsScale reports that an axis is of rising numbers, perhaps ending in none.
func (a Axis) IsScale() bool {
	last := math.Inf(-1)
	for _, step := range a.Steps {
		if a.Name == draftAxis || len(step.Values) == 0 || step.Label != step.Values[0].String() {
			return false
		}
		if _, isNumber := step.Values[0].Number(); !isNumber && !step.Values[0].IsNone() || height(step.Values[0]) <= last {
			return false
		}
		last = height(step.Values[0])
	}
	return true
}

// apart reports that two estimates differ by more than a margin, noise allowed for.
func apart(x, y *Estimate, margin float64) bool {
	d := x.Minus(y)
	return math.Abs(d.Value)-doubt*(d.High-d.Low)/2 > margin+tie
}

// flat returns the points that stand out from the rest, if those are few.
func (t trend) flat() (exceptions []int, flat bool) {
	usual := t.usual()
	margin := 0.02 * math.Abs(usual.Value)
	if usual.Percent {
		margin = min(margin, 0.002)
	}
	for i, e := range t.points {
		if apart(e, usual, margin) {
			exceptions = append(exceptions, i)
		}
	}
	return exceptions, len(exceptions) <= min(2, len(t.points)/8)
}

// blurred reports that noise could hide a change of a tenth.
func (t trend) blurred() bool {
	tenth := 0.1 * math.Abs(t.usual().Value)
	return slices.ContainsFunc(t.points, func(e *Estimate) bool { return doubt*(e.High-e.Low) > tenth })
}

func (t trend) usual() *Estimate {
	sorted := slices.Clone(t.points)
	slices.SortFunc(sorted, func(x, y *Estimate) int { return cmp.Compare(x.Value, y.Value) })
	return sorted[len(sorted)/2]
}

func (t trend) extremes() (least, most int) {
	for i, e := range t.points {
		if e.Value < t.points[least].Value-tie {
			least = i
		}
		if e.Value > t.points[most].Value+tie {
			most = i
		}
	}
	return least, most
}

// atEnd reports that a point is level with the first or the last.
func (t trend) atEnd(i int) bool {
	return !apart(t.points[i], t.points[0], 0) || !apart(t.points[i], t.points[len(t.points)-1], 0)
}

// turns reports a peak or a dip on the way.
func (t trend) turns() bool {
	least, most := t.extremes()
	return !t.atEnd(least) || !t.atEnd(most)
}

func (t trend) point(i int) string { return t.points[i].Brief() + " at " + t.names[i] }

func (t trend) listed(at []int) string {
	var parts []string
	for _, i := range at {
		parts = append(parts, t.point(i))
	}
	return list(parts, "and")
}

// String completes a sentence whose subject is the metric.
func (t trend) String() string {
	last := len(t.points) - 1
	if last < 0 {
		return "has no value"
	}
	if exceptions, flat := t.flat(); flat && last >= 4 {
		text, usual := "is a flat ", t.usual().Brief()
		for i, e := range t.points {
			if !slices.Contains(exceptions, i) && (e.Brief() != usual || !e.IsExact()) {
				text = "stays at about "
			}
		}
		if t.blurred() {
			text = "shows no change beyond noise from about "
		}
		if text += usual; len(exceptions) > 0 {
			text += ", except " + t.listed(exceptions)
		}
		return text
	}
	if last < 4 || last < 6 && !t.ordered {
		return "is " + t.listed([]int{0, 1, 2, 3, 4, 5}[:last+1])
	}
	least, most := t.extremes()
	switch {
	case !t.ordered:
		return fmt.Sprintf("runs from %s to %s", t.point(least), t.point(most))
	case !t.atEnd(most):
		return fmt.Sprintf("goes from %s to a peak of %s, then %s", t.point(0), t.point(most), t.point(last))
	case !t.atEnd(least):
		return fmt.Sprintf("goes from %s down to %s, then %s", t.point(0), t.point(least), t.point(last))
	case most > least:
		return fmt.Sprintf("rises from %s to %s", t.point(0), t.point(last))
	}
	return fmt.Sprintf("falls from %s to %s", t.point(0), t.point(last))
}

// plateau says where going higher stops changing an exact result, or is "".
func (t trend) plateau() string {
	last := len(t.points) - 1
	if !t.ordered || last < 2 || slices.ContainsFunc(t.points, func(e *Estimate) bool { return !e.IsExact() }) {
		return ""
	}
	from := func(margin float64) int {
		i := last
		for i > 0 && !apart(t.points[i-1], t.points[last], margin) {
			i--
		}
		return i
	}
	// A share that has merely run into 0 or 100% is no plateau.
	level, end := from(0), t.points[last]
	if level == 0 || level == last || end.Percent && (end.Value < mostNothing || end.Value > 1-mostNothing) {
		return ""
	}
	text := fmt.Sprintf(" Going above %s buys nothing", t.names[level])
	if near := from(leastLoss); end.Percent && near < level {
		text += fmt.Sprintf(", and above %s under half a point", t.names[near])
	}
	if !t.endless {
		text += ", as far as " + t.names[last]
	}
	return text + "."
}

// summarise puts what a grid shows of a metric into sentences.
func (g *Grid) summarise(metric string) []string {
	const mostLines = 6
	subject := fmt.Sprintf("%s (%s)", metric, Describe(g.Question.Rules, metric))
	if len(g.Cells) == 1 {
		return []string{fmt.Sprintf("%s is %s.", subject, g.Cells[0].surest().Metric(metric).Brief())}
	}
	along := g.MainAxis()
	if lines := len(g.Cells) / len(g.Axes[along].Steps); lines > mostLines {
		var all trend
		for i, cell := range g.Cells {
			if e := cell.surest().Metric(metric); e != nil {
				all.names, all.points = append(all.names, g.Step(i).Label), append(all.points, e)
			}
		}
		return []string{fmt.Sprintf("%s %s.", subject, all)}
	}
	others := slices.Delete(slices.Clone(g.Axes), along, along+1)
	var sentences []string
	for i := range int(size(others)) {
		t := g.trend(metric, along, slices.Insert(places(others, i), along, 0), "")
		plateau := ""
		if strings.HasSuffix(metric, ".share") || strings.HasSuffix(metric, ".win") {
			plateau = t.plateau()
		}
		lead := subject
		if len(others) > 0 {
			lead = "With " + combine(others, i).Label + ", " + subject
		}
		sentences = append(sentences, fmt.Sprintf("%s %s.%s", lead, t, plateau))
	}
	return sentences
}

// MainAxis returns the axis to draw along: the longest, and a scale if there is one.
func (g *Grid) MainAxis() int {
	main := 0
	weight := func(a Axis) int {
		if a.IsScale() && len(a.Steps) > 2 {
			return maxCells + len(a.Steps)
		}
		return len(a.Steps)
	}
	for i, axis := range g.Axes {
		if weight(axis) > weight(g.Axes[main]) {
			main = i
		}
	}
	return main
}

// list joins words as in "x, y and z".
func list(words []string, and string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + and + " " + words[len(words)-1]
}
