package study

import (
	"cmp"
	"context"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/configs"
	"riposte/engine/planner"
	"riposte/reports/wording"
)

// Odds is one way that an attack can go.
type Odds struct {
	Events string
	Chance *estimate.Estimate
	Damage []analysis.Share // the chance of each amount together with these events
}

// firstAttack returns the exact odds of a's first attack, or nil if they cannot be had.
func firstAttack(ctx context.Context, l *analysis.Lab, q analysis.Request) ([]Odds, error) {
	_, rules, err := l.Decide(ctx, q.With(configs.Setting{Path: "fight.initiative", Value: "a"}))
	if err != nil {
		return nil, err
	}
	outcomes, err := planner.FirstAttack(ctx, rules)
	chances := map[string]map[int]float64{}
	for _, o := range outcomes {
		events := cmp.Or(wording.Events(o.Events), "nothing")
		if chances[events] == nil {
			chances[events] = map[int]float64{}
		}
		chances[events][o.Damage] += o.P
	}
	var all []Odds
	for events, amounts := range chances {
		odds, total := Odds{Events: events}, 0.0
		for amount, p := range amounts {
			odds.Damage, total = append(odds.Damage, analysis.Share{Of: amount, Estimate: estimate.Exactly(p, true)}), total+p
		}
		slices.SortFunc(odds.Damage, func(x, y analysis.Share) int { return x.Of - y.Of })
		odds.Chance = estimate.Exactly(total, true)
		all = append(all, odds)
	}
	slices.SortFunc(all, func(x, y Odds) int {
		return cmp.Or(cmp.Compare(y.Chance.Value, x.Chance.Value), cmp.Compare(x.Events, y.Events))
	})
	return all, err
}
