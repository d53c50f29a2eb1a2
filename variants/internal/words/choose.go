package words

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"riposte/configs"
	"riposte/engine"
)

// IsDecision reports that a built-in takes one.
func IsDecision(name string) bool { return name == "choose" || name == "choose_at_once" }

// offer is one fighter's choice, as the rules gave it.
type offer struct {
	who, name, options, habit starlark.Value
	values                    []starlark.Value // by the Place of an option
}

func (e *Env) choose(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var o offer
	if len(args) < 3 && len(kwargs) == 0 {
		return nil, errors.New(`choose needs who decides, a name for the decision, and its options, as in choose(me, "stance", ["bold", "wary"])`)
	}
	if err := starlark.UnpackArgs("choose", args, kwargs, "fighter", &o.who, "name", &o.name, "options", &o.options, "habit?", &o.habit); err != nil {
		return nil, err
	}
	taken, err := e.decide("choose", &o)
	if err != nil {
		return nil, err
	}
	return taken[0], nil
}

func (e *Env) chooseAtOnce(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var habits starlark.Value
	if len(args) != 6 {
		return nil, errors.New(`choose_at_once needs a fighter, a name and options for each side, ` +
			`as in choose_at_once(me, "cut", ["high", "low"], foe, "guard", ["high", "low"])`)
	}
	if err := starlark.UnpackArgs("choose_at_once", nil, kwargs, "habit?", &habits); err != nil {
		return nil, err
	}
	first, second := &offer{who: args[0], name: args[1], options: args[2]}, &offer{who: args[3], name: args[4], options: args[5]}
	if pair, isList := habits.(starlark.Sequence); isList && pair.Len() == 2 {
		both := slices.Collect(starlark.Elements(pair))
		first.habit, second.habit = both[0], both[1]
	} else if habits != nil {
		return nil, fmt.Errorf(`the habit of choose_at_once is a pair, one for each fighter, as in habit = ("high", "low"), not %s`, habits)
	}
	return e.decide("choose_at_once", first, second)
}

func (e *Env) decide(word string, offers ...*offer) (starlark.Tuple, error) {
	if err := e.mayAffect(word); err != nil {
		return nil, err
	}
	choices := make([]engine.Choice, len(offers))
	for i, o := range offers {
		var err error
		if choices[i], err = o.read(word); err != nil {
			return nil, err
		}
	}
	places, err := e.World.Decide(choices)
	if err != nil {
		return nil, err
	}
	taken := make(starlark.Tuple, len(offers))
	for i, o := range offers {
		taken[i] = o.values[places[i]]
	}
	return taken, nil
}

// ErrOneSide is for a secret choice between friends.
var ErrOneSide = errors.New("choose_at_once is for two fighters of opposite sides, but these are of one side, " +
	"which keeps no secrets from itself. Use choose for each")

func (o *offer) read(word string) (c engine.Choice, err error) {
	if c.Fighter, err = fighterArg(word, o.who); err != nil {
		return c, err
	}
	var isText bool
	if c.Name, isText = starlark.AsString(o.name); !isText || c.Name == "" {
		return c, fmt.Errorf(`%s needs a name for the decision after the fighter, in quotes, not %s`, word, o.name)
	}
	list, isList := o.options.(starlark.Sequence)
	switch {
	case !isList:
		return c, fmt.Errorf(`the options of %q must be a list in square brackets, such as [True, False], not %s`, c.Name, o.options)
	case list.Len() == 0:
		return c, fmt.Errorf("there are no options for %q: the list is empty. Test it with an if first", c.Name)
	case list.Len() > engine.MaxOptions:
		return c, fmt.Errorf("%q has %d options, but the limit is %d. Split it into several decisions", c.Name, list.Len(), engine.MaxOptions)
	}
	c.Habit = -1
	for v := range starlark.Elements(list) {
		option, err := optionOf(v)
		if err != nil {
			return c, fmt.Errorf("the options of %q must be fighters, or values that a mark can hold, but one is %w", c.Name, err)
		}
		isSame := func(other engine.Option) bool {
			return other.Fighter == option.Fighter && other.Reading == option.Reading
		}
		if slices.ContainsFunc(c.Options, isSame) {
			continue
		}
		if isHabit, _ := starlark.Equal(v, cmp.Or(o.habit, v)); isHabit && c.Habit < 0 {
			c.Habit = len(c.Options)
		}
		option.Place = int32(len(o.values))
		c.Options, o.values = append(c.Options, option), append(o.values, v)
	}
	if c.Habit < 0 {
		var texts []string
		for _, v := range o.values {
			texts = append(texts, LogText(v))
		}
		return c, fmt.Errorf("the habit of %q is %s, which is not among its options. %s", c.Name, o.habit, configs.Suggest(LogText(o.habit), texts))
	}
	return c, nil
}

func optionOf(v starlark.Value) (engine.Option, error) {
	o := engine.Option{Fighter: -1}
	switch x := v.(type) {
	case Fighter:
		o.Fighter, o.Reading = x.Index, engine.ReadText(LogText(x.stat(x.env.Layout.Name)))
	case starlark.String:
		o.Reading = engine.ReadText(string(x))
	case starlark.Bool:
		o.Reading = ReadTruth(bool(x))
	case starlark.Int, starlark.Float:
		n, _ := starlark.AsFloat(x)
		o.Reading = engine.Reading{Number: n, Text: LogText(x), Kind: engine.ReadsNumber}
	default:
		if err := CheckMarkValue(v); err != nil {
			return o, err
		}
		o.Reading = engine.ReadText(LogText(v))
	}
	return o, nil
}

// ReadTruth gives True or False as a tactic sees it.
func ReadTruth(truth bool) engine.Reading {
	if truth {
		return engine.Reading{Number: 1, Text: "true", Kind: engine.ReadsTruth}
	}
	return engine.Reading{Text: "false", Kind: engine.ReadsTruth}
}
