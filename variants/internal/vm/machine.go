package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/internal/battle"
	"riposte/internal/heavy"
	"riposte/internal/wyrand"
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
	fighterTag, weaponTag, healthTag, effectTag uint32
	direct                                      bool  // it may throw dice and read options
	counter                                     int32 // for whom it may count an event, or -1
	stride                                      int
	cells                                       []uint64
	frames                                      []frame
	active                                      []int32       // by routine: its frames
	dice                                        []*words.Dice // by text
	windowCells                                 []uint64      // the window's registers
	root                                        int32         // the routine of the hook in hand, if it was compiled for Playing
	inWindow                                    int32         // the fighter whose cells the window has, or -1
	quick                                       [16]quickHook
	views                                       [2][2]view // by kind and side

	// Plainly leaves the hooks that were compiled for Playing unused, to check them against the others.
	Plainly bool

	*Program
	store
	Env     words.Env
	Context context.Context
	State   *battle.State
	options []Value
	hooks   [battle.Hooks]*Function

	saved    []Value  // the registers of routines that were entered again
	labels   []string // of the rolled functions in progress
	operands []Value  // of the calls in progress
	pinned   []Value  // that Starlark holds
	pc       int32    // of the instruction that slow has in hand
	nested   int      // runs that Starlark's built-ins have started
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
	rolled
)

// Mode is how a machine treats the fight.
type Mode uint8

// The modes.
const (
	// Preparing works out starting values. Only stats and options can be read.
	Preparing Mode = iota
	// Playing throws dice, and changes the State.
	Playing
	// Recording throws dice, and keeps a list of effects in place of changing the State.
	Recording
	// Listing is Recording, but follows every result of every roll.
	Listing
)

// SetMode says how to run from now on. Env.Notes and Env.Thrower must be set first.
func (m *Machine) SetMode(mode Mode) {
	m.mode, m.Env.Acting, m.Env.Listing = mode, mode != Preparing, mode == Listing
	m.setMode()
	m.quick = [16]quickHook{}
	for hook, f := range m.hooks {
		if f != nil && f.quick != 0 && m.direct && !m.Plainly {
			r := &m.routines[f.quick]
			m.quick[hook] = quickHook{f.quick, r.entry, -int32(bit(battle.Hook(hook) == battle.Act && m.State.Exchanges)), int(r.cost) + hookSteps, r.base, answers(battle.Hook(hook))}
		}
	}
}

