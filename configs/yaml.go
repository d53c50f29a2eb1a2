package configs

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Limits on a study with its aliases written out. They also stop an alias that
// contains itself.
const (
	maxDepth = 32
	maxNodes = 50_000
)

// A document is a YAML file as nodes. They keep each value's place and its text
// as typed, where decoding would turn 010 into 8.
type document struct {
	*problems
	noun   string // what it holds, if that is no study
	shifts []int
}

func (d *document) budget() *budget {
	if d.noun == "" {
		return &budget{nodes: maxNodes, text: 2 * maxFileSize}
	}
	return &budget{nodes: maxTableSize / 4, text: 2 * maxTableSize}
}

// load returns the root of the file's one document, or nil after a problem.
func (d *document) load(text string, tabWidth int) *yaml.Node {
	text, d.shifts = tidyYAML(text, tabWidth)
	loader, err := yaml.NewLoader(strings.NewReader(text))
	var root *yaml.Node
	for err == nil {
		var doc yaml.Node
		if err = loader.Load(&doc); err != nil || len(doc.Content) == 0 || isNull(doc.Content[0]) {
			continue
		}
		if root != nil && d.noun != "" { // a document for each
			root = &yaml.Node{Kind: yaml.SequenceNode, Content: append(items(root), items(doc.Content[0])...)}
			continue
		} else if root != nil {
			d.addf(d.at(&doc), `a second document starts here: a file holds one study, so use "sections:" in place of "---"`)
			return nil
		}
		root = doc.Content[0]
	}
	switch {
	case !errors.Is(err, io.EOF):
		d.syntaxError(err)
	case root == nil && d.noun != "":
		d.addf(Place{File: d.file}, "the file is empty: it needs a list of %ss, each with a name", d.noun)
	case root == nil:
		d.addf(Place{File: d.file}, `the study is empty: it needs at least a "rules:" line`)
	case d.resolve(root, 0, d.budget()):
		return root
	}
	return nil
}

type budget struct{ nodes, text int }

// resolve replaces each alias below n with what it stands for. It reports
// false if the result would be too large to walk.
func (d *document) resolve(n *yaml.Node, depth int, left *budget) bool {
	n.Value = strings.ReplaceAll(n.Value, keptHash, "#")
	left.nodes--
	left.text -= len(n.Value)
	switch {
	case depth > maxDepth:
		d.addf(d.at(n), "this is nested too deeply, or contains itself: the limit is %d levels", maxDepth)
		return false
	case (left.nodes < 0 || left.text < 0) && d.noun != "":
		d.addf(d.at(n), "this is too large with its aliases written out")
		return false
	case left.nodes < 0 || left.text < 0:
		d.addf(d.at(n), "the study is too large with its aliases written out: the limit is %d keys and values", maxNodes)
		return false
	case strings.HasPrefix(n.Tag, "!") && !strings.HasPrefix(n.Tag, "!!"):
		d.addf(d.at(n), `text that starts with "!" needs quotes round it`)
	}
	for i, child := range n.Content {
		if child.Kind == yaml.AliasNode && child.Alias != nil {
			n.Content[i] = child.Alias
		}
		if !d.resolve(n.Content[i], depth+1, left) {
			return false
		}
	}
	return true
}

func (d *document) at(n *yaml.Node) Place { return d.place(n.Line, n.Column) }

// place turns a position in the tidied text into one in the file.
func (d *document) place(line, column int) Place {
	if line > len(d.shifts) {
		line, column = len(d.shifts), 0
	}
	if line > 0 && column > 0 {
		column = max(1, column-d.shifts[line-1])
	}
	return Place{File: d.file, Line: line, Column: column}
}

const (
	backslashHint = `a backslash is special between double quotes: write "/" or use single quotes`
	colonHint     = `this line needs to be "key: value", with a space after the colon`
	lineUp        = `each line should be "key: value" or "- item", lined up with the others of its group`
)

