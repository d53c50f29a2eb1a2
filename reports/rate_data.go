package reports

import (
	"slices"

	"riposte/analysis/fact"
	"riposte/analysis/rating"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/reports/wording"
)

func ratingJSON(r *rating.Rating) object {
	settings := each(r.Question.Set, func(s configs.Setting) field { return field{s.Path, s.Value} })
	o := object{
		{"rules", r.Question.Rules.Ref}, {"method", configs.Sample}, {"duels", r.Fights}, {"seed", r.Question.Seed}, {"settings", object(settings)},
		{"matchups", r.Matchups}, {"base", r.Base},
		{"fighters", each(r.Fighters, func(f fact.Rated) object {
			o := object{{"name", f.Name}, {"points", f.Points}}
			if f.Points == nil {
				o = append(o, object{{"reason", f.Why}, {"text", wording.Unpriced(f)}}...)
			} else {
				o = append(o, field{"damage", f.Damage})
			}
			if f.Hitting != nil {
				o = append(o, object{{"hitting", f.Hitting}, {"lasting", f.Lasting}}...)
			}
			return o
		})},
		{"text", wording.PointsRange(&r.Rating)},
		{"dependents", each(r.Dependents, dependentJSON)},
	}
	if r.Check != nil {
		o = append(o, field{"check", append(fairnessJSON(r.Check), field{"text", wording.Fairness(&r.Rating)})})
	}
	if r.Forecast != nil {
		o = append(o, field{"forecast", forecastJSON(r.Forecast)})
	}
	if p := r.Pair; p != nil {
		pair := object{{"rule", wording.PairRule(p)}, {"shelter", p.Shelter}, {"better", p.IsBetter},
			{"text", wording.TwoNumbers(&r.Rating)}, {"forecast", forecastJSON(p.Forecast)}}
		if p.Check != nil {
			pair = append(pair, field{"check", fairnessJSON(p.Check)})
		}
		o = append(o, field{"two_numbers", pair})
	}
	if b := r.Basis; b.Turns != "" {
		o = append(o, field{"rests_on", object{{"targeting", b.Targeting}, {"turns", b.Turns}, {"text", wording.Basis(b)},
			{"changed_by", each(b.Shifts, func(s fact.Shift) object {
				return object{{"setting", s.Setting.String()}, {"gains", s.Gains}, {"beside", s.Beside}, {"factor", s.Factor}}
			})}}})
	}
	if r.PlainCheck != nil {
		o = append(o, field{"check_without_dependents", fairnessJSON(r.PlainCheck)})
	}
	if r.SideEdge != nil {
		o = append(o, field{"side_a_share", r.SideEdge})
	}
	if r.Audit != nil {
		o = append(o, field{"audit", auditJSON(r.Audit)})
	}
	if r.Formula != nil {
		o = append(o, field{"formula", formulaJSON(r.Formula)})
	}
	if r.Encounters != nil {
		o = append(o, field{"encounters", encounterTableJSON(r.Encounters)})
	}
	return o
}

func forecastJSON(f *fact.Forecast) object {
	return object{{"matchups", f.Matchups}, {"steepness", f.Steepness}, {"median_miss", f.Median}, {"nine_in_ten", f.NineInTen}}
}

func dependentJSON(d fact.Dependent) object {
	return object{{"name", d.Name}, {"on", d.On}, {"text", wording.Dependent(d)}, {"cases", each(d.Cases[:], func(c fact.Case) object {
		if d.On == fact.OnFoe {
			return object{{"foe", c.Foe}, {"share", c.Share}}
		}
		return object{{"points", c.Points}, {"beyond", c.Beyond}}
	})}}
}

func fairnessJSON(f *fact.Fairness) object {
	o := object{{"fit", f.Fit}, {"matchups", len(f.Bouts)}, {"stalled", f.Stalled}, {"duels", f.Fights}, {"tolerance", f.Tolerance}}
	if len(f.Bouts) == 0 {
		return o
	}
	worst := slices.Clone(f.Bouts[max(0, len(f.Bouts)-5):])
	slices.Reverse(worst)
	return append(o, object{{"median_miss", f.Median}, {"nine_in_ten", f.NineInTen}, {"median_from_tolerance", f.Floor},
		{"least_fair", each(worst, func(b fact.Bout) object { return object{{"teams", b.Teams}, {"share", b.Share}} })}}...)
}

