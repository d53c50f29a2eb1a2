package reports

import (
	"cmp"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/party"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
	"riposte/variants"
)

// party draws the standard report for a matchup with teams. suffix tells it from another rule set's.
func (d *document) party(p *study.Part, suffix string) {
	party, q := p.Party, p.Question
	base, heading := party.Base, func(text string) { d.heading(2, text+suffix) }
	plot := func(name, title string, of analysis.Question, about caption, panels ...chart.Panel) {
		if len(panels) > 0 {
			d.plot(name+suffix, chart.Chart{Title: title, Subtitle: plots.Subject(of), Panels: panels}, about)
		}
	}
	q.Method = base.Method()
	duel := []string{duelCommand(q, base)}

	heading("Who wins, and at what cost")
	plot("outcome", "How the encounter ends", q, caption{says: []string{wording.EncounterSummary(analysis.Summarise(base))}, commands: duel}, plots.Outcomes(q.Rules, base))

	heading("Who does what")
	d.add(fighterTable(q.Rules, base), page.Note(wording.FightersNote))
	for side, roles := range party.Roles {
		if len(roles) > 1 {
			d.roles(q, base, side, suffix)
		}
	}

	heading("Round by round")
	d.course(q, base, suffix)
	d.distributions([]analysis.Question{q}, []*analysis.Result{base})

	var about caption
	var panels []chart.Panel
	// flush plots the panels so far, which are of the matchup with every choice made.
	flush := func(name, title string) {
		plot(name, title, q, about, panels...)
		about, panels = caption{}, nil
	}
	for i, f := range party.Numbers {
		if q = f.Grid.Question; i == 0 {
			heading("More foes, or fewer")
		}
		shown := "a.win," + metrics.Owner{}.Name(q.Rules, metrics.FallenAny)
		about.says = append(about.says, cmp.Or(wording.Tipping(f.Numbers), wording.Numbers(f.Numbers)))
		about.commands = append(about.commands, sweepCommands(f.Grid, shown)...)
		panels = append(panels, plots.Foes(f))
	}
	if base.Duels > 0 {
		about.commands = append(about.commands, duel...) // for as many as there are now
	}
	flush("foes", "How the encounter changes with the number of foes")

	compared := func(c *compare.Comparison, says string, own ...chart.Panel) {
		q, panels = c.Question, append(panels, own...)
		about.says, about.commands = append(about.says, says), append(about.commands, compareCommands(c, "a.win")...)
	}
	for i, w := range party.Worth {
		if i == 0 {
			heading("What each fighter is worth")
		}
		compared(w.Comparison, wording.Worth(w.Worth, false), plots.Worth(w.Worth))
	}
	flush("worth", "What each fighter is worth")

	if len(party.Choices) > 0 {
		heading("Targets and order")
	}
	for _, targets := range []bool{true, false} {
		for _, c := range party.Choices {
			if (c.Kind == fact.Targets) == targets {
				compared(c.Comparison, wording.ChoiceEffect(c.ChoiceEffect), plots.Choice(c)...)
				if c.Safest != nil {
					about.commands = append(about.commands, compareCommands(c.Comparison, metrics.Owner{}.Name(q.Rules, metrics.FallenAny))...)
				}
			}
		}
		if targets {
			flush("targets", "How much the choice of target matters")
		}
	}
	flush("order", "How much the order matters")
}

// roles plots what each of a side's fighters does.
func (d *document) roles(q analysis.Question, r *analysis.Result, side int, suffix string) {
	roles := party.Roles(r, side)
	c := chart.Chart{Title: "What each of side " + sides[side] + "'s fighters does", Subtitle: plots.Subject(q), Panels: plots.Roles(roles)}
	says := strings.TrimSpace(wording.Roles(side, roles) + " " + wording.Unclaimed(side, roles))
	d.plot("fighters "+sides[side]+suffix, c, caption{says: []string{says}, commands: []string{duelCommand(q, r)}})
}

