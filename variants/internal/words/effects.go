package words

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants/internal/schema"
)

// mayAffect refuses side effects where there is no fight to have them.
func (e *Env) mayAffect(what string) error {
	if !e.Acting {
		return fmt.Errorf("only act and the other functions that the fight runs can %s", what)
	}
	return nil
}

func fighterArg(word string, v starlark.Value) (int32, error) {
	if f, ok := v.(Fighter); ok {
		return f.Index, nil
	}
	return 0, fmt.Errorf("%s needs a fighter here, such as me or foe, not %s", word, v)
}

func (e *Env) count(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := e.mayAffect("count"); err != nil {
		return nil, err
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
	fighters := e.World.Actors()
	if who != nil {
		if _, isNumber := schema.AsWhole(who); isNumber {
			return nil, fmt.Errorf("to count an event several times, write count(%q, times = %s)", name, who)
		}
		f, err := fighterArg("count", who)
		if err != nil {
			return nil, err
		}
		fighters = []int32{f}
	}
	event, err := e.World.Event(name)
	for i := 0; err == nil && i < len(fighters); i++ {
		err = e.World.Affect(engine.Effect{Kind: engine.Count, Fighter: fighters[i], Slot: event, Amount: uint64(times)})
	}
	return starlark.None, err
}

func (e *Env) hurt(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return starlark.None, e.changePoints(engine.Hurt, "hurt", "damage", args, kwargs)
}

func (e *Env) heal(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return starlark.None, e.changePoints(engine.Heal, "heal", "healing", args, kwargs)
}

func (e *Env) changePoints(kind engine.EffectKind, word, noun string, args starlark.Tuple, kwargs []starlark.Tuple) (err error) {
	var who, amount, at starlark.Value
	unpacking := starlark.UnpackArgs(word, args, kwargs, "fighter", &who, "amount", &amount, "at??", &at)
	if err := cmp.Or(unpacking, e.mayAffect(word)); err != nil {
		return err
	}
	effect := engine.Effect{Kind: kind}
	if effect.Fighter, err = fighterArg(word, who); err != nil {
		return err
	}
	if effect.Amount, err = amountOf(noun, amount); err != nil {
		return err
	}
	if at != nil {
		if effect.Slot, err = e.pool(at); err != nil {
			return err
		}
	}
	return e.World.Affect(effect)
}

// pool returns a location's pool of hit points, or 0 if it has none of its own.
func (e *Env) pool(at starlark.Value) (int32, error) {
	name, _ := starlark.AsString(at)
	var names []string
	for _, l := range e.Declared.Locations {
		if l.Name == name {
			return int32(l.Pool), nil
		}
		names = append(names, l.Name)
	}
	return 0, fmt.Errorf("there is no location %s: declare it with location(...). %s", at, configs.Suggest(name, names))
}

// ErrTooMuchDamage is for one step's damage in all.
var ErrTooMuchDamage = errors.New("one action deals more than a billion damage, which is the limit")

func amountOf(noun string, amount starlark.Value) (uint64, error) {
	if n, ok := schema.AsWhole(amount); ok {
		return uint64(max(0, n)), nil
	}
	n, isNumber := starlark.AsFloat(amount)
	text, isText := starlark.AsString(amount)
	switch {
	case isText:
		return 0, fmt.Errorf("%s must be a number, not the text %q. To throw dice, write roll(%[2]q)", noun, text)
	case amount == starlark.None:
		return 0, fmt.Errorf("%s must be a number, not None, "+
			"which comes from a setting that is none or a function that ended without return", noun)
	case !isNumber:
		return 0, fmt.Errorf("%s must be a number, not %s", noun, amount)
	case math.Abs(n) > schema.MaxNumber:
		return 0, fmt.Errorf("%s of %s is past the limit of a billion", noun, amount)
	}
	return 0, fmt.Errorf("%s must be a whole number, but this is the fraction %s. "+
		"Say how it rounds, with floor(...), ceil(...), round(...) or //", noun, amount)
}

func (e *Env) drop(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return starlark.None, e.putOut(engine.Drop, "drop", args, kwargs)
}

func (e *Env) putOut(kind engine.EffectKind, word string, args starlark.Tuple, kwargs []starlark.Tuple) error {
	var who starlark.Value
	if err := cmp.Or(starlark.UnpackArgs(word, args, kwargs, "fighter", &who), e.mayAffect(word)); err != nil {
		return err
	}
	f, err := fighterArg(word, who)
	if err != nil {
		return err
	}
	return e.World.Affect(engine.Effect{Kind: kind, Fighter: f})
}
