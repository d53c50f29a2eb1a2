package schema

import (
	"fmt"
	"maps"
	"slices"

	"riposte/configs"
	"riposte/internal/shell"
)

// A sheet is a weapon or fighter file as it is being applied to a rule set.
type sheet struct {
	*configs.Table
	sheetKind
	rules *RuleSet

	texts       map[string][]string     // the filled cells, by heading
	hasDecimals map[string]bool         // by heading
	columns     map[string]*tableColumn // by heading
	matched     []*tableColumn          // the same, once each
	spare       []configs.Word          // the headings that are no field
	rows        []*tableRow
	named       map[string]*tableRow // by folded name
	numbers     map[string]int       // of the known names, folded
	unnamed     []*configs.Error     // the rows whose names cannot be used
}

type sheetKind struct {
	noun, fieldNoun string
	fields          pathList
	known           []string // the names that the rules have already
	checkName       func(string) error
	hasOther        bool // a table of the other kind goes with it
}

type tableColumn struct {
	field string
	cell  cell
	param *Param
	at    configs.Place
}

type tableRow struct {
	name     string
	at       configs.Place
	number   int // among the known, or -1 if it is new
	cells    []tableCell
	headings map[string]bool // under which it has anything
	isBare   bool            // new, with a name and nothing else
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
		s := &sheet{Table: weapons, rules: &changed,
			sheetKind: sheetKind{"weapon", "field", d.ofWeapon, Texts(weaponChoices(d.Weapons)), checkWeaponName, fighters != nil}}
		if err := s.read(); err != nil {
			return nil, err
		}
		d.addWeapons(s.rows)
	}
	if fighters != nil {
		s := &sheet{Table: fighters, rules: &changed,
			sheetKind: sheetKind{"fighter", "stat", d.ofFighter, d.FighterNames(), checkFighterName, weapons != nil}}
		if err := s.read(); err != nil {
			return nil, err
		}
		d.addFighters(s.rows)
	}
	_, err := changed.Resolve(nil)
	return &changed, err
}

// read gives each cell its value. One that has none, or two, is an error only
// in a fight that needs it, since published tables have dashes and "special".
func (s *sheet) read() error {
	if err := s.matchColumns(); err != nil {
		return err
	}
	s.readRows()
	s.review()
	s.rules.Doubts = slices.Concat(s.rules.Doubts, s.Doubts, s.unnamed[:min(len(s.unnamed), 3)])
	s.sumUp()
	return nil
}

func (s *sheet) readRows() {
	s.named, s.numbers = map[string]*tableRow{}, map[string]int{}
	for i, name := range s.known {
		s.numbers[configs.Fold(name)] = i
	}
	type key struct{ heading, text string }
	parsed := map[key]tableCell{} // a long table says the same few things
	for _, given := range s.Rows {
		row := s.newRow(given.Name, given.At)
		row.isBare = row.number < 0 && len(given.Fields) == 0 && len(s.Columns) > 0 && given.Fault == nil
		for _, field := range given.Fields {
			row.headings[field.Path] = true
			if column := s.columns[field.Path]; column != nil && (field.Value != configs.Null || !s.HasObjects || column.param.Optional) {
				c, isParsed := parsed[key{field.Path, field.Value}]
				if !isParsed {
					c = s.readCell(column, s.withSurePoint(column, field))
					parsed[key{field.Path, field.Value}] = c
				}
				c.at = field.At
				s.fill(row, c)
			}
		}
		if given.Fault != nil {
			row.cells = nil
			for _, column := range s.matched {
				s.refuse(row, column, given.Fault)
			}
		}
		s.rows = append(s.rows, row)
	}
	if s.Separator == ',' {
		s.reviewCommas()
	}
	s.rows = slices.DeleteFunc(s.rows, func(row *tableRow) bool {
		first, isAgain := s.named[configs.Fold(row.name)]
		if err := s.checkName(row.name); err != nil && row.number < 0 {
			s.unnamed = append(s.unnamed, row.at.Errorf("%v. Its row is left out", err))
			return true
		} else if isAgain {
			s.merge(first, row)
		} else {
			s.named[configs.Fold(row.name)] = row
		}
		return isAgain
	})
}

func (s *sheet) newRow(name string, at configs.Place) *tableRow {
	row := &tableRow{name: name, at: at, number: -1, headings: map[string]bool{}}
	if i, exists := s.numbers[configs.Fold(name)]; exists {
		row.name, row.number = s.known[i], i
	} else if sought, found := configs.Find(name, s.rules.soughtNames); found && !slices.Contains(s.rules.soughtNames, name) {
		row.name = sought // so that a row "Troll" passes foe.name == "troll"
	}
	return row
}

