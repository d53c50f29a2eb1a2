package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/variants/dice"
)

// review finds the cells that can be read, but may not mean what they would
// be read as. Each becomes a fault, which refuses the fights that need it.
func (s *sheet) review() {
	for _, column := range s.matched {
		s.reviewEmpty(column)
		s.reviewDates(column)
		s.reviewUnits(column)
	}
	s.reviewSpare()
	s.reviewOthers()
	s.reviewNames()
}

// isVital is for what nobody would leave to a default.
func (c *tableColumn) isVital() bool {
	return !c.param.Optional && (c.param.Type == Dice || c.field == "hp" || c.field == "damage")
}

// follows reports that a row gives something from which a column's value is worked out.
func (s *sheet) follows(row *tableRow, column *tableColumn) bool {
	leaders := []string{"weapon"}
	if column.cell.scope != heldScope {
		leaders = append([]string{column.param.SameAs}, column.param.Follows...)
	}
	return slices.ContainsFunc(leaders, func(name string) bool {
		i := ParamIndex(s.rules.Stats, name)
		leader := &tableColumn{cell: cell{statScope, i}}
		if i < 0 || leader.cell == column.cell {
			return false
		}
		leader.param = s.rules.Stats[i]
		return row.cellIn(leader) != nil || s.follows(row, leader)
	})
}

// reviewEmpty finds new rows that lack what is vital, or what nearly all the others have.
func (s *sheet) reviewEmpty(column *tableColumn) {
	var empty []*tableRow
	filled := 0
	for _, row := range s.rows {
		if row.cellIn(column) != nil {
			filled++
		} else if row.number < 0 && !row.isBare {
			empty = append(empty, row)
		}
	}
	p, usual := column.param, s.usual(column)
	isNothing := slices.Contains([]string{"0", "false", "none", "nothing", "", "[]", "{}"}, usual.String()) // as an empty cell says
	if column.isVital() {
		empty = s.rows
	} else if filled < 9*len(empty) || isNothing || p.Optional || p.Derived || p.SameAs != "" || column.cell.scope == heldScope || p == arrival {
		return
	}
	for _, row := range empty {
		if row.number < 0 && row.cellIn(column) == nil && !s.follows(row, column) {
			s.refuse(row, column, row.at.Errorf("%s has no %s: fill the cell in, with %s if the default is meant", row.name, column.field, usual))
		}
	}
}

// usual is what a new row has where it says nothing.
func (s *sheet) usual(column *tableColumn) Value {
	if column.cell.scope == weaponScope || column.cell.scope == heldScope {
		return s.rules.defaultWeapon().Values[column.cell.number]
	}
	return column.param.Default
}

// sizeOfValue is a number, or the mean of dice.
func sizeOfValue(p *Param, v Value) (float64, bool) {
	if text, isText := v.of.(string); isText && p.Type == Dice {
		if d, err := dice.Parse(text); err == nil {
			return d.Mean(), true
		}
	}
	return v.Number()
}

