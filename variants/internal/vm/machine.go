package vm

import (
	"context"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/internal/heavy"
	"riposte/variants/internal/code"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/specialise"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// Value is here for short, as nearly every line names it.
type Value = value.Value

// Machine runs a program, for one goroutine at a time.
type Machine struct {
	// What the hot loop reads comes first.
	Regs *code.Registers
	fuel int // until the next checkpoint
	// The hot loop must test an operand's tag anyway, so it tests it against these. They are NoTag
	// whenever reads or effects must be recorded, logged or hidden, which leaves those to the fallback.
	fighterTag, weaponTag, healthTag uint32

	direct        bool  // the hot loop may throw dice and read options
	countFor      int32 // the fighter for whom it may count an event, or -1
	kind, side    int32 // of the fighter in hand, in a specialised hook
	stride        int
	cells, shared []uint64
	frames        []frame
	active        []int32             // by routine: its frames
	drawn         []*words.Dice       // by text: those of dice that can be drawn from
	specialised   int32               // the routine of the hook in hand, if this is a copy of it
	copies        []specialise.Copies // by fighter, once its hooks have been specialised
	trees         []*tree             // by instruction
	rosters       [2][2]roster        // by kind and side

	*Program
	code.Code
	value.Heap
	Env     words.Env
	Context context.Context
	State   *engine.State
	options []Value
	hooks   [engine.Hooks]*Function
	// Renewals counts the times that Values or events which it gave out have stopped being good.
	Renewals int

	saved    []Value // the registers of routines that were entered again
	operands []Value // of the calls in progress
	pinned   []Value // that Starlark holds
	pc       int32   // of the instruction that the fallback has in hand
	nested   int     // runs that Starlark's built-ins have started
	// signal is why the run in hand must stop, where that is no mistake in the
	// file. It is kept here because getattr and hasattr swallow errors.
	signal error
	answer int       // for the next roll while Listing, or -1
	odds   []float64 // of the roll at which the run paused

	granted, runStart int64 // fuel: in all, and used when the run began
	checks            int
	bloated           bool
	busy              map[int32]int // by line: the checkpoints met there in long runs
	permit            heavy.Permit

	thread        *starlark.Thread
	builtins      []starlark.Value
	builtinValues map[starlark.Value]Value
	roll, fight   Value
	gateway       *gateway // of the innermost built-in in progress
	cache         *[cacheSize]cached
	memos         *[1 << memoBits]memo
	nativeArgs    [code.MaxNative]Value
	inputs        memoKey // of the Recall in hand
	room          []int
	dice          []*words.Dice // by text

	decision engine.Decision  // the one in hand
	choices  [2]engine.Choice // room for its usual kinds
	conducts [2]uint64        // by side: a digest, or 0 until it is wanted

	recorder
	blocks
	specialiser *specialise.Specialiser
	planted     map[int32]bool // the copies that have had a tree
	treeBytes   int
	events      []string
	eventIDs    map[string]int32
	eventTexts  textNumbers // of those whose names the rules have worked out
}

// NewMachine returns a machine for one goroutine at a time.
func (p *Program) NewMachine() *Machine {
	m := &Machine{
		Program: p, Heap: value.NewHeap(p.base), Regs: new(code.Registers), Context: context.Background(),
		thread: &starlark.Thread{}, builtinValues: map[starlark.Value]Value{},
		roll: p.predeclared["roll"], fight: p.predeclared["fight"],
	}
	m.Env = words.Env{World: m, Declared: p.Declared, Written: p.written, Layout: p.Layout}
	predeclared := m.Env.Predeclared()
	for i, name := range p.names {
		v, isWord := predeclared[name]
		if !isWord {
			v = starlark.Universe[name]
		}
		m.builtins = append(m.builtins, v)
		m.builtinValues[v] = value.Tagged(value.TagBuiltin, int32(i))
	}
	m.forgetEvents()
	m.addRosters()
	m.loadCode()
	m.setTags()
	return m
}

// loadCode gives the machine the program's code, to which it can add without disturbing the others.
func (m *Machine) loadCode() {
	m.Code = m.compiled
	m.Instrs, m.Infos = slices.Clip(m.Instrs), slices.Clip(m.Infos)
	m.Constants, m.Arguments = slices.Clip(m.Constants), slices.Clip(m.Arguments)
	for n, v := range m.Constants[:min(len(m.Constants), code.MaxConstants)] {
		m.Regs[code.ConstantRegister(n)] = v
	}
	m.active = make([]int32, len(m.Routines))
	m.cache, m.memos, m.specialiser = nil, nil, nil
	m.trees, m.planted, m.treeBytes = nil, map[int32]bool{}, 0
}

type frame struct {
	from    int32 // the call, or -1 for a run's outermost
	routine int32
	flags   uint8
}

// What a return must do besides the usual.
const (
	outermost = 1 << iota // of a run, which then halts
	restores              // the registers of an outer frame of the same routine
)

// Mode is how a machine treats the fight.
type Mode uint8

// The modes.
const (
	// Preparing works out starting values. Only stats and options can be read.
	Preparing Mode = iota
	// Playing throws dice, and changes the State.
	Playing
	// Listing follows every result of every roll, and keeps a list of effects in place of changing the State.
	Listing
)

// SetMode says how to run from now on. Env.Notes must be set first.
func (m *Machine) SetMode(mode Mode) {
	m.mode = mode
	m.Env.Acting = mode != Preparing
	m.Env.Listing = mode == Listing
	m.copies = nil
	m.setTags()
}

// setTags says how much the hot loop may do by itself.
func (m *Machine) setTags() {
	m.fighterTag, m.weaponTag = value.NoTag, value.NoTag
	m.healthTag, m.countFor = value.NoTag, -1
	m.direct = m.mode == Playing && m.Env.Notes == nil && m.State.Step.Hook != engine.Payoff
	if !m.direct {
		return
	}
	m.fighterTag, m.weaponTag = value.TagFighter, value.TagWeapon
	if m.State.Initiative != engine.AtOnce {
		m.healthTag = value.TagFighter
	}
	if step := m.State.Step; !m.State.ServesBoth(step.Hook) {
		m.countFor = step.Me
	}
}

// Start readies the machine for a new job, whose cost will not depend on the last.
func (m *Machine) Start(ctx context.Context) {
	m.Context, m.specialised = ctx, 0
	m.checks, m.busy = 0, nil
	m.granted, m.fuel = fuelBetweenChecks, fuelBetweenChecks
	if ctx.Err() != nil { // the first checkpoint comes at once
		m.granted, m.fuel = 0, 0
	}
}

// Stop lets go of a job.
func (m *Machine) Stop() {
	m.Context, m.Env.IsNegativePool = nil, nil
	m.Env.Notes, m.Env.Logged = nil, 0
	m.eventTexts = nil                         // since one that is known burns less fuel
	if len(m.events) > len(m.Program.events) { // so that each job has the whole limit
		m.forgetEvents()
		m.Renewals++
	}
	m.SetMode(Preparing)
	m.Bind(nil, nil, m.hooks)
	m.cells, m.shared = nil, nil
}

// Bind gives the machine a fight, and the functions that its steps run.
func (m *Machine) Bind(state *engine.State, options []Value, hooks [engine.Hooks]*Function) {
	m.State, m.options, m.conducts = state, options, [2]uint64{}
	m.hooks, m.copies = hooks, nil
	for kind := range m.rosters {
		m.rosters[kind][0].version, m.rosters[kind][1].version = -1, -1
	}
	if state != nil {
		m.cells, m.shared, m.stride = state.Cells, state.Shared(), state.Stride
		state.Grow(len(m.events))
	}
}

// Crowded reports that the machine has kept enough values to be worth renewing.
func (m *Machine) Crowded() bool { return m.Interned > 4<<20 }

// Renew forgets all that the machine has kept. Values that it gave out are no longer good.
func (m *Machine) Renew() {
	m.Renewals++
	m.Heap = value.NewHeap(m.base)
	m.dice, m.drawn, m.healths, m.eventTexts, m.blocks = nil, nil, nil, nil, blocks{}
	m.loadCode()
	m.addRosters()
}

// Keep returns the Value for one that a mark can hold.
func (m *Machine) Keep(x starlark.Value) Value {
	g := gateway{Machine: m}
	v := m.Intern(g.importValue(x))
	m.DropTemporaries()
	return v
}

// Value returns what a Value from Keep, or a mark, stands for.
func (m *Machine) Value(v Value) starlark.Value {
	g := gateway{Machine: m}
	return g.export(v)
}

// Call runs a function that gives a starting value. It returns one that a mark
// can hold as it is, and of any other only enough to say what it was.
func (m *Machine) Call(f *Function, arg starlark.Value) (starlark.Value, error) {
	m.begin()
	defer m.End()
	g := gateway{Machine: m}
	v, err := m.callNested(f.value, []Value{g.importValue(arg)}, nil)
	if err != nil {
		return nil, err
	}
	if m.Measure(v) > value.MaxBytes {
		return nil, explain.PlaceOf(f.Position()).Errorf("%v", errTooMuchMemory)
	}
	return g.export(v), nil
}

func (m *Machine) begin() {
	m.DropTemporaries()
	m.runStart, m.Env.DiceWork = m.FuelUsed(), 0
}

// End clears up after a run that failed, paused or was long.
func (m *Machine) End() {
	if m.bloated {
		m.permit.Release()
		m.Shrink()
		m.bloated = false
	}
	m.DropTemporaries()
	for kind := range m.rosters {
		m.rosters[kind][0].Iterating, m.rosters[kind][1].Iterating = 0, 0
	}
	for _, f := range m.frames {
		m.active[f.routine] = 0
	}
	m.frames, m.saved = m.frames[:0], m.saved[:0]
	m.operands, m.pinned = m.operands[:0], m.pinned[:0]
	m.nested, m.specialised = 0, 0
	m.signal, m.gateway = nil, nil
}

func (m *Machine) forgetEvents() {
	m.events, m.eventIDs, m.eventTexts = slices.Clone(m.Program.events), map[string]int32{}, nil
	for i, name := range m.events {
		m.eventIDs[name] = int32(i)
	}
}

// Events names the events by their numbers.
func (m *Machine) Events() []string { return m.events }

// Event numbers an event.
func (m *Machine) Event(name string) (int32, error) {
	if n, known := m.eventIDs[name]; known {
		return n, nil
	}
	if err := schema.CheckEvent(name); err != nil {
		return 0, err
	}
	if len(m.events) > schema.MaxDeclared {
		return 0, fmt.Errorf("the rules count more than %d different events, which is the limit", schema.MaxDeclared)
	}
	m.eventIDs[name] = int32(len(m.events))
	m.events = append(m.events, name)
	if m.State != nil {
		m.State.Grow(len(m.events))
	}
	return int32(len(m.events) - 1), nil
}
