package answer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
)

// Balance finds who wins more often across a grid. ok is false if nobody ever wins.
func Balance(g *analysis.Grid) (b fact.Balance, ok bool) {
	t, even := Read(g, "a.share"), estimate.Exactly(0.5, true)
	b = fact.Balance{Ahead: [2]fact.Region{t.region(), t.region()}, Sampled: t.isSampled()}
	var cells []int
	for i, e := range t.Values {
		if e == nil {
			continue
		}
		cells = append(cells, i)
		if s := sign(e, even); s != 0 {
			b.Ahead[(1-s)/2].Cells = append(b.Ahead[(1-s)/2].Cells, i)
		}
		if math.Abs(e.Value-0.5) <= fact.FairMargin+estimate.Tie {
			b.Fair++
		}
	}
	b.Cases = len(cells)
	if b.Cases == 0 {
		return b, false
	}
	if len(b.Ahead[1].Cells) > len(b.Ahead[0].Cells) {
		b.Side = 1
	}
	t = Read(g, metrics.Sides[b.Side]+".share")
	slices.SortStableFunc(cells, func(x, y int) int { return cmp.Compare(t.Values[x].Value, t.Values[y].Value) })
	reading := func(cell int) fact.ValueAt { return fact.ValueAt{At: t.region(cell), Value: t.Values[cell]} }
	b.Least, b.Typical, b.Most = reading(cells[0]), reading(cells[len(cells)/2]), reading(cells[len(cells)-1])
	// The matchup as the rules have it, if the grid holds it, is the one to ask more about.
	if m, err := g.Question.Rules.Resolve(g.Question.Set); err == nil {
		if i := slices.IndexFunc(cells, func(cell int) bool { return g.Cells[cell].Matchup.Key() == m.Key() }); i >= 0 {
			b.Typical = reading(cells[i])
		}
	}
	return b, true
}

// Champion finds the choice, such as a weapon, that beats all the others, in a grid that sets three or more against each other.
func Champion(g *analysis.Grid) (c fact.Champion, ok bool) {
	varied := space.SettingsOf(g.Axes)
	var names []string
	for _, s := range varied {
		rest, isA := strings.CutPrefix(s.Path, "a.")
		if _, p, _ := g.Question.Rules.Param(s.Path, s.At); !isA || space.IsNumeric(p) {
			continue
		}
		for _, other := range varied {
			if other.Path == "b."+rest && cmp.Or(c.Setting, rest) == rest {
				c.Setting = rest
				names = append(names, s.Value, other.Value)
			}
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if len(names) < 3 || !isOtherwiseEven(g, c.Setting) {
		return c, false
	}
	even, least := estimate.Exactly(0.5, true), map[[2]string]*estimate.Estimate{}
	for _, cell := range g.Cells {
		for side, letter := range metrics.Sides {
			pair := [2]string{
				cell.Matchup.Value(letter + "." + c.Setting).String(), cell.Matchup.Value(metrics.Sides[1-side] + "." + c.Setting).String(),
			}
			e, old := analysis.Surest(cell).Metric(letter+".share"), least[pair]
			if e == nil || pair[0] == pair[1] {
				continue
			}
			c.Several = c.Several || old != nil && sign(e, old) != 0
			if old == nil || e.Value < old.Value {
				least[pair] = e
			}
		}
	}
	// all reports that a choice's worst match with each of some others is at least so good.
	all := func(name string, foes []string, atLeast int) bool {
		return !slices.ContainsFunc(foes, func(foe string) bool {
			e := least[[2]string{name, foe}]
			return foe != name && (e == nil || sign(e, even) < atLeast)
		})
	}
	c.Names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !all(name, names, 0) })
	rest := slices.DeleteFunc(names, func(name string) bool { return slices.Contains(c.Names, name) })
	if len(c.Names) == 0 || len(rest) == 0 || slices.ContainsFunc(c.Names, func(name string) bool { return !all(name, rest, 1) }) {
		return c, false
	}
	for _, foe := range rest {
		c.Shares = append(c.Shares, fact.Point{At: foe, Value: least[[2]string{c.Names[0], foe}]})
	}
	slices.SortStableFunc(c.Shares, func(x, y fact.Point) int { return cmp.Compare(x.Value.Value, y.Value.Value) })
	c.Shares = c.Shares[:min(len(c.Shares), 5)]
	c.Partial = analysis.NoWinnerIn(slices.DeleteFunc(slices.Clone(g.Cells), func(cell *analysis.Result) bool {
		return (cell.Matchup.Value("a."+c.Setting).String() == c.Names[0]) == (cell.Matchup.Value("b."+c.Setting).String() == c.Names[0])
	})...)
	return c, true
}

// isOtherwiseEven reports that the sides of a grid differ in nothing but one setting, so that a choice is the same choice on either.
func isOtherwiseEven(g *analysis.Grid, setting string) bool {
	for i, cell := range g.Cells {
		own := cell.Matchup.Value("a." + setting)
		set := space.Override(g.Question.Set, g.Step(i).Settings...)
		m, err := g.Question.Rules.Resolve(space.Override(set, space.Setting("b."+setting, own)))
		if err != nil || !m.IsMirror() || !analysis.IsFair(m) || cell.Matchup.IsMirror() && !isEven(analysis.Surest(cell)) {
			return false
		}
	}
	return true
}

// Enough gathers the plateaus of a grid's lines. ok is false if none has one.
func Enough(lines []fact.Summary) (e fact.Enough, ok bool) {
	highest := -1
	for i, line := range lines {
		if line.Plateau == nil {
			continue
		}
		if at := line.Axis.Find(line.Plateau.From); at > highest {
			highest, e.Highest = at, i
		}
	}
	e.Lines = lines
	return e, highest >= 0
}

// Edge finds the least and the most that a gains by being one step above b, in a grid of one stat against itself.
func Edge(g *analysis.Grid, stat string) (e fact.Edge, ok bool) {
	e.Stat = stat
	var least, most *analysis.Result
	for i, steps := 1, g.Axes[0].Steps; i < len(steps); i++ {
		high, low := i, i-1
		if space.Magnitude(steps[high].Values[0]) < space.Magnitude(steps[low].Values[0]) {
			high, low = low, high
		}
		p := fact.Point{At: steps[high].Label + " against " + steps[low].Label, Value: analysis.Surest(g.At(high, low)).Metric("a.share")}
		if p.Value == nil {
			continue
		}
		if !ok || p.Value.Value < e.Least.Value.Value {
			e.Least, least = p, g.At(high, low)
		}
		if !ok || p.Value.Value > e.Most.Value.Value {
			e.Most, most = p, g.At(high, low)
		}
		ok = true
		e.Partial = analysis.NoWinnerIn(least, most)
	}
	return e, ok
}
