package schema

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/engine"
	"riposte/internal/shell"
)

// A cell is one of the values that a fighter, a weapon or the fight has.
type cell struct {
	scope  scope
	number int // among the scope's params
}

type scope int

const (
	statScope      scope = iota
	heldScope            // a field of the weapon that a fighter holds
	targetingScope       // how a fighter chooses its foe
	arrivalScope         // when it comes on
	teamScope            // who is on a side
	countScope           // how many of one named fighter a side has
	conductScope         // how a side takes its decisions
	weaponScope          // a field of a named weapon
	optionScope
	fightScope
	turnsScope
)

func (c cell) isForEncounters() bool {
	return c.scope == targetingScope || c.scope == arrivalScope || c.scope == teamScope || c.scope == turnsScope
}

// An address is where a setting's path leads.
type address struct {
	cell
	side  int // engine.A, engine.B, both or eitherSide
	owner int // a fighter, a weapon or everyone
}

const (
	both       = 2
	eitherSide = 3 // under fighters., and so weaker than both
	everyone   = -1
)

// SideNames are the prefixes of paths, by side.
var SideNames = [...]string{"a", "b", "both", "fighters"}

// A pathList is a set of paths that is short enough to list. Those that name a
// weapon or a fighter are not, and are worked out from their parts.
type pathList struct {
	paths     []string
	addresses []address
	folded    map[string]int
}

// add passes over a path that is taken, which is how a file's own names win.
func (l *pathList) add(path string, a address) {
	if l.folded == nil {
		l.folded = map[string]int{}
	}
	key := configs.Fold(path)
	if _, taken := l.folded[key]; !taken {
		l.folded[key] = len(l.paths)
		l.paths, l.addresses = append(l.paths, path), append(l.addresses, a)
	}
}

func (l *pathList) addAll(prefix string, params []*Param, s scope, side int) {
	for i, p := range params {
		l.add(prefix+p.Name, address{cell{s, i}, side, everyone})
	}
}

func (l *pathList) find(folded string) (string, address, bool) {
	i, found := l.folded[folded]
	if !found {
		return "", address{}, false
	}
	return l.paths[i], l.addresses[i], true
}

// index lists the paths that name no weapon or fighter, and what can follow such a name.
func (d *Declarations) index() {
	d.listed, d.ofFighter, d.ofWeapon = pathList{}, pathList{}, pathList{}
	ofFighter := func(l *pathList, prefix string, side int) {
		l.addAll(prefix, d.Stats, statScope, side)
		l.addAll(prefix+"weapon.", d.Fields, heldScope, side)
		l.addAll(prefix, []*Param{d.targeting}, targetingScope, side)
		l.addAll(prefix, []*Param{arrival}, arrivalScope, side)
	}
	for side, name := range SideNames[:eitherSide] {
		ofFighter(&d.listed, name+".", side)
		d.listed.add(name+".team", address{cell{scope: teamScope}, side, everyone})
		d.listed.add(name+".play", address{playCell, side, everyone})
	}
	d.listed.addAll("options.", d.Options, optionScope, 0)
	d.listed.addAll("fight.", d.Fight, fightScope, 0)
	d.listed.addAll("fight.", []*Param{d.turns}, turnsScope, 0)

	d.ofFighter.add("count", address{cell: cell{scope: countScope}})
	ofFighter(&d.ofFighter, "", 0)
	d.ofWeapon.addAll("", d.Fields, weaponScope, 0)
	d.weaponNumbers = map[string]int{}
	for i, w := range d.Weapons {
		d.weaponNumbers[configs.Fold(w.Name)] = i
	}
}

