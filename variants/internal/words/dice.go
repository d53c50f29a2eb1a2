package words

import (
	"errors"
	"math"
	"math/bits"
	"slices"
	"sync"

	"riposte/variants/dice"
)

// Dice is some dice, ready to be drawn from or listed. It is safe for concurrent use.
type Dice struct {
	*dice.Dice
	listed func() (totals []int, odds []float64)
	hand   func() (*hand, error)

	// A draw goes by the inverse of the distribution, so that a higher random
	// number always gives a higher total, whatever the dice.
	Lowest int32
	Sides  uint64   // if every total is as likely
	cuts   []uint64 // by total, from the lowest: the last number that gives it or less
	// guide is by a number's top bits: its total less the lowest or, with mayBeMore, the least that it can be.
	guide *[1 << guideBits]uint16
}

const guideBits, mayBeMore = 10, 1 << 15

// maxDrawnRange is the widest range of totals whose odds are worked out just to draw from them.
const maxDrawnRange = 1000

// known holds the dice that have been read, until they take too much room.
var known struct {
	sync.Mutex
	dice map[spelling]*Dice
	size int
}

// maxDiceWork bounds, in about nanoseconds, what one run may spend on dice that are new to the program.
const maxDiceWork = 2.5e9

var errTooManyDice = errors.New(`this needs the odds of so many different dice that it seems to go on for ever. ` +
	`Keep numbers outside the quotes, as in roll("2d6") + bonus`)

// Dice reads dice notation.
func (e *Env) Dice(text string) (*Dice, error) {
	if e.DiceWork > maxDiceWork {
		return nil, errTooManyDice
	}
	spelled, err := e.Written.spelling(text)
	if err != nil {
		return nil, err
	}
	known.Lock()
	d := known.dice[spelled]
	known.Unlock()
	if d != nil {
		return d, nil
	}
	parsed, err := spelled.parse()
	if err != nil {
		return nil, err
	}
	d, e.DiceWork = newDice(parsed), e.DiceWork+parsed.Work()
	d.hand = sync.OnceValues(func() (*hand, error) { return newHand(parsed) })
	known.Lock()
	defer known.Unlock()
	known.size += 400 + d.Max() - d.Min()
	if known.dice == nil || known.size > 1_000_000 {
		known.dice, known.size = map[spelling]*Dice{}, 0
	}
	known.dice[spelled] = d
	return d, nil
}

func newDice(parsed *dice.Dice) *Dice {
	d := &Dice{Dice: parsed, Lowest: int32(parsed.Min())}
	d.listed = sync.OnceValues(func() (totals []int, odds []float64) {
		for _, c := range parsed.Odds() {
			totals = append(totals, c.Value)
			odds = append(odds, c.P)
		}
		return totals, odds
	})
	if d.Max()-d.Min() > maxDrawnRange || max(d.Max(), -d.Min()) > math.MaxInt32 {
		return d
	}
	totals, odds := d.listed()
	if len(totals) == d.Max()-d.Min()+1 && slices.Max(odds) == slices.Min(odds) {
		d.Sides = uint64(len(totals))
		return d
	}
	sum := 0.0
	d.cuts = make([]uint64, d.Max()-d.Min()+1)
	for i, p := range odds {
		cut := uint64(math.MaxUint64)
		if sum += p; sum < 1 && i+1 < len(odds) {
			cut = uint64(sum * (1 << 64))
		}
		for at := totals[i] - d.Min(); at < len(d.cuts) && (i+1 == len(odds) || at < totals[i+1]-d.Min()); at++ {
			d.cuts[at] = cut
		}
	}
	d.guide = new([1 << guideBits]uint16)
	for top, at := uint64(0), 0; top < 1<<guideBits; top++ {
		for d.cuts[at] < top<<(64-guideBits) {
			at++
		}
		if d.guide[top] = uint16(at); d.cuts[at] < (top+1)<<(64-guideBits)-1 {
			d.guide[top] |= mayBeMore
		}
	}
	return d
}

// Drawn reports that Draw can be used.
func (d *Dice) Drawn() bool { return d.Sides != 0 || d.guide != nil }

// Draw returns the total for a random number.
func (d *Dice) Draw(random uint64) int32 {
	if d.guide == nil {
		face, _ := bits.Mul64(random, d.Sides)
		return d.Lowest + int32(face)
	}
	at := d.guide[random>>(64-guideBits)]
	if at >= mayBeMore {
		for at -= mayBeMore; random > d.cuts[at]; {
			at++
		}
	}
	return d.Lowest + int32(at)
}
