package workbench

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"riposte/configs"
	"riposte/variants"
)

// file is a rule file's text or a table's bytes. Its name has no folder, and is never opened.
type file struct {
	Name string `json:"name"`
	Text string `json:"text,omitempty"`
	Data []byte `json:"data,omitempty"`
	// A table is read as [configs.TableFiles] describes. These travel with it, so that it reads the same anywhere.
	Sheet   string `json:"sheet,omitempty"`
	Columns string `json:"columns,omitempty"`
}

// files is all that a rule set is made from: the rules, and a table of each kind or none.
type files map[string]file

const rulesKind = "rules"

// tableNames lists the kinds of spreadsheet that change a rule set. Each is also its flag and its key in a study.
func tableNames() []string { return []string{"weapons", "fighters"} }

// tablePaths gives the files' paths in the order of tableNames.
func tablePaths(tables *configs.TableFiles) []*string {
	return []*string{&tables.Weapons, &tables.Fighters}
}

// tables names the tables among some files, each as path gives it.
func (all files) tables(path func(kind string) string) (tables configs.TableFiles) {
	var columns []string
	for i, kind := range tableNames() {
		if f, given := all[kind]; given {
			*tablePaths(&tables)[i] = path(kind) + strings.TrimSuffix("#"+f.Sheet, "#")
			if f.Columns != "" && !slices.Contains(columns, f.Columns) {
				columns = append(columns, f.Columns)
			}
		}
	}
	tables.Columns = strings.Join(columns, ", ")
	return tables
}

// withTables applies the tables among some files.
func (all files) withTables(rules *variants.RuleSet) (*variants.RuleSet, error) {
	var contents [][]byte // in the order that they are asked for, since two may have one name
	for _, kind := range tableNames() {
		if f, given := all[kind]; given {
			contents = append(contents, f.Data)
		}
	}
	if contents == nil {
		return rules, nil
	}
	tables, err := all.tables(func(kind string) string { return all[kind].Name }).Read(func(string) (data []byte, _ error) {
		data, contents = contents[0], contents[1:]
		return data, nil
	})
	if err != nil {
		return nil, err
	}
	return rules.WithTables(tables)
}

// version is equal for equal files.
func (all files) version() string {
	sum := sha256.New()
	for _, kind := range slices.Sorted(maps.Keys(all)) {
		f := all[kind]
		fmt.Fprintf(sum, "%q %q %q %q %d %d %s%s", kind, f.Name, f.Sheet, f.Columns, len(f.Text), len(f.Data), f.Text, f.Data)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}

func (f file) equal(other file) bool {
	return f.Name == other.Name && f.Sheet == other.Sheet && f.Columns == other.Columns && f.Text == other.Text && slices.Equal(f.Data, other.Data)
}

// text reads a rule file as it would be read from disk, and so within the same limits.
func (f file) text() (string, error) {
	return configs.DecodeText(f.Name, append([]byte(f.Text), f.Data...))
}

// checkNames refuses what no real file gave. A name from a link ends up in commands and downloads.
func (all files) checkNames() error {
	for kind, f := range all {
		if kind != rulesKind && !slices.Contains(tableNames(), kind) {
			return fmt.Errorf("this workbench knows no table of %.40q", kind)
		}
		if f.Name == "" || len(f.Name) > 255 || f.Name[0] == '-' || strings.ContainsAny(f.Name, `/\`) || strings.ContainsFunc(f.Name+f.Sheet, unicode.IsControl) {
			return fmt.Errorf("%.40q cannot be the name of a file: rename it", f.Name)
		}
	}
	return nil
}

// edition is a rule set as one version of its files has it, with the tables
// and answers that it remembers.
type edition struct {
	*variants.RuleSet
	files   files
	version string
	memory  recent[answer]
	spans   func() map[string]*slider // of named fighters' stats
}

// editionsKept is enough for a few pages, each with its draft and its pin.
const editionsKept = 8

// edition reads some files, unless it has lately.
func (b *Workbench) edition(all files) (*edition, error) {
	version := all.version()
	if e, found := b.editions.find(version); found {
		return e, nil
	}
	text, err := all[rulesKind].text()
	if err != nil {
		return nil, err
	}
	rules, err := variants.Parse(all[rulesKind].Name, text)
	if err == nil {
		rules, err = all.withTables(rules)
	}
	if err != nil {
		return nil, err
	}
	e := &edition{RuleSet: rules, files: all, version: version}
	e.spans = sync.OnceValue(func() map[string]*slider { return spansOf(rules) })
	b.editions.keep(version, e, editionsKept)
	return e, nil
}
