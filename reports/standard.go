package reports

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/internal/metrics"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
)

// rateMetrics lists a's rate for each of a rule set's first few events.
func rateMetrics(c *analysis.Curves) []string {
	return metrics.HeadlinesOf(c.Equal.Question.Rules).Rates(c.Base.Events, 8)
}

// standard draws the standard report for one rule set or several.
func (d *document) standard(parts []*analysis.Part) {
	first := parts[0].Curves
	stat := strings.ReplaceAll(first.Stat, "_", " ")
	if slices.ContainsFunc(parts, func(p *analysis.Part) bool { return p.Curves.Stat != first.Stat }) {
		stat = "the main stat"
	}
	rates := slices.DeleteFunc(rateMetrics(first), func(metric string) bool {
		return slices.ContainsFunc(parts, func(p *analysis.Part) bool { return !slices.Contains(rateMetrics(p.Curves), metric) })
	})
	if slices.Contains(first.Base.Events, "attack") {
		d.heading(2, "Attacks against "+stat)
		d.add(page.Paragraph("Against an equal foe, both sides move along the axis together. Against a fixed foe, only a does."))
		for _, metric := range slices.Insert(rates, min(3, len(rates)), "a.damage") {
			d.along(strings.TrimPrefix(metric, "a."), parts, metric)
		}
	}
	if fumbles := first.Equal.Question.Show; first.Fumble != "" && !slices.ContainsFunc(parts, func(p *analysis.Part) bool { return p.Curves.Fumble != first.Fumble }) {
		d.heading(2, "Fumbles over a whole fight")
		d.add(page.Paragraph("The chance on one roll is not what players feel. A longer fight has more rolls, and where a defence can be fumbled, those count too."))
		d.along("fumbles-per-fight", parts, fumbles[0])
		d.along("fumbles-at-least-one", parts, fumbles[1])
	}

	d.heading(2, "Who wins")
	for _, p := range parts {
		d.plot("share "+p.Question.Rules.Name, heatChart(p, p.Curves.Square))
	}
	weapons := chart.Chart{Title: "Side a's share of the wins, weapon against weapon", Subtitle: subjects(parts)}
	for _, p := range parts {
		if p.Curves.Weapons != nil {
			weapons.Panels = append(weapons.Panels, plots.Heat(panelTitle(parts, p), p.Curves.Weapons, 1, 0, nil, "a.share", nil))
		}
	}
	d.plot("weapons", weapons)

	d.heading(2, "Fight length and damage")
	d.along("rounds", parts, "rounds")
	d.distributions(each(parts, func(p *analysis.Part) analysis.Question { return p.Question }), each(parts, func(p *analysis.Part) *analysis.Result { return p.Curves.Base }))
}

func subjects(parts []*analysis.Part) string {
	return strings.Join(each(parts, func(p *analysis.Part) string { return plots.Subject(p.Question) }), "; ")
}

func panelTitle(parts []*analysis.Part, p *analysis.Part) string {
	if len(parts) == 1 {
		return ""
	}
	return p.Question.Rules.Name
}

func heatChart(p *analysis.Part, g *analysis.Grid) chart.Chart {
	return chart.Chart{
		Title: fmt.Sprintf("Side a's share of the wins, %s against %[1]s", p.Curves.Stat), Subtitle: plots.Subject(p.Question),
		Panels: []chart.Panel{plots.Heat("", g, 1, 0, nil, "a.share", nil)},
	}
}

// along plots a metric against the main stat, for an equal foe and a fixed one.
// Rule sets with the same grid share panels.
func (d *document) along(name string, parts []*analysis.Part, metric string) {
	c := chart.Chart{Title: plots.Title(parts[0].Question, metric), Subtitle: subjects(parts)}
	for _, group := range plots.Alike(parts, func(p *analysis.Part) analysis.Axis { return p.Curves.Equal.Axes[0] }) {
		var equal, fixed []plots.Curve
		var foes []string
		for _, p := range group {
			equal, fixed = append(equal, plots.Curve{Name: p.Question.Rules.Name, Grid: p.Curves.Equal}), append(fixed, plots.Curve{Name: p.Question.Rules.Name, Grid: p.Curves.Fixed})
			foes = append(foes, p.Curves.Base.Matchup.Value("b."+p.Curves.Stat).String())
		}
		stat := group[0].Curves.Stat
		equalFoe, fixedFoe := "against an equal foe", fmt.Sprintf("against a fixed foe (%s %s)", stat, strings.Join(slices.Compact(foes), ", "))
		if len(parts) == 1 {
			equal[0].Name, fixed[0].Name = equalFoe, fixedFoe
			c.Panels = append(c.Panels, plots.Lines("", "a."+stat, metric, append(equal, fixed...), nil))
		} else {
			c.Panels = append(c.Panels, plots.Lines(plots.Capital(equalFoe), "a."+stat, metric, equal, nil), plots.Lines(plots.Capital(fixedFoe), "a."+stat, metric, fixed, nil))
		}
	}
	d.plot(name, c)
}

func (d *document) distributions(questions []analysis.Question, results []*analysis.Result) {
	subject := strings.Join(each(questions, plots.Subject), "; ")
	lengths := chart.Chart{Title: "How long fights last", Subtitle: subject}
	damage := chart.Chart{Title: "Damage to b in each action in which a attacks, misses included", Subtitle: subject}
	for i, r := range results {
		exact, title := new(analysis.Result), ""
		if r.Exact != nil {
			exact = r.Exact
		}
		if len(results) > 1 {
			title = questions[i].Rules.Name
		}
		lengths.Panels = append(lengths.Panels, plots.Distribution(title, "rounds", "share of fights", r.Lengths, exact.Lengths))
		if len(r.Damage[0]) > 0 {
			damage.Panels = append(damage.Panels, plots.Distribution(title, "damage", "share of actions", r.Damage[0], exact.Damage[0]))
		}
	}
	d.plot("rounds-distribution", lengths)
	d.plot("damage-distribution", damage)
}