// locateWhole is locate, for a path that names no part of a value.
func (d *Declarations) locateWhole(path string) (string, address, bool) {
	if i := slices.Index(d.listed.paths, path); i >= 0 { // spares folding the usual case
		return path, d.listed.addresses[i], true
	}
	path = configs.Fold(path)
	if proper, a, found := d.listed.find(path); found {
		return proper, a, true
	}
	head, rest, _ := strings.Cut(path, ".")
	side := slices.Index(SideNames[:], head)
	for name, ending := range cuts(rest) {
		if head == "weapons" {
			field, a, isField := d.ofWeapon.find(ending)
			if i, found := d.weaponNumbers[name]; found && isField {
				a.owner = i
				return "weapons." + d.Weapons[i].Name + "." + field, a, true
			}
		} else if ending, a, isEnding := d.ofFighter.find(ending); isEnding && side >= 0 && (side != eitherSide || a.scope != countScope) {
			if i, found := d.roster.find(name); found {
				a.side, a.owner = side, i
				return head + "." + d.roster.fighters[i].name + "." + ending, a, true
			}
		}
	}
	return "", address{}, false
}

// cuts splits text at each dot in turn, since a name may have dots of its own.
func cuts(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i := range len(text) {
			if text[i] == '.' && !yield(text[:i], text[i+1:]) {
				return
			}
		}
	}
}

func (d *Declarations) paramAt(a address) *Param {
	switch a.scope {
	case statScope:
		return d.Stats[a.number]
	case heldScope, weaponScope:
		return d.Fields[a.number]
	case targetingScope:
		return d.targeting
	case arrivalScope:
		return arrival
	case teamScope:
		return d.roster.team
	case countScope:
		return fighterCount
	case conductScope:
		return playParam
	case optionScope:
		return d.Options[a.number]
	case fightScope:
		return d.Fight[a.number]
	}
	return d.turns
}

// Paths lists the path of every setting, but for targeting and turns where
// there are no named fighters. With a large table there are very many, so
// nothing that is done for each matchup uses it.
func (d *Declarations) Paths() []string {
	all := d.listedWith(d.Weapons, func(a address) bool {
		return (!a.isForEncounters() || len(d.roster.fighters) > 0) && (a.cell != playCell || d.Decides())
	})
	for _, f := range d.roster.fighters {
		for side := range SideNames {
			all = append(all, d.fighterPaths(side, f.name)...)
		}
	}
	return all
}

// isOffered leaves out teams where there is nobody to make one of.
func (d *Declarations) isOffered(a address) bool {
	return a.scope != teamScope || len(d.roster.fighters) > 0
}

// listedWith gives some of the listed paths, with those of some weapons after the sides'.
func (d *Declarations) listedWith(weapons []Weapon, keep func(address) bool) []string {
	var sides, rest []string
	for i, a := range d.listed.addresses {
		if keep(a) && a.scope < weaponScope {
			sides = append(sides, d.listed.paths[i])
		} else if keep(a) {
			rest = append(rest, d.listed.paths[i])
		}
	}
	for _, w := range weapons {
		for _, field := range d.ofWeapon.paths {
			sides = append(sides, "weapons."+w.Name+"."+field)
		}
	}
	return append(sides, rest...)
}

func (d *Declarations) fighterPaths(side int, name string) []string {
	var paths []string
	for i, ending := range d.ofFighter.paths {
		if side != eitherSide || d.ofFighter.addresses[i].scope != countScope {
			paths = append(paths, SideNames[side]+"."+name+"."+ending)
		}
	}
	return paths
}

// Param finds a setting, however its path is spelled, and returns the proper spelling too.
func (r *RuleSet) Param(path string, at configs.Place) (string, *Param, error) {
	proper, a, err := r.find(path, at)
	if err != nil {
		return "", nil, err
	}
	p := a.param
	if p.Type == Plan {
		if own, err := r.planAt(a.address, nil); err == nil {
			p = own
		}
	}
	return proper, p, nil
}

func (r *RuleSet) find(path string, at configs.Place) (string, target, error) {
	proper, a, found := r.locate(path)
	if !found {
		return "", a, at.Errorf("%s has no setting %q. %s", r.Name, path, cmp.Or(r.nearestFilter(path), r.nearestPart(path), r.nearestFighterPath(path), r.nearestPath(path)))
	}
	return proper, a, nil
}

