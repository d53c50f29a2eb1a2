package configs

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Data is a value that may have parts: nil, a bool, an int, a float64, a string,
// a []Data or a []Pair. It is typed as YAML has it on one line: [{needs: 4, damage: d4}].
type Data = any

// A Pair is one named part of some Data.
type Pair struct{ Key, Value Data }

// IsData reports that some text is written as a list or a record.
func IsData(text string) bool {
	return strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") && strings.ContainsAny(text, ":=") || text == "{}"
}

// ParseData reads what SpellData writes, or the like typed by hand.
func ParseData(text string) (Data, error) {
	d := document{problems: newProblems("", text), noun: "value", shifts: []int{0}}
	var root yaml.Node
	var data Data
	if err := yaml.Load([]byte(text), &root); err != nil {
		d.syntaxError(err)
	} else if len(root.Content) > 0 && d.resolve(&root, 0, d.budget()) {
		data = d.data(root.Content[0])
	}
	if len(d.found) > 0 {
		return nil, errors.New(d.found[0].Message)
	}
	return data, nil
}

// To YAML, {needs:4} and {needs = 4} have one long key.
var crampedPart = regexp.MustCompile(`^([\pL\d_+-]+) *[:=] *(.+)$`)

func (d *document) data(n *yaml.Node) Data {
	switch n.Kind {
	case yaml.SequenceNode:
		list := make([]Data, len(n.Content))
		for i, item := range n.Content {
			list[i] = d.data(item)
		}
		return list
	case yaml.MappingNode:
		pairs := []Pair{}
		for _, e := range d.entries(n) {
			key, value := e.key.Text, d.data(e.value)
			if m := crampedPart.FindStringSubmatch(key); m != nil && value == nil {
				key, value = m[1], ParseWord(m[2])
			}
			if n, isWhole := ParseWord(key).(int); isWhole {
				pairs = append(pairs, Pair{n, value})
			} else {
				pairs = append(pairs, Pair{key, value})
			}
		}
		return pairs
	}
	if n.Style != 0 {
		return trim(n.Value)
	}
	return ParseWord(n.Value)
}

var plainNumber = regexp.MustCompile(`^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]\d+)?$`)

// ParseWord reads a value that has no parts, and no setting to say of what kind it is.
func ParseWord(text string) Data {
	const largest = 1e9 // past a setting's limit it is a label, such as an id
	if text = trim(text); unquote(text) != text {
		return unquote(text)
	}
	switch strings.ToLower(text) {
	case "", "~", "null", "none":
		return nil
	case "true", "yes":
		return true
	case "false", "no":
		return false
	}
	number := strings.Replace(text, "−", "-", 1)
	n, err := strconv.ParseFloat(number, 64)
	switch {
	case err != nil, !plainNumber.MatchString(number), math.Abs(n) > largest:
		return text
	case strings.ContainsAny(number, ".eE"):
		return n
	}
	return int(n)
}

var bareWord = regexp.MustCompile(`^[\pL\d](?:[\pL\d_ +'-]*[\pL\d])?$`)

// SpellData writes data on one line.
func SpellData(data Data) string {
	var parts []string
	switch x := data.(type) {
	case nil:
		return "none"
	case float64:
		if x == math.Trunc(x) {
			return strconv.FormatFloat(x, 'f', 1, 64)
		}
		return strconv.FormatFloat(x, 'f', -1, 64)
	case string:
		if bareWord.MatchString(x) && ParseWord(x) == data {
			return x
		}
		return strconv.Quote(x) // YAML has all of Go's escapes
	case []Data:
		for _, item := range x {
			parts = append(parts, SpellData(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case []Pair:
		for _, pair := range x {
			parts = append(parts, SpellData(pair.Key)+": "+SpellData(pair.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(data)
}

// SameKey reports that two spellings name one part, as attackBonus and "Attack Bonus" do.
func SameKey(a, b string) bool {
	if isFolded(a) && isFolded(b) { // spares most keys the pattern
		return Fold(a) == Fold(b)
	}
	return Fold(a) == Fold(b) || headingOf(a) == headingOf(b)
}
