package schema

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"riposte/configs"
)

// param declares a stat, an option or a weapon's field.
func (d *Declarations) param(c Call, list *[]*Param) error {
	var name, help string
	var initial, grid, least, most, choices, alternatives, tactic starlark.Value
	err := c.unpack("name", &name, "default", &initial, "help?", &help, "grid??", &grid,
		"min??", &least, "max??", &most, "choices??", &choices, "alternatives??", &alternatives, "tactic??", &tactic)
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
	isStat := list == &d.Stats
	finish := func() error {
		if err := d.setDefault(p, initial); err != nil {
			return err
		}
		if err := cmp.Or(setLimit(&p.Min, least), setLimit(&p.Max, most)); err != nil {
			return err
		}
		if isStat {
			if err := limitEngineStat(p); err != nil {
				return err
			}
		}
		return p.complete(grid)
	}
	if err := cmp.Or(d.noteLeaders(p, initial, isStat), d.tactic(p, tactic, isStat)); err != nil {
		return err
	}
	*list, d.places[p] = append(*list, p), c.At
	if p.formula != nil || p.SameAs != "" && d.waiting[d.Stats[ParamIndex(d.Stats, p.SameAs)]] != nil {
		d.waiting[p] = finish
		return nil
	}
	return finish()
}

// noteLeaders takes a default that depends on other stats.
func (d *Declarations) noteLeaders(p *Param, initial starlark.Value, isStat bool) error {
	switch v := initial.(type) {
	case sameAs:
		if i := ParamIndex(d.Stats, v.stat); !isStat || i < 0 || d.Stats[i].Type == Plan {
			return fmt.Errorf("same_as makes one stat follow another that is declared above it, and %q is not one. %s",
				v.stat, configs.Suggest(v.stat, ParamNames(d.Stats)))
		}
		p.SameAs = v.stat
	case Function:
		if !isStat {
			return fmt.Errorf("only a stat can be worked out by a function: give %s a plain value", p.Name)
		}
		if v.NumParams() != 1 {
			return fmt.Errorf("the function that works out %s takes one fighter, as in lambda me: 4 + 6 * me.level", p.Name)
		}
		v.Freeze()
		p.formula, p.Derived = v, true
	}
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

func (d *Declarations) setDefault(p *Param, initial starlark.Value) error {
	switch {
	case p.SameAs != "":
		leader := d.Stats[ParamIndex(d.Stats, p.SameAs)]
		p.Type, p.Default, p.Optional, p.usual = leader.Type, leader.Default, leader.Optional, leader.usual
		p.Min, p.Max, p.Choices = leader.Min, leader.Max, slices.Clone(leader.Choices)
		return nil
	case p.formula == nil:
		var err error
		if p.Default, err = HeldValue(initial); err != nil {
			return fmt.Errorf("the default of %s must be %s, not %w", p.Name, whatIsHeld, err)
		}
	case p.Type != "": // the weapon table gave it one
		return nil
	}
	return p.infer(slices.Concat([]Value{p.Default}, p.Choices, p.Alternatives))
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
		v, err := HeldValue(item)
		if err != nil {
			return nil, fmt.Errorf("each item of %s must be %s, not %w", what, whatIsHeld, err)
		}
		values = append(values, v)
	}
	return values, nil
}
