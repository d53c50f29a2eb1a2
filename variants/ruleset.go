package variants

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"riposte/configs"
)

// RuleSet is a loaded rule file. It is safe for concurrent use.
type RuleSet struct {
	Name string // the built-in name, or the file's name without .star
	Ref  string // what was given to Load
	Doc  string // the file's opening string

	// Stats, Options, Fields and Fight are the settings, in the order declared.
	Stats, Options, Fields, Fight []*Param
	Weapons                       []Weapon

	// Events lists what the file counts by a name written in it.
	Events []string
	// OpenEvents says that the file also works out event names as it goes.
	OpenEvents bool

	program *program
	doubts  []*configs.Error // about a weapon file
	paths   map[string]address
	order   []string // of paths
}

// Weapon is a row of the weapon table.
type Weapon struct {
	Name   string
	Values []Value // one for each of the rule set's Fields
}

// Assumption is something that the rules' author had to guess.
type Assumption struct {
	Text string
	Path string // the setting that holds it, if one does
	// Alternatives are the other readings, each as the settings that select it.
	Alternatives [][]configs.Setting
}

// Load reads a built-in rule set by name, or a .star file by path.
func Load(ref string) (*RuleSet, error) {
	names := AllNames()
	if name, found := configs.Find(ref, names); found {
		text, _ := Source(name)
		rules, err := Parse(name+".star", string(text))
		if err == nil {
			rules.Ref = name
		}
		return rules, err
	}
	if !strings.EqualFold(filepath.Ext(ref), ".star") {
		if _, err := os.Stat(ref + ".star"); err == nil {
			names = append(names, ref+".star")
		}
		return nil, configs.Place{}.Errorf("there is no rule set called %q. %s A file of your own must end in .star.", ref, configs.Suggest(ref, names))
	}
	text, err := configs.ReadText(ref)
	if err != nil {
		return nil, err
	}
	return Parse(ref, text)
}

// Parse reads the text of a rule file.
func Parse(file, text string) (*RuleSet, error) {
	p, err := compile(file, text)
	if err != nil {
		return nil, err
	}
	d := p.declared
	r := &RuleSet{
		Name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), Ref: file, Doc: p.doc,
		Stats: d.stats, Options: d.options, Fields: d.fields, Fight: fightParams(), Weapons: d.weapons,
		Events: p.events, OpenEvents: p.openEvents, program: p,
	}
	r.index()
	for _, a := range d.assumptions {
		for _, settings := range a.Alternatives {
			if _, err := r.Resolve(settings); err != nil {
				return nil, p.explain(err)
			}
		}
	}
	return r, nil
}

// Doubts lists lines of the rule file, or of a weapon file, that work but probably do not do what was meant.
func (r *RuleSet) Doubts() []*configs.Error { return slices.Concat(r.program.doubts, r.doubts) }

// Mentions reports whether some text appears in the file as a string.
func (r *RuleSet) Mentions(text string) bool { return r.program.literals[text] }

// Assumptions lists the settings that have alternatives, then what the file assumes in words.
func (r *RuleSet) Assumptions() []Assumption {
	var all []Assumption
	add := func(prefix string, params []*Param) {
		for _, p := range params {
			if !p.Assumed {
				continue
			}
			a := Assumption{Text: p.Help, Path: prefix + p.Name}
			for _, v := range p.Alternatives {
				a.Alternatives = append(a.Alternatives, []configs.Setting{{Path: a.Path, Value: v.String()}})
			}
			all = append(all, a)
		}
	}
	add("options.", r.Options)
	add("both.", r.Stats)
	add("both.weapon.", r.Fields)
	return append(all, r.program.declared.assumptions...)
}

// GridStat returns the first stat with a grid, which the standard report varies, or nil.
func (r *RuleSet) GridStat() *Param {
	if i := slices.IndexFunc(r.Stats, func(p *Param) bool { return len(p.Grid) > 0 }); i >= 0 {
		return r.Stats[i]
	}
	return nil
}

// Followers lists the stats that are the same as a stat unless they are set.
func (r *RuleSet) Followers(stat string) []string {
	var names []string
	for _, p := range r.Stats {
		if p.SameAs == stat || slices.Contains(names, p.SameAs) {
			names = append(names, p.Name)
		}
	}
	return names
}

// Forgetful returns the same rules, working out every table afresh. It is
// there to check that remembering changes nothing.
func (r *RuleSet) Forgetful() *RuleSet {
	twin, p := *r, *r.program
	p.memo = nil
	twin.program = &p
	return &twin
}
