package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"riposte/configs"
	"riposte/engine"
)

// param declares a stat, an option or a weapon's field.
func (d *Declarations) param(c Call, list *[]*Param) error {
	var name, help string
	var initial, grid, least, most, choices, alternatives starlark.Value
	err := c.unpack("name", &name, "default", &initial, "help?", &help, "grid??", &grid,
		"min??", &least, "max??", &most, "choices??", &choices, "alternatives??", &alternatives)
	if err != nil {
		return err
	}
	taken := ParamNames(*list)
	switch list {
	case &d.Stats:
		taken = d.fighterNames()
	case &d.Fields:
		taken = append(taken, "name")
	}
	if err := checkName(c.Word, name, taken); err != nil {
		return err
	}
	p := newParam(name, help)
	if p.Choices, err = listOf("choices", choices); err != nil {
		return err
	}
	if p.Alternatives, err = listOf("alternatives", alternatives); err != nil {
		return err
	}
	p.Assumed = alternatives != nil
	if err := d.setDefault(p, initial, list == &d.Stats); err != nil {
		return err
	}
	if err := cmp.Or(setLimit(&p.Min, least), setLimit(&p.Max, most)); err != nil {
		return err
	}
	if list == &d.Stats {
		if err := limitEngineStat(p); err != nil {
			return err
		}
	}
	if err := p.complete(grid); err != nil {
		return err
	}
	*list, d.places[p] = append(*list, p), c.At
	return nil
}

// sameAs is what same_as("skill") returns.
type sameAs struct {
	starlark.NoneType
	stat string
}

func (sameAs) Type() string     { return "same_as" }
func (s sameAs) String() string { return fmt.Sprintf("same_as(%q)", s.stat) }

// SameAsWord is the word same_as.
func SameAsWord(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var s sameAs
	err := starlark.UnpackArgs("same_as", args, kwargs, "stat", &s.stat)
	return s, err
}

func (d *Declarations) setDefault(p *Param, initial starlark.Value, isStat bool) error {
	if follows, ok := initial.(sameAs); ok {
		i := ParamIndex(d.Stats, follows.stat)
		if !isStat || i < 0 || d.Stats[i].Type == Plan {
			return fmt.Errorf("same_as makes one stat follow another that is declared above it, and %q is not one. %s",
				follows.stat, configs.Suggest(follows.stat, ParamNames(d.Stats)))
		}
		leader := d.Stats[i]
		p.SameAs, p.Type, p.Default, p.Optional = leader.Name, leader.Type, leader.Default, leader.Optional
		p.Min, p.Max, p.Choices = leader.Min, leader.Max, slices.Clone(leader.Choices)
		return nil
	}
	var ok bool
	if p.Default, ok = ValueOf(initial); !ok {
		return fmt.Errorf("the default of %s must be a number up to a billion, text, True, False or None, not %s", p.Name, initial)
	}
	return p.infer(slices.Concat([]Value{p.Default}, p.Choices, p.Alternatives))
}

// limitEngineStat holds the stats that the engine reads to what it can play.
func limitEngineStat(p *Param) error {
	most, known := map[string]float64{"hp": engine.MaxHP, "count": engine.MaxFighters}[p.Name]
	if !known {
		return nil
	}
	if p.Type != Whole && p.Type != Number || p.Optional {
		return fmt.Errorf("%s must be a whole number", p.Name)
	}
	p.Type, p.Min, p.Max = Whole, max(p.Min, 1), min(p.Max, most)
	return nil
}

func setLimit(limit *float64, v starlark.Value) error {
	if v == nil {
		return nil
	}
	n, ok := starlark.AsFloat(v)
	if !ok {
		return fmt.Errorf("min and max must be numbers, not %s", v)
	}
	*limit = n
	return nil
}

// complete checks a setting's own values against its limits, and reads its grid.
func (p *Param) complete(grid starlark.Value) error {
	if p.Type == Text && len(p.Choices) == 0 && len(p.Alternatives) > 0 {
		p.Choices = append([]Value{p.Default}, p.Alternatives...)
	}
	var err error
	if text, isText := grid.(starlark.String); isText {
		axis, err := configs.Setting{Path: p.Name, Value: string(text)}.Expand(nil)
		if err != nil {
			return err
		}
		for _, step := range axis.Steps {
			v, err := p.parse(step[0].Value)
			if err != nil {
				return fmt.Errorf("in its grid, %s %w", p.Name, err)
			}
			p.Grid = append(p.Grid, v)
		}
	} else if p.Grid, err = listOf("grid", grid); err != nil {
		return err
	}
	initial, choices := []Value{p.Default}, p.Choices
	p.Choices = nil
	err = p.conform(choices)
	p.Choices = choices
	err = cmp.Or(err, p.conform(initial), p.conform(p.Alternatives), p.conform(p.Grid))
	p.Default = initial[0]
	return err
}

func listOf(what string, list starlark.Value) ([]Value, error) {
	if list == nil {
		return nil, nil
	}
	items, ok := list.(starlark.Sequence)
	if !ok || items.Len() > configs.MaxValues {
		return nil, fmt.Errorf("%s must be a list in square brackets, such as [1, 2], of at most %d values", what, configs.MaxValues)
	}
	var values []Value
	for item := range starlark.Elements(items) {
		v, ok := ValueOf(item)
		if !ok {
			return nil, fmt.Errorf("%s can hold numbers, text, True, False and None, but not %s", what, item)
		}
		values = append(values, v)
	}
	return values, nil
}

func (d *Declarations) plan(c Call) error {
	var initial, help string
	var actions, alternatives starlark.Value
	err := c.unpack("default", &initial, "actions", &actions, "help?", &help, "alternatives??", &alternatives)
	for _, name := range []string{"plan", "action", "action_number"} {
		if err == nil {
			err = checkName("plan", name, d.fighterNames())
		}
	}
	if err != nil {
		return err
	}
	p := newParam("plan", help)
	p.Type, p.Default, p.Assumed = Plan, Value{initial}, alternatives != nil
	names, err := listOf("actions", actions)
	if err != nil {
		return err
	}
	for _, name := range Texts(names) {
		if err := checkName("plan's action", name, p.actions); err != nil {
			return err
		}
		p.actions = append(p.actions, name)
	}
	plans := []string{""}
	for i := range strings.Count(initial, "+") + 1 {
		if i >= maxActions || len(plans)*len(p.actions) > maxPlans {
			return fmt.Errorf("this plan is too long: the limits are %d actions a turn and %d different plans", maxActions, maxPlans)
		}
		var longer []string
		for _, plan := range plans {
			for _, action := range p.actions {
				longer = append(longer, strings.TrimPrefix(plan+"+"+action, "+"))
			}
		}
		plans = longer
	}
	for _, plan := range plans {
		p.Choices = append(p.Choices, Value{plan})
	}
	if p.Alternatives, err = listOf("alternatives", alternatives); err != nil {
		return err
	}
	d.Stats, d.places[p] = append(d.Stats, p), c.At
	return p.complete(nil)
}
