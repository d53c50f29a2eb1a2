package vm

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/explain"
)

// raise stops the run for a reason that is no mistake in the file.
func (m *Machine) raise(signal error) error {
	m.signal = signal
	return signal
}

// Place returns where the instruction in hand was written.
func (m *Machine) Place() syntax.Position { return m.Infos[m.pc].Pos }

// failure gives an error the frames of the run, as Starlark would.
func (m *Machine) failure(err error, pc int32, at syntax.Position) error {
	var already *starlark.EvalError
	if m.signal != nil {
		return m.signal
	} else if endless, found := errors.AsType[explain.Endless](err); found {
		return endless
	} else if errors.As(err, &already) && len(already.CallStack) > 0 && already.CallStack[0].Pos.Line > 0 {
		return already
	}
	stack := m.callStack(pc, at)
	if mismatch, found := errors.AsType[*argumentError](err); found {
		stack = append(stack, starlark.CallFrame{Name: mismatch.routine.Name, Pos: mismatch.routine.Pos})
	}
	run := &starlark.EvalError{Msg: err.Error(), CallStack: stack}
	if errors.Is(err, errEndless) {
		return explain.Endless{EvalError: run}
	}
	return run
}

func (m *Machine) callStack(pc int32, at syntax.Position) (stack starlark.CallStack) {
	for _, f := range slices.Backward(m.stack()) {
		if pc < 0 {
			break
		}
		if !at.IsValid() { // an instruction that cannot fail, but ran out of time
			at = m.nearestPlace(pc, &m.Routines[f.routine])
		}
		for inner := m.Infos[pc].Inlined; inner != nil; inner = inner.Outer {
			stack = append(stack, starlark.CallFrame{Name: inner.Name, Pos: at})
			at = inner.Call
		}
		stack = append(stack, starlark.CallFrame{Name: m.Routines[f.routine].Name, Pos: at})
		pc = f.from
		if pc >= 0 {
			at = m.Infos[pc].Pos
		}
	}
	slices.Reverse(stack)
	return stack
}

func (m *Machine) nearestPlace(pc int32, r *code.Routine) syntax.Position {
	for ; pc >= r.Entry; pc-- {
		if at := m.Infos[pc].Pos; at.IsValid() {
			return at
		}
	}
	return r.Pos
}

// Line returns where an instruction of the innermost frame was written, or as near as is known.
func (m *Machine) Line(pc int32) int32 { return m.nearestPlace(pc, &m.Routines[m.Innermost()]).Line }

// CallStack returns the frames of a run that is at an instruction.
func (m *Machine) CallStack(pc int32) starlark.CallStack { return m.callStack(pc, m.Infos[pc].Pos) }
