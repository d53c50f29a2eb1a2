package fact

import (
	"slices"

	"riposte/analysis/estimate"
	"riposte/analysis/metrics"
	"riposte/configs"
	"riposte/engine"
)

// Play is how the sides took their decisions.
type Play struct {
	Manners [2]engine.Manner // "" for a side with none
	// KeptHabit says that a side learned nothing that beat its habits.
	KeptHabit [2]bool
	// FreshGain is the score that a side gains by learning afresh against the other's tactic, where that was tried.
	FreshGain [2]*estimate.Estimate
}

// IsLearned reports that either side was.
func (p Play) IsLearned() bool {
	return p.Manners[0] == engine.PlayLearned || p.Manners[1] == engine.PlayLearned
}

// Plays is each way in which the sides of some results decided.
type Plays []Play

// And adds any ways that are new, leaving out results with no decisions.
func (all Plays) And(more ...Play) Plays {
	for _, p := range more {
		if p.FreshGain = [2]*estimate.Estimate{}; p != (Play{}) && !slices.Contains(all, p) {
			all = append(slices.Clip(all), p)
		}
	}
	return all
}

// IsLearned reports that any was.
func (all Plays) IsLearned() bool { return slices.ContainsFunc(all, Play.IsLearned) }

// BestPlay is how a search's advice, found for fighters who follow their habits, fares if both sides play their best.
type BestPlay struct {
	Metric *metrics.Metric
	// Value is the advice's in the matchup At which it is farthest from the target.
	Value *estimate.Estimate
	At    Region
	// Holds says that it still meets the target; or, for an Aim, is no farther than Other.
	Holds, Aim bool
	// Other is one matchup's value under the Rival settings: the runner-up, or nil for the present rules.
	Other *estimate.Estimate
	Rival []configs.Setting
}
