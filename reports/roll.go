package reports

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/reports/internal/page"
	"riposte/variants/dice"
)

// Roll shows the distribution of some dice.
func Roll(d *dice.Dice) Answer {
	odds := d.Odds()
	atLeast, sum := make([]float64, len(odds)), 0.0
	for i := len(odds) - 1; i >= 0; i-- {
		sum += odds[i].P
		atLeast[i] = min(1, sum)
	}
	atLeast[0] = 1
	return Answer{
		blocks: func() []page.Block { return rollBlocks(d, atLeast) },
		json: func() object {
			rows := make([]object, len(odds))
			for i, c := range odds {
				rows[i] = object{{"value", c.Value}, {"p", c.P}, {"at_least", atLeast[i]}}
			}
			return object{{"dice", d.String()}, {"mean", d.Mean()}, {"min", d.Min()}, {"max", d.Max()}, {"odds", rows}}
		},
		csv: func() [][]string {
			rows := [][]string{{"value", "p", "at_least"}}
			for i, c := range odds {
				rows = append(rows, []string{strconv.Itoa(c.Value), number(c.P), number(atLeast[i])})
			}
			return rows
		},
	}
}

func rollBlocks(d *dice.Dice, atLeast []float64) []page.Block {
	const barWidth, rarest, shortTable = 40, 1e-6, 40
	percent := func(p float64) string { return (&analysis.Estimate{Value: p, Low: p, High: p, Percent: true}).Digits() }
	odds, tallest := d.Odds(), 0.0
	for _, c := range odds {
		tallest = max(tallest, c.P)
	}
	t := page.Table{Head: []string{"value", "chance", "at least", ""}}
	for i, c := range odds {
		if c.P >= rarest || len(odds) <= shortTable {
			t.Add(strconv.Itoa(c.Value), percent(c.P), percent(atLeast[i]), strings.Repeat("█", int(math.Round(barWidth*c.P/tallest))))
		}
	}
	blocks := []page.Block{page.Heading{Level: 2, Text: fmt.Sprintf("%s: mean %s, from %d to %d", d, strconv.FormatFloat(math.Round(d.Mean()*1e4)/1e4, 'f', -1, 64), d.Min(), d.Max())}, t}
	if len(t.Rows) < len(odds) {
		blocks = append(blocks, page.Note("Totals rarer than one in a million are left out; --json and --csv have them."))
	}
	return blocks
}
