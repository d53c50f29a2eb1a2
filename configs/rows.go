package configs

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// read gives the weapons or fighters. A row that is amiss has a Fault, and does not stop the file.
func (t *table) read(p *problems) *Table {
	read := &Table{Path: p.file, Columns: t.columns(p), Separator: t.separator, Sheet: t.sheet}
	var nameless []Place
	add := func(r row, fault *Error) {
		row := t.row(r)
		if row.Name == "" {
			nameless = append(nameless, row.At)
			return
		}
		if row.Fault = fault; fault != nil {
			fault.Source = p.line(fault.Line)
		}
		read.Rows = append(read.Rows, row)
	}
	for _, r := range t.above {
		if t.looksLikeRow(r) {
			add(r, r[t.name].At.Errorf("%s looks like a %s, but it is above the headings on line %d: "+
				`move it below them, or start its line with "# " if it is a title`, quote(r[t.name].Text), t.noun, t.headings[0].At.Line))
		}
	}
	var second *Error // of the rows under other headings
	for _, r := range t.below {
		switch {
		case t.isHeadings(r): // again, as at the top of a new page
			second = nil
		case t.name < len(r) && Fold(r[t.name].Text) == t.headings[t.name].Text && (t.isNamed || !slices.ContainsFunc(r, isValue)),
			t.isNamed && r.column(t.headings[t.name].Text) >= 0 && r.filled() > 1 && !slices.ContainsFunc(r, isValue):
			second = r[0].At.Errorf("this looks like a second row of headings, so the rows below it are not read: "+
				"a %s file holds one table", t.noun)
		case len(r) == 1 && len(t.headings) > 1 && t.separator != 0 && strings.ContainsAny(trim(p.line(r[0].At.Line)), separators):
			add(resplit(p, r[0].At), r[0].At.Errorf("this row is all one cell: separate its cells with %q, as the headings are", string(t.separator)))
		default:
			add(r, cmp.Or(second, t.fault(r)))
			read.IsRagged = read.IsRagged || 1 < len(r) && len(r) < t.width()
		}
		if len(read.Rows) > maxRows {
			p.addf(r[0].At, "too many %ss: the limit is %d rows", t.noun, maxRows)
			break
		}
	}
	if len(nameless) > 0 && len(read.Rows) == 0 {
		p.addf(nameless[0], "no row can be used, as none has a %s name under %s", t.noun, quote(t.headings[t.name].Text))
	} else if len(nameless) > 0 {
		e := nameless[0].Errorf("this row has no %s name, so it is left out", t.noun)
		if len(nameless) > 1 {
			e.Message += fmt.Sprintf(". In all, %d rows have none", len(nameless))
		}
		read.Doubts = append(read.Doubts, e)
	}
	return read
}

// resplit splits a line at any separator, to learn whose row it is.
func resplit(p *problems, at Place) (r row) {
	for _, text := range anySeparator.Split(p.line(at.Line), -1) {
		r = append(r, Word{oneLine(strings.Trim(text, `" `)), at})
	}
	return r
}

// width counts the cells up to the last heading.
func (t *table) width() int {
	n := len(t.headings)
	for t.headings[n-1].Text == "" {
		n--
	}
	return n
}

func (t *table) isHeadings(r row) bool {
	n := t.width()
	return len(r) >= n && r[n:].filled() == 0 &&
		slices.EqualFunc(r[:n], t.headings[:n], func(cell, heading Word) bool { return Fold(cell.Text) == heading.Text })
}

// columns returns the headings other than "name".
func (t *table) columns(p *problems) []Word {
	var columns []Word
	for i, heading := range t.headings {
		// In "Weight, lb" it is only part of the heading, as the cells below have none.
		if at := strings.IndexAny(heading.Text, separators); at >= 0 && t.separator != 0 {
			isSplit := func(r row) bool { return i < len(r) && strings.Contains(r[i].Text, heading.Text[at:at+1]) }
			if len(t.headings) < 3 || !strings.Contains(heading.Text, ",_") && slices.ContainsFunc(t.below, isSplit) {
				p.addf(heading.At, "the heading %s has a separator in it: use the same one throughout the file", quote(heading.Text))
			}
		}
		if heading.Text != "" && i != t.name {
			columns = append(columns, heading)
		}
	}
	return columns
}

var (
	numberOrDice = regexp.MustCompile(`(?i)^[+-]?(\d{1,3}([.,]\d+)?$|\d*d[\d%f]+([^a-z]|k|d|ro|$))`)
	wholeNumber  = regexp.MustCompile(`^[+-]?\d+$`)
	anySeparator = regexp.MustCompile("[" + separators + "]")
	allDigits    = regexp.MustCompile(`^\d+$`)
)

// looksLikeRow tells a title from a row that sorting moved above the headings.
func (t *table) looksLikeRow(r row) bool {
	if t.name >= len(r) || r[t.name].Text == "" || strings.HasSuffix(r[t.name].Text, ":") {
		return false
	}
	for i, cell := range r[:min(len(r), len(t.headings))] {
		if i != t.name && t.headings[i].Text != "" && isValue(cell) {
			return true
		}
	}
	return false
}

// mayHoldDecimalComma reports whether two neighbours could be halves of 0,5.
func mayHoldDecimalComma(r row) bool {
	for i := 1; i < len(r); i++ {
		if allDigits.MatchString(r[i].Text) && wholeNumber.MatchString(plain(r[i-1].Text)) {
			return true
		}
	}
	return false
}

var summaries = []string{"total", "totals", "subtotal", "grand_total", "sum"}

// row reads the cells that have headings.
func (t *table) row(r row) WeaponRow {
	read := WeaponRow{At: r[0].At}
	for i, cell := range r[:min(len(r), len(t.headings))] {
		if cell.Text != "" && i == t.name {
			read.Name, read.At = cell.Text, cell.At
		} else if cell.Text != "" && t.headings[i].Text != "" {
			read.Fields = append(read.Fields, Setting{Path: t.headings[i].Text, Value: cell.Text, At: cell.At})
		}
	}
	return read
}

// fault says why a row's cells may not be under their own headings, or gives nil.
func (t *table) fault(r row) *Error {
	if t.name >= len(r) {
		return nil
	}
	name := r[t.name]
	if slices.Contains(summaries, strings.TrimSuffix(Fold(name.Text), ":")) {
		return name.At.Errorf("%s looks like a spreadsheet's summary, not a %s: remove the row, or rename the %[2]s", quote(name.Text), t.noun)
	} else if t.separator == 0 {
		return nil // nothing can push a workbook's cells along
	}
	// Even an empty extra cell can mean that a decimal comma pushed the others along.
	if extra := r[min(len(r), len(t.headings)):]; extra.filled() > 0 || len(extra) > 0 && t.separator == ',' && !t.plainWidths[len(r)] {
		return extra[0].At.Errorf("the row of %s has %d cells, but the headings have %d%s",
			quote(name.Text), len(r), len(t.headings), t.commaHint(r))
	}
	// Words beside the table are only a note.
	for i, cell := range r[:min(len(r), len(t.headings))] {
		if t.headings[i].Text == "" && i > t.name && isValue(cell) && t.separator == ',' {
			return cell.At.Errorf("%s, in the row of %s, is in a column that has no heading%s", quote(cell.Text), quote(name.Text), t.commaHint(r))
		}
	}
	return nil
}

func (t *table) commaHint(r row) string {
	if t.separator == ',' && mayHoldDecimalComma(r) {
		return `: if a number has a decimal comma, write it like 0.5 or in quotes, "0,5"`
	}
	return ""
}
