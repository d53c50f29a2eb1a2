package dice

import (
	"errors"
	"fmt"
)

// Hand is one pool of like dice, taken apart for a rule that wants their faces.
type Hand struct {
	Count int   // of dice thrown at first
	Die   *Dice // one of those, with all that is done to it alone
	Extra *Dice // the die that an explosion adds, or nil if none does

	explode condition
	keep    keep
}

// Hand takes apart an expression that is one pool, with nothing added and no test.
func (d *Dice) Hand() (*Hand, error) {
	p, isPool := d.terms[0].roll.(*pool)
	if g, grows := d.terms[0].roll.(*growingPool); grows {
		p, isPool = &g.pool, true
	}
	if !isPool || len(d.terms) > 1 || d.terms[0].sign < 0 || p.success.given() {
		return nil, ErrNoHand
	}
	h := &Hand{Count: p.count, Die: alone(p.die), explode: p.explode, keep: p.keep}
	if p.keep.word == "dl" && p.explodesBy != separately {
		h.keep = keep{"kh", p.kept()} // the same dice, and known sooner
	}
	switch p.explodesBy {
	case eitherWay:
		return nil, fmt.Errorf("tools differ on the faces of %s; write %dd%s!! to add each extra throw to its die, "+
			"or %[2]dd%[3]sx to make each a die of its own", d, p.count, p.name)
	case separately:
		h.Die, h.Extra = alone(p.firstThrow()), alone(p.extraThrow())
	}
	return h, nil
}

// ErrNoHand is for dice that have only a total.
var ErrNoHand = errors.New("these are not like dice with nothing added or counted")

func alone(one die) *Dice {
	d := new(Dice)
	d.add(term{sign: 1, roll: newPool(one, selection{count: 1})})
	return d
}

// Explodes reports that a face calls for an Extra die.
func (h *Hand) Explodes(face int) bool { return h.Extra != nil && h.explode.holds(face) }

// Kept returns the faces that stay, of all those thrown. Both are sorted highest first.
func (h *Hand) Kept(faces []int) []int {
	kept := h.keep.of(len(faces))
	if h.keep.highest() {
		return faces[:kept]
	}
	return faces[len(faces)-kept:]
}

// Hopeful returns the faces that may yet stay, of those thrown so far.
func (h *Hand) Hopeful(faces []int) []int {
	if h.keep.word == "kh" {
		return h.Kept(faces)
	}
	return faces
}