// syntaxHints puts the YAML parser's complaints in plain words. Some mistakes
// show only later, and belong at the start of what was being read.
var syntaxHints = []struct {
	complaint, hint string
	atStart         bool
}{
	{"mapping values are not allowed", `there is a ":" too many: put quotes round text that has one, or line this key up with the others`, false},
	{"could not find expected ':'", colonHint, true},
	{"expected ',' or ']'", `this "[" is never closed, or a comma is missing after it`, true},
	{"expected ',' or '}'", `this "{" is never closed, or a comma is missing after it`, true},
	{"unexpected end of stream", "this quote is never closed", true},
	{"unexpected document indicator", "this quote is never closed", true},
	{"escape", backslashHint, false},
	{"hexadecimal", backslashHint, false},
	{"cannot start any token", "text that starts with this character needs quotes round it", false},
	{"unknown anchor", `text that starts with "*" needs quotes round it, unless it repeats an earlier "&name"`, false},
	{"alphabetic or numeric", `text that starts with "*" or "&" needs quotes round it`, false},
	{"comment or line break", `text that starts with ">" or "|" needs quotes round it`, false},
	{"sequence entries are not allowed", `a "- item" needs a line of its own`, false},
	{"expected node content", `a value is missing here, or a "[" or "{" is never closed`, false},
	{"expected key", "this is out of place: " + lineUp + ", with nothing after a closing quote or bracket", false},
	{"expected '-' indicator", "this is out of place: " + lineUp, false},
	{"document start", "this is out of place: " + lineUp, false},
	{"depth", "this is nested too deeply", false},
	{"tab", "indent this line with spaces", false},
}

var crampedKey = regexp.MustCompile(`^\s*(- +)?[\pL_][\pL\d_. /-]*(:[^\s\\/]| *=)`)

func (d *document) syntaxError(err error) {
	e, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		d.addf(Place{File: d.file}, "this is not valid YAML: %v", err)
		return
	}
	// A line such as "rules:x" is read as text, and only the next one fails.
	if line := e.Mark.Line - 1; strings.Contains(e.Message, "mapping values") && crampedKey.MatchString(d.line(line)) {
		d.addf(d.place(line, 0), "%s", colonHint)
		return
	}
	mark, message := e.Mark, "this is not valid YAML: "+e.Message
	for _, h := range syntaxHints {
		if strings.Contains(e.Message, h.complaint) {
			message = h.hint
			if h.atStart && e.ContextMark.Line > 0 {
				mark = e.ContextMark
			}
			break
		}
	}
	d.addf(d.place(mark.Line, mark.Column), "%s", message)
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// scalar returns the text of a node that should be a single value.
func (d *document) scalar(n *yaml.Node, what string) (Word, bool) {
	if n.Kind != yaml.ScalarNode {
		d.addf(d.at(n), "%s takes one value, not a list or a group of keys (put quotes round text that has brackets or a colon)", what)
		return Word{}, false
	}
	text := trim(n.Value)
	if n.Style == 0 {
		text = unquote(text) // curly quotes mean nothing to YAML
	}
	return Word{Text: text, At: d.at(n)}, true
}

// An entry is one key of a mapping, with its value.
type entry struct {
	key   Word
	value *yaml.Node
}

// entries returns a mapping's keys in order, refusing any given twice. Those
// that "<<" merges in come first, unless the mapping has them itself.
func (d *document) entries(n *yaml.Node) []entry {
	var own, merged []entry
	seen := map[string]Place{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, ok := d.scalar(pair[0], "a key")
		switch {
		case !ok:
		case key.Text == "":
			d.addf(key.At, `a name is missing before the ":"`)
		case key.Text == "<<":
			for _, source := range items(pair[1]) {
				if source.Kind != yaml.MappingNode {
					d.addf(key.At, `"<<" can only merge a group of keys`)
					continue
				}
				merged = append(merged, d.entries(source)...)
			}
		case d.once(seen, Fold(key.Text), key):
			own = append(own, entry{key, pair[1]})
		}
	}
	merged = slices.DeleteFunc(merged, func(e entry) bool {
		_, shadowed := seen[Fold(e.key.Text)]
		seen[Fold(e.key.Text)] = e.key.At
		return shadowed
	})
	return append(merged, own...)
}

// once records word under key in seen. If the key was there already, it
// complains and reports false.
func (d *document) once(seen map[string]Place, key string, word Word) bool {
	if first, twice := seen[key]; twice {
		d.addf(word.At, "%s is given twice: first on line %d", quote(word.Text), first.Line)
		return false
	}
	seen[key] = word.At
	return true
}

// items returns a list's items. Anything else is a list of one, and nothing is
// an empty list.
func items(n *yaml.Node) []*yaml.Node {
	list := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode {
		list = slices.Clone(n.Content)
	}
	return slices.DeleteFunc(list, isNull)
}
