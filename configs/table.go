package configs

import (
	"regexp"
	"slices"
	"strings"
)

// A table is a weapon or fighter file's rows, split round the row of headings.
type table struct {
	noun         string // what a row is
	separator    rune   // 0 in a workbook
	sheet        string
	above, below []row
	headings     row  // folded
	name         int  // the index of the name column
	isNamed      bool // its heading is "name" or the user's choice, and no synonym
	errs         []*Error

	// The numbers of cells in rows that surely have no decimal comma. They show
	// that empty cells past the last heading are a habit of this file.
	plainWidths map[int]bool
}

const separators = ",;\t|"

// Excel reads a first line such as "sep=;" as naming the separator.
var separatorLine = regexp.MustCompile(`(?i)^\s*"?sep *= *([^\n "])"?[,;\t ]*\n`)

// findTable splits the text with whichever separator gives the best headings.
func (k tableKind) findTable(p *problems, text string) *table {
	candidates := separators
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		candidates = m[1] + separators
		text = strings.Repeat("\n", strings.Count(m[0], "\n")) + text[len(m[0]):]
	}
	var best *table
	for _, separator := range candidates {
		if t := k.splitTable(p.file, text, separator); t != nil && (best == nil || t.betterThan(best)) {
			best = t
		}
	}
	if best == nil {
		k.explainNoTable(p, text)
		return nil
	}
	for _, e := range best.errs {
		p.add(e.Place, e)
	}
	best.plainWidths = map[int]bool{}
	for _, r := range best.below {
		if !mayHoldDecimalComma(r) {
			best.plainWidths[len(r)] = true
		}
	}
	return best
}

// splitTable returns nil if, with this separator, there is no row of headings.
func (k tableKind) splitTable(file, text string, separator rune) *table {
	if separator != ',' && !strings.ContainsRune(text, separator) {
		return nil // it would only find what commas do
	}
	rows, errs := splitCells(file, text, separator)
	t := k.headed(rows)
	if t != nil {
		t.separator, t.errs = separator, errs
	}
	return t
}

// headed splits rows round their headings, or returns nil if it finds none.
func (k tableKind) headed(rows []row) *table {
	i, name, isNamed := k.findHeadings(rows)
	if i < 0 {
		return nil
	}
	// A heading merged down over two rows has the finer headings beside its lower half.
	for i+1 < len(rows) && rows[i+1].column(Fold(rows[i][name].Text)) == name && !slices.ContainsFunc(rows[i+1], isValue) &&
		rows[i+1].filled() >= rows[i].filled() {
		i++
	}
	t := &table{noun: k.noun, above: rows[:i], headings: rows[i], below: rows[i+1:], name: name, isNamed: isNamed}
	for j := range t.headings {
		t.headings[j].Text = Fold(t.headings[j].Text)
	}
	return t
}

// findHeadings returns the row of headings and the column of the names, or -1.
func (k tableKind) findHeadings(rows []row) (at, name int, isNamed bool) {
	named := func(least int) bool {
		for _, heading := range append(slices.Clip(k.chosen), "name") {
			if at = slices.IndexFunc(rows, func(r row) bool { return r.filled() >= least && r.column(heading) >= 0 }); at >= 0 {
				name = rows[at].column(heading)
				return true
			}
		}
		return false
	}
	if named(2) {
		return at, name, true
	}
	// A title such as "Weapons, second draft" is narrower than the headings.
	const mostTitles = 50
	for i, r := range rows[:min(len(rows), mostTitles)] {
		if column := k.synonymIn(r); column >= 0 && (at < 0 || r.filled() > rows[at].filled() && !slices.ContainsFunc(r, isValue)) {
			at, name = i, column
		}
	}
	if at >= 0 && rows[at].filled() > 1 {
		return at, name, false
	}
	if lone, column := at, name; !named(1) {
		return lone, column, false
	}
	return at, name, true
}

func isValue(cell Word) bool { return numberOrDice.MatchString(plain(cell.Text)) }

// synonymIn finds a heading such as Weapon, Monsters or Unit name.
func (k tableKind) synonymIn(r row) int {
	for _, word := range k.synonyms {
		if i := max(r.column(word), r.column(word+"s"), r.column(word+"_name")); i >= 0 {
			return i
		}
	}
	return r.column("names")
}

func (t *table) betterThan(other *table) bool {
	mine, theirs := t.headings.filled(), other.headings.filled()
	if t.isNamed != other.isNamed && min(mine, theirs) > 1 {
		return t.isNamed
	}
	if line, otherLine := t.headings[0].At.Line, other.headings[0].At.Line; line != otherLine && min(mine, theirs) > 1 {
		return line < otherLine
	}
	return mine > theirs
}

func (k tableKind) explainNoTable(p *problems, text string) {
	rows, errs := splitCells(p.file, text, ',')
	if len(rows) == 0 {
		p.addf(Place{File: p.file}, "the file is empty: it needs a row of headings, such as %s", k.example)
		return
	}
	// A quote left open above the headings hides them.
	if len(errs) > 0 && !strings.ContainsAny(p.line(errs[0].Line), ";\t|") {
		p.add(errs[0].Place, errs[0])
	}
	p.add(Place{}, k.noNames(Place{File: p.file, Line: rows[0][0].At.Line}))
}

func (k tableKind) noNames(at Place) *Error {
	e := at.Errorf(`no column is headed "name": a %s file needs a row of headings, such as %s`, k.noun, k.example)
	e.Flags = "If the names are under another heading, say which, as in --columns name=Title"
	return e
}
