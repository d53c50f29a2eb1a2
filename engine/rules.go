package engine

import (
	"context"
	"math/rand/v2"
)

// Limits of one fight.
const (
	MaxFighters = 8         // on a side
	MaxPools    = 12        // a fighter's own hit points, and its locations'
	MaxHP       = 1_000_000 // in one pool
	MaxRounds   = 10_000
)

// The two sides, as indexes.
const (
	A = 0
	B = 1
)

// The two fighters of a step, as indexes. In an exchange, Me is a's fighter.
const (
	Me  = 0
	Foe = 1
)

// Attack is the event that rates are measured against.
const Attack = "attack"

// Rules is one matchup under one rule set. Play may be called concurrently.
type Rules interface {
	Setup() Setup
	// Outcomes lists all that a step can do, always in the same order. It may
	// fail with a *TooLarge or a *NeedsHP.
	Outcomes(ctx context.Context, step Step) ([]Outcome, error)
	// Play takes a step once, throwing its dice. If notes is not nil, it receives a
	// line for each throw.
	Play(ctx context.Context, step Step, dice *rand.Rand, notes *[]string) (Outcome, error)
}

// Setup is what stays fixed through a fight.
type Setup struct {
	Sides      [2]Side
	Shared     Marks
	Initiative Initiative
	MaxRounds  int

	Exchanges       bool // one step serves both fighters, in place of an action each
	StartsRounds    bool // every standing fighter has a StartRound step
	RollsInitiative bool // RollInitiative steps come before the coin
}

// Side describes a side's identical fighters.
type Side struct {
	Count int
	Plan  []string    // a name for each action of a turn; at least one
	Pools []HitPoints // the fighter's own hit points first
	Marks Marks
}

// HitPoints is one of a fighter's pools. It drops when any of them is empty.
type HitPoints struct {
	Name string
	HP   int
}

// Marks is whatever the rules remember between steps. The engine only compares it.
type Marks string

// Initiative says who goes first.
type Initiative string

// The kinds of initiative.
const (
	Once         Initiative = "once"
	EachRound    Initiative = "each_round"
	AFirst       Initiative = "a"
	BFirst       Initiative = "b"
	Simultaneous Initiative = "simultaneous"
)

// StepKind says what a step is for.
type StepKind uint8

// The kinds of step. The engine flips the coin itself: Rules never see it.
const (
	Act StepKind = iota
	StartRound
	RollInitiative
	FlipCoin
)

// UnknownHP stands in a Step for hit points that the engine is not following.
const UnknownHP = -1

// Step is all that the rules may know when they act. Only an Act has a Foe.
type Step struct {
	Kind   StepKind
	Side   int // Me's side
	Action int // the place in the plan
	Marks  [2]Marks
	Shared Marks
	HP     [2]int
}

// Outcome is one way that a step can end.
type Outcome struct {
	P      float64
	Events []Event
	Harm   [2]Harm
	Marks  [2]Marks
	Shared Marks
	Rank   float64 // the initiative rolled, or the side that won the coin
}

// Event is something counted for the side of Me or Foe.
type Event struct {
	For   int
	Name  string
	Times int
}

// Harm is what a step does to one fighter.
type Harm struct {
	Damage [MaxPools]int32 // never negative; what a location loses, pool 0 loses too
	Drop   bool
}

// NeedsHP reports that the rules read hit points that were UnknownHP.
type NeedsHP struct{ Of int }

func (*NeedsHP) Error() string { return "the rules read hit points left" }

// TooLarge reports that a method cannot be used, with what would make it fit.
type TooLarge struct{ Cause, Cure string }

func (e *TooLarge) Error() string { return e.Cause + ". " + e.Cure }
