package analysis

import (
	"strings"

	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// The duels that a matchup gets unless its Request says otherwise.
const (
	DefaultDuels = 1_000_000
	QuickDuels   = 50_000
)

// Question is what is asked, and how it is to be measured.
type Question struct {
	Rules *variants.RuleSet
	Set   []configs.Setting // single-valued
	Show  []string          // from CheckMetrics; the first is the one that matters most
	Costs bool              // work out every cost, even of a duel between fighters with no names

	Method    configs.Method // "" is configs.Auto
	Duels     int64          // for each matchup; with Precision, the most to play
	Precision float64        // if set, sample until a.win is known this closely either side
	Seed      uint64
	Effort    float64 // spent on learning tactics; 0 is the usual, 1
}

// Request is a designer's Question with the choices that the code answering it
// makes. Answers keep only the Question, so these never pass from one job to the next.
type Request struct {
	Question
	Quick         bool   // QuickDuels by default, and sample without a warning what is slow to solve
	DefaultDuels  int64  // for each matchup, if the question names neither duels nor a precision
	CrossCheck    bool   // solve sampled matchups too, where that is quick
	Distributions bool   // keep those of fight length and damage
	Many          bool   // one of many matchups, so it gets fewer duels by default if it is slow to play
	Screening     bool   // it only sorts candidates, so its intervals can do without the noise of learning
	Timeline      bool   // keep each side's strength round by round, if it is an encounter
	Brief         bool   // PlayFew need give only the totals of a Brief engine.Ask
	Stream        string // names a set of seeds apart from the usual ones
	Dice          Dice
	Known         Known

	neighbour   *neighbour
	relearning  int   // from 1, for a tactic that is learned again to see how much that matters
	onlyWins    bool  // nothing is watched
	pairedDuels int64 // set by Lab.Pair
}

// Ask returns the request for a question just as it stands.
func Ask(q Question) Request { return Request{Question: q} }

// With returns the request with more settings, which replace any on the same paths.
func (q Request) With(settings ...configs.Setting) Request {
	q.Set = space.Override(q.Set, settings...)
	return q
}

// ByHabit returns the request with both sides following their habits, if either would have to think.
func (q Request) ByHabit() Request {
	if m, err := q.Rules.Resolve(q.Set); err != nil || !m.NeedsTactics() {
		return q
	}
	return q.With(space.Setting("a.play", "habit"), space.Setting("b.play", "habit"))
}

// MostDuels returns the most that a matchup may be given.
func (q Request) MostDuels() int64 {
	switch {
	case q.Duels > 0:
		return q.Duels
	case q.Precision > 0:
		return configs.MaxDuels
	case q.DefaultDuels > 0:
		return q.DefaultDuels
	case q.Quick:
		return QuickDuels
	}
	return DefaultDuels
}

// Title names the matchup, for a message.
func (q Request) Title() string {
	return strings.TrimSpace(q.Rules.Name + " " + space.Spell(q.Set))
}
