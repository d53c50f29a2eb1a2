// Package dice reads dice notation, such as 2d6+1 or 4d6dl1, and both throws
// the dice and computes their odds.
//
// An expression is a signed sum of terms, each a number, a pool of like dice
// or a group of unlike rolls. A pool's steps are written in the order in which
// they happen: each die is rerolled, then explodes or is held within bounds,
// some dice are kept, and those are added up or counted as successes. A group
// has the last two steps only. Where explosions add dice that are then kept or
// counted, the pool grows, and has its own way to the odds (growing.go).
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

// hasUntested reports that one of the first so many terms is not a count of successes.
func (d *Dice) hasUntested(terms int) bool {
	return slices.ContainsFunc(d.terms[:terms], func(t term) bool { return t.roll == nil || !t.roll.counts() })
}

// Min is the lowest possible total, however unlikely.
func (d *Dice) Min() int { return d.min }

// Max is the highest possible total, however unlikely. An exploding die counts
// up to its cut-off.
func (d *Dice) Max() int { return d.max }

// Work estimates the steps, of about a nanosecond each, that Odds and Mean take the first time.
func (d *Dice) Work() float64 { return d.work }

// Explodes reports that exploding dice leave the total no highest value but for their cut-off.
func (d *Dice) Explodes() bool {
	return slices.ContainsFunc(d.terms, func(t term) bool { return t.roll != nil && t.roll.unbounded() })
}

// String is the canonical notation, which Parse reads back as the same dice:
// no spaces, lower case but for dF, and every count written out.
func (d *Dice) String() string {
	var b strings.Builder
	for i, t := range d.terms {
		if i > 0 && (t.sign > 0 || d.looksLikeRange(i)) {
			b.WriteByte('+')
		}
		if t.sign < 0 {
			b.WriteByte('-')
		}
		b.WriteString(t.spelled(d.hasUntested(i)))
	}
	return b.String()
}

// looksLikeRange reports that a term which is taken off would read as a range with the one before it.
func (d *Dice) looksLikeRange(i int) bool {
	low, high := d.terms[i-1], d.terms[i]
	return low.roll == nil && high.roll == nil && low.sign > 0 && mayBeRange(low.number, high.number, i == 1)
}
