package reports

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
	"riposte/variants"
)

var sides = [2]string{"a", "b"}

// Duel shows one matchup.
func Duel(q analysis.Question, r *analysis.Result) Answer {
	return Answer{
		blocks: func() []page.Block {
			return append([]page.Block{page.Heading{Level: 2, Text: plots.Subject(q)}, page.Note(methodLine(effortOf(r), q, r))}, duelBlocks(q, r)...)
		},
		json: func() object {
			if r.Timeline[0].HP != nil {
				return append(duelJSON(q, r), field{"round_by_round", courseJSON(r)})
			}
			return duelJSON(q, r)
		},
		csv: Sweep(&analysis.Grid{Question: q, Cells: []*analysis.Result{r}}).csv,

		unfinished: analysis.UnfinishedIn(r),
	}
}

func duelBlocks(q analysis.Question, r *analysis.Result) []page.Block {
	if len(q.Show) > 0 {
		return append([]page.Block{metricTable(q, r, q.Show)}, tacticsBlocks(q, r.Tactics)...)
	}
	rates := page.Table{Head: []string{"metric", "a, per attack", "b, per attack", "a, per duel", "b, per duel"}}
	others := slices.DeleteFunc(slices.Clone(r.Events), func(name string) bool { return name == "attack" })
	for _, name := range slices.Concat([]string{"attack"}, others, []string{"wound", "damage"}) {
		row := []string{wording.EventRow(name, q.Rules.IsByFoe(name)), "", "", "", ""}
		for i, side := range sides {
			if name != "attack" {
				row[1+i] = r.Metric(side + "." + name).String()
			}
			if name != "wound" && (name != "damage" || r.IsOfGroups()) {
				row[3+i] = r.Metric(side + "." + name + "_per_duel").String()
			}
		}
		rates.Add(row...)
	}
	names := append([]string{"a.share", "a.win", "b.win", "draw", "unfinished", "rounds"}, analysis.EndingMetrics(r)...)
	if r.Matchup.NeedsTactics() || q.Rules.HasPayoff() {
		names = slices.Insert(names, 0, metrics.ScoreName)
	}
	blocks := append(costBlocks(q, r), metricTable(q, r, names), rates, page.Note(wording.RatesNote))
	// Unfinished fights are counted at the last round, though they would have gone on.
	if unfinished := r.Metric("unfinished").Value; len(r.Lengths) > 1 && unfinished < 0.1 {
		blocks = append(blocks, page.Paragraph(wording.Lengths(spread(r.Lengths), r.Metric("unfinished"))))
	}
	return append(blocks, tacticsBlocks(q, r.Tactics)...)
}

// playLine says how the sides of some results took their decisions. It is "" if they had none.
func playLine(results ...*analysis.Result) string {
	ways := slices.Compact(each(analysis.Played(results), func(r *analysis.Result) string { return wording.Play(r.Play) }))
	if len(ways) > 1 {
		return wording.Plays(playsIn(results...))
	}
	return strings.Join(ways, "")
}

func playsIn(results ...*analysis.Result) fact.Plays {
	return fact.Plays{}.And(each(analysis.Played(results), func(r *analysis.Result) fact.Play { return r.Play })...)
}

// withPlays adds each way in which the sides decided, if they had decisions.
func (o object) withPlays(plays fact.Plays) object {
	if len(plays) == 0 {
		return o
	}
	return append(o, field{"plays", each(plays, playJSON)})
}

func playJSON(p fact.Play) object {
	o := object{}
	for side, manner := range p.Manners {
		if manner != "" {
			o = append(o, field{sides[side], manner})
		}
	}
	if gains := p.FreshGain; gains[0] != nil {
		o = append(o, field{"fresh_opponent_gains", object{{"against_a", gains[1]}, {"against_b", gains[0]}}})
	}
	return o
}

