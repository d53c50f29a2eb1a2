package learn

import (
	"slices"
	"sync"

	"riposte/engine"
	"riposte/engine/sight"
	"riposte/internal/game"
	"riposte/internal/portable"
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

// mind is the room that one goroutine needs to decide in.
type mind struct {
	sight.Eye
	row   row
	gains []float64
}

var minds = sync.Pool{New: func() any { return new(mind) }}

// Weigh is for engine.Tactic.
func (t *Tactic) Weigh(v *engine.View, choice int, chances []float64) error {
	m := minds.Get().(*mind)
	defer minds.Put(m)
	t.weigh(m, v, choice, chances)
	return nil
}

// Gains returns what the tactic expects each option to gain its side, give or take a constant. In secret it is nil.
func (t *Tactic) Gains(v *engine.View, choice int) []float64 {
	if sight.IsContest(v, choice) {
		return nil
	}
	m := minds.Get().(*mind)
	defer minds.Put(m)
	return slices.Clone(m.judge(t.forests[v.Choices[choice].Name], m.Look(v, choice, false)))
}

func (m *mind) judge(f forest, rows sight.Rows) []float64 {
	m.gains = m.gains[:0]
	for i := range rows.Len() {
		m.row.fill(rows.At(i))
		m.gains = append(m.gains, f.score(&m.row))
	}
	return m.gains
}

// weigh takes the option that scores most, or the habit among equals. In a contest, it mixes as it should if its scores were true.
func (t *Tactic) weigh(m *mind, v *engine.View, choice int, chances []float64) {
	c := &v.Choices[choice]
	f := t.forests[c.Name]
	if len(f) == 0 {
		chances[c.Habit] = 1
		return
	}
	gains := m.judge(f, m.Look(v, choice, sight.IsContest(v, choice) && !t.answers))
	if len(gains) > len(chances) {
		copy(chances, game.Solve(slices.Collect(slices.Chunk(gains, len(gains)/len(chances)))).Mixes[0])
		portable.Normalise(chances)
		return
	}
	best := c.Habit
	for i, gain := range gains {
		if gain > gains[best] {
			best = i
		}
	}
	chances[best] = 1
}
