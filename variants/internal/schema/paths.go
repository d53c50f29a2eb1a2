package schema

import (
	"slices"
	"strings"

	"riposte/configs"
)

// address says where a setting's path leads.
type address struct {
	scope  scope
	owner  int // a side, both, or a weapon
	number int // among the scope's params
	param  *Param
}

type scope int

const (
	statScope   scope = iota
	heldScope         // a field of the weapon that a side holds
	weaponScope       // a field of a named weapon
	optionScope
	fightScope
)

const both = 2

// SideNames are the prefixes of paths, by side.
var SideNames = [...]string{"a", "b", "both"}

func (r *Declarations) index() {
	r.paths, r.order = map[string]address{}, nil
	add := func(prefix string, s scope, owner int, params []*Param) {
		for i, p := range params {
			r.paths[prefix+p.Name] = address{s, owner, i, p}
			r.order = append(r.order, prefix+p.Name)
		}
	}
	for side, name := range SideNames {
		add(name+".", statScope, side, r.Stats)
		if len(r.Weapons) > 0 {
			add(name+".weapon.", heldScope, side, r.Fields)
		}
	}
	for i, w := range r.Weapons {
		add("weapons."+w.Name+".", weaponScope, i, r.Fields)
	}
	add("options.", optionScope, 0, r.Options)
	add("fight.", fightScope, 0, r.Fight)
}

// Paths lists the path of every setting.
func (r *RuleSet) Paths() []string { return slices.Clone(r.order) }

// Param finds a setting, however its path is spelled, and returns the proper spelling too.
func (r *RuleSet) Param(path string, at configs.Place) (string, *Param, error) {
	if a, found := r.paths[path]; found {
		return path, a.param, nil
	}
	if proper, found := configs.Find(path, r.order); found {
		return proper, r.paths[proper].param, nil
	}
	return "", nil, at.Errorf("%s has no setting %q. %s", r.Name, path, r.nearestPath(path))
}

func (r *RuleSet) nearestPath(path string) string {
	// A right name under a wrong or missing prefix is the commonest slip.
	name := configs.Fold(path[strings.LastIndex(path, ".")+1:])
	var namesakes []string
	for _, other := range r.order {
		if configs.Fold(r.paths[other].param.Name) == name {
			namesakes = append(namesakes, other)
		}
	}
	if len(namesakes) > 0 {
		return configs.Suggest(path, namesakes)
	}
	if !strings.Contains(path, ".") {
		for _, prefix := range []string{"both.", "options.", "fight."} {
			if _, near := configs.Nearest(prefix+path, r.order); near {
				return configs.Suggest(prefix+path, r.order)
			}
		}
	}
	if _, near := configs.Nearest(path, r.order); near {
		return configs.Suggest(path, r.order)
	}
	return "`simulate list " + r.Ref + "` shows them all."
}

// Check reads one single-valued setting, and returns it properly spelled.
func (r *RuleSet) Check(s configs.Setting) (configs.Setting, Value, error) {
	path, p, err := r.Param(s.Path, s.At)
	if err != nil {
		return s, Value{}, err
	}
	v, err := p.parse(s.Value)
	if err != nil && configs.Fold(s.Value) == best && r.paths[path].scope == statScope && p.IsTactic() {
		v, err = Value{best}, nil
	}
	if err != nil {
		return s, v, s.At.Errorf("%s %v", path, err)
	}
	return configs.Setting{Path: path, Value: v.String(), At: s.At}, v, nil
}
