package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"riposte/configs"
	"riposte/variants"
)

// usualRules is the built-in rule set with the most to play with.
const usualRules = "roll-over"

// New reads a rule set and, unless weapons is "", a weapon file for it. Given
// a built-in name or "", and no weapons, the page can show any built-in one.
func New(rules, weapons string) (*Workbench, error) {
	return NewWith(rules, configs.TableFiles{Weapons: weapons})
}

// NewWith is [New], with any tables.
func NewWith(rules string, files configs.TableFiles) (*Workbench, error) {
	b := &Workbench{working: make(chan struct{}, maxWorking), tuning: make(chan struct{}, 1)}
	tables := map[string]string{}
	for i, path := range tablePaths(&files) {
		if *path != "" {
			tables[tableNames()[i]], _ = configs.CutSheet(*path)
		}
	}
	for _, kind := range tableNames() {
		if rules == "" && tables[kind] != "" {
			return nil, fmt.Errorf("a file of %s needs the rule set that it is for, as in: simulate serve roll-over --%[1]s FILE.csv", kind)
		}
	}
	var err error
	if b.first, err = b.open(cmp.Or(rules, usualRules), tables); err != nil {
		return nil, err
	}
	b.first.tables = files
	// The page can mend a rule file, so one that can be read at all is enough.
	if _, saved, err := b.first.follow(); err != nil && (saved == nil || b.first.typed == "") {
		return nil, err
	}
	if len(b.first.paths) > 0 {
		b.sources = []*source{b.first}
		return b, nil
	}
	for _, name := range variants.AllNames() {
		s := b.first
		if name != s.name {
			s = &source{name: name, read: b.edition}
		}
		b.sources = append(b.sources, s)
	}
	return b, nil
}

// Mistake is what is wrong with the served files now, if anything. The page shows it too.
func (b *Workbench) Mistake() error {
	_, _, mistake := b.first.follow()
	return mistake
}

// source is a rule set that is served: built in, or in files that may be saved meanwhile.
type source struct {
	name   string
	typed  string             // the rule file as the designer named it; "" if built in
	paths  map[string]string  // the full path of each kind of file that is on disk
	tables configs.TableFiles // for their sheets and columns
	read   func(files) (*edition, error)

	mutex   sync.Mutex
	saved   files // as last read, good or not
	mistake error // in those
	good    *edition
}

func (b *Workbench) open(ref string, tables map[string]string) (*source, error) {
	s := &source{paths: tables, read: b.edition}
	var isBuiltIn bool
	if s.name, isBuiltIn = configs.Find(ref, variants.AllNames()); !isBuiltIn {
		name, extension := filepath.Base(ref), filepath.Ext(ref)
		if !strings.EqualFold(extension, ".star") {
			_, err := variants.Load(ref) // which says what may have been meant
			return nil, err
		}
		s.name, s.typed, s.paths[rulesKind] = strings.TrimSuffix(name, extension), ref, ref
	}
	for kind, path := range s.paths {
		var err error
		if s.paths[kind], err = filepath.Abs(path); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// ref names the rules from any folder.
func (s *source) ref() string { return cmp.Or(s.paths[rulesKind], s.name) }

// follow returns the last good edition if there has been one, the files as they
// are, and what is wrong with them. It compares their contents, since two quick
// saves can share a size and a time.
func (s *source) follow() (good *edition, saved files, mistake error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	now, err := s.load()
	if err != nil {
		return s.good, s.saved, err
	}
	if !maps.EqualFunc(now, s.saved, file.equal) {
		s.saved = now
		if good, s.mistake = s.read(now); s.mistake == nil {
			s.good = good
		}
	}
	return s.good, s.saved, s.mistake
}

func (s *source) load() (files, error) {
	text, _ := variants.Source(s.name)
	all := files{rulesKind: {Name: s.name + ".star", Text: string(text)}}
	for _, kind := range slices.Sorted(maps.Keys(s.paths)) {
		f := file{Name: filepath.Base(s.paths[kind])}
		var err error
		if kind == rulesKind {
			f.Text, err = configs.ReadText(s.paths[kind])
		} else {
			_, f.Sheet = configs.CutSheet(*tablePaths(&s.tables)[slices.Index(tableNames(), kind)])
			f.Columns = s.tables.Columns
			f.Data, err = readTable(s.paths[kind])
		}
		if err != nil {
			return nil, err
		}
		all[kind] = f
	}
	return all, nil
}

// readTable stops past the largest table, which its parser then refuses.
func readTable(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		_, why := configs.ReadText(path) // which says what is there instead
		return nil, cmp.Or(why, err, errors.New(path+" is being replaced"))
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxBody))
}

func (b *Workbench) names() []string {
	var names []string
	for _, s := range b.sources {
		names = append(names, s.name)
	}
	return names
}

// source finds a rule set among those being served. A name is never used as a path.
func (b *Workbench) source(name string) (*source, error) {
	if name == "" {
		return b.first, nil
	}
	if i := slices.Index(b.names(), name); i >= 0 {
		return b.sources[i], nil
	}
	return nil, fmt.Errorf("this workbench was not started with the rules %q. %s", name, configs.Suggest(name, b.names()))
}
