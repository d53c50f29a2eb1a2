package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis/estimate"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/page"
	"riposte/variants/dice"
)

// A distribution is the odds of some dice, ready to look up.
type distribution struct {
	*dice.Dice
	tails []float64 // the chance of at least each total in Odds, then 0
}

func distributionOf(d *dice.Dice) distribution {
	odds := d.Odds()
	tails, sum := make([]float64, len(odds)+1), 0.0
	for i := len(odds) - 1; i >= 0; i-- {
		sum += odds[i].P
		tails[i] = min(1, sum)
	}
	tails[0] = 1
	return distribution{d, tails}
}

// at returns the chance of just some total, and of at least that.
func (d distribution) at(value int) (p, atLeast float64) {
	i, found := slices.BinarySearchFunc(d.Odds(), value, func(c dice.Chance, value int) int { return c.Value - value })
	if found {
		p = d.Odds()[i].P
	}
	return p, d.tails[i]
}

func (d distribution) deviation() float64 {
	sum := 0.0
	for _, c := range d.Odds() {
		gap := float64(c.Value) - d.Mean()
		sum += float64(c.P * gap * gap)
	}
	return math.Sqrt(sum)
}

func (d distribution) json() object {
	rows := make([]object, len(d.Odds()))
	for i, c := range d.Odds() {
		rows[i] = object{{"value", c.Value}, {"p", c.P}, {"at_least", d.tails[i]}}
	}
	return object{
		{"dice", d.String()}, {"mean", d.Mean()}, {"min", d.Min()}, {"max", d.Max()},
		{"reading", d.Describe()}, {"notes", []string{}}, {"odds", rows},
	}
}

// csv starts each row with some cells.
func (d distribution) csv(first ...string) [][]string {
	var rows [][]string
	for i, c := range d.Odds() {
		rows = append(rows, slices.Concat(first, []string{strconv.Itoa(c.Value), number(c.P), number(d.tails[i])}))
	}
	return rows
}

// Roll shows the distribution of some dice.
func Roll(d *dice.Dice) Answer {
	dist := distributionOf(d)
	return Answer{
		blocks: func() []page.Block { return rollBlocks(dist) },
		json:   dist.json,
		csv:    func() [][]string { return append([][]string{{"value", "p", "at_least"}}, dist.csv()...) },
	}
}

// Rolls shows the distributions of several dice side by side.
func Rolls(all []*dice.Dice) Answer {
	dists := each(all, distributionOf)
	return Answer{
		blocks: func() []page.Block { return sideBySideBlocks(dists) },
		json:   func() object { return object{{"rolls", each(dists, distribution.json)}} },
		csv: func() [][]string {
			rows := [][]string{{"dice", "value", "p", "at_least"}}
			for _, d := range dists {
				rows = append(rows, d.csv(d.String())...)
			}
			return rows
		},
	}
}

func rollPercent(p float64) string {
	return (&estimate.Estimate{Value: p, Low: p, High: p, Percent: true}).Digits()
}

func rollFigure(x float64) string { return strconv.FormatFloat(math.Round(x*1e4)/1e4, 'f', -1, 64) }

// tabledTotals lists the totals that get a row, with a note if some do not.
func tabledTotals(dists ...distribution) (totals []int, note []page.Block) {
	const rarest, shortTable = 1e-6, 40
	var all []int
	for _, d := range dists {
		for _, c := range d.Odds() {
			if all = append(all, c.Value); c.P >= rarest || len(d.Odds()) <= shortTable {
				totals = append(totals, c.Value)
			}
		}
	}
	slices.Sort(all)
	slices.Sort(totals)
	if totals = slices.Compact(totals); len(totals) < len(slices.Compact(all)) {
		note = []page.Block{page.Note("Totals rarer than one in a million are left out; --json and --csv have them.")}
	}
	return totals, note
}

