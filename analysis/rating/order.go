package rating

import (
	"context"
	"math"
	"slices"

	"riposte/analysis"
)

// measureOrder finds how much the marching order of two even teams moves their fights,
// beyond the noise of the dice. Under some rules it is everything, and under others nothing.
func (r *rater) measureOrder(ctx context.Context) error {
	const matchups, fights = 48, 24
	var bouts []*bout
	for _, b := range r.closeBouts("order", matchups, nil, r.fittingBout) {
		if b.teams[0].isMixed() || b.teams[1].isMixed() {
			bouts = append(bouts, b, &bout{teams: b.teams})
		}
	}
	if len(bouts) == 0 {
		return nil
	}
	if err := r.play(ctx, "order", bouts, fights, analysis.Unwatched); err != nil {
		return err
	}
	var excess []float64
	for pair := range slices.Chunk(bouts, 2) {
		if x, y := pair[0], pair[1]; !x.isStalled() && !y.isStalled() {
			mean, apart := float64((x.share()+y.share())/2), x.share()-y.share()
			// Each is the mean of two orders, so their difference varies as much as one order of the two counts for.
			excess = append(excess, float64(apart*apart)-float64(mean*(1-mean)*(1/x.decided()+1/y.decided())))
		}
	}
	if len(excess) > 1 {
		if mean, se := meanOf(excess); mean > 1.5*se {
			r.orderVariance = mean
		}
	}
	return nil
}

// orders is how many marching orders share some fights, so that the luck of
// the order is well under that of the dice. It is even, for the two ways round.
func (r *rater) orders(fights int64) int64 {
	const diceVariance, mostPairs = 0.25, 32 // setting a matchup up takes as long as some ten fights
	return 2 * max(1, min(fights/2, mostPairs, int64(math.Ceil(float64(fights)*r.orderVariance/diceVariance))))
}
