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
	"go.starlark.net/syntax"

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

// StatBlock is a record as a rule file sees it. Nothing can change one.
type StatBlock struct {
	pairs []starlark.Tuple // name and value
	bytes int
}

func (b block) toStarlark() starlark.Value {
	items, record := starlark.Tuple{}, new(StatBlock)
	for _, p := range (Value{b}).parts() {
		v := ToStarlark(p.value)
		items, record.pairs = append(items, v), append(record.pairs, starlark.Tuple{ToStarlark(p.key), v})
	}
	if b.isRecord {
		return record
	}
	return items
}

// RecordWord is the word record.
func RecordWord(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) > 0 {
		return nil, errors.New(`each part of a record is named, as in record(name = "bite", needs = 4, damage = "d4")`)
	}
	var m measure
	v, err := m.value(&StatBlock{pairs: kwargs}, 0)
	if err != nil {
		return nil, fmt.Errorf("each part of a record must be %s, not %w", whatIsHeld, err)
	}
	record := ToStarlark(v).(*StatBlock)
	record.bytes = m.bytes
	return record, nil
}

// Bytes is about the memory that making the record took in a run.
func (r *StatBlock) Bytes() int { return max(r.bytes, partBytes) }

func (r *StatBlock) Type() string         { return "record" }
func (r *StatBlock) Freeze()              {}
func (r *StatBlock) Truth() starlark.Bool { return len(r.pairs) > 0 }

// Items lists each part's name and value. Do not change them.
func (r *StatBlock) Items() []starlark.Tuple { return r.pairs }

func (r *StatBlock) String() string {
	parts := make([]string, len(r.pairs))
	for i, pair := range r.pairs {
		name, _ := starlark.AsString(pair[0])
		if !identifier.MatchString(name) || slices.Contains([]string{"None", "True", "False"}, name) {
			name = pair[0].String()
		}
		parts[i] = name + " = " + pair[1].String()
	}
	return "record(" + strings.Join(parts, ", ") + ")"
}

// Hash does not depend on the order of the parts, as equality does not.
func (r *StatBlock) Hash() (sum uint32, _ error) {
	for _, pair := range r.pairs {
		hash, _ := pair.Hash() // every part has one
		sum += hash
	}
	return sum, nil
}

// CompareSameType is for == and !=.
func (r *StatBlock) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, errors.New("one record is not more or less than another: compare a part, or give min or max a key, as in key = lambda a: a.needs")
	}
	other := y.(*StatBlock)
	differs := len(r.pairs) != len(other.pairs) || slices.ContainsFunc(r.pairs, func(pair starlark.Tuple) bool {
		theirs := other.exactly(pair[0])
		if theirs == nil {
			return true
		}
		same, _ := starlark.EqualDepth(pair[1], theirs, maxBlockDepth+2)
		return !same
	})
	return differs == (op == syntax.NEQ), nil
}

func (r *StatBlock) exactly(key starlark.Value) starlark.Value {
	name, isText := key.(starlark.String)
	for _, pair := range r.pairs {
		if own, ok := pair[0].(starlark.String); isText && ok && own == name {
			return pair[1]
		} else if !isText {
			if same, _ := starlark.Equal(pair[0], key); same {
				return pair[1]
			}
		}
	}
	return nil
}

// Get is for record["needs"] and "needs" in record. A file's "Attack Bonus" and attackBonus are both attack_bonus.
func (r *StatBlock) Get(key starlark.Value) (starlark.Value, bool, error) {
	v := r.exactly(key)
	if name, isText := key.(starlark.String); isText && v == nil {
		for _, pair := range r.pairs {
			if own, ok := pair[0].(starlark.String); ok && configs.SameKey(string(own), string(name)) {
				return pair[1], true, nil
			}
		}
	}
	return v, v != nil, nil
}

// AttrNames lists the parts.
func (r *StatBlock) AttrNames() []string {
	names := make([]string, len(r.pairs))
	for i, pair := range r.pairs {
		if names[i], _ = starlark.AsString(pair[0]); names[i] == "" {
			names[i] = pair[0].String()
		}
	}
	return names
}

// Attr reads record.NAME.
func (r *StatBlock) Attr(name string) (starlark.Value, error) {
	if v, found, _ := r.Get(starlark.String(name)); found {
		return v, nil
	}
	which := "this record"
	if own, found, _ := r.Get(starlark.String("name")); found {
		which = "the record " + own.String()
	}
	return nil, fmt.Errorf("%s has no part %q. %s If only some have it, ask first, as in: if %[2]q in attack", which, name, configs.Suggest(name, r.AttrNames()))
}