// course plots each side's strength round by round.
func (d *document) course(q analysis.Question, r *analysis.Result, suffix string) {
	about := caption{says: []string{wording.Attrition(party.Attrition(r))}, commands: []string{duelCommand(q, r)}}
	d.plot("round-by-round"+suffix, plots.Course(q, r), about)
}

// partyGrids has every result behind the plots of a party.
func partyGrids(q analysis.Question, p *party.Party) []namedGrid {
	grids := []namedGrid{{"base", &analysis.Grid{Question: q, Cells: []*analysis.Result{p.Base}}, nil}}
	for _, f := range p.Numbers {
		grids = append(grids, namedGrid{"foes", f.Grid, nil})
	}
	comparisons := slices.Concat(each(p.Worth, func(w party.Absences) *compare.Comparison { return w.Comparison }),
		each(p.Choices, func(c party.Choice) *compare.Comparison { return c.Comparison }))
	for _, c := range comparisons {
		grids = append(grids, namedGrid{"drafts", &analysis.Grid{Question: c.Question, Cells: compared(c)}, nil})
	}
	return grids
}

func courseJSON(r *analysis.Result) (course object) {
	for side, c := range r.Timeline {
		course = append(course, field{sides[side], object{{"standing", c.Standing}, {"hp_left", c.HP}}})
	}
	return course
}

func partyJSON(q analysis.Question, p *party.Party) object {
	tried := func(side int, text string, drafts party.Drafts) object {
		all := []object{}
		for i, d := range drafts.Comparison.Drafts {
			all = append(all, object{
				{"name", wording.Variation(drafts.Each[i].Variation)}, {"settings", each(d.Set, configs.Setting.String)},
				{"a.win", d.Result.Metric("a.win")}, {"change", d.Change("a.win")},
			})
		}
		return object{{"side", sides[side]}, {"text", text}, {"present", drafts.Comparison.Present.Metric("a.win")}, {"tried", all}}
	}
	targets, order := []object{}, []object{}
	for _, c := range p.Choices {
		if o := tried(c.Side, wording.ChoiceEffect(c.ChoiceEffect), c.Drafts); c.Kind == fact.Targets {
			targets = append(targets, o)
		} else {
			order = append(order, o)
		}
	}
	return object{
		{"base", duelJSON(q, p.Base)}, {"round_by_round", courseJSON(p.Base)},
		{"foes", each(p.Numbers, func(f party.Foes) object { return gridJSON(f.Grid, shown(f.Grid.Question, f.Grid.Cells)) })},
		{"worth", each(p.Worth, func(w party.Absences) object { return tried(w.Side, wording.Worth(w.Worth, false), w.Drafts) })},
		{"targets", targets}, {"order", order},
	}
}

// teamSettings has a column for each named fighter in a matchup, or for a side of plain ones.
func teamSettings(m *variants.Matchup) page.Table {
	t, rows := page.Table{Head: []string{"stat"}}, map[string]int{}
	var owners []metrics.Owner
	for side := range sides {
		if fielded := metrics.Fielded(m, side); len(fielded) > 0 {
			owners = append(owners, fielded...)
		} else {
			owners = append(owners, metrics.Owner{Side: side})
		}
	}
	paths := m.Paths()
	for column, o := range owners {
		t.Head = append(t.Head, strings.TrimSuffix(sides[o.Side]+": "+o.Fighter, ": "))
		for _, path := range paths {
			if stat, isOwn := strings.CutPrefix(path, o.Prefix()); isOwn && stat != "team" {
				if _, known := rows[stat]; !known {
					rows[stat] = len(t.Rows)
					t.Add(append([]string{stat}, make([]string, len(owners))...)...)
				}
				t.Rows[rows[stat]][1+column] = m.Value(path).String()
			}
		}
	}
	// Paths has no stat that differs between fights in a row.
	for _, row := range t.Rows {
		for column, o := range owners {
			if v := m.Value(o.Prefix() + row[0]); v.IsMixed() {
				row[1+column] = v.String()
			}
		}
	}
	return t
}
