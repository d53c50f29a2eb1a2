package host

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/schema"
)

type word = func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error)

// words returns every name that a rule file can use without defining it.
func (r *runner) words() starlark.StringDict {
	all := starlark.StringDict{"options": &optionsView{view{run: r}}}
	add := func(name string, w word) {
		all[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return w(args, kwargs)
		})
	}
	for name, w := range map[string]word{
		"roll": r.roll, "mean": r.mean, "highest": r.highest, "count": r.count, "hurt": r.hurt, "drop": r.drop, "print": r.print,
		"same_as": schema.SameAsWord, "sum": sumWord, "range": r.rangeWord, "min": r.extreme("min", syntax.LT), "max": r.extreme("max", syntax.GT),
		"round": rounder("round", func(x float64) float64 { return math.Round(x + math.Copysign(schema.Slack, x)) }),
		"floor": rounder("floor", func(x float64) float64 { return math.Floor(x + schema.Slack) }),
		"ceil":  rounder("ceil", func(x float64) float64 { return math.Ceil(x - schema.Slack) }),
	} {
		add(name, w)
	}
	for name, declare := range r.declared.Words() {
		add(name, func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			if r.layout != nil {
				return nil, fmt.Errorf("%s(...) belongs at the top of the file, outside any function that runs in a fight", name)
			}
			return starlark.None, declare(schema.Call{Word: name, Args: args, Kwargs: kwargs, At: explain.PlaceOf(r.thread.CallFrame(1).Pos)})
		})
	}
	return all
}

func (r *runner) fighterArg(word string, v starlark.Value) (int, error) {
	if f, ok := v.(*fighter); ok {
		return f.role, nil
	}
	return 0, fmt.Errorf("%s needs a fighter here, such as me or foe, not %s", word, v)
}

func (r *runner) count(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := r.mayAffect("count"); err != nil {
		return nil, err
	}
	if len(args) == 1 && len(kwargs) == 0 { // the usual case, which UnpackArgs would slow
		if name, ok := args[0].(starlark.String); ok && !r.isExchange() {
			return starlark.None, r.tally(string(name), engine.Me, 1)
		}
	}
	var name string
	var who starlark.Value
	var amount starlark.Value = starlark.MakeInt(1)
	if err := starlark.UnpackArgs("count", args, kwargs, "event", &name, "fighter??", &who, "times?", &amount); err != nil {
		return nil, err
	}
	times, ok := schema.AsWhole(amount)
	if !ok || times < 0 {
		return nil, fmt.Errorf("times must be a whole number from 0 to a billion, not %s", amount)
	}
	if who == nil {
		if r.isExchange() {
			return starlark.None, cmp.Or(r.tally(name, engine.Me, times), r.tally(name, engine.Foe, times))
		}
		who = r.fighters[engine.Me]
	}
	if _, isNumber := schema.AsWhole(who); isNumber {
		return nil, fmt.Errorf("to count an event several times, write count(%q, times = %s)", name, who)
	}
	role, err := r.fighterArg("count", who)
	if err != nil {
		return nil, err
	}
	return starlark.None, r.tally(name, role, times)
}

func (r *runner) isExchange() bool { return r.step.Kind == engine.Act && r.rules.setup.Exchanges }

func (r *runner) tally(name string, role, times int) error {
	for i := range r.events {
		if e := &r.events[i]; e.Name == name && e.For == role {
			e.Times += times
			return nil
		}
	}
	if r.rules.OpenEvents && !r.checked[name] {
		if err := schema.CheckEvent(name); err != nil {
			return err
		}
		if len(r.checked) >= schema.MaxDeclared {
			return fmt.Errorf("the rules count more than %d different events, which is the limit", schema.MaxDeclared)
		}
		r.checked[name] = true
	}
	if times > 0 {
		r.events = append(r.events, engine.Event{For: role, Name: name, Times: times})
	}
	return nil
}