func rollBlocks(d distribution) []page.Block {
	const barWidth = 40
	tallest := 0.0
	for _, c := range d.Odds() {
		tallest = max(tallest, c.P)
	}
	totals, leftOut := tabledTotals(d)
	t := page.Table{Head: []string{"value", "chance", "at least", ""}}
	for _, value := range totals {
		p, atLeast := d.at(value)
		t.Add(strconv.Itoa(value), rollPercent(p), rollPercent(atLeast), strings.Repeat("█", int(math.Round(barWidth*p/tallest))))
	}
	heading := page.Heading{Level: 2, Text: fmt.Sprintf("%s: mean %s, from %d to %d", d, rollFigure(d.Mean()), d.Min(), d.Max())}
	return slices.Concat([]page.Block{heading, page.Note(d.Describe()), t}, leftOut)
}

func sideBySideBlocks(dists []distribution) []page.Block {
	summary := page.Table{Head: []string{"dice", "mean", "standard deviation", "lowest", "highest"}}
	var readings page.List
	names := each(dists, distribution.String)
	for _, d := range dists {
		highest := strconv.Itoa(d.Max())
		if d.Explodes() {
			highest = "none"
		}
		summary.Add(d.String(), rollFigure(d.Mean()), strconv.FormatFloat(d.deviation(), 'f', 2, 64), strconv.Itoa(d.Min()), highest)
		readings = append(readings, page.Item{Label: d.String(), Text: d.Describe()})
	}
	totals, leftOut := tabledTotals(dists...)
	exactly, orMore := page.Table{Head: append([]string{"exactly"}, names...)}, page.Table{Head: append([]string{"at least"}, names...)}
	for _, value := range totals {
		chances, tails := []string{strconv.Itoa(value)}, []string{strconv.Itoa(value)}
		for _, d := range dists {
			p, atLeast := d.at(value)
			chances, tails = append(chances, rollPercent(p)), append(tails, rollPercent(atLeast))
		}
		exactly.Add(chances...)
		orMore.Add(tails...)
	}
	heading := page.Heading{Level: 2, Text: strings.Join(names, ", ")}
	return slices.Concat([]page.Block{heading, readings, summary, exactly, orMore}, leftOut)
}

// RollPlot draws the chance of each total of some dice, and of at least that total.
func RollPlot(all []*dice.Dice) Plot {
	const thinTail, fewTotals = 5e-4, 40
	dists := each(all, distributionOf)
	low, high, trimmed := math.MaxInt, math.MinInt, false
	for _, d := range dists {
		for i, c := range d.Odds() {
			if d.tails[i] >= thinTail && 1-d.tails[i+1] >= thinTail || len(d.Odds()) <= fewTotals {
				low, high = min(low, c.Value), max(high, c.Value)
			}
		}
	}
	exactly := &chart.Lines{Title: "Exactly this total", XLabel: "total", YLabel: "chance", Percent: true, Steps: true}
	orMore := &chart.Lines{Title: "This total or more", XLabel: "total", YLabel: "chance", Percent: true, FromZero: true}
	point := func(value int, y float64) chart.Point { return chart.Point{X: float64(value), Y: y, Low: y, High: y} }
	for _, d := range dists {
		name := fmt.Sprintf("%s (mean %s)", d, rollFigure(d.Mean()))
		chances, tails := chart.Series{Name: name}, chart.Series{Name: name}
		bends := []int{low, high} // the curve is level between a total's successor and the next total
		for _, c := range d.Odds() {
			if c.Value < low || c.Value > high {
				trimmed = true
				continue
			}
			chances.Points, bends = append(chances.Points, point(c.Value, c.P)), append(bends, c.Value, min(c.Value+1, high))
		}
		slices.Sort(bends)
		for _, value := range slices.Compact(bends) {
			_, atLeast := d.at(value)
			tails.Points = append(tails.Points, point(value, atLeast))
		}
		exactly.Series, orMore.Series = append(exactly.Series, chances), append(orMore.Series, tails)
	}
	c := chart.Chart{Title: "The odds of " + strings.Join(each(dists, distribution.String), ", "), Subtitle: "Exact.", Panels: []chart.Panel{exactly, orMore}}
	if trimmed {
		c.Subtitle += " Less than 1 roll in 1,000 falls outside the totals shown."
	}
	return Plot{c}
}
