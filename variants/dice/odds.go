package dice

import "slices"

// Chance is the probability P of one total.
type Chance struct {
	Value int
	P     float64
}

// negligible is the least chance that is tracked. Not far below it a float64
// loses its digits, and arithmetic on it gets many times slower.
const negligible = 1e-300

// Odds lists the possible totals in ascending order, with chances that are
// above 0 and sum to 1. Totals too unlikely for a float64, such as all ones on
// 1000d6, are left out. The slice is shared: callers must not change it.
func (d *Dice) Odds() []Chance {
	d.oddsOnce.Do(func() { d.odds = d.computeOdds() })
	return d.odds
}

// A spread holds the chances of consecutive totals, from the lowest possible.
type spread []float64

func (d *Dice) computeOdds() []Chance {
	total := spread{1}
	for _, t := range d.terms {
		// A term with one outcome only shifts the total, and min has that.
		if low, high := t.extremes(); low == high {
			continue
		}
		s := t.roll.spread()
		if t.sign < 0 {
			slices.Reverse(s)
		}
		total = total.plus(s)
	}
	sum := 0.0
	for _, p := range total {
		sum += p
	}
	odds := make([]Chance, 0, len(total))
	for i, p := range total {
		if p > 0 {
			odds = append(odds, Chance{d.min + i, p / sum})
		}
	}
	return slices.Clip(odds)
}

func (p *pool) spread() spread {
	low, high := p.low, p.high
	ranks := p.ranks()
	for i := range ranks {
		ranks[i].Value -= low
	}
	if p.kept() < p.count {
		return keptSpread(ranks, high-low, p.count, p.kept())
	}
	die := make(spread, high-low+1)
	for _, r := range ranks {
		die[r.Value] += r.P
	}
	total := die
	for range p.count - 1 {
		total = total.plus(die)
	}
	return total
}

// possible gives the lowest and highest totals that have any chance, where the first is for lowest.
func (s spread) possible(lowest int) (low, high int) {
	low, high = 0, len(s)-1
	for s[low] == 0 {
		low++
	}
	for s[high] == 0 {
		high--
	}
	return lowest + low, lowest + high
}

// plus is the spread of the sum of two independent totals.
func (s spread) plus(other spread) spread {
	if len(other) > len(s) {
		s, other = other, s // the inner loop is the one to make long
	}
	sum := make(spread, len(s)+len(other)-1)
	for i, p := range other {
		sum[i:].add(s, p)
	}
	return sum
}

// add adds weight times each chance of other to the start of s.
func (s spread) add(other spread, weight float64) {
	if weight < negligible {
		return
	}
	least := negligible / weight
	s = s[:len(other)]
	for i, p := range other {
		if p >= least {
			s[i] += float64(p * weight)
		}
	}
}
