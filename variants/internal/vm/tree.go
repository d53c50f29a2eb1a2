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
type tree struct {
	root *fork
	form code.Opcode // that the instruction had
	// waste rises with each time that it is followed in vain, and falls with each of the others.
	waste int32
	*grower
}

type forkKind uint8

const (
	atDie forkKind = iota
	atDice
	atMark
	atStanding // of the foe, after the damage so far
	atLeaf
	atDeadEnd
)

type fork struct {
	kind forkKind
	next []*fork // by face, by total from the lowest, by one of the keys, or by truth. Each is nil until it is met
	dice *words.Dice
	mark mark
	keys []Value

	marks []mark // that a leaf sets
	deed  engine.Deed
	*stop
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
	f := m.State.Step.Me
	if k.whose == ofAll {
		return &m.shared[k.cell]
	} else if k.whose == ofFoe {
		f = m.State.Step.Foe
	}
	return &m.cells[int(f)*m.stride+int(k.cell)]
}

// follow takes the rest of the step in hand, or reports that it has done nothing.
func (m *Machine) follow(t *tree) (done bool) {
	s := m.State
	if !s.MayDo() {
		return s.TakesDeeds() && m.giveUp(t)
	}
	dice, random := uint64(m.Env.Random), uint64(0)
	for at := t.root; ; {
		var way uint64
		switch at.kind {
		case atDie:
			dice, random = wyrand.Next(dice)
			way, _ = bits.Mul64(random, uint64(len(at.next)))
		case atLeaf:
			for i := range at.marks {
				*m.cellOf(&at.marks[i]) = uint64(at.marks[i].to)
			}
			t.waste = max(0, t.waste-1)
			s.Do(&at.deed)
			return true
		case atDice:
			dice, random = wyrand.Next(dice)
			way = uint64(at.dice.Draw(random) - at.dice.Lowest)
		case atStanding:
			foe := &s.Health[s.Step.Foe]
			way = uint64(bit(foe.Standing) & bit(foe.Points[0] > int32(at.deed.Damage)))
		case atMark:
			for v := Value(*m.cellOf(&at.mark)); way < uint64(len(at.keys)) && at.keys[way] != v; {
				way++
			}
		default:
			return m.giveUp(t)
		}
		if way >= uint64(len(at.next)) || at.next[way] == nil {
			return m.grow(t, at, int(way)) && m.follow(t)
		}
		at = at.next[way]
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

func isKey(v Value) bool { return v.Tag() <= value.TagText }
