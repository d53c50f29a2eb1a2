package builds

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"riposte/internal/game"
)

const (
	mostField   = 400 // builds that all meet one another
	newcomers   = 3   // that join the field at a time
	shown       = 10  // rivals
	mostScanned = 300 // a longer list is climbed first, so that it is seldom gone through twice
	spreadSize  = 1_500
)

// entry is a build, with its part in a mix or its score against one.
type entry struct {
	build  int
	weight float64
	score
}

func byScore(x, y entry) int { return cmp.Or(cmp.Compare(y.value, x.value), x.build-y.build) }

// search grows a field from one build until nothing beats the field's best mix.
// It returns that mix, and the builds as they rank against it.
func (c *contest) search(ctx context.Context, first int) (mix, ranked []entry, err error) {
	for field := []int{first}; ; {
		if mix, err = c.solve(ctx, field); err != nil {
			return nil, nil, err
		}
		if ranked, err = c.reply(ctx, mix, field); err != nil {
			return nil, nil, err
		}
		replies := beating(ranked, field)
		if len(replies) == 0 || len(field) >= mostField {
			return mix, ranked, nil
		}
		field = append(field, buildsOf(replies[:min(newcomers, len(replies))])...)
	}
}

// reply looks ever more widely for builds that beat a mix: near its own, over a spread, and then among all.
func (c *contest) reply(ctx context.Context, mix []entry, field []int) (ranked []entry, err error) {
	isDone := func() bool { return err != nil || len(field) < mostField && len(beating(ranked, field)) > 0 }
	if len(c.builds) > mostScanned {
		if ranked, err = c.climb(ctx, mix, mix); isDone() {
			return ranked, err
		}
	}
	if len(c.builds) > 2*spreadSize {
		spread := rand.New(rand.NewPCG(c.q.Seed, uint64(len(field)))).Perm(len(c.builds))[:spreadSize]
		if ranked, err = c.rank(ctx, "a spread of builds", spread, mix, false); err == nil {
			ranked, err = c.climb(ctx, ranked[:min(newcomers, len(ranked))], mix)
		}
		if isDone() {
			return ranked, err
		}
	}
	return c.rankAll(ctx, mix)
}

// rankAll tries every build. Screening can lose the very best, so it then climbs from those that came through.
func (c *contest) rankAll(ctx context.Context, mix []entry) ([]entry, error) {
	ranked, err := c.rank(ctx, "every build", c.all(), mix, true)
	if err != nil || !c.screens {
		return ranked, err
	}
	near, err := c.climb(ctx, ranked[:min(newcomers, len(ranked))], mix)
	if err != nil {
		return nil, err
	}
	return c.measure(ctx, "finalists", buildsOf(slices.Concat(ranked, near)), mix)
}

// buildsOf lists the builds of some entries, each of them once.
func buildsOf(entries []entry) []int {
	builds := make([]int, len(entries))
	for i, e := range entries {
		builds[i] = e.build
	}
	slices.Sort(builds)
	return slices.Compact(builds)
}

func (c *contest) all() []int {
	all := make([]int, len(c.builds))
	for i := range all {
		all[i] = i
	}
	return all
}

// beating keeps the newcomers that clearly beat the mix.
func beating(ranked []entry, field []int) []entry {
	return slices.DeleteFunc(slices.Clone(ranked), func(e entry) bool {
		return !e.exceeds(score{value: 0.5}) || slices.Contains(field, e.build)
	})
}

// solve plays every pair in a field, and returns the mix that none of them beats.
func (c *contest) solve(ctx context.Context, field []int) (mix []entry, err error) {
	payoffs := make(game.Payoffs, len(field))
	for i := range payoffs {
		payoffs[i] = slices.Repeat([]float64{0.5}, len(field))
	}
	err = c.lab.Pool.Each(ctx, len(field)*len(field), func(n int) error {
		i, j := n/len(field), n%len(field)
		if i >= j {
			return nil
		}
		s, err := c.pair(ctx, field[i], field[j])
		payoffs[i][j], payoffs[j][i] = s.value, 1-s.value
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, weight := range game.Solve(payoffs).Mixes[0] {
		if weight > 0 {
			mix = append(mix, entry{build: field[i], weight: weight})
		}
	}
	slices.SortStableFunc(mix, func(x, y entry) int { return cmp.Compare(y.weight, x.weight) })
	return mix, nil
}

// climb ranks the neighbours of some builds against a mix, and goes on uphill from the best.
func (c *contest) climb(ctx context.Context, from, mix []entry) (best []entry, err error) {
	for near := c.neighbours(buildsOf(from)); ; near = c.neighbours(buildsOf(best[:1])) {
		ranked, err := c.rank(ctx, "best replies", near, mix, false)
		if err != nil || len(ranked) == 0 || len(best) > 0 && !ranked[0].exceeds(best[0].score) {
			return best, err
		}
		if best = ranked; slices.Contains(buildsOf(from), best[0].build) {
			return best, nil
		}
	}
}
