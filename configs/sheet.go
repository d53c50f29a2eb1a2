package configs

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// Uncalculated is the text of a workbook's cell whose formula was never worked out.
const Uncalculated = "#UNCALCULATED!"

// rows gives each cell the place file#sheet:row:column. All of a merged range has its value.
func (w *workbook) rows(sheet string) ([]row, error) {
	at := Place{File: w.file + "#" + sheet}
	unread := at.Errorf("this sheet cannot be read: save the workbook again as .xlsx, or save the sheet as CSV")
	// This gives only the table's extent, since it passes over what it cannot read.
	extent, err := w.GetRows(sheet)
	if _, broken := w.GetCellValue(sheet, "A1"); broken != nil && strings.Contains(broken.Error(), "not a worksheet") {
		return nil, nil // a chart
	} else if err != nil || broken != nil {
		return nil, unread
	}
	var rows []row
	width := 0
	for i, cells := range extent {
		if len(cells) == 0 {
			continue
		}
		if width = max(width, len(cells)); width > maxSheetColumns || len(rows) > 2*maxRows {
			return nil, at.Errorf("this sheet is too large: the limits are %d rows and %d columns. "+
				"If the table is on another, give the file as %s", maxRows, maxSheetColumns, quote(w.file+"#SHEET"))
		}
		r := make(row, width)
		for j := range r {
			name, _ := excelize.CoordinatesToCellName(j+1, i+1) // both are within a sheet
			text, err := w.cell(sheet, name)
			if err != nil {
				return nil, unread
			}
			r[j] = Word{oneLine(unquote(text)), Place{at.File, i + 1, j + 1}}
		}
		first := slices.IndexFunc(r, func(c Word) bool { return c.Text != "" })
		if first < 0 || strings.HasPrefix(r[0].Text, "# ") {
			continue
		}
		if !slices.ContainsFunc(r, func(c Word) bool { return c.Text != "" && c.Text != r[first].Text }) {
			r = r[:first+1] // a title, merged across the table
		}
		rows = append(rows, r)
	}
	return rows, nil
}

// cell gives a cell's text, with a date or a percentage as one.
func (w *workbook) cell(sheet, name string) (string, error) {
	text, err := w.GetCellValue(sheet, name)
	n, notNumber := strconv.ParseFloat(text, 64)
	if err != nil || text != "" && notNumber != nil {
		return text, err
	}
	kind, noKind := w.GetCellType(sheet, name)
	formula, noFormula := w.GetCellFormula(sheet, name)
	style, noStyle := w.GetCellStyle(sheet, name)
	if err := errors.Join(noKind, noFormula, noStyle); err != nil {
		return "", err
	}
	// A program that writes formulas leaves nothing or 0 for their values. A spreadsheet marks an empty result as text.
	if formula != "" && (text == "" && kind != excelize.CellTypeFormula || w.isStale && n == 0) {
		return Uncalculated, nil
	}
	if kind == excelize.CellTypeBool && text != "" {
		return strconv.FormatBool(n != 0), nil
	} else if text == "" || kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber {
		return text, nil
	}
	switch w.format(style) {
	case percentFormat:
		return asShown(100*n) + "%", nil
	case dateFormat:
		day, _ := excelize.ExcelDateToTime(n, false) // one before the calendar starts is a date all the same
		return day.Format(time.DateOnly), nil
	}
	return asShown(n), nil
}

// asShown keeps the 15 digits that a spreadsheet does, so 0.1*3 is 0.3.
func asShown(n float64) string {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

type numberFormat int

const (
	plainFormat numberFormat = iota + 1
	percentFormat
	dateFormat
)

// formatLiterals are the parts of a format that say nothing of the number, as in 0 "hp" or [Red]0_m.
var formatLiterals = regexp.MustCompile(`(?i)[\\_*].|"[^"]*"|\[[^\]]*\]|general|standard`)

func (w *workbook) format(style int) numberFormat {
	if w.formats[style] != 0 {
		return w.formats[style]
	}
	s, _ := w.GetStyle(style) // a style that is not there is the plain one
	s = cmp.Or(s, &excelize.Style{})
	id, code := s.NumFmt, ""
	if s.CustomNumFmt != nil {
		id, code = 0, formatLiterals.ReplaceAllString(*s.CustomNumFmt, "")
	}
	between := func(low, high int) bool { return low <= id && id <= high } // the formats that are built in
	switch {
	case between(9, 10), strings.Contains(code, "%"):
		w.formats[style] = percentFormat
	case between(14, 22), between(27, 36), between(45, 47), between(50, 58), strings.ContainsAny(code, "dmyhsDMYHS"):
		w.formats[style] = dateFormat
	default:
		w.formats[style] = plainFormat
	}
	return w.formats[style]
}
