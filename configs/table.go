package configs

import (
	"regexp"
	"slices"
	"strings"
)

// A table is a weapon file's rows, split round the row of headings.
type table struct {
	separator    rune
	above, below []row
	headings     row // folded
	name         int // the index of the name column
	errs         []*Error

	// The numbers of cells in rows that surely have no decimal comma. They show
	// that empty cells past the last heading are a habit of this file.
	plainWidths map[int]bool
}

const separators = ",;\t|"

// Excel reads a first line such as "sep=;" as naming the separator.
var separatorLine = regexp.MustCompile(`(?i)^\s*"?sep *= *([^\n "])"?[,;\t ]*\n`)

// findTable splits the text with whichever separator gives the best headings.
func findTable(p *problems, text string) *table {
	candidates := separators
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		candidates = m[1] + separators
		text = strings.Repeat("\n", strings.Count(m[0], "\n")) + text[len(m[0]):]
	}
	var best *table
	for _, separator := range candidates {
		if t := splitTable(p.file, text, separator); t != nil && (best == nil || t.betterThan(best)) {
			best = t
		}
	}
	if best == nil {
		explainNoTable(p, text)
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

// splitTable returns nil if, with this separator, no row has a "name" cell.
func splitTable(file, text string, separator rune) *table {
	rows, errs := splitCells(file, text, separator)
	i := slices.IndexFunc(rows, func(r row) bool { return r.filled() > 1 && r.column("name") >= 0 })
	if i < 0 {
		i = slices.IndexFunc(rows, func(r row) bool { return r.column("name") >= 0 })
	}
	if i < 0 {
		return nil
	}
	t := &table{separator: separator, above: rows[:i], headings: rows[i], below: rows[i+1:], name: rows[i].column("name"), errs: errs}
	for j := range t.headings {
		t.headings[j].Text = Fold(t.headings[j].Text)
	}
	return t
}

func (t *table) betterThan(other *table) bool {
	mine, theirs := t.headings.filled(), other.headings.filled()
	if line, otherLine := t.headings[0].At.Line, other.headings[0].At.Line; line != otherLine && min(mine, theirs) > 1 {
		return line < otherLine
	}
	return mine > theirs
}

func explainNoTable(p *problems, text string) {
	const example = "such as name,damage,cap"
	rows, errs := splitCells(p.file, text, ',')
	if len(rows) == 0 {
		p.addf(Place{File: p.file}, "the file is empty: it needs a row of headings, %s", example)
		return
	}
	// A quote left open above the headings hides them.
	if len(errs) > 0 && !strings.ContainsAny(p.line(errs[0].Line), ";\t|") {
		p.add(errs[0].Place, errs[0])
	}
	p.addf(Place{File: p.file, Line: rows[0][0].At.Line},
		`no column is headed "name": a weapon file needs headings separated by commas, semicolons or tabs, %s`, example)
}
