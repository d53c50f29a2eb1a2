package fact

import (
	"slices"

	"riposte/analysis/estimate"
	"riposte/configs"
)

// Tactics is how two sides would choose their plans, each knowing the rules
// but not the other's choice. A plan is kept for the whole fight.
type Tactics struct {
	Paths [2]string // the setting that each side chose, or several joined by "with"; "" for one that had no choice
	Plans [2][]Plan // the most played first
}

// Plan is one choice open to a side.
type Plan struct {
	Name     string            `json:"name"`
	SameAs   []string          `json:"same_as,omitempty"` // plans that play exactly as this one does
	Settings []configs.Setting `json:"-"`                 // that choose it
	Weight   float64           `json:"weight"`            // how often to choose it
	// Score is against the other side's best mix: a win is 1, a draw or an unfinished fight a half.
	Score *estimate.Estimate `json:"score"`
	// Never says that whatever the other side does, some mix of the other plans
	// does as well, and against good play better.
	Never bool `json:"never_worth_choosing"`
}

// Played returns the plans that are in the best mix.
func Played(plans []Plan) []Plan {
	return slices.DeleteFunc(slices.Clone(plans), func(p Plan) bool { return p.Weight <= 0 })
}
