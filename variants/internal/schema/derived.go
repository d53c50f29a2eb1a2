package schema

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"riposte/configs"
)

// Evaluator calls a stat's function, with the options that it may read. It
// must be safe for concurrent use.
type Evaluator func(f Function, me starlark.Value, options []Value) (starlark.Value, error)

// typeDerived works out the default, and so the type, of each stat that has a
// function, and then finishes the declarations that had to wait for that.
func (r *RuleSet) typeDerived() error {
	m := r.newMatchup()
	me := &partial{m: m, side: eitherSide, fighter: everyone, stats: defaultsOf(r.Stats)}
	for i, p := range r.Stats {
		if p.formula != nil {
			me.settled, me.reads = i, nil
			v, err := me.call(p)
			if err != nil {
				return err
			}
			p.Default, p.Follows = v, me.reads
		}
		if finish := r.waiting[p]; finish != nil {
			if err := finish(); err != nil {
				return r.places[p].Errorf("%v", err)
			}
		}
		me.stats[i] = p.Default
	}
	return nil
}

// A partial is a fighter whose stats are being settled in order. It is the me
// of a stat's function, which can read only those that are done.
type partial struct {
	m             *Matchup
	side, fighter int
	stats         []Value
	settled       int
	reads         []string
}

func (me *partial) name() string {
	if me.fighter == everyone {
		return ""
	}
	return me.m.set.roster.fighters[me.fighter].name
}

// path spells one of the fighter's settings, for a message.
func (me *partial) path(stat string) string {
	switch {
	case me.fighter != everyone:
		return SideNames[me.side] + "." + me.name() + "." + stat
	case me.side == eitherSide:
		return stat
	}
	return SideNames[me.side] + "." + stat
}

func (me *partial) call(p *Param) (Value, error) {
	result, err := me.m.set.evaluate(p.formula, me, me.m.options)
	if err != nil {
		if e, ok := errors.AsType[*configs.Error](err); ok && me.path(p.Name) != p.Name {
			e.Notes = append(e.Notes, "This happened in working out "+me.path(p.Name)+".")
		}
		return Value{}, err
	}
	v, err := HeldValue(result)
	if err != nil {
		return v, me.m.set.places[p].Errorf("%s must work out as %s, not %v", me.path(p.Name), whatIsHeld, err)
	}
	if n, isWhole := AsWhole(result); isWhole && isEngineStat(p.Name) {
		v = Value{n}
	}
	return v, nil
}

// derive works out a stat, and holds it to its limits. Its type comes from one
// case alone, so another case may give a fraction or none.
func (me *partial) derive(p *Param) (Value, error) {
	v, err := me.call(p)
	if err != nil {
		return v, err
	}
	limits := *p
	if !isEngineStat(p.Name) && len(p.Choices) == 0 {
		if _, isNumber := v.Number(); v.IsNone() || p.Default.IsNone() && !isNumber {
			return v, nil
		}
		if _, isFloat := v.of.(float64); isFloat && p.Type == Whole {
			limits.Type = Number
		}
	}
	if v, err = limits.follow(v); err != nil {
		return v, me.m.set.places[p].Refusef("%s is worked out here unless it is set, but it %v", me.path(p.Name), err)
	}
	return v, nil
}

// readOnly is what me and its weapon have in common as Starlark values.
type readOnly struct{}

func (readOnly) Freeze()               {}
func (readOnly) Truth() starlark.Bool  { return true }
func (readOnly) Hash() (uint32, error) { return 0, errors.New("look it up by its .name") }

func (me *partial) Freeze()               {}
func (me *partial) Truth() starlark.Bool  { return true }
func (me *partial) Hash() (uint32, error) { return readOnly{}.Hash() }
func (me *partial) Type() string          { return "fighter" }
func (me *partial) String() string        { return cmp.Or(me.name(), "fighter") }
func (me *partial) AttrNames() []string   { return ParamNames(me.m.set.Stats) }

func (me *partial) Attr(name string) (starlark.Value, error) {
	d := me.m.set
	i, own := ParamIndex(d.Stats, name), d.Stats[me.settled].Name
	switch {
	case i < 0 && (name == "hp_left" || slices.ContainsFunc(d.Marks, func(m Mark) bool { return m.Name == name })):
		return nil, fmt.Errorf("%s has no value until the fight begins, and a stat is worked out before that", name)
	case i < 0 && name == "name":
		return starlark.String(me.name()), nil
	case i < 0:
		return nil, fmt.Errorf("a fighter has no stat %q. %s", name, configs.Suggest(name, me.AttrNames()))
	case i == me.settled:
		return nil, fmt.Errorf("%s cannot follow itself: a stat is worked out from the stats declared above it", name)
	case i > me.settled && i < d.declaredStats:
		return nil, fmt.Errorf("%s cannot follow %s, which is declared below it. Move %[2]s above %[1]s", own, name)
	}
	if !slices.Contains(me.reads, name) {
		me.reads = append(me.reads, name)
	}
	switch v := me.stats[i]; {
	case name == "weapon" && len(d.Weapons) > 0:
		return &heldWeapon{name: v, fields: d.Fields, values: me.m.held(me.side, me.fighter, v)}, nil
	case d.Stats[i].Type == Plan:
		var plan starlark.Tuple
		for action := range strings.SplitSeq(v.String(), "+") {
			plan = append(plan, starlark.String(action))
		}
		return plan, nil
	default:
		return ToStarlark(v), nil
	}
}

// heldWeapon is me.weapon, for a stat's function.
type heldWeapon struct {
	readOnly
	name   Value
	fields []*Param
	values []Value
}

func (w *heldWeapon) Type() string        { return "weapon" }
func (w *heldWeapon) String() string      { return w.name.String() }
func (w *heldWeapon) AttrNames() []string { return append(ParamNames(w.fields), "name") }

func (w *heldWeapon) Attr(name string) (starlark.Value, error) {
	if i := ParamIndex(w.fields, name); i >= 0 {
		return ToStarlark(w.values[i]), nil
	} else if name == "name" {
		return ToStarlark(w.name), nil
	}
	return nil, fmt.Errorf("weapons have no field %q. %s", name, configs.Suggest(name, w.AttrNames()))
}
