// Package alias builds Walker's alias tables by Vose's method: any discrete
// distribution is drawn from with one random word and one comparison.
package alias

import "math/bits"

// Column offers two outcomes. A random word's top bits choose the column. The
// word then gives Outcomes[0] if it is below Cut, and otherwise Outcomes[1].
type Column struct {
	Cut      uint64
	Outcomes [2]int
}

// Shift returns how far to shift a random word right to get its column, in a
// table of n outcomes.
func Shift(n int) int { return 64 - max(1, bits.Len(uint(n-1))) }

// New returns the table for some probabilities.
func New(odds []float64) []Column {
	shift := Shift(len(odds))
	columns := make([]Column, 1<<(64-shift))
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
		columns[i] = Column{uint64(i)<<shift + uint64(max(0, height[i])*float64(uint64(1)<<shift)), [2]int{i, filler}}
		if i >= len(odds) {
			columns[i].Outcomes[0] = filler
		}
	}
	return columns
}
