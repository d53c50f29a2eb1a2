package configs

import (
	"math/big"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

const (
	maxSections = 200
	maxWords    = 1000 // in "rules" or "show"
)

var studyKeys = []string{
	"title", "text", "rules", "weapons", "fighters", "columns", "set", "vary", "tune", "drafts",
	"show", "targets", "claims", "rate", "builds", "sides", "duels", "seed", "method", "sections", "format",
}

// A studyReader turns a YAML document into a Study.
type studyReader struct {
	document
	loaded   bool // the text was valid YAML
	expanded int  // how many values have been spelled out to check them
}

// readStudy returns nil if the reader found problems.
func readStudy(file, text string, tabWidth int) (*Study, *studyReader) {
	r := &studyReader{document: document{problems: newProblems(file, text)}}
	root := r.load(text, tabWidth)
	if root == nil {
		return nil, r
	}
	r.loaded = true
	study := r.study(root)
	if len(r.found) > 0 {
		return nil, r
	}
	return study, r
}

func (r *studyReader) study(root *yaml.Node) *Study {
	if root.Kind != yaml.MappingNode {
		r.addf(r.at(root), `a study is lines of "key: value", such as "rules: roll-over", with a space after the colon`)
		return nil
	}
	keys := r.entries(root)
	if !r.knownFormat(keys) {
		return nil
	}
	study := &Study{Name: studyName(r.file), Top: r.section(root, keys, Section{})}
	var listed []*yaml.Node
	if e, ok := lookUp(keys, "sections"); ok {
		if listed = items(e.value); len(listed) > maxSections {
			r.addf(e.key.At, "too many sections: the limit is %d", maxSections)
			return nil
		}
	}
	if len(listed) == 0 {
		only := study.Top.inherited()
		r.needRules(only, keys, `the study has no rules: add a line such as "rules: roll-over"`)
		study.Sections = []Section{only}
	}
	for _, n := range listed {
		if n.Kind != yaml.MappingNode {
			r.addf(r.at(n), `a section is a group of keys, starting like "- title: Light against heavy"`)
			continue
		}
		own := r.entries(n)
		if e, ok := lookUp(own, "sections"); ok {
			r.addf(e.key.At, "a section cannot have sections of its own")
		}
		if !r.knownFormat(own) {
			return nil
		}
		section := r.section(n, own, study.Top)
		r.needRules(section, slices.Concat(own, keys), `this section has no rules: add "rules:" to it, or to the top of the study`)
		study.Sections = append(study.Sections, section)
	}
	return study
}

func lookUp(keys []entry, name string) (entry, bool) {
	for _, e := range keys {
		if Fold(e.key.Text) == name {
			return e, true
		}
	}
	return entry{}, false
}

// needRules complains of missing rules, unless a misspelt key explains it.
func (r *studyReader) needRules(s Section, keys []entry, message string) {
	misspelt := func(e entry) bool {
		near, _ := Nearest(e.key.Text, studyKeys)
		return near == "rules" && Fold(e.key.Text) != "rules"
	}
	if len(s.Rules) == 0 && !slices.ContainsFunc(keys, misspelt) {
		r.addf(s.At, "%s", message)
	}
}

// knownFormat reports false for a newer format, whose keys we cannot judge.
func (r *studyReader) knownFormat(keys []entry) bool {
	e, ok := lookUp(keys, "format")
	if !ok {
		return true
	}
	word, ok := r.value(e)
	if !ok {
		return true
	}
	n, err := parseDecimal(word.Text)
	if err == nil && n.Cmp(big.NewRat(1, 1)) > 0 {
		r.addf(word.At, "this study was written by a newer Riposte: it has format %s, and this one reads format 1", word.Text)
		return false
	}
	if err != nil || toFloat(n) != 1 {
		r.addf(word.At, "the format must be 1, not %s", quote(word.Text))
	}
	return true
}

// inherited returns what a section starts from. It shares no list with s.
func (s Section) inherited() Section {
	s.Title, s.Text = "", ""
	s.Rules, s.Show = slices.Clone(s.Rules), slices.Clone(s.Show)
	s.Set, s.Vary, s.Tune = slices.Clone(s.Set), slices.Clone(s.Vary), slices.Clone(s.Tune)
	s.Drafts, s.Targets, s.Claims = slices.Clone(s.Drafts), slices.Clone(s.Targets), slices.Clone(s.Claims)
	return s
}

// section reads a section's keys over what it inherits from top.
func (r *studyReader) section(n *yaml.Node, keys []entry, top Section) Section {
	s := top.inherited()
	s.At = r.at(n)
	var set, vary, tune []Setting
	claimed := map[string]Place{} // the paths that this section sets, varies or tunes
	for _, e := range keys {
		switch Fold(e.key.Text) {
		case "format", "sections": // read by the caller
		case "title":
			s.Title = oneLine(r.prose(e))
		case "text":
			s.Text = r.prose(e)
		case "rules":
			s.Rules = r.rules(e)
		case "weapons":
			s.Weapons = r.tableFile(e, "weapons.heavy.cap: 8")
		case "fighters":
			s.Fighters = r.tableFile(e, "fighters.ogre.hp: 70")
		case "columns":
			s.Columns = r.columns(e)
		case "set":
			set = r.fixed(e.value, claimed)
		case "vary":
			s.Vary, vary = nil, r.varied(e.value, claimed)
		case "tune":
			s.Tune, tune = nil, r.varied(e.value, claimed)
		case "drafts":
			s.Drafts = r.drafts(e.value)
		case "show":
			s.Show = r.distinct(r.words(e), Fold)
		case "targets":
			s.Targets = r.targets(e.value)
		case "claims", "claim":
			s.Claims = r.claims(e.value)
		case "sides":
			s.Sides = r.sides(e.value)
		case "rate":
			s.Rate = r.rate(e)
		case "builds":
			s.Builds = r.builds(e)
		case "duels":
			s.Duels = parseValue(r, e, ParseDuels)
		case "seed":
			s.Seed = new(parseValue(r, e, parseSeed))
		case "method":
			s.Method = parseValue(r, e, ParseMethod)
		default:
			r.unknownKey(e.key)
		}
	}
	s.Set = slices.Concat(r.unclaimed(s.Set, claimed), set)
	s.Vary = slices.Concat(r.unclaimed(s.Vary, claimed), vary)
	s.Tune = slices.Concat(r.unclaimed(s.Tune, claimed), tune)
	return s
}

func (r *studyReader) unknownKey(key Word) {
	if strings.Contains(key.Text, ".") {
		r.addf(key.At, `%s is not a study key. If it is a setting, indent it under "set:" or "vary:"`, quote(key.Text))
		return
	}
	r.addf(key.At, "%s is not a study key. %s", quote(key.Text), Suggest(key.Text, studyKeys))
}

// unclaimed returns the inherited settings that the section has left alone.
func (r *studyReader) unclaimed(inherited []Setting, claimed map[string]Place) []Setting {
	return slices.DeleteFunc(inherited, func(s Setting) bool {
		paths := s.paths()
		taken := slices.DeleteFunc(s.paths(), func(path string) bool {
			_, ok := claimed[Fold(path)]
			return !ok
		})
		if 0 < len(taken) && len(taken) < len(paths) {
			r.addf(claimed[Fold(taken[0])], `%s is part of %s on line %d, which move in step: give this section all of them, or a "vary:" or "tune:" of its own`,
				quote(taken[0]), quote(s.Path), s.At.Line)
		}
		return len(taken) > 0
	})
}

// value returns the one value that a key must have.
func (r *studyReader) value(e entry) (Word, bool) {
	word, ok := r.scalar(e.value, quote(e.key.Text))
	if ok && word.Text == "" {
		r.addf(e.key.At, "%s has no value", quote(e.key.Text))
		return Word{}, false
	}
	return word, ok
}

func parseValue[T any](r *studyReader, e entry, parse func(string) (T, error)) (value T) {
	if word, ok := r.value(e); ok {
		var err error
		if value, err = parse(word.Text); err != nil {
			r.add(word.At, err)
		}
	}
	return value
}

func parseSeed(text string) (uint64, error) {
	n, err := parseDecimal(text)
	if err != nil || !n.IsInt() || !n.Num().IsUint64() || pointThousand.MatchString(text) {
		return 0, errorf("the seed must be a whole number, 0 or more, of up to 19 plain digits, not %s", quote(text))
	}
	return n.Num().Uint64(), nil
}

func (r *studyReader) prose(e entry) string {
	if isNull(e.value) {
		return ""
	}
	word, _ := r.scalar(e.value, quote(e.key.Text))
	return word.Text
}

var wordPattern = regexp.MustCompile(`[^,;\n]+`)

// words reads a list, or one text with commas.
func (r *studyReader) words(e entry) []Word {
	var words []Word
	for _, n := range items(e.value) {
		word, _ := r.scalar(n, "each item of "+quote(e.key.Text))
		if n.Style == yaml.DoubleQuotedStyle && strings.ContainsFunc(n.Value, unicode.IsControl) {
			r.addf(word.At, "%s", backslashHint) // "rules\new.star" holds a line break
		}
		parts := []string{word.Text}
		if n == e.value || !hasExtension(word.Text, ".star") { // a listed file's name may have a comma
			parts = wordPattern.FindAllString(word.Text, -1)
		}
		for _, part := range parts {
			if part = unquote(part); part != "" {
				words = append(words, Word{Text: part, At: word.At})
			}
		}
	}
	if len(words) > maxWords {
		r.addf(e.key.At, "%s has too many items: the limit is %d", quote(e.key.Text), maxWords)
		return words[:maxWords]
	}
	return words
}

// distinct refuses words that have the same key.
func (r *studyReader) distinct(words []Word, key func(string) string) []Word {
	seen := map[string]Place{}
	return slices.DeleteFunc(words, func(w Word) bool { return !r.once(seen, key(w.Text), w) })
}

func (r *studyReader) rules(e entry) []Word {
	rules := r.words(e)
	for i, word := range rules {
		if hasExtension(word.Text, ".star") {
			rules[i] = r.path(word)
		}
	}
	return r.distinct(rules, func(text string) string {
		if hasExtension(text, ".star") {
			return text
		}
		return Fold(text)
	})
}

// columns reads "ac: Armor Class" lines, or the same in one text.
func (r *studyReader) columns(e entry) string {
	var pairs []string
	r.leaves(e.value, func(pair entry) {
		if word, ok := r.value(pair); ok {
			pairs = append(pairs, pair.key.Text+"="+word.Text)
		}
	}, func(word Word) { pairs = append(pairs, word.Text) })
	text := strings.Join(pairs, ", ")
	if _, err := parseColumns(text); err != nil {
		r.add(e.key.At, err)
	}
	return text
}

func (r *studyReader) tableFile(e entry, example string) Word {
	if e.value.Kind != yaml.ScalarNode {
		r.addf(e.key.At, `%q takes the path of one CSV file or workbook. To change one here, write a line like %q under "set:"`, Fold(e.key.Text), example)
		return Word{}
	}
	if strings.ContainsFunc(strings.TrimSuffix(e.value.Value, "\n"), unicode.IsControl) {
		r.addf(r.at(e.value), "%s", backslashHint)
	}
	file := Word{Text: r.prose(e), At: r.at(e.value)}
	if file.Text == "" {
		return Word{}
	} else if _, isBuiltIn := builtInTable(file.Text); isBuiltIn {
		return file
	}
	return r.path(file)
}

var driveLetter = regexp.MustCompile(`^[A-Za-z]:/`)

// path returns a path written in the study as seen from the working folder.
func (r *studyReader) path(word Word) Word {
	path := strings.ReplaceAll(word.Text, `\`, "/")
	if !strings.HasPrefix(path, "/") && !driveLetter.MatchString(path) {
		path = filepath.Join(filepath.Dir(r.file), path)
	}
	return Word{Text: filepath.Clean(path), At: word.At}
}
