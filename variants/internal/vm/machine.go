package vm

import (
	"context"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/internal/heavy"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/words"
)

// Machine runs a program, for one goroutine at a time.
type Machine struct {
	// What the hot loop reads comes first.
	regs *[registers]Value
	fuel int // steps until the next checkpoint
	// The tags that let the hot loop go straight to the state. They are noTag
	// whenever reads or effects must be noted, checked or hidden.
	fighterTag, weaponTag, healthTag uint32
	direct                           bool  // it may throw dice and read options
	counter                          int32 // for whom it may count an event, or -1
	stride                           int
	cells                            []uint64
	frames                           []frame
	active                           []int32       // by routine: its frames
	dice                             []*words.Dice // by text
	root                             int32         // the routine of the hook in hand, if it was compiled for Playing
	entries                          []*entries    // by fighter, once its hooks have been specialised
	views                            [2][2]view    // by kind and side

	*Program
	code
	store
	Env     words.Env
	Context context.Context
	State   *engine.State
	options []Value
	hooks   [engine.Hooks]*Function

	saved    []Value // the registers of routines that were entered again
	operands []Value // of the calls in progress
	pinned   []Value // that Starlark holds
	pc       int32   // of the instruction that slow has in hand
	nested   int     // runs that Starlark's built-ins have started
	// signal is why the run in hand must stop, where that is no mistake in the
	// file. It is kept here because getattr and hasattr swallow errors.
	signal error

	granted, runStart int64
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
	nativeArgs    [maxInRegisters]Value
	room          []int

	recorder
	lister
	specialiser
	events   []string
	eventIDs map[string]int32
}

type frame struct {
	from    int32 // the call, or -1 for a run's outermost
	routine int32
	special uint8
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
	m.mode, m.Env.Acting, m.Env.Listing = mode, mode != Preparing, mode == Listing
	m.setMode()
	m.entries = nil
}

func (m *Machine) setMode() {
	m.fighterTag, m.weaponTag, m.healthTag, m.counter = noTag, noTag, noTag, -1
	if m.direct = m.mode == Playing && m.Env.Notes == nil; !m.direct {
		return
	}
	m.fighterTag, m.weaponTag = tagFighter, tagWeapon
	if m.State.Initiative != engine.AtOnce {
		m.healthTag = tagFighter
	}
	if step := m.State.Step; !m.State.ServesBoth(step.Hook) {
		m.counter = step.Me
	}
}

// Start readies the machine for a new job, whose cost will not depend on the last.
func (m *Machine) Start(ctx context.Context) {
	m.root = 0
	m.Context, m.granted, m.fuel, m.checks, m.busy = ctx, 0, 0, 0, nil
	if ctx.Err() == nil {
		m.granted, m.fuel = stepsBetweenChecks, stepsBetweenChecks
	}
}

// Stop lets go of a job.
func (m *Machine) Stop() {
	m.Context, m.Env.Notes, m.Env.IsNegativePool = nil, nil, nil
	if len(m.events) > len(m.Program.events) { // so that each job has the whole limit
		m.forgetEvents()
		m.Renew()
	}
	m.SetMode(Preparing)
	m.Bind(nil, nil, m.hooks)
	m.cells, m.Env.Logged = nil, 0
}

// Bind gives the machine a fight, and the functions that its steps run.
func (m *Machine) Bind(state *engine.State, options []Value, hooks [engine.Hooks]*Function) {
	m.State, m.options, m.hooks, m.entries = state, options, hooks, nil
	for kind := range m.views {
		m.views[kind][0].version, m.views[kind][1].version = -1, -1
	}
	if state != nil {
		m.cells, m.stride = state.Cells, state.Stride
		state.Grow(len(m.events))
	}
}

// Crowded reports that the machine has kept enough values to be worth renewing.
func (m *Machine) Crowded() bool { return m.interned > 4<<20 }

// Renew forgets all that the machine has kept. Values that it gave out are no longer good.
func (m *Machine) Renew() {
	m.store, m.dice, m.lister = newStore(m.shared), nil, lister{}
	m.loadCode()
	m.addViews()
}

// Keep returns the word for a value that a mark can hold.
func (m *Machine) Keep(x starlark.Value) Value {
	g := gateway{Machine: m}
	v := m.keep(g.importValue(x))
	m.top = m.floor
	return v
}

// Value returns what a word from Keep, or a mark, stands for.
func (m *Machine) Value(v Value) starlark.Value {
	g := gateway{Machine: m}
	return g.export(v)
}

// Call runs a function that gives a starting value. It returns a plain value
// as it is, and of any other only enough to say what it was.
func (m *Machine) Call(f *Function, arg starlark.Value) (starlark.Value, error) {
	m.begin()
	defer m.end()
	g := gateway{Machine: m}
	v, err := m.callNested(f.value, []Value{g.importValue(arg)}, nil)
	if err != nil {
		return nil, err
	}
	if m.measure(v, nil, 0) > maxMemory {
		return nil, explain.PlaceOf(f.Position()).Errorf("%v", errTooMuchMemory)
	}
	return g.export(v), nil
}

func (m *Machine) begin() {
	m.top, m.runStart, m.Env.DiceWork = m.floor, m.Steps(), 0
}

// end clears up after a run that failed, stopped early or was long.
func (m *Machine) end() {
	if m.bloated {
		m.tidy()
	}
	for kind := range m.views {
		m.views[kind][0].iterating, m.views[kind][1].iterating = 0, 0
	}
	for _, f := range m.frames {
		m.active[f.routine] = 0
	}
	m.frames, m.saved, m.operands, m.pinned = m.frames[:0], m.saved[:0], m.operands[:0], m.pinned[:0]
	m.signal, m.nested, m.root, m.gateway, m.top = nil, 0, 0, nil, m.floor
}

func (m *Machine) forgetEvents() {
	m.events, m.eventIDs = slices.Clone(m.Program.events), map[string]int32{}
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
	m.events, m.eventIDs[name] = append(m.events, name), int32(len(m.events))
	if m.State != nil {
		m.State.Grow(len(m.events))
	}
	return int32(len(m.events) - 1), nil
}
