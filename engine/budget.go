package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// Tables are the quickest way to play, but take time and memory to make. Prepare
// makes only small ones. Larger ones wait for work that will repay them (retry.go).
const (
	maxSituations = 200_000
	maxEdges      = 4_000_000

	// The size of tables is in edges. A situation, and an outcome of the rules, cost as much as several.
	resultSize         = 18
	situationSize      = 40
	maxSize            = maxEdges + situationSize*maxSituations
	quickSize          = 1_000_000 // that Prepare tries for
	foreseenSize       = 2_000_000 // or for a group, once it has a forecast
	sizeBeforeSurvey   = 80_000
	tablesBeforeSurvey = 12 // that follow hit points
	sizeBytes          = 30
	// Tables that follow hit points share nothing, and are solved more slowly
	// than a Battle is. Past a few states, they count for more than their size.
	fewStates = 8_000
	hpPenalty = 8

	// The rest are in about nanoseconds.
	quickListing = 1e8   // what the rules may spend on listing outcomes
	mostListing  = 2e9   // and for work that will repay it
	slowListing  = 1e9   // or if it was the listing alone that was too much
	briefSolving = 1.5e8 // what a Battle's solver may spend on a fight that it is not sure to finish
	sizeWork     = 100   // what tables cost to make and pack, for each unit of size
	stateWork    = 6_000 // what a Battle's solver spends on a state
	unseenStates = 2     // for each that a Survey expects, at least
)

// borrow returns rules that one goroutine can list outcomes from.
func borrow(ctx context.Context, rules Rules, listing float64) (_ Rules, release func(), err error) {
	compiled, ok := rules.(Compiled)
	if !ok {
		return rules, func() {}, nil
	}
	lent, err := compiled.Lend(ctx, listing)
	if err != nil {
		return nil, nil, err
	}
	return lent, lent.Close, nil
}

// quickTables makes tables if that takes only a moment.
func (f *Fight) quickTables(ctx context.Context) (*graph, error) {
	setup, counts := f.rules.Setup(), f.counts()
	if f.battle == nil {
		return tabulate(ctx, f.rules, setup, quickListing, affordAll)
	}
	isGroup := counts[A]+counts[B] > 3 // so that there are smaller groups to forecast from
	g, err := tabulate(ctx, f.rules, setup, quickListing, f.affordIfLikely(quickSize>>bit(isGroup), quickSize))
	missed, isMissed := errors.AsType[*tablesTooLarge](err)
	switch {
	case !isMissed || missed.inListing:
	case !isGroup || missed.readsHP:
		missed.size *= doubt
	default:
		if missed.size = max(missed.size, f.forecast(ctx)); missed.size <= foreseenSize {
			return tabulate(ctx, f.rules, setup, quickListing, f.affordIfLikely(foreseenSize, quickSize))
		}
	}
	return g, err
}

// check stops tables that are past their budget, and waits until memory can hold the others.
func (b *builder) check() error {
	if err := cmp.Or(b.ctx.Err(), b.afford(b)); err != nil {
		return err
	}
	if lent, ok := b.rules.(LentRules); ok {
		return lent.Need(sizeBytes * b.size())
	}
	return nil
}

func (b *builder) size() int {
	return b.edges + resultSize*len(b.graph.results) + situationSize*len(b.reaches)
}

func (b *builder) isPastLimits() bool {
	return len(b.reaches) > maxSituations || max(b.edges, len(b.graph.results)) > maxEdges
}

// affordAll is for rules that have only the plain player to fall back on.
func affordAll(b *builder) error {
	if b.isPastLimits() {
		return b.overBudget(fmt.Sprintf("the fight has too many different situations (the limit is %d, or %d outcomes in all)", maxSituations, maxEdges))
	}
	return nil
}

// affordIfLikely allows tables of some size, or another if they follow hit points,
// but gives up at once on those that seem sure to be larger.
func (f *Fight) affordIfLikely(size, sizeWithHP int) func(*builder) error {
	return func(b *builder) error {
		if b.size() <= sizeBeforeSurvey && (b.follows == [2]bool{} || len(b.tables) <= tablesBeforeSurvey) {
			return nil
		}
		survey, err := f.Survey(b.ctx)
		if err != nil {
			return err
		}
		situations, readsHP := survey.Situations, b.follows != [2]bool{}
		if readsHP {
			if situations = survey.States; situations > fewStates {
				situations *= hpPenalty
			}
		}
		// A survey can count one situation as several.
		expected := max(b.size(), int(min(maxEdges, situations/3))*(situationSize+len(b.graph.results)/max(1, len(b.tables))))
		if expected > []int{size, sizeWithHP}[bit(readsHP)] || b.isPastLimits() {
			return &tablesTooLarge{error: b.overBudget("the fight has too many different situations for tables"), size: float64(expected), readsHP: readsHP}
		}
		return nil
	}
}

// tablesTooLarge says about how large they would have been.
type tablesTooLarge struct {
	error
	size      float64
	readsHP   bool
	inListing bool // the rules gave up, and the size is only what had been made by then
}

func (e *tablesTooLarge) Unwrap() error { return e.error }

func (b *builder) overBudget(cause string) error {
	err := &TooLarge{Cause: cause}
	switch {
	case b.Sides[A].Count+b.Sides[B].Count > 2:
		err.Cure = "Try fewer fighters, or fewer marks that last from turn to turn"
	case b.follows != [2]bool{}:
		err.Cure = "The rules read hp_left, so each number of hit points is a situation: try fewer hit points"
	default:
		err.Cure = "Look for a mark that keeps growing, and cap it with min(...)"
	}
	return err
}
