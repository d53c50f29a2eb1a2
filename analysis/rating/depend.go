package rating

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/fact"
)

// findDependents names the fighters whose worth depends on their company or their foes.
//
// Any fighter seems to, if its foes do: a guard does well against two healers and
// badly against five. So each is measured among the plainest fighters alone. Those
// may be too few to make a crowd, so the suspects that pass are tried again, the
// oddest first, among all that have not been named.
func (r *rater) findDependents(ctx context.Context) error {
	bouts := r.closeBouts("plain", r.perFighter*max(2*fewFighters, len(r.pool)), nil, r.fewKindsBout)
	r.lab.Progress.Begin("plain fighters", len(bouts))
	if err := r.play(ctx, "plain", bouts, max(2, r.fights/2), r.lab.Progress.Advance); err != nil {
		return err
	}
	plain, suspects, err := r.plainest(ctx, bouts)
	if err != nil {
		return err
	}
	if len(suspects) == 0 {
		plain.model = r.model // of the same fighters, and from far more fights
	}
	found := make([][]fact.Dependent, len(r.roster))
	oddest := slices.Concat(suspects, plain.pool)
	if len(oddest) > r.examined {
		oddest, r.result.Examined = oddest[:r.examined], r.examined
	}
	r.lab.Progress.Begin("company and foes", len(oddest)+len(suspects))
	err = r.lab.Pool.Each(ctx, len(oddest), func(i int) (err error) {
		defer r.lab.Progress.Advance(1)
		found[oddest[i]], err = plain.examine(ctx, oddest[i])
		return err
	})
	for _, f := range suspects {
		unnamed := slices.DeleteFunc(slices.Clone(r.pool), func(f int) bool { return found[f] != nil })
		if err == nil && found[f] == nil && len(unnamed) >= fewestPlain {
			if !slices.Equal(plain.pool, unnamed) {
				plain, _, err = r.among(ctx, unnamed, bouts)
			}
			if err == nil {
				found[f], err = plain.contrast(ctx, f)
			}
		}
		r.lab.Progress.Advance(1)
	}
	for _, f := range slices.Backward(r.model.ranked(r.pool)) {
		r.result.Dependents = append(r.result.Dependents, found[f]...)
	}
	return err
}

const fewestPlain = 3

// examine returns the ways in which a fighter depends on those of the pool.
func (r *rater) examine(ctx context.Context, f int) (found []fact.Dependent, err error) {
	// Where the foe that it routs costs the same as the one that routs it, their numbers are not the cause.
	found, err = r.rivals(ctx, f, true)
	if found == nil && err == nil {
		found, err = r.contrast(ctx, f)
	}
	if found == nil && err == nil {
		return r.rivals(ctx, f, false)
	}
	return found, err
}

// fewKindsBout is a close bout of at most three kinds, so that a miss can be traced to one.
func (r *rater) fewKindsBout(f int, others picker) *bout {
	points := others.points[f]
	others.pool = r.model.ranked([]int{others.near(points, points/6, points*6), others.near(points, points/6, points*6)})
	return r.closeBout(f, others)
}

// plainest returns a rater for the fighters whose points add up best, the oddest of them first. It sets aside
// as suspects, one after another, those whose bouts the model misses most.
func (r *rater) plainest(ctx context.Context, bouts []*bout) (plain *rater, suspects []int, err error) {
	const mostRounds = 8
	const leastExcess = 1.1 // low, since odd fighters hide each other and little is lost with a plain one
	pool := slices.Clone(r.pool)
	for round := 0; ; round++ {
		if plain, bouts, err = r.among(ctx, pool, bouts); err != nil {
			return nil, nil, err
		}
		excess := plain.model.excess(bouts)
		slices.SortStableFunc(pool, func(x, y int) int { return cmp.Compare(excess[y], excess[x]) })
		if round == mostRounds || len(pool) <= max(fewestPlain, (len(r.pool)+1)/2) || excess[pool[0]] < leastExcess {
			return plain, suspects, nil
		}
		aside := 1 + len(pool)/60
		suspects = append(suspects, pool[:aside]...)
		pool = pool[aside:]
	}
}