func metricTable(q analysis.Question, r *analysis.Result, names []string) page.Table {
	t := page.Table{Head: []string{"metric", "value", "95% interval", "meaning"}}
	for _, name := range names {
		t.Add(name, r.Metric(name).Digits(), r.Metric(name).Interval(), wording.Metric(metrics.Parse(q.Rules, name)))
	}
	return withoutEmptyColumns(t)
}

func withoutEmptyColumns(t page.Table) page.Table {
	for column := len(t.Head) - 1; column > 0; column-- {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[column] != "" }) {
			t.Head = slices.Delete(t.Head, column, column+1)
			for i := range t.Rows {
				t.Rows[i] = slices.Delete(t.Rows[i], column, column+1)
			}
		}
	}
	return t
}

func tacticsBlocks(q analysis.Question, t *fact.Tactics) []page.Block {
	var blocks []page.Block
	for side := 0; t != nil && side < 2; side++ {
		if t.Paths[side] == "" {
			continue
		}
		table := page.Table{Head: []string{t.Paths[side], "chosen", "score", "verdict", "plays the same as"}}
		const mostRows = 30
		plans := t.Plans[side][:min(len(t.Plans[side]), max(mostRows, len(fact.Played(t.Plans[side]))))]
		for _, p := range plans {
			verdict, same := "", strings.Join(p.SameAs, ", ")
			if p.Never {
				verdict = "never worth choosing"
			}
			if len(p.SameAs) > 3 {
				same = fmt.Sprintf("%s and %d more", strings.Join(p.SameAs[:2], ", "), len(p.SameAs)-2)
			}
			table.Add(p.Name, wording.Weight(p), p.Score.String(), verdict, same)
		}
		blocks = append(blocks, withoutEmptyColumns(table))
		if others := len(t.Plans[side]) - len(plans); others > 0 {
			blocks = append(blocks, page.Note(fmt.Sprintf("--json has %s, none with a higher score than the last of these.", wording.Count(others, "other"))))
		}
	}
	if len(blocks) > 0 {
		blocks = append(blocks, page.Note(wording.PlansNote(q.Rules.HasPayoff())))
	}
	return blocks
}

func duelJSON(q analysis.Question, r *analysis.Result) object {
	distribution := func(shares []analysis.Share) []object {
		return each(shares, func(s analysis.Share) object {
			return object{{"value", s.Of}, {"p", s.Value}, {"low", s.Low}, {"high", s.High}}
		})
	}
	return slices.Concat(effortFields(effortOf(r), q), object{{"settings", settingsJSON(r.Matchup)}}, resultJSON(r, analysis.AllMetrics(q.Show, r)), object{
		{"distributions", object{{"rounds", distribution(r.Lengths)}, {"a.damage", distribution(r.Damage[0])}, {"b.damage", distribution(r.Damage[1])}}},
	})
}

// settingsJSON gives every setting on which some matchups agree.
func settingsJSON(first *variants.Matchup, others ...*variants.Matchup) object {
	all := object(each(first.Paths(), func(path string) field { return field{path, first.Value(path)} }))
	for _, m := range others {
		all = slices.DeleteFunc(all, func(f field) bool { return m.Value(f.name) != f.value })
	}
	return all
}

func stepJSON(step space.Step) object {
	settings := object{}
	for i, s := range step.Settings {
		settings = append(settings, field{s.Path, step.Values[i]})
	}
	return settings
}

func resultJSON(r *analysis.Result, names []string) object {
	o := object{{"metrics", object(each(names, func(name string) field { return field{name, r.Metric(name)} }))}}
	if r.Exact != nil {
		exact := object{}
		for _, name := range names {
			if e := r.Exact.Metric(name); e != nil {
				exact = append(exact, field{name, e.Value})
			}
		}
		o = append(o, field{"exact", exact})
	}
	if play := playJSON(r.Play); len(play) > 0 {
		o = append(o, field{"play", play})
	}
	if r.Tactics != nil {
		best := object{}
		for side, path := range r.Tactics.Paths {
			if path != "" {
				best = append(best, field{path, r.Tactics.Plans[side]})
			}
		}
		o = append(o, field{"best", best})
	}
	return o
}