func auditJSON(a *fact.Audit) object {
	return object{
		{"against", a.Stat}, {"text", wording.Audit(a)}, {"rank_correlation", a.Correlation}, {"proportional", a.Proportional},
		{"missing", append([]string{}, a.Missing...)},
		{"scale", each(a.Scale, func(p fact.ScalePoint) object { return object{{"price", p.Price}, {"points", p.Points}} })},
		{"fighters", each(a.Entries, func(e fact.Audited) object {
			o := object{{"name", e.Name}, {"price", e.Price}}
			if len(a.Scale) > 0 {
				o = append(o, object{{"verdict", e.Deal}, {[...]string{"fair_price_under", "fair_price", "fair_price_over"}[e.Beyond+1], e.Fair}, {"usual_points", e.Usual}}...)
			}
			return o
		})},
	}
}

func formulaJSON(f *fact.Formula) object {
	return object{
		{"text", wording.Formula(f)}, {"constant", f.Constant}, {"median_error", f.Median}, {"nine_in_ten", f.NineInTen}, {"omitted", append([]string{}, f.Omitted...)},
		{"terms", each(f.Terms, func(t fact.Term) object {
			o := object{{"shape", t.Shape}, {"stats", t.Stats}, {"number", t.Number}, {"gain", t.Gain}}
			if t.Shape == fact.When {
				return append(o, field{"value", t.Value})
			}
			return append(o, field{"typical", t.Typical})
		})},
	}
}

func encounterTableJSON(t *fact.EncounterTable) object {
	rows := make([]object, len(t.Rows))
	for row, budgets := range t.Rows {
		var grades []object
		for g, b := range budgets {
			o := object{{"name", t.Grades[g].Name}, {"points", b.Points}, {"holds", b.Holds}, {"text", wording.BudgetCheck(b)}}
			if b.Checked != nil {
				o = append(o, object{{"checked", b.Checked}, {"encounters", b.Encounters}, {"eight_in_ten", b.Spread}}...)
			}
			grades = append(grades, o)
		}
		rows[row] = object{{"settings", stepJSON(space.Combine(t.Axes, row))}, {"grades", grades}}
	}
	return object{
		{"party", t.Party}, {"grades", each(t.Grades, func(g fact.Grade) object { return object{{"name", g.Name}, {"target", g.Target.String()}} })}, {"rows", rows},
	}.withPlays(t.Plays)
}

// ratingCSV has a row for each fighter. An encounter table adds a row for each of
// its entries, in columns of their own, so that the file stays one table.
func ratingCSV(r *rating.Rating) [][]string {
	head := slices.Concat([]string{"name"}, estimateHeads("points"), []string{"note"})
	audited := map[string][]string{}
	if a := r.Audit; a != nil {
		head = append(head, "price", "fair_price", "verdict")
		for _, e := range a.Entries {
			if audited[e.Name] = []string{number(e.Price)}; len(a.Scale) > 0 {
				fair := number(e.Fair)
				if e.Beyond != 0 {
					fair = wording.FairPrice(e)
				}
				audited[e.Name] = append(audited[e.Name], fair, string(e.Deal))
			}
		}
	}
	var rows [][]string
	for _, f := range r.Fighters {
		note := ""
		if f.Points == nil {
			note = wording.Unpriced(f)
		} else if at := slices.IndexFunc(r.Dependents, func(d fact.Dependent) bool { return d.Name == f.Name }); at >= 0 {
			note = wording.Dependent(r.Dependents[at])
		}
		rows = append(rows, slices.Concat([]string{f.Name}, estimateCells(f.Points), []string{note}, audited[f.Name]))
	}
	pad := func(row []string) []string { return append(row, make([]string, len(head)-len(row))...) }
	if t := r.Encounters; t != nil {
		for row, budgets := range t.Rows {
			for g, b := range budgets {
				start := pad(slices.Concat([]string{""}, estimateCells(b.Points), []string{wording.BudgetCheck(b)}))
				rows = append(rows, slices.Concat(start, rowCells(t, row), []string{t.Grades[g].Name, t.Grades[g].Target.String()}, estimateCells(b.Checked)))
			}
		}
		head = slices.Concat(head, rowHeads(t), []string{"grade", "target"}, estimateHeads("checked"))
	}
	if r.Pair != nil {
		for i, f := range r.Fighters {
			rows[i] = slices.Concat(pad(rows[i]), estimateCells(f.Hitting), estimateCells(f.Lasting))
		}
		head = slices.Concat(head, estimateHeads("hitting"), estimateHeads("lasting"))
	}
	return append([][]string{head}, each(rows, pad)...)
}
