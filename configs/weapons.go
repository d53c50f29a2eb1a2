package configs

// A WeaponFile is a designer's table of weapons.
type WeaponFile struct {
	Path    string
	Columns []Word // the folded headings other than "name"
	Rows    []WeaponRow
}

// A WeaponRow changes one weapon or fighter, or adds it. A name may have several rows.
type WeaponRow struct {
	Name   string
	At     Place
	Fields []Setting // one for each cell that is not empty; Path is its folded heading
	Fault  *Error    // why none of its cells can be trusted, if so
}

// LoadWeapons reads the weapon file at path. [TableFiles.Load] does the same, and keeps the warnings.
func LoadWeapons(path string) (*WeaponFile, error) {
	file, sheet := CutSheet(path)
	data, err := readFile(file, maxTableSize)
	if err != nil {
		return nil, err
	}
	return parseWeapons(file, sheet, data)
}

// ParseWeapons reads a weapon file: a table with a "name" column and a column
// for each field, in a workbook or separated by commas, semicolons or tabs.
// Titles above the headings and empty rows and columns are passed over.
func ParseWeapons(file string, data []byte) (*WeaponFile, error) { return parseWeapons(file, "", data) }

func parseWeapons(file, sheet string, data []byte) (*WeaponFile, error) {
	t, _, err := weaponKind.parse(file, sheet, data)
	if err != nil {
		return nil, err
	}
	return &WeaponFile{t.Path, t.Columns, t.Rows}, nil
}
