package fact

import (
	"riposte/analysis/estimate"
	"riposte/configs"
	"riposte/variants"
)

// Finding is something that a designer should know of a rule set.
type Finding struct {
	Claim    Claim
	Exact    bool // no result behind it was sampled
	Evidence Evidence
}

// Claim is what a finding asserts: one of the types in this file.
type Claim interface {
	// Kind names the claim in JSON and CSV.
	Kind() string
}

// Evidence is a simulate command that shows a finding.
type Evidence struct {
	Command, Rules string
	Set            []configs.Setting
	Show           []string
	Tables         configs.TableFiles
}

// Equals is two like fighters, by their value of the main stat. With no Stat,
// the game has no equals, and it stands for the matchup as it is set.
type Equals struct {
	Stat  string
	Value variants.Value
}

// Stretch is some places along the main stat or, with no Stat, the matchup as it is set.
type Stretch struct {
	Stat   string
	Values []variants.Value // all that were tried
	At     []int            // of Values, rising
}

// Upset is a step along the main stat that goes the wrong way.
type Upset struct {
	Loser, Winner variants.Value
	Share         *estimate.Estimate // the loser's
	Partial       Partial
}

// MoreIsAlwaysWorse is a main stat that hurts at every step where it matters.
type MoreIsAlwaysWorse struct {
	Stat  string
	First Upset
}

// StepsBack is a main stat with some steps against its usual direction.
type StepsBack struct {
	Stat   string
	Rising bool // its values are listed from low to high
	Upsets []Upset
}

// ExtremeWeapons is weapons that lose to no other, or beat no other.
type ExtremeWeapons struct {
	Between  Equals
	Dominant bool
	Weapons  []string
	Nearly   bool     // but for matches within a point of even
	Shares   []Point  // of the first weapon, against others
	Level    []string // others that are even with the first
	Abridged bool     // the shares left out lie between those given
	Partial  Partial
}

// FirstStrike is a fight that turns on who goes first.
type FirstStrike struct {
	Handicap bool
	Share    *estimate.Estimate // of the side that does
	Second   *estimate.Estimate // of the same side when it does not; nil between equals
	Partial  Partial
}

// UselessPlans is a tactic with choices that are never worth making.
type UselessPlans struct {
	Between Equals
	Stat    string
	Plans   []Plan
	Useless int // counting those that play alike
	Choices int
	// MayBeInborn says that the stat may be no choice at all, but a kind of creature.
	MayBeInborn bool
}

// Raise is a number that was tried much higher.
type Raise struct {
	Name, From, To string
	Shares         []Point // a's, at the least value, at From and at To
}

// IdleField is a number of some weapons that buys nothing by being higher.
type IdleField struct {
	Between Equals
	Field   string
	Weapons []Raise
	Margin  float64 // the wins move by less than this
	Foes    Foes
}

// IdleSetting is a stat or an option that buys nothing by being higher.
type IdleSetting struct {
	Between Equals
	Raise
	Foes Foes
}

// Foes is how many of the weapons something was tried against, from the first.
type Foes struct{ Tried, Of int }

// IdleStat is a main stat that changes no fight, or none when it is b's.
type IdleStat struct {
	Stat     string
	From, To variants.Value
	OnlyB    bool
}

// Holding is where along the main stat a finding about weapons holds, and how it fails elsewhere.
type Holding struct {
	Stretch
	Dominant bool
	Failures []Failure
}

// Failure is where a dominant weapon loses to some others, or a weak one beats them. With none, every match is close.
type Failure struct {
	Where  Stretch
	Others []string
}

// OneSided is rules that give a and b different parts. It has a Share, a Stat or a Role.
type OneSided struct {
	Share *estimate.Estimate // a's, against a foe with the same settings
	Stat  string             // that is not worth the same to both
	Role  string             // a stat by which the rule file tells the sides apart
}

// AsSet is how the matchup goes as it is set.
type AsSet struct{ Ends }

// Lever is a stat of a's that moves its wins against the foe as it is set.
type Lever struct {
	Stat    string
	Share   Trend
	Partial Partial
}

// Stall is fights between equals that take very long, or never finish.
type Stall struct {
	Where      Stretch
	Worst      variants.Value
	Rounds     *estimate.Estimate
	Unfinished *estimate.Estimate // nil if they are few
	MaxRounds  variants.Value
}

// SuddenEnd is fights between equals that are over at once.
type SuddenEnd struct {
	Where      Stretch
	Worst      variants.Value
	FirstRound *estimate.Estimate
	OneBlow    *estimate.Estimate // the wounds that would fell the unhurt; nil if they are few
}

// Dependence is how a rate goes with a stat.
type Dependence int

// The dependences.
const (
	Independent Dependence = iota
	Follows
	Varies // with a peak or a dip
)

// Luck is whether fumbles, or else criticals, follow the main stat.
type Luck struct {
	Fumbles            bool
	Event, Stat        string
	Dependence         Dependence
	FixedFoe, EqualFoe Trend
	Foe                variants.Value // the fixed foe's stat
	Mirror             bool           // the sides are otherwise alike
}

func (MoreIsAlwaysWorse) Kind() string { return "more-is-worse" }
func (StepsBack) Kind() string         { return "more-is-worse" }
func (FirstStrike) Kind() string       { return "first-strike" }
func (IdleStat) Kind() string          { return "idle-stat" }
func (OneSided) Kind() string          { return "one-sided" }
func (AsSet) Kind() string             { return "as-set" }
func (Lever) Kind() string             { return "lever" }
func (IdleField) Kind() string         { return "buys-nothing" }
func (IdleSetting) Kind() string       { return "buys-nothing" }
func (Stall) Kind() string             { return "stall" }
func (SuddenEnd) Kind() string         { return "one-blow" }

func (c ExtremeWeapons) Kind() string {
	if c.Dominant {
		return "dominant-weapon"
	}
	return "weak-weapon"
}

func (c UselessPlans) Kind() string {
	if c.MayBeInborn {
		return "strongest-choice"
	}
	return "useless-plan"
}

func (c Luck) Kind() string {
	if c.Fumbles {
		return "fumbles"
	}
	return "criticals"
}
