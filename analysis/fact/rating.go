package fact

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/space"
	"riposte/configs"
)

// Rating is a price for each fighter, and all that was learnt on the way.
type Rating struct {
	Fighters []Rated // the dearest first, then those with no points
	Base     string  // the fighter whose points fix the scale; "" if none has any
	Matchups int     // that were fitted
	Fights   int64   // in each of them
	// Unfinished is of all the fitted fights together, since each matchup has too few to tell.
	Unfinished Unfinished

	// Check is on teams of any fighters that have points, and PlainCheck on teams
	// without the Dependents. Each is nil if there are too few such teams.
	Check, PlainCheck *Fairness
	Dependents        []Dependent
	Examined          int       // for those, the fighters that the points missed most; 0 if all were
	Forecast          *Forecast // nil if there are too few matchups
	Pair              *Pair     // nil unless the points do not hold well
	Basis             Basis
	// SideEdge is side a's share of the wins over the Check, which plays every
	// matchup both ways round. It is nil unless that is clearly not a half.
	SideEdge *estimate.Estimate

	Audit      *Audit          // if it was asked for
	Formula    *Formula        // nil if there are too few fighters, or no stat tells their points
	Encounters *EncounterTable // if it was asked for
}

// Rated is one fighter's price.
type Rated struct {
	Name   string
	Points *estimate.Estimate // nil if it is Unpriced
	Why    Unpriced
	Fault  string // if it is Unplayable
	// Damage is what it deals in a round, against the same foes as the rest.
	Damage           float64
	Hitting, Lasting *estimate.Estimate // if the rating has a Pair
}

// MeasuredDamage stands for Rated.Damage among the stats of a Term. No stat can have this name.
const MeasuredDamage = "damage a round"

// Forecast is how far the shares of fresh matchups were from those that a rating foretold: the odds
// of a win are the ratio of two totals to the power of Steepness × (the teams' sizes multiplied)^¼.
type Forecast struct {
	Matchups                int
	Steepness               float64
	Mean, Median, NineInTen float64
}

// Pair is how two numbers for each fighter hold. Its Forecast is of the same matchups as the points'.
type Pair struct {
	// A team's total is the root of the sum of each one's Hitting times the team's Lasting,
	// in which what a friend has above its own counts for this part: 1, a half or 0.
	Shelter  float64
	Check    *Fairness // nil if there are too few even teams
	Forecast *Forecast
	IsBetter bool // its Forecast is, clearly
}

// Basis is the way of playing that the points are for, and the others that would change them.
type Basis struct {
	Targeting []string // each that is in use
	Turns     string
	Shifts    []Shift
}

// Shift is a setting under which one fighter's worth beside another's is greater by about some factor.
type Shift struct {
	Setting       configs.Setting
	Gains, Beside string
	Factor        float64
}

// Unpriced is why a fighter has no points.
type Unpriced string

// The reasons.
const (
	Harmless   Unpriced = "cannot_hurt"
	Unhurt     Unpriced = "cannot_be_hurt"
	Untouched  Unpriced = "cannot_hurt_or_be_hurt"
	TooStrong  Unpriced = "too_strong"
	TooWeak    Unpriced = "too_weak"
	Unsettled  Unpriced = "unsettled"  // the fights did not pin it down
	Peerless   Unpriced = "no_others"  // nobody is left to set it against
	Unplayable Unpriced = "unplayable" // its stats could not be read
)

// Fit is how well points describe a game.
type Fit string

// The degrees of fit.
const (
	GoodFit  Fit = "good"
	RoughFit Fit = "rough"
	NoFit    Fit = "none"
)

// Fairness is how fights went between fresh teams of nearly equal points.
type Fairness struct {
	Fit       Fit
	Bouts     []Bout  // the fairest first
	Stalled   int     // further matchups, in which hardly any fight had a winner
	Fights    int64   // in each
	Largest   int     // team
	Tolerance float64 // between two totals, as a part of the lesser
	// Median and NineInTen are of how far a team's share of the wins is from a half.
	Median, NineInTen float64
	Floor             float64 // the Median if every fight went as foretold, since the totals are not quite equal
}

// Bout is one matchup of a check.
type Bout struct {
	Teams [2]string // as they are typed
	Share float64   // the first team's, of the wins
}

// DependsOn is what a fighter's worth depends on.
type DependsOn string

// The kinds of dependence, each with its two Cases.
const (
	OnCrowd   DependsOn = "number_of_foes" // against a crowd; against one or two
	OnCompany DependsOn = "company"        // among other fighters; with only its own kind
	OnFoe     DependsOn = "foe"            // the foe that it beats; the one that beats it
)

// Dependent is a fighter that no one number describes.
type Dependent struct {
	Name  string
	On    DependsOn
	Cases [2]Case
}

