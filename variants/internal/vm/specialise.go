package vm

import (
	"encoding/binary"
	"slices"

	"riposte/engine"
)

// Before it plays, a machine makes a copy of the hooks for each kind of fighter,
// with that fighter's stats and the options worked in (propagate.go) and what
// is then idle taken out (streamline.go). A mark that nothing in the matchup
// can change counts as a stat: a goblin never asks whether it has a spell left.

// Limits on specialising, in instructions.
const (
	maxForMatchup = 50_000 // past which the fighters share one copy
	maxKept       = 200_000
)

// specialiser keeps the copies, since the next matchup mostly has the same fighters.
type specialiser struct {
	copies     map[string]*hookCopies // by what was known
	copied     int                    // instructions
	constantAt map[Value]register
	outOfRoom  bool // for constants
}

// hookCopies is the hooks for one set of known values.
type hookCopies struct {
	changes []markChange
	// The rest are made when they are first wanted.
	entries *entries
	engine.Shortcut
}

// markChange says that some hook may give a mark a new value.
type markChange struct {
	cell  int32
	whose Value // isMe, isFoe or varies
}

// kindOfFighter is those of one side who start alike.
type kindOfFighter struct {
	side  int32
	cells []Value // varies where a value is not known
}

// specialise fills in the entries. What it makes depends on the matchup alone, and so does the work counted in play.
func (m *Machine) specialise() {
	if m.outOfRoom || m.copied > maxKept {
		m.loadCode()
	}
	hadCopies := m.copies != nil
	if !hadCopies {
		m.copies = map[string]*hookCopies{}
	}
	kinds, kindOf := m.kindsOfFighter()
	for m.forgetChangingMarks(kinds) {
	}
	byKind := make([]*hookCopies, len(kinds))
	for i, kind := range kinds {
		if byKind[i] = m.copiesFor(kind.cells); byKind[i].entries == nil {
			m.copyHooks(byKind[i], kind.cells)
		}
	}
	m.entries = make([]*entries, len(kindOf))
	for f, kind := range kindOf {
		m.entries[f], m.State.Shortcuts[f] = byKind[kind].entries, byKind[kind].Shortcut
		if way := m.State.Fighters[f].Targeting; way != engine.ByRules {
			m.State.Shortcuts[f].Targeting = way
		}
	}
	if m.outOfRoom && hadCopies {
		m.specialise()
	}
}

func (m *Machine) kindsOfFighter() (kinds []kindOfFighter, kindOf []int) {
	s, length := m.State, 0
	for f, fighter := range s.Fighters {
		cells := make([]Value, s.Stride)
		for i, cell := range s.Start[f*s.Stride:][:s.Stride] {
			cells[i] = Value(cell)
		}
		cells[m.Layout.Label.At] = varies
		at := slices.IndexFunc(kinds, func(k kindOfFighter) bool { return k.side == fighter.Side && slices.Equal(k.cells, cells) })
		if at < 0 {
			at, kinds = len(kinds), append(kinds, kindOfFighter{fighter.Side, cells})
		}
		kindOf = append(kindOf, at)
	}
	for _, r := range m.routines[m.general:] {
		length += int(r.end - r.entry)
	}
	if len(kinds)*length > maxForMatchup {
		common := kinds[0].cells
		for i := range kinds {
			meet(common, kinds[i].cells)
			kinds[i].cells = common
		}
	}
	return kinds, kindOf
}

// forgetChangingMarks reports whether any mark that was taken as steady turned out not to be.
func (m *Machine) forgetChangingMarks(kinds []kindOfFighter) (forgot bool) {
	for i, kind := range kinds {
		for _, change := range m.copiesFor(kind.cells).changes {
			for j, other := range kinds {
				reached := change.whose == varies || change.whose == isMe && j == i || change.whose == isFoe && other.side != kind.side
				if reached && other.cells[change.cell] != varies {
					other.cells[change.cell], forgot = varies, true
				}
			}
		}
	}
	return forgot
}

func (m *Machine) copiesFor(cells []Value) *hookCopies {
	key := make([]byte, 0, 8*(len(cells)+len(m.options)))
	for _, v := range slices.Concat(cells, m.options) {
		key = binary.LittleEndian.AppendUint64(key, uint64(v))
	}
	copies, known := m.copies[string(key)]
	if !known {
		copies = &hookCopies{changes: m.markChanges(cells)}
		m.copies[string(key)], m.copied = copies, m.copied+len(cells)+len(copies.changes)
	}
	return copies
}

// markChanges lists what the hooks of a fighter can do to marks.
func (m *Machine) markChanges(cells []Value) (changes []markChange) {
	add := func(change markChange) {
		if !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	callsOut := false
	for _, f := range m.hooks {
		if f == nil || f.quick == 0 {
			callsOut = callsOut || f != nil
			continue
		}
		p := m.propagate(&m.routines[f.quick], cells)
		p.each(func(pc int32, facts facts) {
			in := &m.instrs[pc]
			callsOut = callsOut || mayRunFunction(in, m.notes[pc]) || m.valuesSetMarks && p.mayRollFunction(facts, m.notes[pc])
			if whose := p.fact(facts, in.b); in.op == opSetMark && !p.keepsMark(facts, in) {
				add(markChange{in.n, []Value{varies, whose}[bit(whose == isMe || whose == isFoe)]})
			}
		})
	}
	if callsOut { // and then it may come to any assignment in the file
		for _, in := range m.instrs[:m.routines[m.general-1].end] {
			if in.op == opSetMark {
				add(markChange{in.n, varies})
			}
		}
	}
	return changes
}

// mayRunFunction reports that an instruction may lead to a function of the file's, other than by roll(function).
func mayRunFunction(in *instr, n *note) bool {
	if in.op != opCallValue && n.tried != opCallValue {
		return in.op == opCall
	}
	hasKey := n.star || n.starStar || slices.Contains(n.names, "key") || n.name == "sorted" && len(n.args)-len(n.names) > 1
	return n.builtin == 0 || hasKey
}

func (p *propagation) mayRollFunction(known facts, n *note) bool {
	return n.builtin == p.m.roll && len(n.args) > 0 && p.fact(known, n.args[0]).tag() != tagText
}

func (m *Machine) copyHooks(copies *hookCopies, cells []Value) {
	copies.entries, copies.Shortcut = new(entries), engine.Shortcut{Targeting: engine.ByRules, Runs: m.State.Has}
	for i, f := range m.hooks {
		if f == nil || f.quick == 0 {
			continue
		}
		hook, r := engine.Hook(i), &m.routines[f.quick]
		d := m.propagate(r, cells).draft()
		d.streamline()
		if copies.Runs[hook] = d.instrs[0].op != opReturn; hook == engine.ChooseFoe {
			copies.Targeting = d.targeting()
		}
		copies.entries[hook] = quickHook{
			routine: f.quick, entry: d.addTo(&m.code), cost: int(r.cost) + hookSteps, base: r.base,
			counter: -int32(bit(m.State.ServesBoth(hook))), answers: answers(hook),
		}
		m.copied += len(d.instrs)
	}
}

// registerFor returns a register that always holds a value, unless there is no room for another.
func (m *Machine) registerFor(v Value) (register, bool) {
	if r, known := m.constantAt[v]; known {
		return r, true
	} else if len(m.constants) >= maxConstants {
		m.outOfRoom = true
		return 0, false
	} else if m.constantAt == nil {
		m.constantAt = map[Value]register{}
	}
	r := register(registers - 1 - len(m.constants))
	m.regs[r], m.constants, m.constantAt[v] = v, append(m.constants, v), r
	return r, true
}
