package engine

import "context"

// Attack is the event that rates are measured against. Its number is AttackEvent.
const (
	Attack      = "attack"
	AttackEvent = 0
)

// EndingPrefix starts the name of an ending that is numbered as an event.
const EndingPrefix = "ending."

// Rules is one matchup under one rule set. It is safe for concurrent use.
type Rules interface {
	Setup() *Setup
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
	// nothing. The list is good until the next call. It may fail with a *TooLarge or a *NeedsHP.
	Outcomes() ([]Outcome, error)
	// Resume lists the rest of the State's Step, after one answer to a decision in it.
	Resume(pause *Pause, answer int) ([]Outcome, error)
	// Read and Digest take the cell of a mark. The digests of equal marks are equal on every Runner.
	Read(cell uint64) Reading
	Digest(cell uint64) uint64
	// Reseed changes the dice of the rest of the step that is being played.
	Reseed(seed uint64)
	// Log has Play add a line to notes for each throw, until the runner is closed.
	Log(notes *[]string)
	// Events names the events counted so far. The first is Attack.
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

// TooLarge reports that a method cannot be used, with what would make it fit.
type TooLarge struct{ Cause, Cure string }

func (e *TooLarge) Error() string { return e.Cause + ". " + e.Cure }

// NeedsHP reports that the rules read a fighter's hit points while they were UnknownHP.
type NeedsHP struct{ Fighter int32 }

func (*NeedsHP) Error() string { return "the rules read hit points left" }

// Outcome is one way that a step can end.
type Outcome struct {
	P       float64
	Effects []Effect
	Result  float64
	// Pause is set if the step has only got as far as a decision that IsOpen. The Effects are then those so far.
	Pause *Pause
}

// EffectKind says what an Effect does.
type EffectKind uint8

// The kinds of effect, and what Slot means for each.
const (
	Hurt      EffectKind = iota // the pool
	Heal                        // the pool
	Leave                       //
	Join                        // where its row of reserves starts. The Amount is where that ends
	Drop                        //
	SetMark                     // the cell in the fighter's block
	SetShared                   // the shared mark
	Finish                      // the ending, from 1. With an Amount of 1, the fighter's side wins
	Count                       // the event
)

// Effect is one change that a step makes to a fighter.
type Effect struct {
	Kind          EffectKind
	Fighter, Slot int32
	Amount        uint64 // or the mark's new value
}
