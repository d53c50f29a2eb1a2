package reports

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/configs"
	"riposte/internal/numeral"
	"riposte/reports/internal/page"
	"riposte/reports/wording"
	"riposte/variants"
)

// Costs is the part of Duel that says what an encounter cost, and what each fighter did.
func Costs(q analysis.Question, r *analysis.Result) Answer {
	a := Duel(q, r)
	a.blocks = func() []page.Block { return costBlocks(q, r) }
	return a
}

// costBlocks is what the results of groups lead with. A duel has none.
func costBlocks(q analysis.Question, r *analysis.Result) []page.Block {
	if !r.IsOfGroups() {
		return nil
	}
	return []page.Block{page.Paragraph(wording.EncounterSummary(analysis.Summarise(r))), fighterTable(q.Rules, r), page.Note(wording.FightersNote)}
}

// fighterTable has a row for each side, and under it one for each of its named fighters.
func fighterTable(rules *variants.RuleSet, r *analysis.Result) page.Table {
	t := page.Table{Head: []string{"who", "hp", "hp left", "any down", "down", "leave", "join", "damage dealt", "damage taken", "healing received", "hit rate"}}
	hit := metrics.HeadlinesOf(rules).Hit
	costs := []metrics.Cost{metrics.HPLeftTotal, metrics.FallenAny, metrics.FallenCount, metrics.LeftCount, metrics.JoinedCount,
		metrics.DamagePerDuel, metrics.DamageTaken, metrics.HealingTotal}
	heals := slices.ContainsFunc([]int{0, 1}, func(side int) bool {
		return r.Metric(metrics.Owner{Side: side}.Name(rules, metrics.HealingTotal)).Value > 0
	})
	for side, name := range sides {
		owners := analysis.Seen(r, side)
		if len(owners) != 1 || len(metrics.Fielded(r.Matchup, side)) == 0 {
			owners = slices.Insert(owners, 0, metrics.Owner{Side: side})
		}
		for _, o := range owners {
			fighters, hp := o.Strength(r.Matchup)
			row := []string{name + ": " + wording.Group(variants.Group{Name: o.Fighter, Count: fighters}), ""}
			if o.Fighter == "" && len(owners) > 1 {
				row[0] = fmt.Sprintf("%s: all %d", name, fighters)
			}
			grows := o.MayGrow(r.Matchup) && analysis.Cost(r, o, metrics.JoinedCount).Value > 0
			if grows && o.Fighter == "" {
				row[0] = name + ": all"
			}
			if hp > 0 {
				row[1] = numeral.Thousands(int64(hp))
			}
			for _, c := range costs {
				if c == metrics.HealingTotal && !heals || c == metrics.FallenCount && fighters == 1 && !grows ||
					c == metrics.LeftCount && !rules.Comings().Leaves || c == metrics.JoinedCount && !grows {
					row = append(row, "")
				} else {
					row = append(row, r.Metric(o.Name(rules, c)).Digits())
				}
			}
			if row = append(row, ""); hit != "" {
				row[len(row)-1] = r.Metric(o.Prefix() + hit).Digits()
			}
			t.Add(row...)
		}
	}
	return withoutEmptyColumns(t)
}

// partyColumns returns the costs worth a column, or nil unless some of the results are of groups.
func partyColumns(rules *variants.RuleSet, results []*analysis.Result) []string {
	if slices.ContainsFunc(results, func(r *analysis.Result) bool { return !r.HasCosts }) || !slices.ContainsFunc(results, (*analysis.Result).IsOfGroups) {
		return nil
	}
	return metrics.ForParty(rules, each(results, func(r *analysis.Result) *variants.Matchup { return r.Matchup })...)
}

// methodLine says how some results were had, why if the choice was left open, and how their sides played.
func methodLine(e fact.Effort, q analysis.Question, results ...*analysis.Result) string {
	line := wording.Effort(e, q.Seed)
	if q.Method == configs.Auto && !e.IsExact() {
		line += " " + wording.Unsolved
	}
	return strings.TrimSpace(line + " " + playLine(results...))
}
