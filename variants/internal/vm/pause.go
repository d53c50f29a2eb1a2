package vm

import (
	"errors"
	"fmt"

	"go.starlark.net/syntax"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/words"
)

// While Listing, a run pauses at each roll, and at each call of a function that may roll. The caller takes its
// frames off with Pop, and later puts them back with Push to Continue, once for each result of the roll.

// Pause is where a run has got to.
type Pause struct {
	Reason   Reason
	PC       int32     // of the roll or the call
	Odds     []float64 // of each result of the roll
	Decision *engine.Decision
}

// Reason is why a run paused.
type Reason uint8

// The reasons.
const (
	Ended      Reason = iota
	AtRoll            // which is made again when the run continues
	AtDecision        // which is likewise asked again
	AtCall            // whose function has been entered, but has not started
)

// A pause leaves the run as an error would, so that nothing else need look out for it.
var (
	errAtRoll     = errors.New("paused at a roll")
	errAtDecision = errors.New("paused at a decision")
	errAtCall     = errors.New("paused at a call")
)

// Begin starts a run that has read and done nothing, and has no frames. End must follow.
func (m *Machine) Begin() {
	m.begin()
	m.Effects, m.Reads = m.Effects[:0], m.Reads[:0]
}

// EnterHook adds the frame for the State's step.
func (m *Machine) EnterHook() error {
	hook := m.hooks[m.State.Step.Hook]
	if _, err := m.enterFunction(hook.value, m.hookArguments(), nil, frame{from: -1, flags: outermost}); err != nil {
		return m.failure(err, -1, syntax.Position{})
	}
	return nil
}

// Push adds a frame for a routine, called from an instruction or from -1. Its registers are then free to be set.
func (m *Machine) Push(routine, from int32) {
	f := frame{from: from, routine: routine}
	if from < 0 {
		f.flags = outermost
	}
	m.push(f)
}

// Pop undoes Push.
func (m *Machine) Pop() (routine, from int32) {
	f := m.pop()
	return f.routine, f.from
}

// Depth returns the number of frames.
func (m *Machine) Depth() int { return len(m.frames) }

// Innermost returns the routine of the last frame.
func (m *Machine) Innermost() int32 { return m.frames[len(m.frames)-1].routine }

// Continue runs from an instruction to the next pause. answer is the result of the roll there, or -1.
func (m *Machine) Continue(pc int32, answer int) (Pause, error) {
	m.answer = answer
	switch err := m.run(pc); err {
	case errAtRoll:
		return Pause{Reason: AtRoll, PC: m.pc, Odds: m.odds}, nil
	case errAtDecision:
		d := m.decision
		m.decision.Variables = nil // which it keeps
		return Pause{Reason: AtDecision, PC: m.pc, Decision: &d}, nil
	case errAtCall:
		return Pause{Reason: AtCall, PC: m.pc}, nil
	default:
		return Pause{Reason: Ended}, err
	}
}

// Branch is for words.World. It pauses the run at a roll, unless the run was continued to follow one of its results.
func (m *Machine) Branch(odds []float64) (int, error) {
	answer := m.answer
	m.answer = -1
	switch {
	case answer >= 0:
		return answer, nil
	case odds == nil:
		return 0, m.raise(&engine.TooLarge{
			Cause: fmt.Sprintf("on line %d, these dice can fall in too many ways to list", m.Place().Line),
			Cure:  "Keep fewer of them, as in 10d10kh3, or count successes, as in 10d10>=8",
		})
	case !m.canPause():
		return 0, m.raise(&engine.TooLarge{
			Cause: fmt.Sprintf("line %d rolls dice for a built-in function, as its key", m.Place().Line),
			Cure:  "Write the key as a lambda, where min, max or sorted is called",
		})
	}
	m.odds = odds
	return 0, m.raise(errAtRoll)
}

// canPause reports that no built-in is half done, as its state would be in Go's frames and not the machine's.
func (m *Machine) canPause() bool {
	in := &m.Instrs[m.pc]
	if m.nested > 0 || !in.CanPause() {
		return false
	}
	callee := m.Regs[in.B]
	throws := callee == m.roll || callee == m.predeclared["rolls"] || callee == m.predeclared["pick"] || callee == m.predeclared["draw"]
	return m.gateway == nil || in.Op != code.CallValue || throws || words.IsDecision(m.nameOf(callee))
}
