package engine

import (
	"context"
	"errors"
	"slices"
)

// Walker goes through a fight with no dice: at each step it lists every outcome, and its user picks.
type Walker struct {
	*State
	runner   Runner
	dealtBy  [2]int64    // by side, in the step last taken: what its attack dealt, or -1 if it made none
	measured [][]Measure // by column of the totals
	outcomes []Outcome   // of PairOutcomes
	effects  []Effect
}

// NewWalker stands at the start of a fight. budget bounds the rules' work, in about nanoseconds.
func NewWalker(ctx context.Context, rules Rules, budget float64) (*Walker, error) {
	runner, err := rules.Open(ctx)
	if err != nil {
		return nil, err
	}
	runner.List(budget)
	w := &Walker{State: runner.State(), runner: runner}
	own := *w.Setup // so that PairOutcomes can move its fighters
	own.Fighters = slices.Clone(own.Fighters)
	w.Setup = &own
	w.Reset()
	return w, nil
}

// PreferSides takes an order of fighters as one of sides where that is the same, since it draws no lots.
func (w *Walker) PreferSides() {
	if w.Turns == ByFighters && w.IsSameBySides() {
		w.Turns, w.byFighters = BySides, false
	}
}

// Close gives the rules' runner back.
func (w *Walker) Close() { w.runner.Close() }

// Need waits until there is room in memory for so many bytes.
func (w *Walker) Need(bytes int) error { return w.runner.Need(bytes) }

// Outcomes lists all that a step can do. The list is good until the next call.
func (w *Walker) Outcomes(step Step) ([]Outcome, error) {
	switch step.Hook {
	case drawLots:
		return nil, errTooManyOrders
	case flipCoin:
		return []Outcome{{P: 0.5, Result: A}, {P: 0.5, Result: B}}, nil
	case pickFoe:
		foes := w.targets(w.Fighters[step.Me].Side)
		outcomes := make([]Outcome, len(foes))
		for i, foe := range foes {
			outcomes[i] = Outcome{P: 1 / float64(len(foes)), Result: float64(foe)}
		}
		return outcomes, nil
	}
	if w.Step = step; step.Hook == decideFoe {
		return w.foeOutcomes(step.Me), nil
	}
	return w.runner.Outcomes()
}

func (w *Walker) foeOutcomes(me int32) (outcomes []Outcome) {
	d := new(Decision)
	if w.offerFoes(d, me); w.IsOpen(d) {
		return []Outcome{{P: 1, Pause: &Pause{d, d}}}
	}
	for _, o := range d.Choices[0].Options {
		outcomes = append(outcomes, Outcome{P: 1 / float64(d.Answers()), Result: float64(o.Fighter)})
	}
	return outcomes
}

// resume is Outcomes for the rest of a step.
func (w *Walker) resume(step Step, pause *Pause, answer int) ([]Outcome, error) {
	if w.Step = step; step.Hook == decideFoe {
		return []Outcome{{P: 1, Result: float64(pause.Choices[0].Options[answer].Fighter)}}, nil
	}
	return w.runner.Resume(pause, answer)
}

// PairOutcomes is Outcomes for rules that SeesPair. It moves the step's fighters to the first two places
// while the rules list, so that what they worked out for one fighter serves for every other.
func (w *Walker) PairOutcomes(step Step) ([]Outcome, error) {
	if !step.Hook.IsRun() {
		return w.Outcomes(step)
	}
	moved, foe := Step{Hook: step.Hook, Action: step.Action, Foe: 1}, int32(1)
	if step.Hook.HasFoe() && step.Foe == 0 {
		foe = step.Me // where the first swap leaves it
	} else if step.Hook.HasFoe() {
		foe = step.Foe
	}
	w.swap(0, step.Me)
	w.swap(1, foe)
	listed, err := w.Outcomes(moved)
	w.swap(1, foe)
	w.swap(0, step.Me)
	if err != nil && !errors.As(err, new(*TooLarge)) {
		return w.Outcomes(step) // for an error that names the right fighter
	}
	w.outcomes, w.effects = w.outcomes[:0], w.effects[:0]
	for _, o := range listed {
		first := len(w.effects)
		for _, e := range o.Effects {
			e.Fighter = [2]int32{step.Me, step.Foe}[e.Fighter]
			w.effects = append(w.effects, e)
		}
		o.Effects = w.effects[first:]
		w.outcomes = append(w.outcomes, o)
	}
	return w.outcomes, err
}

func (w *Walker) swap(f, g int32) {
	if f == g {
		return
	}
	w.Fighters[f], w.Fighters[g] = w.Fighters[g], w.Fighters[f]
	w.Health[f], w.Health[g] = w.Health[g], w.Health[f]
	x, y := w.Cells[int(f)*w.Stride:][:w.Stride], w.Cells[int(g)*w.Stride:]
	for i := range x {
		x[i], y[i] = y[i], x[i]
	}
}

// Take carries out one outcome of a step. What it counts waits for Totals.
func (w *Walker) Take(step Step, o Outcome) {
	w.Step, w.dealtBy = step, [2]int64{-1, -1}
	w.accept(step, o.Result)
	if len(o.Effects) == 0 {
		return
	}
	for _, e := range o.Effects {
		w.Apply(e)
	}
	for side, attacked := range w.attacked {
		if attacked {
			w.dealtBy[side] = w.lost[1-side]
		}
	}
	w.attacked = [2]bool{}
	w.finish()
}

// Totals takes an outcome, and tells what it adds to each total.
func (w *Walker) Totals(step Step, o Outcome, add func(m Measure, amount float64)) {
	clear(w.counts)
	w.Take(step, o)
	for column, n := range w.counts {
		if column == len(w.measured) {
			w.measured = append(w.measured, w.measures(column, w.runner.Events()))
		}
		for i := 0; n != 0 && i < len(w.measured[column]); i++ {
			add(w.measured[column][i], float64(n))
		}
	}
	for side, size := range w.dealtBy {
		if size >= 0 {
			add(Measure{Kind: Blows, Side: side, Size: int(size)}, 1)
		}
	}
}