// nearestFighterPath gives advice for a path that seems to name a fighter, or "".
func (r *RuleSet) nearestFighterPath(path string) string {
	folded := configs.Fold(path)
	head, rest, _ := strings.Cut(folded, ".")
	side := slices.Index(SideNames[:], head)
	if side < 0 {
		side, rest = eitherSide, folded
	}
	if i, found := r.roster.find(rest); found && side != eitherSide {
		return fmt.Sprintf("To say how many there are, write %s.%s.count.", head, r.roster.fighters[i].name)
	}
	for name, ending := range cuts(rest) {
		i, found := r.roster.find(name)
		if found && ending == "count" {
			return fmt.Sprintf("Say which side has them, as in b.%s.count.", r.roster.fighters[i].name)
		} else if found {
			return configs.Suggest(SideNames[side]+"."+rest, r.fighterPaths(side, r.roster.fighters[i].name))
		}
	}
	for name, ending := range cuts(rest) {
		_, isHeld := configs.Nearest(name, []string{"weapon"})
		if _, _, isEnding := r.ofFighter.find(ending); isEnding && head == SideNames[side] && (!isHeld || len(r.Weapons) == 0) {
			return fmt.Sprintf("There is no fighter called %q. %s", name, r.roster.suggest(name))
		}
	}
	return ""
}

func (r *RuleSet) nearestPath(path string) string {
	const mostWeapons = 100
	last := strings.LastIndex(path, ".")
	weapons := r.Weapons
	if len(weapons) > mostWeapons {
		_, name, _ := strings.Cut(path[:max(last, 0)], ".")
		near, _ := configs.Nearest(name, Texts(weaponChoices(weapons)))
		weapons = weapons[r.weaponNumbers[configs.Fold(near)]:][:1]
	}
	known := r.listedWith(weapons, r.isOffered)
	// A right name under a wrong or missing prefix is the commonest slip.
	ending := "." + configs.Fold(path[last+1:])
	namesakes := slices.DeleteFunc(slices.Clone(known), func(other string) bool { return !strings.HasSuffix(configs.Fold(other), ending) })
	if len(namesakes) > 0 {
		return configs.Suggest(path, namesakes)
	}
	guesses := []string{path}
	if last < 0 {
		guesses = []string{"both." + path, "options." + path, "fight." + path, path}
	}
	for _, guess := range guesses {
		if _, near := configs.Nearest(guess, known); near {
			return configs.Suggest(guess, known)
		}
	}
	return "`simulate list " + shell.Quote(r.Ref) + "` shows them all."
}

// Check reads one single-valued setting, and returns it properly spelled.
func (r *RuleSet) Check(s configs.Setting) (configs.Setting, Value, error) {
	s, _, v, err := r.check(s)
	return s, v, err
}

func (r *RuleSet) check(s configs.Setting) (configs.Setting, target, Value, error) {
	path, a, err := r.find(s.Path, s.At)
	if err != nil {
		return s, a, Value{}, err
	}
	p := a.param
	v, err := p.parse(s.Value)
	if err != nil && configs.Fold(s.Value) == best && (a.scope == statScope || a.scope == targetingScope) && p.IsTactic() {
		v, err = Value{best}, nil
	}
	if copied := p.checkCopied(s.Value); copied != nil {
		err = copied
	}
	if err == nil && a.scope == teamScope && a.side != engine.B && strings.Contains(v.String(), thenSpelled) && len(r.roster.fightsOf(v)) > 1 {
		err = errors.New(`cannot have "then": a meets each of b's teams in turn, so fights in a row go in b.team`)
	}
	if err != nil {
		return s, a, v, s.At.Errorf("%s %v", path, err)
	}
	return configs.Setting{Path: path, Value: v.String(), At: s.At}, a, v, nil
}
