package vm

import (
	"math/bits"

	"riposte/engine"
	"riposte/internal/wyrand"
	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// Most acts come down to a few dice, and end by counting some events and hurting the foe. One that is
// played often is remembered as a tree: each fork throws a die or reads a mark, and each leaf has all that
// the act then does. Following it throws the same dice as running the act, and takes none of its instructions.
//
// Nothing changes until a leaf is reached. So wherever the act does something that a tree cannot hold,
// the machine just runs it after all. A tree that mostly ends so gives way to some that start later.

// tree is the rest of a copy of an act, from an instruction at which no variable is in use.
// Its speed is set by loads that wait for one another, so all that a fork needs is small and close at hand.
type tree struct {
	root way
	// waste rises with each time that it is followed in vain, and falls with each of the others.
	waste  int32
	ways   []way
	dice   []*words.Dice
	marks  []mark
	leaves []*leaf
	form   code.Opcode // that the instruction had
	grower
}

// way leads to a fork or a leaf.
type way struct {
	kind  forkKind
	n     uint8  // a die's sides, one of the tree's dice or marks, or else the damage so far
	first uint16 // one of the leaves; or the fork's own ways, by face, by total from the lowest, by keyOf, or by truth
}

type forkKind uint8

const (
	unmet forkKind = iota
	atDie
	atDice
	atMark
	atStanding // of the foe, after the damage so far
	atLeaf
	atDeadEnd
)

type leaf struct {
	deed  engine.Deed
	marks []mark // that it sets
}

// mark is a cell of the fighter in hand, of its foe, or of the shared marks.
type mark struct {
	whose uint8
	cell  int32
	to    Value
}

// Whose a mark is.
const ofMe, ofFoe, ofAll = 0, 1, 2

func (m *Machine) cellOf(k *mark) *uint64 {
	s := m.State
	blocks := [4]int32{ofMe: s.Step.Me, ofFoe: s.Step.Foe, ofAll: int32(len(s.Health))}
	return &m.cells[int(blocks[k.whose&3])*m.stride+int(k.cell)]
}

// follow takes the rest of the step in hand, or reports that it has done nothing.
func (m *Machine) follow(t *tree) (done bool) {
	s := m.State
	if !s.MayDo() {
		return s.TakesDeeds() && m.giveUp(t)
	}
	dice, random := uint64(m.Env.Random), uint64(0)
	for at := &t.root; ; {
		var taken uint64
		switch at.kind {
		case atDie:
			dice, random = wyrand.Next(dice)
			taken, _ = bits.Mul64(random, uint64(at.n))
		case atDice:
			d := t.dice[at.n]
			dice, random = wyrand.Next(dice)
			taken = uint64(d.Draw(random) - d.Lowest)
		case atLeaf:
			leaf := t.leaves[at.first]
			for i := range leaf.marks {
				*m.cellOf(&leaf.marks[i]) = uint64(leaf.marks[i].to)
			}
			t.waste = max(0, t.waste-1)
			m.State.Do(&leaf.deed, at.n)
			return true
		default:
			if at.kind == atMark {
				taken = keyOf(Value(*m.cellOf(&t.marks[at.n])))
			} else if at.kind == atStanding {
				taken = uint64(bit(m.State.Health[m.State.Step.Foe].Points[0] > int32(at.n)))
			} else {
				return m.giveUp(t)
			}
		}
		next := &t.ways[uint64(at.first)+taken]
		if next.kind == unmet {
			m.grow(t, *at, int(taken))
			return m.follow(t)
		}
		at = next
	}
}

// giveUp notes that a tree was followed in vain. It returns false.
func (m *Machine) giveUp(t *tree) bool {
	const eachTime, most = 3, 200 // so a tree goes if a quarter of its plays are in vain
	if t.waste += eachTime; t.waste > most {
		m.uproot(t)
	}
	return false
}

// A mark leads on from a fork if it is a small number, None or a truth.
const (
	smallKeys = 12
	otherKey  = smallKeys + 3
)

func keyOf(v Value) uint64 {
	if v < smallKeys {
		return uint64(v)
	}
	return smallKeys + min(uint64(v-value.None), otherKey-smallKeys)
}
