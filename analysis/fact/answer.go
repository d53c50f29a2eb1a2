package fact

import (
	"riposte/analysis/estimate"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
)

// Opponents is who fights in some matchups: what sentences need in order to name the sides.
type Opponents struct {
	Given        [2]string // names from the study
	Weapon, Team [2]string // where they are fixed, and differ
	Many         [2]bool   // somewhere the side has several fighters
	Differences  []Difference
	Alike        bool // every matchup is a fair mirror match
	OfB          bool // some metric shown is b's
	Events       metrics.Headlines
}

// Difference is a setting, without its side, that the sides do not share.
type Difference struct {
	Setting string
	Values  [2]string
	Varies  [2]bool // from one matchup to another
}

// Region is some of the combinations of some axes.
type Region struct {
	Axes  []space.Axis
	Cells []int // rising
}

// ValueAt is a value in one matchup.
type ValueAt struct {
	At    Region
	Value *estimate.Estimate
}

// Gap is two values that are set against each other, and where.
type Gap struct {
	At       Region
	Of, Than *estimate.Estimate
}

// Option is one of the things that a study compares: a rule set, a draft, or some varied settings.
type Option struct {
	Rules, Draft string
	Settings     Region
}

// Contrast is a metric under one option against another, matchup by matchup.
type Contrast struct {
	Metric               *metrics.Metric
	Of, Than             Option
	Higher, Lower, Level Region
	// MostHigher and MostLower are the widest gaps each way, and Steady says that all the gaps are the same.
	MostHigher, MostLower Gap
	Steady, Sampled       bool
}

// Span is the least and the most of a metric under an option.
type Span struct {
	Option      Option
	Least, Most *estimate.Estimate
}

// Ranking is options in one matchup, the highest first. Those of a tier cannot be told apart.
type Ranking struct {
	Metric  *metrics.Metric
	Tiers   [][]Span
	Sampled bool
}

// Balance is who wins more often. Its values are shares of the wins for Side.
type Balance struct {
	Side        int // that is ahead in more matchups
	Ahead       [2]Region
	Cases, Fair int // Fair: within FairMargin of even
	Least, Most ValueAt
	Sampled     bool
	Typical     ValueAt // where the caveats were tried
	Caveats     Caveats
}

// FairMargin is how far from even a share of the wins may be and still be called close.
const FairMargin = 0.05

// Champion is a weapon, or another choice, that beats each of the others that it meets.
type Champion struct {
	Setting string
	Names   []string // several, if they cannot be told apart
	Shares  []Point  // the first's least against each of the rest, or the closest few
	Several bool     // it met some in more than one matchup
	Remains bool     // it is so among those of a search, even with its best settings
	Partial Partial
}

// Effect is what going from one end of an axis to the other does to a metric, over all the other axes.
type Effect struct {
	Metric               *metrics.Metric
	Axis                 space.Axis
	Ups, Downs, Cases    int
	Least, Most          *estimate.Estimate // changes, with their signs
	Sampled, MovesWithin bool               // MovesWithin: the metric changes between the ends
}

// Enough is where more of a setting stops changing a share of the wins, along each line of a grid.
type Enough struct {
	Lines   []Summary
	Highest int  // the line that levels off last
	Advised bool // it is the study's recommendation
	Caveats Caveats
}

// Caveats is what would overturn a conclusion.
type Caveats struct {
	Found []Caveat
	// Cleared is how many assumptions were tried, if each try was decisive. Otherwise it is 0.
	Cleared int
}

// Caveat is another reading of the rules under which a conclusion is false.
type Caveat struct {
	Settings []configs.Setting
	Also     []string // further values of a single setting that overturn it too
	Was      string   // the value that a single setting has at present
	Assumed  bool     // the rule file marks it as an assumption
	Witness  Witness
}

// Witness is the figure that overturns a conclusion.
type Witness struct {
	Kind         WitnessKind
	Value        *estimate.Estimate
	Who, Against string
	// For Misses: what the value is of and where, what it is without the advice, and how much worse the advice is.
	Metric *metrics.Metric
	At     Region
	Was    *estimate.Estimate
	Harm   float64
	Rival  []configs.Setting // that give Was, if not the present ones
}

// Reversal is a match of two weapons whose winner a search's advice would change. The shares are Weapon's.
type Reversal struct {
	Weapon, Foe string
	Was, Now    *estimate.Estimate
}

// WitnessKind says what a witness's value is.
type WitnessKind int

// The kinds of witness.
const (
	Wins    WitnessKind = iota // a share of the wins: Who's against Against, where they are named
	Changes                    // the change in a share of the wins, for Who if it is named
	Lasts                      // mean rounds, at the place Against
	Happens                    // a rate, at the place Against
	Levels                     // the same as Wins, where a lopsided match has become even
	Narrows                    // the same as Wins, where that is the most lopsided match left
	Misses                     // a target's metric, in its worst matchup
)

// Outcome is the verdict on a claim.
type Outcome int

// The outcomes.
const (
	True Outcome = iota
	Partly
	False
	Unclear // sampling noise, or a metric with no value, leaves it open
)

func (o Outcome) String() string { return [...]string{"true", "partly", "false", "unclear"}[o] }

// Ruling is a claim, checked.
type Ruling struct {
	Claim    configs.Claim
	Metric   *metrics.Metric
	Outcome  Outcome
	Of, Than Option
	Checks   []Check // one for each rule set that was checked apart
}

// Check is a claim held to each of its cases: a matchup, a pair of them, or a step along an axis.
type Check struct {
	Rules              string // if the section has several
	Holds, Fails, Open Region
	Along              space.Axis
	// Weakest is the case that fails worst or, if none fails, holds least well. Strongest is the other extreme.
	// For a trend, Than is the level or the step before; for a bound it is nil.
	Weakest, Strongest Gap
	Sampled            bool
}

// Overall is the verdict on several claims together.
func Overall(outcomes ...Outcome) Outcome {
	var seen [4]bool
	for _, o := range outcomes {
		seen[o] = true
	}
	switch {
	case seen[Partly] || seen[True] && seen[False]:
		return Partly
	case seen[Unclear]:
		return Unclear
	case seen[False]:
		return False
	}
	return True
}

// Spread is the landmarks of a distribution over whole numbers.
type Spread struct {
	Half, Most int                // the least that covers half of it, and nine tenths
	Zero       *estimate.Estimate // the share at 0, or nil
}

// Edge is what one step up the main stat is worth against the step below.
type Edge struct {
	Stat string
	// Least and Most are the higher one's shares of the wins, each at "60 against 55".
	Least, Most Point
	Partial     Partial
}

// StatTrend is how a headline metric goes along a rule set's main stat.
type StatTrend struct {
	Rules, Stat        string
	Metric             *metrics.Metric
	FixedFoe, EqualFoe Trend
	Foe                string // the fixed foe's stat
	From, To           string // the ends of the stat
	Partial            Partial
}

// Trends is one metric along an axis under each of several rule sets, whose scales differ.
type Trends struct {
	Rules []string
	Lines []Summary
}

// WidestGaps is one draft against another, under each of several rule sets.
type WidestGaps struct {
	Rules     []string
	Contrasts []Contrast
}

// PlacedVerdict is how a target stands, with its worst matchup.
type PlacedVerdict struct {
	Verdict
	Metric *metrics.Metric
	At     Region
}
