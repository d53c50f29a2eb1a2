package variants

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"riposte/configs"
	"riposte/engine"
)

// Limits on what a file declares.
const (
	maxDeclared = 500 // of each kind
	maxActions  = 8   // in a plan
	maxPlans    = 4096
)

// declarations is what a file's top level says.
type declarations struct {
	stats, options, fields []*Param
	weapons                []Weapon
	marks                  []mark
	locations              []location
	assumptions            []Assumption

	rows   []weaponRow // until finish turns them into weapons
	places map[*Param]configs.Place
}

type mark struct {
	name   string
	start  starlark.Value // a value, or a function of the fighter
	shared bool
	at     configs.Place
}

type location struct {
	name string
	hp   starlark.Value // a number, a function of the fighter, or None
	pool int            // 0 if it has no hit points of its own
	at   configs.Place
}

// call is one use of a rule word.
type call struct {
	word   string
	args   starlark.Tuple
	kwargs []starlark.Tuple
	at     configs.Place
}

func (c call) unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.word, c.args, c.kwargs, pairs...)
}

func (d *declarations) words() map[string]func(call) error {
	return map[string]func(call) error{
		"stat":     func(c call) error { return d.param(c, &d.stats) },
		"option":   func(c call) error { return d.param(c, &d.options) },
		"field":    func(c call) error { return d.param(c, &d.fields) },
		"weapon":   d.weapon,
		"mark":     d.mark,
		"plan":     d.plan,
		"location": d.location,
		"assume":   d.assume,
	}
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// keywords cannot follow a dot, so a setting with such a name could not be read.
var keywords = strings.Fields(`and break continue def elif else for if in lambda load not or pass return while
	as async await class del except finally from global import is nonlocal raise try with yield`)

func checkName(word, name string, taken []string) error {
	if !identifier.MatchString(name) {
		return fmt.Errorf("%q cannot name this %s: use letters, digits and _, starting with a letter", name, word)
	}
	if other, found := configs.Find(name, taken); found {
		return fmt.Errorf("the name %q is already in use", other)
	}
	if slices.Contains(keywords, name) && word != "plan's action" {
		return fmt.Errorf("%q cannot name this %s, because the language keeps that word for itself. Choose another", name, word)
	}
	if len(taken) >= maxDeclared {
		return fmt.Errorf("too many of %s(...): the limit is %d", word, maxDeclared)
	}
	return nil
}

// fighterNames lists what me.NAME already means.
func (d *declarations) fighterNames() []string {
	names := append(paramNames(d.stats), "hp_left")
	if d.planParam() != nil {
		names = append(names, "action", "action_number")
	}
	for _, m := range d.marks {
		names = append(names, m.name)
	}
	return names
}

func (d *declarations) planParam() *Param {
	if i := paramIndex(d.stats, "plan"); i >= 0 && d.stats[i].Type == Plan {
		return d.stats[i]
	}
	return nil
}

func (d *declarations) mark(c call) error {
	m := mark{at: c.at}
	var help string // allowed for the reader, as on a stat
	if err := c.unpack("name", &m.name, "start", &m.start, "help?", &help, "shared?", &m.shared); err != nil {
		return err
	}
	if err := checkName("mark", m.name, append(d.fighterNames(), "count")); err != nil {
		return err
	}
	d.marks = append(d.marks, m)
	return checkStart("a mark", m.start)
}

// checkStart accepts a plain value, or a function that gives one for a fighter.
func checkStart(what string, start starlark.Value) error {
	start.Freeze()
	switch v := start.(type) {
	case sameAs:
		return fmt.Errorf("same_as is only for stats. For %s, write lambda me: me.%s", what, v.stat)
	case *starlark.Function:
		if v.NumParams() != 1 {
			return fmt.Errorf("the function that starts %s takes one fighter, as in lambda me: me.hp", what)
		}
	default:
		if _, err := encode(nil, start); err != nil {
			return fmt.Errorf("%s cannot hold %w", what, err)
		}
	}
	return nil
}

func (d *declarations) location(c call) error {
	l := location{hp: starlark.None, at: c.at}
	if err := c.unpack("name", &l.name, "hp?", &l.hp); err != nil {
		return err
	}
	pools := 1
	for _, other := range d.locations {
		if other.name == l.name {
			return fmt.Errorf("the location %q is declared twice", l.name)
		}
		pools = max(pools, other.pool+1)
	}
	if l.hp != starlark.None {
		l.pool = pools
	}
	if l.pool >= engine.MaxPools || len(d.locations) >= maxDeclared {
		return fmt.Errorf("too many locations: at most %d can have hit points of their own", engine.MaxPools-1)
	}
	d.locations = append(d.locations, l)
	return checkStart("a location's hp", l.hp)
}

func (d *declarations) assume(c call) error {
	var a Assumption
	var alternatives starlark.Value
	if err := c.unpack("text", &a.Text, "alternatives??", &alternatives); err != nil {
		return err
	}
	readings, err := listOf("alternatives", alternatives)
	if err != nil {
		return err
	}
	for _, reading := range readings {
		settings, err := configs.ParseSettings(reading.String())
		if err != nil {
			return err
		}
		for i := range settings {
			settings[i].At = c.at
		}
		a.Alternatives = append(a.Alternatives, settings)
	}
	d.assumptions = append(d.assumptions, a)
	return nil
}

// finish checks and completes what the top level declared.
func (d *declarations) finish(file string) error {
	if paramIndex(d.stats, "hp") < 0 {
		for _, p := range d.stats {
			if slices.Contains([]string{"hp", "hit_points", "hitpoints", "health", "life"}, configs.Fold(p.Name)) {
				return d.places[p].Errorf("the file has no stat called hp, so nobody could fall. If %s is meant to be it, rename it", p.Name)
			}
		}
		return &configs.Error{Place: configs.Place{File: file}, Message: "the file has no stat called hp, so nobody could fall",
			Notes: []string{`Add a line such as: stat("hp", 10)`}}
	}
	if err := d.buildWeapons(); err != nil {
		return err
	}
	if paramIndex(d.stats, "count") < 0 {
		p := newParam("count", "Identical fighters on the side")
		p.Type, p.Default, p.Min, p.Max = Whole, Value{1}, 1, engine.MaxFighters
		d.stats = append(d.stats, p)
	}
	return nil
}