func (r *runner) hurt(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var who, amount, at starlark.Value
	if err := starlark.UnpackArgs("hurt", args, kwargs, "fighter", &who, "amount", &amount, "at??", &at); err != nil {
		return nil, err
	}
	if err := r.mayAffect("hurt"); err != nil {
		return nil, err
	}
	role, err := r.fighterArg("hurt", who)
	if err != nil {
		return nil, err
	}
	damage, err := damageOf(amount)
	if err != nil {
		return nil, err
	}
	lost := &r.harm[role].Damage
	if int(lost[0])+damage > schema.MaxNumber {
		return nil, errors.New("one action deals more than a billion damage, which is the limit")
	}
	lost[0] += int32(damage)
	if at == nil {
		return starlark.None, nil
	}
	name, _ := starlark.AsString(at)
	var names []string
	for _, l := range r.declared.Locations {
		if l.Name == name {
			if l.Pool > 0 {
				lost[l.Pool] += int32(damage)
			}
			return starlark.None, nil
		}
		names = append(names, l.Name)
	}
	return nil, fmt.Errorf("there is no location %s: declare it with location(...). %s", at, configs.Suggest(name, names))
}

func damageOf(amount starlark.Value) (int, error) {
	if n, ok := schema.AsWhole(amount); ok {
		return max(0, n), nil
	}
	n, isNumber := starlark.AsFloat(amount)
	text, isText := starlark.AsString(amount)
	switch {
	case isText:
		return 0, fmt.Errorf("damage must be a number, not the text %q. To throw dice, write roll(%q)", text, text)
	case amount == starlark.None:
		return 0, errors.New("damage must be a number, not None, which comes from a setting that is none or a function that ended without return")
	case !isNumber:
		return 0, fmt.Errorf("damage must be a number, not %s", amount)
	case math.Abs(n) > schema.MaxNumber:
		return 0, fmt.Errorf("damage of %s is past the limit of a billion", amount)
	}
	return 0, fmt.Errorf("damage must be a whole number, but this is the fraction %s. Say how it rounds, with floor(...), ceil(...), round(...) or //", amount)
}

func (r *runner) drop(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var who starlark.Value
	if err := cmp.Or(starlark.UnpackArgs("drop", args, kwargs, "fighter", &who), r.mayAffect("drop")); err != nil {
		return nil, err
	}
	role, err := r.fighterArg("drop", who)
	r.harm[role].Drop = err == nil
	return starlark.None, err
}

// print adds a line to a logged fight, and costs next to nothing otherwise.
func (r *runner) print(args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if r.notes != nil {
		parts := make([]string, len(args))
		for i, arg := range args {
			parts[i] = plainText(arg)
		}
		r.note("%s", strings.Join(parts, " "))
	}
	return starlark.None, nil
}

func sumWord(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var items starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	if err := starlark.UnpackArgs("sum", args, kwargs, "items", &items, "start?", &total); err != nil {
		return nil, err
	}
	for item := range starlark.Elements(items) {
		if truth, ok := item.(starlark.Bool); ok { // as in Python, so that successes can be summed
			if item = starlark.MakeInt(0); truth {
				item = starlark.MakeInt(1)
			}
		}
		var err error
		if total, err = starlark.Binary(syntax.PLUS, total, item); err != nil {
			return nil, err
		}
	}
	return total, nil
}

func (r *runner) universal(name string, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return starlark.Universe[name].(*starlark.Builtin).CallInternal(r.thread, args, kwargs)
}

// extreme is Starlark's min or max, with a short cut for two values: rules use them on nearly every path.
func (r *runner) extreme(name string, beats syntax.Token) word {
	return func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if len(args) == 2 && len(kwargs) == 0 {
			if second, err := starlark.Compare(beats, args[1], args[0]); second {
				return args[1], nil
			} else if err == nil {
				return args[0], nil
			}
		}
		return r.universal(name, args, kwargs)
	}
}

// rangeWord bounds Starlark's range, since built-ins walk one without counting steps.
func (r *runner) rangeWord(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	v, err := r.universal("range", args, kwargs)
	if err == nil && starlark.Len(v) > maxSteps {
		return nil, fmt.Errorf("this range would go on almost for ever: the limit is %d steps", maxSteps)
	}
	return v, err
}

func rounder(name string, rounded func(float64) float64) word {
	return func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var number starlark.Value
		if err := starlark.UnpackPositionalArgs(name, args, kwargs, 1, &number); err != nil {
			return nil, err
		}
		switch x := number.(type) {
		case starlark.Int:
			return x, nil
		case starlark.Float:
			return starlark.NumberToInt(starlark.Float(rounded(float64(x))))
		}
		return nil, fmt.Errorf("%s needs a number, not %s", name, number)
	}
}
