package variants

import (
	"cmp"
	"slices"

	"riposte/configs"
)

// LoadWith is [Load], with weapon and fighter files applied.
func LoadWith(ref string, files configs.TableFiles) (*RuleSet, error) {
	rules, err := Load(ref)
	if err != nil || files == (configs.TableFiles{}) {
		return rules, err
	}
	tables, err := files.Load()
	if err != nil {
		return nil, err
	}
	return rules.WithTables(tables)
}

// WithTables returns the rule set with the rows of a weapon file and a fighter file applied.
func (r *RuleSet) WithTables(tables *configs.Tables) (*RuleSet, error) {
	changed, err := r.schema().WithTables(tables.Weapons, tables.Fighters)
	if err != nil {
		return nil, err
	}
	rules := r.declaring(changed.Declarations)
	rules.tables, rules.bestiary = tables.Files, cmp.Or(tables.Fighters, r.bestiary)
	return rules, nil
}

// TableFiles names the weapon and fighter files that were applied.
func (r *RuleSet) TableFiles() configs.TableFiles { return r.tables }

// FighterColumns returns the text of the fighter file's cells that are not empty,
// by folded heading and then folded name. It has the columns that are no stat, too.
func (r *RuleSet) FighterColumns() map[string]map[string]string {
	columns := map[string]map[string]string{}
	if r.bestiary == nil {
		return columns
	}
	for _, heading := range r.bestiary.Columns {
		columns[heading.Text] = map[string]string{}
	}
	for _, row := range r.bestiary.Rows {
		for _, cell := range row.Fields {
			texts, name := columns[cell.Path], configs.Fold(row.Name)
			if first, isAgain := texts[name]; isAgain && first != cell.Value {
				cell.Value = first + " or " + cell.Value // which is no number
			}
			texts[name] = cell.Value
		}
	}
	return columns
}

// IsSpareColumn reports that a name heads a column of the fighter file, and is no stat.
func (r *RuleSet) IsSpareColumn(name string) bool {
	name = configs.Fold(name)
	_, isColumn := r.FighterColumns()[name]
	return isColumn && !slices.ContainsFunc(r.Stats, func(p *Param) bool { return configs.Fold(p.Name) == name })
}
