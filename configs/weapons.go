package configs

import (
	"regexp"
	"slices"
	"strings"
)

// A WeaponFile is a designer's table of weapons.
type WeaponFile struct {
	Path    string
	Columns []Word // the folded headings other than "name"
	Rows    []WeaponRow
}

// A WeaponRow changes one weapon, or adds it.
type WeaponRow struct {
	Name   string
	At     Place
	Fields []Setting // one for each cell that is not empty; Path is its folded heading
}

// LoadWeapons reads the weapon file at path.
func LoadWeapons(path string) (*WeaponFile, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return ParseWeapons(path, data)
}

// ParseWeapons reads a weapon file: a table with a "name" column and a column
// for each field, separated by commas, semicolons or tabs. Titles above the
// headings and empty rows and columns are passed over.
func ParseWeapons(file string, data []byte) (*WeaponFile, error) {
	text, err := decode(file, data)
	if err != nil {
		return nil, err
	}
	p := newProblems(file, text)
	t := findTable(p, text)
	if t == nil {
		return nil, p.err()
	}
	weapons := &WeaponFile{Path: file, Columns: t.columns(p)}
	for _, r := range t.above {
		if t.looksLikeWeapon(r) {
			p.addf(r[t.name].At, "this looks like a weapon, but it is above the headings on line %d: "+
				`move it below them, or start its line with "# " if it is a title`, t.headings[0].At.Line)
		}
	}
	seen := map[string]Place{}
	for _, r := range t.below {
		weapon, ok := t.weapon(p, r)
		if !ok {
			continue
		}
		if first, twice := seen[Fold(weapon.Name)]; twice {
			p.addf(weapon.At, "the weapon %s is given twice: first on line %d", quote(weapon.Name), first.Line)
			continue
		}
		seen[Fold(weapon.Name)] = weapon.At
		weapons.Rows = append(weapons.Rows, weapon)
	}
	if err := p.err(); err != nil {
		return nil, err
	}
	return weapons, nil
}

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

// columns returns the headings other than "name".
func (t *table) columns(p *problems) []Word {
	var columns []Word
	seen := map[string]bool{}
	for i, heading := range t.headings {
		switch {
		case heading.Text == "":
		case seen[heading.Text]:
			p.addf(heading.At, "the column %s is given twice", quote(heading.Text))
		case strings.ContainsAny(heading.Text, separators):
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

// looksLikeWeapon tells a title from a row that sorting moved above the headings.
func (t *table) looksLikeWeapon(r row) bool {
	if t.name >= len(r) || r[t.name].Text == "" || strings.HasSuffix(r[t.name].Text, ":") {
		return false
	}
	for i, cell := range r[:min(len(r), len(t.headings))] {
		if i != t.name && t.headings[i].Text != "" && numberOrDice.MatchString(plain(cell.Text)) {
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

// weapon reads one row below the headings. It reports false if there is none.
func (t *table) weapon(p *problems, r row) (WeaponRow, bool) {
	if slices.EqualFunc(r, t.headings, func(cell, heading Word) bool { return Fold(cell.Text) == heading.Text }) {
		return WeaponRow{}, false // the headings again, as at the top of a new page
	}
	if !t.fits(p, r) {
		return WeaponRow{}, false
	}
	weapon := WeaponRow{At: r[0].At}
	for i, cell := range r {
		switch {
		case cell.Text == "":
		case i == t.name:
			weapon.Name, weapon.At = cell.Text, cell.At
		case t.headings[i].Text == "":
			p.addf(cell.At, "%s is in a column that has no heading%s", quote(cell.Text), t.commaHint(r))
		default:
			weapon.Fields = append(weapon.Fields, Setting{Path: t.headings[i].Text, Value: cell.Text, At: cell.At})
		}
	}
	switch {
	case weapon.Name == "":
		p.addf(weapon.At, "this row has no weapon name")
	case Fold(weapon.Name) == "name":
		p.addf(weapon.At, "this looks like a second row of headings: a weapon file holds one table")
	case len(r) == 1 && len(t.headings) > 1 && strings.ContainsAny(trim(p.line(weapon.At.Line)), separators):
		p.addf(weapon.At, "this row is all one cell: separate its cells with %q, as the headings are", string(t.separator))
	default:
		return weapon, true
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
