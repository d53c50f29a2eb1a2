package advise

import (
	"context"
	"math"

	"riposte/engine"
	"riposte/internal/wyrand"
	"riposte/variants"
)

// rangeOfPayoffs is how far apart the ends of a fight are, of those that careless play comes to, and the score of good play.
// Its dice are always the same, so that no verdict turns on the seed.
func rangeOfPayoffs(ctx context.Context, m *variants.Matchup, score float64) (float64, error) {
	const mostFights, mostWork = 2000, 5e7
	rules, err := m.Rules()
	if err != nil {
		return 0, err
	}
	trial, err := engine.NewTrial(ctx, engine.Guided{Rules: rules}) // with no tactics, so at random
	if err != nil {
		return 0, err
	}
	defer trial.Close()
	least, most := score, score
	for fight := uint64(0); err == nil && fight < mostFights && trial.Work() < mostWork; fight++ {
		var payoff float64
		payoff, err = trial.Fight(wyrand.At(1, fight), nil)
		least, most = min(least, payoff), max(most, payoff)
	}
	// If all are alike, a loss of nothing must still be small.
	return max(most-least, 1000*noise*math.Abs(score), noise), err
}
