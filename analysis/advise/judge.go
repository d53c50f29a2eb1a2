package advise

import (
	"context"
	"slices"

	"riposte/analysis/estimate"
	"riposte/engine"
)

// judge knows good play, and what is lost by straying from it.
type judge interface {
	// loss may be called concurrently. With learn, it also adds the places that the change leads to, to the decision's examples.
	loss(ctx context.Context, c change, learn bool) (*estimate.Estimate, error)
	// share gives one of the examples' shares its interval. It is of something that happens so many times a fight.
	share(value, perFight float64) *estimate.Estimate
	Close()
}

// change is one side straying from good play, in one decision or in all.
type change struct {
	side int
	of   *decision // or nil
	// stance says how a choice is then made.
	stance func(s sighting) engine.Stance
}

func (c change) covers(side int32, name string) bool {
	return int(side) == c.side && (c.of == nil || c.of.name == name)
}

func byHabit(s sighting) engine.Stance {
	return engine.Stance{Chances: engine.Sure(s.Habit, len(s.Options))}
}

func byChance(s sighting) engine.Stance { return engine.Stance{Chances: engine.Even(len(s.Options))} }

func (t thumb) stance(s sighting) engine.Stance {
	return engine.Stance{Chances: engine.Sure(t.pick(s), len(s.Options))}
}

// striking is never, or with isAlways always, as the settings have them.
func striking(option engine.Reading, isAlways bool) func(sighting) engine.Stance {
	return func(s sighting) engine.Stance {
		struck := make([]bool, len(s.Options))
		for i, o := range s.Options {
			struck[i] = (o.Reading == option) != isAlways
		}
		switch left := slices.Index(struck, false); {
		case left < 0 || !slices.Contains(struck, true):
			return engine.Stance{}
		case !slices.Contains(struck[left+1:], false):
			return engine.Stance{Chances: engine.Sure(left, len(struck))}
		}
		return engine.Stance{Struck: struck}
	}
}
