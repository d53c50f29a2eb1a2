package dice

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A die is one die of a pool, with all that is done to it alone.
type die struct {
	name   string // what follows the d: "6", "%", "F" or "{1,2,4,4}"
	sides  int
	lowest int   // the lowest face
	custom []int // the faces in order, unless they count up from lowest

	reroll     condition // of the first throw only
	remaining  []int     // the faces that do not ask for it, if it is repeated until one shows
	explode    condition
	explodesBy explosion
	cutOff     int       // it explodes only while its total is at most this
	atLeast    condition // with op >=: a lower value is raised to the target
	atMost     condition // with op <=
}

// An explosion says what becomes of an exploding die's extra throws. In a plain sum it makes no difference.
type explosion uint8

const (
	eitherWay   explosion = iota + 1 // "!" does not say
	compounding                      // they add to the die
	separately                       // each is a die of its own
)

// face is the value of a side, counting both from the lowest.
func (d *die) face(side int) int {
	if d.custom != nil {
		return d.custom[side]
	}
	return d.lowest + side
}

func (d *die) highest() int { return d.face(d.sides - 1) }

// facesWhere lists the faces for which a condition holds, or does not.
func (d *die) facesWhere(c condition, holds bool) []int {
	var faces []int
	for side := range d.sides {
		if c.holds(d.face(side)) == holds {
			faces = append(faces, d.face(side))
		}
	}
	return faces
}

// firstThrow is the die up to its first explosion, and extraThrow each throw after that.
func (d die) firstThrow() die {
	d.explode, d.explodesBy, d.cutOff = condition{}, 0, 0
	return d
}

func (d die) extraThrow() die {
	d.reroll, d.remaining = condition{}, nil
	return d.firstThrow()
}

func (d *die) onHighest() condition { return condition{"=", d.highest()} }

// bound applies the die's minimum and maximum.
func (d *die) bound(value int) int {
	if d.atLeast.given() {
		value = max(value, d.atLeast.target)
	}
	if d.atMost.given() {
		value = min(value, d.atMost.target)
	}
	return value
}

func (d *die) notation() string {
	s := "d" + d.name
	if d.name == "66" || d.name == "666" {
		s = "d{1.." + d.name + "}"
	}
	if d.remaining != nil {
		s += "rr" + d.reroll.String()
	} else if d.reroll.given() {
		s += "ro" + d.reroll.String()
	}
	s += map[explosion]string{eitherWay: "!", compounding: "!!", separately: "x"}[d.explodesBy]
	if d.explode.given() && d.explode != d.onHighest() {
		s += d.explode.String()
	}
	if d.atLeast.given() {
		s += "min" + strconv.Itoa(d.atLeast.target)
	}
	if d.atMost.given() {
		s += "max" + strconv.Itoa(d.atMost.target)
	}
	return s
}

// listFaces writes sorted faces, with three or more in a row as a range.
func listFaces(faces []int, through, comma string) string {
	var parts []string
	for len(faces) > 0 {
		run := 1
		for run < len(faces) && faces[run] == faces[0]+run {
			run++
		}
		if run < 3 {
			parts, faces = append(parts, strconv.Itoa(faces[0])), faces[1:]
		} else {
			parts, faces = append(parts, fmt.Sprint(faces[0], through, faces[run-1])), faces[run:]
		}
	}
	return strings.Join(parts, comma)
}

// rarestExplosion ends an exploding die: it stops once going on is less likely
// than one in this many.
const rarestExplosion = 1e12

// explosions is how often in a row a die may explode, if some of its sides do
// but not all. The throw after those stands, whatever it shows.
func explosions(sides, exploding int) int {
	n, step := 0, float64(sides)/float64(exploding)
	for odds := step; odds <= rarestExplosion; odds *= step {
		n++
	}
	return n
}

// An ending is one value that a die can end on, and its chance.
type ending struct {
	value  int
	chance *big.Float
}

// endings lists how the die can end, from the lowest value up.
func (d *die) endings() []ending {
	ends, pending := map[int]*big.Float{}, map[int]*big.Float{} // by total so far
	land := func(before, face int, chance *big.Float) {
		into, total := ends, d.bound(before+face)
		if d.explode.holds(face) && total <= d.cutOff {
			into = pending
		}
		if earlier := into[total]; earlier != nil {
			chance = new(big.Float).Add(earlier, chance)
		}
		into[total] = chance
	}

	oneSide := precise(0).Quo(precise(1), precise(d.sides))
	if d.remaining != nil {
		each := precise(0).Quo(precise(1), precise(len(d.remaining)))
		for _, face := range d.remaining {
			land(0, face, each)
		}
	} else {
		second := times(times(precise(len(d.facesWhere(d.reroll, true))), oneSide), oneSide)
		either := precise(0).Add(oneSide, second)
		for side := range d.sides {
			if face := d.face(side); d.reroll.holds(face) {
				land(0, face, second)
			} else {
				land(0, face, either)
			}
		}
	}
	// Exploding faces are above 0, so a total is complete before its turn comes.
	for total := 1; total <= d.cutOff; total++ {
		if pending[total] == nil {
			continue
		}
		each := times(pending[total], oneSide)
		for side := range d.sides {
			land(total, d.face(side), each)
		}
	}

	list := make([]ending, 0, len(ends))
	for value, chance := range ends {
		list = append(list, ending{value, chance})
	}
	slices.SortFunc(list, func(a, b ending) int { return cmp.Compare(a.value, b.value) })
	return list
}

// extremes is the lowest and highest value that the die can end on.
func (d *die) extremes() (low, high int) {
	switch {
	case d.explode.given() && (d.explode != d.onHighest() || d.remaining != nil || d.custom != nil):
		ends := d.endings()
		return ends[0].value, ends[len(ends)-1].value
	case d.remaining != nil:
		return d.bound(d.remaining[0]), d.bound(slices.Max(d.remaining))
	}
	return d.bound(d.lowest), d.bound(d.cutOff + d.highest())
}
