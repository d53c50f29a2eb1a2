package schema

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"riposte/configs"
	"riposte/variants/dice"
)

// review warns of what a table probably does not mean. Each kind of slip gets
// one warning, at its first place, however long the table is.
func (s *sheet) review() {
	s.reviewNames()
	s.reviewUnreadable()
	s.reviewEmpty()
	var unread []string
	var first configs.Place
	for _, heading := range s.Columns {
		if column := s.columns[heading.Text]; column != nil {
			s.reviewSizes(column)
			s.reviewUnits(column)
			if !s.rules.isRead(column.cell) {
				unread, first = append(unread, column.field), cmp.Or(first, column.at)
			}
		}
	}
	if len(unread) > 0 {
		s.doubt(first, "no rule of %s reads %s, so %s no fight", s.rules.Name, someOf(unread, 12), countOfThings(len(unread), "column changes", "columns change"))
	}
	if s.Commas {
		s.reviewCommas()
	}
}

// likewise ends a warning about one row by naming the others that it holds for.
func likewise(rows []tableRow) string {
	var names []string
	for _, row := range rows[1:] {
		if row.name != rows[0].name {
			names = append(names, row.name)
		}
	}
	if names == nil {
		return ""
	}
	return " Likewise for " + someOf(slices.Compact(names), 5) + "."
}

func (s *sheet) reviewNames() {
	const mostSlips = 5
	var bare []tableRow
	slips := 0
	for _, row := range s.rows {
		if row.isBare {
			bare = append(bare, row)
		} else if row.number < 0 && slips < mostSlips {
			if near := slices.IndexFunc(s.known, func(other string) bool { return IsSlip(row.name, other) }); near >= 0 {
				slips++
				s.doubt(row.at, "%q is added as a new %s. Did you mean to change %q?", row.name, s.noun, s.known[near])
			}
		}
	}
	if bare != nil {
		s.doubt(bare[0].at, `%q has nothing but a name, so it looks like a heading or a note, and "all" leaves it out. Remove its row, or fill it in if it is a %s.%s`,
			bare[0].name, s.noun, likewise(bare))
	}
}

func (s *sheet) reviewUnreadable() {
	var faults []*configs.Error
	var rows []tableRow
	for _, row := range s.rows {
		for _, c := range row.cells {
			if u, isUnreadable := c.value.of.(*unreadable); isUnreadable {
				faults, rows = append(faults, u.err), append(rows, row)
			}
		}
	}
	if faults == nil {
		return
	}
	summary := *faults[0]
	summary.Notes = []string{fmt.Sprintf(`In all, %s not be read.%s Only a fight that needs such a cell is refused, and "all" leaves out a new %s that has one.`,
		countOfThings(len(faults), "cell could", "cells could"), likewise(rows), s.noun)}
	s.rules.Doubts = append(s.rules.Doubts, &summary)
}

func (row tableRow) cellIn(column *tableColumn) (tableCell, bool) {
	if i := slices.IndexFunc(row.cells, func(c tableCell) bool { return c.tableColumn == column }); i >= 0 {
		return row.cells[i], true
	}
	return tableCell{}, false
}

