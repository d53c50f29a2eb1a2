package variants

import (
	"riposte/configs"
	"riposte/variants/internal/schema"
)

type (
	// Value is the value of a setting: a number, true or false, text, none, a list or a record.
	// Values can be compared with ==.
	Value = schema.Value
	// Param describes a setting. Do not change one: rule sets share them.
	Param = schema.Param
	// Type is the kind of value that a setting takes.
	Type = schema.Type
	// Weapon is a row of the weapon table.
	Weapon = schema.Weapon
	// Assumption is something that the rules' author had to guess.
	Assumption = schema.Assumption
)

// The types of setting.
const (
	Whole  = schema.Whole
	Number = schema.Number
	Truth  = schema.Truth
	Text   = schema.Text
	Dice   = schema.Dice
	Plan   = schema.Plan
	Team   = schema.Team
	List   = schema.List
	Record = schema.Record
)

// Paths lists the path of every setting. Targeting and fight.turns can be set
// under any rules, but are listed only where there are named fighters.
func (r *RuleSet) Paths() []string { return r.schema().Paths() }

// Param finds a setting, however its path is spelled, and returns the proper spelling too.
func (r *RuleSet) Param(path string, at configs.Place) (string, *Param, error) {
	return r.schema().Param(path, at)
}

// Check reads one single-valued setting, and returns it properly spelled.
func (r *RuleSet) Check(s configs.Setting) (configs.Setting, Value, error) {
	return r.schema().Check(s)
}

// Expand spells out a setting's values. It knows what "all" stands for, which
// for a plan depends on the settings beside it, and that "Crossbow, heavy" is one weapon.
func (r *RuleSet) Expand(s configs.Setting, beside []configs.Setting) (configs.Axis, error) {
	return r.schema().Expand(s, beside)
}
