package rating

import (
	"cmp"
	"math"
	"slices"

	"riposte/analysis/fact"
	"riposte/internal/portable"
)

const (
	// A price is wrong if it is off by a factor that is unusual in its list: 2.5 standard
	// deviations, each taken as 1.48 median misses. But 15% is never wrong, and double always is.
	// A short list cannot show what is usual, so against proportion it takes less: from 20%, and 1% more for every so many fighters.
	fightersPerPercent    = 1.5
	unusual               = 2.5 * 1.48
	leastError, mostError = 1.15, 2.0
	// Under this rank correlation, prices say too little of points to be judged one by one.
	leastCorrelation = 0.35
)

// audit sets the designer's prices against the points: in proportion, unless the list shows otherwise.
func audit(stat string, fighters []fighter) *fact.Audit {
	const fewest = 4
	a, noise := &fact.Audit{Stat: stat}, map[string]float64{}
	var prices, points []float64
	for _, f := range fighters {
		if f.hasPrice {
			a.Entries = append(a.Entries, fact.Audited{Name: f.Name, Price: f.price, Points: f.Points})
			prices, points, noise[f.Name] = append(prices, f.price), append(points, f.Points.Value), f.noise
		} else {
			a.Missing = append(a.Missing, f.Name)
		}
	}
	steps := slices.Compact(slices.Sorted(slices.Values(prices)))
	if a.TooFew = len(a.Entries) < fewest || len(steps) < 2; a.TooFew {
		return a
	}
	slices.SortStableFunc(a.Entries, func(x, y fact.Audited) int { return cmp.Compare(x.Price, y.Price) })
	a.Correlation = rankCorrelation(prices, points)
	c, straight := fitCurve(a.Entries), curve{power: 1}.levelled(a.Entries)
	if a.Correlation < leastCorrelation || c.power <= 0 {
		return a
	}
	if a.Proportional = !isBent(a.Entries, straight, c); a.Proportional {
		c, a.Rate = straight, significant(straight.points(1), 4)
		for _, price := range steps {
			a.Scale = append(a.Scale, fact.ScalePoint{Price: price, Points: significant(c.points(price), 4)})
		}
	} else if a.Scale = scaleOf(a.Entries, c); len(a.Scale) < 2 {
		a.Scale, a.TooFew = nil, true
		return a
	}
	offs := make([]float64, len(a.Entries))
	for i := range a.Entries {
		e := &a.Entries[i]
		e.Usual = significant(c.points(e.Price), 4)
		if at := slices.IndexFunc(a.Scale, func(p fact.ScalePoint) bool { return p.Price == e.Price }); at >= 0 {
			e.Usual = a.Scale[at].Points
		}
		offs[i] = min(logGap(e.Points.Value, e.Usual), 10)
	}
	a.Typical = significant(portable.Exp(median(offs)), 3)
	n, scatter, most := float64(len(offs)), median(offs), mostError
	if a.Proportional {
		most = min(most, 1.2+n/(100*fightersPerPercent))
	} else {
		scatter *= n / max(n/2, n-3) // a curve's three numbers hide some of it
	}
	a.Limit = significant(min(most, max(leastError, portable.Exp(unusual*scatter))), 3)
	isWhole := !slices.ContainsFunc(steps, func(price float64) bool { return price != math.Round(price) })
	for i := range a.Entries {
		judge(a, &a.Entries[i], noise[a.Entries[i].Name], !a.Proportional && 2*len(steps) <= len(a.Entries), isWhole)
	}
	slices.SortStableFunc(a.Entries, func(x, y fact.Audited) int {
		order := cmp.Compare(logGap(y.Points.Value, y.Usual), logGap(x.Points.Value, x.Usual))
		if x.IsWrong() != y.IsWrong() {
			order = map[bool]int{true: -1, false: 1}[x.IsWrong()]
		}
		return order
	})
	return a
}

// judge gives a price its verdict. On a coarse scale, such as levels, a fighter belongs on the nearest step.
func judge(a *fact.Audit, e *fact.Audited, noise float64, isCoarse, isWhole bool) {
	points, s := e.Points.Value, scale(a.Scale)
	isOff := func() bool { return logGap(points, e.Usual) > max(portable.Log(a.Limit), noise) }
	if a.Proportional {
		e.Fair = points / a.Rate
	} else {
		e.Fair, e.Beyond = s.price(points)
	}
	e.Fair, e.Deal = significant(e.Fair, 3), fact.FairDeal
	if !isOff() {
		return
	}
	// Past an end of the scale, all that is known is that points do not fall as the price rises.
	if first, last := s[0], s[len(s)-1]; e.Price < first.Price || e.Price > last.Price {
		end := map[bool]fact.ScalePoint{true: first, false: last}[e.Price < first.Price]
		if e.Usual = end.Points; (points > end.Points) == (e.Price > end.Price) || !isOff() && logGap(e.Price, end.Price) <= portable.Log(a.Limit) {
			e.Deal = fact.Unjudged
			return
		}
	}
	if isCoarse {
		e.Fair, e.Beyond = s.step(points)
	} else if isWhole && e.Beyond == 0 && math.Abs(e.Fair-e.Price) < 0.75 {
		return // no other whole number would be clearly better
	}
	switch {
	case e.Beyond == 0 && e.Fair == e.Price, e.Beyond < 0 && e.Price == 0: // nothing is cheaper than free
	case e.Beyond > 0 || e.Beyond == 0 && e.Fair > e.Price:
		e.Deal = fact.Bargain
	default:
		e.Deal = fact.Overpriced
	}
}

// rankCorrelation is Spearman's, with equal values sharing their ranks.
func rankCorrelation(x, y []float64) float64 {
	centred := func(values []float64) []float64 {
		ranks := make([]float64, len(values))
		for i, v := range values {
			for _, other := range values {
				ranks[i] += float64(cmp.Compare(v, other))
			}
		}
		return ranks
	}
	x, y = centred(x), centred(y)
	return portable.Dot(x, y) / math.Sqrt(max(1, portable.Dot(x, x)*portable.Dot(y, y)))
}
