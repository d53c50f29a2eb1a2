package rating

import (
	"math"
	"slices"

	"riposte/analysis/fact"
	"riposte/internal/portable"
)

// curve is log(points) = level + power × log(price + shift). With no shift it is a
// power law, of which a cost in proportion is one. With a large one it is the steady
// growth of a level or a challenge rating.
type curve struct{ level, power, shift float64 }

func (c curve) points(price float64) float64 {
	if price+c.shift <= 0 {
		return 0
	}
	return portable.Exp(c.level + float64(c.power*portable.Log(price+c.shift)))
}

// miss is how badly a curve fits. No one fighter can add much to it.
func (c curve) miss(entries []fact.Audited) (sum float64) {
	const most = 0.4
	for _, e := range entries {
		sum += min(most, logGap(e.Points.Value, c.points(e.Price)))
	}
	return sum
}

// logGap is the size of the log of a ratio, which is infinite if either is 0.
func logGap(x, y float64) float64 {
	if min(x, y) <= 0 {
		return math.Inf(1)
	}
	return math.Abs(portable.Log(x / y))
}

// levelled returns the curve with half of the fighters above it.
func (c curve) levelled(entries []fact.Audited) curve {
	var rest []float64
	for _, e := range entries {
		if usual := c.points(e.Price); usual > 0 {
			rest = append(rest, portable.Log(e.Points.Value/usual))
		}
	}
	if len(rest) > 0 {
		c.level += median(rest)
	}
	return c
}

// fitCurve goes by medians (Theil and Sen's line), so that the mispriced do not bend it
// towards themselves. A shift must earn its place. The entries are in order of price.
func fitCurve(entries []fact.Audited) (best curve) {
	least, most, bestMiss := entries[0].Price, entries[len(entries)-1].Price, math.Inf(1)
	x, y := make([]float64, len(entries)), make([]float64, len(entries))
	for _, part := range []float64{0, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 30} {
		c := curve{shift: float64(part*(most-least)) - min(0, least)}
		if least+c.shift <= 0 {
			continue
		}
		var slopes []float64
		for i, e := range entries {
			x[i], y[i] = portable.Log(e.Price+c.shift), portable.Log(e.Points.Value)
			for j := range i {
				if x[i] != x[j] {
					slopes = append(slopes, (y[i]-y[j])/(x[i]-x[j]))
				}
			}
		}
		c.power = median(slopes)
		c = c.levelled(entries)
		miss := c.miss(entries)
		if c.shift == 0 {
			miss *= 0.85
		}
		if miss < bestMiss {
			best, bestMiss = c, miss
		}
	}
	return best
}

// isBent reports that a list shows its prices not to be in proportion: a curve fits
// clearly better, and bends far. Two or three mistakes can bend a short list, so that must bend further.
func isBent(entries []fact.Audited, straight, c curve) bool {
	const better, leastBend, bendOfFew = 0.8, 0.25, 8 // chosen on lists with planted mistakes
	if entries[0].Price < 0 || entries[len(entries)/10].Price == 0 {
		return true
	}
	var rates []float64
	for _, e := range entries {
		if e.Price > 0 {
			rates = append(rates, c.points(e.Price)/e.Price)
		}
	}
	bend := gap(slices.Min(rates), slices.Max(rates))
	return bend > max(leastBend, bendOfFew/float64(len(entries))) && c.miss(entries) < better*straight.miss(entries)
}

// scale is the points that are usual at each price that the list bears out, the cheapest first.
type scale []fact.ScalePoint

// scaleOf follows a curve over the prices that have a fighter on either side, or two of their own.
// Where many fighters have a price, or one near it, their own median counts for more than the curve's shape.
func scaleOf(entries []fact.Audited, c curve) (s scale) {
	const enoughAlike, enoughNear, longList = 5, 11, 30
	var counts []float64
	for from, to := 0, 0; from < len(entries); from = to {
		price := entries[from].Price
		for to < len(entries) && entries[to].Price == price {
			to++
		}
		if to == 1 || from == len(entries)-1 {
			continue
		}
		local := c
		if near := max(enoughNear, len(entries)/8); to-from >= enoughAlike {
			local = c.levelled(entries[from:to])
		} else if len(entries) >= longList {
			first := min(max(0, (from+to-near)/2), len(entries)-near)
			local = c.levelled(entries[first : first+near])
		}
		s = append(s, fact.ScalePoint{Price: price, Points: local.points(price)})
		counts = append(counts, float64(to-from))
	}
	s.smooth(counts)
	return s
}

// smooth gives neighbours whose points fall as the price rises their mean, by how many fighters each has.
func (s scale) smooth(counts []float64) {
	type run struct {
		from       int
		sum, count float64
	}
	var runs []run
	for i, p := range s {
		r := run{i, float64(p.Points * counts[i]), counts[i]}
		for n := len(runs) - 1; n >= 0 && runs[n].sum/runs[n].count > r.sum/r.count; n-- {
			r, runs = run{runs[n].from, runs[n].sum + r.sum, runs[n].count + r.count}, runs[:n]
		}
		runs = append(runs, r)
		for j := r.from; j <= i; j++ {
			s[j].Points = significant(r.sum/r.count, 4)
		}
	}
}

// price returns the price at which some points are usual, or the end that they are beyond: -1 or 1.
func (s scale) price(points float64) (price float64, beyond int) {
	switch i := slices.IndexFunc(s, func(p fact.ScalePoint) bool { return p.Points >= points }); {
	case i < 0:
		return s[len(s)-1].Price, 1
	case s[i].Points == points:
		return s[i].Price, 0
	case i == 0:
		return s[0].Price, -1
	default:
		part := (points - s[i-1].Points) / (s[i].Points - s[i-1].Points)
		return s[i-1].Price + float64(part*(s[i].Price-s[i-1].Price)), 0
	}
}

// step returns the price whose usual points are nearest to some, or the end that they are half a step beyond.
func (s scale) step(points float64) (price float64, beyond int) {
	nearest := 0
	for i, p := range s {
		if logGap(p.Points, points) < logGap(s[nearest].Points, points) {
			nearest = i
		}
	}
	first, last := s[0], s[len(s)-1]
	if halfStep := logGap(first.Points, last.Points) / float64(2*(len(s)-1)); logGap(s[nearest].Points, points) > halfStep {
		if points > last.Points {
			return last.Price, 1
		} else if points < first.Points {
			return first.Price, -1
		}
	}
	return s[nearest].Price, 0
}
