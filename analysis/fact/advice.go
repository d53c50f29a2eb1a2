package fact

import (
	"riposte/analysis/estimate"
	"riposte/engine"
	"riposte/engine/sight"
)

// Review says whether a matchup's decisions are interesting. A loss is the score that a side gives up against good play.
type Review struct {
	Play  Play
	Score *estimate.Estimate // a's, under good play
	// Unfinished is under good play too.
	Unfinished Unfinished
	// IsBound says that a side's settings strike out some options, so its best play may not be perfect.
	IsBound [2]bool
	// IsShared says that the sides are alike, so b's decisions are a's over again.
	IsShared bool
	// ByHabit and ByChance are each side's loss if it alone takes all its decisions so. They are nil for a side with none.
	ByHabit, ByChance [2]*estimate.Estimate
	Decisions         []DecisionAdvice
}

// DecisionVerdict is what a decision comes to.
type DecisionVerdict string

// The verdicts on a decision.
const (
	RealDecision    DecisionVerdict = "real"
	AlwaysRight     DecisionVerdict = "always_right" // one fixed way loses next to nothing
	TrapDecision    DecisionVerdict = "trap"         // likewise, but the habit is not it, and loses much
	TooSmall        DecisionVerdict = "too_small"    // no fixed way loses much
	NeverMet        DecisionVerdict = "never_met"    // good play does not come to it
	UnclearDecision DecisionVerdict = "unclear"      // the samples cannot tell
)

// DecisionAdvice is about one side's decisions of one name.
type DecisionAdvice struct {
	Side     int
	Name     string
	PerFight float64 // the times that it comes up under good play
	IsSecret bool
	Mix      *Mix // of a secret choice against a foe who thinks too
	Options  []OptionAdvice
	Verdict  DecisionVerdict

	// Fixed is the best way that never looks at the fight, and Thumb a better one that does, for a real decision.
	Fixed, Thumb *Thumb
	// The loss if it is taken by habit, and if the worst option is always taken. That is nil unless each was tried.
	ByHabit, AtWorst *estimate.Estimate
	Map              *DecisionMap
}

// Mix is how good play varies a secret choice.
type Mix struct {
	Chances []float64 // by option
	// Shifts says that it depends on how the fight stands. The Chances are then its average;
	// or, with IsOpening, those of the first time, which is alike in every fight.
	Shifts, IsOpening bool
}

// OptionAdvice is about one option. Fighters of one name are one option.
type OptionAdvice struct {
	engine.Reading
	IsFighter bool
	Taken     *estimate.Estimate // of the times that it is offered under good play; nil if it never is
	Right     *estimate.Estimate // likewise, with the times that it is as good as the one taken; nil if that cannot be told
	Worth     *estimate.Estimate // the loss if it is never taken
	Always    *estimate.Estimate // the loss if it is taken whenever it is offered; nil if that was not tried
	IsTrap    bool               // it is worth nothing, and costly to take
}

// Thumb is a rule of thumb: the way of the first rule whose conditions all hold. The last has none.
type Thumb struct {
	Rules []ThumbRule
	Loss  *estimate.Estimate // with the side's other decisions still taken well
}

// ThumbRule is one line of a Thumb.
type ThumbRule struct {
	While []Condition
	Way   Way
}

// Way is a fixed way to choose: the first option of its Order that is offered.
type Way struct {
	Order []engine.Reading
	Among Among
	// IsOpen says that the Order sometimes leaves several, so that Among must be told.
	IsOpen bool
}

// Among parts the options that a Way's Order does not.
type Among int

// The ways to part them. The last two are for numbers, and the three before for fighters.
const (
	FirstListed Among = iota
	Weakest
	Strongest
	NextToAct
	Highest
	Lowest
)

// Condition is a test of one thing that a chooser can see.
type Condition struct {
	sight.Column
	Sign int // 1 for the Value or more, -1 for it or fewer, and 0 for just it
	// IsNot turns a test for just one value round.
	IsNot bool
	// IsLeast says that nothing is ever under the Value.
	IsLeast bool
	Value   engine.Reading
}

// DecisionMap is how often each option is right, over the one or two things that matter most.
type DecisionMap struct {
	Axes [2]MapAxis // across and up; the second may have one step and no Column
	// Shares is by option, row and column. It is NaN where good play is never offered the option.
	Shares [][][]float64
	// IsOfRight says that they are as an option's Right is, and not as its Taken.
	IsOfRight bool
}

// MapAxis is one thing that can be seen, in steps that each run from one value to another.
type MapAxis struct {
	*sight.Column
	Steps [][2]engine.Reading
}
