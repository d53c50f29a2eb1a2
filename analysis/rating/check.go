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
)

// The most by which equal teams may miss an even fight, at the median and for
// nine in ten, for points to fit well or roughly.
const (
	goodMedian, goodNineInTen   = 0.06, 0.15
	roughMedian, roughNineInTen = 0.12, 0.30
)

const fewestChecks = 10

// checkFights keeps the fights' own noise, which counts as a miss, to a point or two.
func (r *rater) checkFights() int64 { return max(8*r.fights, 400) }

// check plays fresh teams of equal points: of all the fighters, and of those whose worth is
// steady. It also foretells fresh matchups that are less even, and returns those.
func (r *rater) check(ctx context.Context) (uneven []*bout, err error) {
	all := r.evenBouts("check", r.pool)
	var plain []*bout
	if steady := r.steady(); len(steady) > 1 && len(steady) < len(r.pool) {
		plain = r.evenBouts("plain check", steady)
	}
	uneven = r.closeBouts("forecast", r.checks, nil, r.fittingBout)
	uneven = slices.DeleteFunc(uneven, func(b *bout) bool { return b.isMinor })
	r.lab.Progress.Begin("check", len(all)+len(plain)+len(uneven))
	if err := r.play(ctx, "check", all, r.checkFights(), r.lab.Progress.Advance); err != nil {
		return nil, err
	}
	// No verdict rests on these, so they get fewer fights.
	if err := r.play(ctx, "more checks", slices.Concat(plain, uneven), max(400, r.checkFights()/2), r.lab.Progress.Advance); err != nil {
		return nil, err
	}
	r.result.Check, r.result.PlainCheck, r.result.Forecast = r.fairness(all), r.fairness(plain), r.forecast(uneven)
	var wins, decided float64
	for _, b := range all {
		wins, decided = wins+b.winsOfA, decided+b.decided()
	}
	if decided > 0 {
		if low, high := stats.Wilson(wins, decided); low > 0.52 || high < 0.48 {
			r.result.SideEdge = &estimate.Estimate{Value: wins / decided, Low: low, High: high, Percent: true}
		}
	}
	return uneven, nil
}

// forecast says how far the shares of some bouts were from what the model foretold, or is nil if too few had winners.
func (r *rater) forecast(bouts []*bout) *fact.Forecast {
	var misses []float64
	for _, b := range bouts {
		if !b.isStalled() {
			misses = append(misses, math.Abs(b.share()-logistic(r.model.logOdds(b))))
		}
	}
	if len(misses) < fewestChecks {
		return nil
	}
	slices.Sort(misses)
	mean, _ := meanOf(misses)
	return &fact.Forecast{
		Matchups: len(misses), Steepness: significant(r.model.slope(1, 1), 3),
		Mean: asPrinted(mean), Median: asPrinted(quantile(misses, 0.5)), NineInTen: asPrinted(quantile(misses, 0.9)),
	}
}

// steady returns the pool without the dependents.
func (r *rater) steady() []int {
	return slices.DeleteFunc(slices.Clone(r.pool), func(f int) bool {
		return slices.ContainsFunc(r.result.Dependents, func(d fact.Dependent) bool { return d.Name == r.roster[f].Name })
	})
}

// evenBouts draws pairs of random teams, and keeps those of equal points that are
// not the same fighters and were not fitted. Only if those run short are teams made to match.
func (r *rater) evenBouts(stream string, pool []int) (bouts []*bout) {
	p, seen := r.picker(stream, pool), map[string]bool{}
	for _, b := range r.fitted {
		seen[fmt.Sprint([2]team{b.teams[0].sorted(), b.teams[1].sorted()})] = true
	}
	offer := func(x, y team) {
		if gap(r.model.strength(x), r.model.strength(y)) > tolerance {
			return
		}
		if x, y = x.sorted(), y.sorted(); slices.Equal(x, y) {
			return
		}
		if key := fmt.Sprint([2]team{x, y}); !seen[key] && !seen[fmt.Sprint([2]team{y, x})] {
			seen[key] = true
			bouts = append(bouts, &bout{teams: [2]team{x, y}})
		}
	}
	for try := 0; try < 1000*r.checks && len(bouts) < r.checks; try++ {
		offer(p.any(p.within(1, usualTeam)), p.any(p.within(1, usualTeam)))
	}
	for try := 0; try < 10*r.checks && len(bouts) < r.checks; try++ {
		own := p.any(p.within(1, usualTeam))
		offer(own, p.without(own[0]).worth(total(p.points, own), 1, usualTeam))
	}
	return bouts
}

// asPrinted rounds a miss, so that the verdict agrees with the figure beside it.
func asPrinted(miss float64) float64 { return math.Round(miss*1000) / 1000 }

func (r *rater) fairness(bouts []*bout) *fact.Fairness {
	if len(bouts) < fewestChecks {
		return nil
	}
	f := &fact.Fairness{Fit: fact.NoFit, Fights: int64(bouts[0].fights), Tolerance: tolerance}
	var leads []float64
	for _, b := range bouts {
		leads = append(leads, math.Abs(logistic(r.model.logOdds(b))-0.5))
		f.Largest = max(f.Largest, len(b.teams[0]), len(b.teams[1]))
		if b.isStalled() {
			f.Stalled++
		} else {
			f.Bouts = append(f.Bouts, fact.Bout{Teams: [2]string{r.spell(b.teams[0]), r.spell(b.teams[1])}, Share: b.share()})
		}
	}
	if len(f.Bouts) == 0 {
		return f
	}
	slices.SortStableFunc(f.Bouts, func(x, y fact.Bout) int { return cmp.Compare(math.Abs(x.Share-0.5), math.Abs(y.Share-0.5)) })
	misses := make([]float64, len(f.Bouts))
	for i, b := range f.Bouts {
		misses[i] = math.Abs(b.Share - 0.5)
	}
	f.Floor = asPrinted(median(leads))
	f.Median, f.NineInTen = asPrinted(quantile(misses, 0.5)), asPrinted(quantile(misses, 0.9))
	switch {
	case f.Stalled > len(f.Bouts):
	case f.Median <= goodMedian && f.NineInTen < goodNineInTen && 10*f.Stalled < len(bouts):
		f.Fit = fact.GoodFit
	case f.Median <= roughMedian && f.NineInTen < roughNineInTen:
		f.Fit = fact.RoughFit
	}
	return f
}
