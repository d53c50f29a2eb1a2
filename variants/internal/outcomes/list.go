package outcomes

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/variants/internal/value"
	"riposte/variants/internal/vm"
)

// Lister lists outcomes with one machine, which must be Listing.
type Lister struct {
	m        *vm.Machine
	graph    *Graph
	renewals int // of the machine, when the graph was made

	ofStep   bool      // the run in hand is of a whole step, and not of a call that is listed apart
	writers  [2]writer // for a snapshot, and for that of the function which it calls
	reader   reader
	outcomes []engine.Outcome
}

// NewLister returns one that remembers nothing yet.
func NewLister(m *vm.Machine) *Lister {
	return &Lister{m: m, writers: [2]writer{{m: m}, {m: m}}, reader: reader{m: m}}
}

// Graph returns the states that have been met. They hold the machine's Values, so they last until it is renewed.
func (l *Lister) Graph() *Graph {
	if l.graph == nil || l.renewals != l.m.Renewals {
		l.graph, l.renewals = newGraph(l), l.m.Renewals
	}
	return l.graph
}

// Outcomes lists all that the State's step can do. The list is good until the next call.
func (l *Lister) Outcomes() ([]engine.Outcome, error) {
	m, start := l.m, &l.writers[0]
	m.Begin()
	if err := m.EnterHook(); err != nil {
		return nil, err
	}
	start.writeStart(true, nil)
	m.End()
	return l.outcomesFrom(l.Graph().intern(start.bytes, starting))
}

// Resume lists the rest of the State's step, after one answer to a decision in it.
func (l *Lister) Resume(pause *engine.Pause, answer int) ([]engine.Outcome, error) {
	return l.outcomesFrom(pause.At.(*node).answers[answer])
}

func (l *Lister) outcomesFrom(start *node) ([]engine.Outcome, error) {
	endings, err := l.Graph().endingsFrom(start)
	if overflow, found := errors.AsType[*overflow](err); found {
		return nil, &engine.TooLarge{
			Cause: fmt.Sprintf("the dice%s can fall in too many ways that all matter later on", l.lineOf(overflow.state)),
			Cure:  "Add dice up or count their successes as they are thrown, or keep fewer of them",
		}
	} else if err != nil {
		return nil, err
	}
	l.outcomes = l.outcomes[:0]
	for _, ending := range endings {
		if ending.outcome == nil {
			ending.outcome = l.outcomeOf(ending.state)
		}
		l.outcomes = append(l.outcomes, *ending.outcome)
		l.outcomes[len(l.outcomes)-1].P = ending.p
	}
	return l.outcomes, nil
}

func (l *Lister) outcomeOf(ending string) *engine.Outcome {
	l.m.Effects = l.m.Effects[:0]
	l.reader.open(ending)
	result := math.Float64frombits(l.reader.number())
	l.reader.readEffects()
	return &engine.Outcome{Effects: l.m.SortedEffects(), Result: result}
}

// lineOf says where a state has paused, as in " on line 12".
func (l *Lister) lineOf(state string) string {
	defer l.m.End()
	l.reader.open(state)
	if l.reader.place == atEnd {
		return ""
	}
	return fmt.Sprintf(" on line %d", l.m.Line(l.reader.readFrames(-1)))
}

// restore sets the machine to a state, and returns where it had got to.
func (l *Lister) restore(state string) int32 {
	l.m.Begin()
	l.reader.open(state)
	l.ofStep = l.reader.ofStep
	pc := l.reader.readFrames(-1)
	l.reader.readEffects()
	return pc
}

// stop is where a run got to. It is good until the next run.
type stop struct {
	state []byte
	// At a roll, odds is the chance of each result. At a call, callee is the
	// state in which the function starts. With neither, the run has ended.
	odds     []float64
	callee   []byte
	function int32
	// At a decision, these are set.
	decision *engine.Decision
	effects  []engine.Effect

	reads []vm.Input
	fuel  int
}

// runFrom runs on from a node. If that is at a roll, the roll has the result of some number.
func (l *Lister) runFrom(n *node, result int) (stop, error) {
	defer l.m.End()
	pc, answer := l.restore(n.state), -1
	switch n.kind {
	case rolling:
		answer = result
	case answered:
		answer = n.answer
	case returning:
		l.reader.open(n.callee.state)
		l.m.Regs[l.m.Instrs[pc].A] = l.reader.value()
		l.reader.readEffects()
		pc++
	case entering:
		l.reader.open(n.callee.state)
		pc = l.reader.readFrames(pc)
		l.reader.readEffects()
	}
	var s stop
	pause, err := l.m.Continue(pc, answer)
	if err == nil {
		s, err = l.describe(pause)
	}
	if l.writers[0].tooDeep || l.writers[1].tooDeep || l.m.Interned > value.MaxBytes/2 {
		l.writers[0].tooDeep, l.writers[1].tooDeep = false, false
		err = &engine.TooLarge{
			Cause: "the rules make too many different texts and tuples to keep track of",
			Cure:  "Keep less in marks",
		}
	}
	s.reads, s.fuel = l.m.Reads, int(l.m.FuelOfRun())
	return s, err
}

func (l *Lister) describe(pause vm.Pause) (s stop, err error) {
	m, w := l.m, &l.writers[0]
	switch pause.Reason {
	case vm.Ended:
		err = w.writeEnd(l.ofStep)
	case vm.AtRoll:
		w.writePause(atRoll, l.ofStep, pause.PC, m.Effects)
		s.odds = pause.Odds
		for i := 0; m.Env.AtCard && i < len(s.odds); i++ { // equal states must have equal odds
			w.number(math.Float64bits(s.odds[i]))
		}
		m.Env.AtCard = false
	case vm.AtDecision:
		w.writePause(atRoll, l.ofStep, pause.PC, m.Effects)
		s.decision, s.effects = pause.Decision, m.SortedEffects()
	case vm.AtCall:
		// The function sees the harm and marks so far, and gives them back with its own. Counts wait with the caller.
		counts := slices.IndexFunc(m.Effects, func(e engine.Effect) bool { return e.Kind == engine.Count })
		if counts < 0 {
			counts = len(m.Effects)
		}
		s.function = m.Innermost()
		l.writers[1].writeStart(false, m.Effects[:counts])
		s.callee = l.writers[1].bytes
		w.writePause(atCall, l.ofStep, pause.PC, m.Effects[counts:])
	}
	s.state = w.bytes
	return s, err
}

// trace adds a caller's frames to an error from its function.
func (l *Lister) trace(err error, caller string) error {
	defer l.m.End()
	if e, found := errors.AsType[*starlark.EvalError](err); found {
		e.CallStack = append(l.m.CallStack(l.restore(caller)), e.CallStack...)
	}
	return err
}
