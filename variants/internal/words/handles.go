package words

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"riposte/configs"
	"riposte/variants/internal/schema"
)

// handle is what the values that stand for parts of the fight have in common.
type handle struct{ env *Env }

func (handle) Freeze()              {}
func (handle) Truth() starlark.Bool { return true }

// Fighter is me, foe, or any other.
type Fighter struct {
	handle
	Index int32
}

// Fighter returns the value that stands for a fighter.
func (e *Env) Fighter(index int32) Fighter { return Fighter{handle{e}, index} }

func (f Fighter) Type() string          { return "fighter" }
func (f Fighter) Hash() (uint32, error) { return uint32(f.Index), nil }

func (f Fighter) AttrNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.env.Layout.Names)), f.hides)
}

// hides keeps the team words from a file that asks whether a nameless fighter has
// a stat of such a name: it was written when the answer was no.
func (f Fighter) hides(name string) bool {
	return f.env.Probing && f.env.Layout.isTeamWord(name) && f.stat(f.env.Layout.Name) == starlark.String("")
}

func (f Fighter) String() string {
	if f.stat(f.env.Layout.Name) == starlark.String("") {
		return "fighter"
	}
	return f.label()
}

func (f Fighter) label() string { return LogText(f.stat(f.env.Layout.Label)) }

func (f Fighter) stat(c Cell) starlark.Value {
	v, _ := f.env.World.Get(f.Index, c) // a stat always has a value
	return v
}

// Attr reads me.NAME.
func (f Fighter) Attr(name string) (starlark.Value, error) {
	c, found := f.env.Layout.Names[name]
	switch {
	case !found:
		return nil, f.unknown(name)
	case f.hides(name):
		return nil, nil
	case c.Kind == PointsAt:
		return builtin(name, f.pointsAt).BindReceiver(f), nil
	case c.Kind == Points && !f.env.Acting:
		return nil, errors.New("hp_left has no value yet, as the fight has not begun: use hp")
	case c.Kind >= Standing && !f.env.Acting:
		return nil, fmt.Errorf("%s has no value yet, as the fight has not begun", name)
	}
	v, err := f.env.World.Get(f.Index, c)
	switch {
	case v != nil || err != nil:
		return v, err
	case c.Kind == Action || c.Kind == ActionNumber:
		return nil, fmt.Errorf("%s is known only for me, inside act", name)
	}
	return nil, fmt.Errorf("the mark %s has no value yet: the fight has not begun", name)
}

func (f Fighter) pointsAt(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var at starlark.Value
	if err := starlark.UnpackArgs("hp_at", args, kwargs, "location", &at); err != nil {
		return nil, err
	}
	pool, err := f.env.pool(at)
	switch {
	case err != nil:
		return nil, err
	case pool == 0:
		return nil, fmt.Errorf("the location %s has no hit points of its own. Give it some, as in location(%[1]s, hp = 4)", at)
	case !f.env.Acting:
		return nil, errors.New("hp_at has no value yet, as the fight has not begun")
	}
	return f.env.World.Get(f.Index, Cell{Points, int(pool)})
}

func (f Fighter) unknown(name string) error {
	l := f.env.Layout
	// The team words are offered only to one who is after them.
	own := slices.DeleteFunc(f.AttrNames(), l.isTeamWord)
	hint := configs.Suggest(name, own)
	if _, near := configs.Nearest(name, own); !near {
		if _, near := configs.Nearest(name, f.AttrNames()); near {
			hint = configs.Suggest(name, f.AttrNames())
		}
	}
	if _, found := l.Options[name]; found {
		hint = "It is an option: write options." + name
	} else if _, found := l.Fields[name]; found {
		hint = "It belongs to the weapon: write .weapon." + name
	} else if name == "weapon" {
		hint = `Declare one at the top of the file, as in weapon("sword", damage = "1d8")`
	}
	return fmt.Errorf("a fighter has no stat or mark %q. %s", name, hint)
}

