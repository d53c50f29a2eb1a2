package rating

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"riposte/analysis/internal/measure"
	"riposte/internal/fact"
)

// findDependents names the fighters whose worth depends on their company or their foes.
//
// Any fighter seems to, if its foes do: a guard does well against two healers and
// badly against five. So the likeliest are set aside one after another, the rest
// are priced again among themselves, and in the end each suspect is measured
// against those alone.
func (r *rater) findDependents(ctx context.Context) error {
	const fewestPlain, mostRounds = 3, 5
	r.lab.Progress.Begin("company and foes", 3*len(r.pool))
	everyone := r.model.ranked(r.pool)
	slices.Reverse(everyone)
	found := make([][]fact.Dependent, len(r.roster))
	// examine returns those of some fighters of whom something is found.
	examine := func(fighters []int, advance func(float64), find func(ctx context.Context, f int) ([]fact.Dependent, error)) ([]int, error) {
		err := r.lab.Pool.Each(ctx, len(fighters), func(i int) (err error) {
			defer advance(1)
			found[fighters[i]], err = find(ctx, fighters[i])
			return err
		})
		return slices.DeleteFunc(slices.Clone(fighters), func(f int) bool { return found[f] == nil }), err
	}
	without := func(all, some []int) []int {
		return slices.DeleteFunc(slices.Clone(all), func(f int) bool { return slices.Contains(some, f) })
	}
	// Where the foe that a fighter routs costs the same as the one that routs it, their numbers are not the cause.
	circular, err := examine(everyone, r.lab.Progress.Advance, func(ctx context.Context, f int) ([]fact.Dependent, error) { return r.rivals(ctx, f, true) })
	if err != nil {
		return err
	}
	plain := new(*r)
	suspects, err := examine(without(everyone, circular), r.lab.Progress.Advance, plain.contrast)
	var aside []int
	for round := 0; err == nil && round < mostRounds && len(suspects) > 0 && len(plain.pool) > fewestPlain; round++ {
		slices.SortStableFunc(suspects, func(x, y int) int { return cmp.Compare(shift(found[y]), shift(found[x])) })
		n := min((len(suspects)+3)/4, len(plain.pool)-fewestPlain)
		aside = append(aside, suspects[:n]...)
		if plain, err = plain.among(ctx, without(plain.pool, aside)); err == nil {
			suspects, err = examine(suspects[n:], measure.Unwatched, plain.contrast)
		}
	}
	if err == nil && len(aside) > 0 {
		aside, err = examine(aside, measure.Unwatched, plain.contrast)
	}
	if err != nil {
		return err
	}
	rest := new(*r)
	rest.pool = without(everyone, slices.Concat(aside, suspects))
	rivals, err := examine(without(rest.pool, circular), r.lab.Progress.Advance, func(ctx context.Context, f int) ([]fact.Dependent, error) { return rest.rivals(ctx, f, false) })
	r.blame(rivals, found)
	for _, f := range everyone {
		r.result.Dependents = append(r.result.Dependents, found[f]...)
	}
	return err
}

// blame keeps, of some fighters that rout and are routed, those at the centre of
// it. If many lose to the tortoise, it is the tortoise that is odd.
func (r *rater) blame(rivals []int, found [][]fact.Dependent) {
	mentions := map[string]int{}
	for _, f := range rivals {
		for _, c := range found[f][0].Cases {
			mentions[c.Foe]++
		}
	}
	for _, f := range rivals {
		if slices.ContainsFunc(found[f][0].Cases[:], func(c fact.Case) bool {
			return mentions[c.Foe] > mentions[r.roster[f].Name] && slices.ContainsFunc(rivals, func(other int) bool { return r.roster[other].Name == c.Foe })
		}) {
			found[f] = nil
		}
	}
}

// shift is the most by which a fighter's worth was seen to differ.
func shift(found []fact.Dependent) (most float64) {
	for _, d := range found {
		most = max(most, gap(d.Cases[0].Points, d.Cases[1].Points))
	}
	return most
}

// among returns a rater for some of the pool, with their points fitted again on
// the same scale. In a large bestiary a few fighters skew nobody's, so that is spared.
func (r *rater) among(ctx context.Context, pool []int) (*rater, error) {
	const large = 20
	some := new(*r)
	if some.pool = pool; len(pool) > large {
		return some, nil
	}
	stream := fmt.Sprint("among ", pool)
	bouts := some.closeBouts(stream, r.perFighter*max(fewFighters/2, len(pool)), nil, some.closeBout)
	if err := r.play(ctx, stream, bouts, max(2, r.fights/2), measure.Unwatched); err != nil {
		return nil, err
	}
	fitted, err := modelOf(r.model.params).refit(ctx, bouts, 30)
	ratios := make([]float64, len(pool))
	for i, f := range pool {
		ratios[i] = r.model.points[f] / fitted.points[f]
	}
	some.model = model{fitted.params, slices.Clone(r.model.points)}
	for _, f := range pool {
		some.model.points[f] = fitted.points[f] * median(ratios)
	}
	return some, err
}

// rivals sets a fighter's kind against the kinds nearest it in points, at equal
// totals, and names it if it routs one and is routed by another. onlyLike keeps to
// foes of about its own points.
func (r *rater) rivals(ctx context.Context, f int, onlyLike bool) ([]fact.Dependent, error) {
	const most, rout, like = 6, 0.9, 0.3
	points := r.model.points
	foes := slices.DeleteFunc(slices.Clone(r.pool), func(other int) bool { return other == f || onlyLike && gap(points[other], points[f]) > like })
	distance := func(other int) float64 { return gap(points[other], points[f]) }
	slices.SortStableFunc(foes, func(x, y int) int { return cmp.Compare(distance(x), distance(y)) })
	if len(foes) < 2 {
		return nil, nil
	}
	var bouts []*bout
	for _, foe := range foes {
		for own := 3; own <= usualTeam && len(bouts) < most; own++ {
			if n := math.Round(float64(own) * points[f] / points[foe]); n >= 1 && n <= usualTeam && gap(float64(own)*points[f], n*points[foe]) <= 2*tolerance {
				bouts = append(bouts, &bout{teams: [2]team{slices.Repeat(team{f}, own), slices.Repeat(team{foe}, int(n))}})
				break
			}
		}
	}
	if err := r.play(ctx, fmt.Sprint("rivals ", f), bouts, max(200, r.fights), measure.Unwatched); err != nil {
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
