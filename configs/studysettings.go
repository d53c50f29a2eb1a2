package configs

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

const (
	maxSettings   = 1000 // in one section or draft
	maxPathLength = 500
)

// leaves walks what may be a mapping, nested mappings, a text, or a list of
// those. It calls keyed with each dotted path and its value, and loose with
// each text that has no key.
func (r *studyReader) leaves(n *yaml.Node, keyed func(entry), loose func(Word)) {
	var walk func(prefix string, n *yaml.Node)
	walk = func(prefix string, n *yaml.Node) {
		for _, e := range r.entries(n) {
			// Under "a:", the key "skill/hp" is a.skill/a.hp.
			if len(e.key.Text)+len(prefix)*(1+strings.Count(e.key.Text, "/")) > maxPathLength {
				r.addf(e.key.At, "this name is too long: the limit is %d characters", maxPathLength)
				continue
			}
			if prefix != "" {
				e.key.Text = prefix + strings.Join(splitTrimmed(e.key.Text, "/"), "/"+prefix)
			}
			switch {
			case e.value.Kind != yaml.MappingNode:
				keyed(e)
			case strings.Contains(e.key.Text, "/"):
				r.addf(e.key.At, "write settings that move in step in full, like a.weapon/b.weapon")
			case len(e.value.Content) == 0:
				r.addf(e.key.At, "%s has no value", quote(e.key.Text))
			default:
				walk(e.key.Text+".", e.value)
			}
		}
	}
	for _, item := range items(n) {
		if item.Kind == yaml.MappingNode {
			walk("", item)
		} else if word, ok := r.scalar(item, "each item of this list"); ok && word.Text != "" {
			loose(word)
		}
	}
}

// settings reads a group of settings, using value for those written with a key.
func (r *studyReader) settings(n *yaml.Node, value func(entry) (Word, bool)) []Setting {
	var settings []Setting
	r.leaves(n, func(e entry) {
		if word, ok := value(e); ok {
			settings = append(settings, Setting{Path: e.key.Text, Value: word.Text, At: e.key.At})
		}
	}, func(word Word) {
		list, err := ParseSettings(word.Text)
		if err != nil && strings.Count(word.Text, "=") == 1 { // a lone path may have spaces
			list = make([]Setting, 1)
			list[0], err = ParseSetting(word.Text)
		}
		if err != nil {
			e := placed(word.At, err)
			if strings.Contains(word.Text, ":") {
				e.Notes = []string{"A colon needs a space after it, as in a.skill: 65."}
			}
			r.add(word.At, e)
			return
		}
		for _, s := range list {
			s.At = word.At
			settings = append(settings, s)
		}
	})
	if len(settings) > maxSettings {
		r.addf(r.at(n), "too many settings: the limit is %d", maxSettings)
		return nil
	}
	return settings
}

// claim records the setting's paths, and reports false if one was given before.
func (r *studyReader) claim(s Setting, claimed map[string]Place) bool {
	for _, path := range s.paths() {
		if !r.once(claimed, Fold(path), Word{Text: path, At: s.At}) {
			return false
		}
	}
	return true
}

// fixed reads settings that have one value each.
func (r *studyReader) fixed(n *yaml.Node, claimed map[string]Place) []Setting {
	single := func(e entry) (Word, bool) {
		if e.value.Kind == yaml.SequenceNode {
			r.addf(e.key.At, `%s takes one value here: a list belongs under "vary:" or "tune:"%s`, quote(e.key.Text), JoinAdvice(e.key.Text, "ONE", "OTHER"))
			return Word{}, false
		}
		return r.value(e)
	}
	var settings []Setting
	for _, s := range r.settings(n, single) {
		if !r.claim(s, claimed) {
			continue
		}
		paths, values := s.paths(), []string{s.Value}
		if len(paths) > 1 {
			values = splitTrimmed(s.Value, "/")
		}
		for i, path := range paths {
			if len(values) != len(paths) || path == "" || values[i] == "" {
				r.addf(s.At, `%s needs one value for each name, joined by "/"`, quote(s.String()))
				break
			}
			settings = append(settings, Setting{Path: path, Value: values[i], At: s.At})
		}
	}
	return settings
}

// varied reads settings that may have several values.
func (r *studyReader) varied(n *yaml.Node, claimed map[string]Place) []Setting {
	var settings []Setting
	for _, s := range r.settings(n, r.joinList) {
		if r.claim(s, claimed) {
			r.checkValues(s)
			settings = append(settings, s)
		}
	}
	return settings
}

// checkValues reports a bad range now, with the file's other errors. Past a
// point that would only make reading slow, and is left to whoever expands it.
func (r *studyReader) checkValues(s Setting) {
	if r.expanded > 20*MaxValues || commaInName.MatchString(s.Value) && !strings.ContainsAny(s.Value, "0123456789") { // only the rules know their names
		return
	}
	needsRules := false
	axis, err := s.Expand(func(string) ([]string, error) {
		needsRules = true
		return nil, errors.ErrUnsupported
	})
	r.expanded += len(axis.Steps) * len(axis.Paths)
	if err != nil && !needsRules {
		r.expanded += MaxValues // it may have failed at its last value
		r.add(s.At, err)
	}
}

