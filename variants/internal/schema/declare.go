package schema

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/engine"
)

// Limits on what a file declares.
const (
	MaxDeclared = 500 // of each kind
	maxActions  = 8   // in a plan
	maxPlans    = 4096
)

// Declarations is what a file's top level says. Each declaring word adds to
// it, and after Finish and Complete it does not change.
type Declarations struct {
	Stats, Options, Fields, Fight []*Param // in the order declared
	Weapons                       []Weapon
	Marks                         []Mark
	Decisions                     Decisions
	Decks                         []Deck
	Locations                     []Location
	Comings
	Roles   EventRoles
	Tactics map[string]bool // by stat, where the file says whether it is one

	// Doubts are about weapon and fighter files. Those about the rule file come from lint.
	Doubts []*configs.Error

	// Only while the file is being declared.
	rows, fighterRows []row
	defaultsGiven     []configs.Setting
	waiting           map[*Param]func() error // to finish a stat, once its function can be called

	file             string
	assumed          []Assumption
	places           map[*Param]configs.Place
	declaredStats    int // the rest are built in
	targeting, turns *Param
	roster           *roster
	defaulted        layer
	sideDefaults     []configs.Setting // the same, in order
	limitsRounds     bool              // the file gives its own fight.max_rounds
	soughtNames      []string          // that the rules compare a fighter's or a weapon's name with
	evaluate         Evaluator

	listed, ofFighter, ofWeapon pathList
	weaponNumbers               map[string]int // by folded name
}

// NewDeclarations is ready for a file's top level to run.
func NewDeclarations() *Declarations {
	return &Declarations{
		Fight: fightParams(), targeting: targetingParam(), turns: turnsParam(), roster: newRoster(nil),
		places: map[*Param]configs.Place{}, waiting: map[*Param]func() error{}, defaulted: layer{},
	}
}

// Function is a function of the file's own, whatever runs it.
type Function interface {
	starlark.Callable
	NumParams() int
	Param(i int) (string, syntax.Position)
	Position() syntax.Position
}

// Mark is something that changes in a fight.
type Mark struct {
	Name   string
	Start  starlark.Value // a plain value, or a Function of the fighter
	Shared bool
	At     configs.Place
}

// Location is a place where a blow can land.
type Location struct {
	Name  string
	HP    starlark.Value // a number, a Function of the fighter, or None
	Pool  int            // 0 if it has no hit points of its own
	Fells bool           // its owner falls when it has none left
	At    configs.Place
}

// Call is one use of a declaring word.
type Call struct {
	Word   string
	Args   starlark.Tuple
	Kwargs []starlark.Tuple
	At     configs.Place
}

func (c Call) unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.Word, c.Args, c.Kwargs, pairs...)
}

// Words gives the declaring words, by name.
func (d *Declarations) Words() map[string]func(Call) error {
	return map[string]func(Call) error{
		"stat":     func(c Call) error { return d.param(c, &d.Stats) },
		"option":   func(c Call) error { return d.param(c, &d.Options) },
		"field":    func(c Call) error { return d.param(c, &d.Fields) },
		"weapon":   d.weapon,
		"mark":     d.mark,
		"deck":     d.deck,
		"plan":     d.plan,
		"location": d.location,
		"fighter":  d.fighter,
		"defaults": d.defaults,
		"assume":   d.assume,
		"events":   d.events,
	}
}

// fighterNames lists what me.NAME already means.
func (d *Declarations) fighterNames() []string {
	names := append(ParamNames(d.Stats), "hp_left")
	if d.PlanStat() != nil {
		names = append(names, "action", "action_number")
	}
	for _, m := range d.Marks {
		names = append(names, m.Name)
	}
	return names
}

// PlanStat returns the stat that plan(...) declared, or nil.
func (d *Declarations) PlanStat() *Param {
	if i := ParamIndex(d.Stats, "plan"); i >= 0 && d.Stats[i].Type == Plan {
		return d.Stats[i]
	}
	return nil
}

func (d *Declarations) mark(c Call) error {
	m := Mark{At: c.At}
	var help string // allowed for the reader, as on a stat
	if err := c.unpack("name", &m.Name, "start", &m.Start, "help?", &help, "shared?", &m.Shared); err != nil {
		return err
	}
	if err := checkName("mark", m.Name, append(d.fighterNames(), "count")); err != nil {
		return err
	}
	d.Marks = append(d.Marks, m)
	return checkStart("a mark", m.Start)
}

// checkStart accepts a plain value, or a function that gives one for a fighter.
func checkStart(what string, start starlark.Value) error {
	start.Freeze()
	switch v := start.(type) {
	case sameAs:
		return fmt.Errorf("same_as is only for stats. For %s, write lambda me: me.%s", what, v.stat)
	case Function:
		if v.NumParams() != 1 {
			return fmt.Errorf("the function that starts %s takes one fighter, as in lambda me: me.hp", what)
		}
	default:
		if err := checkPlain(start); err != nil {
			return fmt.Errorf("%s cannot hold %w", what, err)
		}
	}
	return nil
}

func (d *Declarations) location(c Call) error {
	l := Location{HP: starlark.None, Fells: true, At: c.At}
	if err := c.unpack("name", &l.Name, "hp?", &l.HP, "fells?", &l.Fells); err != nil {
		return err
	}
	pools := 1
	for _, other := range d.Locations {
		if other.Name == l.Name {
			return fmt.Errorf("the location %q is declared twice", l.Name)
		}
		pools = max(pools, other.Pool+1)
	}
	if l.HP != starlark.None {
		l.Pool = pools
	}
	if l.Pool >= engine.MaxPools || len(d.Locations) >= MaxDeclared {
		return fmt.Errorf("too many locations: at most %d can have hit points of their own", engine.MaxPools-1)
	}
	d.Locations = append(d.Locations, l)
	return checkStart("a location's hp", l.HP)
}

func (d *Declarations) assume(c Call) error {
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
			settings[i].At = c.At
		}
		a.Alternatives = append(a.Alternatives, settings)
	}
	d.assumed = append(d.assumed, a)
	return nil
}

// Finish follows the top level. It settles which stats, fields and marks there are.
// A file that only has a check needs no hp.
func (d *Declarations) Finish(file string, onlyChecks bool) error {
	d.declaredStats = len(d.Stats)
	if ParamIndex(d.Stats, "hp") < 0 && onlyChecks {
		p := newParam("hp", "Hit points, which a check does not need")
		p.Type, p.Default, p.Min, p.Max = Whole, Value{1}, 1, 1
		d.Stats = append(d.Stats, p)
	} else if ParamIndex(d.Stats, "hp") < 0 {
		for _, p := range d.Stats {
			if slices.Contains([]string{"hp", "hit_points", "hitpoints", "health", "life"}, configs.Fold(p.Name)) {
				return d.places[p].Errorf("the file has no stat called hp, so nobody could fall. If %s is meant to be it, rename it", p.Name)
			}
		}
		return &configs.Error{Place: configs.Place{File: file}, Message: "the file has no stat called hp, so nobody could fall",
			Notes: []string{`Add a line such as: stat("hp", 10)`}}
	}
	d.file = file
	if err := d.buildWeapons(); err != nil {
		return err
	}
	if err := d.buildDecks(); err != nil {
		return err
	}
	if ParamIndex(d.Stats, "count") < 0 {
		d.Stats = append(d.Stats, countParam("Identical fighters on the side", 1))
	}
	d.index()
	return nil
}
