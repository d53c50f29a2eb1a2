package engine

import "context"

// doubt is how many times too large or small a forecast can be.
const doubt = 2

func (f *Fight) counts() [2]int {
	sides := f.rules.Setup().Sides
	return [2]int{sides[A].Count, sides[B].Count}
}

// forecast estimates the size of a group's tables. A survey seldom
// meets the rare situations that make up most of them, so it goes by the
// tables of smaller groups: each fighter more multiplies the size as the last did.
func (f *Fight) forecast(ctx context.Context) float64 {
	counts, size := f.counts(), 0.0
	for few := 2; few > 0; few-- {
		base := [2]int{max(1, min(few, counts[A]-1)), max(1, min(few, counts[B]-1))}
		each, isSure := f.sizeOfTurn(ctx, base)
		size = each * turnsOf(counts)
		for side := 0; side < 2 && each > 0 && (isSure || few == 1); side++ {
			more := base
			if more[side]++; counts[side] > base[side] {
				larger, isWhole := f.sizeOfTurn(ctx, more)
				for range counts[side] - base[side] {
					size *= larger / each
				}
				isSure = isSure && isWhole
			}
		}
		if isSure {
			break
		}
	}
	return size
}

// turnsOf is in proportion to the ways for some of each side to stand, and for one of those to have the turn.
func turnsOf(counts [2]int) float64 {
	return float64(counts[A] * counts[B] * (counts[A] + counts[B] + 2))
}

// sizeOfTurn returns the size of a smaller fight's tables for each of its turns. If even they are large, it is only that of a part.
func (f *Fight) sizeOfTurn(ctx context.Context, counts [2]int) (_ float64, isWhole bool) {
	setup, size := f.rules.Setup(), 0
	setup.Sides[A].Count, setup.Sides[B].Count = counts[A], counts[B]
	_, err := tabulate(ctx, f.rules, setup, quickListing/4, func(b *builder) error {
		// The outcomes of the rules are left out, as more fighters add few.
		if size = b.size() - resultSize*len(b.graph.results); size > quickSize/3 {
			return &TooLarge{}
		}
		return nil
	})
	return float64(size) / turnsOf(counts), err == nil
}
