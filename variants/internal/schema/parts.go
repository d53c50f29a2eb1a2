package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"riposte/configs"
	"riposte/engine"
)

// This file is settings that reach into a list or a record, as a.attacks.bite.damage does.

// A target is where a path leads: an address, and perhaps a part of its value.
type target struct {
	address
	part  string // the steps to it, joined by dots
	param *Param
}

// These have other meanings in a setting.
var stepSpelling = strings.NewReplacer(".", "_", "/", "_", "=", "_", ", ", "_", "[", "", "]", "")

// asStep spells a part's name for a path. A card that is a record goes by its name.
func (v Value) asStep() string {
	if v.blockType() == Record {
		v = append(v.at("name"), v)[0]
	}
	return stepSpelling.Replace(v.String())
}

// reached lists which of a value's parts one step of a path names, and the step's proper spelling.
// In a list that is an item's number from 1, or the name of the records that are meant.
func reached(v Value, parts []part, step string) (at []int, proper string) {
	for i, p := range parts {
		names := []Value{p.key}
		if v.blockType() == List {
			names = []Value{{i + 1}}
			for _, inner := range p.value.parts() {
				if configs.Fold(inner.key.String()) == "name" {
					names = append(names, inner.value)
				}
			}
		}
		for _, name := range names {
			if n, err := strconv.Atoi(step); err == nil && name == (Value{n}) || configs.SameKey(name.asStep(), step) {
				at, proper = append(at, i), name.asStep()
				break
			}
		}
	}
	return at, proper
}

// edited changes each part that some steps lead to, and tells it their proper spelling.
// A step that names no item of a list is tried on all of them.
func edited(v Value, steps, taken []string, change func(old Value, proper []string) Value) Value {
	if len(steps) == 0 {
		return change(v, taken)
	} else if v.blockType() == "" {
		return v
	}
	parts := v.parts()
	at, proper := reached(v, parts, steps[0])
	for i := range parts {
		if slices.Contains(at, i) {
			parts[i].value = edited(parts[i].value, steps[1:], append(slices.Clip(taken), proper), change)
		} else if at == nil && v.blockType() == List && parts[i].value.blockType() == Record {
			parts[i].value = edited(parts[i].value, steps, taken, change)
		}
	}
	return newBlock(v.blockType() == Record, parts)
}

// at lists the values that a value has for a part. For no part, that is itself.
func (v Value) at(part string) (found []Value) {
	if part == "" {
		return []Value{v}
	}
	edited(v, strings.Split(part, "."), nil, func(old Value, _ []string) Value {
		found = append(found, old)
		return old
	})
	return found
}

// withParts applies the settings of parts that are stronger than any of the whole value.
func withParts(v Value, from []source) Value {
	if whole := slices.IndexFunc(from, source.isWhole); whole >= 0 {
		from = from[:whole]
	}
	for _, s := range slices.Backward(from) {
		v = edited(v, strings.Split(s.part, "."), nil, func(Value, []string) Value { return s.value })
	}
	return v
}

// locate finds where a path leads, however it is spelled, and its proper spelling.
func (d *Declarations) locate(path string) (string, target, bool) {
	if proper, a, found := d.locateWhole(path); found {
		return proper, target{a, "", d.paramAt(a)}, true
	}
	for whole, part := range cuts(path) {
		if proper, a, found := d.locateWhole(whole); found {
			if t, found := d.partOf(a, part); found {
				return proper + "." + t.part, t, true
			}
		}
	}
	return d.locateFilter(path)
}

// partOf makes a setting of a part, whose type is that of the values that it is known to have.
func (d *Declarations) partOf(a address, part string) (target, bool) {
	t, whole := target{address: a}, d.paramAt(a)
	var values []Value
	for _, v := range d.knownValues(a) {
		edited(v, strings.Split(part, "."), nil, func(old Value, proper []string) Value {
			if t.part = cmp.Or(t.part, strings.Join(proper, ".")); !slices.Contains(values, old) {
				values = append(values, old)
			}
			return old
		})
	}
	if values == nil {
		return t, false
	}
	t.param = whole.ofPart(t.part, values)
	return t, true
}

