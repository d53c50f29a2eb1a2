package schema

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"riposte/configs"
)

// This file is for commas and points that a table leaves in doubt. An unquoted 1,5
// or 1,200 is read as two cells, and nothing shows it if the row had room for one more.

var (
	usualDecimals = []string{"5", "50", "25", "75", "125", "33", "66", "67"}
	splitNumber   = regexp.MustCompile(`^[+-]?\d{1,3},\d{1,3}$`)
	zeroLed       = regexp.MustCompile(`^0\d+$`)
)

// A split is where a row's cell and the next may be one number.
type split struct {
	at      int // among the row's Fields
	spelled string
}

// splitIn finds the first place where a row could be read with one cell fewer.
func (s *sheet) splitIn(given configs.WeaponRow, row *tableRow) *split {
	for i := 0; i+1 < len(given.Fields); i++ {
		f, next := given.Fields[i], given.Fields[i+1]
		if next.At.Column != f.At.Column+len(f.Value)+1 || !splitNumber.MatchString(f.Value+","+next.Value) {
			continue
		}
		column, spelled := s.columns[f.Path], ""
		switch {
		case column != nil && !column.param.isNumeric():
		case len(next.Value) == 3 && f.Value != "0" && (zeroLed.MatchString(next.Value) || column != nil && column.param.Type == Whole):
			spelled = f.Value + next.Value
		case zeroLed.MatchString(next.Value) && (column == nil || column.param.Type == Number),
			column != nil && column.param.Type == Number && (s.IsRagged || slices.Contains(usualDecimals, next.Value)),
			column == nil && s.IsRagged && slices.Contains(usualDecimals, next.Value):
			spelled = f.Value + "." + next.Value
		}
		if spelled != "" && s.mayMoveLeft(given.Fields[i+1:], row) {
			return &split{i, spelled}
		}
	}
	return nil
}

// mayMoveLeft reports that the row would still be sound with the first of some cells gone, and the rest moved up.
func (s *sheet) mayMoveLeft(fields []configs.Setting, row *tableRow) bool {
	filled := map[string]bool{}
	for _, f := range fields[1:] {
		heading := s.Columns[max(0, slices.IndexFunc(s.Columns, func(w configs.Word) bool { return w.Text == f.Path })-1)].Text
		if column := s.columns[heading]; column != nil && s.readCell(column, f.Value).value.fault() != nil {
			return false
		}
		filled[heading] = true
	}
	return row.number >= 0 || !slices.ContainsFunc(fields, func(f configs.Setting) bool {
		column := s.columns[f.Path]
		return column != nil && column.isVital() && !filled[f.Path] && !s.follows(row, column)
	})
}

// reviewCommas refuses the cells from such a place on, if one of them is unlike its column as it stands.
// In a file whose rows stop short, a row that may have a half in it needs no such sign.
func (s *sheet) reviewCommas() {
	rows := s.rows // one for each of the table's, as yet
	splits := map[*tableRow]*split{}
	for i, given := range s.Rows {
		if given.Fault == nil {
			splits[rows[i]] = s.splitIn(given, rows[i])
		}
	}
	bounds := map[*tableColumn][2]float64{}
	for _, column := range s.matched {
		if usual := s.sizes(column, func(row *tableRow, _ *tableCell) bool { return splits[row] == nil }); usual != nil {
			bounds[column] = [2]float64{slices.Min(usual), slices.Max(usual)}
		}
	}
	for i, given := range s.Rows {
		row, split := rows[i], splits[rows[i]]
		if split == nil {
			continue
		}
		fields := given.Fields[split.at:]
		isUnusual := func(f configs.Setting) bool {
			column := s.columns[f.Path]
			if column == nil {
				return false
			}
			v := s.readCell(column, f.Value).value
			n, isNumber := sizeOfValue(column.param, v)
			return v.fault() != nil || isNumber && (n < bounds[column][0] || n > bounds[column][1])
		}
		next, isLikely := fields[1].Value, true
		switch first, second := s.columns[fields[0].Path], s.columns[fields[1].Path]; {
		case zeroLed.MatchString(next):
		case strings.Contains(split.spelled, "."):
			isLikely = s.IsRagged && first != nil && slices.Contains(usualDecimals, next) || slices.ContainsFunc(fields[1:], isUnusual)
		default: // a thousand leaves its own cell too small, and the next far too large
			low, _ := strconv.ParseFloat(fields[0].Value, 64)
			high, _ := strconv.ParseFloat(next, 64)
			isLikely = second != nil && low < bounds[first][0] && high > 5*bounds[second][1]
		}
		if !isLikely {
			continue
		}
		e := fields[0].At.Errorf("in the row of %s, %s,%s could be one number or two cells: write %s for one, or %q, with a space, for two",
			row.name, fields[0].Value, next, split.spelled, fields[0].Value+", "+next)
		from := slices.IndexFunc(s.Columns, func(w configs.Word) bool { return w.Text == fields[0].Path })
		for _, heading := range s.Columns[from:] {
			if column := s.columns[heading.Text]; column != nil {
				row.cells = slices.DeleteFunc(row.cells, func(c tableCell) bool { return c.cell == column.cell }) // this is the cause
				s.refuse(row, column, e)
			}
		}
	}
}

var pointed = regexp.MustCompile(`^[+-]?\d*\.\d+$`)

func isSureDecimal(text string) bool {
	return pointed.MatchString(text) && configs.CheckPoint(text) == nil
}

// withSurePoint spells 1.250 as the decimal that it is in a column that has others, such as 0.5.
func (s *sheet) withSurePoint(column *tableColumn, f configs.Setting) string {
	if column.param.Type == Number && s.hasDecimals[f.Path] && configs.CheckPoint(f.Value) != nil {
		return f.Value + "0"
	}
	return f.Value
}
