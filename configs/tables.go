package configs

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// Limits on a weapon or fighter file.
const (
	maxRows      = 5000
	maxTableSize = 8 << 20 // bytes
)

// TableFiles names the tables that go with a rule set. Any may be "".
type TableFiles struct {
	// Weapons and Fighters are CSV, JSON or YAML files, or .xlsx workbooks. "book.xlsx#Monsters" is one sheet.
	Weapons, Fighters string
	// Columns says which heading is which field, as in "ac=Armor Class, hp=Hit Points".
	Columns string
}

// Tables is what some TableFiles hold.
type Tables struct {
	Files             TableFiles
	Weapons, Fighters *Table // nil if there is no such file
}

// A Table is a weapon file or a fighter file. Its cells are still text.
type Table struct {
	Path    string
	Columns []Word // the folded headings, but for that of the names. One may come twice
	Rows    []WeaponRow
	// Pairs joins headings to fields, folded. The user may have written either one first.
	Pairs [][2]string

	HasObjects bool     // it is JSON or YAML
	Separator  rune     // of the cells; 0 in a workbook
	IsRagged   bool     // some row stops short of the last heading
	Sheet      string   // of a workbook
	Others     []*Table // on sheets that could as well have been meant
	Doubts     []*Error // what was left out
}

// A WeaponRow changes one weapon or fighter, or adds it. A name may have several rows.
type WeaponRow struct {
	Name   string
	At     Place
	Fields []Setting // one for each cell that is not empty; Path is its folded heading
	Fault  *Error    // why none of its cells can be trusted, if so
}

// Flags returns the words that name the same files in a command, unquoted.
func (f TableFiles) Flags() []string {
	var words []string
	for _, flag := range [][2]string{{"--weapons", f.Weapons}, {"--fighters", f.Fighters}, {"--columns", f.Columns}} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	return words
}

// Load reads the files from disk, or from among those built in.
func (f TableFiles) Load() (*Tables, error) {
	return f.Read(func(path string) ([]byte, error) {
		if data, isBuiltIn := builtInTable(path); isBuiltIn {
			return data, nil
		}
		return readFile(path, maxTableSize)
	})
}

// Read reads the files, asking open for the bytes of each: the weapons, then the fighters.
func (f TableFiles) Read(open func(path string) ([]byte, error)) (*Tables, error) {
	pairs, err := parseColumns(f.Columns)
	if err != nil {
		return nil, err
	}
	var headings []string
	read := func(path string, k tableKind) (*Table, error) {
		if path == "" {
			return nil, nil
		}
		file, sheet := CutSheet(path)
		data, err := open(file)
		if err != nil {
			return nil, err
		}
		t, name, err := k.paired(pairs).parse(file, sheet, data)
		if err != nil {
			return nil, err
		}
		t.Pairs, headings = pairs, append(headings, name)
		for _, other := range t.Others {
			other.Pairs = pairs
		}
		for _, column := range t.Columns {
			headings = append(headings, column.Text)
		}
		return t, nil
	}
	tables := &Tables{Files: f}
	var errs [2]error
	tables.Weapons, errs[0] = read(f.Weapons, weaponKind)
	tables.Fighters, errs[1] = read(f.Fighters, fighterKind)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	for _, pair := range pairs {
		if len(headings) == 0 {
			return nil, errorf("columns are named, but there is no weapon or fighter file to find them in")
		}
		if !slices.Contains(headings, pair[0]) && !slices.Contains(headings, pair[1]) {
			return nil, errorf("no column is headed %s. %s", quote(pair[1]), Suggest(pair[1], headings))
		}
	}
	return tables, nil
}

var pairBreak = regexp.MustCompile(`[,;\n]`)

// parseColumns reads "ac=Armor Class, hp=Hit Points", with or without the comma.
func parseColumns(text string) ([][2]string, error) {
	var parts []string
	for _, part := range pairBreak.Split(text, -1) {
		if last := len(parts) - 1; last >= 0 && !strings.Contains(part, "=") && trim(part) != "" {
			parts[last] += "," + part // a heading such as "Weight, lb"
		} else if trim(part) != "" {
			parts = append(parts, part)
		}
	}
	var pairs [][2]string
	for _, part := range parts {
		s, err := ParseSetting(part)
		settings := []Setting{s}
		if strings.Count(part, "=") > 1 {
			settings, err = ParseSettings(part)
		}
		if err != nil {
			return nil, errorf(`%s does not say which heading is which field: write it like "ac=Armor Class, hp=Hit Points"`, quote(trim(part)))
		}
		for _, s := range settings {
			pairs = append(pairs, [2]string{Fold(s.Path), Fold(s.Value)})
		}
	}
	return pairs, nil
}

// A tableKind is what a table's rows are.
type tableKind struct {
	noun, example string
	chosen        []string // what the user says heads the names
	synonyms      []string // what else can, likeliest first
}

var (
	weaponWords  = []string{"weapon", "item", "attack", "spell"}
	fighterWords = []string{"fighter", "monster", "creature", "unit", "character", "npc", "enemy", "foe", "hero", "model", "troop"}

	weaponKind  = tableKind{noun: "weapon", example: "name,damage,cap", synonyms: slices.Concat(weaponWords, fighterWords)}
	fighterKind = tableKind{noun: "fighter", example: "name,hp,skill", synonyms: fighterWords}
)

func (k tableKind) paired(pairs [][2]string) tableKind {
	for _, pair := range pairs {
		if i := slices.Index(pair[:], "name"); i >= 0 {
			k.chosen = append(k.chosen, pair[1-i])
		}
	}
	return k
}

// parse also returns the heading of the names.
func (k tableKind) parse(file, sheet string, data []byte) (*Table, string, error) {
	if len(data) > maxTableSize {
		return nil, "", tooLarge(Place{File: file}, maxTableSize)
	}
	if hasPrefix(data, zipMark) {
		return k.parseWorkbook(file, sheet, data)
	}
	text, err := decode(file, data)
	if err != nil {
		return nil, "", err
	}
	p := newProblems(file, text)
	d := &document{problems: p, noun: k.noun}
	if root := objectsIn(d, unfence(text)); root != nil {
		read, name := k.readObjects(d, root)
		return read, name, p.err()
	} else if len(p.found) > 0 {
		return nil, "", p.err()
	}
	t := k.findTable(p, unfence(text))
	if t == nil {
		return nil, "", p.err()
	}
	read := t.read(p)
	return read, t.headings[t.name].Text, p.err()
}

func (k tableKind) parseWorkbook(file, sheet string, data []byte) (*Table, string, error) {
	found, err := k.findSheets(file, sheet, data)
	if err != nil {
		return nil, "", err
	}
	p, t := newProblems(file, ""), found[0]
	read := t.read(p)
	for _, other := range found[1:] {
		read.Others = append(read.Others, other.read(newProblems(file, "")))
	}
	if len(found) > 1 {
		read.Doubts = append(read.Doubts, Place{File: file}.Errorf("only the sheet %s is read. For another, give the file as %s",
			quote(t.sheet), quote(file+"#"+found[1].sheet)))
	}
	return read, t.headings[t.name].Text, p.err()
}
