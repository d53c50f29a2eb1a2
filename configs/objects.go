package configs

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// This file reads a weapon or fighter file that is a list of objects, in JSON or YAML.
// Each object becomes a row, and each key a column.

// Null is the text of a cell that an object gives as null.
const Null = "null"

var (
	startsJSON = regexp.MustCompile(`^\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:`)
	startsYAML = regexp.MustCompile(`^(?:\s*(?:#.*|---|[\pL_ ]+:)? *\n)*\s*- +\{?[\pL_ ]+: `)
)

// objectsIn reads a file's objects. It gives nil, and no problem, for one that is neither JSON nor YAML.
func objectsIn(d *document, text string) *yaml.Node {
	switch ending := strings.ToLower(filepath.Ext(d.file)); {
	case ending == ".yaml", ending == ".yml", startsYAML.MatchString(text):
		const tabWidth = 2
		return d.load(text, tabWidth)
	case ending == ".json", startsJSON.MatchString(text):
		return d.loadJSON(text)
	}
	return nil
}

// These match the comments and last commas that people type, and the text that may hide them.
var (
	jsonComment = regexp.MustCompile(`"(?:\\.|[^"\\\n])*"|//.*|(?s:/\*.*?\*/)`)
	jsonComma   = regexp.MustCompile(`"(?:\\.|[^"\\\n])*"|,\s*[\]}]`)
)

func withoutExtras(text string) string {
	blank := func(found string) string {
		switch found[0] {
		case '"':
			return found
		case ',':
			return " " + found[1:]
		}
		return strings.Repeat("\n", strings.Count(found, "\n"))
	}
	return jsonComma.ReplaceAllStringFunc(jsonComment.ReplaceAllStringFunc(text, blank), blank)
}

// A jsonReader makes the nodes that YAML would, so that the rest can be shared.
type jsonReader struct {
	*json.Decoder
	text         string
	offset       int // as far as lines and columns are counted
	line, column int
}

func (r *jsonReader) advance(to int) {
	for _, letter := range r.text[r.offset:to] {
		if r.column++; letter == '\n' {
			r.line, r.column = r.line+1, 1
		}
	}
	r.offset = to
}

func (d *document) loadJSON(text string) *yaml.Node {
	d.shifts = make([]int, len(d.lines))
	if !json.Valid([]byte(text)) {
		text = withoutExtras(text)
	}
	r := &jsonReader{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1, column: 1}
	if e, isInvalid := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); isInvalid {
		r.advance(max(0, int(e.Offset)-1))
		found, _ := utf8.DecodeRuneInString(text[r.offset:])
		what := fmt.Sprintf("did not expect %c here. Look for a missing comma or bracket, "+
			"and put every key and text in straight double quotes", found)
		if strings.Contains(e.Error(), "end of JSON") {
			what = "it stops short, with a bracket or a quote still open"
		}
		d.addf(d.place(r.line, r.column), "this is not valid JSON: %s", what)
		return nil
	}
	r.UseNumber()
	if root := r.node(); d.resolve(root, 0, d.budget()) {
		return root
	}
	return nil
}

// node reads one value, of a text that is known to be valid.
func (r *jsonReader) node() *yaml.Node {
	r.advance(len(r.text) - len(strings.TrimLeft(r.text[r.InputOffset():], " \t\r\n,:")))
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line, Column: r.column, Value: Null}
	switch token, _ := r.Token(); x := token.(type) {
	case json.Delim:
		if n.Kind, n.Value = yaml.SequenceNode, ""; x == '{' {
			n.Kind = yaml.MappingNode
		}
		for r.More() {
			n.Content = append(n.Content, r.node())
		}
		_, _ = r.Token()
	case string:
		n.Value, n.Style = x, yaml.DoubleQuotedStyle
	case bool, json.Number:
		n.Value = fmt.Sprint(x)
	}
	return n
}

func isObject(n *yaml.Node) bool { return n.Kind == yaml.MappingNode }

func areObjects(n *yaml.Node) bool {
	return n.Kind == yaml.SequenceNode && slices.ContainsFunc(n.Content, isObject)
}