// joinList returns a value, or a list of them, as text for Expand.
func (r *studyReader) joinList(e entry) (Word, bool) {
	if e.value.Kind != yaml.SequenceNode {
		return r.value(e)
	}
	list := e.value.Content
	if len(list) == 0 {
		r.addf(e.key.At, "%s has no values", quote(e.key.Text))
		return Word{}, false
	}
	var values []string
	var typed strings.Builder // with its commas spaced as in the file
	for i, n := range list {
		value, ok := r.listItem(n, strings.Contains(e.key.Text, "/"))
		if !ok {
			continue
		}
		values = append(values, value)
		if i > 0 {
			typed.WriteByte(',')
			if before := list[i-1]; n.Line != before.Line || n.Column != before.Column+utf8.RuneCountInString(before.Value)+1 {
				typed.WriteByte(' ')
			}
		}
		typed.WriteString(value)
	}
	if len(values) < len(list) {
		return Word{}, false
	}
	if slices.ContainsFunc(values, func(v string) bool { return strings.Contains(v, ",") }) {
		return Word{Text: strings.Join(values, "; "), At: r.at(e.value)}, true
	}
	// YAML reads [0,5, 1,25] as four numbers.
	if err := checkCommas(typed.String()); err != nil {
		r.add(r.at(e.value), err)
		return Word{}, false
	}
	text := strings.Join(values, ",")
	if checkCommas(text) != nil {
		text = strings.Join(values, ", ")
	}
	return Word{Text: text, At: r.at(e.value)}, true
}

var (
	commaNumber = regexp.MustCompile(`\d+(,\d+)+`)
	commaInName = regexp.MustCompile(`\pL\pL, \pL\pL`) // as in "Crossbow, heavy"
)

// listItem returns one item of a list, with decimal points for decimal commas.
// For paths that move in step, the item may be a list of its parts.
func (r *studyReader) listItem(n *yaml.Node, inStep bool) (string, bool) {
	if inStep && n.Kind == yaml.SequenceNode {
		parts := make([]string, len(n.Content))
		for i, part := range n.Content {
			var ok bool
			if parts[i], ok = r.listItem(part, false); !ok {
				return "", false
			}
		}
		return strings.Join(parts, "/"), true
	}
	word, ok := r.scalar(n, "each item of this list")
	if !ok {
		return "", false
	}
	if outside := unbracketed(word.Text); !strings.ContainsAny(commaInName.ReplaceAllString(outside, ""), ",;") {
		return word.Text, true
	}
	text := commaNumber.ReplaceAllStringFunc(word.Text, func(number string) string {
		if _, err := parseDecimal(number); err != nil {
			return number
		}
		return strings.Replace(number, ",", ".", 1)
	})
	// Dice have no decimals, so the comma in 1d6,1d8 is not one.
	if strings.ContainsAny(text, ",;") || text != word.Text && afterLetter.MatchString(word.Text) {
		r.addf(word.At, "%s could be one value or several: give each value an item of its own, and write numbers like 0.5 and 1000", quote(word.Text))
		return "", false
	}
	return text, true
}

var afterLetter = regexp.MustCompile(`\pL[^/]*,|,\d+\pL`)

func (r *studyReader) drafts(n *yaml.Node) []Draft {
	var drafts []Draft
	seen := map[string]Place{}
	for _, item := range items(n) {
		if item.Kind != yaml.MappingNode {
			r.addf(r.at(item), `a draft needs a name and its settings, like "tougher: a.hp=25 a.skill=2"`)
			continue
		}
		for _, e := range r.entries(item) {
			if r.once(seen, Fold(e.key.Text), e.key) {
				drafts = append(drafts, Draft{Name: e.key.Text, Set: r.fixed(e.value, map[string]Place{})})
			}
		}
	}
	return drafts
}

// targetBreak separates targets in one text. A decimal comma has no space after it.
var targetBreak = regexp.MustCompile(`, |[;\n]`)

func (r *studyReader) targets(n *yaml.Node) []Target {
	var targets []Target
	seen := map[string]Place{}
	add := func(word Word) {
		t, err := ParseTarget(word.Text)
		if err != nil {
			r.add(word.At, err)
			return
		}
		t.At = word.At
		// Two targets on one metric can both hold (rounds>=2, rounds<=6). Two aims cannot.
		key := Fold(t.Metric)
		if t.IsBound() {
			key = Target{Metric: key, Low: t.Low, High: t.High}.String()
		} else {
			word.Text = t.Metric
		}
		if r.once(seen, key, word) {
			targets = append(targets, t)
		}
	}
	r.leaves(n, func(e entry) {
		if e.value.Kind == yaml.SequenceNode {
			r.addf(e.key.At, "write the range of %s without brackets, like 45%%..55%%", quote(e.key.Text))
		} else if word, ok := r.value(e); ok {
			add(Word{Text: e.key.Text + "=" + word.Text, At: e.key.At})
		}
	}, func(word Word) {
		for _, text := range targetBreak.Split(word.Text, -1) {
			if trim(text) != "" {
				add(Word{Text: text, At: word.At})
			}
		}
	})
	return targets
}
