package fact

import "riposte/analysis/estimate"

// Partial says that some figures do not tell of whole fights, or not of all of them. Its zero value says that they do.
type Partial struct {
	Kind PartialKind
	// For NoWinner: the largest share of fights that nobody wins, and why.
	Share             *estimate.Estimate
	Several           bool // it is the largest of several matchups'
	Draws, Unfinished bool
}

// PartialKind is what a Partial's figures miss.
type PartialKind int

// The kinds.
const (
	Whole    PartialKind = iota
	NoWinner             // shares of the wins, where many fights have no winner
	LeftOut              // counts for a fight, without the matchups in which many are unfinished
	CutOff               // amounts for a fight, though many are unfinished
)

// Ends is how one matchup's fights end, as shares of them all.
type Ends struct {
	Win, Loss, Draw, Unfinished *estimate.Estimate
	Limit                       string             // on rounds
	Endings                     []Ending           // that the rules give, each a part of those
	Score                       *estimate.Estimate // a's, if the rules have a payoff of their own
}
