package vm

import (
	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/internal/wyrand"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/words"
)

// Play takes a step, which becomes the State's.
func (m *Machine) Play(step engine.Step, seed uint64) (float64, error) {
	m.State.Step, m.Env.Random = step, wyrand.Source(seed)
	m.begin()
	if uint(step.Me) >= uint(len(m.entries)) {
		return m.playPlainly()
	}
	hook, r := &m.entries[step.Me][step.Hook%16], m.regs
	if hook.entry == 0 {
		return m.playPlainly()
	}
	r[hook.base], r[hook.base+1] = tagged(tagFighter, step.Me), tagged(tagFighter, step.Foe)
	m.counter, m.root, m.fuel = step.Me|hook.counter, hook.routine, m.fuel-hook.cost
	if err := m.run(hook.entry); err != nil || m.bloated {
		return m.finish(err)
	}
	switch v, s := m.regs[resultRegister], m.State; {
	case !hook.answers:
		return 0, nil
	case s.Step.Hook == engine.RollInitiative && v.tag() == tagInt,
		s.Step.Hook == engine.ChooseFoe && v.tag() == m.healthTag && s.Health[v.int()].Standing && s.Fighters[v.int()].Side != s.Fighters[s.Step.Me].Side:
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
func answers(hook engine.Hook) bool { return hook == engine.RollInitiative || hook == engine.ChooseFoe }

// stack returns the frames of the run in hand. A hook that was compiled for Playing saves itself the first.
func (m *Machine) stack() []frame {
	if m.root == 0 {
		return m.frames
	}
	return append([]frame{{-1, m.root, outermost}}, m.frames...)
}

// entries is by engine.Hook, in an array that needs no check of its bounds.
type entries [16]quickHook

// quickHook is how Play starts a hook that was compiled for it.
type quickHook struct {
	routine int32
	entry   int32
	counter int32 // -1 if an event counts for both fighters
	cost    int
	base    register
	answers bool
}

// NewFight tells the machine that the State is about to be reset to its Start.
func (m *Machine) NewFight() {
	if m.entries == nil && m.direct {
		m.specialise()
	}
	m.fuel -= hookSteps * len(m.State.Fighters)
}

func (m *Machine) hookArguments() []Value {
	step := m.State.Step
	return []Value{tagged(tagFighter, step.Me), tagged(tagFighter, step.Foe)}[:1+bit(step.Hook.HasFoe())]
}

// result checks what initiative or choose_foe returned.
func (m *Machine) result(v Value) (float64, error) {
	step := m.State.Step
	if n, isNumber := v.number(); step.Hook == engine.RollInitiative && isNumber && n == n {
		if n == 0 {
			return 0, nil // and not -0
		}
		return n, nil
	}
	if step.Hook == engine.ChooseFoe && v.tag() == tagFighter && m.isFoe(step.Me, v.int()) {
		return float64(v.int()), nil
	}
	at, x := explain.PlaceOf(m.hooks[step.Hook].Position()), starlark.Value(starlark.String("something vast"))
	if m.measure(v, nil, 0) < 1<<20 {
		x = m.Value(v)
	}
	if n, isNumber := starlark.AsFloat(x); step.Hook == engine.RollInitiative && isNumber && n == n {
		return n, nil
	} else if step.Hook == engine.RollInitiative {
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
