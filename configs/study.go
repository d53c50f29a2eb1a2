package configs

import (
	"embed"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// A Study is a question about one or more rule sets, kept in a file.
type Study struct {
	Name string  // the built-in name, or the file's name without folder or extension
	Top  Section // the keys outside "sections:"

	// Sections is never empty: a study that lists none has the top as its one
	// section, without Title and Text. Each has inherited from the top already,
	// and has rules.
	Sections []Section
}

// A Section is one part of a study.
type Section struct {
	Title, Text string
	Rules       []Word    // built-in names, or .star paths joined to the study's folder
	Weapons     Word      // a weapon file's path, likewise; Text is "" if there is none
	Fighters    Word      // a fighter file's path, likewise
	Columns     string    // as in [TableFiles]
	Set         []Setting // one value each, so "0,5" is a half
	Vary        []Setting // for [Setting.Expand], in file order
	Tune        []Setting // likewise
	Rate        *Rate     // nil unless it asks for points
	Builds      *Builds   // nil unless it asks for the best build
	Drafts      []Draft
	Show        []Word
	Targets     []Target
	Claims      []Claim
	Sides       [2]string // what sentences call a and b; "" if not given
	Duels       int64     // 0 if not given
	Seed        *uint64   // nil if not given
	Method      Method    // "" if not given
	At          Place
}

// A Word is a piece of text and where it was written.
type Word struct {
	Text string
	At   Place
}

// A Draft is a named change to the rules. With no settings, it is no change.
type Draft struct {
	Name string
	Set  []Setting
}

//go:embed studies/*.yaml studies/*.csv
var builtIn embed.FS

// StudyNames returns the names of the built-in studies, in order.
func StudyNames() []string {
	names, _ := fs.Glob(builtIn, "studies/*.yaml") // only a bad pattern fails
	for i, file := range names {
		names[i] = studyName(file)
	}
	slices.Sort(names)
	return names
}

// StudySource returns the file of a built-in study.
func StudySource(name string) ([]byte, bool) {
	name, ok := Find(name, StudyNames())
	if !ok {
		return nil, false
	}
	data, err := builtIn.ReadFile("studies/" + name + ".yaml")
	return data, err == nil
}

// builtInTable returns a table that comes with the built-in studies. Its name, like theirs, has no extension.
func builtInTable(name string) ([]byte, bool) {
	data, err := builtIn.ReadFile("studies/" + name + ".csv")
	return data, err == nil
}

func studyName(file string) string {
	return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// LoadStudy reads a built-in study, or the .yaml or .yml file at a path.
func LoadStudy(nameOrPath string) (*Study, error) {
	if hasExtension(nameOrPath, ".yaml", ".yml") {
		data, err := readFile(nameOrPath, maxFileSize)
		if err != nil {
			return nil, err
		}
		return ParseStudy(nameOrPath, data)
	}
	name, ok := Find(nameOrPath, StudyNames())
	if !ok {
		e := Place{}.Errorf("there is no built-in study %s. %s", quote(nameOrPath), Suggest(nameOrPath, StudyNames()))
		e.Notes = []string{"The name of a study file ends in .yaml."}
		return nil, e
	}
	data, _ := StudySource(name)
	return ParseStudy(name+".yaml", data)
}

// ParseStudy reads a study. The file's name is used in errors, and its folder
// is where the study's relative paths start.
func ParseStudy(file string, data []byte) (*Study, error) {
	text, err := DecodeText(file, data)
	if err != nil {
		return nil, err
	}
	text = unfence(text)
	study, p := readStudy(file, text, 0)
	if line := firstTabIndent(text); line > 0 && study == nil {
		study, err = readTabbedStudy(file, text, line)
	} else {
		err = p.err()
	}
	return study, err
}

// readTabbedStudy reads a study indented with tabs, which YAML forbids. Editors
// differ on a tab's width, so all the widths that give a study must agree.
func readTabbedStudy(file, text string, line int) (*Study, error) {
	var found *Study
	var failed *studyReader
	for _, tabWidth := range []int{2, 4, 8} {
		study, p := readStudy(file, text, tabWidth)
		switch {
		case study == nil:
			// Errors in the keys say more than errors in the layout.
			if failed == nil || p.loaded && (!failed.loaded || len(p.found) < len(failed.found)) {
				failed = p
			}
		case found == nil:
			found = study
		case !reflect.DeepEqual(evenSections(found), evenSections(study)):
			p.addf(Place{File: file, Line: line}, "tabs and spaces are mixed, and the meaning depends on how wide a tab is: indent with spaces only")
			return nil, p.err()
		}
	}
	if found == nil {
		return nil, failed.err()
	}
	return found, nil
}

// evenSections returns the study's sections with the spacing of their text evened out.
func evenSections(s *Study) []Section {
	sections := append([]Section{s.Top}, s.Sections...)
	for i := range sections {
		sections[i].Text = oneLine(sections[i].Text)
	}
	return sections
}
