package fact

import (
	"riposte/analysis/estimate"
	"riposte/variants"
)

// EncounterSummary is how an encounter tends to end, and what it costs each side.
type EncounterSummary struct {
	Draw, Unfinished, Rounds *estimate.Estimate
	Fights                   int // in a row
	Sides                    [2]SideSummary
	HowItEnds
}

// HowItEnds is what the rules' own endings come to, and the mean numbers who leave and join each side, or nil for none.
type HowItEnds struct {
	Endings      []Ending
	Left, Joined [2]*estimate.Estimate
}

// Ending is the share of fights that the rules finish in one way.
type Ending struct {
	Name  string
	Share *estimate.Estimate
}

// SideSummary is a side's part of an EncounterSummary. HP is at the start, or 0 if it is not known.
type SideSummary struct {
	Fighters                       int
	HP                             float64
	Win, FallenAny, Fallen, HPLeft *estimate.Estimate
}

// Role is the part that a side's fighters of one name play in an encounter.
type Role struct {
	Name  string
	Count int // 0 for one that only joins
	// Dealt and Taken are shares of the side's damage, nil if there was none.
	// Falls is the chance that any one of them is down at the end.
	Dealt, Taken, Falls *estimate.Estimate
}

// Cast is the roles of side a in the encounter that a study starts from.
type Cast struct{ Roles []Role }

// Attrition is both sides' strength after some round.
type Attrition struct {
	Round        int
	HasAbsent    bool // some leave, or arrive late
	IsChain      bool // there are fights in a row
	Fighters     [2]int
	Grows        [2]bool // fighters join it, so that what it started with is no whole
	FullHP       [2]float64
	Standing, HP [2]*estimate.Estimate
}

// AgainstFoes is how side a does against some number of one kind of foe.
type AgainstFoes struct {
	Foes                 int
	Win, Loss, FallenAny *estimate.Estimate
}

// Numbers is how an encounter changes with the number of one of b's fighters.
type Numbers struct {
	Fighter     string // "" for plain fighters
	EachFight   bool   // the numbers are for each of several fights that have it
	EachCopy    bool   // and for each copy of the team
	Party       bool   // a has more than one fighter
	Least, Most AgainstFoes
	// Losses overtake wins between these, and only there. They are nil if it is not seen to.
	Above, Below *AgainstFoes
	Even         []AgainstFoes // those between, where neither side is seen to be ahead
}

// Variation is one thing that is changed in an encounter. One of its fields is set.
type Variation struct {
	Value   string // of a setting, as it is typed
	Absence *Absence
	Order   *Order // where the team is too long to spell out
}

// Absence is some of the fighters of one name, left out.
type Absence struct {
	Fighter     string
	Missing, Of int
	Fight       int // counting from 1, if it is only one of several in a row
}

// Order is the groups of a Team in other Places or, if Team is nil, the fights in a row.
type Order struct {
	Places []int
	Team   []variants.Group
}

// VariationResult is an encounter with one thing changed. Change is in a's chance to win.
type VariationResult struct {
	Variation
	Win, Change *estimate.Estimate
	Clear       bool // the change is beyond noise
	IsPresent   bool // nothing is changed
}

// Worth is what a side loses without each of its fighters, the greatest loss first.
type Worth struct {
	Side    int
	Present *estimate.Estimate // a's chance to win
	Duels   int64              // behind the roughest of the rest; 0 if all are exact
	Without []VariationResult  // each with its Absence
}

// The kinds of ChoiceEffect: what a side may change without changing who is in it.
const (
	Targets = iota
	TeamOrder
	FightOrder
)

// ChoiceEffect is how far one of a side's choices moves a's chance to win.
type ChoiceEffect struct {
	Side, Kind  int
	Best, Worst VariationResult // for that side; either may be the choice as it is set
	Gap         *estimate.Estimate
	Clear       bool
	Tried       int
	IsExact     bool // none of the results was sampled
	IsAll       bool // every choice was tried
	// The choices under which any of a party is least and most often down at the end. They are nil unless the gap is clear.
	Safest, Costliest *Cost
}

// Cost is the chance that any of a is down at the end, under one choice.
type Cost struct {
	VariationResult
	FallenAny *estimate.Estimate
}