func (p *Param) ofPart(part string, values []Value) *Param {
	own := newParam(p.Name+"."+part, "")
	own.Default, own.compared.written = values[0], p.compared.written
	if own.infer(values) != nil { // a table may have "special" where the others have numbers
		_ = own.infer(values[:1])
	}
	if p.isDeck {
		own.Type, own.Min = Whole, 0
	}
	return own
}

// ByParts gives a setting for each part of a record that has a few, as its default has them. Any other is its own.
func (p *Param) ByParts() (all []*Param) {
	const most = 24
	for name, v := range p.Default.Parts() {
		own := p.ofPart(name, []Value{v})
		own.Derived, own.SameAs = p.Derived, p.SameAs
		all = append(all, own)
	}
	if len(all) == 0 || len(all) > most || len(p.Choices) > 0 {
		return []*Param{p}
	}
	all[0].Help = p.Help
	return all
}

// knownValues lists the lists and records that the rules and their tables give an address.
func (d *Declarations) knownValues(a address) []Value {
	var all []Value
	for i, w := range d.Weapons {
		if a.scope == heldScope || a.scope == weaponScope && a.owner == i {
			all = append(all, w.Values[a.number])
		}
	}
	p := d.paramAt(a)
	if a.scope != weaponScope && a.scope != heldScope && a.owner == everyone || a.scope == optionScope {
		all = append(all, p.Default)
	}
	if a.scope == statScope && p.hasParts() && (p.Derived || p.SameAs != "" || a.owner != everyone) {
		m := (&RuleSet{Declarations: d}).newMatchup()
		for i := range d.roster.fighters {
			if a.owner == everyone || a.owner == i {
				s, _ := m.settle(eitherSide, i, 1) // what is wrong with it is reported when it is fielded
				all = append(all, s.Stats[a.number])
			}
		}
	}
	for i, f := range d.roster.fighters {
		if a.scope <= heldScope && (a.owner == everyone || a.owner == i) {
			all = append(all, f.filed[a.cell], f.declared[a.cell])
		}
	}
	for _, side := range []int{engine.A, engine.B, both} {
		for _, s := range d.defaulted[address{a.cell, side, a.owner}] {
			all = append(all, s.value)
		}
	}
	return slices.DeleteFunc(slices.Concat(all, p.Choices, p.Alternatives), func(v Value) bool { return v.blockType() == "" })
}

// nearestPart gives advice for a path that goes on past a list or a record, or "".
func (d *Declarations) nearestPart(path string) string {
	for whole, part := range cuts(path) {
		proper, a, found := d.locateWhole(whole)
		if !found || len(d.knownValues(a)) == 0 {
			continue
		}
		var known []string
		var add func(prefix string, v Value)
		add = func(prefix string, v Value) {
			for i, p := range v.parts() {
				name := p.key.asStep()
				if v.blockType() == List {
					name = append(p.value.at("name"), Value{i + 1})[0].String()
				}
				if p.value.blockType() == "" && !slices.Contains(known, prefix+name) && len(known) < MaxDeclared {
					known = append(known, prefix+name)
				}
				add(prefix+name+".", p.value)
			}
		}
		for _, v := range d.knownValues(a) {
			add("", v)
		}
		return strings.TrimSpace(proper + " has no part " + strconv.Quote(part) + ". " + configs.Suggest(part, known))
	}
	return ""
}

// Unreached lists the settings of a part that nobody whom they cover has.
func (m *Matchup) Unreached() (unreached []configs.Setting) {
	for _, s := range m.given {
		_, t, _ := m.set.locate(s.Path)
		isReached := t.part == "" || t.scope > heldScope || m.Absent(s.Path) != ""
		for side, f := range m.sides {
			isReached = isReached || (t.side == side || t.side >= both) && slices.ContainsFunc(f.everyKind(), func(kind settled) bool {
				return (t.owner == everyone || t.owner == kind.fighter) && kind.value(t.cell).at(t.part) != nil
			})
		}
		if !isReached {
			unreached = append(unreached, s)
		}
	}
	return unreached
}
