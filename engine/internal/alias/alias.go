// Package alias builds Walker's alias tables by Vose's method: any discrete
// distribution is drawn from with one random word and one comparison.
package alias

import "math/bits"

// Column offers two outcomes. A random word's low bits choose the column. The
// word then gives Outcomes[1] if it is below Cut, and otherwise Outcomes[0].
type Column struct {
	Cut      uint64
	Outcomes [2]int
}

// New returns the table for some probabilities. Its length is a power of two.
func New(odds []float64) []Column {
	columns := make([]Column, 1<<bits.Len(uint(len(odds)-1)))
	total := 0.0
	for _, p := range odds {
		total += p
	}
	height := make([]float64, len(columns))
	var short, tall []int
	likeliest := 0
	for i := range height {
		if i < len(odds) {
			height[i] = odds[i] / total * float64(len(columns))
			if odds[i] > odds[likeliest] {
				likeliest = i
			}
		}
		if height[i] < 1 {
			short = append(short, i)
		} else {
			tall = append(tall, i)
		}
	}
	for _, i := range tall {
		columns[i].Outcomes = [2]int{i, i}
	}
	for len(short) > 0 {
		i := short[len(short)-1]
		short = short[:len(short)-1]
		// Rounding can leave a sliver unfilled; the likeliest outcome takes it.
		filler := likeliest
		if len(tall) > 0 {
			filler = tall[len(tall)-1]
			if height[filler] -= 1 - height[i]; height[filler] < 1 {
				tall, short = tall[:len(tall)-1], append(short, filler)
			}
		}
		columns[i] = Column{uint64(max(0, height[i]) * (1 << 64)), [2]int{filler, i}}
		if i >= len(odds) {
			columns[i].Outcomes[1] = filler
		}
	}
	return columns
}
