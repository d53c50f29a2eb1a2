package rating

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/stats"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/engine"
	"riposte/internal/portable"
)

// measureDamage finds what each fighter deals in a round, and how many turns of a foe it
// can stand, against the same foes as all the rest.
func (r *rater) measureDamage(ctx context.Context) error {
	const kinds, crowd, rounds = 10, 3, 3
	foes := space.Thin(r.model.ranked(r.pool), kinds)
	r.lab.Progress.Begin("damage", len(r.pool))
	return r.lab.Pool.Each(ctx, len(r.pool), func(i int) error {
		defer r.lab.Progress.Advance(1)
		f, own := &r.roster[r.pool[i]], team{r.pool[i]}
		var dealt, taken float64
		for _, foe := range foes {
			out, err := r.damageBy(ctx, own, slices.Repeat(team{foe}, crowd), rounds)
			in, otherErr := r.damageBy(ctx, team{foe}, own, 1)
			if err := cmp.Or(err, otherErr); err != nil {
				return err
			}
			dealt, taken = dealt+out/float64(len(foes)), taken+in/float64(len(foes))
		}
		_, hp := metrics.Owner{Side: engine.A}.Strength(f.matchup)
		f.Damage, f.turns = significant(dealt, 3), hp/max(1e-9, taken)+0.5 // half of the last turn is wasted
		return nil
	})
}

// damageBy returns what a lone fighter deals in each of its first rounds. It goes first, so it acts in every round that begins.
func (r *rater) damageBy(ctx context.Context, own, foes team, rounds int) (float64, error) {
	q := r.q.With(space.Setting("a.team", r.spell(own)), space.Setting("b.team", r.spell(foes)),
		space.Setting("fight.initiative", "a"), space.Setting("fight.max_rounds", rounds))
	q.Duels, q.Stream = max(64, 2*r.fights), fmt.Sprint("damage ", own, foes)
	played, err := r.lab.PlayFew(ctx, q)
	return played.Total(engine.Measure{Kind: engine.Damage, Side: engine.A}) / max(1, played.Total(engine.Measure{Kind: engine.Rounds})), err
}

// fitPair returns a rater whose fighters each have two numbers. Who wins cannot tell hitting
// from lasting, only that fighters differ in them, so the fit stays near the damage that each deals and can stand.
func (r *rater) fitPair(ctx context.Context) (*rater, error) {
	const mostTilt = 2 // for one that fights by other means than damage
	tilts, all := make([]float64, len(r.roster)), []float64{}
	for _, f := range r.pool {
		tilts[f] = float64(portable.Log(max(1e-9, r.roster[f].Damage)/r.roster[f].turns) / 2)
		all = append(all, tilts[f])
	}
	usual := median(all)
	for _, f := range r.pool {
		tilts[f] = snap(min(mostTilt, max(-mostTilt, tilts[f]-usual)))
	}
	const clearGain = 10 // in the log of the likelihood, for a rule that is harder to use
	pair, least := new(*r), math.Inf(1)
	for _, shelter := range []float64{1, 0.5, 0} {
		m, err := r.model.tilted(tilts, shelter).refit(ctx, r.fitted, 20)
		if err != nil {
			return nil, err
		}
		if loss := m.loss(r.fitted); loss < least-clearGain {
			pair.model, least = m, loss
		}
	}
	return pair, nil
}

// offerPair gives each fighter two numbers, and checks them as the points were.
func (r *rater) offerPair(ctx context.Context, fresh []*bout, base int) error {
	const clearlyBetter = 0.9
	pair, err := r.fitPair(ctx)
	if err != nil {
		return err
	}
	forecast := pair.forecast(fresh)
	even := pair.evenBouts("check of two", r.pool)
	r.lab.Progress.Begin("check of two numbers", len(even))
	if err := r.play(ctx, "check of two", even, r.checkFights(), r.lab.Progress.Advance); err != nil {
		return err
	}
	r.result.Pair = &fact.Pair{
		Shelter: pair.model.shelter, Check: pair.fairness(even), Forecast: forecast,
		IsBetter: forecast.Mean <= clearlyBetter*r.result.Forecast.Mean && forecast.Median <= r.result.Forecast.Median,
	}
	// The fights say little of a tilt, so its interval must count the guess, which the sandwich does not.
	doubt, n := pair.model.uncertainty(r.fitted), len(r.roster)+1
	baseHitting, baseLasting := pair.model.numbers(base)
	for _, f := range r.pool {
		number := func(value, sign float64) *estimate.Estimate {
			se := doubt.of([]partial{{f, 1}, {n + f, sign}, {base, -1}, {n + base, -sign}})
			return within(value*r.roster[base].Points.Value, stats.Z*se)
		}
		hitting, lasting := pair.model.numbers(f)
		r.roster[f].Hitting, r.roster[f].Lasting = number(hitting/baseHitting, 1), number(lasting/baseLasting, -1)
	}
	return nil
}
