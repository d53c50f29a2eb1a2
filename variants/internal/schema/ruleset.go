package schema

import "riposte/configs"

// RuleSet is a file's declarations under the name that messages give them,
// with any weapon or fighter file applied. It is safe for concurrent use.
type RuleSet struct {
	Name string // as in "roll-over has no setting ..."
	Ref  string // as typed in a command
	*Declarations
	// Reads reports whether the file may read a stat, field or option of some name.
	Reads func(name string) bool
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

// Assumptions lists the settings that have alternatives, then what the file assumes in words.
func (d *Declarations) Assumptions() []Assumption {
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
	add("options.", d.Options)
	add("both.", d.Stats)
	add("both.weapon.", d.Fields)
	return append(all, d.assumed...)
}
