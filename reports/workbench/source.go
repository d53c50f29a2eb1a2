package workbench

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"riposte/configs"
	"riposte/variants"
)

// usualRules is the built-in rule set with the most to play with.
const usualRules = "roll-over"

// New reads a rule set and, unless weapons is "", a weapon file for it. Given
// a built-in name or "", and no weapons, the page can show any built-in one.
func New(rules, weapons string) (*Workbench, error) {
	b := &Workbench{working: make(chan struct{}, maxWorking), tuning: make(chan struct{}, 1)}
	var table *configs.WeaponFile
	var err error
	if weapons != "" {
		if rules == "" {
			return nil, errors.New("a weapon file needs the rule set that it is for, as in: simulate serve roll-over --weapons FILE.csv")
		}
		if table, err = configs.LoadWeapons(weapons); err != nil {
			return nil, err
		}
		if b.weapons, err = filepath.Abs(weapons); err != nil {
			return nil, err
		}
	}
	if b.first, err = open(cmp.Or(rules, usualRules), table); err != nil {
		return nil, err
	}
	if b.first.file != "" || table != nil {
		b.sources = []*source{b.first}
		return b, nil
	}
	for _, name := range variants.AllNames() {
		s := b.first
		if name != s.name {
			if s, err = open(name, nil); err != nil {
				return nil, err
			}
		}
		b.sources = append(b.sources, s)
	}
	return b, nil
}

// source is a rule set that may be edited while it is served.
type source struct {
	name    string
	ref     string // names it from any folder
	file    string // as it was typed; "" if built in
	weapons *configs.WeaponFile

	mutex   sync.Mutex
	text    string // as last read, good or not
	mistake error  // in that text
	good    *edition
}

// edition is a rule set as it was saved once. It lives until the next good
// save, and with it the tables and answers that it remembers.
type edition struct {
	*variants.RuleSet
	version string
	memory  memory
}

func open(ref string, weapons *configs.WeaponFile) (*source, error) {
	rules, err := variants.Load(ref)
	if err != nil {
		return nil, err
	}
	s := &source{name: rules.Name, ref: rules.Ref, weapons: weapons}
	if slices.Contains(variants.AllNames(), rules.Ref) {
		return s, s.adopt(rules)
	}
	s.file = ref
	if s.ref, err = filepath.Abs(ref); err != nil {
		return nil, err
	}
	_, err = s.current()
	return s, err
}

func (s *source) adopt(rules *variants.RuleSet) (err error) {
	if s.weapons != nil {
		if rules, err = rules.WithWeapons(s.weapons); err != nil {
			return err
		}
	}
	sum := sha256.Sum256([]byte(s.ref + s.text))
	s.good = &edition{RuleSet: rules, version: fmt.Sprintf("%x", sum[:8])}
	return nil
}

// current returns the last good edition, and what is wrong with the file now.
// It compares text, since two quick saves can share a size and a time.
func (s *source) current() (*edition, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file == "" {
		return s.good, nil
	}
	text, err := configs.ReadText(s.file)
	if err != nil {
		return s.good, err
	}
	if text != s.text || s.good == nil {
		s.text = text
		rules, err := variants.Parse(s.file, text)
		if s.mistake = err; err == nil {
			s.mistake = s.adopt(rules)
		}
	}
	return s.good, s.mistake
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