// Case is how a fighter does in some circumstances.
type Case struct {
	Points float64 // what it is worth there, unless it is OnFoe
	Beyond int     // 1 if it is worth more than Points, and -1 if less
	Foe    string  // for OnFoe
	Share  float64 // of the wins against that foe, at equal points
}

// Audit sets the designer's own prices against the points.
type Audit struct {
	Stat        string
	Entries     []Audited // the wrong first, and then the furthest from the scale
	Missing     []string  // fighters with points but no price
	Correlation float64   // of the ranks by price and by points
	// Scale is the points that go with a price, over the prices that the list bears out.
	// It is empty if points do not rise with the price, or there are TooFew prices to tell.
	Scale  []ScalePoint
	TooFew bool
	// Proportional says that the list does not show its scale to be other than Rate points for each unit of price.
	Proportional bool
	Rate         float64
	// Typical is the median factor by which points are off the scale. Past Limit, a price is wrong.
	Typical, Limit float64
}

// Wrong returns the bargains and the overpriced, the worst first.
func (a *Audit) Wrong() []Audited {
	return slices.DeleteFunc(slices.Clone(a.Entries), func(e Audited) bool { return !e.IsWrong() })
}

// ScalePoint is the points that are usual at a price.
type ScalePoint struct{ Price, Points float64 }

// Audited is one fighter's price against its worth.
type Audited struct {
	Name   string
	Price  float64
	Points *estimate.Estimate
	Usual  float64 // the points that go with its price, or with the end of the Scale that it is past
	Fair   float64 // the price that goes with its points
	Beyond int     // 1 if that is only known to be over Fair, and -1 if under
	Deal   Deal
}

// IsWrong reports a bargain, or one that is overpriced.
func (e Audited) IsWrong() bool { return e.Deal == Bargain || e.Deal == Overpriced }

// Deal is the verdict on a price.
type Deal string

// The deals.
const (
	FairDeal   Deal = "fair"
	Bargain    Deal = "bargain"
	Overpriced Deal = "overpriced"
	Unjudged   Deal = "unjudged" // it is past the end of a curved scale
)

// Formula estimates points from stats: Constant times every term.
type Formula struct {
	Constant float64
	Terms    []Term
	Omitted  []string // stats that differ between the fighters, but are in no term
	Fighters int
	// Median and NineInTen are of its error, as a part of the points, for fighters left out in making it.
	Median, NineInTen float64
}

// UsesDamage reports that there is a formula, and that it has a term for MeasuredDamage.
func (f *Formula) UsesDamage() bool {
	return f != nil && slices.ContainsFunc(f.Terms, func(t Term) bool { return t.Stats[0] == MeasuredDamage })
}

// Term is one factor of a Formula.
type Term struct {
	Shape  TermShape
	Stats  []string // added together; dice count as their mean
	Dice   bool     // some are dice
	Value  string   // for When
	Number float64
	// Typical is the fighters' median of the stats' sum, and Gain the part that one
	// more adds to the points there. For When, Gain is what having the value adds.
	Typical, Gain float64
}

// TermShape is how a Term uses its stats.
type TermShape string

// The shapes.
const (
	Power  TermShape = "power"  // stats to the power Number
	Growth TermShape = "growth" // Number to the power of stats
	When   TermShape = "when"   // Number if the stat has Value
)

// Grade is a kind of encounter, such as a hard one.
type Grade struct {
	Name   string
	Target configs.Target // its Low, which equals its High, is aimed at
}

// EncounterTable is the points of foes that make each grade of fight for a party.
type EncounterTable struct {
	Party  string // "" if it is one of the Axes
	Grades []Grade
	Axes   []space.Axis
	Rows   [][]Budget // for each combination of the axes, and each grade
	Plays  Plays
}

// Budget is one cell of an EncounterTable.
type Budget struct {
	// Points is nil if no foes make the grade. Then Beyond is -1 if the weakest
	// alone is too much, and 1 if no number of them is enough.
	Points *estimate.Estimate
	Beyond int
	// Checked is the grade's metric over so many fresh Encounters of those points,
	// and eight in ten of them lay within Spread.
	Checked    *estimate.Estimate
	Encounters int
	Spread     [2]float64
	Holds      bool // Checked is near the target
}

// Err says why a fighter has no points. A job that needed them fails with it.
func (f Rated) Err() error {
	why := map[Unpriced]string{
		Harmless:   "it never hurt anyone, though it met every fighter",
		Unhurt:     "it was never hurt, though it met every fighter",
		Untouched:  "it never hurt anyone and was never hurt, though it met every fighter",
		TooStrong:  "no team of the fighters with points was found to match it",
		TooWeak:    "no number of it was found to match a fighter with points",
		Unsettled:  "its fights did not settle on any one worth",
		Peerless:   "no other fighter is left to set it against",
		Unplayable: "it cannot fight as it is written (" + strings.TrimSuffix(f.Fault, ".") + ")",
	}
	return fmt.Errorf("%s has no points: %s", f.Name, why[f.Why])
}
