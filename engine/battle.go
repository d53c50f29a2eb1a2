package engine

import "context"

// Battle plays and solves a matchup without tables, whatever its teams. Rules
// offer one with the methods of [Compiled].
type Battle interface {
	// Play plays one group of fights, and returns a tally of that one group.
	Play(ctx context.Context, seed uint64, duels int64, watches []Watch, progress func(int64)) (Tally, error)
	// Solve's budget is in about nanoseconds. Past it, the error is a *TooLarge.
	Solve(ctx context.Context, watches []Watch, budget float64) (Tally, error)
	Tell(ctx context.Context, seed uint64) (*Story, error)
	Survey(ctx context.Context) (Survey, error)
}

// Compiled is Rules that can do without tables.
type Compiled interface {
	Rules
	Battle() Battle
	// Lend gives the rules for one goroutine to list outcomes from, at no more
	// than so much work. It fails with a *TooLarge for a fight that tables cannot hold.
	Lend(ctx context.Context, budget float64) (LentRules, error)
}

// LentRules must be closed.
type LentRules interface {
	Rules
	// Need waits until there is room in memory for so many bytes.
	Need(bytes int) error
	Close()
}

// Survey is what a few fights show of a matchup's size. It is counted and not
// timed, so every machine makes the same choices from it.
type Survey struct {
	Steps, Work float64 // in one fight; work is in about nanoseconds
	// Estimates, from below, of the fight's different states: in all, and
	// apart from the health of each side's first fighter.
	States, Situations float64
	// Combinations is the states there would be if all that was seen of each fighter went with all else.
	Combinations float64
	BusiestLine  int // of the rules, if one step can take long
}

// TimelineRounds is the last round for which StandingAfter and HPAfter are kept.
// A Watch with a measure of either kind asks for both, and has no Seen of its own.
const TimelineRounds = 100

// Combatant is one fighter in a Story.
type Combatant struct {
	Side  int
	Fight int    // of those in a row, from 1: the one in which b's fighter takes part
	Name  string // "" for a plain fighter
	Label string // tells it from all the others, as in "goblin 2"
	Pools []HitPoints
}

// Moment is one step of an encounter. Fighters are numbered as in the Cast, or -1.
type Moment struct {
	Round, Fight int
	// Step is the name of the rule function that ran, CoinMoment or OrderMoment.
	Step     string
	Who, Foe int
	Action   string  // from the plan
	Result   float64 // the initiative rolled, or the side that won the coin
	Order    []int   // of the turns
	Lines    []Line
}

// The moments at which no rule function runs.
const (
	CoinMoment  = "coin"
	OrderMoment = "order"
)

// Line is one thing that happened in a Moment.
type Line struct {
	Kind         LineKind
	Text         string // a note, or the name of an event
	Who, Pool    int
	Amount, Left int
}

// LineKind says what a Line tells.
type LineKind uint8

// The kinds of line.
const (
	NoteLine  LineKind = iota // a throw, a change of mark, or what the rules printed
	CountLine                 // an event was counted Amount times for Who
	HurtLine                  // Who lost Amount from a Pool, and has Left
	HealLine                  // Who regained it
	FallLine
	DropLine // put out for good
	RiseLine
)
