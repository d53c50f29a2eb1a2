package vm

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/engine"
	"riposte/variants/internal/tabulate"
	"riposte/variants/internal/words"
)

// lister is what a machine needs to be a tabulate.Machine.
type lister struct {
	graph   *tabulate.Graph
	healths map[seenHealth]uint64

	flags   byte      // of the state in hand
	answer  int       // for the next roll, or -1
	odds    []float64 // of the roll that stopped the run
	tooDeep bool

	writers    [2]writer
	reader     reader
	held       []heldFrame
	heldValues []Value
	ordered    []bool
	outcomes   []engine.Outcome
}

// Why a run stops.
var (
	errRolling = errors.New("stopped at a roll")
	errCalling = errors.New("stopped at a call")
)

// Graph returns the states that the machine has met while Listing.
func (m *Machine) Graph() *tabulate.Graph {
	if m.graph == nil {
		m.graph, m.healths = tabulate.NewGraph(m), map[seenHealth]uint64{}
		m.writers[0].Machine, m.writers[1].Machine, m.reader.Machine = m, m, m
	}
	return m.graph
}

// Outcomes lists all that the State's step can do. The list is good until the next call.
func (m *Machine) Outcomes() ([]engine.Outcome, error) {
	graph, w := m.Graph(), &m.writers[0]
	m.begin()
	m.effects.reset()
	entry, err := m.enterFunction(m.hooks[m.State.Step.Hook].value, m.hookArguments(), nil, frame{from: -1, special: outermost})
	if err != nil {
		return nil, m.failure(err, -1, syntax.Position{})
	}
	m.flags = ofStep
	m.writeStart(w, entry)
	m.end()
	endings, err := graph.Table(w.bytes)
	if overflow := (*tabulate.Overflow)(nil); errors.As(err, &overflow) {
		return nil, &engine.TooLarge{
			Cause: fmt.Sprintf("the dice%s can fall in too many ways that all matter later on", m.lineOf(overflow.State)),
			Cure:  "Add dice up or count their successes as they are thrown, or keep fewer of them",
		}
	} else if err != nil {
		return nil, err
	}
	m.outcomes = m.outcomes[:0]
	for _, ending := range endings {
		if ending.Ending == nil {
			m.effects.reset()
			m.reader.open(ending.State)
			result := math.Float64frombits(m.reader.number())
			m.reader.readEffects()
			ending.Ending = &engine.Outcome{Effects: m.Effects(), Result: result}
		}
		m.outcomes = append(m.outcomes, *ending.Ending.(*engine.Outcome))
		m.outcomes[len(m.outcomes)-1].P = ending.P
	}
	return m.outcomes, nil
}

// lineOf says where a state has stopped, as in " on line 12".
func (m *Machine) lineOf(state string) string {
	defer m.end()
	if m.reader.open(state); m.reader.kind == atEnd {
		return ""
	}
	pc := m.reader.readFrames(-1)
	return fmt.Sprintf(" on line %d", m.nearestPlace(pc, &m.routines[m.frames[len(m.frames)-1].routine]).Line)
}

// Branch stops the run at a roll, unless the run was resumed to follow one of its results.
func (m *Machine) Branch(odds []float64) (int, error) {
	result := m.answer
	switch m.answer = -1; {
	case result >= 0:
		return result, nil
	case odds == nil:
		return 0, m.raise(&engine.TooLarge{Cause: fmt.Sprintf("on line %d, %s", m.Place().Line, words.ErrTooManyWays.Cause), Cure: words.ErrTooManyWays.Cure})
	case m.nested > 0 || !m.instrs[m.pc].canStop() || m.gateway != nil && m.instrs[m.pc].op == opCallValue && !m.isThrow(m.regs[m.instrs[m.pc].b]):
		return 0, m.raise(&engine.TooLarge{
			Cause: fmt.Sprintf("line %d rolls dice for a built-in function, as its key", m.Place().Line), Cure: "Write the key as a lambda, where min, max or sorted is called",
		})
	}
	m.odds = odds
	return 0, m.raise(errRolling)
}

func (m *Machine) isThrow(callee Value) bool {
	return callee == m.roll || callee == m.predeclared["rolls"] || callee == m.predeclared["pick"]
}

