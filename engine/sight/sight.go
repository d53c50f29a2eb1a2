// Package sight turns a decision into rows of numbers: what its chooser may see
// of the fight, and of each option. Learned tactics and rules of thumb both go by them.
//
// The columns depend on the rule file alone, so a tactic can be carried from one matchup to another.
package sight

import "riposte/engine"

// Subject is whom or what a column is about.
type Subject uint8

// The subjects. Those from Option on differ from one option to the next.
const (
	Chooser Subject = iota
	Foe             // in the step in hand, or else the first who stands
	OwnSide
	OtherSide
	Fight
	Option
	OtherOption // in a secret choice
)

// Trait is what a column says of its subject.
type Trait uint8

// The traits. Those from Blend on help a learner, but could not be put in a few words.
const (
	Name Trait = iota // or an option's value
	Points
	Mark
	Standing
	Round
	ActionNumber
	GoesFirst
	Variable
	Blend
)

// Column is one thing that can be seen.
type Column struct {
	Subject Subject
	Trait   Trait
	Name    string // of a mark, a variable or a location
}

// Eye makes rows. It is for one goroutine.
type Eye struct {
	// Hear, if it is set, is told of every reading for a Context.
	Hear func(column int, c Column, r engine.Reading)

	cells []float64
}

// Rows is one for each option; or, with the other's options too, for each pair of them, the other's moving fastest.
type Rows struct {
	Cells []float64
	Width int
}

// Len returns how many there are.
func (r Rows) Len() int { return len(r.Cells) / r.Width }

// At returns one.
func (r Rows) At(i int) []float64 { return r.Cells[i*r.Width:][:r.Width] }

func (e *Eye) put(c Column, r engine.Reading) {
	if e.Hear != nil {
		e.Hear(len(e.cells), c, r)
	}
	e.cells = append(e.cells, r.Number)
}

func (e *Eye) number(of Subject, t Trait, n float64) {
	e.put(Column{Subject: of, Trait: t}, engine.Reading{Number: n, Kind: engine.ReadsNumber})
}

func (e *Eye) truth(of Subject, t Trait, is bool) {
	r := engine.Reading{Kind: engine.ReadsTruth}
	if is {
		r.Number = 1
	}
	e.put(Column{Subject: of, Trait: t}, r)
}

// Look returns the rows of one of a View's choices. They are good until it is called again.
func (e *Eye) Look(v *engine.View, choice int, withOther bool) Rows {
	c := &v.Choices[choice]
	others := []engine.Option{{}}
	if withOther {
		others = v.Choices[1-choice].Options
	}
	shared, width := len(e.Context(v, c.Fighter)), 0
	for i := range c.Options {
		for _, other := range others {
			from := 0
			if width > 0 {
				from = len(e.cells)
				e.cells = append(e.cells, e.cells[:shared]...)
			}
			e.option(v, c, i)
			e.put(Column{Subject: OtherOption}, other.Reading)
			width = len(e.cells) - from
		}
	}
	return Rows{e.cells, width}
}

// IsContest reports that the other half of a secret choice is thought about too.
func IsContest(v *engine.View, choice int) bool {
	if len(v.Choices) == 1 {
		return false
	}
	other := &v.Choices[1-choice]
	return len(other.Options) > 1 && v.Thinks(v.Fighters[other.Fighter].Side)
}

func foeOf(v *engine.View, side int32) int32 {
	switch step, foes := v.Step, v.StandingSeen(1-side, side); {
	case v.Fighters[step.Me].Side != side:
		return step.Me
	case step.Hook.HasFoe():
		return step.Foe
	case len(foes) > 0:
		return foes[0]
	}
	return v.TeamOf(1 - side).From
}

