package draw

import "testing"

// Words that are evenly spaced give each total in proportion to its odds, and in order.
func TestDrawsFollowTheOdds(t *testing.T) {
	const words = 36 << 10
	for name, ways := range map[string]map[int]int{
		"2d6":           {2: 1, 3: 2, 4: 3, 5: 4, 6: 5, 7: 6, 8: 5, 9: 4, 10: 3, 11: 2, 12: 1},
		"d3-2":          {-1: 12, 0: 12, 1: 12},
		"one with gaps": {0: 18, 5: 17, 100: 1},
	} {
		var totals []int
		var odds []float64
		for total := -1; total <= 100; total++ {
			if ways[total] > 0 {
				totals, odds = append(totals, total), append(odds, float64(ways[total])/36)
			}
		}
		table := New(totals[0], totals[len(totals)-1], totals, odds)
		drawn, last := map[int]int{}, table.Lowest
		for n := range uint64(words) {
			const step = 1 << 64 / words
			total := table.Draw(n*step + step/2)
			if drawn[int(total)]++; total < last {
				t.Fatalf("%s: %d follows %d", name, total, last)
			}
			last = total
		}
		for total, n := range ways {
			if drawn[total] != n<<10 {
				t.Errorf("%s: %d comes %d times in %d, not %d", name, total, drawn[total], words, n<<10)
			}
		}
	}
}
