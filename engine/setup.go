package engine

// Limits of one fight.
const (
	MaxPools  = 12        // a fighter's own hit points, and its locations'
	MaxHP     = 1_000_000 // in one pool
	MaxRounds = 10_000
)

// The two sides, as indexes.
const (
	A = 0
	B = 1
)

// Turns is an order of turns within a round.
type Turns string

// The orders of turns.
const (
	BySides    Turns = "sides"
	ByFighters Turns = "fighters"
	Alternate  Turns = "alternate"
)

// Initiative says who goes first.
type Initiative string

// The kinds of initiative.
const (
	Once         Initiative = "once"
	Rerolled     Initiative = "each_round"
	AFirst       Initiative = "a"
	BFirst       Initiative = "b"
	Simultaneous Initiative = "simultaneous"
	AtOnce       Initiative = "at_once" // Simultaneous, with damage hidden from its victims until the turns are over
)

// Targeting is how a fighter chooses its foe.
type Targeting uint8

// The ways to choose a foe, in the order of TargetingNames.
const (
	First Targeting = iota
	Random
	Weakest
	Strongest
	Spread
	ByRules
	Chosen // as a decision, whose habit is ByRules or else First
)

// TargetingNames is what settings call each Targeting.
var TargetingNames = []string{"first", "random", "weakest", "strongest", "spread", "rules", "choose"}

// Setup is what stays fixed through a fight, or through several in a row.
type Setup struct {
	Fighters []Fighter // a's, then each of b's teams; each is followed by its reserves
	Teams    []Team    // a's, then b's for each fight in a row
	Kinds    []Kind

	Turns      Turns
	Initiative Initiative
	MaxRounds  int

	Has       [Hooks]bool
	Exchanges bool // one Act serves both fighters

	// HasEndings says that a fighter may leave, join or arrive late, or that the rules may finish the fight.
	HasEndings bool
	Endings    []string // that are known beforehand
	Reserves   int32    // in each row of them

	// Decides says, by side, that it may have decisions to take.
	Decides [2]bool
	Conduct [2]Conduct
	// The names of each fighter's marks, of the shared ones, and of the variables that are in use at decisions.
	MarkNames, SharedNames, VariableNames []string

	Pools []string // the locations with hit points of their own, after "" for the fighter's
	Fells [MaxPools]bool

	// Each fighter has a block of Stride cells, which only the rules can read.
	// Those from FirstMark on can change in a fight.
	Stride, FirstMark, SharedMarks int

	// What the rules cannot tell apart, so that solvers and tables need not.
	Sight         Sight
	IgnoresFallen bool // nothing reads a fighter once it is down and has had its turn
	MayDrop       bool // some rule can put a fighter out, who then rolls no initiative
	LastRound     int  // rounds after this one are all alike
}

// IsSameBySides reports that an order of fighters comes to the same as one of sides, as in most duels.
func (s *Setup) IsSameBySides() bool {
	return len(s.Fighters) == 2 && (!s.Has[RollInitiative] || !s.MayDrop && (s.Initiative == Once || s.Initiative == Rerolled))
}

// Sight is how much of a fight one step can read or change.
type Sight uint8

// The kinds of sight.
const (
	SeesPair     Sight = iota // only its own fighters and the shared marks, and it heals nobody
	MaySeeOthers              // that or, by a name that is worked out, other fighters and their places
	SeesAll                   // other fighters, the round, or healing
)

// Fighter is one of those who take part.
type Fighter struct {
	Side, Kind, Team int32
	Number           int32 // its place in its team, from 0
	Arrives          int32 // the round
	Targeting        Targeting
	Plan             []string // at least one action
	Full             [MaxPools]int32
	Label            string // tells it from the others in a log
}

// Team is the fighters numbered From to To-1.
type Team struct{ From, To int32 }

// Kind is the fighters of one name on one side, whose totals are kept together.
type Kind struct {
	Side int
	Name string // "" for plain fighters
}
