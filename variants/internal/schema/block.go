package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unique"

	"go.starlark.net/starlark"

	"riposte/configs"
)

// A block is a Value that has parts: a list, or a record. Its parts are a chain
// of interned links, so that equal blocks are ==, at the price of one comparison.
type block struct {
	isRecord bool
	first    unique.Handle[link]
}

type link struct {
	part
	next unique.Handle[link]
}

// A part is an item of a list, whose key is none, or a named part of a record.
type part struct{ key, value Value }

func newBlock(isRecord bool, parts []part) Value {
	b := block{isRecord: isRecord}
	for _, p := range slices.Backward(parts) {
		b.first = unique.Make(link{p, b.first})
	}
	return Value{b}
}

func (v Value) parts() (all []part) {
	b, _ := v.of.(block)
	for at := b.first; at != (unique.Handle[link]{}); at = at.Value().next {
		all = append(all, at.Value().part)
	}
	return all
}

// blockType is List or Record, or "" for a value that has no parts.
func (v Value) blockType() Type {
	switch b, isBlock := v.of.(block); {
	case !isBlock:
		return ""
	case b.isRecord:
		return Record
	}
	return List
}

// Parts gives the parts of a record, each with what follows the record in its setting's path.
// Those of the records inside it come one by one. A list is not taken apart.
func (v Value) Parts() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, p := range v.parts() {
			if v.blockType() != Record || p.value.blockType() != Record && !yield(p.key.asStep(), p.value) {
				return
			}
			for name, inner := range p.value.Parts() {
				if !yield(p.key.asStep()+"."+name, inner) {
					return
				}
			}
		}
	}
}

// Brief is String, but short enough for a table: records in a list go by their names.
func (v Value) Brief() string {
	const most = 60
	var names []string
	for _, p := range v.parts() {
		if name := p.value.at("name"); v.blockType() == List && p.value.blockType() == Record && name != nil {
			names = append(names, name[0].String())
		}
	}
	text := v.String()
	if names != nil && len(names) == len(v.parts()) {
		text = strings.Join(names, ", ")
	}
	if letters := []rune(text); v.blockType() != "" && len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}

func (v Value) data() configs.Data {
	items, pairs := []configs.Data{}, []configs.Pair{}
	for _, p := range v.parts() {
		data := p.value.data()
		items, pairs = append(items, data), append(pairs, configs.Pair{Key: p.key.data(), Value: data})
	}
	switch v.blockType() {
	case List:
		return items
	case Record:
		return pairs
	}
	return v.of
}

func fromData(data configs.Data) Value {
	var parts []part
	switch x := data.(type) {
	case []configs.Data:
		for _, item := range x {
			parts = append(parts, part{value: fromData(item)})
		}
		return newBlock(false, parts)
	case []configs.Pair:
		for _, pair := range x {
			parts = append(parts, part{fromData(pair.Key), fromData(pair.Value)})
		}
		return newBlock(true, parts)
	}
	return Value{data}
}

// MarshalJSON writes a list as an array, and a record as an object with its parts in order.
func (b block) MarshalJSON() ([]byte, error) {
	var all []string
	for _, p := range (Value{b}).parts() {
		key, _ := json.Marshal(p.key.String())
		text, err := json.Marshal(p.value.of)
		if err != nil {
			return nil, err
		}
		if b.isRecord {
			text = slices.Concat(key, []byte(":"), text)
		}
		all = append(all, string(text))
	}
	if b.isRecord {
		return []byte("{" + strings.Join(all, ",") + "}"), nil
	}
	return []byte("[" + strings.Join(all, ",") + "]"), nil
}

// Limits on a list or a record with all that is inside it.
const (
	maxBlockBytes = 1 << 20
	maxBlockDepth = 30
	partBytes     = 16
)

// A measure converts values, and adds up about how many bytes they take.
type measure struct{ bytes int }

// HeldValue converts what a setting can hold, lists and records included. Its errors name what it cannot.
func HeldValue(v starlark.Value) (Value, error) { return new(measure).value(v, 0) }

func (m *measure) value(v starlark.Value, depth int) (Value, error) {
	text, _ := starlark.AsString(v)
	if m.bytes += partBytes + len(text); m.bytes > maxBlockBytes || depth > maxBlockDepth {
		return Value{}, fmt.Errorf("something of more than 1 MiB, or nested more than %d deep", maxBlockDepth)
	}
	var pairs []starlark.Tuple
	isRecord := true
	switch x := v.(type) {
	case *StatBlock:
		pairs = x.pairs
	case *starlark.Dict:
		pairs = x.Items()
	case *starlark.List, starlark.Tuple:
		isRecord = false
		for item := range starlark.Elements(x.(starlark.Iterable)) {
			pairs = append(pairs, starlark.Tuple{starlark.None, item})
		}
	default:
		if plain, ok := ValueOf(v); ok {
			return plain, nil
		}
		return Value{}, errors.New(v.String())
	}
	parts := make([]part, len(pairs))
	for i, pair := range pairs {
		var err error
		if parts[i].key, err = m.value(pair[0], depth+1); err != nil {
			return Value{}, err
		} else if parts[i].value, err = m.value(pair[1], depth+1); err != nil {
			return Value{}, err
		}
	}
	return newBlock(isRecord, parts), nil
}

// whatIsHeld lists what HeldValue takes, for a message.
const whatIsHeld = "a number up to a billion, text, True, False, None, a list or a record"
