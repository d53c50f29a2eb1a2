package host

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"riposte/configs"
	"riposte/variants/internal/schema"
)

// layout numbers every variable that a step can read: the options, then the
// shared marks, then one block for each of Me and Foe.
type layout struct {
	options map[string]int
	shared  []int           // variables of the shared marks
	own     []int           // offsets in a block of the other marks
	names   map[string]cell // what me.NAME means
	fields  map[string]int  // offsets in a block; "name" is the weapon stat
	// Offsets in a block. The stats come first.
	firstField, hpLeft, action, actionNumber int

	first, block int // where the blocks start, and their size
}

type cell struct {
	at   int // an offset in the fighter's block, or the variable of a shared mark
	kind cellKind
}

type cellKind int

const (
	fixedCell cellKind = iota
	markCell
	sharedCell
	weaponCell
	hpCell
)

func newLayout(d *schema.Declarations) *layout {
	l := &layout{options: map[string]int{}, names: map[string]cell{}, fields: map[string]int{}, first: len(d.Options)}
	for i, p := range d.Options {
		l.options[p.Name] = i
	}
	next := func() int {
		l.block++
		return l.block - 1
	}
	for _, p := range d.Stats {
		l.names[p.Name] = cell{next(), fixedCell}
	}
	if len(d.Weapons) > 0 {
		l.fields["name"] = l.names["weapon"].at
		l.names["weapon"] = cell{kind: weaponCell}
	}
	l.firstField = l.block
	for _, p := range d.Fields {
		l.fields[p.Name] = next()
	}
	l.hpLeft, l.action, l.actionNumber = next(), next(), next()
	l.names["hp_left"] = cell{l.hpLeft, hpCell}
	if d.PlanStat() != nil {
		l.names["action"], l.names["action_number"] = cell{l.action, fixedCell}, cell{l.actionNumber, fixedCell}
	}
	for _, m := range d.Marks {
		if m.Shared {
			l.names[m.Name], l.shared = cell{l.first, sharedCell}, append(l.shared, l.first)
			l.first++
		} else {
			l.names[m.Name] = cell{next(), markCell}
			l.own = append(l.own, l.block-1)
		}
	}
	return l
}

func (l *layout) size() int { return l.first + 2*l.block }

func (l *layout) variable(role, offset int) int { return l.first + role*l.block + offset }

// view is what the values that stand for me, its weapon and options have in common.
type view struct {
	run  *runner
	role int
}

func (view) Freeze()              {}
func (view) Truth() starlark.Bool { return true }

// fighter is me or foe.
type fighter struct {
	view
	weapon *heldWeapon
}

func (f *fighter) Type() string          { return "fighter" }
func (f *fighter) String() string        { return "fighter" }
func (f *fighter) Hash() (uint32, error) { return uint32(f.role), nil }
func (f *fighter) AttrNames() []string   { return slices.Sorted(maps.Keys(f.run.layout.names)) }

func (f *fighter) Attr(name string) (starlark.Value, error) {
	r := f.run
	c, found := r.layout.names[name]
	switch {
	case !found:
		return nil, f.unknown(name)
	case c.kind == weaponCell:
		return f.weapon, nil
	case c.kind == hpCell:
		return r.hpLeft(f.role)
	}
	if v := r.read(f.variable(c)); v != nil {
		return v, nil
	}
	if c.kind == fixedCell {
		return nil, fmt.Errorf("%s is known only for me, inside act", name)
	}
	return nil, fmt.Errorf("the mark %s has no value yet: the fight has not begun", name)
}

func (f *fighter) variable(c cell) int {
	if c.kind == sharedCell {
		return c.at
	}
	return f.run.layout.variable(f.role, c.at)
}

func (f *fighter) unknown(name string) error {
	l := f.run.layout
	hint := configs.Suggest(name, f.AttrNames())
	if _, found := l.options[name]; found {
		hint = "It is an option: write options." + name
	} else if _, found := l.fields[name]; found {
		hint = "It belongs to the weapon: write .weapon." + name
	} else if name == "weapon" {
		hint = `Declare one at the top of the file, as in weapon("sword", damage = "1d8")`
	}
	return fmt.Errorf("a fighter has no stat or mark %q. %s", name, hint)
}

func (f *fighter) SetField(name string, v starlark.Value) error {
	c, found := f.run.layout.names[name]
	switch {
	case !found:
		return fmt.Errorf("%w To keep something new in a fight, declare it first: mark(%q, ...)", f.unknown(name), name)
	case name == "hp" || c.kind == hpCell:
		return fmt.Errorf("%s cannot be assigned: take hit points with hurt(fighter, amount)", name)
	case c.kind != markCell && c.kind != sharedCell:
		return fmt.Errorf("%s is a stat, which stays the same through a fight: use a mark for what changes", name)
	}
	return f.run.write(f, name, c, v)
}

// heldWeapon is me.weapon.
type heldWeapon struct{ view }

func (w *heldWeapon) Type() string   { return "weapon" }
func (w *heldWeapon) String() string { return plainText(w.get(w.run.layout.fields["name"])) }
func (w *heldWeapon) Hash() (uint32, error) {
	return 0, fmt.Errorf("a weapon is a whole row of the table: look it up by .weapon.name")
}
func (w *heldWeapon) AttrNames() []string { return slices.Sorted(maps.Keys(w.run.layout.fields)) }

func (w *heldWeapon) get(offset int) starlark.Value {
	return w.run.read(w.run.layout.variable(w.role, offset))
}

func (w *heldWeapon) Attr(name string) (starlark.Value, error) {
	if offset, found := w.run.layout.fields[name]; found {
		return w.get(offset), nil
	}
	return nil, fmt.Errorf("weapons have no field %q. %s", name, configs.Suggest(name, w.AttrNames()))
}

func (w *heldWeapon) SetField(name string, _ starlark.Value) error {
	return fmt.Errorf("a weapon's %s stays the same through a fight: use a mark for what changes", name)
}

// optionsView is options.
type optionsView struct{ view }

func (o *optionsView) Type() string          { return "options" }
func (o *optionsView) String() string        { return "options" }
func (o *optionsView) Hash() (uint32, error) { return 0, nil }
func (o *optionsView) AttrNames() []string   { return schema.ParamNames(o.run.declared.Options) }

func (o *optionsView) Attr(name string) (starlark.Value, error) {
	if o.run.layout == nil {
		return nil, fmt.Errorf("options.%s can be read only inside a function, since it changes from run to run. To start a mark with it, write lambda me: options.%s", name, name)
	}
	if v, found := o.run.layout.options[name]; found {
		return o.run.read(v), nil
	}
	hint := cmp.Or(configs.Suggest(name, o.AttrNames()), fmt.Sprintf("Declare it at the top of the file: option(%q, ...)", name))
	if _, found := o.run.layout.names[name]; found {
		hint = "It belongs to a fighter: write me." + name
	}
	return nil, fmt.Errorf("there is no option %q. %s", name, hint)
}

func (o *optionsView) SetField(name string, _ starlark.Value) error {
	return fmt.Errorf("options.%s cannot be assigned: give its default in option(...), and use a mark for what changes in a fight", name)
}
