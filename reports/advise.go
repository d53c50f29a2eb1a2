package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"riposte/analysis/advise"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/engine"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// Advice shows whether a matchup's decisions are interesting.
func Advice(a *advise.Answer) Answer {
	return Answer{
		blocks: func() []page.Block {
			head := []page.Block{page.Heading{Level: 2, Text: plots.Subject(a.Question)}, page.Note(adviceMethodLine(a))}
			return slices.Concat(head, paragraphOf(wording.GoodPlay(&a.Review)...), decisionBlocks(a))
		},
		json: func() object { return adviceJSON(a) },
		csv:  func() [][]string { return adviceCSV(a) },

		unfinished: a.Unfinished,
	}
}

// AdvicePlot draws where each option is right.
func AdvicePlot(a *advise.Answer) Plot { return Plot{plots.Advice(a)} }

func adviceMethodLine(a *advise.Answer) string {
	return strings.TrimSpace(wording.Effort(fact.Effort{a.Duels}, a.Question.Seed) + " " + wording.Play(a.Play))
}

// ownDecisions leaves out b's where they are a's over again.
func ownDecisions(a *advise.Answer) []fact.DecisionAdvice {
	return slices.DeleteFunc(slices.Clone(a.Decisions), func(d fact.DecisionAdvice) bool { return a.IsShared && d.Side == engine.B })
}

func decisionBlocks(a *advise.Answer) (blocks []page.Block) {
	for _, d := range ownDecisions(a) {
		title := wording.DecisionTitle(&a.Review, &d) + wording.HowOften(d.PerFight)
		table := page.Table{Head: []string{"option", "taken when offered", "without it"}}
		if wording.CountsRight(d) {
			table.Head[1] = "right when offered"
		}
		for _, o := range d.Options {
			table.Add(wording.OptionName(o.Reading), cmp.Or(o.Right, o.Taken).Brief(), wording.Loss(o.Worth))
		}
		blocks = slices.Concat(blocks, []page.Block{page.Heading{Level: 3, Text: title}}, paragraphOf(wording.Decision(&a.Review, &d)...))
		if lines := wording.Thumb(&d); len(lines) > 1 {
			blocks = append(blocks, page.List(each(lines, func(line string) page.Item { return page.Item{Text: line + "."} })))
		}
		if len(d.Options) > 1 { // fighters of one name cannot be done without
			blocks = append(blocks, table)
		}
	}
	if slices.ContainsFunc(a.Decisions, func(d fact.DecisionAdvice) bool { return len(d.Options) > 1 }) {
		blocks = append(blocks, page.Note(wording.AdviceMethod(&a.Review)))
	}
	return blocks
}

// advice lays out the part of a report that is about decisions.
func (d *document) advice(a *advise.Answer) {
	d.heading(2, "Decisions"+strings.Repeat(" in "+a.Question.Rules.Name, min(1, len(d.Overviews)-1)))
	says := wording.GoodPlay(&a.Review)
	if note := wording.Unfinished(a.Unfinished); note != "" {
		says = append(says, note)
	}
	asked := a.Question
	asked.Method = ""
	if slices.ContainsFunc(a.Decisions, plots.HasWorth) {
		d.plot("decisions "+asked.Rules.Name, plots.Advice(a), caption{says: says, commands: []string{command("advise", asked, 0, "--plot", "plot.png")}})
	} else {
		d.add(paragraphOf(says...)...)
	}
	d.add(decisionBlocks(a)...)
}

func optionValue(r engine.Reading) any {
	switch r.Kind {
	case engine.ReadsTruth:
		return r.Number == 1
	case engine.ReadsNumber:
		return r.Number
	}
	return r.Text
}

// plainFields gives a number by itself, with the ends of its interval beside it if it was sampled.
func plainFields(name string, e *estimate.Estimate) object {
	switch {
	case e == nil:
		return object{{name, 0}}
	case e.IsExact():
		return object{{name, e.Value}}
	}
	return object{{name, e.Value}, {name + "_low", e.Low}, {name + "_high", e.High}}
}

func adviceJSON(a *advise.Answer) object {
	losses := object{}
	for side, name := range sides {
		if a.ByHabit[side] != nil {
			losses = append(losses, field{name, object{{"habit", a.ByHabit[side]}, {"random", a.ByChance[side]}}})
		}
	}
	decisions := each(a.Decisions, func(d fact.DecisionAdvice) object {
		o := object{
			{"side", sides[d.Side]}, {"name", d.Name}, {"secret", d.IsSecret}, {"per_fight", estimate.Exactly(d.PerFight, false).Value},
			{"verdict", d.Verdict}, {"text", strings.Join(wording.Decision(&a.Review, &d), " ")},
			{"options", each(d.Options, func(o fact.OptionAdvice) object {
				fields := append(object{{"value", optionValue(o.Reading)}}, plainFields("taken", o.Taken)...)
				if o.Right != nil {
					fields = append(fields, field{"right", o.Right.Value})
				}
				return slices.Concat(fields, plainFields("worth", o.Worth), object{{"trap", o.IsTrap}})
			})},
		}
		if d.Map != nil {
			o = append(o, field{"map", mapJSON(d.Map)})
		}
		if d.Thumb != nil {
			o = append(o, field{"rule_of_thumb", object{{"text", strings.Join(wording.Thumb(&d), ". ") + "."}, {"loses", d.Thumb.Loss}}})
		}
		return o
	})
	return append(effortFields(fact.Effort{a.Duels}, a.Question), object{
		{"play", playJSON(a.Play)}, {"score", a.Score}, {"loses_by", losses}, {"decisions", append([]object{}, decisions...)},
	}...)
}

// mapJSON has the shares by option, row and column.
func mapJSON(m *fact.DecisionMap) (o object) {
	for i, name := range [...]string{"columns", "rows"} {
		label, steps := wording.MapAxis(m.Axes[i])
		o = append(o, field{name, object{{"of", label}, {"steps", steps}}})
	}
	share := func(x float64) any {
		if math.IsNaN(x) {
			return nil
		}
		return x
	}
	name := "taken"
	if m.IsOfRight {
		name = "right"
	}
	return append(o, field{name, each(m.Shares, func(rows [][]float64) [][]any {
		return each(rows, func(row []float64) []any { return each(row, share) })
	})})
}

func adviceCSV(a *advise.Answer) [][]string {
	rows := [][]string{slices.Concat([]string{"side", "decision", "verdict", "option"}, estimateHeads("taken"), estimateHeads("worth"), []string{"right"})}
	for _, d := range a.Decisions {
		for _, o := range d.Options {
			rows = append(rows, slices.Concat([]string{sides[d.Side], d.Name, string(d.Verdict), fmt.Sprint(optionValue(o.Reading))},
				estimateCells(o.Taken), estimateCells(o.Worth), estimateCells(o.Right)[:1]))
		}
	}
	return rows
}
