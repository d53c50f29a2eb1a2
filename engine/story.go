package engine

// Story is one fight, step by step.
type Story struct {
	Cast    []Combatant
	Moments []Moment
	Verdict Measure // Wins, Draws or Unfinished
	Ending  string  // if the rules finished it
	Rounds  int
	// Waiting is the decision at which the story stops, if a Tactic has said ErrWaiting. Then there is no Verdict.
	Waiting *Decided
}

// HitPoints is one of a fighter's pools.
type HitPoints struct {
	Name string
	HP   int
}

// Combatant is one fighter in a Story.
type Combatant struct {
	Side    int
	Fight   int    // of those in a row, from 1: the one in which b's fighter takes part
	Name    string // "" for a plain fighter
	Label   string // tells it from all the others, as in "goblin 2"
	Pools   []HitPoints
	Arrives int // the round, or 0 for one who is not in the fight unless it joins
}

// Moment is one step of a Story. Fighters are numbered as in the Cast, or -1.
type Moment struct {
	Round, Fight int
	Hook         Hook // that ran, or else one of the moments below
	IsShared     bool // it was no more Who's than Foe's
	Who, Foe     int
	Action       string  // from the plan
	Result       float64 // the initiative rolled, or the side that won the coin
	Order        []int   // of the turns
	Lines        []Line
}

// The moments at which no rule function runs.
const (
	CoinMoment    = flipCoin
	OrderMoment   = drawLots
	TargetMoment  = decideFoe
	ArrivalMoment = FightOver + 1
)

// Line is one thing that happened in a Moment.
type Line struct {
	Kind         LineKind
	Text         string // a note, or the name of an event
	Who, Pool    int
	Amount, Left int
	Decided      *Decided
}

// Decided is one choice in a Story.
type Decided struct {
	Name    string
	Who     int
	Options []string // a fighter is its Label
	Taken   int
	Play    Manner
	// By option: a's score after it, where the fight was solved; and its chance, where that was not sure.
	Scores, Chances []float64
	IsSecret        bool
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
	LeaveLine
	JoinLine
	ArriveLine
	DecisionLine
	FinishLine // as Text. With an Amount of 1, Who's side wins
)