// objects finds the rows: a list, the one list under a key, objects under their names, or a single one.
// An entry has a key only if that is its name.
func (k tableKind) objects(d *document, root *yaml.Node) (all []entry) {
	if isObject(root) && k.nameKey(d.entries(root)) < 0 {
		lists := slices.DeleteFunc(d.entries(root), func(e entry) bool { return !areObjects(e.value) })
		if len(lists) == 0 {
			return d.entries(root)
		}
		own := slices.IndexFunc(lists, func(e entry) bool { return strings.TrimSuffix(Fold(e.key.Text), "s") == k.noun })
		if own < 0 && len(lists) > 1 {
			d.addf(lists[1].key.At, "%s and %s are both lists: call the one that is meant %q",
				quote(lists[0].key.Text), quote(lists[1].key.Text), k.noun+"s")
		}
		root = lists[max(own, 0)].value
	} else if isObject(root) && len(root.Content) == 2 && areObjects(root.Content[1]) { // as "monster": [...]
		root = root.Content[1]
	}
	for _, item := range items(root) {
		all = append(all, entry{value: item})
	}
	return all
}

// nameKey finds the key that holds an object's name, or gives -1.
func (k tableKind) nameKey(keys []entry) int {
	for _, name := range slices.Concat(k.chosen, []string{"name"}, k.synonyms) {
		isName := func(e entry) bool {
			return Fold(e.key.Text) == name && e.value.Kind == yaml.ScalarNode && !isNull(e.value)
		}
		if i := slices.IndexFunc(keys, isName); i >= 0 {
			return i
		}
	}
	return -1
}

// readObjects also returns the key of the names.
func (k tableKind) readObjects(d *document, root *yaml.Node) (*Table, string) {
	t, nameKey, known := &Table{Path: d.file, HasObjects: true}, "name", map[string]bool{}
	objects := k.objects(d, root)
	if len(objects) > maxRows {
		d.addf(d.at(objects[maxRows].value), "too many %ss: the limit is %d", k.noun, maxRows)
		return t, nameKey
	}
	var nameless []Place
	for _, object := range objects {
		if !isObject(object.value) {
			nameless = append(nameless, d.at(object.value))
			continue
		}
		row, keys := WeaponRow{Name: object.key.Text, At: object.key.At}, d.entries(object.value)
		if i := k.nameKey(keys); i >= 0 && (row.Name == "" || Fold(keys[i].key.Text) == "name") {
			row.Name, row.At, nameKey = oneLine(keys[i].value.Value), d.at(keys[i].value), Fold(keys[i].key.Text)
			keys = slices.Delete(keys, i, i+1)
		}
		if row.Name == "" {
			nameless = append(nameless, d.at(object.value))
			continue
		}
		for _, e := range keys {
			heading := headingOf(e.key.Text)
			if !known[heading] {
				known[heading], t.Columns = true, append(t.Columns, Word{heading, e.key.At})
			}
			if text := d.cell(e.value); text != "" {
				row.Fields = append(row.Fields, Setting{Path: heading, Value: text, At: d.at(e.value)})
			}
		}
		t.Rows = append(t.Rows, row)
	}
	if len(t.Rows) == 0 {
		e := d.at(root).Errorf(`no %s here has a "name": the file should be a list of objects, each with a name and its values`, k.noun)
		e.Flags = "If the names are under another key, say which, as in --columns name=title"
		d.add(e.Place, e)
	} else if len(nameless) > 0 {
		t.Doubts = append(t.Doubts, nameless[0].Errorf("this has no %s name, so it is left out. In all, %d of %d have none",
			k.noun, len(nameless), len(objects)))
	}
	return t, nameKey
}

var camelHump = regexp.MustCompile(`(\p{Ll}{2})(\p{Lu})`)

// headingOf reads hitPoints as hit_points.
func headingOf(key string) string { return Fold(camelHump.ReplaceAllString(key, "${1}_$2")) }

func (d *document) cell(n *yaml.Node) string {
	data := d.data(n)
	switch number, isDecimal := data.(float64); {
	case n.Kind != yaml.ScalarNode:
		return SpellData(data)
	case isNull(n) && n.Value != "":
		return Null
	case isDecimal && CheckPoint(fmt.Sprint(number)) != nil:
		return fmt.Sprint(number) + "0" // 1.125 has only one reading here
	case isDecimal:
		return SpellData(number)
	}
	return oneLine(unquote(n.Value))
}