// reviewEmpty finds new rows that lack what a row can hardly do without, or what nearly all the others have.
func (s *sheet) reviewEmpty() {
	for _, heading := range s.Columns {
		column := s.columns[heading.Text]
		if column == nil || column.param.Optional || column.param.Derived || column.param.SameAs != "" || !s.rules.isRead(column.cell) {
			continue
		}
		var empty []tableRow
		filled := 0
		for _, row := range s.rows {
			if _, isFilled := row.cellIn(column); isFilled {
				filled++
			} else if row.number < 0 && !row.isBare {
				empty = append(empty, row)
			}
		}
		isVital := column.param.Type == Dice || column.field == "hp" || column.field == "damage"
		if len(empty) > 0 && (isVital || filled >= 9*len(empty)) {
			s.doubt(empty[0].at, "%s has no %s, so it takes the default %s's. Fill the cell in if that is not meant.%s", empty[0].name, column.field, s.noun, likewise(empty))
		}
	}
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

// declaredSizes lists what the rule file itself has in a column.
func (s *sheet) declaredSizes(column *tableColumn) (sizes []float64) {
	values := slices.Concat([]Value{column.param.Default}, column.param.Grid)
	if column.cell.scope == weaponScope || column.cell.scope == heldScope {
		for _, w := range s.rules.Weapons {
			values = append(values, w.Values[column.cell.number])
		}
	}
	for _, f := range s.rules.roster.fighters {
		values = append(values, f.declared[column.cell])
	}
	for _, v := range values {
		if size, ok := sizeOfValue(column.param, v); ok {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

const dateSerialAdvice = " It may be the serial number of a date, which a spreadsheet makes of what is typed as 1-6 or 1/4."

func isDateSerial(n float64) bool { return 30_000 <= n && n <= 60_000 } // 1982 to 2064

// DatesAsDice warns of settings of dice that look copied from a cell which a spreadsheet took for a date.
func (m *Matchup) DatesAsDice() (doubts []*configs.Error) {
	for _, s := range m.Given() {
		if n, err := strconv.Atoi(s.Value); err == nil && isDateSerial(float64(n)) {
			if _, p, err := m.RuleSet().Param(s.Path, s.At); err == nil && p.Type == Dice {
				doubts = append(doubts, s.At.Errorf("%s is a fixed %d, and not dice.%s", s.Path, n, dateSerialAdvice))
			}
		}
	}
	return doubts
}

// reviewSizes finds numbers far beyond a gap in their column, such as a date's serial number.
func (s *sheet) reviewSizes(column *tableColumn) {
	const gap, leastOdd = 50, 500
	sizes, byText := s.declaredSizes(column), map[string]float64{}
	for _, row := range s.rows {
		c, _ := row.cellIn(column)
		if _, seen := byText[c.text]; !seen {
			if size, ok := sizeOfValue(column.param, c.value); ok {
				byText[c.text], sizes = size, append(sizes, size)
			}
		}
	}
	sizes = slices.DeleteFunc(sizes, func(size float64) bool { return size == 0 && len(sizes) > 2 })
	slices.Sort(sizes)
	usual := math.Inf(1)
	for i := len(sizes) - 1; i > 0; i-- {
		if sizes[i] >= leastOdd && sizes[i] >= gap*max(sizes[i-1], 1) {
			usual = sizes[i-1]
		}
	}
	odd := slices.DeleteFunc(slices.Clone(s.rows), func(row tableRow) bool {
		c, isFilled := row.cellIn(column)
		return !isFilled || byText[c.text] <= usual
	})
	if len(odd) == 0 {
		return
	}
	c, _ := odd[0].cellIn(column)
	advice := ""
	if isDateSerial(byText[c.text]) {
		advice = dateSerialAdvice
	}
	s.doubt(c.at, "%s of %s is %s, where the usual ones go up to about %s.%s%s", c.field, odd[0].name, c.text, Value{math.Ceil(usual)}, advice, likewise(odd))
}

// reviewUnits finds "5 gp" above "5 sp", which would be read as equal.
func (s *sheet) reviewUnits(column *tableColumn) {
	var first tableCell
	for _, row := range s.rows {
		c, _ := row.cellIn(column)
		if first.unit == "" {
			first = c
		} else if c.unit != "" && strings.TrimSuffix(c.unit, "s") != strings.TrimSuffix(first.unit, "s") {
			s.doubt(c.at, "only the number is read of %q here and of %q on line %d. If those are different units, write the whole column in one", c.text, first.text, first.at.Line)
			return
		}
	}
}

// reviewCommas finds a 1,5 that was read as two cells, in a row that had room
// for one more. That is likely only if it leaves some later cell unlike its column.
func (s *sheet) reviewCommas() {
	splitAt := func(row tableRow) int {
		for i := 0; i+1 < len(row.cells); i++ {
			c, next := row.cells[i], row.cells[i+1]
			_, err := strconv.Atoi(c.text)
			if err == nil && c.param.Type == Number && next.at.Column == c.at.Column+len(c.text)+1 && slices.Contains([]string{"5", "50", "25", "75", "125", "33", "66", "67"}, next.text) {
				return i
			}
		}
		return -1
	}
	usual := map[*tableColumn][]float64{}
	for _, column := range s.columns {
		usual[column] = s.declaredSizes(column)
	}
	for _, row := range s.rows {
		for _, c := range row.cells {
			if n, isNumber := c.value.Number(); isNumber && splitAt(row) < 0 {
				usual[c.tableColumn] = append(usual[c.tableColumn], n)
			}
		}
	}
	isUnusual := func(c tableCell) bool {
		n, isNumber := sizeOfValue(c.param, c.value)
		others := usual[c.tableColumn]
		return c.value.fault() != nil || isNumber && (len(others) == 0 || n < slices.Min(others) || n > slices.Max(others))
	}
	shifted := slices.DeleteFunc(slices.Clone(s.rows), func(row tableRow) bool {
		i := splitAt(row)
		return i < 0 || !slices.ContainsFunc(row.cells[i+1:], isUnusual)
	})
	if len(shifted) > 0 {
		pair := shifted[0].cells[splitAt(shifted[0]):]
		s.doubt(pair[0].at, "%s is read as having %s %s and %s %s. If %[3]s,%[5]s is one number, write %[3]s.%[5]s, since the comma pushes the later cells along.%s",
			shifted[0].name, pair[0].field, pair[0].text, pair[1].field, pair[1].text, likewise(shifted))
	}
}
