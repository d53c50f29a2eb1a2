package builds

import (
	"cmp"
	"context"
	"math"
	"slices"

	"riposte/configs"
)

const (
	firstDuels = 64
	// Solving a pair takes about as long as this many fights.
	solvingDuels = 1_500
	// Setting a pair up takes as long as the first look's fights, so that look is at only a few of a mix.
	firstOpponents = 3
	// opponentVariance is how much one build's scores differ from opponent to opponent: 15 points, chosen.
	opponentVariance = 0.15 * 0.15
)

// rank returns some builds by their scores against a mix, the best first. Where they are
// screened it returns only the leaders and, with everyLevel, those at each value of each stat.
func (c *contest) rank(ctx context.Context, stage string, builds []int, mix []entry, everyLevel bool) ([]entry, error) {
	most := int64(solvingDuels)
	if c.q.Method == configs.Sample {
		most = cmp.Or(c.q.Duels, pairDuels) / 4
	}
	for duels := int64(firstDuels); c.screens && duels <= most && len(builds) > newcomers; duels *= 4 {
		ranked, err := c.scoreAll(ctx, stage, builds, func(x int) (s score, err error) {
			opponents := mix
			if duels == firstDuels && len(mix) > firstOpponents {
				opponents, s.variance = drawn(mix, x), opponentVariance/firstOpponents
			}
			for _, y := range opponents {
				part, err := c.glimpse(ctx, x, y.build, int64(math.Ceil(float64(duels)*y.weight)))
				if err != nil {
					return s, err
				}
				s = s.plus(y.weight, part)
			}
			return s, nil
		})
		if err != nil {
			return nil, err
		}
		builds = c.survivors(ranked, everyLevel)
	}
	return c.measure(ctx, stage, builds, mix)
}

// drawn picks a few of a mix by weight, evenly spaced from a start that differs for each build.
func drawn(mix []entry, build int) (few []entry) {
	_, due := math.Modf(float64(float64(build) * math.Phi))
	for _, e := range mix {
		count := 0.0
		for due -= float64(e.weight * firstOpponents); due < 0; due++ {
			count++
		}
		if count > 0 {
			few = append(few, entry{build: e.build, weight: count / firstOpponents})
		}
	}
	return few
}

// survivors keeps the builds that could yet be the best, but only a part of them, so that ties cost little.
func (c *contest) survivors(ranked []entry, everyLevel bool) (kept []int) {
	type level struct {
		stat  int
		place uint16
	}
	most := max(2*shown, min(len(ranked)/3, 500), len(ranked)/8)
	leaders, counts := map[level]score{}, map[level]int{}
	for rank, e := range ranked {
		keep := rank < newcomers || rank < most && !ranked[0].exceeds(e.score) || everyLevel && rank <= 2*shown
		for stat, place := range c.builds[e.build] {
			l := level{stat, place}
			if counts[l]++; counts[l] == 1 {
				leaders[l] = e.score
			}
			keep = keep || everyLevel && counts[l] <= 2+len(ranked)/500 && !leaders[l].exceeds(e.score)
		}
		if keep {
			kept = append(kept, e.build)
		}
	}
	return kept
}

// measure ranks builds against a mix, with every pair measured in full.
func (c *contest) measure(ctx context.Context, stage string, builds []int, mix []entry) ([]entry, error) {
	return c.scoreAll(ctx, stage, builds, func(x int) (s score, err error) {
		for _, y := range mix {
			part, err := c.pair(ctx, x, y.build)
			if err != nil {
				return s, err
			}
			s = s.plus(y.weight, part)
		}
		return s, nil
	})
}

// scoreAll ranks builds, and passes over those that the rules refuse.
func (c *contest) scoreAll(ctx context.Context, stage string, builds []int, play func(x int) (score, error)) ([]entry, error) {
	scored, refusals := make([]entry, len(builds)), make([]error, len(builds))
	c.lab.Progress.Begin(stage, len(builds))
	err := c.lab.Pool.Each(ctx, len(builds), func(i int) (err error) {
		defer c.lab.Progress.Advance(1)
		if scored[i].build = builds[i]; c.refused[builds[i]] == nil {
			scored[i].score, err = play(builds[i])
		}
		if configs.IsRefusal(err) {
			refusals[i], err = err, nil
		}
		return err
	})
	for i, why := range refusals {
		if why != nil {
			c.refused[builds[i]] = why
		}
	}
	scored = slices.DeleteFunc(scored, func(e entry) bool { return c.refused[e.build] != nil })
	slices.SortFunc(scored, byScore)
	return scored, err
}
