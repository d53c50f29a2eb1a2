package words

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"riposte/variants/dice"
)

// hand is a pool whose faces a rule asks for.
type hand struct {
	*dice.Hand
	die, extra *Dice
	listed     func() ([][]int, []float64)
}

func newHand(d *dice.Dice) (*hand, error) {
	pool, err := d.Hand()
	if errors.Is(err, dice.ErrNoHand) {
		return nil, fmt.Errorf(`rolls takes like dice with nothing added or counted, `+
			`such as "5d6" or "4d6kh3", not %q. For a total, use roll`, d)
	} else if err != nil {
		return nil, err
	}
	h := &hand{Hand: pool, die: newDice(pool.Die)}
	if pool.Extra != nil {
		h.extra = newDice(pool.Extra)
	}
	h.listed = sync.OnceValues(h.list)
	return h, nil
}

// ListsFaces reports that a pool can fall in few enough ways for Faces to follow them.
func (d *Dice) ListsFaces() bool {
	h, err := d.hand()
	if err != nil {
		return false
	}
	hands, _ := h.listed()
	return hands != nil
}

// Faces throws a pool, or follows one way that it can fall, and returns the
// faces from highest to lowest. They are good until room is used again.
func (e *Env) Faces(d *Dice, room []int) ([]int, error) {
	h, err := d.hand()
	if err != nil {
		return nil, err
	}
	if e.Listing {
		hands, odds := h.listed()
		if hands == nil {
			_, err := e.World.Branch(nil)
			return nil, err
		}
		i, err := e.World.Branch(odds)
		return hands[i], err
	}
	if h.extra == nil && h.die.Drawn() && h.Count <= fewDice {
		room = slices.Grow(room[:0], h.Count)[:h.Count]
		for i := range room {
			face := int(h.die.Draw(e.Random.Uint64()))
			for at, other := range room[:i] { // which sorts them, with no branch to guess
				room[at], face = max(other, face), min(other, face)
			}
			room[i] = face
		}
		e.World.Charge(10 * len(room))
		return h.Kept(room), nil
	}
	room = room[:0]
	for range h.Count {
		face, _ := e.Total(h.die) // fails only when listing
		room = append(room, face)
		for h.Explodes(face) {
			face, _ = e.Total(h.extra)
			room = append(room, face)
		}
	}
	e.World.Charge(10 * len(room))
	slices.Sort(room)
	slices.Reverse(room)
	return h.Kept(room), nil
}

const fewDice = 12

// ways is some hands, each once, with their chances.
type ways struct {
	hands  [][]int
	odds   []float64
	places map[string]int
	key    []byte
}

func (w *ways) add(faces []int, p float64) {
	w.key = w.key[:0]
	for _, face := range faces {
		w.key = binary.AppendVarint(w.key, int64(face))
	}
	if place, seen := w.places[string(w.key)]; seen {
		w.odds[place] += p
		return
	}
	if w.places == nil {
		w.places = map[string]int{}
	}
	w.places[string(w.key)] = len(w.hands)
	w.hands = append(w.hands, slices.Clone(faces))
	w.odds = append(w.odds, p)
}

// list lists the ways that a pool can fall, a die at a time. It returns nil if there are too many.
func (h *hand) list() (hands [][]int, odds []float64) {
	const mostTried, negligible = 1_000_000, 1e-20
	done, tried := &ways{hands: [][]int{nil}, odds: []float64{1}}, 0
	var longer []int
	for range h.Count {
		owed, die := done, h.die // the hands that are owed a throw
		done = &ways{}
		for len(owed.hands) > 0 {
			faces, chances := die.listed()
			tried += len(owed.hands) * len(faces) * (5 + len(owed.hands[0])) / 8
			if tried > mostTried {
				return nil, nil
			}
			before := owed
			owed, die = &ways{}, h.extra
			for i, shorter := range before.hands {
				for j, face := range faces {
					p := float64(before.odds[i] * chances[j])
					if p < negligible {
						continue
					}
					at, _ := slices.BinarySearchFunc(shorter, face, func(x, y int) int { return y - x })
					longer = slices.Insert(append(longer[:0], shorter...), at, face)
					if h.Explodes(face) {
						owed.add(h.Hopeful(longer), p)
					} else {
						done.add(h.Hopeful(longer), p)
					}
				}
			}
		}
	}
	var kept ways
	for i, faces := range done.hands {
		kept.add(h.Kept(faces), done.odds[i])
	}
	return kept.hands, kept.odds
}
