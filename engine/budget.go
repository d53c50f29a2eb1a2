package engine

import (
	"cmp"
	"context"
	"fmt"
)

// Tables are the quickest way to play, but only while they are small. Past a
// few thousand outcomes a Survey says whether they are likely to stay so, and
// a fight that can do without them gives them up at once if not.
const (
	maxSituations = 200_000
	maxEdges      = 4_000_000

	edgesBeforeSurvey = 6_000
	fewSituations     = 2_500 // by a Survey
	quickEdges        = 250_000
	// A solver with time to spare makes tables again, larger, for this many.
	solvableSituations = 30_000

	// What the rules may spend on listing outcomes, in about nanoseconds.
	quickListing   = 1.5e8
	patientListing = 3e9

	// stateWork is about what a Battle's solver spends for each state that a
	// Survey expects, counting the many rare ones that it does not.
	stateWork    = 20_000
	leastSolving = 2e8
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

// affordUpTo allows tables of so many outcomes.
func affordUpTo(edges int) func(*builder) error {
	return func(b *builder) error {
		if len(b.situations) > maxSituations || b.size() > edges {
			return b.overBudget(fmt.Sprintf("the fight has too many different situations (the limit is %d, or %d outcomes in all)", maxSituations, edges))
		}
		return nil
	}
}

func (f *Fight) affordQuickly(b *builder) error {
	f.readsHP = b.follows != [2]bool{}
	size := b.size()
	if size <= edgesBeforeSurvey {
		return nil
	}
	survey, err := f.Survey(b.ctx)
	if err != nil {
		return err
	}
	if f.readsHP {
		survey.Situations = survey.States
	}
	if survey.Situations > fewSituations || size > quickEdges {
		return b.overBudget("the fight has too many different situations for tables")
	}
	return nil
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
