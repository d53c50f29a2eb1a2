package reports

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/space"
	"riposte/configs"
	"riposte/reports/internal/page"
	"riposte/variants"
)

// assumptionList shows all that a rule file assumes.
func assumptionList(rules *variants.RuleSet) page.List {
	m, _ := rules.Resolve(nil) // the defaults were checked on loading
	return each(rules.Assumptions(), func(a variants.Assumption) page.Item { return assumptionItem(a, m) })
}

// assumptionsInForce shows only what a run with some settings still assumes.
func assumptionsInForce(rules *variants.RuleSet, set []configs.Setting) (blocks []page.Block) {
	m, _ := rules.Resolve(set) // they have been played
	var kept page.List
	var replaced []configs.Setting
	for _, a := range rules.Assumptions() {
		by := replacing(rules, a, set)
		replaced = space.Override(replaced, by...)
		if rest, found := strings.CutPrefix(a.Path, "both."); found && len(by) == 1 && !strings.HasPrefix(by[0].Path, "weapons.") {
			// The side that was not set may still rest on it.
			for i, side := range sides {
				isSet := func(s configs.Setting) bool { return s.Path == sides[1-i]+"."+rest }
				if strings.HasPrefix(by[0].Path, side+".") && !slices.ContainsFunc(set, isSet) {
					a.Path, by = sides[1-i]+"."+rest, nil
					break
				}
			}
		}
		if len(by) == 0 {
			kept = append(kept, assumptionItem(a, m))
		}
	}
	if len(kept) > 0 {
		blocks = append(blocks, kept)
	}
	if len(replaced) > 0 {
		blocks = append(blocks, page.Note("This run sets "+space.Recite(replaced)+", in place of what the rule file assumes."))
	}
	return blocks
}

// replacing returns the settings that overrule an assumption.
func replacing(rules *variants.RuleSet, a variants.Assumption, set []configs.Setting) []configs.Setting {
	usual, _ := rules.Resolve(nil)
	paths := each(slices.Concat(a.Alternatives...), func(s configs.Setting) string { return s.Path })
	if a.Path != "" {
		paths = append(paths, a.Path)
	}
	return slices.DeleteFunc(slices.Clone(set), func(s configs.Setting) bool {
		_, param, _ := rules.Param(s.Path, s.At)
		return usual.Value(s.Path).String() == s.Value || !slices.ContainsFunc(paths, func(path string) bool {
			path, other, _ := rules.Param(path, s.At)
			// Every weapon has the same fields, and every fighter the same stats.
			isOneRow := strings.HasPrefix(path, "weapons.") || strings.HasPrefix(path, "fighters.")
			return other == param && (!isOneRow || path == s.Path)
		})
	})
}

func assumptionItem(a variants.Assumption, m *variants.Matchup) page.Item {
	text := strings.TrimSuffix(a.Text, ".")
	others := each(a.Alternatives, space.Spell)
	if a.Path != "" {
		text = strings.TrimSuffix(fmt.Sprintf("%s=%s: %s", a.Path, m.Value(a.Path), text), ": ")
		others = each(a.Alternatives, func(s []configs.Setting) string { return s[0].Value })
	}
	if len(others) > 0 {
		text += ". Other readings: " + strings.Join(others, ", ")
	}
	return page.Item{Text: text + "."}
}
