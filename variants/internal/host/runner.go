package host

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/schema"
)

// These bound one run of a rule function, to catch endless loops.
const (
	maxSteps  = 1_000_000
	maxThrows = 10_000
	maxCalls  = 1000 // one inside another

	stepsBetweenChecks = 20_000
)

// runner is one live copy of a rule file, used by one goroutine at a time.
// Each has its own globals, so that options and the rule words can be bound to it.
type runner struct {
	declared *schema.Declarations
	globals  starlark.StringDict
	topLevel map[*starlark.Function]string
	thread   *starlark.Thread
	lastStep uint64  // that the run in hand may take
	layout   *layout // nil while the top level runs
	fighters starlark.Tuple
	dice     map[string]*knownDice
	checked  map[string]bool // event names

	// For the step in hand.
	ctx    context.Context
	rules  *rules
	step   engine.Step
	inputs []input         // by variable
	acting bool            // false while starting values are worked out
	inside int             // how many rolled functions deep
	throws int             // of real dice, so far
	needs  *engine.NeedsHP // kept here because getattr and hasattr swallow errors
	effects

	replay  *replay    // set when tabulating
	random  *rand.Rand // set when playing
	notes   *[]string
	label   string // of the rolled function being logged
	scratch []byte
}

// input is a variable's value at the start of a step. Its key is the value encoded.
type input struct {
	value starlark.Value
	key   string
}

func newInput(v starlark.Value) (input, error) {
	key, err := encode(nil, v)
	return input{v, string(key)}, err
}

// effects is what one run of a step has done so far.
type effects struct {
	events []engine.Event
	harm   [2]engine.Harm
	writes []write
	rank   float64
}

type write struct {
	variable int
	input
}

func newRunner(p *Program) (*runner, error) {
	r := &runner{
		declared: schema.NewDeclarations(), thread: &starlark.Thread{},
		topLevel: map[*starlark.Function]string{}, dice: map[string]*knownDice{}, checked: map[string]bool{},
	}
	r.thread.OnMaxSteps = r.checkProgress
	r.allowSteps()
	var err error
	if r.globals, err = p.code.Init(r.thread, r.words()); err != nil {
		return nil, err
	}
	r.globals.Freeze()
	for _, name := range r.globals.Keys() {
		if f, ok := r.globals[name].(*starlark.Function); ok {
			r.topLevel[f] = name
		}
	}
	if err := r.declared.Finish(p.Source.File()); err != nil {
		return nil, err
	}
	r.layout = newLayout(r.declared)
	r.inputs = make([]input, r.layout.size())
	for role := range 2 {
		r.fighters = append(r.fighters, &fighter{view{r, role}, &heldWeapon{view{r, role}}})
	}
	return r, nil
}

// run calls a rule function with a fresh allowance of steps.
func (r *runner) run(f starlark.Value, args starlark.Tuple) (starlark.Value, error) {
	r.allowSteps()
	return starlark.Call(r.thread, f, args, nil)
}

func (r *runner) allowSteps() {
	r.lastStep = r.thread.Steps + maxSteps
	r.thread.SetMaxExecutionSteps(r.thread.Steps + stepsBetweenChecks)
}

// checkProgress looks in on a long run, and stops it or lets it go on.
func (r *runner) checkProgress(t *starlark.Thread) {
	switch {
	case r.ctx != nil && r.ctx.Err() != nil:
		t.Cancel("interrupted")
	case t.CallStackDepth() > maxCalls:
		t.Cancel("a function keeps calling itself, and seems to go on for ever. Check that it can end")
	case t.Steps >= r.lastStep:
		t.Cancel(fmt.Sprintf("%s: it was still running after %d steps. Check that the loop can end", explain.Endless, maxSteps))
	default:
		t.SetMaxExecutionSteps(t.Steps + stepsBetweenChecks)
	}
}

// act runs the step's function once, leaving what it did in effects.
func (r *runner) act() error {
	r.effects = effects{events: r.events[:0], writes: r.writes[:0]}
	r.throws, r.needs = 0, nil
	f, args := r.globals[r.rules.hooks[r.step.Kind]].(*starlark.Function), r.fighters
	if r.step.Kind != engine.Act {
		args = args[:1]
	}
	result, err := r.run(f, args)
	if r.needs != nil {
		return r.needs
	}
	if err != nil || r.step.Kind != engine.RollInitiative {
		return err
	}
	var ok bool
	if r.rank, ok = starlark.AsFloat(result); !ok || r.rank != r.rank {
		return explain.PlaceOf(f.Position()).Errorf("initiative must return a number, but it returned %s", result)
	}
	return nil
}

func (r *runner) read(variable int) starlark.Value {
	for i := range r.writes {
		if r.writes[i].variable == variable {
			return r.writes[i].value
		}
	}
	if r.replay != nil {
		r.replay.note(variable)
	}
	return r.inputs[variable].value
}

func (r *runner) hpLeft(role int) (starlark.Value, error) {
	if !r.acting {
		return nil, fmt.Errorf("hp_left has no value yet, as the fight has not begun: use hp")
	}
	if r.step.HP[role] == engine.UnknownHP {
		r.needs = &engine.NeedsHP{Of: role}
		return nil, r.needs
	}
	r.read(r.layout.variable(role, r.layout.hpLeft))
	return starlark.MakeInt(max(0, r.step.HP[role]-int(r.harm[role].Damage[0]))), nil
}

func (r *runner) write(f *fighter, name string, c cell, v starlark.Value) error {
	if err := r.mayAffect("assign a mark"); err != nil {
		return err
	}
	in, err := newInput(v)
	if err != nil {
		return fmt.Errorf("a mark cannot hold %w", err)
	}
	variable := f.variable(c)
	if r.notes != nil && r.read(variable).String() != v.String() {
		owner := schema.SideNames[r.step.Side^f.role] + "'s "
		if c.kind == sharedCell {
			owner = ""
		}
		r.note("%s%s is now %s", owner, name, plainText(v))
	}
	if i := slices.IndexFunc(r.writes, func(w write) bool { return w.variable == variable }); i >= 0 {
		r.writes[i].input = in
	} else {
		r.writes = append(r.writes, write{variable, in})
	}
	return nil
}

// mayAffect refuses side effects wherever a remembered result would skip them.
func (r *runner) mayAffect(what string) error {
	switch {
	case r.inside > 0:
		return fmt.Errorf("a rolled function cannot %s, because its results are remembered and it may not run again. Return what happened, and %s where it is rolled", what, what)
	case !r.acting:
		return fmt.Errorf("only act, exchange, start_round and initiative can %s", what)
	}
	return nil
}

func (r *runner) note(format string, args ...any) {
	*r.notes = append(*r.notes, fmt.Sprintf(format, args...))
}

func plainText(v starlark.Value) string {
	if value, ok := schema.ValueOf(v); ok {
		return value.String()
	}
	return v.String()
}
