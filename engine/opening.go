package engine

import (
	"context"
	"errors"
	"slices"
)

// FirstAttack returns the outcomes of a's first action that can count Attack,
// over every way of coming to it. It returns nil if there is no such action,
// or too many ways to follow.
func FirstAttack(ctx context.Context, rules Rules) ([]Outcome, error) {
	const mostSteps = 2000
	type place struct {
		situation
		round int
	}
	rules, release, err := borrow(ctx, rules, quickListing)
	if errors.As(err, new(*TooLarge)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer release()
	r := newReferee(rules.Setup(), [2]bool{true, true})
	opening, _ := r.opening()
	queue, chances := []place{{opening, 1}}, map[place]float64{{opening, 1}: 1}
	var found []Outcome
	reached := 0.0
	for steps := 0; len(queue) > 0; steps++ {
		at, p := queue[0], chances[queue[0]]
		queue = queue[1:]
		delete(chances, at)
		t := r.turn(&at.situation)
		outcomes, err := outcomesOf(ctx, rules, r.step(&at.situation, t))
		if large := (*TooLarge)(nil); errors.As(err, &large) || steps == mostSteps {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		if t.kind == Act && t.side == A && slices.ContainsFunc(outcomes, attacks) {
			for _, o := range outcomes {
				o.P *= p
				found = append(found, o)
			}
			reached += p
			continue
		}
		for _, o := range outcomes {
			var res result
			r.record(t.side, &o, &res)
			next := at
			tr := r.apply(&next.situation, t, &res, 0)
			if next.round += bit(tr.newRound); tr.verdict != going || next.round > r.MaxRounds {
				continue
			}
			if _, queued := chances[next]; !queued {
				queue = append(queue, next)
			}
			chances[next] += float64(p * o.P)
		}
	}
	for i := range found {
		found[i].P /= reached
	}
	return found, nil
}

func attacks(o Outcome) bool {
	return slices.ContainsFunc(o.Events, func(e Event) bool { return e.Name == Attack && e.For == Me })
}

// outcomesOf lists a step's outcomes, the coin's included.
func outcomesOf(ctx context.Context, rules Rules, step Step) ([]Outcome, error) {
	if step.Kind == FlipCoin {
		return coin(step), nil
	}
	return rules.Outcomes(ctx, step)
}
