package engine

import (
	"context"
	"slices"
)

// Event is something that an attack counted.
type Event struct {
	Side  int // that it was counted for
	Name  string
	Times int
}

// AttackOutcome is one way that an attack can go.
type AttackOutcome struct {
	P      float64
	Events []Event
	Damage int // to its target
}

// FirstAttack returns the outcomes of a's first action that can count Attack,
// over every way of coming to it. It returns nil if there is no such action.
// With too many ways to follow, its error is a *TooLarge.
func FirstAttack(ctx context.Context, rules Rules, budget float64) ([]AttackOutcome, error) {
	const mostSteps = 2000 // an opening that is longer is no first attack to a reader
	type place struct {
		state string
		round int
	}
	if rules.Setup().NeedsTactics() {
		return nil, errUndecided
	}
	w, err := NewWalker(ctx, rules, budget)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	var queue []place
	chances := map[place]float64{}
	reach := func(round int, p float64) {
		next := place{string(w.Encode(nil)), round}
		if _, isQueued := chances[next]; !isQueued {
			queue = append(queue, next)
		}
		chances[next] += p
	}
	reach(1, 1)
	var found []AttackOutcome
	reached := 0.0
	for steps := 0; len(queue) > 0; steps++ {
		if steps == mostSteps {
			return nil, tooLarge("there are too many ways of coming to the first attack")
		}
		at, p := queue[0], chances[queue[0]]
		queue = queue[1:]
		delete(chances, at)
		w.Decode(at.state)
		step := w.Next()
		if step.Hook == RoundOver && at.round < w.MaxRounds {
			reach(at.round+1, p)
		}
		if step.Hook >= RoundOver {
			continue
		}
		outcomes, err := w.Outcomes(step)
		if err != nil {
			return nil, err
		}
		if w.isAttackByA(step, outcomes) {
			for _, o := range outcomes {
				found = append(found, w.attackOutcome(step, o, p))
			}
			reached += p
			continue
		}
		waiting := string(w.Encode(nil))
		for _, o := range outcomes {
			w.Decode(waiting)
			w.Take(step, o)
			reach(at.round, float64(p*o.P))
		}
	}
	for i := range found {
		found[i].P /= reached
	}
	return found, nil
}

func (w *Walker) isAttackByA(step Step, outcomes []Outcome) bool {
	attacks := func(e Effect) bool { return e.Kind == Count && e.Slot == AttackEvent && e.Fighter == step.Me }
	return step.Hook == Act && w.Fighters[step.Me].Side == A &&
		slices.ContainsFunc(outcomes, func(o Outcome) bool { return slices.ContainsFunc(o.Effects, attacks) })
}

func (w *Walker) attackOutcome(step Step, o Outcome, reached float64) AttackOutcome {
	attack := AttackOutcome{P: float64(reached * o.P)}
	for _, e := range o.Effects {
		if e.Kind == Count {
			attack.Events = append(attack.Events, Event{int(w.Fighters[e.Fighter].Side), w.runner.Events()[e.Slot], int(e.Amount)})
		} else if e.Kind == Hurt && e.Fighter == step.Foe {
			attack.Damage += int(e.Amount)
		}
	}
	return attack
}
