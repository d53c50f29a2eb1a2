package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// Tables are the quickest way to play, but only while they are small. Past a
// few thousand outcomes a Survey says whether they are likely to stay so, and
// a fight that can do without them gives them up at once if not.
const (
	maxSituations = 200_000
	maxEdges      = 4_000_000

	edgesBeforeSurvey = 6_000
	// Tables that follow hit points share nothing, and are solved more slowly
	// than a Battle is. Past a few states, they count for more than their size.
	fewStates  = 8_000
	hpPenalty  = 8
	quickEdges = 300_000

	// The rest are in about nanoseconds.
	quickListing = 1.2e8 // what the rules may spend on listing outcomes
	briefSolving = 1.5e8 // what a Battle's solver may spend on a fight that it is not sure to finish
	edgeWork     = 500   // what tables cost for each outcome
	stateWork    = 6_000 // what it spends on a state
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

// check stops tables that are past their budget, and waits until memory can hold the others.
func (b *builder) check() error {
	const situationBytes, edgeBytes, resultBytes = 900, 100, 130
	if err := cmp.Or(b.ctx.Err(), b.afford(b)); err != nil {
		return err
	}
	if lent, ok := b.rules.(LentRules); ok {
		return lent.Need(situationBytes*len(b.situations) + edgeBytes*b.edges + resultBytes*len(b.graph.results))
	}
	return nil
}

func (b *builder) size() int { return max(b.edges, len(b.graph.results)) + 4*len(b.situations) }

// affordAll is for rules that have only the plain player to fall back on.
func affordAll(b *builder) error {
	if len(b.situations) > maxSituations || b.size() > maxEdges {
		return b.overBudget(fmt.Sprintf("the fight has too many different situations (the limit is %d, or %d outcomes in all)", maxSituations, maxEdges))
	}
	return nil
}

// affordIfLikely allows tables of so many outcomes, but gives up at once on those that seem sure to need more.
func (f *Fight) affordIfLikely(edges int) func(*builder) error {
	return func(b *builder) error {
		if b.size() <= edgesBeforeSurvey {
			return nil
		}
		survey, err := f.Survey(b.ctx)
		if err != nil {
			return err
		}
		situations := survey.Situations
		if b.follows != [2]bool{} {
			if situations = survey.States; situations > fewStates {
				situations *= hpPenalty
			}
		}
		// A survey can count one situation as several.
		expected := max(b.size(), int(min(maxEdges, situations/3))*(4+len(b.graph.results)/max(1, len(b.tables))))
		if expected > edges || len(b.situations) > maxSituations {
			return &tablesTooLarge{b.overBudget("the fight has too many different situations for tables"), expected, b.follows != [2]bool{}}
		}
		return nil
	}
}

// tablesTooLarge says how large they would have been, at least.
type tablesTooLarge struct {
	error
	edges   int
	readsHP bool
}

func (e *tablesTooLarge) Unwrap() error { return e.error }

// retabulated returns the fight with tables of up to so many outcomes, or nil if they would be larger.
func (f *Fight) retabulated(ctx context.Context, listing float64, edges int) (*Fight, error) {
	if f.missed == nil || 2*f.missed.edges > edges {
		return nil, nil
	}
	g, err := tabulate(ctx, f.rules, listing, f.affordIfLikely(min(edges, maxEdges)))
	if errors.As(err, new(*TooLarge)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	tabled := &Fight{rules: f.rules}
	tabled.use(g)
	return tabled, nil
}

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
