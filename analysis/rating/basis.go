package rating

import (
	"context"
	"fmt"
	"slices"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/internal/portable"
)

// ways are the settings that every rule set has and that bear on points, with the values to try.
var ways = []struct {
	name          string
	paths, values []string
}{
	{"both.targeting", []string{"a.targeting", "b.targeting"}, []string{"random", "weakest", "first"}},
	{"fight.turns", []string{"fight.turns"}, []string{"sides", "fighters", "alternate"}},
}

// inUse lists the values that some paths have among the fighters.
func (r *rater) inUse(paths []string) (values []string) {
	for _, path := range paths {
		for _, f := range r.pool {
			if value := r.roster[f].matchup.Value(path).String(); !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}

// findBasis rates a few fighters from across the range under other targeting and
// orders of turns, and notes each way of playing that clearly changes their points.
func (r *rater) findBasis(ctx context.Context) error {
	const panelSize, mostOthers = 8, 2
	basis := &r.result.Basis
	basis.Targeting, basis.Turns = r.inUse(ways[0].paths), r.inUse(ways[1].paths)[0]
	panel := space.Thin(r.model.ranked(r.pool), panelSize)
	r.lab.Progress.Begin("other ways to play", 1+mostOthers*len(ways))
	now, err := r.rateAgain(ctx, panel, nil)
	if err != nil {
		return err
	}
	for _, way := range ways {
		used := r.inUse(way.paths)
		others := slices.DeleteFunc(slices.Clone(way.values), func(v string) bool { return slices.Equal(used, []string{v}) })
		for _, value := range others[:mostOthers] {
			var settings []configs.Setting
			for _, path := range way.paths {
				settings = append(settings, space.Setting(path, value))
			}
			// Some rules cannot be played in every way, and then their points do not rest on it.
			if other, err := r.rateAgain(ctx, panel, settings); err == nil {
				if shift, isClear := now.shiftTo(other); isClear {
					shift.Setting = space.Setting(way.name, value)
					basis.Shifts = append(basis.Shifts, shift)
				}
			}
		}
	}
	return ctx.Err()
}

// rateAgain fits the points of a few fighters among themselves, under some more settings.
func (r *rater) rateAgain(ctx context.Context, panel []int, settings []configs.Setting) (*rater, error) {
	defer r.lab.Progress.Advance(1)
	const rounds = 2
	some := &rater{effort: r.effort, lab: r.lab, q: r.q.With(settings...)}
	var params []float64
	for i, f := range panel {
		some.roster, some.pool, params = append(some.roster, r.roster[f]), append(some.pool, i), append(params, r.model.params[f])
	}
	some.model = newModel(len(panel)).with(append(params, r.model.params[len(r.roster)]))
	for round := range rounds {
		stream := fmt.Sprint("again ", round)
		bouts := some.closeBouts(stream, 12*r.perFighter, nil, some.fittingBout)
		err := some.play(ctx, stream, bouts, max(2, r.fights/4), analysis.Unwatched)
		if some.fitted = append(some.fitted, bouts...); err == nil {
			some.model, err = some.model.refit(ctx, some.fitted, 30)
		}
		if err != nil {
			return nil, err
		}
	}
	return some, nil
}

// shiftTo finds the two fighters whose worth beside each other most surely differs under another rating.
func (r *rater) shiftTo(other *rater) (shift fact.Shift, isClear bool) {
	const leastFactor, sure = 1.2, 3.7 // standard errors, as some hundred pairs are looked at
	before, after, best := r.model.spread(r.fitted), other.model.spread(other.fitted), 0.0
	for _, f := range r.pool {
		for _, g := range r.pool {
			change := other.model.params[f] - other.model.params[g] - r.model.params[f] + r.model.params[g]
			se := portable.Hypot(before.between(f, g), after.between(f, g))
			if margin := change - float64(sure*se); margin > best && change > portable.Log(leastFactor) {
				best, shift = margin, fact.Shift{Gains: r.roster[f].Name, Beside: r.roster[g].Name, Factor: significant(portable.Exp(change), 2)}
			}
		}
	}
	return shift, best > 0
}
