package engine

// Hook says what a step is for.
type Hook uint8

// The steps that may throw dice. Each has a stream of its own, by its number, so a new one goes last.
const (
	Act Hook = iota
	StartRound
	RollInitiative // its result is the number rolled
	StartTurn
	EndTurn
	EndRound
	FallenTurn
	Rest
	ChooseFoe // its result is the fighter chosen
	flipCoin  // the engine takes these three itself
	drawLots  // to settle ties in initiative
	pickFoe
	StartFight
	EachRound
	Payoff    // its Action is the Verdict, and its result what that is worth
	decideFoe // the engine takes this too
	Hooks
)

// What the scheduler gives in place of a step.
const (
	RoundOver = Hooks + iota
	FightOver
)

// Signature is how a rule file writes a hook.
type Signature struct {
	Hook         Hook
	Name, Params string
	// Runs says when, for a hook that the file may not also call.
	Runs string
}

// Signatures is the one list of the functions that a fight runs.
var Signatures = []Signature{
	{Act, "act", "me, foe", ""},
	{Act, Exchange, "a, b", ""},
	{RollInitiative, "initiative", "me", ""},
	{StartRound, "start_round", "me", ""},
	{StartFight, "start_fight", "a, b", "before the first round"},
	{EachRound, "each_round", "a, b", "as each round begins"},
	{StartTurn, "start_turn", "me", "as each turn begins"},
	{ChooseFoe, "choose_foe", "me", "for each action"},
	{EndTurn, "end_turn", "me", "as each turn ends"},
	{FallenTurn, "fallen_turn", "me", "in each turn of the fallen"},
	{EndRound, "end_round", "me", "as each round ends"},
	{Rest, "rest", "me", "between fights in a row"},
	{Payoff, "payoff", "me, result", "when the fight ends"},
}

// Exchange is the name of an Act that serves both fighters.
const Exchange = "exchange"

// IsRun reports that a step runs a function of the rules.
func (h Hook) IsRun() bool { return h <= ChooseFoe || h.RunsOnce() || h == Payoff }

// RunsOnce reports that a hook is run for the whole fight, and not for each fighter.
func (h Hook) RunsOnce() bool { return h == StartFight || h == EachRound }

// HasFoe reports that a step is given a second fighter.
func (h Hook) HasFoe() bool { return h == Act || h.RunsOnce() }

// ServesBoth reports that a step is no more one fighter's than the other's.
func (s *Setup) ServesBoth(h Hook) bool { return h == Act && s.Exchanges || h.RunsOnce() }

// Step is one run of a hook. An Act has a Foe and an Action, its place in the plan.
// One that runs once has each side's first fighter as Me and Foe.
type Step struct {
	Hook    Hook
	Action  uint8
	Me, Foe int32
}