// rowNamed adds an empty row if there is none.
func (s *sheet) rowNamed(name string, at configs.Place) *tableRow {
	key := configs.Fold(name)
	if s.named[key] == nil {
		s.named[key] = s.newRow(name, at)
		s.rows = append(s.rows, s.named[key])
	}
	return s.named[key]
}

func (s *sheet) readCell(column *tableColumn, text string) tableCell {
	c := tableCell{tableColumn: column, text: text}
	var err error
	if c.value, c.unit, err = column.param.parseCell(text); err == nil && s.Separator == ';' && column.param.isNumeric() {
		err = configs.CheckPoint(text) // such files come from where even 1.125 may be over a thousand
		if err != nil {
			err = fmt.Errorf("must be a number: %w", err)
		}
	}
	if err != nil {
		c.value = Value{&unreadable{text, configs.Place{}.Errorf("%v", err)}}
	}
	return c
}

// fill puts a cell in its row, which may have one for that field already.
func (s *sheet) fill(row *tableRow, c tableCell) {
	if u, isUnreadable := c.value.of.(*unreadable); isUnreadable {
		if !s.rules.isRead(c.cell) {
			return
		}
		c.value = Value{&unreadable{u.text, c.at.Errorf("%s of %s %s", c.field, row.name, u.err.Message)}}
	}
	if own := row.cellIn(c.tableColumn); own == nil {
		row.cells = append(row.cells, c)
	} else if own.value != c.value {
		e := c.at.Errorf(`%s of %s is in two columns, as %s and %s. Head the one that is not meant "notes"`, c.field, row.name, own.text, c.text)
		e.Flags = "Or, if their headings differ, say which is meant with --columns " + shell.Quote(c.field+"=HEADING") + "."
		s.refuse(row, c.tableColumn, e)
	}
}

// merge takes a second row of one name. What the two agree on can still be used.
func (s *sheet) merge(first, again *tableRow) {
	if len(again.cells) == 0 && len(again.headings) == 0 {
		return
	} else if len(first.cells) == 0 && len(first.headings) == 0 { // it was a heading over its own row
		*first = *again
		return
	}
	maps.Copy(first.headings, again.headings)
	for _, column := range s.matched {
		if a, b := first.cellIn(column), again.cellIn(column); a != b && (a == nil || b == nil || a.value != b.value) {
			s.refuse(first, column, again.at.Errorf("the %s %q is given twice, first on line %d, and its %s is not the same. "+
				"Rename one of them, or remove it", s.noun, first.name, first.at.Line, column.field))
		}
	}
}

// refuse makes a row's cell an error in any fight that needs it. An earlier reason stands.
func (s *sheet) refuse(row *tableRow, column *tableColumn, why *configs.Error) {
	if !s.rules.isRead(column.cell) {
		return
	}
	if row.cellIn(column) == nil {
		row.cells = append(row.cells, tableCell{tableColumn: column, text: "?", at: why.Place})
	}
	if c := row.cellIn(column); c.value.fault() == nil {
		c.value = Value{&unreadable{c.text, why}}
	}
}

func (row *tableRow) cellIn(column *tableColumn) *tableCell {
	for i := range row.cells {
		if row.cells[i].cell == column.cell {
			return &row.cells[i]
		}
	}
	return nil
}

// fault returns the first reason to refuse one of the row's cells, or nil.
func (row *tableRow) fault() *configs.Error {
	for _, c := range row.cells {
		if e, isFaulty := c.value.fault().(*configs.Error); isFaulty {
			return e
		}
	}
	return nil
}

func (d *Declarations) defaultWeapon() Weapon {
	return d.Weapons[d.weaponNumbers[configs.Fold(d.Stats[ParamIndex(d.Stats, "weapon")].Default.String())]]
}

func (d *Declarations) addWeapons(rows []*tableRow) {
	stat := ParamIndex(d.Stats, "weapon")
	chooser := *d.Stats[stat]
	chooser.Choices, chooser.unlisted = slices.Clone(chooser.Choices), slices.Clone(chooser.unlisted)
	model := d.defaultWeapon()
	d.Weapons = slices.Clone(d.Weapons)
	for _, row := range rows {
		if row.number < 0 {
			row.number, d.Weapons = len(d.Weapons), append(d.Weapons, Weapon{row.name, model.Values})
			if !row.isBare && row.fault() == nil {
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

func (d *Declarations) addFighters(rows []*tableRow) {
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
