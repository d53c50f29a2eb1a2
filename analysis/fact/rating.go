package fact

import (
	"fmt"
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
	Stat    string
	Entries []Audited // the furthest from the scale first
	Missing []string  // fighters with points but no price
	// Scale is the points that go with a price, from the least price to the most.
	// It is empty if points do not rise with the price, or there are TooFew prices to tell.
	Scale  []ScalePoint
	TooFew bool
	// Proportional says that the scale is near enough a straight line through zero for prices to be added up.
	Proportional bool
}

// ScalePoint is the points that are usual at a price.
type ScalePoint struct{ Price, Points float64 }

// Audited is one fighter's price against its worth.
type Audited struct {
	Name   string
	Price  float64
	Points *estimate.Estimate
	Usual  float64 // the points that go with its price; 0 with no Scale
	Fair   float64 // the price that goes with its points
	Deal   Deal
}

// Deal is the verdict on a price.
type Deal string

// The deals.
const (
	FairDeal   Deal = "fair"
	Bargain    Deal = "bargain"
	Overpriced Deal = "overpriced"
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
