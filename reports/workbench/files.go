package workbench

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"riposte/configs"
	"riposte/variants"
)

// file is a rule file's text or a table's bytes. Its name has no folder, and is never opened.
type file struct {
	Name string `json:"name"`
	Text string `json:"text,omitempty"`
	Data []byte `json:"data,omitempty"`
}

// files is all that a rule set is made from: the rules, and a table of each kind or none.
type files map[string]file

const rulesKind = "rules"

// tableKind is a kind of spreadsheet that changes a rule set. Its name is also
// its flag and its key in a study. A kind listed in tableKinds is followed on
// disk, opened in the page, pinned and linked with no more code.
type tableKind struct {
	name  string
	apply func(*variants.RuleSet, file) (*variants.RuleSet, error)
}

var tableKinds = []tableKind{
	{"weapons", func(rules *variants.RuleSet, f file) (*variants.RuleSet, error) {
		table, err := configs.ParseWeapons(f.Name, f.Data)
		if err != nil {
			return nil, err
		}
		return rules.WithWeapons(table)
	}},
}

func tableNames() []string {
	var names []string
	for _, kind := range tableKinds {
		names = append(names, kind.name)
	}
	return names
}

// version is equal for equal files.
func (all files) version() string {
	sum := sha256.New()
	for _, kind := range slices.Sorted(maps.Keys(all)) {
		f := all[kind]
		fmt.Fprintf(sum, "%q %q %d %d %s%s", kind, f.Name, len(f.Text), len(f.Data), f.Text, f.Data)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}

func (f file) equal(other file) bool {
	return f.Name == other.Name && f.Text == other.Text && slices.Equal(f.Data, other.Data)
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
		if f.Name == "" || len(f.Name) > 255 || f.Name[0] == '-' || strings.ContainsAny(f.Name, `/\`) || strings.ContainsFunc(f.Name, unicode.IsControl) {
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
	for _, kind := range tableKinds {
		if table, given := all[kind.name]; given && err == nil {
			rules, err = kind.apply(rules, table)
		}
	}
	if err != nil {
		return nil, err
	}
	e := &edition{RuleSet: rules, files: all, version: version}
	b.editions.keep(version, e, editionsKept)
	return e, nil
}
