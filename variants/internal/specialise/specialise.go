// Package specialise copies a file's hooks for each kind of fighter in a
// matchup, with all that is known of the fighter worked in.
//
// Rules mostly ask about things that stay the same through a fight: stats, the
// weapon, the options. Those values are followed forwards through a hook
// (take.go), so that sums become constants, text is split once, and branches and
// short loops go (fold.go, versions.go). Then what is idle is taken out
// (streamline.go). A hook may come to nothing, or to something that the scheduler can
// do itself, and then the player need not run it (shortcuts.go). An act that is played often is copied
// once more, for the kind of foe that it meets.
//
// A mark that nothing in the matchup can change counts as a stat: a goblin never
// asks whether it has a spell left. Every mark is first taken as steady. Any that
// a hook could then change is given up, until none is left that could.
//
// A copy throws the same dice as the hook would, and fails in the same places.
package specialise

import (
	"slices"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

const (
	maxForMatchup = 50_000  // instructions of hooks, past which the fighters share one copy
	maxKept       = 200_000 // instructions of copies
	maxPaired     = 16      // kinds of fighter, past which no act is copied for its foe
)

// PlaysBeforePairing has an act copied for one foe only where that may repay the time that it takes. They
// are counted in each job, so that the fuel used does not depend on earlier ones. Only tests change it.
var PlaysBeforePairing int32 = 200

// Machine is what the specialiser needs of the one that will run the copies.
type Machine struct {
	*code.Code // which gains the copies
	Regs       *code.Registers
	Heap       *value.Heap
	Layout     *words.Layout

	// Try takes one instruction that has no effect on the fight. If that works, it calls
	// then with the next, before the temporary objects are dropped.
	Try func(pc int32, then func(next int32)) (worked bool)
	// Intern returns a value that outlives the run.
	Intern func(value.Value) value.Value
	// DieSides returns 0 unless a value is the text of one ordinary die.
	DieSides func(value.Value) int32
	// NameOf returns "" unless a value is a built-in.
	NameOf func(value.Value) string
}

// Matchup is what the hooks are specialised for.
type Matchup struct {
	State   *engine.State
	Options []value.Value
	Hooks   [engine.Hooks]int32 // the routines to copy, or 0
	Decides bool                // the file has decisions
}

// Entry is how to start a copy.
type Entry struct {
	PC      int32 // or 0, if there is no copy
	Routine int32
	Cost    int32
	Shared  int32 // -1 if the hook serves both fighters, or else 0
	Plays   int32 // of an act: how many more before it is worth making quicker; 0 for never
	Base    code.Register
	// IsPaired says that it is an act's copy for one kind of foe.
	IsPaired bool
}

// Copies is one fighter's hooks.
type Copies struct {
	Hooks *[32]Entry     // by engine.Hook, in an array that needs no check of its bounds
	Acts  []Entry        // by the foe's Column plus the action
	Trees []*engine.Tree // likewise: the Shortcut's
	// Column is where the others keep their acts against this fighter.
	Column int32
	// Kind and Side are the engine's.
	Kind, Side int32
	cells      facts
	sides      [2]facts // what all of its own side have in common, and all of the other
}

// Specialiser keeps its copies, since the next matchup mostly has the same fighters.
type Specialiser struct {
	m       Machine
	options facts // and then how decisions are taken
	shapes  map[int32]*shape
	// These two are by what was known.
	kinds      map[string]*kindCopies
	pairs      map[string]int32
	copied     int // instructions
	constantAt map[value.Value]code.Register

	room   []code.Register // for operands
	loaded []value.Value   // the objects made for the instruction in hand
}

// kindCopies is the hooks for one set of known values.
type kindCopies struct {
	changes []markChange
	// The rest are made when they are first wanted.
	hooks *[32]Entry
	acts  []Entry // by action
	engine.Shortcut
}

// New returns a specialiser with no copies yet.
func New(m Machine) *Specialiser {
	return &Specialiser{
		m: m, shapes: map[int32]*shape{}, kinds: map[string]*kindCopies{}, pairs: map[string]int32{},
		constantAt: map[value.Value]code.Register{},
	}
}

// IsFull reports that it is time for a new specialiser, on fresh code. That is long before
// the constants run out, since a copy must not depend on the matchups that came before it.
func (s *Specialiser) IsFull() bool {
	return len(s.constantAt) > code.MaxConstants/3 || s.copied > maxKept
}

// Specialise returns each fighter's copies, and gives the State its Shortcut.
func (s *Specialiser) Specialise(matchup Matchup) []Copies {
	state := matchup.State
	s.options = append(slices.Clip(matchup.Options), decidingIn(matchup))
	kinds, kindOf := s.kindsOfFighter(state)
	for s.forgetChangingMarks(matchup, kinds) {
	}
	width, columns, plays := 0, len(kinds), PlaysBeforePairing
	for _, kind := range kinds {
		width = max(width, kind.actions)
	}
	if columns > maxPaired {
		columns, plays = 1, 0
	} else if state.IsBrief { // and so its copies are seldom used again
		plays *= 10
	}
	var sides [2]facts
	for _, kind := range kinds {
		if sides[kind.side] == nil {
			sides[kind.side] = slices.Clone(kind.cells)
		}
		sides[kind.side].meet(kind.cells)
	}
	byKind, shortcuts := make([]Copies, len(kinds)), make([]engine.Shortcut, len(kinds))
	for i, kind := range kinds {
		made := s.copiesFor(matchup, kind)
		if made.hooks == nil {
			s.copyHooks(matchup, kind, made)
		}
		row := make([]Entry, width)
		for action := range copy(row, made.acts) {
			row[action].Plays = plays * min(1, row[action].PC)
		}
		byKind[i] = Copies{
			Hooks: made.hooks, Acts: slices.Repeat(row, columns), Column: int32(i % columns * width),
			Kind: kind.kind, Side: kind.side, cells: kind.cells, sides: [2]facts{sides[kind.side], sides[1-kind.side]},
		}
		byKind[i].Trees, shortcuts[i] = make([]*engine.Tree, width*columns), made.Shortcut
		shortcuts[i].Trees, shortcuts[i].Column = byKind[i].Trees, byKind[i].Column
	}
	all := make([]Copies, len(kindOf))
	for f, kind := range kindOf {
		fighter, shortcut := &state.Fighters[f], shortcuts[kind]
		all[f] = byKind[kind]
		if fighter.Targeting != engine.ByRules {
			shortcut.Targeting = fighter.Targeting
		}
		if state.NeedsTactics() { // so that each decision comes in the very state in which it was solved
			shortcut.Runs[engine.EndTurn] = state.Has[engine.EndTurn]
		}
		state.SetShortcut(f, shortcut)
	}
	return all
}

// How the decisions of a matchup are taken.
const (
	byHabit    value.Value = iota // so one whose options are known comes to its habit
	byAnyMeans                    // but no tactic
	byTactics                     // which see a function's variables, and so need its general code
)

func decidingIn(matchup Matchup) value.Value {
	state := matchup.State
	isHabit := func(c engine.Conduct) bool { return c.Play == engine.PlayHabit && len(c.Never)+len(c.Always) == 0 }
	switch {
	case !matchup.Decides || isHabit(state.Conduct[engine.A]) && isHabit(state.Conduct[engine.B]):
		return byHabit
	case state.NeedsTactics():
		return byTactics
	}
	return byAnyMeans
}

func (s *Specialiser) deciding() value.Value { return s.options[len(s.options)-1] }

// Pair copies one of a fighter's acts again, for one kind of foe.
func (s *Specialiser) Pair(me, foe *Copies, action int32) {
	entry := &me.Acts[foe.Column+action]
	if !s.shapeOf(entry.Routine).readsAction {
		action = 0
	}
	whom := subject{[4]facts{me.cells, foe.cells, me.sides[0], me.sides[1]}, action}
	key := value.Key(append(whom.cells[:], facts{value.Int(action), value.Int(me.Kind), value.Int(foe.Kind)}, s.options)...)
	if _, exists := s.pairs[key]; !exists {
		c := s.copyHook(entry.Routine, whom)
		c.out.isShared = entry.Shared != 0
		if s.pairs[key] = s.add(c.out); c.mayDecide && s.deciding() == byTactics {
			s.pairs[key] = 0
		}
	}
	entry.PC, entry.IsPaired = s.pairs[key], true
}

// eachCopy makes every copy that a kind of fighter needs.
func (s *Specialiser) eachCopy(matchup Matchup, kind kindOfFighter, visit func(engine.Hook, *copier)) {
	for hook, routine := range matchup.Hooks {
		whom := subject{[4]facts{kind.cells}, -1}
		switch {
		case routine == 0:
		case engine.Hook(hook) != engine.Act:
			visit(engine.Hook(hook), s.copyHook(routine, whom))
		default:
			for whom.action = 0; whom.action == 0 || s.shapeOf(routine).readsAction && int(whom.action) < kind.actions; whom.action++ {
				visit(engine.Act, s.copyHook(routine, whom))
			}
		}
	}
}

func (s *Specialiser) copiesFor(matchup Matchup, kind kindOfFighter) *kindCopies {
	key := value.Key(facts{value.Value(kind.actions)}, kind.cells, kind.start, s.options)
	if copies, exists := s.kinds[key]; exists {
		return copies
	}
	copies, callsOut := new(kindCopies), false
	add := func(changes ...markChange) {
		for _, change := range changes {
			if !slices.Contains(copies.changes, change) {
				copies.changes = append(copies.changes, change)
			}
		}
	}
	for hook, routine := range matchup.Hooks {
		callsOut = callsOut || routine == 0 && matchup.State.Has[hook] && engine.Hook(hook) != engine.Payoff
	}
	s.eachCopy(matchup, kind, func(_ engine.Hook, c *copier) {
		add(c.changes...)
		callsOut = callsOut || c.callsOut
	})
	for _, in := range s.m.GeneralInstrs() {
		if callsOut && in.Op == code.SetMark {
			add(markChange{in.N, varies, varies})
		}
	}
	s.kinds[key] = copies
	s.copied += len(kind.cells) + len(copies.changes)
	return copies
}

func (s *Specialiser) copyHooks(matchup Matchup, kind kindOfFighter, copies *kindCopies) {
	state := matchup.State
	copies.hooks = new([32]Entry)
	copies.Shortcut = engine.Shortcut{Targeting: engine.ByRules, Runs: state.Has, Calms: new([engine.Hooks]engine.Calm)}
	s.eachCopy(matchup, kind, func(hook engine.Hook, c *copier) {
		c.out.isShared = state.ServesBoth(hook)
		entry := Entry{PC: s.add(c.out), Routine: matchup.Hooks[hook], Cost: c.Cost, Base: c.Base}
		if c.mayDecide && s.deciding() == byTactics {
			entry.PC = 0
		}
		if c.out.isShared {
			entry.Shared = -1
		}
		switch hook {
		case engine.Act:
			copies.acts = append(copies.acts, entry)
			return
		case engine.ChooseFoe:
			copies.Targeting = c.out.targeting()
		case engine.RollInitiative:
			copies.Sides, copies.Bonus = c.out.die()
		case engine.StartRound, engine.StartTurn, engine.EndTurn, engine.EndRound:
			copies.Calms[hook] = s.calmOf(c.out, entry.Routine, kind)
		}
		copies.hooks[hook], copies.Runs[hook] = entry, !c.out.isIdle()
	})
	if len(copies.acts) == 1 {
		copies.acts = slices.Repeat(copies.acts, kind.actions)
	}
}

// add gives the machine a copy, and returns its entry.
func (s *Specialiser) add(d *draft) int32 {
	d.streamline()
	s.copied += len(d.Instrs)
	return d.addTo(s.m.Code)
}

// registerFor returns a register that always holds a value, if that is known and there is room.
func (s *Specialiser) registerFor(v value.Value) (code.Register, bool) {
	if !isExact(v) {
		return 0, false
	}
	r, exists := s.constantAt[v]
	if exists || len(s.m.Constants) >= code.MaxConstants {
		return r, exists
	}
	r = code.ConstantRegister(len(s.m.Constants))
	s.m.Constants = append(s.m.Constants, v)
	s.m.Regs[r], s.constantAt[v] = v, r
	return r, true
}