// Context returns the columns that are the same for every option. They are good until the eye is used again.
func (e *Eye) Context(v *engine.View, me int32) []float64 {
	e.cells = e.cells[:0]
	side := v.Fighters[me].Side
	foe := foeOf(v, side)
	own, theirs := e.fighter(v, Chooser, me, side), e.fighter(v, Foe, foe, side)
	lead := 0.0
	for i, of := range [...]int32{side, 1 - side} {
		standing, points := v.StandingSeen(of, side), 0.0
		for _, f := range standing {
			points += float64(v.PointsSeen(f, side, 0))
		}
		e.number(OwnSide+Subject(i), Standing, float64(len(standing)))
		e.number(OwnSide+Subject(i), Points, points)
		lead = points - lead
	}
	e.number(Fight, Round, float64(v.RoundRead()))
	e.number(Fight, ActionNumber, float64(v.Step.Action+1))
	e.truth(Fight, GoesFirst, v.GoesFirst(side))
	for i, cell := range v.Shared() {
		e.put(Column{Fight, Mark, v.SharedNames[i]}, v.Read(cell))
	}
	for i, name := range v.VariableNames {
		var r engine.Reading
		if len(v.Variables) > 0 {
			r = v.Variables[i]
		}
		e.put(Column{Fight, Variable, name}, r)
		// Trees cannot add, and a total is mostly to be set against the foe's hit points.
		if r.Kind != engine.ReadsNumber {
			e.number(Fight, Blend, 0)
			e.number(Fight, Blend, 0)
			continue
		}
		e.number(Fight, Blend, theirs-r.Number)
		e.number(Fight, Blend, theirs-r.Number-own)
	}
	_, foeIsToCome := v.TurnsUntil(foe)
	e.truth(Fight, Blend, foeIsToCome)
	e.truth(Fight, Blend, v.Step.Me == me)
	e.number(Fight, Blend, own-theirs)
	e.number(Fight, Blend, lead)
	return e.cells
}

// Duel returns all of a duel's state as a round begins, which no chooser need see.
func (e *Eye) Duel(v *engine.View) []float64 {
	e.cells = e.cells[:0]
	e.number(Fight, Blend, e.fighter(v, Chooser, 0, engine.A)-e.fighter(v, Foe, 1, engine.B))
	e.number(Fight, Round, float64(v.RoundRead()))
	e.truth(Fight, GoesFirst, v.GoesFirst(engine.A))
	for _, cell := range v.Shared() {
		e.put(Column{Subject: Fight, Trait: Mark}, v.Read(cell))
	}
	return e.cells
}

// fighter returns its hit points. One of -1 stands for nobody.
func (e *Eye) fighter(v *engine.View, as Subject, f, side int32) (points float64) {
	var name engine.Reading
	if f >= 0 {
		points = float64(v.PointsSeen(f, side, 0))
		name = v.NameOf(f)
	}
	e.put(Column{Subject: as}, name)
	isKnown := f >= 0 && !v.IsForgotten(f)
	for pool, location := range v.Pools {
		var r engine.Reading
		if isKnown {
			r = engine.Reading{Number: float64(v.PointsSeen(f, side, pool)), Kind: engine.ReadsNumber}
		}
		e.put(Column{as, Points, location}, r)
	}
	for i, mark := range v.MarkNames {
		var r engine.Reading
		if isKnown {
			r = v.Read(v.Marks(f)[i])
		}
		e.put(Column{as, Mark, mark}, r)
	}
	return points
}

func (e *Eye) option(v *engine.View, c *engine.Choice, i int) {
	o := c.Options[i]
	e.put(Column{Subject: Option}, o.Reading)
	e.truth(Option, Blend, i == c.Habit)
	points, lost, turns := e.fighter(v, Option, o.Fighter, v.Fighters[c.Fighter].Side), 0.0, 0
	if o.Fighter >= 0 {
		lost = float64(v.Fighters[o.Fighter].Full[0]) - points
		turns, _ = v.TurnsUntil(o.Fighter)
	}
	e.number(Option, Blend, lost)
	e.number(Option, Blend, float64(turns))
}
