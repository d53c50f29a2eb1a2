package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"riposte/configs"
)

// A fighter is a name for some values. The rest follow the stats' defaults.
type fighter struct {
	name     string
	declared map[cell]Value // by fighter(...)
	filed    map[cell]Value // by a fighter file
	isBare   bool           // its row has a name and nothing else
}

// A roster is the fighters that teams can be made of.
type roster struct {
	fighters []fighter
	numbers  map[string]int // by folded name
	team     *Param         // the setting that chooses from them
	hasPlus  bool           // some name has a + in it
}

func newRoster(fighters []fighter) *roster {
	r := &roster{fighters: fighters, numbers: map[string]int{}, team: newParam("team", "Who is on the side, in order")}
	r.team.Type, r.team.Optional, r.team.roster = Team, true, r
	for i, f := range fighters {
		r.numbers[configs.Fold(f.name)] = i
		r.hasPlus = r.hasPlus || strings.Contains(f.name, "+")
		if !f.isBare && f.fault() == nil {
			r.team.usual = append(r.team.usual, Value{f.name})
		}
	}
	return r
}

// fault returns the first reason to refuse a cell of the fighter's row, or nil.
func (f fighter) fault() (first *configs.Error) {
	for _, v := range f.filed {
		e, isFaulty := v.fault().(*configs.Error)
		if isFaulty && (first == nil || e.Error() < first.Error()) {
			first = e
		}
	}
	return first
}

// noneUsable explains why "all" stands for nobody, though there are fighters.
func (r *roster) noneUsable(at configs.Place) error {
	e := at.Errorf(`no row of the fighter file can be used, so "all" stands for nobody`)
	e.Notes = []string{fmt.Sprintf("%s has nothing but a name.", r.fighters[0].name)}
	if i := slices.IndexFunc(r.fighters, func(f fighter) bool { return !f.isBare }); i >= 0 {
		fault := r.fighters[i].fault()
		e.Notes, e.Flags = []string{fault.Place.String() + ": " + fault.Message}, fault.Flags
	}
	return e
}

// plurals pairs the ending of a plural with that of its singular.
var plurals = [][2]string{
	{"s", ""}, {"es", ""}, {"ies", "y"}, {"ves", "f"}, {"ves", "fe"}, {"men", "man"}, {"i", "us"}, {"ae", "a"},
	{"ice", "ouse"}, {"eese", "oose"}, {"ren", ""}, {"en", ""},
}

// find takes a fighter's name, or its plural, in any spelling that folds to it.
func (r *roster) find(name string) (int, bool) {
	name = configs.Fold(name)
	if i, found := r.numbers[name]; found || len(name) > 2*maxNameLength {
		return i, found
	}
	// Any word may be the plural one, as in men-at-arms.
	for end := len(name); end > 0; end = strings.LastIndexAny(name[:end], "_,") {
		for _, endings := range plurals {
			if stem, isPlural := strings.CutSuffix(name[:end], endings[0]); isPlural && len(stem)+len(endings[1]) > 1 {
				if i, found := r.numbers[stem+endings[1]+name[end:]]; found {
					return i, true
				}
			}
		}
	}
	return 0, false
}

func (r *roster) suggest(name string) string {
	return cmp.Or(configs.Suggest(name, r.names()), "The rules have no named fighters: declare some with fighter(...), or give a fighter file.")
}

func (r *roster) names() []string {
	names := make([]string, len(r.fighters))
	for i, f := range r.fighters {
		names[i] = f.name
	}
	return names
}

// FighterNames lists the named fighters: the rule file's, then a fighter file's.
func (d *Declarations) FighterNames() []string { return d.roster.names() }

const maxNameLength = 200

func checkFighterName(name string) error {
	switch {
	case slices.Contains([]string{"", "all", best, "none"}, configs.Fold(name)), thenWord.MatchString(name):
		return fmt.Errorf(`%q cannot name a fighter, since all, best, none and then have other meanings in a team`, name)
	case len(name) > maxNameLength || strings.Contains(name, "=") || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("%.40q cannot name a fighter: use at most %d characters, with no =", name, maxNameLength)
	}
	return nil
}

func (d *Declarations) fighter(c Call) error {
	row, err := readRow(c, d.fighterRows, `stats that are each named, as in fighter("ogre", hp = 30)`)
	row.name = strings.TrimSpace(row.name)
	d.fighterRows = append(d.fighterRows, row)
	return cmp.Or(err, checkFighterName(row.name))
}

// buildRoster checks each fighter(...) against the stats, once their types are known.
func (d *Declarations) buildRoster() error {
	var fighters []fighter
	for _, row := range d.fighterRows {
		f := fighter{name: row.name, declared: map[cell]Value{}}
		for i, stat := range row.fields {
			_, a, found := d.ofFighter.find(configs.Fold(stat))
			switch {
			case found && a.scope == countScope:
				return row.at.Errorf("how many there are belongs to the team, not the fighter: write it as in b.team=4x%s", row.name)
			case !found && slices.ContainsFunc(d.Marks, func(m Mark) bool { return m.Name == stat }):
				return row.at.Errorf("%s is a mark, and a fighter is given only stats. Declare a stat for it, and start the mark with lambda me: me.that_stat", stat)
			case !found && stat == "plan":
				return row.at.Errorf(`this file declares no plan for %s to differ from. Give the usual one first, as in plan("attack", ["attack"])`, row.name)
			case !found:
				return row.at.Errorf("fighters have no stat %q. %s", stat, configs.Suggest(stat, d.ofFighter.paths[1:]))
			}
			if err := d.paramAt(a).conform(row.values[i : i+1]); err != nil {
				return row.at.Errorf("%s's %v", row.name, err)
			}
			f.declared[a.cell] = row.values[i]
		}
		fighters = append(fighters, f)
	}
	d.roster = newRoster(fighters)
	return nil
}

// Fighter is a named fighter as it is on neither side, with no settings.
type Fighter struct {
	Name  string
	Stats []Value // one for each of the rule set's Stats
	Err   error   // why it cannot fight as it is, such as a cell that could not be read
}

// Fighters lists the named fighters with their stats worked out.
func (r *RuleSet) Fighters() []Fighter {
	m := r.newMatchup()
	all := make([]Fighter, len(r.roster.fighters))
	for i, f := range r.roster.fighters {
		settled, err := m.settle(eitherSide, i, 1)
		all[i] = Fighter{f.name, settled.Stats, cmp.Or(err, settled.fault)}
	}
	return all
}
