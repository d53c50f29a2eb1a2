package reports

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/estimate"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

const presentRules = "present rules"

// Comparison shows drafts beside the present rules.
func Comparison(c *compare.Comparison) Answer {
	return Answer{
		blocks: func() []page.Block {
			return append([]page.Block{page.Heading{Level: 2, Text: plots.Subject(c.Question)}, page.Note(methodLine(effortOf(compared(c)...), c.Question, compared(c)...))}, comparisonBlocks(c)...)
		},
		json: func() object { return comparisonJSON(c) },
		csv:  func() [][]string { return comparisonCSV(c) },

		unfinished: c.Unfinished(),
	}
}

// compared returns the present rules' result, then each draft's.
func compared(c *compare.Comparison) []*analysis.Result {
	return append([]*analysis.Result{c.Present}, each(c.Drafts, func(t compare.Tried) *analysis.Result { return t.Result })...)
}

func comparisonBlocks(c *compare.Comparison) []page.Block {
	metrics, results := c.Question.Show, compared(c)
	if costs := partyColumns(c.Question.Rules, results); len(metrics) == 0 && costs != nil {
		metrics = []string{"a.share", costs[0], "rounds"}
	} else if len(metrics) == 0 {
		metrics = []string{"a.share", "rounds"}
	}
	if !slices.Contains(metrics, c.Metric) {
		metrics = slices.Insert(metrics, 0, c.Metric)
	}
	t := page.Table{Head: []string{"draft"}, Rows: [][]string{{presentRules}}}
	for _, d := range c.Drafts {
		t.Add(d.Name)
	}
	add := func(head string, present string, cell func(i int, d compare.Tried) string) {
		t.Head, t.Rows[0] = append(t.Head, head), append(t.Rows[0], present)
		for i, d := range c.Drafts {
			t.Rows[i+1] = append(t.Rows[i+1], cell(i+1, d))
		}
	}
	noisy := false
	for _, name := range metrics {
		values := column(results, name)
		add(name, values[0], func(i int, _ compare.Tried) string { return values[i] })
		add("change", "", func(_ int, d compare.Tried) string {
			noisy = noisy || d.Change(name).Change() == "~"
			return d.Change(name).Change()
		})
	}
	if c.In != "" {
		add("price in "+c.In, "", func(_ int, d compare.Tried) string { return price(d.Price) })
	}
	for side, name := range sides {
		add(name+" plays", wording.Mix(c.Present.Tactics, side), func(_ int, d compare.Tried) string { return wording.Mix(d.Result.Tactics, side) })
	}
	note := "Changes in a percentage are in points."
	if len(effortOf(results...).Sampled()) > 1 {
		note += " Sampled drafts throw the same dice, so a change can be surer than the figures beside it."
	}
	if noisy {
		note += " ~ is a difference within noise."
	}
	blocks := []page.Block{withoutEmptyColumns(t), page.Note(note)}
	if c.In != "" {
		text := fmt.Sprintf("A price is the change in %s that brings %s back to the present rules', interpolated between the nearest steps.", c.In, c.Metric)
		if len(c.Followers) > 0 {
			text += fmt.Sprintf(" It includes what follows %s: %s.", c.In, strings.Join(c.Followers, ", "))
		}
		blocks = append(blocks, page.Paragraph(text))
	}
	if c.Mirror != nil {
		blocks = append(blocks, page.Paragraph(wording.MirrorMatch(*c.Mirror)))
	}
	return blocks
}

// price gives an exact one to two decimals, since a straight line between two steps supports no more.
func price(e *estimate.Estimate) string {
	switch {
	case e == nil:
		return "no amount found"
	case e.IsExact():
		return fmt.Sprintf("%+.2f", e.Value)
	}
	return e.Change()
}

func comparisonJSON(c *compare.Comparison) object {
	results := compared(c)
	metrics := analysis.AllMetrics(c.Question.Show, results...)
	describe := func(r *analysis.Result) object {
		return append(object{{"method", r.Method()}, {"duels", r.Duels}}, resultJSON(r, metrics)...)
	}
	drafts := each(c.Drafts, func(d compare.Tried) object {
		settings, rules := object{}, c.Question.Rules
		for _, s := range d.Set {
			settings = append(settings, field{s.Path, d.Result.Matchup.Value(s.Path)})
		}
		if d.Rules != nil {
			rules = d.Rules
		}
		o := slices.Concat(object{{"name", d.Name}, {"rules", rules.Ref}, {"settings", settings}}, describe(d.Result),
			object{{"changes", object(each(metrics, func(name string) field { return field{name, d.Change(name)} }))}})
		if d.Assumption != nil {
			o = append(o, field{"assumption", d.Assumption.Text})
		}
		if c.In != "" {
			o = append(o, field{"price", d.Price})
		}
		return o
	})
	o := append(effortFields(effortOf(results...), c.Question), object{
		{"settings", settingsJSON(c.Present.Matchup)}, {"metric", c.Metric}, {"present", describe(c.Present)}, {"drafts", drafts},
	}...)
	if c.In != "" {
		o = append(o, object{{"in", c.In}, {"followers", append([]string{}, c.Followers...)}}...)
	}
	if c.Mirror != nil {
		o = append(o, field{"hint", wording.MirrorMatch(*c.Mirror)})
	}
	return o
}

func comparisonCSV(c *compare.Comparison) [][]string {
	rows := [][]string{{"draft", "method"}, {presentRules, string(c.Present.Method())}}
	for _, d := range c.Drafts {
		rows = append(rows, []string{d.Name, string(d.Result.Method())})
	}
	add := func(head string, present *estimate.Estimate, value func(compare.Tried) *estimate.Estimate) {
		rows[0], rows[1] = append(rows[0], estimateHeads(head)...), append(rows[1], estimateCells(present)...)
		for i, d := range c.Drafts {
			rows[i+2] = append(rows[i+2], estimateCells(value(d))...)
		}
	}
	for _, name := range csvMetrics(c.Question, compared(c)) {
		add(name, c.Present.Metric(name), func(d compare.Tried) *estimate.Estimate { return d.Result.Metric(name) })
		add(name+"_change", nil, func(d compare.Tried) *estimate.Estimate { return d.Change(name) })
	}
	if c.In != "" {
		add("price", nil, func(d compare.Tried) *estimate.Estimate { return d.Price })
	}
	return rows
}
