package analysis

import (
	"context"
	"maps"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/space"
	"riposte/configs"
)

// orderingFights is played against each of the other side's plans, to see whether the order of two actions ever shows.
const orderingFights = 1000

// unordered is equal for plans that have the same actions.
func unordered(plan []configs.Setting) string {
	var values []string
	for _, s := range plan {
		if actions := strings.Split(s.Value, "+"); s.Path[strings.LastIndex(s.Path, ".")+1:] == "plan" {
			s.Value = strings.Join(slices.Sorted(slices.Values(actions)), "+")
		}
		values = append(values, s.Value)
	}
	return strings.Join(values, together)
}

// onlyReorders reports that two of a side's plans have the same actions, in orders that make no difference:
// against every plan their exact scores are equal, or their fights on the same dice all come out alike.
func (l *Lab) onlyReorders(ctx context.Context, c *contest, side, one, another int) (bool, error) {
	if unordered(c.plans[side][one]) != unordered(c.plans[side][another]) {
		return false, nil
	}
	for other, theirs := range c.plans[1-side] {
		x, y := c.entry(side, one, other), c.entry(side, another, other)
		if x.identity == y.identity {
			continue
		} else if x.score.IsExact() && y.score.IsExact() {
			if estimate.Apart(x.score, y.score, 0) {
				return false, nil
			}
			continue
		}
		var totals [2]Totals
		for i, own := range [2]int{one, another} {
			q := c.q.With(slices.Concat(c.plans[side][own], theirs)...)
			q.Duels, q.onlyWins = orderingFights, true
			m, err := q.Rules.Resolve(q.Set)
			if err == nil && m.NeedsTactics() { // this takes every option, and needs nothing solved or learned
				q = q.With(space.Setting("a.play", "random"), space.Setting("b.play", "random"))
			}
			if totals[i], err = l.PlayFew(ctx, q); err != nil {
				return false, err
			}
		}
		if !maps.EqualFunc(totals[0].Tally, totals[1].Tally, slices.Equal) {
			return false, nil
		}
	}
	return true, nil
}