// SetField assigns a mark.
func (f Fighter) SetField(name string, v starlark.Value) error {
	e := f.env
	c, found := e.Layout.Names[name]
	switch {
	case !found:
		return fmt.Errorf("%w To keep something new in a fight, declare it first: mark(%q, ...)", f.unknown(name), name)
	case name == "hp" || c.Kind == Points:
		return fmt.Errorf("%s cannot be assigned: take hit points with hurt(fighter, amount), "+
			"and give them with heal(fighter, amount)", name)
	case c.Kind >= Standing:
		return fmt.Errorf("%s is worked out for you, and cannot be assigned. "+
			"For one of your own, declare it first: mark(%[1]q, ...)", name)
	case c.Kind != Mark && c.Kind != SharedMark:
		return fmt.Errorf("%s is a stat, which stays the same through a fight: use a mark for what changes", name)
	}
	if err := e.mayAffect("assign a mark"); err != nil {
		return err
	}
	if err := CheckMarkValue(v); err != nil {
		return fmt.Errorf("a mark cannot hold %w", err)
	}
	if e.Notes != nil && f.stat(c).String() != v.String() {
		owner := f.label() + "'s "
		if c.Kind == SharedMark {
			owner = ""
		}
		e.note("%s%s is now %s", owner, name, LogText(v))
	}
	return e.World.SetMark(f.Index, c, v)
}

// Weapon is me.weapon.
type Weapon struct {
	handle
	Holder int32
}

// Weapon returns the value that stands for a fighter's weapon.
func (e *Env) Weapon(holder int32) Weapon { return Weapon{handle{e}, holder} }

func (w Weapon) Type() string        { return "weapon" }
func (w Weapon) AttrNames() []string { return slices.Sorted(maps.Keys(w.env.Layout.Fields)) }
func (w Weapon) String() string {
	return LogText(w.env.Fighter(w.Holder).stat(w.env.Layout.Fields["name"]))
}

func (w Weapon) Hash() (uint32, error) {
	return 0, errors.New("a weapon is a whole row of the table: look it up by .weapon.name")
}

// Attr reads me.weapon.NAME.
func (w Weapon) Attr(name string) (starlark.Value, error) {
	if c, found := w.env.Layout.Fields[name]; found {
		return w.env.World.Get(w.Holder, c)
	}
	return nil, fmt.Errorf("weapons have no field %q. %s", name, configs.Suggest(name, w.AttrNames()))
}

// SetField refuses.
func (w Weapon) SetField(name string, _ starlark.Value) error {
	return fmt.Errorf("a weapon's %s stays the same through a fight: use a mark for what changes", name)
}

type options struct{ handle }

func (o options) Type() string          { return "options" }
func (o options) String() string        { return "options" }
func (o options) Hash() (uint32, error) { return 0, nil }
func (o options) AttrNames() []string   { return schema.ParamNames(o.env.Declared.Options) }

func (o options) Attr(name string) (starlark.Value, error) {
	l := o.env.Layout
	if l == nil {
		return nil, fmt.Errorf("options.%s can be read only inside a function, since it changes from run to run. "+
			"To start a mark with it, write lambda me: options.%s", name, name)
	}
	if i, found := l.Options[name]; found {
		return o.env.World.Option(i), nil
	}
	hint := cmp.Or(configs.Suggest(name, o.AttrNames()), fmt.Sprintf("Declare it at the top of the file: option(%q, ...)", name))
	if _, found := l.Names[name]; found {
		hint = "It belongs to a fighter: write me." + name
	}
	return nil, fmt.Errorf("there is no option %q. %s", name, hint)
}

func (o options) SetField(name string, _ starlark.Value) error {
	return fmt.Errorf("options.%s cannot be assigned: give its default in option(...), "+
		"and use a mark for what changes in a fight", name)
}

type fight struct{ handle }

func (fight) Type() string          { return "fight" }
func (fight) String() string        { return "fight" }
func (fight) Hash() (uint32, error) { return 1, nil }
func (fight) AttrNames() []string   { return []string{"round"} }

func (f fight) Attr(name string) (starlark.Value, error) {
	if name != "round" {
		return nil, fmt.Errorf("the rules can read fight.round, but there is no fight.%s", name)
	} else if !f.env.Acting {
		return nil, errors.New("fight.round has no value yet, as the fight has not begun")
	}
	return starlark.MakeInt(f.env.World.Round()), nil
}

func (fight) SetField(name string, _ starlark.Value) error {
	return fmt.Errorf("fight.%s cannot be assigned. To keep something for the whole fight, use a mark with shared = True", name)
}
