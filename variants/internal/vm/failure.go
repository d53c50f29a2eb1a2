package vm

import (
	"errors"
	"slices"

	"riposte/variants/internal/explain"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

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
	} else if endless, found := errors.AsType[explain.Endless](err); found {
		return endless
	} else if errors.As(err, &already) && len(already.CallStack) > 0 && already.CallStack[0].Pos.Line > 0 {
		return already
	}
	stack := m.callStack(pc, at)
	if mismatch := (*argumentError)(nil); errors.As(err, &mismatch) {
		stack = append(stack, starlark.CallFrame{Name: mismatch.routine.name, Pos: mismatch.routine.pos})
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
