package diff

import (
	"slices"
	"strings"

	"riposte/analysis/fact"
	"riposte/configs"
	"riposte/variants"
)

// declared is one thing that a rule file declares.
type declared struct {
	kind, name, value string
	within            []declared // told only if both files have the whole
}

// inParts takes a record apart, so that only the parts that differ are told.
func inParts(whole declared, v variants.Value) (all []declared) {
	for name, part := range v.Parts() {
		all = append(all, declared{kind: whole.kind, name: whole.name + "." + name, value: part.String()})
	}
	if all == nil || whole.value != v.String() {
		return []declared{whole}
	}
	return all
}

func declarations(rules *variants.RuleSet) (all []declared) {
	m, _ := rules.Resolve(nil) // the defaults were checked on loading
	setting := func(path string) declared {
		return declared{kind: "setting", name: path, value: m.Value(path).String()}
	}
	for _, p := range rules.Stats {
		stat := declared{kind: "setting", name: "both." + p.Name, value: p.Default.String()}
		if p.SameAs != "" {
			stat.value = "same as " + p.SameAs
		}
		all = append(all, inParts(stat, p.Default)...)
	}
	for _, s := range rules.Defaults() {
		all = append(all, declared{kind: "default", name: s.Path, value: s.Value})
	}
	for _, p := range rules.Options {
		all = append(all, inParts(setting("options."+p.Name), p.Default)...)
	}
	for _, p := range rules.Fight {
		all = append(all, setting("fight."+p.Name))
	}
	all = append(all, setting("fight.turns"))
	for _, p := range rules.Fields {
		all = append(all, declared{kind: "setting", name: "both.weapon." + p.Name})
	}
	row := func(kind, name string, columns []*variants.Param) {
		whole := declared{kind: kind, name: name}
		for _, p := range columns {
			if kind == "weapon" || p.Name != "count" {
				whole.within = append(whole.within, setting(strings.Join([]string{kind + "s", name, p.Name}, ".")))
			}
		}
		if _, p, _ := rules.Param("a.arrives", configs.Place{}); kind == "fighter" && !slices.Contains(columns, p) {
			whole.within = append(whole.within, setting("fighters."+name+".arrives"))
		}
		all = append(all, whole)
	}
	for _, w := range rules.Weapons {
		row("weapon", w.Name, rules.Fields)
	}
	for _, name := range rules.FighterNames() {
		row("fighter", name, rules.Stats)
	}
	for _, ending := range rules.Comings().Endings {
		all = append(all, declared{kind: "ending", name: ending})
	}
	for _, d := range rules.Decisions() {
		all = append(all, declared{kind: "decision", name: d.Name, value: strings.Join(d.Options, "/")})
	}
	for _, event := range rules.Events {
		all = append(all, declared{kind: "event", name: event})
	}
	return all
}

// edits lists what two rule sets declare differently.
func edits(older, newer *variants.RuleSet) []fact.Edit {
	return compareDeclared(declarations(older), declarations(newer))
}

func compareDeclared(older, newer []declared) (found []fact.Edit) {
	unmatched := map[[2]string]declared{}
	for _, d := range older {
		unmatched[[2]string{d.kind, d.name}] = d
	}
	for _, d := range newer {
		old, inBoth := unmatched[[2]string{d.kind, d.name}]
		delete(unmatched, [2]string{d.kind, d.name})
		switch {
		case !inBoth:
			found = append(found, fact.Edit{Kind: d.kind, Name: d.name, OnlyIn: "new", New: d.value})
		case old.value != d.value:
			found = append(found, fact.Edit{Kind: d.kind, Name: d.name, Old: old.value, New: d.value})
		default:
			// A column that only one file has is told once, and not for every row.
			found = append(found, slices.DeleteFunc(compareDeclared(old.within, d.within),
				func(e fact.Edit) bool { return e.OnlyIn != "" })...)
		}
	}
	for _, d := range older {
		if _, isGone := unmatched[[2]string{d.kind, d.name}]; isGone {
			found = append(found, fact.Edit{Kind: d.kind, Name: d.name, OnlyIn: "old", Old: d.value})
		}
	}
	return found
}
