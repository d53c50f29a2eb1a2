package variants

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/variants/internal/host"
	"riposte/variants/internal/schema"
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

	program  *host.Program
	declared *schema.Declarations // the program's, with any tables applied
	tables   configs.TableFiles
	bestiary *configs.Table // the fighter file, as it was read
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
	p, err := host.Compile(file, text)
	if err == nil && !p.OpenEvents {
		err = p.Declared.Roles.Check(p.Events)
	}
	if err != nil {
		return nil, err
	}
	r := RuleSet{
		Name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), Ref: file, Doc: p.Doc,
		Events: p.Events, OpenEvents: p.OpenEvents, program: p,
	}.declaring(p.Declared)
	return r, nil
}

// declaring returns a copy of the rule set that shows other declarations.
func (r RuleSet) declaring(d *schema.Declarations) *RuleSet {
	r.declared, r.Stats, r.Options, r.Fields, r.Fight, r.Weapons = d, d.Stats, d.Options, d.Fields, d.Fight, d.OfferedWeapons()
	return &r
}

// schema is made afresh, since callers may rename a rule set.
func (r *RuleSet) schema() *schema.RuleSet {
	return &schema.RuleSet{Name: r.Name, Ref: r.Ref, Declarations: r.declared, Reads: r.program.Reads}
}

// Doubts lists what was passed over in its weapon and fighter files.
func (r *RuleSet) Doubts() []*configs.Error { return slices.Clone(r.declared.Doubts) }

// Mentions reports whether some text appears in the file as a string.
func (r *RuleSet) Mentions(text string) bool { return r.program.Literals[text] }

// Assumptions lists the settings that have alternatives, then what the file assumes in words.
func (r *RuleSet) Assumptions() []Assumption { return r.declared.Assumptions() }

// GridStat returns the first stat with a grid, which the standard report varies, or nil.
func (r *RuleSet) GridStat() *Param {
	if i := slices.IndexFunc(r.Stats, func(p *Param) bool { return len(p.Grid) > 0 }); i >= 0 {
		return r.Stats[i]
	}
	return nil
}

// Followers lists the stats that are the same as a stat, or worked out from it, unless they are set.
func (r *RuleSet) Followers(stat string) []string {
	var names []string
	isLeader := func(name string) bool { return name == stat || slices.Contains(names, name) }
	for _, p := range r.Stats {
		if isLeader(p.SameAs) || slices.ContainsFunc(p.Follows, isLeader) {
			names = append(names, p.Name)
		}
	}
	return names
}

// HasPayoff reports that the file says what the end of a fight is worth.
func (r *RuleSet) HasPayoff() bool { return r.program.Hooks["payoff"] != nil }

// Decision is one that a file writes, with the options that are written out.
type Decision = schema.Decision

// Decisions lists those whose names are written out.
func (r *RuleSet) Decisions() []Decision { return r.declared.Decisions.Known }

// Decides reports that the file has choose or choose_at_once.
func (r *RuleSet) Decides() bool { return r.declared.Decides() }
