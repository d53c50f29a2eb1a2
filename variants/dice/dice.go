// Package dice reads dice notation, such as 2d6+1 or 4d6dl1, and both throws
// the dice and computes their odds.
//
// An expression is a signed sum of terms, each a number or a pool of like
// dice. A pool goes through up to three steps, written in the order in which
// they happen: each die is rerolled once or explodes, some dice are kept, and
// the kept dice are added up or counted as successes.
//
// Throwing and computing are separate on purpose: Throw does what a player
// would and never looks at the odds, so each is a check on the other. Only
// Parse can fail. It estimates the work ahead and refuses what would be slow,
// while the odds and the mean wait until somebody asks for them.
package dice

import (
	"strings"
	"sync"
)

// Dice is a parsed dice expression. It is safe for concurrent use.
type Dice struct {
	terms    []term
	min, max int

	oddsOnce sync.Once
	odds     []Chance
	meanOnce sync.Once
	mean     float64
}

// Min is the lowest possible total, however unlikely.
func (d *Dice) Min() int { return d.min }

// Max is the highest possible total, however unlikely. An exploding die counts
// up to its cut-off.
func (d *Dice) Max() int { return d.max }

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
