package planner

import (
	"context"
	"errors"

	"riposte/engine"
	"riposte/engine/internal/tables"
	"riposte/internal/heavy"
)

// missed says about how large some tables would have been.
type missed struct {
	*engine.TooLarge
	size      float64
	readsHP   bool
	inListing bool // the rules gave up, and the size is only what had been made by then
}

func (m *missed) Unwrap() error { return m.TooLarge }

func (f *Fight) counts() [2]int {
	teams := f.rules.Setup().Teams
	return [2]int{int(teams[engine.A].To - teams[engine.A].From), int(teams[engine.B].To - teams[engine.B].From)}
}

// makeTables fails with a *missed if they are too large.
func (f *Fight) makeTables(ctx context.Context, listing float64, afford func(tables.Extent) (int, error)) (err error) {
	f.tables, f.extent, err = tables.Make(ctx, f.rules, tables.Order{Listing: listing, Afford: afford})
	if large, isLarge := errors.AsType[*engine.TooLarge](err); isLarge && !errors.As(err, new(*missed)) {
		return &missed{TooLarge: large, size: float64(sizeOf(f.extent)), readsHP: f.extent.ReadsHP, inListing: true}
	}
	return err
}

// makeQuickTables gives a group less at first, as it can be forecast from smaller ones.
func (f *Fight) makeQuickTables(ctx context.Context) error {
	counts, size := f.counts(), int(quickSize)
	hasSmaller := counts[engine.A]+counts[engine.B] > 3
	if hasSmaller {
		size /= 2
	}
	err := f.makeTables(ctx, quickListing, f.affordIfLikely(ctx, size, quickSize))
	m, isMissed := errors.AsType[*missed](err)
	switch {
	case !isMissed || m.inListing:
	case !hasSmaller || m.readsHP:
		m.size *= forecastError
	default:
		m.size = max(m.size, f.forecast(ctx))
		if m.size <= foreseenSize {
			return f.makeTables(ctx, quickListing, f.affordIfLikely(ctx, foreseenSize, quickSize))
		}
	}
	return err
}

// affordIfLikely allows tables of some size, or another if they read hit points,
// but gives up at once on those that seem sure to be larger.
func (f *Fight) affordIfLikely(ctx context.Context, size, sizeWithHP int) func(tables.Extent) (int, error) {
	return func(e tables.Extent) (int, error) {
		bytes := sizeBytes * sizeOf(e)
		if sizeOf(e) <= sizeBeforeSurvey && (!e.ReadsHP || e.Steps <= stepsBeforeSurvey) {
			return bytes, nil
		}
		survey, err := f.Survey(ctx)
		if err != nil {
			return 0, err
		}
		situations, allowed := survey.Situations, size
		if e.ReadsHP {
			situations, allowed = survey.States, sizeWithHP
		}
		if e.ReadsHP && situations > fewStates {
			situations *= hpPenalty
		}
		each := situationSize + e.Outcomes/max(1, e.Steps)
		expected := max(sizeOf(e), int(min(maxEdges, situations/surveyDuplicates))*each)
		if expected > allowed || e.Situations > maxSituations || max(e.Edges, e.Outcomes) > maxEdges {
			return 0, &missed{TooLarge: errTooManyStates, size: float64(expected), readsHP: e.ReadsHP}
		}
		return bytes, nil
	}
}

// withLargeTables returns the fight with the tables that it missed, or nil if they would take more than so much work.
func (f *Fight) withLargeTables(ctx context.Context, work float64) (tabled *Fight, release func(), err error) {
	m, release := f.missed, func() {}
	largest := float64(maxSize)
	if m.readsHP {
		largest *= forecastError // by which their size was overstated
	}
	if m.readsHP && f.counts() == [2]int{1, 1} {
		work /= unsharedBy
	}
	listing := min(max(quickListing, work), mostListing)
	if m.inListing {
		listing = min(work/3, slowListing) // so that a failure costs a third more at worst
	}
	if m.size > min(largest, work/sizeWork) || m.inListing && listing < forecastError*quickListing {
		return nil, release, nil
	}
	if survey, err := f.Survey(ctx); err != nil || m.inListing && survey.Situations/surveyDuplicates > fewStates {
		return nil, release, err // so many situations would not share the few slow lists that can be afforded
	}
	giveBack, err := heavy.KeepTables(ctx, sizeBytes*int(m.size))
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		if tabled == nil { // after a panic too, which the pool outlives
			giveBack()
		}
	}()
	allowed := int(min(maxSize, max(forecastError*m.size, work/sizeWork)))
	made := &Fight{rules: f.rules}
	err = made.makeTables(ctx, listing, f.affordIfLikely(ctx, allowed, allowed))
	switch {
	case isTooLarge(err):
		return nil, release, nil
	case err != nil:
		return nil, release, err
	}
	return made, giveBack, nil
}

// forecast estimates the size of a group's tables. A survey seldom
// meets the rare situations that make up most of them, so it goes by the
// tables of smaller groups: each fighter more multiplies the size as the last did.
func (f *Fight) forecast(ctx context.Context) float64 {
	counts, size := f.counts(), 0.0
	for few := 2; few > 0; few-- {
		base := [2]int{max(1, min(few, counts[engine.A]-1)), max(1, min(few, counts[engine.B]-1))}
		each, isSure := f.sizeOfTurn(ctx, base)
		size = each * turnsOf(counts)
		for side := 0; side < 2 && each > 0 && (isSure || few == 1); side++ {
			if counts[side] == base[side] {
				continue
			}
			more := base
			more[side]++
			larger, isWhole := f.sizeOfTurn(ctx, more)
			for range counts[side] - base[side] {
				size *= larger / each
			}
			isSure = isSure && isWhole
		}
		if isSure {
			break
		}
	}
	return size
}

// turnsOf is in proportion to the ways for some of each side to stand, and for one of those to have the turn.
func turnsOf(counts [2]int) float64 {
	a, b := counts[engine.A], counts[engine.B]
	return float64(a * b * (a + b + 2))
}

// sizeOfTurn returns the size of a smaller fight's tables for each of its turns. If even they are large,
// it is only that of a part. A forecast makes three such tables, which share one wait between them.
func (f *Fight) sizeOfTurn(ctx context.Context, counts [2]int) (_ float64, isWhole bool) {
	size := 0
	afford := func(e tables.Extent) (int, error) {
		bytes := sizeBytes * sizeOf(e)
		e.Outcomes = 0 // more fighters add few
		size = sizeOf(e)
		if size > int(quickSize)/3 {
			return 0, errTooManyStates
		}
		return bytes, nil
	}
	_, _, err := tables.Make(ctx, f.rules, tables.Order{Counts: counts, Listing: quickListing / 4, Afford: afford})
	return float64(size) / turnsOf(counts), err == nil
}
