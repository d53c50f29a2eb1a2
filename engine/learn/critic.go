package learn

import (
	"slices"

	"riposte/engine"
)

// In a long duel, what one decision does is drowned by the dice that follow it. So a critic learns what the
// state is worth as a round begins, and an option is played only so far before the critic is asked.
// A team's state has too many parts for that, and is played to the end.
const (
	horizon = 2 // rounds, counting the decision's own
	// trace is Sutton's (1988) lambda: how much of a round's worth is taken from what really followed, and not from the critic.
	trace        = 0.4
	leastCourses = 1500 // a critic that has seen fewer does more harm than the dice
	placeWork    = 2500 // to fit one row, in about nanoseconds
)

func isDuel(s *engine.Setup) bool { return len(s.Fighters) == 2 }

type critic struct {
	forest
	mean float64
}

// course is the rounds of one fight.
type course struct {
	places  [][]int32
	slipped []bool // a side strayed from its tactic in that round
	payoff  float64
}

func (c *critic) judge(r *row) float64 { return c.mean + c.score(r) }

// place returns the state of a duel as a round begins.
func (m *mind) place(v *engine.View) []int32 { return m.row.fill(m.Duel(v)) }

// next returns a critic that is fitted to some fights. There need be none before it.
func (c *critic) next(courses []course) *critic {
	var trials []trial
	var r row
	total, count := 0.0, 0.0
	for _, fight := range courses {
		t, worth := trial{weight: 1, isAbsolute: true}, fight.payoff
		for i, place := range slices.Backward(fight.places) {
			if c == nil || !fight.slipped[i] {
				t.rows, t.scores = append(t.rows, place), append(t.scores, worth)
				total, count = total+worth, count+1
			}
			if copy(r[:], place); c != nil && fight.slipped[i] {
				worth = c.judge(&r)
			} else if c != nil {
				worth = float64(trace*worth) + float64((1-trace)*c.judge(&r))
			}
		}
		trials = append(trials, t)
	}
	mean := total / max(1, count)
	for _, t := range trials {
		for i := range t.scores {
			t.scores[i] -= mean
		}
	}
	return &critic{fit(trials), mean}
}
