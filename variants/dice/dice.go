// Package dice reads dice notation, such as 2d6+1 or 4d6dl1, and both throws
// the dice and computes their odds.
//
// An expression is a signed sum of terms, each a number, a pool of like dice
// or a group of unlike rolls. A pool's steps are written in the order in which
// they happen: each die is rerolled, then explodes or is held within bounds,
// some dice are kept, and those are added up or counted as successes. A group
// has the last two steps only.
//
// Throwing and computing are separate on purpose: Throw does what a player
// would and never looks at the odds, so each is a check on the other. Only
// Parse can fail. It estimates the work ahead and refuses what would be slow,
// while the odds and the mean wait until somebody asks for them.
package dice

import (
	"slices"
	"strings"
	"sync"
)

// Dice is a parsed dice expression. It is safe for concurrent use.
type Dice struct {
	terms    []term
	min, max int
	notes    []string
	work     float64

	oddsOnce sync.Once
	odds     []Chance
	meanOnce sync.Once
	mean     float64
}

func (d *Dice) add(t term) {
	low, high := t.extremes()
	d.terms, d.min, d.max = append(d.terms, t), d.min+low, d.max+high
}

// Min is the lowest possible total, however unlikely.
func (d *Dice) Min() int { return d.min }

// Max is the highest possible total, however unlikely. An exploding die counts
// up to its cut-off.
func (d *Dice) Max() int { return d.max }

// Work estimates the steps, of about a nanosecond each, that Odds and Mean take the first time.
func (d *Dice) Work() float64 { return d.work }

// Explodes reports that the total adds up exploding dice, so that it has no
// highest value but for their cut-off.
func (d *Dice) Explodes() bool {
	return slices.ContainsFunc(d.terms, func(t term) bool { return t.roll != nil && t.roll.unbounded() })
}

// Notes has a sentence or two for each thing in the text, as it was written,
// that other dice tools read differently, with how to write either reading.
func (d *Dice) Notes() []string { return slices.Clone(d.notes) }

// Pool takes apart an expression that is one pool of like dice, with nothing
// added and no test. die is one of them alone, with all that is done to each,
// and count is how many are thrown. With their values sorted highest first,
// [from:to] are the ones kept.
func (d *Dice) Pool() (die *Dice, count, from, to int, ok bool) {
	if len(d.terms) != 1 || d.terms[0].sign < 0 {
		return nil, 0, 0, 0, false
	}
	p, isPool := d.terms[0].roll.(*pool)
	if !isPool || p.success.given() {
		return nil, 0, 0, 0, false
	}
	die = new(Dice)
	die.add(term{sign: 1, roll: newPool(p.die, selection{count: 1})})
	if p.keep.highest() {
		return die, p.count, 0, p.kept(), true
	}
	return die, p.count, p.count - p.kept(), p.count, true
}

// String is the canonical notation, which Parse reads back as the same dice:
// no spaces, lower case but for dF, and every count written out.
func (d *Dice) String() string {
	var b strings.Builder
	for i, t := range d.terms {
		if t.sign < 0 {
			b.WriteByte('-')
		} else if i > 0 {
			b.WriteByte('+')
		}
		b.WriteString(t.String())
	}
	return b.String()
}
