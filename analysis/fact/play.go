package fact

import (
	"riposte/analysis/estimate"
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
