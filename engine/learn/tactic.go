package learn

import (
	"slices"
	"sync"

	"riposte/engine"
	"riposte/engine/sight"
	"riposte/internal/game"
)

// Tactic is what one side has learned. The zero Tactic takes its habits. It never changes, and is an engine.Tactic.
type Tactic struct {
	forests map[string]forest // by decision
	trials  map[string][]trial
	mixes   bool // it has met a contest
	// answers says that the other side's tactic is fixed, so that in secret too it need only find the best answer.
	answers bool
}

// IsHabit reports that it has learned nothing better.
func (t *Tactic) IsHabit() bool { return len(t.forests) == 0 }

// HasDecided reports that its side met any decision.
func (t *Tactic) HasDecided() bool { return len(t.trials) > 0 }

var eyes = sync.Pool{New: func() any { return new(sight.Eye) }}

// Weigh is for engine.Tactic.
func (t *Tactic) Weigh(v *engine.View, choice int, chances []float64) error {
	eye := eyes.Get().(*sight.Eye)
	defer eyes.Put(eye)
	t.weigh(eye, v, choice, chances)
	return nil
}

// isContest reports that the other half of a secret choice is thought about too.
func isContest(v *engine.View, choice int) bool {
	if len(v.Choices) == 1 {
		return false
	}
	other := &v.Choices[1-choice]
	return len(other.Options) > 1 && v.Thinks(v.Fighters[other.Fighter].Side)
}

// Gains returns what the tactic expects each option of a choice that is not secret to gain its side, give or take a constant.
func (t *Tactic) Gains(rows sight.Rows, name string) []float64 {
	gains := make([]float64, rows.Len())
	for i := range gains {
		gains[i] = t.forests[name].score(rows.At(i))
	}
	return gains
}

// weigh takes the option that scores most, or the habit among equals. In a contest, it
// mixes as it should if its scores were true. It returns the work done, in about nanoseconds.
func (t *Tactic) weigh(eye *sight.Eye, v *engine.View, choice int, chances []float64) (work int) {
	const rowWork, treeWork, mixWork = 100, 12, 4000
	c := &v.Choices[choice]
	f := t.forests[c.Name]
	if len(f) == 0 {
		chances[c.Habit] = 1
		return rowWork
	}
	rows := eye.Look(v, choice, isContest(v, choice) && !t.answers)
	work = rows.Len() * (rowWork + treeWork*len(f))
	if rows.Len() > len(chances) {
		payoffs := slices.Collect(slices.Chunk(t.Gains(rows, c.Name), rows.Len()/len(chances)))
		mix, total := game.Solve(payoffs).Mixes[0], 0.0
		for _, weight := range mix {
			total += weight
		}
		for i, weight := range mix {
			chances[i] = weight / total
		}
		return work + mixWork
	}
	best, most := c.Habit, f.score(rows.At(c.Habit))
	for i := range chances {
		if i == c.Habit {
			continue
		}
		if score := f.score(rows.At(i)); score > most {
			best, most = i, score
		}
	}
	chances[best] = 1
	return work
}
