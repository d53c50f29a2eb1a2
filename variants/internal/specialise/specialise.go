// Package specialise copies a file's hooks for each kind of fighter in a
// matchup, with all that is known of the fighter worked in.
//
// Rules mostly ask about things that stay the same through a fight: stats, the
// weapon, the options. Those values are followed forwards through a hook
// (propagate.go), so that sums become constants and branches become jumps, and
// then what is idle is taken out (streamline.go). A hook may come to nothing, or
// to a built-in way of choosing a foe, and then the player need not run it.
//
// A mark that nothing in the matchup can change counts as a stat: a goblin never
// asks whether it has a spell left. Every mark is first taken as steady. Any that
// a hook could then change is given up, until none is left that could.
//
// A copy throws the same dice as the hook would, and fails in the same places.
package specialise

import (
	"encoding/binary"
	"slices"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// Limits, in instructions.
const (
	maxForMatchup = 50_000 // past which the fighters share one copy
	maxKept       = 200_000
)

// Machine is what the specialiser needs of the one that will run the copies.
type Machine struct {
	*code.Code // which gains the copies
	Regs       *code.Registers
	Heap       *value.Heap
	Layout     *words.Layout

	// Try takes one instruction that has no effect on the fight, and returns the next.
	Try func(pc int32) (next int32, worked bool)
	// DieSides returns 0 unless a value is the text of one ordinary die.
	DieSides func(value.Value) int32
}

// Matchup is what the hooks are specialised for.
type Matchup struct {
	State   *engine.State
	Options []value.Value
	Hooks   [engine.Hooks]int32 // the routines to copy, or 0
}

// Entries is by engine.Hook, in an array that needs no check of its bounds.
type Entries [16]Entry

// Entry is how to start a copy.
type Entry struct {
	PC      int32 // or 0, if there is no copy
	Routine int32
	Cost    int
	Shared  int32 // -1 if the hook serves both fighters, or else 0
	Base    code.Register
}

// Specialiser keeps its copies, since the next matchup mostly has the same fighters.
type Specialiser struct {
	m          Machine
	matchup    Matchup
	copies     map[string]*hookCopies // by what was known
	copied     int                    // instructions
	constantAt map[value.Value]code.Register
	outOfRoom  bool // for constants
}

// hookCopies is the hooks for one set of known values.
type hookCopies struct {
	changes []markChange
	// The rest are made when they are first wanted.
	entries *Entries
	engine.Shortcut
}

// markChange says that some hook may give a mark a new value.
type markChange struct {
	cell  int32
	whose value.Value // isMe, isFoe or varies
}

// kindOfFighter is those of one side who start alike.
type kindOfFighter struct {
	side  int32
	cells facts
}

// New returns a specialiser with no copies yet.
func New(m Machine) *Specialiser {
	return &Specialiser{m: m, copies: map[string]*hookCopies{}, constantAt: map[value.Value]code.Register{}}
}

// IsFull reports that it is time for a new specialiser, on fresh code.
func (s *Specialiser) IsFull() bool { return s.outOfRoom || s.copied > maxKept }

// Specialise returns each fighter's copies, and fills in the State's Shortcuts. They must depend
// on the matchup alone, as the fuel that they use does. So it returns nil if earlier matchups
// may have left too little room.
func (s *Specialiser) Specialise(matchup Matchup) []*Entries {
	s.matchup = matchup
	hadCopies := len(s.copies) > 0
	kinds, kindOf := s.kindsOfFighter()
	for s.forgetChangingMarks(kinds) {
	}
	byKind := make([]*hookCopies, len(kinds))
	for i, kind := range kinds {
		byKind[i] = s.copiesFor(kind.cells)
		if byKind[i].entries == nil {
			s.copyHooks(byKind[i], kind.cells)
		}
	}
	s.matchup = Matchup{}
	if s.outOfRoom && hadCopies {
		return nil
	}
	entries, state := make([]*Entries, len(kindOf)), matchup.State
	for f, kind := range kindOf {
		entries[f] = byKind[kind].entries
		state.Shortcuts[f] = byKind[kind].Shortcut
		if way := state.Fighters[f].Targeting; way != engine.ByRules {
			state.Shortcuts[f].Targeting = way
		}
	}
	return entries
}

func (s *Specialiser) kindsOfFighter() (kinds []kindOfFighter, kindOf []int) {
	state := s.matchup.State
	for f, fighter := range state.Fighters {
		cells := make(facts, state.Stride)
		for i, cell := range state.Start[f*state.Stride:][:state.Stride] {
			cells[i] = value.Value(cell)
		}
		cells[s.m.Layout.Label.At] = varies
		at := slices.IndexFunc(kinds, func(k kindOfFighter) bool { return k.side == fighter.Side && slices.Equal(k.cells, cells) })
		if at < 0 {
			at = len(kinds)
			kinds = append(kinds, kindOfFighter{fighter.Side, cells})
		}
		kindOf = append(kindOf, at)
	}
	length := 0
	for _, r := range s.m.Routines[s.m.General:] {
		length += int(r.End - r.Entry)
	}
	if len(kinds)*length > maxForMatchup {
		common := kinds[0].cells
		for i := range kinds {
			common.meet(kinds[i].cells)
			kinds[i].cells = common
		}
	}
	return kinds, kindOf
}

// forgetChangingMarks reports whether any mark that was taken as steady turned out not to be.
func (s *Specialiser) forgetChangingMarks(kinds []kindOfFighter) (forgot bool) {
	for i, kind := range kinds {
		for _, change := range s.copiesFor(kind.cells).changes {
			for j, other := range kinds {
				reached := change.whose == varies ||
					change.whose == isMe && j == i ||
					change.whose == isFoe && other.side != kind.side
				if reached && other.cells[change.cell] != varies {
					other.cells[change.cell], forgot = varies, true
				}
			}
		}
	}
	return forgot
}

func (s *Specialiser) copiesFor(cells facts) *hookCopies {
	key := make([]byte, 0, 8*(len(cells)+len(s.matchup.Options)))
	for _, v := range slices.Concat(cells, s.matchup.Options) {
		key = binary.LittleEndian.AppendUint64(key, uint64(v))
	}
	copies, exists := s.copies[string(key)]
	if !exists {
		copies = &hookCopies{changes: s.markChanges(cells)}
		s.copies[string(key)] = copies
		s.copied += len(cells) + len(copies.changes)
	}
	return copies
}

// markChanges lists what the hooks of a fighter can do to marks.
func (s *Specialiser) markChanges(cells facts) (changes []markChange) {
	add := func(cell int32, whose value.Value) {
		if whose != isMe && whose != isFoe {
			whose = varies
		}
		if change := (markChange{cell, whose}); !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	callsOut := false // to a general routine, from which it may come to any assignment in the file
	for hook, routine := range s.matchup.Hooks {
		if routine == 0 {
			callsOut = callsOut || s.matchup.State.Has[hook]
			continue
		}
		p := s.propagate(engine.Hook(hook), cells)
		p.each(func(pc int32, known facts) {
			callsOut = callsOut || p.mayCallOut(pc, known)
			if in := &s.m.Instrs[pc]; in.Op == code.SetMark && !p.keepsMark(known, in) {
				add(in.N, p.fact(known, in.B))
			}
		})
	}
	if callsOut {
		for _, in := range s.m.GeneralInstrs() {
			if in.Op == code.SetMark {
				add(in.N, varies)
			}
		}
	}
	return changes
}

// mayCallOut reports that an instruction may lead to a function of the file's that sets a mark.
func (p *propagation) mayCallOut(pc int32, known facts) bool {
	in, info := &p.m.Instrs[pc], p.m.Infos[pc]
	isRoll := info.Name == "roll" && info.Builtin != 0 && len(info.Args) > 0
	if isRoll && p.m.ValuesSetMarks && p.fact(known, info.Args[0]).Tag() != value.TagText {
		return true // it may be roll(function)
	}
	if in.Op != code.CallValue && info.StandsFor != code.CallValue {
		return in.Op == code.Call
	}
	hasKey := slices.Contains(info.Names, "key") || info.Name == "sorted" && len(info.Args)-len(info.Names) > 1
	return info.Builtin == 0 || hasKey || info.Star || info.StarStar
}

func (s *Specialiser) copyHooks(copies *hookCopies, cells facts) {
	state := s.matchup.State
	copies.entries = new(Entries)
	copies.Shortcut = engine.Shortcut{Targeting: engine.ByRules, Runs: state.Has}
	for i, routine := range s.matchup.Hooks {
		if routine == 0 {
			continue
		}
		hook, r := engine.Hook(i), &s.m.Routines[routine]
		d := s.propagate(hook, cells).draft()
		d.streamline()
		copies.Runs[hook] = d.Instrs[0].Op != code.Return
		if hook == engine.ChooseFoe {
			copies.Targeting = d.targeting()
		}
		copies.entries[hook] = Entry{PC: d.addTo(s.m.Code), Routine: routine, Cost: int(r.Cost), Base: r.Base}
		if state.ServesBoth(hook) {
			copies.entries[hook].Shared = -1
		}
		s.copied += len(d.Instrs)
	}
}

// registerFor returns a register that always holds a value, unless there is no room for another.
func (s *Specialiser) registerFor(v value.Value) (code.Register, bool) {
	if r, exists := s.constantAt[v]; exists {
		return r, true
	}
	if len(s.m.Constants) >= code.MaxConstants {
		s.outOfRoom = true
		return 0, false
	}
	r := code.ConstantRegister(len(s.m.Constants))
	s.m.Constants = append(s.m.Constants, v)
	s.m.Regs[r], s.constantAt[v] = v, r
	return r, true
}
