package vm

import (
	"riposte/engine"
	"riposte/variants/internal/code"
)

// tree is the rest of a copy of an act, from an instruction at which no variable is in use. It grows
// as it is followed. One that mostly ends in something that it cannot hold gives way to some that start later.
type tree struct {
	engine.Tree
	form code.Opcode // that the instruction had
	grower
}

// follow takes the rest of the step in hand, or reports that it has done nothing.
func (m *Machine) follow(t *tree) (done bool) {
	s := m.State
	if !s.MayFollow() {
		return s.TakesTrees() && m.giveUp(t)
	}
	for !s.Follow(&t.Tree, s.Step.Me, s.Step.Foe, uint64(m.Env.Random)) {
		if t.Stop.Kind == engine.DeadEnd {
			return m.giveUp(t)
		}
		m.grow(t)
	}
	return true
}

// followFirst is for a tree that holds a whole act. From now on, the scheduler tries it without the machine.
func (m *Machine) followFirst(t *tree) (done bool) {
	if step := m.State.Step; m.State.TakesTrees() {
		m.copies[step.Me].Trees[m.copies[step.Foe].Column+int32(step.Action)] = &t.Tree
	}
	return m.follow(t)
}

// giveUp notes that a tree was followed in vain. It returns false.
func (m *Machine) giveUp(t *tree) bool {
	const eachTime, most = 3, 200 // so a tree goes if a quarter of its plays are in vain
	if t.Waste = max(t.Waste, 0) + eachTime; t.Waste > most {
		m.uproot(t)
	}
	return false
}

func (m *Machine) uproot(t *tree) {
	m.trees[t.start], m.Instrs[t.start].Form = nil, t.form
	for _, fighter := range m.copies {
		for i, other := range fighter.Trees {
			if other == &t.Tree {
				fighter.Trees[i] = nil
			}
		}
	}
	m.plantAfter(t.act, t.start)
}
