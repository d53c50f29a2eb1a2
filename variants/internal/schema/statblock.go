package schema

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/configs"
)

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
		return false, errors.New("one record is not more or less than another: " +
			"compare a part, or give min or max a key, as in key = lambda a: a.needs")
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
	return nil, fmt.Errorf("%s has no part %q. %s If only some have it, ask first, as in: if %[2]q in attack",
		which, name, configs.Suggest(name, r.AttrNames()))
}
