package dice

// keptSpread is the spread of the sum of the best kept of count dice. The
// ranks come best first and score from 0 to top.
//
// It deals the dice out rank by rank. Given that a die is no better than the
// rank at hand, it lands on it with a fixed chance, so the number that land is
// binomial; equal dice need no special care. Once enough dice have landed the
// rest cannot matter.
func keptSpread(ranks []Chance, top, count, kept int) spread {
	// Summed from the far end, so that small tails keep their digits.
	noBetter := make([]float64, len(ranks)+1)
	for i := len(ranks) - 1; i >= 0; i-- {
		noBetter[i] = noBetter[i+1] + ranks[i].P
	}

	// sums[n] is the chance of each sum with n dice dealt; sums[kept] is final.
	sums := make([]spread, kept+1)
	for n := range sums {
		sums[n] = make(spread, n*top+1)
	}
	sums[0][0] = 1

	scratch := make([]float64, count+1)
	low, high := ranks[0].Value, ranks[0].Value // of the scores dealt so far
	for i, rank := range ranks {
		// Downwards, so that no die dealt to this rank is dealt again.
		for n := kept - 1; n >= 0; n-- {
			lands := scratch[:count-n+1]
			binomial(lands, rank.P, noBetter[i+1])
			wanted := kept - n
			for _, p := range lands[wanted+1:] {
				lands[wanted] += p
			}
			from := sums[n][n*low : n*high+1]
			for landed := 1; landed <= wanted; landed++ {
				sums[n+landed][n*low+landed*rank.Value:].add(from, lands[landed])
			}
			from.scale(lands[0])
		}
		low, high = min(low, rank.Value), max(high, rank.Value)
	}
	return sums[kept]
}

func (s spread) scale(weight float64) {
	least := negligible / weight
	for i, p := range s {
		if p >= least {
			s[i] = p * weight
		} else {
			s[i] = 0
		}
	}
}

// binomial sets chances[k] to the chance of k hits in len(chances)-1 tries, at
// odds of hit to miss. Working outwards from the likeliest count avoids both
// huge coefficients and a first term that underflows.
func binomial(chances []float64, hit, miss float64) {
	clear(chances)
	tries := len(chances) - 1
	peak := min(int(float64(tries+1)*hit/(hit+miss)), tries)
	chances[peak] = 1
	sum := 1.0
	for k := peak; k < tries && chances[k] > negligible; k++ {
		chances[k+1] = float64(chances[k] * (float64(tries-k) * hit / (float64(k+1) * miss)))
		sum += chances[k+1]
	}
	for k := peak; k > 0 && chances[k] > negligible; k-- {
		chances[k-1] = float64(chances[k] * (float64(k) * miss / (float64(tries-k+1) * hit)))
		sum += chances[k-1]
	}
	spread(chances).scale(1 / sum)
}
