package reports

import (
	"fmt"
	"slices"
	"strings"

	"riposte/internal/shell"
	"riposte/reports/internal/page"
	"riposte/variants"
)

// givenByDefaults says what a file's defaults(...) gives a side's setting, or "".
func givenByDefaults(rules *variants.RuleSet, m *variants.Matchup, l listed) string {
	if l.Type == variants.Team {
		return m.Value(l.path).String()
	}
	_, ending, _ := strings.Cut(l.path, ".")
	var given []string
	for _, s := range rules.Defaults() {
		if side, rest, _ := strings.Cut(s.Path, "."); rest == ending && strings.HasPrefix(l.path, "both.") {
			if side == "both" {
				return s.Value
			}
			given = append(given, s.Value+" for "+side)
		}
	}
	if len(given) == 1 {
		given = append(given, "else "+l.initial())
	}
	return strings.Join(given, ", ")
}

// defaultOf is a plain fighter's, where the default team is of named ones.
func defaultOf(m *variants.Matchup, l listed) variants.Value {
	if m.HasTeams() && strings.HasPrefix(l.path, "both.") {
		return l.Default
	}
	return m.Value(l.path)
}

// fighterBlocks tables the named fighters, by the stats in which any is not plain.
func fighterBlocks(rules *variants.RuleSet) []page.Block {
	fighters := rules.Fighters()
	if len(fighters) == 0 {
		return nil
	}
	var shown []int
	t := page.Table{Head: []string{"fighter"}}
	for i, p := range rules.Stats {
		if p.Name == "hp" || p.Name != "count" && slices.ContainsFunc(fighters, func(f variants.Fighter) bool { return f.Stats[i] != p.Default }) {
			shown, t.Head = append(shown, i), append(t.Head, p.Name)
		}
	}
	var unfit []string
	name := fighters[0].Name
	for _, f := range fighters {
		if f.Err != nil {
			unfit = append(unfit, f.Name)
			continue
		}
		name = f.Name
		t.Add(append([]string{f.Name}, each(shown, func(i int) string { return f.Stats[i].Brief() })...)...)
	}
	blocks := []page.Block{t, page.Note(fmt.Sprintf("Field them as in %s, and say how many with b.NAME.count=4. Change one with fighters.NAME.STAT=value, or for one side with b.NAME.STAT=value.",
		shell.Quote("b.team=3x"+name)))}
	if len(unfit) > 0 {
		blocks = append(blocks, page.Note("These cannot fight as they are; field one to see why: "+strings.Join(unfit, ", ")+"."))
	}
	return blocks
}

func fightersJSON(rules *variants.RuleSet) []object {
	return append([]object{}, each(rules.Fighters(), func(f variants.Fighter) object {
		if f.Err != nil {
			return object{{"name", f.Name}, {"error", f.Err.Error()}}
		}
		stats := object{}
		for i, p := range rules.Stats {
			stats = append(stats, field{p.Name, f.Stats[i]})
		}
		return object{{"name", f.Name}, {"stats", stats}}
	})...)
}
