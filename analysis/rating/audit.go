package rating

import (
	"cmp"
	"math"
	"slices"

	"riposte/analysis/fact"
	"riposte/internal/portable"
)

// leastError is the factor by which a fighter's points must be off the scale to be listed.
const leastError = 1.15

// scale is the curve log(points) = level + power × log(price + shift). With no
// shift it is a power law, of which a cost in proportion is one. With a large one
// it is the steady growth of a level or a challenge rating.
type scale struct{ level, power, shift float64 }

func (s scale) points(price float64) float64 {
	return portable.Exp(s.level + float64(s.power*portable.Log(price+s.shift)))
}

func (s scale) price(points float64) float64 {
	return portable.Exp((portable.Log(points)-s.level)/s.power) - s.shift
}

// fitScale goes by medians (Theil and Sen's line), so that the mispriced do not
// bend the scale towards themselves. A shift must earn its place.
func fitScale(entries []fact.Audited, least, most float64) (best scale) {
	bestMiss := math.Inf(1)
	x, y, rest := make([]float64, len(entries)), make([]float64, len(entries)), make([]float64, len(entries))
	for _, part := range []float64{0, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 30} {
		s := scale{shift: float64(part*(most-least)) - min(0, least)}
		if least+s.shift <= 0 {
			continue
		}
		var slopes []float64
		for i, e := range entries {
			x[i], y[i] = portable.Log(e.Price+s.shift), portable.Log(e.Points.Value)
			for j := range i {
				if x[i] != x[j] {
					slopes = append(slopes, (y[i]-y[j])/(x[i]-x[j]))
				}
			}
		}
		s.power = median(slopes)
		for i := range rest {
			rest[i] = y[i] - float64(s.power*x[i])
		}
		s.level = median(rest)
		miss := 0.0
		for _, r := range rest {
			miss += min(math.Abs(r-s.level), 0.4)
		}
		if s.shift == 0 {
			miss *= 0.85
		}
		if miss < bestMiss {
			best, bestMiss = s, miss
		}
	}
	return best
}

// concordance is the part of the pairs with different prices in which the dearer has more points.
func concordance(entries []fact.Audited) float64 {
	var agree, pairs float64
	for i, e := range entries {
		for _, other := range entries[:i] {
			if e.Price != other.Price {
				pairs++
				if e.Price > other.Price == (e.Points.Value > other.Points.Value) {
					agree++
				}
			}
		}
	}
	return agree / pairs
}

func audit(stat string, fighters []fighter) *fact.Audit {
	const fewest, leastConcordance = 4, 0.62
	a := &fact.Audit{Stat: stat}
	var prices []float64
	for _, f := range fighters {
		if f.hasPrice {
			a.Entries = append(a.Entries, fact.Audited{Name: f.Name, Price: f.price, Points: f.Points})
			prices = append(prices, f.price)
		} else {
			a.Missing = append(a.Missing, f.Name)
		}
	}
	slices.Sort(prices)
	prices = slices.Compact(prices)
	a.TooFew = len(a.Entries) < fewest || len(prices) < 2
	if a.TooFew || concordance(a.Entries) < leastConcordance {
		return a
	}
	least, most := prices[0], prices[len(prices)-1]
	s := fitScale(a.Entries, least, most)
	if s.power <= 0 {
		return a
	}
	var rates []float64
	for _, price := range prices {
		a.Scale = append(a.Scale, fact.ScalePoint{Price: price, Points: significant(s.points(price), 4)})
		rates = append(rates, price/s.points(price))
	}
	a.Proportional = least > 0 && slices.Max(rates) < 1.25*slices.Min(rates)
	// The curve is itself unsure, the more so the fewer and the more scattered its fighters.
	offs := make([]float64, len(a.Entries))
	for i, e := range a.Entries {
		offs[i] = math.Abs(portable.Log(e.Points.Value / s.points(e.Price)))
	}
	margin := portable.Exp(4 * median(offs) / math.Sqrt(float64(len(offs))))
	// On a scale of a few steps, such as levels, a fighter belongs on the nearest.
	isCoarse := 2*len(prices) <= len(a.Entries)
	for i := range a.Entries {
		e := &a.Entries[i]
		e.Usual = significant(s.points(e.Price), 4)
		e.Fair = significant(max(min(0, least), s.price(e.Points.Value)), 3)
		e.Deal = fact.FairDeal
		low, high := e.Usual/leastError, e.Usual*leastError
		if at := slices.Index(prices, e.Price); isCoarse {
			step := func(other int) float64 {
				if other < 0 || other == len(prices) {
					other = 2*at - other // at an end, the step inwards stands for the one outwards
				}
				return math.Sqrt(1 + gap(a.Scale[other].Points, e.Usual))
			}
			low, high = min(low, e.Usual/step(at-1)), max(high, e.Usual*step(at+1))
		}
		switch {
		case e.Points.Value > high && e.Points.Low > e.Usual*margin:
			e.Deal = fact.Bargain
		case e.Points.Value < low && e.Points.High < e.Usual/margin:
			e.Deal = fact.Overpriced
		}
	}
	slices.SortStableFunc(a.Entries, func(x, y fact.Audited) int {
		return cmp.Compare(gap(y.Points.Value, y.Usual), gap(x.Points.Value, x.Usual))
	})
	return a
}
