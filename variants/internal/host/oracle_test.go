package host

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/internal/wyrand"
	"riposte/variants/internal/words"
)

// interpreted is a runner whose rule functions are run by go.starlark.net. It
// shares only the definitions of the rule words with the compiled one.
type interpreted struct {
	*runner
	thread  *starlark.Thread
	globals starlark.StringDict
}

var errTooLong = errors.New("the interpreter gave up")

func interpret(r *runner, text string) (*interpreted, error) {
	in := &interpreted{runner: r, thread: &starlark.Thread{}}
	env := &r.Machine.Env
	predeclared := env.Predeclared()
	for name := range r.rules.Declared.Words() { // they have done their work
		predeclared[name] = starlark.NewBuiltin(name, func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
			return starlark.None, nil
		})
	}
	roll := predeclared["roll"].(*starlark.Builtin)
	predeclared["roll"] = starlark.NewBuiltin("roll", func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		f, isFunction := append(args[:len(args):len(args)], nil)[0].(*starlark.Function)
		if !isFunction {
			return roll.CallInternal(t, args, kwargs)
		}
		isLabel := func(pair starlark.Tuple) bool { return pair[0] == starlark.String("label") }
		return starlark.Call(t, f, args[1:], slices.DeleteFunc(kwargs, isLabel))
	})
	var err error
	in.globals, err = starlark.ExecFileOptions(Dialect, in.thread, r.rules.Source.File(), text, predeclared)
	return in, err
}

// Refresh leaves the hooks as they are, so that the player takes no short cuts.
func (in *interpreted) Refresh() {}

func (in *interpreted) Play(step engine.Step, seed uint64) (float64, error) {
	in.state.Step = step
	env := &in.Machine.Env
	args := starlark.Tuple{env.Fighter(step.Me), env.Fighter(step.Foe)}
	if step.Hook != engine.Act && !step.Hook.RunsOnce() {
		args = args[:1]
	}
	env.Random = wyrand.Source(seed)
	in.thread.SetMaxExecutionSteps(in.thread.Steps + 200_000)
	v, err := starlark.Call(in.thread, in.globals[in.rules.hooks[step.Hook].Name()], args, nil)
	if err != nil && strings.Contains(err.Error(), "cancelled") {
		return 0, errTooLong
	} else if err != nil {
		return 0, err
	}
	if f, isFighter := v.(words.Fighter); isFighter && step.Hook == engine.ChooseFoe {
		return float64(f.Index), nil
	}
	if n, isNumber := starlark.AsFloat(v); step.Hook == engine.RollInitiative && isNumber && !math.IsNaN(n) {
		return n, nil
	} else if step.Hook == engine.RollInitiative || step.Hook == engine.ChooseFoe {
		return 0, fmt.Errorf("returned %s", v)
	}
	return 0, nil
}
