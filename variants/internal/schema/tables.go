package schema

import (
	"errors"
	"maps"
	"slices"

	"riposte/configs"
)

// A sheet is a weapon or fighter file as it is being applied to a rule set.
type sheet struct {
	*configs.Table
	rules           *RuleSet
	noun, fieldNoun string
	fields          pathList
	known           []string // the names that the rules have already
	hasOther        bool     // a table of the other kind goes with it

	columns map[string]*tableColumn // by heading
	rows    []tableRow
}

type tableColumn struct {
	field string
	cell  cell
	param *Param
	at    configs.Place
}

type tableRow struct {
	name   string
	at     configs.Place
	number int // among the known, or -1 if it is new
	cells  []tableCell
	isBare bool // new, with a name and nothing else
}

type tableCell struct {
	*tableColumn
	text, unit string
	at         configs.Place
	value      Value
}

func (s *sheet) doubt(at configs.Place, format string, args ...any) *configs.Error {
	e := at.Errorf(format, args...)
	s.rules.Doubts = append(s.rules.Doubts, e)
	return e
}

// WithTables returns the rule set with a weapon file and a fighter file applied. Either may be nil.
func (r *RuleSet) WithTables(weapons, fighters *configs.Table) (*RuleSet, error) {
	d, changed := *r.Declarations, *r
	d.Doubts, changed.Declarations = slices.Clone(d.Doubts), &d
	if weapons != nil {
		if len(d.Weapons) == 0 {
			return nil, configs.Place{File: weapons.Path}.Errorf("%s has no weapons for this file to change", r.Name)
		}
		s := &sheet{Table: weapons, rules: &changed, noun: "weapon", fieldNoun: "field", fields: d.ofWeapon, known: Texts(weaponChoices(d.Weapons)), hasOther: fighters != nil}
		if err := s.read(checkWeaponName); err != nil {
			return nil, err
		}
		d.addWeapons(s.rows)
	}
	if fighters != nil {
		s := &sheet{Table: fighters, rules: &changed, noun: "fighter", fieldNoun: "stat", fields: d.ofFighter, known: d.FighterNames(), hasOther: weapons != nil}
		if err := s.read(checkFighterName); err != nil {
			return nil, err
		}
		d.addFighters(s.rows)
	}
	_, err := changed.Resolve(nil)
	return &changed, err
}

// read gives each cell its value. One that has none is an error only in a
// fight that needs it, since published tables have dashes and "special".
func (s *sheet) read(checkName func(string) error) error {
	s.columns, s.rules.Doubts = map[string]*tableColumn{}, append(s.rules.Doubts, s.Doubts...)
	problems := []error{s.matchColumns()}
	numbers := map[string]int{}
	for i, name := range s.known {
		numbers[configs.Fold(name)] = i
	}
	type key struct {
		column *tableColumn
		text   string
	}
	parsed := map[key]tableCell{} // a long table says the same few things
	for _, given := range s.Rows {
		row := tableRow{name: given.Name, at: given.At, number: -1}
		if i, exists := numbers[configs.Fold(given.Name)]; exists {
			row.name, row.number = s.known[i], i
		} else if err := checkName(row.name); err != nil {
			problems = append(problems, row.at.Errorf("%v", err))
		}
		row.isBare = row.number < 0 && len(given.Fields) == 0 && len(s.Columns) > 0
		for _, field := range given.Fields {
			column := s.columns[field.Path]
			if column == nil {
				continue
			}
			c, isParsed := parsed[key{column, field.Value}]
			if !isParsed {
				c = s.readCell(column, field.Value)
				parsed[key{column, field.Value}] = c
			}
			c.at = field.At
			if u, isUnreadable := c.value.of.(*unreadable); isUnreadable {
				c.value = Value{&unreadable{u.text, c.at.Errorf("%s of %s %s", c.field, row.name, u.err.Message)}}
			}
			if c.value.fault() == nil || s.rules.isRead(column.cell) {
				row.cells = append(row.cells, c)
			}
		}
		s.rows = append(s.rows, row)
	}
	s.review()
	return errors.Join(problems...)
}

func (s *sheet) readCell(column *tableColumn, text string) tableCell {
	c := tableCell{tableColumn: column, text: text}
	var err error
	if c.value, c.unit, err = column.param.parseCell(text); err != nil {
		c.value = Value{&unreadable{text, configs.Place{}.Errorf("%v", err)}}
	}
	return c
}

func (row tableRow) isSound() bool {
	return !row.isBare && !slices.ContainsFunc(row.cells, func(c tableCell) bool { return c.value.fault() != nil })
}

func (d *Declarations) addWeapons(rows []tableRow) {
	stat := ParamIndex(d.Stats, "weapon")
	chooser := *d.Stats[stat]
	chooser.Choices, chooser.unlisted = slices.Clone(chooser.Choices), slices.Clone(chooser.unlisted)
	model := d.Weapons[d.weaponNumbers[configs.Fold(chooser.Default.String())]]
	d.Weapons = slices.Clone(d.Weapons)
	for _, row := range rows {
		if row.number < 0 {
			row.number, d.Weapons = len(d.Weapons), append(d.Weapons, Weapon{row.name, model.Values})
			if row.isSound() {
				chooser.Choices = append(chooser.Choices, Value{row.name})
			} else {
				chooser.unlisted = append(chooser.unlisted, Value{row.name})
			}
		}
		w := &d.Weapons[row.number]
		w.Values = slices.Clone(w.Values)
		for _, c := range row.cells {
			w.Values[c.cell.number] = c.value
		}
	}
	d.Stats = slices.Clone(d.Stats)
	d.Stats[stat] = &chooser
	d.index()
}

// OfferedWeapons leaves out a weapon file's rows that are bare or cannot be read.
func (d *Declarations) OfferedWeapons() []Weapon {
	if len(d.Weapons) == 0 {
		return nil
	}
	var offered []Weapon
	for _, name := range d.Stats[ParamIndex(d.Stats, "weapon")].Choices {
		offered = append(offered, d.Weapons[d.weaponNumbers[configs.Fold(name.String())]])
	}
	return offered
}

func (d *Declarations) addFighters(rows []tableRow) {
	fighters := slices.Clone(d.roster.fighters)
	for _, row := range rows {
		if row.number < 0 {
			row.number, fighters = len(fighters), append(fighters, fighter{name: row.name, isBare: row.isBare})
		}
		filed := map[cell]Value{}
		maps.Copy(filed, fighters[row.number].filed)
		for _, c := range row.cells {
			filed[c.cell] = c.value
		}
		fighters[row.number].filed = filed
	}
	d.roster = newRoster(fighters)
}
