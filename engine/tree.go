package engine

import (
	"math/bits"

	"riposte/internal/draw"
	"riposte/internal/wyrand"
)

// Most acts come down to a few dice, and end by counting some events and hurting the foe. A Runner may remember one
// that is played often as a tree: each fork throws a die or reads a mark, and each leaf has all that the act then does.
// Following it throws the same dice as running the act. Nothing changes until a leaf is reached, so
// wherever a tree has no way on, the act can be run after all.

// Tree is an Act, or the rest of one, by fighters of one Kind against those of one Kind.
// Its speed is set by loads that wait for one another, so all that a fork needs is small and close at hand.
type Tree struct {
	Root Way
	Ways []Way
	// Waste is for the Runner to raise when the tree is followed in vain. It falls each time that a leaf is reached.
	Waste int
	times []int64 // by deed: how often it has been done, since the totals were last added
	Dice  []*draw.Table
	// Words is the first of three cells, such as None and the truths, that lead on from a mark as small numbers do.
	Words uint64
	deeds []Deed

	// Stop is where Follow last stopped short: a DeadEnd, or a fork and which of its ways was Unmet.
	Stop  Way
	Taken int
}

// Way leads to a fork or a leaf.
type Way struct {
	Kind  Fork
	N     uint8  // a die's sides, one of the tree's Dice, a cell, or else the damage so far
	First uint16 // a deed; or the fork's own Ways, by face, by total from the lowest, by mark, or by truth
}

// Fork is what a Way leads to.
type Fork uint8

// The kinds of fork.
const (
	Unmet Fork = iota
	AtDie
	AtDice
	AtMark // plus its Owner, so it has three numbers
	_
	_
	AtStanding // of the foe, after the damage so far
	AtLeaf
	atLeafThatSets
	DeadEnd
)

// The ways from a mark: the small numbers, the Words, and then any other.
const (
	smallMarks = 12
	OtherMark  = smallMarks + 3
)

// Owner is whose a cell is, in an Act.
type Owner uint8

// The owners.
const (
	OfMe Owner = iota
	OfFoe
	OfAll // a shared mark
)

// Deed is all that an Act does on one way.
type Deed struct {
	Counts []Effect // whose Fighter is an Owner
	Sets   []OwnedMark
	Damage uint8
}

// OwnedMark is a value in a cell.
type OwnedMark struct {
	Owner Owner
	Mark
}

// doneDeed is one whose totals are yet to be added, with the first who did it and its foe.
type doneDeed struct {
	tree    *Tree
	number  uint16
	me, foe int32
}

// AddLeaf returns the way to a new one.
func (t *Tree) AddLeaf(d Deed) Way {
	t.times, t.deeds = append(t.times, 0), append(t.deeds, d)
	return Way{AtLeaf + Fork(bit(len(d.Sets) > 0)), d.Damage, uint16(len(t.deeds) - 1)}
}

// TakesTrees reports that the fight is played only for its totals, by one who waits for those of Deeds.
func (s *State) TakesTrees() bool { return s.takesTrees }

// MayFollow reports that a Tree can take the rest of the step in hand.
func (s *State) MayFollow() bool { return s.takesTrees && !s.busy }

// CellOf finds a mark in an Act.
func (s *State) CellOf(owner Owner, cell, me, foe int32) *uint64 {
	if owner == OfFoe {
		me = foe
	} else if owner == OfAll {
		me = int32(len(s.Health))
	}
	return &s.Cells[int(me)*s.Stride+int(cell)]
}

// Follow takes the rest of an Act, or reports that it has done nothing.
func (s *State) Follow(t *Tree, me, foe int32, dice uint64) (done bool) {
	at := &t.Root
	for at.Kind < AtLeaf {
		var taken, random uint64
		switch kind := at.Kind; {
		case kind == AtDie:
			dice, random = wyrand.Next(dice)
			taken, _ = bits.Mul64(random, uint64(at.N))
		case kind == AtDice:
			d := t.Dice[at.N]
			dice, random = wyrand.Next(dice)
			taken = uint64(d.Draw(random) - d.Lowest)
		case kind == AtStanding:
			taken = uint64(bit(s.Health[foe].Points[0] > int32(at.N)))
		default:
			if taken = *s.CellOf(Owner(kind-AtMark), int32(at.N), me, foe); taken >= smallMarks {
				taken = smallMarks + min(taken-t.Words, OtherMark-smallMarks)
			}
		}
		next := &t.Ways[uint64(at.First)+taken]
		if next.Kind == Unmet {
			t.Stop, t.Taken = *at, int(taken)
			return false
		}
		at = next
	}
	if at.Kind == DeadEnd {
		t.Stop = *at
		return false
	} else if at.Kind == atLeafThatSets {
		for _, k := range t.deeds[at.First].Sets {
			*s.CellOf(k.Owner, k.Cell, me, foe) = k.Value
		}
	}
	t.Waste--
	times, left := &t.times[at.First], &s.Health[foe].Points[0]
	*left -= int32(at.N)
	if *times++; *times == 1 {
		s.noteDeed(t, at.First, me, foe)
	}
	if *left <= 0 {
		s.fell(foe)
	}
	return true
}

// noteDeed is kept apart, so that Follow need not save its registers for the append.
//
//go:noinline
func (s *State) noteDeed(t *Tree, number uint16, me, foe int32) {
	s.deeds = append(s.deeds, doneDeed{t, number, me, foe})
}

// addDeeds brings the totals up to date.
func (s *State) addDeeds() {
	for _, done := range s.deeds {
		d, times := &done.tree.deeds[done.number], done.tree.times[done.number]
		both := [2]*seat{&s.seats[done.me], &s.seats[done.foe]}
		var attacked [2]bool
		for _, e := range d.Counts {
			s.CountOfKind(both[e.Fighter].kind, e.Slot, times*int64(e.Amount))
			attacked[e.Fighter] = attacked[e.Fighter] || e.Slot == AttackEvent
		}
		me, foe, damage := both[0], both[1], times*int64(d.Damage)
		s.blows[me.side][d.Damage] += times * int64(bit(attacked[0]))
		s.blows[foe.side][0] += times * int64(bit(attacked[1]))
		s.counts[takenRow*s.kinds+int(foe.kind)] += damage
		s.counts[dealtRow*s.kinds+int(me.kind)] += damage
		s.counts[woundsRow*s.kinds+int(me.kind)] += min(damage, times)
		s.counts[sideWoundsRow*s.kinds+int(me.side)] += min(damage, times)
		done.tree.times[done.number] = 0
	}
	s.deeds = s.deeds[:0]
}