// among returns a rater for some of the pool, and those of some bouts that have no
// others in them. Their points are fitted to those bouts, on the same scale as before.
func (r *rater) among(ctx context.Context, pool []int, bouts []*bout) (*rater, []*bout, error) {
	isIn := make([]bool, len(r.roster))
	for _, f := range pool {
		isIn[f] = true
	}
	bouts = slices.DeleteFunc(slices.Clone(bouts), func(b *bout) bool {
		return slices.ContainsFunc(slices.Concat(b.teams[:]...), func(f int) bool { return !isIn[f] })
	})
	fitted, err := r.model.with(r.model.params).refit(ctx, bouts, 30)
	ratios := make([]float64, len(pool))
	for i, f := range pool {
		ratios[i] = r.model.points[f] / fitted.points[f]
	}
	some, scale := new(*r), median(ratios)
	some.pool, some.model = pool, model{params: fitted.params, points: slices.Clone(r.model.points)}
	for _, f := range pool {
		some.model.points[f] = fitted.points[f] * scale
	}
	return some, bouts, err
}

// excess returns, for each fighter, the model's mean squared miss in the bouts
// that it is in, over that in the rest.
func (m model) excess(bouts []*bout) []float64 {
	squares, counts, all := make([]float64, len(m.points)), make([]float64, len(m.points)), 0.0
	for _, b := range bouts {
		miss := b.share() - logistic(m.logOdds(b))
		all += float64(miss * miss)
		for _, f := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(b.teams[:]...)))) {
			squares[f], counts[f] = squares[f]+float64(miss*miss), counts[f]+1
		}
	}
	excess := make([]float64, len(m.points))
	for f, count := range counts {
		if rest := float64(len(bouts)) - count; count > 0 && rest > 0 {
			excess[f] = squares[f] / count / max(1e-4, (all-squares[f])/rest)
		}
	}
	return excess
}

// rivals sets a fighter's kind against the kinds nearest it in points, at equal
// totals, and names it if it routs one and is routed by another. onlyLike keeps to
// foes of about its own points.
func (r *rater) rivals(ctx context.Context, f int, onlyLike bool) ([]fact.Dependent, error) {
	const most, rout, like = 6, 0.9, 0.3
	points := r.model.points
	foes := slices.DeleteFunc(slices.Clone(r.pool), func(other int) bool {
		return other == f || onlyLike && gap(points[other], points[f]) > like
	})
	distance := func(other int) float64 { return gap(points[other], points[f]) }
	slices.SortStableFunc(foes, func(x, y int) int { return cmp.Compare(distance(x), distance(y)) })
	if len(foes) < 2 {
		return nil, nil
	}
	var bouts []*bout
	for _, foe := range foes {
		for own := 3; own <= usualTeam && len(bouts) < most; own++ {
			n := math.Round(float64(own) * points[f] / points[foe])
			if n < 1 || n > usualTeam {
				continue
			}
			// Where a lead counts for little, the totals need not be so near.
			b := &bout{teams: [2]team{slices.Repeat(team{f}, own), slices.Repeat(team{foe}, int(n))}}
			if off := gap(float64(own)*points[f], n*points[foe]); off <= 2*tolerance || off <= 5*tolerance && math.Abs(r.model.logOdds(b)) <= 0.4 {
				bouts = append(bouts, b)
				break
			}
		}
	}
	if err := r.play(ctx, fmt.Sprint("rivals ", f), bouts, max(200, r.fights), analysis.Unwatched); err != nil {
		return nil, err
	}
	best, worst := fact.Case{Share: 0}, fact.Case{Share: 1}
	for _, b := range slices.DeleteFunc(bouts, (*bout).isStalled) {
		c := fact.Case{Foe: r.roster[b.teams[1][0]].Name, Share: b.share()}
		if c.Share > best.Share {
			best = c
		}
		if c.Share < worst.Share {
			worst = c
		}
	}
	if best.Share < rout || worst.Share > 1-rout {
		return nil, nil
	}
	return []fact.Dependent{{Name: r.roster[f].Name, On: fact.OnFoe, Cases: [2]fact.Case{best, worst}}}, nil
}
