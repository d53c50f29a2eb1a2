package vm

import (
	"math"

	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/internal/wyrand"
	"riposte/variants/internal/code"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/specialise"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// NewFight tells the machine that the State is about to be reset to its Start.
func (m *Machine) NewFight() {
	if m.copies == nil && m.direct {
		m.specialise()
	}
	m.TakeBack()
	for _, team := range m.State.Setup.Teams {
		m.fuel -= hookCost * int(team.To-team.From)
	}
}

func (m *Machine) specialise() {
	if m.specialiser != nil && m.specialiser.IsFull() {
		m.loadCode()
	}
	if m.specialiser == nil {
		m.specialiser = specialise.New(specialise.Machine{
			Code: &m.Code, Regs: m.Regs, Heap: &m.Heap, Layout: m.Layout,
			Try: m.try, Intern: m.keepFree, DieSides: m.dieSides, NameOf: m.nameOf,
		})
	}
	matchup := specialise.Matchup{State: m.State, Options: m.options, Decides: m.Declared.Decides()}
	for hook, f := range m.hooks {
		if f != nil && engine.Hook(hook) != engine.Payoff {
			matchup.Hooks[hook] = f.forPlay
		}
	}
	m.copies = m.specialiser.Specialise(matchup)
}

// try takes one instruction for the specialiser. It is free, since only the first matchup would pay.
func (m *Machine) try(pc int32, then func(next int32)) (worked bool) {
	fuel, granted := m.fuel, m.granted
	m.pc, m.fuel, m.Env.DiceWork = pc, fuelBetweenChecks, 0
	next, err := m.execute(pc)
	if err == nil {
		then(next)
	}
	m.End()
	m.fuel, m.granted = fuel, granted
	return err == nil
}

func (m *Machine) keepFree(v Value) Value {
	defer func(fuel int) { m.fuel = fuel }(m.fuel)
	return m.Intern(v)
}

func (m *Machine) nameOf(v Value) string {
	if v.Tag() != value.TagBuiltin {
		return ""
	}
	return m.names[v.Int()]
}

// Play takes a step, which becomes the State's. A specialised hook starts
// with no frame and mostly ends with no clearing up, as it may be only a few instructions.
func (m *Machine) Play(step engine.Step, seed uint64) (float64, error) {
	m.State.Step, m.Env.Random = step, wyrand.Source(seed)
	if uint(step.Me) >= uint(len(m.copies)) {
		return m.playGeneral()
	}
	mine := &m.copies[step.Me]
	var entry *specialise.Entry
	if step.Hook == engine.Act {
		entry = &mine.Acts[m.copies[step.Foe].Column+int32(step.Action)]
	} else {
		entry = &mine.Hooks[step.Hook%32]
	}
	if entry.Plays > 0 {
		if entry.Plays--; entry.Plays == 0 {
			m.quicken(entry)
		}
	}
	if entry.PC == 0 {
		return m.playGeneral()
	}
	m.fuel -= int(entry.Cost) + hookCost
	if pc := uint(entry.PC); pc < uint(len(m.trees)) && m.trees[pc] != nil && m.followFirst(m.trees[pc]) {
		return 0, nil
	}
	m.begin()
	step, r := m.State.Step, m.Regs // afresh, which is quicker than keeping it
	r[entry.Base] = value.Tagged(value.TagFighter, step.Me)
	r[entry.Base+1] = value.Tagged(value.TagFighter, step.Foe)
	m.countFor, m.kind, m.side = step.Me|entry.Shared, mine.Kind, mine.Side
	m.specialised = entry.Routine
	if err := m.run(entry.PC); err != nil || m.bloated {
		return m.finish(err)
	}
	switch s := m.State; s.Step.Hook {
	case engine.RollInitiative:
		if v := m.Regs[code.Result]; v.Tag() == value.TagInt {
			return float64(v.Int()), nil
		} else if v.IsFloat() && math.Abs(v.Float()) > 0 {
			return v.Float(), nil
		}
	case engine.ChooseFoe:
		v, side := m.Regs[code.Result], s.Fighters[s.Step.Me].Side
		if v.Tag() == m.healthTag && s.Health[v.Int()].Standing && s.Fighters[v.Int()].Side != side {
			return float64(v.Int()), nil
		}
	default:
		return 0, nil
	}
	return m.finish(nil)
}

// PlaysBeforePlanting is how often a job must play an act against one kind of foe, for a tree to repay it. Only tests change it.
var PlaysBeforePlanting int32 = 1000

// quicken is for an act that has been played often. At first it is copied for its foe, and later given a tree.
func (m *Machine) quicken(entry *specialise.Entry) {
	if step := m.State.Step; entry.IsPaired {
		m.plantFirst(entry)
	} else if m.specialiser.Pair(&m.copies[step.Me], &m.copies[step.Foe], int32(step.Action)); entry.PC != 0 && m.State.TakesTrees() {
		entry.Plays = PlaysBeforePlanting
	}
}

func (m *Machine) playGeneral() (result float64, err error) {
	m.begin()
	m.specialised = 0
	m.fuel -= hookCost
	m.setTags()
	hook := m.hooks[m.State.Step.Hook]
	if err := m.logLine(); err != nil {
		return 0, explain.PlaceOf(hook.Position()).Errorf("%v", err)
	}
	m.Regs[code.Result], err = m.callNested(hook.value, m.hookArguments(), nil)
	result, err = m.finish(err)
	if m.State.Step.Hook == engine.Payoff && err == nil { // for which the hot loop could do nothing by itself
		m.State.Step.Hook = engine.Act
		m.setTags()
	}
	return result, err
}

func (m *Machine) finish(failed error) (result float64, err error) {
	defer m.End()
	if failed != nil {
		return 0, failed
	}
	return m.HookResult()
}

// stack returns the frames of the run in hand, with the one that a specialised hook does without.
func (m *Machine) stack() []frame {
	if m.specialised == 0 {
		return m.frames
	}
	return append([]frame{{-1, m.specialised, outermost}}, m.frames...)
}

func (m *Machine) hookArguments() []Value {
	step := m.State.Step
	args := []Value{value.Tagged(value.TagFighter, step.Me), value.Tagged(value.TagFighter, step.Foe)}
	if step.Hook == engine.Payoff {
		return append(args[:1], m.newText(engine.ResultNames[step.Action]))
	} else if step.Hook.HasFoe() {
		return args
	}
	return args[:1]
}

// HookResult checks what initiative, choose_foe or payoff has just returned. For any other hook it is 0.
func (m *Machine) HookResult() (float64, error) {
	switch v := m.Regs[code.Result]; m.State.Step.Hook {
	case engine.RollInitiative:
		n, isNumber := v.Number()
		if !isNumber {
			n, isNumber = starlark.AsFloat(m.shown(v))
		}
		if !isNumber || math.IsNaN(n) {
			return 0, m.hookError("initiative must return a number, but it returned %s", m.shown(v))
		} else if n == 0 {
			return 0, nil // and not -0
		}
		return n, nil
	case engine.Payoff:
		n, isNumber := v.Number()
		if v.IsBool() {
			return float64(bit(v == value.True)), nil
		} else if !isNumber || !(math.Abs(n) <= schema.MaxNumber) {
			return 0, m.hookError("payoff must return a number, which is what the end of the fight is worth to a, but it returned %s", m.shown(v))
		}
		return n, nil
	case engine.ChooseFoe:
		if v.Tag() == value.TagFighter && m.isFoe(m.State.Step.Me, v.Int()) {
			return float64(v.Int()), nil
		}
		what := words.LogText(m.shown(v))
		if v.Tag() == value.TagFighter {
			what += ", who is not one"
		} else if v == value.None {
			what = "None, as a function does that ends without return"
		}
		return 0, m.hookError("choose_foe must return a standing foe, one of me.foes, but it returned %s", what)
	}
	return 0, nil
}

func (m *Machine) hookError(format string, what any) error {
	return explain.PlaceOf(m.hooks[m.State.Step.Hook].Position()).Errorf(format, what)
}

// shown returns a value that is fit for a message.
func (m *Machine) shown(v Value) starlark.Value {
	if m.Measure(v) >= 1<<20 {
		return starlark.String("something vast")
	}
	return m.Value(v)
}
