package fact

import (
	"riposte/analysis/estimate"
	"riposte/variants"
)

// Refused counts the combinations that the rules do not allow, which were passed over.
type Refused struct {
	Count int
	First string // one of them, as it is typed
	Why   error  // that one's
}

// Builds is the best way to spend a budget. A score is a share of the fights won, in which
// one with no winner counts a half. It is against the Mix or, with OfFoe, against side b.
type Builds struct {
	Spend   float64
	Count   int // of the builds that the rules allow
	Refused Refused
	OfFoe   bool

	Mix    []Build // the heaviest first. One alone is the best build
	Rivals []Build // the best of the rest, in order
	Level  int     // how many of the rest are not clearly worse
	// Beaten says that the search stopped while Rivals[0] still did clearly better than the Mix.
	Beaten bool
	Stats  []BuildStat

	Plays      Plays
	Screened   bool   // the clear losers were dropped after a few fights
	Effort     Effort // of the builds that were measured in full
	Unfinished Unfinished
}

// Build is one way to spend the budget.
type Build struct {
	Values        []variants.Value // one for each of the Stats
	Spent, Weight float64
	Score         *estimate.Estimate
}

// BuildStat is what a stat is worth buying.
type BuildStat struct {
	Name   string
	Levels []BuildLevel // that some build has, the cheapest first
	Advice Advice
	// Otherwise is the best score of a build that goes against the Advice.
	Otherwise *estimate.Estimate
}

// BuildLevel is one value of a stat, and the best score of a build that has it.
type BuildLevel struct {
	Value variants.Value
	Cost  float64
	Best  *estimate.Estimate
}

// Advice is what all the best builds do with a stat, or "" if that is neither of these.
type Advice string

// The kinds of advice.
const (
	NeverBuy  Advice = "never_worth_buying"
	AlwaysBuy Advice = "always_worth_its_most"
)
