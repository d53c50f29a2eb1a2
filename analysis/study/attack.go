package study

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/configs"
	"riposte/engine"
	"riposte/engine/planner"
)

// AttackResult is one way that an attack can go.
type AttackResult struct {
	Events []engine.Event
	Chance *estimate.Estimate
	Damage []analysis.Share // the chance of each amount together with these events
}

// firstAttack returns the exact odds of a's first attack, or nil if they cannot be had.
func firstAttack(ctx context.Context, l *analysis.Lab, q analysis.Request) ([]AttackResult, error) {
	_, rules, err := l.Decide(ctx, q.With(configs.Setting{Path: "fight.initiative", Value: "a"}).ByHabit())
	if err != nil {
		return nil, err
	}
	outcomes, err := planner.FirstAttack(ctx, rules)
	var all []AttackResult
	chances := map[string]map[int]float64{} // by events, then by damage
	for _, o := range outcomes {
		key := fmt.Sprint(o.Events)
		if chances[key] == nil {
			chances[key] = map[int]float64{}
			all = append(all, AttackResult{Events: o.Events})
		}
		chances[key][o.Damage] += o.P
	}
	for i := range all {
		r, total := &all[i], 0.0
		byDamage := chances[fmt.Sprint(r.Events)]
		for _, amount := range slices.Sorted(maps.Keys(byDamage)) {
			r.Damage = append(r.Damage, analysis.Share{Of: amount, Estimate: estimate.Exactly(byDamage[amount], true)})
			total += byDamage[amount]
		}
		r.Chance = estimate.Exactly(total, true)
	}
	return all, err
}
