package battle

import (
	"context"

	"riposte/engine"
)

// Rules is one matchup under one rule set. It is safe for concurrent use.
type Rules interface {
	// Open lends a runner, for one goroutine to use until it closes it.
	Open(ctx context.Context) (Runner, error)
}

// Runner runs the rules on a State of its own.
type Runner interface {
	State() *State
	// Refresh is called between fights, when the runner may renew the State's starting cells.
	Refresh()
	// Play takes a step with dice drawn from seed, and carries out its effects.
	Play(step Step, seed uint64) (result float64, err error)
	// Explain puts an error from Play in a designer's words.
	Explain(error) error
	// List turns the runner from Play to Outcomes, at no more than so much Work.
	List(budget float64)
	// Outcomes lists all that the State's Step can do, in a fixed order, and changes
	// nothing. The list is good until the next call. It may fail with an *engine.TooLarge.
	Outcomes() ([]Outcome, error)
	// Log has Play add a line to notes for each throw, until the runner is closed.
	Log(notes *[]string)
	// Events names the events counted so far. The first is engine.Attack.
	Events() []string
	// Work is what the runner has done since it was opened, in about
	// nanoseconds. It is counted and not timed, so every machine agrees on it.
	Work() float64
	// BusiestLine is where the longest steps have spent most time, or 0.
	BusiestLine() int
	// Need waits until there is room in memory for so many bytes.
	Need(bytes int) error
	Close()
}

// Hook says what a step is for.
type Hook uint8

// The steps that may throw dice. Each has a stream of its own, by its number, so a new one goes last.
const (
	Act Hook = iota
	StartRound
	Initiative // its result is the number rolled
	StartTurn
	EndTurn
	EndRound
	FallenTurn
	Rest
	ChooseFoe // its result is the fighter chosen
	flipCoin  // the scheduler's driver takes these three itself
	drawLots  // to settle ties in initiative
	pickFoe
	StartFight
	EachRound
	Hooks
)

// What else the scheduler asks of its driver.
const (
	wholeTurns = Hooks + iota
	roundOver
	fightOver
)

// HookNames is what a rule file calls each hook.
var HookNames = [Hooks]string{
	Act: "act", StartRound: "start_round", Initiative: "initiative", StartTurn: "start_turn", EndTurn: "end_turn", EndRound: "end_round",
	FallenTurn: "fallen_turn", Rest: "rest", ChooseFoe: "choose_foe", StartFight: "start_fight", EachRound: "each_round",
}

// RunsOnce reports that a hook is run for the whole fight, and not for each fighter.
func (h Hook) RunsOnce() bool { return h == StartFight || h == EachRound }

// ServesBoth reports that a step is no more one fighter's than the other's.
func (s *Setup) ServesBoth(h Hook) bool { return h == Act && s.Exchanges || h.RunsOnce() }

// Step is one run of a hook. An Act has a Foe and an Action, its place in the plan.
// One that runs once has each side's first fighter as Me and Foe.
type Step struct {
	Hook    Hook
	Action  uint8
	Me, Foe int32
}

// Outcome is one way that a step can end.
type Outcome struct {
	P       float64
	Effects []Effect
	Result  float64
}

// EffectKind says what an Effect does.
type EffectKind uint8

// The kinds of effect, and what Slot means for each.
const (
	Hurt      EffectKind = iota // the pool
	Heal                        // the pool
	Drop                        //
	SetMark                     // the cell in the fighter's block
	SetShared                   // the shared mark
	Count                       // the event
)

// Effect is one change that a step makes to a fighter.
type Effect struct {
	Kind          EffectKind
	Fighter, Slot int32
	Amount        uint64 // or the mark's new value
}

// Turns is an order of turns within a round.
type Turns string

// The orders of turns.
const (
	BySides    Turns = "sides"
	ByFighters Turns = "fighters"
	Alternate  Turns = "alternate"
)

// AtOnce is engine.Simultaneous, with damage hidden from its victims until the turns are over.
const AtOnce engine.Initiative = "at_once"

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
)

// TargetingNames is what settings call each Targeting.
var TargetingNames = []string{"first", "random", "weakest", "strongest", "spread", "rules"}

// Setup is what stays fixed through an encounter.
type Setup struct {
	Fighters []Fighter // a's, then each of b's teams
	Teams    []Team    // a's, then b's for each fight in a row
	Kinds    []Kind

	Turns      Turns
	Initiative engine.Initiative
	MaxRounds  int

	Has       [Hooks]bool
	Exchanges bool // one Act serves both fighters

	Pools []string // the locations with hit points of their own, after "" for the fighter's
	Fells [engine.MaxPools]bool

	// Each fighter has a block of Stride cells, which only the rules can read.
	// Those from FirstMark on can change in a fight.
	Stride, FirstMark, SharedMarks int

	// What the rules cannot tell apart, so that the solver need not.
	IgnoresFallen bool // nothing reads a fighter once it is down and has had its turn
	LastRound     int  // rounds after this one are all alike
}

// Fighter is one of those who take part.
type Fighter struct {
	Side, Kind, Team int32
	Number           int32 // its place in its team, from 0
	Targeting        Targeting
	Plan             []string // at least one action
	Full             [engine.MaxPools]int32
	Label            string // tells it from the others in a log
}

// Shortcut is what the player may do for a fighter in place of running its hooks.
type Shortcut struct {
	Targeting Targeting   // what choose_foe comes to, if it is one of the usual ways
	Runs      [Hooks]bool // false for a hook that would do nothing
}

// Team is the fighters numbered From to To-1.
type Team struct{ From, To int32 }

// Kind is the fighters of one name on one side, whose totals are kept together.
type Kind struct {
	Side int
	Name string // "" for plain fighters
}
