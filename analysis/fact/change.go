package fact

import (
	"riposte/analysis/estimate"
	"riposte/analysis/metrics"
	"riposte/configs"
)

// Area is a part of a game that an edit to its rules can move. Its text names it in JSON and CSV.
type Area string

// The areas, in the order that they are looked at.
const (
	InMatchup  Area = "matchup"
	InSkills   Area = "skills"
	InWeapons  Area = "weapons"
	InPlans    Area = "plans"
	InFighters Area = "fighters"
	InSettings Area = "settings"
	InFindings Area = "findings"
)

// Varied is how a matchup differs from the one that is set.
type Varied int

// The ways, each with the fields of a Place that it uses.
const (
	Nothing     Varied = iota
	GoingFirst         // a does
	BothStats          // both have A of Stat
	OwnStat            // a has A of Stat
	WeaponPair         // a holds A, and b holds B
	FighterPair        // A alone fights B alone
	OtherSettings
)

// Place is one of the matchups in which two rule sets are compared.
type Place struct {
	Varied     Varied
	Stat, A, B string
	Set        []configs.Setting // that make it so
}

// Change is one thing that an edit did. It has one of Move, Choice and Finding.
type Change struct {
	Area Area
	// Size orders changes: the move in a share, or in an amount over the sum of old and
	// new. It is 0 for what cannot be weighed, such as a finding.
	Size    float64
	Move    *Move
	Choice  *NewBest
	Finding *FindingChange
}

// IsWhoWins reports that a change is a move in a side's share of the wins.
func (c Change) IsWhoWins() bool { return c.Move != nil && c.Move.Metric.Quantity == metrics.Share }

// Move is a metric that moved beyond noise.
type Move struct {
	Metric *metrics.Metric
	Place  Place
	// Old or New is nil, and By with it, if only the other rule set has the event.
	Old, New, By *estimate.Estimate
	// Where it stands for a whole series, Place is where it moved most, and it moved in Moved places of Of.
	Moved, Of int
	Alike     []string // other choices with the very same results
	View      int      // of the diff's views
}

// NewBest is a tactic whose best choice is not what it was.
type NewBest struct {
	Side     int
	Stat     string
	Old, New []Plan // that are played
	// Before is how the first of New did under the old rules, or nil if they lack it.
	Before *Plan
	Reply  bool // the foe plays as it is set, and not its own best
}

// FindingChange is a finding that came, went, or now says something else. One of the two may be nil.
type FindingChange struct{ Old, New *Finding }

// Edit is a difference in what two rule files declare. It may move nothing.
type Edit struct {
	Kind string `json:"kind"` // "setting", "default" (for a side), "weapon", "fighter" or "event"
	Name string `json:"name"`
	// OnlyIn is "old" or "new" if the other rules lack it.
	OnlyIn string `json:"only_in,omitempty"`
	Old    string `json:"old,omitempty"`
	New    string `json:"new,omitempty"`
}

// Coverage is how far a diff looked, and so how much its silence means.
type Coverage struct {
	Areas    []Area
	Stat     string // the one that InSkills follows
	Matchups int    // under each rule set
	Effort   Effort
	Plays    Plays   // but for the matchups that try other ways to play
	Least    float64 // the smallest Size that is listed
	Slight   int     // exact figures that moved by less
	// Unseen is the Size of a move in who wins that noise could hide, in the matchup as it is set. It is 0 if that is exact.
	Unseen  float64
	Thinned []Area // in which there was too much to try it all
}
