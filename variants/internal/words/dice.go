package words

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"

	"riposte/engine"
	"riposte/variants/dice"
)

// Dice is some dice, ready to be drawn from or listed. It is safe for concurrent use.
type Dice struct {
	*dice.Dice
	listed func() (totals []int, odds []float64)
	hands  func() ([][]int, []float64)
	die    *Dice // one of them, if they are a pool

	// A draw goes by the inverse of the distribution, so that a higher random
	// word always gives a higher total, whatever the dice.
	Lowest int32
	Sides  uint64 // if every total is as likely
	totals []int32
	cuts   []uint64    // the last word that gives each total
	guide  *[64]uint16 // by a word's top bits: where to start looking
}

// maxDrawnRange is the widest range of totals whose odds are worked out just to draw from them.
const maxDrawnRange = 600

// known holds the dice that have been read, until they take too much room.
var known struct {
	sync.Mutex
	dice map[string]*Dice
	size int
}

// maxDiceWork bounds, in about nanoseconds, what one run may spend on dice that are new to the program.
const maxDiceWork = 2.5e9

var errTooManyDice = errors.New(`this needs the odds of so many different dice that it seems to go on for ever. Keep numbers outside the quotes, as in roll("2d6") + bonus`)

// Dice reads dice notation.
func (e *Env) Dice(text string) (*Dice, error) {
	if e.DiceWork > maxDiceWork {
		return nil, errTooManyDice
	}
	known.Lock()
	d := known.dice[text]
	known.Unlock()
	if d != nil {
		return d, nil
	}
	parsed, err := dice.Parse(text)
	if err != nil {
		return nil, err
	}
	d, e.DiceWork = newDice(parsed), e.DiceWork+parsed.Work()
	if die, count, from, to, isPool := parsed.Pool(); isPool {
		d.die = newDice(die)
		d.hands = sync.OnceValues(func() ([][]int, []float64) { return listHands(d.die, count, from, to) })
	}
	known.Lock()
	defer known.Unlock()
	if known.size += 200 + d.Max() - d.Min(); known.dice == nil || known.size > 1_000_000 {
		known.dice, known.size = map[string]*Dice{}, 0
	}
	known.dice[text] = d
	return d, nil
}

func newDice(parsed *dice.Dice) *Dice {
	d := &Dice{Dice: parsed, Lowest: int32(parsed.Min())}
	d.listed = sync.OnceValues(func() (totals []int, odds []float64) {
		for _, c := range parsed.Odds() {
			totals, odds = append(totals, c.Value), append(odds, c.P)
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
	for i, p := range odds {
		cut := uint64(math.MaxUint64)
		if sum += p; sum < 1 && i+1 < len(odds) {
			cut = uint64(sum * (1 << 64))
		}
		d.totals, d.cuts = append(d.totals, int32(totals[i])), append(d.cuts, cut)
	}
	d.guide = new([64]uint16)
	for top := range d.guide {
		at, _ := slices.BinarySearch(d.cuts, uint64(top)<<58)
		d.guide[top] = uint16(at)
	}
	return d
}

// Drawn reports that Draw can be used.
func (d *Dice) Drawn() bool { return d.Sides != 0 || d.guide != nil }

// Draw returns the total for a random word.
func (d *Dice) Draw(random uint64) int32 {
	if d.guide == nil {
		face, _ := bits.Mul64(random, d.Sides)
		return d.Lowest + int32(face)
	}
	at := d.guide[random>>58]
	for random > d.cuts[at] {
		at++
	}
	return d.totals[at]
}

// Faces throws a pool, or follows one way that it can fall, and returns the
// faces from highest to lowest. They are good until room is used again.
func (e *Env) Faces(d *Dice, room []int) ([]int, error) {
	_, count, from, to, isPool := d.Pool()
	if !isPool {
		return nil, fmt.Errorf(`rolls takes like dice with nothing added or counted, such as "5d6" or "4d6kh3", not %q. For a total, use roll`, d)
	}
	if e.Listing {
		hands, odds := d.hands()
		if hands == nil {
			_, err := e.World.Branch(nil)
			return nil, err
		}
		i, err := e.World.Branch(odds)
		return hands[i], err
	}
	e.World.Charge(10 * count)
	room = room[:0]
	for range count {
		face, _ := e.Total(d.die) // fails only when listing
		room = append(room, -face)
	}
	slices.Sort(room)
	for i := range room {
		room[i] = -room[i]
	}
	return room[from:to], nil
}

// ErrTooManyWays is a World's answer to Branch with no odds, which stands for too many to list.
var ErrTooManyWays = &engine.TooLarge{Cause: "these dice can fall in too many ways to list", Cure: "Keep fewer of them, as in 10d10kh3, or count successes, as in 10d10>=8"}

// listHands lists the ways that a pool can fall, a die at a time. It returns nil if there are too many.
func listHands(die *Dice, count, from, to int) (hands [][]int, odds []float64) {
	const mostTried, negligible = 1_000_000, 1e-20
	faces, chances := die.listed()
	hands, odds = [][]int{nil}, []float64{1}
	var hand []int
	var key []byte
	for tried, thrown := 0, 1; thrown <= count; thrown++ {
		if tried += len(hands) * len(faces) * (4 + min(thrown, to)) / 8; tried > mostTried {
			return nil, nil
		}
		fewer, theirOdds, places := hands, odds, map[string]int{}
		hands, odds = nil, nil
		for i, before := range fewer {
			for j, face := range faces {
				p := float64(theirOdds[i] * chances[j])
				if p < negligible {
					continue
				}
				at, _ := slices.BinarySearchFunc(before, face, func(x, y int) int { return y - x })
				hand = slices.Insert(append(hand[:0], before...), at, face)
				kept := hand[:min(len(hand), to)]
				if thrown == count {
					kept = kept[from:]
				}
				key = key[:0]
				for _, face := range kept {
					key = binary.AppendVarint(key, int64(face))
				}
				if place, seen := places[string(key)]; seen {
					odds[place] += p
				} else {
					places[string(key)], hands, odds = len(hands), append(hands, slices.Clone(kept)), append(odds, p)
				}
			}
		}
	}
	return hands, odds
}