// sizes lists what the rule file has in a column, and some of the rows.
func (s *sheet) sizes(column *tableColumn, counts func(*tableRow, *tableCell) bool) (sizes []float64) {
	values := map[Value]bool{column.param.Default: true}
	for _, v := range column.param.Grid {
		values[v] = true
	}
	if column.cell.scope == weaponScope || column.cell.scope == heldScope {
		for _, w := range s.rules.Weapons {
			values[w.Values[column.cell.number]] = true
		}
	}
	for _, f := range s.rules.roster.fighters {
		values[f.declared[column.cell]] = true
	}
	for _, row := range s.rows {
		if c := row.cellIn(column); c != nil && counts(row, c) {
			values[c.value] = true
		}
	}
	for v := range values {
		if size, ok := sizeOfValue(column.param, v); ok {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// reviewDates finds the serial numbers of dates, in a column that has nothing else near them in size.
func (s *sheet) reviewDates(column *tableColumn) {
	const nearDates = 10_000
	isSerial := func(c *tableCell) bool { return c != nil && isDateSerial(c.text) && c.value.fault() == nil }
	if column.param.Type == Text || s.HasObjects || !slices.ContainsFunc(s.rows, func(row *tableRow) bool { return isSerial(row.cellIn(column)) }) {
		return
	}
	others := s.sizes(column, func(_ *tableRow, c *tableCell) bool { return !isSerial(c) })
	if slices.ContainsFunc(others, func(size float64) bool { return size >= nearDates }) {
		return
	}
	for _, row := range s.rows {
		if c := row.cellIn(column); isSerial(c) {
			s.refuse(row, column, c.at.Errorf("%s of %s %v", c.field, row.name, column.param.dateSerialError(c.text)))
		}
	}
}

var unitSpellings = map[string]string{"feet": "ft", "foot": "ft", "pound": "lb", "point": "pt", "hit_point": "hp"}

// reviewUnits finds "5 sp" in a column that is mostly in gp.
func (s *sheet) reviewUnits(column *tableColumn) {
	unitOf := func(c *tableCell) string {
		unit := strings.TrimSuffix(c.unit, "s")
		return cmp.Or(unitSpellings[unit], unit)
	}
	var usual tableCell
	counts := map[string]int{}
	for _, row := range s.rows {
		if c := row.cellIn(column); c != nil && c.unit != "" {
			if counts[unitOf(c)]++; counts[unitOf(c)] > counts[unitOf(&usual)] {
				usual = *c
			}
		}
	}
	for _, row := range s.rows {
		if c := row.cellIn(column); c != nil && c.unit != "" && unitOf(c) != unitOf(&usual) {
			s.refuse(row, column, c.at.Errorf("%s of %s is %q, but line %d has %q. Write the whole column in one unit, "+
				"or put the words in brackets if they are only a remark", c.field, row.name, c.text, usual.at.Line, usual.text))
		}
	}
}

// reviewOthers finds the rule file's own weapons or fighters that are changed only on a sheet which is not read.
func (s *sheet) reviewOthers() {
	for _, table := range s.Others {
		other := &sheet{Table: table, rules: s.rules, sheetKind: s.sheetKind}
		_ = other.matchColumns() // the user's headings need not be on this sheet
		other.readRows()
		for _, theirs := range other.rows {
			if theirs.number < 0 || s.named[configs.Fold(theirs.name)] != nil {
				continue
			}
			e := theirs.at.Errorf("%s is changed here, but only the sheet %q is read. Give the file as %q or %q",
				theirs.name, s.Sheet, s.Path+"#"+s.Sheet, s.Path+"#"+table.Sheet)
			for _, c := range theirs.cells {
				s.refuse(s.rowNamed(theirs.name, theirs.at), c.tableColumn, e)
			}
		}
	}
}

// reviewNames finds a new row that may have been meant to change an old one, which has no row of its own.
func (s *sheet) reviewNames() {
	for _, old := range s.known {
		if s.named[configs.Fold(old)] != nil {
			continue
		}
		i := slices.IndexFunc(s.rows, func(row *tableRow) bool {
			return row.number < 0 && len(row.cells) > 0 && max(len(old)-len(row.name), len(row.name)-len(old)) <= 2 && IsSlip(row.name, old)
		})
		if i < 0 {
			continue
		}
		slip := s.rows[i]
		e := slip.at.Errorf("%q may be a new %s, or a slip for %q. Write %[3]q to change that one, "+
			"or add a row with only %[3]q in it to keep both", slip.name, s.noun, old)
		for _, c := range slip.cells {
			s.refuse(s.rowNamed(old, slip.at), c.tableColumn, e)
		}
	}
}

// sumUp says what was left out. Each kind gets one note, at its first place, however long the table is.
func (s *sheet) sumUp() {
	var passed, unread []string
	for _, heading := range s.spare {
		passed = append(passed, heading.Text)
	}
	if passed != nil && !s.HasObjects { // such files are made for other programs, and have much that is not for us
		s.doubt(s.spare[0].At, "%s passed over, as the %ss of %s have no such %s: %s.",
			countOfThings(len(passed), "column is", "columns are"), s.noun, s.rules.Name, s.fieldNoun, someOf(passed, 12),
		).Flags = "If the rules have it by another name, say so with --columns FIELD=HEADING."
	}
	var first configs.Place
	for _, column := range s.matched {
		if !s.rules.isRead(column.cell) {
			unread, first = append(unread, column.field), cmp.Or(first, column.at)
		}
	}
	if unread != nil {
		s.doubt(first, "no rule of %s reads %s, so %s no fight",
			s.rules.Name, someOf(unread, 12), countOfThings(len(unread), "column changes", "columns change"))
	}
	var bare, faulty []*tableRow
	for _, row := range s.rows {
		if row.isBare {
			bare = append(bare, row)
		} else if row.fault() != nil {
			faulty = append(faulty, row)
		}
	}
	if bare != nil {
		s.doubt(bare[0].at, `%q has nothing but a name, so it looks like a heading or a note, and "all" leaves it out. `+
			`Remove its row, or fill it in if it is a %s.%s`, bare[0].name, s.noun, likewise(bare))
	}
	if faulty != nil {
		summary := faulty[0].fault()
		summary.Notes = []string{fmt.Sprintf(`In all, %s a fault: %s. Only a fight that needs such a cell is refused, `+
			`and "all" leaves out a new %s that has one.`, countOfThings(len(faulty), "row has", "rows have"), someOf(namesOf(faulty), 6), s.noun)}
		s.rules.Doubts = append(s.rules.Doubts, summary)
	}
}

func namesOf(rows []*tableRow) (names []string) {
	for _, row := range rows {
		names = append(names, row.name)
	}
	return names
}

// likewise ends a note about one row by naming the others that it holds for.
func likewise(rows []*tableRow) string {
	if len(rows) == 1 {
		return ""
	}
	return " Likewise for " + someOf(namesOf(rows[1:]), 5) + "."
}
