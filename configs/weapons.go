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
	t := findTable(p, unfence(text))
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

var summaries = []string{"total", "totals", "subtotal", "grand_total", "sum"}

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
	case slices.Contains(summaries, strings.TrimSuffix(Fold(weapon.Name), ":")):
		p.addf(weapon.At, "%s looks like a spreadsheet's summary, not a weapon: remove the row, or rename the weapon", quote(weapon.Name))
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
