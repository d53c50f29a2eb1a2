package words

import (
	"errors"
	"math"
	"sync"

	"riposte/internal/draw"
	"riposte/variants/dice"
)

// Dice is some dice, ready to be drawn from or listed. It is safe for concurrent use.
type Dice struct {
	*dice.Dice
	listed     func() (totals []int, odds []float64)
	hand       func() (*hand, error)
	draw.Table // unless the totals range too widely
}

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
	d := &Dice{Dice: parsed, Table: draw.Table{Lowest: int32(parsed.Min())}}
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
	d.Table = draw.New(d.Min(), d.Max(), totals, odds)
	return d
}
