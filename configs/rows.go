package configs

import (
	"regexp"
	"slices"
	"strings"
)

// rows reads the weapons or fighters below the headings.
func (t *table) rows(p *problems) (rows []WeaponRow) {
	for _, r := range t.above {
		if t.looksLikeRow(r) {
			p.addf(r[t.name].At, "this looks like a %s, but it is above the headings on line %d: "+
				`move it below them, or start its line with "# " if it is a title`, t.noun, t.headings[0].At.Line)
		}
	}
	seen := map[string]Place{}
	for _, r := range t.below {
		read, ok := t.row(p, r)
		if !ok {
			continue
		}
		if first, twice := seen[Fold(read.Name)]; twice {
			p.addf(read.At, "the %s %s is given twice: first on line %d", t.noun, quote(read.Name), first.Line)
			continue
		}
		seen[Fold(read.Name)] = read.At
		if rows = append(rows, read); len(rows) > maxRows {
			p.addf(read.At, "too many %ss: the limit is %d rows", t.noun, maxRows)
			break
		}
	}
	return rows
}

// columns returns the headings other than "name".
func (t *table) columns(p *problems) []Word {
	var columns []Word
	seen := map[string]bool{}
	for i, heading := range t.headings {
		switch {
		case heading.Text == "":
		case seen[heading.Text]:
			p.addf(heading.At, "the column %s is given twice", quote(heading.Text))
		case t.separator != 0 && strings.ContainsAny(heading.Text, separators) && (len(t.headings) < 3 || !strings.Contains(heading.Text, ",_")): // not "Weight, lb"
			p.addf(heading.At, "the heading %s has a separator in it: use the same one throughout the file", quote(heading.Text))
		case i != t.name:
			columns = append(columns, heading)
		}
		seen[heading.Text] = true
	}
	return columns
}

var (
	numberOrDice = regexp.MustCompile(`(?i)^[+-]?(\d{1,3}([.,]\d+)?$|\d*d[\d%f]+([^a-z]|k|d|ro|$))`)
	wholeNumber  = regexp.MustCompile(`^[+-]?\d+$`)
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

// row reads one row below the headings. It reports false if there is none.
func (t *table) row(p *problems, r row) (WeaponRow, bool) {
	if slices.EqualFunc(r, t.headings, func(cell, heading Word) bool { return Fold(cell.Text) == heading.Text }) {
		return WeaponRow{}, false // the headings again, as at the top of a new page
	}
	if !t.fits(p, r) {
		return WeaponRow{}, false
	}
	read := WeaponRow{At: r[0].At}
	for i, cell := range r {
		switch {
		case cell.Text == "":
		case i == t.name:
			read.Name, read.At = cell.Text, cell.At
		case t.headings[i].Text == "" && i == 0 && allDigits.MatchString(cell.Text): // the rows are numbered
		case t.headings[i].Text == "":
			p.addf(cell.At, "%s is in a column that has no heading%s", quote(cell.Text), t.commaHint(r))
		default:
			read.Fields = append(read.Fields, Setting{Path: t.headings[i].Text, Value: cell.Text, At: cell.At})
		}
	}
	switch {
	case read.Name == "":
		p.addf(read.At, "this row has no %s name", t.noun)
	case Fold(read.Name) == t.headings[t.name].Text && (t.isNamed || !slices.ContainsFunc(r, isValue)):
		p.addf(read.At, "this looks like a second row of headings: a %s file holds one table", t.noun)
	case slices.Contains(summaries, strings.TrimSuffix(Fold(read.Name), ":")):
		p.addf(read.At, "%s looks like a spreadsheet's summary, not a %s: remove the row, or rename the %[2]s", quote(read.Name), t.noun)
	case len(r) == 1 && len(t.headings) > 1 && strings.ContainsAny(trim(p.line(read.At.Line)), separators):
		p.addf(read.At, "this row is all one cell: separate its cells with %q, as the headings are", string(t.separator))
	default:
		return read, true
	}
	return WeaponRow{}, false
}

// fits refuses a row with more cells than headings. Even an empty extra cell
// can mean that a decimal comma pushed the others along.
func (t *table) fits(p *problems, r row) bool {
	if len(r) <= len(t.headings) {
		return true
	}
	extra := r[len(t.headings):]
	if extra.filled() == 0 && (t.separator != ',' || t.plainWidths[len(r)]) {
		return true
	}
	p.addf(extra[0].At, "this row has %d cells, but the headings have %d%s", len(r), len(t.headings), t.commaHint(r))
	return false
}

func (t *table) commaHint(r row) string {
	if t.separator == ',' && mayHoldDecimalComma(r) {
		return `: if a number has a decimal comma, write it like 0.5 or in quotes, "0,5"`
	}
	return ""
}
