package engine

import (
	"context"
	"errors"

	"riposte/internal/heavy"
)

// ReadyFor returns the fight with the tables that Prepare gave up, if a batch is long
// enough to repay them, and otherwise as it is. Sample does this itself. It is for
// one who plays the batch in parts, and who must call release after the last.
func (f *Fight) ReadyFor(ctx context.Context, batch Batch) (ready *Fight, release func(), err error) {
	if f.missed == nil || batch.Paired || asksForTimeline(batch.Watches) {
		return f, func() {}, nil
	}
	survey, err := f.Survey(ctx)
	if err != nil {
		return nil, nil, err
	}
	ready, release, err = f.retabulated(ctx, float64(batch.Duels)*survey.Work)
	if ready == nil && err == nil {
		ready = &Fight{rules: f.rules, overflow: f.overflow, battle: f.battle} // which will not try again
		ready.survey.Survey = &survey
	}
	return ready, release, err
}

// retabulated returns the fight with tables, or nil if they would take more than so much work.
func (f *Fight) retabulated(ctx context.Context, work float64) (tabled *Fight, release func(), err error) {
	const unshared = 4 // times the work, for a duel whose every situation has a table of its own
	size, release := f.missed.size, func() {}
	if f.missed.readsHP && f.counts() == [2]int{1, 1} {
		work /= unshared
	}
	listing := min(max(quickListing, work), mostListing)
	if f.missed.inListing { // there is no telling how much more it needs, so less is risked
		listing = min(work/3, slowListing)
	}
	largest := float64(maxSize * (1 + bit(f.missed.readsHP))) // whose size is overstated
	if size > min(largest, work/sizeWork) || f.missed.inListing && listing < doubt*quickListing {
		return nil, release, nil
	}
	if release, err = heavy.KeepTables(ctx, sizeBytes*int(size)); err != nil {
		return nil, nil, err
	}
	allowed := int(min(maxSize, max(doubt*size, work/sizeWork)))
	defer func(giveBack func()) {
		if tabled == nil { // after a panic too, which the pool outlives
			giveBack()
		}
	}(release)
	g, err := tabulate(ctx, f.rules, f.rules.Setup(), listing, f.affordIfLikely(allowed, allowed))
	if err != nil {
		if errors.As(err, new(*TooLarge)) {
			err = nil
		}
		return nil, func() {}, err
	}
	made := &Fight{rules: f.rules}
	made.use(g)
	return made, release, nil
}
