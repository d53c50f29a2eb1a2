package reports

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/rating"
	"riposte/analysis/space"
	"riposte/internal/numeral"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// Rating shows each fighter's points with their check, then any audit, formula and encounter table.
func Rating(r *rating.Rating) Answer {
	return Answer{
		blocks: func() []page.Block {
			return append([]page.Block{page.Heading{Level: 2, Text: plots.Subject(r.Question)}}, ratingBlocks(r)...)
		},
		json: func() object { return ratingJSON(r) },
		csv:  func() [][]string { return ratingCSV(r) },

		unfinished: r.Unfinished,
	}
}

// RatingPlot draws the points, their check, and any audit and encounter table.
func RatingPlot(r *rating.Rating) Plot {
	if r.Encounters != nil && r.Encounters.Plays.IsLearned() {
		return Plot{plots.Rating(r)}.played(r.Encounters.Plays)
	}
	return Plot{plots.Rating(r)}
}

// paragraphOf joins sentences, of which some or all may be "".
func paragraphOf(sentences ...string) []page.Block {
	if text := strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " "); text != "" {
		return []page.Block{page.Paragraph(text)}
	}
	return nil
}

func pointsInterval(e *estimate.Estimate) string {
	if e == nil || e.IsExact() {
		return ""
	}
	return wording.Points(e.Low) + " to " + wording.Points(e.High)
}

func pointsCells(e *estimate.Estimate) []string {
	if e == nil {
		return []string{"", ""}
	}
	return []string{wording.Points(e.Value), pointsInterval(e)}
}

func ratingBlocks(r *rating.Rating) []page.Block {
	blocks := []page.Block{page.Note(wording.RatingEffort(&r.Rating, r.Question.Seed))}
	table, remarks := page.Table{Head: []string{"fighter", "points", "interval", "hitting", "interval", "lasting", "interval", fact.MeasuredDamage}}, page.List{}
	for _, f := range r.Fighters {
		if f.Points == nil {
			remarks = append(remarks, page.Item{Text: wording.Unpriced(f)})
		} else {
			damage := ""
			if r.Formula.UsesDamage() {
				damage = wording.Points(f.Damage)
			}
			table.Add(slices.Concat([]string{f.Name}, pointsCells(f.Points), pointsCells(f.Hitting), pointsCells(f.Lasting), []string{damage})...)
		}
	}
	for _, d := range r.Dependents {
		remarks = append(remarks, page.Item{Text: wording.Dependent(d)})
	}
	if len(table.Rows) == 0 {
		return append(blocks, page.Paragraph(wording.PointsRange(&r.Rating)), remarks)
	}
	table = withoutEmptyColumns(table)
	check := slices.Concat(paragraphOf(wording.Fairness(&r.Rating), wording.WorstBout(r.Check)), paragraphOf(wording.Forecast(r.Forecast)))
	check = slices.Concat(check, paragraphOf(wording.TwoNumbers(&r.Rating)), paragraphOf(wording.Basis(r.Basis)), paragraphOf(wording.SideEdge(&r.Rating)))
	if r.Check != nil && r.Check.Fit == fact.NoFit { // say so before anyone copies them
		blocks = slices.Concat(blocks, check, []page.Block{table})
	} else {
		blocks = slices.Concat(blocks, []page.Block{table}, check)
	}
	if len(remarks) > 0 {
		blocks = append(blocks, remarks)
	}
	blocks = append(blocks, paragraphOf(wording.Examined(&r.Rating))...)
	if r.Audit != nil {
		blocks = append(blocks, auditBlocks(r.Audit)...)
	}
	if r.Formula != nil || r.Audit != nil {
		blocks = append(blocks, formulaBlocks(r.Formula)...)
	}
	if r.Encounters != nil {
		blocks = append(blocks, encounterTableBlocks(r.Encounters)...)
	}
	return blocks
}

func auditBlocks(a *fact.Audit) []page.Block {
	blocks := []page.Block{page.Heading{Level: 3, Text: "Your " + a.Stat + " against the points"}, page.Paragraph(wording.Audit(a))}
	table, wrong := page.Table{Head: []string{"fighter", "verdict", a.Stat, "fair " + a.Stat, "points", "usual at its " + a.Stat}}, a.Wrong()
	for _, e := range wrong[:min(len(wrong), wording.MostWrong)] {
		table.Add(e.Name, string(e.Deal), wording.Points(e.Price), wording.FairPrice(e), wording.Points(e.Points.Value), wording.UsualPoints(a, e))
	}
	if len(table.Rows) > 0 {
		blocks = append(blocks, table)
	}
	return append(blocks, paragraphOf(wording.AuditScale(a))...)
}

func formulaBlocks(f *fact.Formula) []page.Block {
	heading := page.Heading{Level: 3, Text: "What each stat is worth"}
	if f == nil {
		return []page.Block{heading, page.Paragraph(wording.NoFormula)}
	}
	table := page.Table{Head: []string{"stat", "typical", "one more, or having it, adds"}}
	for _, t := range f.Terms {
		typical := wording.Points(t.Typical)
		if t.Shape == fact.When {
			typical = ""
		}
		table.Add(wording.TermStats(t), typical, fmt.Sprintf("%+.1f%%", 100*t.Gain))
	}
	return []page.Block{heading, page.Code(wording.Formula(f)), page.Paragraph(wording.FormulaError(f)), table}
}

// rowHeads and rowCells name the rows of an encounter table.
func rowHeads(t *fact.EncounterTable) []string {
	if len(t.Axes) == 0 {
		return []string{"party"}
	}
	return each(t.Axes, func(a space.Axis) string { return a.Name })
}

func rowCells(t *fact.EncounterTable, row int) (cells []string) {
	if len(t.Axes) == 0 {
		return []string{t.Party}
	}
	for a, place := range space.Places(t.Axes, row) {
		cells = append(cells, t.Axes[a].Steps[place].Label)
	}
	return cells
}

func encounterTableBlocks(t *fact.EncounterTable) []page.Block {
	book := page.Table{Head: slices.Concat(rowHeads(t), each(t.Grades, func(g fact.Grade) string { return g.Name }))}
	check := page.Table{Head: append(rowHeads(t), "grade", "points", "interval", "check", "on average", "eight in ten")}
	for row, budgets := range t.Rows {
		book.Add(slices.Concat(rowCells(t, row), each(budgets, wording.BookBudget))...)
		for g, b := range budgets {
			mean, spread := "", ""
			if b.Checked != nil {
				end := wording.Points
				if b.Checked.Percent {
					end = func(x float64) string { return numeral.Fixed(100*x, 0) + "%" }
				}
				mean, spread = b.Checked.String(), end(b.Spread[0])+" to "+end(b.Spread[1])
			}
			check.Add(append(rowCells(t, row), t.Grades[g].Name, wording.Budget(b), pointsInterval(b.Points), wording.BudgetCheck(b), mean, spread)...)
		}
	}
	if len(t.Axes) == 0 {
		check = page.Table{Head: check.Head[1:], Rows: each(check.Rows, func(row []string) []string { return row[1:] })}
	}
	heading := page.Heading{Level: 3, Text: strings.TrimSuffix("Points of foes for "+t.Party, " for ")}
	return slices.Concat([]page.Block{heading, book}, paragraphOf(wording.Grades(t), wording.TablePlay(t.Plays), wording.EncounterCheck(t)), []page.Block{check})
}