// areImmutable reports that a function could not change what it is given.
func (m *Machine) areImmutable(values []Value) bool {
	room := plainRoom
	var immutable func(v Value) bool
	immutable = func(v Value) bool {
		if room--; !v.isObject() || int(v.int()) < m.floor || v.tag() == tagBoxed || v.tag() == tagRange {
			return true
		}
		return room > 0 && v.tag() == tagTuple && !slices.ContainsFunc(m.items(v), func(item Value) bool { return !immutable(item) })
	}
	return !slices.ContainsFunc(values, func(v Value) bool { return !immutable(v) })
}

// restore sets the machine to a state, and returns where it had got to.
func (m *Machine) restore(state string) int32 {
	m.begin()
	m.effects.reset()
	m.reader.open(state)
	m.flags, m.answer, m.reads = m.reader.flags, -1, m.reads[:0]
	pc := m.reader.readFrames(-1)
	m.reader.readEffects()
	return pc
}

// Resume is for tabulate.Machine, as are Return, Enter and Trace.
func (m *Machine) Resume(state string, result int) (tabulate.Stop, error) {
	pc := m.restore(state)
	if m.reader.kind == atRoll {
		m.answer = result
	}
	return m.runOn(pc)
}

func (m *Machine) Return(caller, ending string) (tabulate.Stop, error) {
	pc := m.restore(caller)
	m.reader.open(ending)
	m.regs[m.instrs[pc].a] = m.reader.value()
	m.reader.readEffects()
	return m.runOn(pc + 1)
}

func (m *Machine) Enter(caller, callee string) (tabulate.Stop, error) {
	pc := m.restore(caller)
	m.reader.open(callee)
	pc = m.reader.readFrames(pc)
	m.reader.readEffects()
	return m.runOn(pc)
}

func (m *Machine) Trace(err error, caller string) error {
	defer m.end()
	if e, found := errors.AsType[*starlark.EvalError](err); found {
		pc := m.restore(caller)
		e.CallStack = append(m.callStack(pc, m.notes[pc].pos), e.CallStack...)
	}
	return err
}

func (m *Machine) runOn(pc int32) (stop tabulate.Stop, err error) {
	defer m.end()
	w := &m.writers[0]
	switch err = m.run(pc); err {
	case nil:
		w.reset(atEnd)
		err = m.writeResult(w, m.regs[resultRegister])
		w.writeEffects(m.effects)
	case errRolling:
		m.writeStop(w, atRoll, m.notes[m.pc].before, m.effects)
		stop.Odds, err = m.odds, nil
	case errCalling:
		// The function sees the harm and marks so far, and gives them back with its own. Counts wait with the caller.
		counts := slices.IndexFunc(m.effects, func(e engine.Effect) bool { return e.Kind == engine.Count })
		if counts < 0 {
			counts = len(m.effects)
		}
		all, flags, f := m.effects, m.flags, m.frames[len(m.frames)-1]
		m.effects, m.flags = all[:counts], 0
		m.writeStart(&m.writers[1], m.routines[f.routine].entry)
		m.effects, m.flags = all, flags
		m.writeStop(w, atCall, m.notes[m.pc].after, all[counts:])
		stop.Callee, stop.Function, err = m.writers[1].bytes, f.routine, nil
	}
	if m.tooDeep || m.interned > maxMemory/2 {
		m.tooDeep, err = false, &engine.TooLarge{Cause: "the rules make too many different texts and tuples to keep track of", Cure: "Keep less in marks"}
	}
	stop.State, stop.Reads, stop.Steps = w.bytes, m.reads, int(m.Steps()-m.runStart)
	return stop, err
}

// writeStart describes the innermost frame, which has just been entered, and takes it off.
func (m *Machine) writeStart(w *writer, entry int32) {
	m.unwind(1, entry, m.routines[m.frames[len(m.frames)-1].routine].atEntry)
	w.reset(atStart)
	w.writeFrames()
	w.writeEffects(m.effects)
}

func (m *Machine) writeStop(w *writer, kind byte, live []liveRegister, list []engine.Effect) {
	m.unwind(len(m.frames), m.pc, live)
	m.sortUnordered()
	w.reset(kind)
	w.writeFrames()
	w.writeEffects(list)
}

func (m *Machine) writeResult(w *writer, v Value) (err error) {
	if m.flags&ofStep == 0 {
		w.value(v, 0)
		return nil
	}
	result := 0.0
	if answers(m.State.Step.Hook) {
		result, err = m.result(v)
	}
	w.number(math.Float64bits(result))
	return err
}
