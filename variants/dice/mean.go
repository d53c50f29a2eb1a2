package dice

import (
	"math"
	"math/big"
	"strconv"
)

// Rounding alone would not make equal means equal: float64 noise survives in
// a mean that cancels to 0, and tips one that lies halfway between two rounded
// values. So the mean is worked out with far more digits than it is given with.
const (
	meanBits   = 192
	meanDigits = 12
	meanNoise  = 1e-24
	oddsNoise  = 1e-13

	// The cut-off would make 3d4! come to 9.99999999999 and lose to 4d4, so
	// the mean follows explosions this many times as far.
	meanDepth = 3
	oddsDepth = 2 // for a mean that comes from the odds
)

// Mean is the average total, to 12 significant digits. Dice with equal means
// give equal numbers, so means can be compared with == and >.
func (d *Dice) Mean() float64 {
	d.meanOnce.Do(func() { d.mean = d.computeMean() })
	return d.mean
}

func (d *Dice) computeMean() float64 {
	sum, noise := precise(0), meanNoise
	for _, t := range d.terms {
		part := precise(t.number)
		if t.roll != nil {
			part = t.roll.mean()
		}
		if _, isPool := t.roll.(*pool); t.roll != nil && !isPool {
			noise = oddsNoise
		}
		sum.Add(sum, part.Mul(part, precise(t.sign)))
	}
	mean, _ := sum.Float64()
	if math.Abs(mean) < noise {
		return 0
	}
	mean, _ = strconv.ParseFloat(strconv.FormatFloat(mean, 'e', meanDigits-1, 64), 64)
	return mean
}

// mean adds up each score times the number of kept dice expected to have it.
func (p *pool) mean() *big.Float {
	sum := precise(0)
	if p.kept() == 0 {
		return sum
	}
	deep := p.die
	if p.unbounded() {
		deep = p.deeper(meanDepth)
	}
	ends := p.bestFirst(deep)
	reached, keptBefore := precise(0), precise(0)
	for i, e := range ends {
		reached.Add(reached, e.chance)
		if i+1 < len(ends) && p.score(ends[i+1].value) == p.score(e.value) {
			continue
		}
		keptNow := p.meanKept(reached)
		keptHere := precise(0).Sub(keptNow, keptBefore)
		sum.Add(sum, times(keptHere, precise(p.score(e.value))))
		keptBefore = keptNow
	}
	return sum
}

// meanKept is the mean number of kept dice that are at least as good as some
// face, given the chance that one die is.
func (p *pool) meanKept(chance *big.Float) *big.Float {
	count, kept := p.count, p.kept()
	if kept == count {
		return times(precise(count), chance)
	}
	// All the kept dice are, less the shortfall when only n < kept dice get there.
	miss := precise(0).Sub(precise(1), chance)
	shortfall := precise(0)
	hits := precise(1) // count choose n, times chance to the nth
	for n := range kept {
		shortfall.Add(times(shortfall, miss), times(hits, precise(kept-n)))
		hits.Quo(times(times(hits, chance), precise(count-n)), precise(n+1))
	}
	return shortfall.Sub(precise(kept), times(shortfall, power(miss, count-kept+1)))
}

// meanOfOdds is good to about 15 digits only.
func meanOfOdds(r roll) *big.Float {
	deep := r.deepened(oddsDepth)
	low, _ := deep.extremes()
	sum, all := precise(0), precise(0)
	for i, p := range deep.spread() {
		chance := precise(0).SetFloat64(p)
		sum.Add(sum, times(chance, precise(low+i)))
		all.Add(all, chance)
	}
	return sum.Quo(sum, all)
}

func precise(n int) *big.Float { return new(big.Float).SetPrec(meanBits).SetInt64(int64(n)) }

func times(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }

func power(base *big.Float, exponent int) *big.Float {
	result := precise(1)
	for ; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			result = times(result, base)
		}
		base = times(base, base)
	}
	return result
}
