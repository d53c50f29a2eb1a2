package engine

import "slices"

// Manner is how a side takes its decisions.
type Manner string

// The ways to play.
const (
	PlayBest    Manner = "best"
	PlayLearned Manner = "learned"
	PlayHabit   Manner = "habit"
	PlayRandom  Manner = "random"
)

// Conduct is all that is set about a side's decisions.
type Conduct struct {
	Play Manner
	// Never and Always give the Text of some options, by the name of their decision.
	Never, Always map[string][]string
}

// Thinks reports that its decisions need a Tactic.
func (c Conduct) Thinks() bool { return c.Play == PlayBest || c.Play == PlayLearned }

// Thinks reports that a side needs a Tactic.
func (s *Setup) Thinks(side int32) bool { return s.Decides[side] && s.Conduct[side].Thinks() }

// NeedsTactics reports that either side Thinks.
func (s *Setup) NeedsTactics() bool { return s.Thinks(A) || s.Thinks(B) }

// TargetDecision is the name of the choice of foe, under the Targeting Chosen.
const TargetDecision = "target"

// Decision is where a fight waits for one fighter, or for two who choose in secret. An
// answer is one number: the first's option, times the second's number of them, plus the second's.
type Decision struct {
	Choices []Choice
	// Variables is by the Setup's. One that is not in use here has the zero Reading.
	Variables []Reading
	// Place is the same for decisions from which a step will go on alike in equal States, on any Runner.
	Place uint64
}

// Choice is what one fighter must decide.
type Choice struct {
	Name    string
	Fighter int32
	Options []Option
	Habit   int
}

// Option is one thing that can be chosen. A fighter reads as its name.
type Option struct {
	Reading
	Fighter int32 // or -1
	Place   int32 // among those that the rules gave
}

// Reading is a value of the rules', as a tactic sees it.
type Reading struct {
	// Number is 0 or 1 for a truth, and a TextNumber for text. For a tuple or a list, it is only a sum or a length.
	Number float64
	Text   string // as a setting would spell it; it may be left out for a number
	Kind   ReadingKind
}

// ReadingKind says what a Reading is of.
type ReadingKind uint8

// The kinds of reading.
const (
	ReadsNothing ReadingKind = iota
	ReadsNumber
	ReadsTruth
	ReadsText
	ReadsParts
)

// LeastText is larger than any number that a tactic need tell apart.
const LeastText = 1 << 40

// ReadText gives text a number that does not depend on what else has been read.
func ReadText(text string) Reading {
	digest := uint32(2166136261) // FNV-1a, which is too short to be worth a call
	for i := range len(text) {
		digest = (digest ^ uint32(text[i])) * 16777619
	}
	return Reading{LeastText + float64(digest), text, ReadsText}
}

// NameOf returns a fighter's name.
func (s *State) NameOf(f int32) Reading { return s.names[s.Fighters[f].Kind] }

// Narrow leaves a choice with the options that its side's Conduct allows.
func (s *Setup) Narrow(c *Choice) {
	conduct, habit := &s.Conduct[s.Fighters[c.Fighter].Side], c.Options[c.Habit]
	keep := func(texts []string, isWanted bool) {
		isStruck := func(o Option) bool { return slices.Contains(texts, o.Text) != isWanted }
		if len(texts) > 0 && slices.ContainsFunc(c.Options, func(o Option) bool { return !isStruck(o) }) {
			c.Options = slices.DeleteFunc(c.Options, isStruck)
			c.Habit = max(0, slices.IndexFunc(c.Options, func(o Option) bool { return o.Place == habit.Place }))
		}
	}
	keep(conduct.Never[c.Name], false)
	keep(conduct.Always[c.Name], true)
	if conduct.Play == PlayHabit {
		c.Options, c.Habit = c.Options[c.Habit:][:1], 0
	}
}

// Answers returns how many there are.
func (d *Decision) Answers() int {
	n := 1
	for _, c := range d.Choices {
		n *= len(c.Options)
	}
	return n
}

// OptionIn returns the option that one of the choices takes in an answer.
func (d *Decision) OptionIn(answer, choice int) int {
	if choice+1 < len(d.Choices) {
		return answer / len(d.Choices[1].Options)
	}
	return answer % len(d.Choices[choice].Options)
}

// IsOpen reports that somebody must think. Otherwise every answer is as likely.
func (s *Setup) IsOpen(d *Decision) bool {
	return slices.ContainsFunc(d.Choices, func(c Choice) bool { return len(c.Options) > 1 && s.Thinks(s.Fighters[c.Fighter].Side) })
}

// offerFoes makes d the decision of a decideFoe. Its habit is the foe in hand.
func (s *State) offerFoes(d *Decision, me int32) {
	d.Choices = slices.Grow(d.Choices[:0], 1)[:1]
	c := &d.Choices[0]
	*c = Choice{Name: TargetDecision, Fighter: me, Options: c.Options[:0]}
	for place, foe := range s.targets(s.Fighters[me].Side) {
		if c.Options = append(c.Options, Option{s.NameOf(foe), foe, int32(place)}); foe == s.foe {
			c.Habit = place
		}
	}
	s.Narrow(c)
}