func (m *Machine) setMode() {
	m.fighterTag, m.weaponTag, m.healthTag, m.effectTag, m.counter = noTag, noTag, noTag, noTag, -1
	if m.direct = m.mode == Playing && m.Env.Notes == nil && m.Env.Thrower == nil; !m.direct {
		return
	}
	m.fighterTag, m.weaponTag = tagFighter, tagWeapon
	if m.State.Initiative != battle.AtOnce {
		m.healthTag = tagFighter
	}
	if m.Env.Inside == 0 {
		m.effectTag = tagFighter
		if step := m.State.Step; step.Hook != battle.Act || !m.State.Exchanges {
			m.counter = step.Me
		}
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
	m.Context, m.Pair, m.Env.Notes, m.Env.Thrower, m.Env.IsNegativePool = nil, false, nil, nil, nil
	if len(m.events) > len(m.Program.events) { // so that each job has the whole limit
		m.forgetEvents()
		m.Renew()
	}
	m.SetMode(Preparing)
	m.Bind(nil, nil, m.hooks)
	m.cells, m.Env.Logged = nil, 0
}

// Bind gives the machine a fight, and the functions that its steps run.
func (m *Machine) Bind(state *battle.State, options []Value, hooks [battle.Hooks]*Function) {
	m.State, m.options, m.hooks, m.inWindow = state, options, hooks, -1
	for kind := range m.views {
		m.views[kind][0].version, m.views[kind][1].version = -1, -1
	}
	if state != nil {
		m.cells, m.stride = state.Cells, state.Stride
		m.windowCells = unsafe.Slice((*uint64)(&m.regs[m.window]), m.stride*bit(m.window > 0))
		state.Grow(len(m.events))
	}
}

// Crowded reports that the machine has kept enough values to be worth renewing.
func (m *Machine) Crowded() bool { return m.interned > 4<<20 }

// Renew forgets all that the machine has kept. Values that it gave out are no longer good.
func (m *Machine) Renew() {
	m.store, m.dice, m.cache, m.lister = newStore(m.shared), nil, nil, lister{}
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
	m.frames, m.saved, m.labels, m.operands, m.pinned = m.frames[:0], m.saved[:0], m.labels[:0], m.operands[:0], m.pinned[:0]
	m.signal, m.nested, m.root, m.gateway, m.Env.Label, m.top = nil, 0, 0, nil, "", m.floor
	if m.Env.Inside != 0 {
		m.Env.Inside = 0
		m.setMode()
	}
}

// Play takes a step, which becomes the State's.
func (m *Machine) Play(step battle.Step, seed uint64) (float64, error) {
	m.State.Step, m.Env.Random = step, wyrand.Source(seed)
	m.begin()
	hook, r := &m.quick[step.Hook%16], m.regs
	if hook.entry == 0 {
		return m.playPlainly()
	}
	r[hook.base], r[hook.base+1] = tagged(tagFighter, step.Me), tagged(tagFighter, step.Foe)
	m.counter, m.root, m.fuel = step.Me|hook.counter, hook.routine, m.fuel-hook.cost
	if step.Me != m.inWindow {
		m.inWindow = step.Me
		copy(m.windowCells, m.cells[int(step.Me)*m.stride:][:len(m.windowCells)])
	}
	if err := m.run(hook.entry); err != nil || m.bloated {
		return m.finish(err)
	}
	switch v, s := m.regs[resultRegister], m.State; {
	case !hook.answers:
		return 0, nil
	case s.Step.Hook == battle.Initiative && v.tag() == tagInt,
		s.Step.Hook == battle.ChooseFoe && v.tag() == m.healthTag && s.Health[v.int()].Standing && s.Fighters[v.int()].Side != s.Fighters[s.Step.Me].Side:
		return float64(v.int()), nil
	}
	return m.finish(nil)
}

func (m *Machine) playPlainly() (_ float64, err error) {
	m.root, m.fuel = 0, m.fuel-hookSteps
	m.effects.reset()
	m.setMode()
	if err := m.logLine(); err != nil {
		return 0, explain.PlaceOf(m.hooks[m.State.Step.Hook].Position()).Errorf("%v", err)
	}
	m.regs[resultRegister], err = m.callNested(m.hooks[m.State.Step.Hook].value, m.hookArguments(), nil)
	return m.finish(err)
}

func (m *Machine) finish(failed error) (result float64, err error) {
	defer m.end()
	if failed != nil || !answers(m.State.Step.Hook) {
		return 0, failed
	}
	return m.result(m.regs[resultRegister])
}

// answers reports that what a hook returns is used.
func answers(hook battle.Hook) bool { return hook == battle.Initiative || hook == battle.ChooseFoe }

// stack returns the frames of the run in hand. A hook that was compiled for Playing saves itself the first.
func (m *Machine) stack() []frame {
	if m.root == 0 {
		return m.frames
	}
	return append([]frame{{-1, m.root, outermost}}, m.frames...)
}

// quickHook is how Play starts a hook that was compiled for it.
type quickHook struct {
	routine int32
	entry   int32
	counter int32 // -1 if an event counts for both fighters
	cost    int
	base    register
	answers bool
}

// NewFight tells the machine that the State has been reset.
func (m *Machine) NewFight() { m.inWindow, m.fuel = -1, m.fuel-hookSteps*len(m.State.Fighters) }

func (m *Machine) hookArguments() []Value {
	step := m.State.Step
	return []Value{tagged(tagFighter, step.Me), tagged(tagFighter, step.Foe)}[:1+bit(step.Hook == battle.Act)]
}

// result checks what initiative or choose_foe returned.
func (m *Machine) result(v Value) (float64, error) {
	step := m.State.Step
	if n, isNumber := v.number(); step.Hook == battle.Initiative && isNumber && n == n {
		if n == 0 {
			return 0, nil // and not -0
		}
		return n, nil
	}
	if step.Hook == battle.ChooseFoe && v.tag() == tagFighter && m.isFoe(step.Me, v.int()) {
		return float64(v.int()), nil
	}
	at, x := explain.PlaceOf(m.hooks[step.Hook].Position()), starlark.Value(starlark.String("something vast"))
	if m.measure(v, nil, 0) < 1<<20 {
		x = m.Value(v)
	}
	if n, isNumber := starlark.AsFloat(x); step.Hook == battle.Initiative && isNumber && n == n {
		return n, nil
	} else if step.Hook == battle.Initiative {
		return 0, at.Errorf("initiative must return a number, but it returned %s", x)
	}
	what := words.PlainText(x)
	if v.tag() == tagFighter {
		what += ", who is not one"
	} else if v == none {
		what = "None, as a function does that ends without return"
	}
	return 0, at.Errorf("choose_foe must return a standing foe, one of me.foes, but it returned %s", what)
}

// raise stops the run for a reason that is no mistake in the file.
func (m *Machine) raise(signal error) error {
	m.signal = signal
	return signal
}

// Place returns where the instruction in hand was written.
func (m *Machine) Place() syntax.Position { return m.notes[m.pc].pos }

// failure gives an error the frames of the run, as Starlark would.
func (m *Machine) failure(err error, pc int32, at syntax.Position) error {
	var already *starlark.EvalError
	if m.signal != nil {
		return m.signal
	} else if errors.As(err, &already) && len(already.CallStack) > 0 && already.CallStack[0].Pos.Line > 0 {
		return already
	}
	stack := m.callStack(pc, at)
	if mismatch := (*argumentError)(nil); errors.As(err, &mismatch) {
		stack = append(stack, starlark.CallFrame{Name: mismatch.routine.name, Pos: mismatch.routine.pos})
	}
	return &starlark.EvalError{Msg: err.Error(), CallStack: stack}
}

func (m *Machine) callStack(pc int32, at syntax.Position) (stack starlark.CallStack) {
	for _, f := range slices.Backward(m.stack()) {
		if pc < 0 {
			break
		}
		if !at.IsValid() { // an instruction that cannot fail, but ran out of time
			at = m.nearestPlace(pc, &m.routines[f.routine])
		}
		for inner := m.notes[pc].inlined; inner != nil; inner = inner.outer {
			stack, at = append(stack, starlark.CallFrame{Name: inner.name, Pos: at}), inner.call
		}
		stack = append(stack, starlark.CallFrame{Name: m.routines[f.routine].name, Pos: at})
		if pc = f.from; pc >= 0 {
			at = m.notes[pc].pos
		}
	}
	slices.Reverse(stack)
	return stack
}

func (m *Machine) nearestPlace(pc int32, r *routine) syntax.Position {
	for ; pc >= r.entry; pc-- {
		if at := m.notes[pc].pos; at.IsValid() {
			return at
		}
	}
	return r.pos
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
