package reports

import (
	"fmt"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/analysis/study"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// rateMetrics lists a's rate for each of a rule set's first few events.
func rateMetrics(c *study.Curves) []string {
	return metrics.HeadlinesOf(c.Equal.Question.Rules).Rates(c.Base.Events, metrics.MostPlotted)
}

// standard draws the standard report for one rule set or several.
func (d *document) standard(s *study.Section, parts []*study.Part) {
	stat := aboutPart(parts[0]).Axis(parts[0].Curves.Equal.Axes[0])
	if slices.ContainsFunc(parts, func(p *study.Part) bool { return p.Curves.Stat != parts[0].Curves.Stat }) {
		stat = "the main stat"
	}
	group := func(belongs func(*metrics.Metric) bool, heading, text string) {
		first := true
		for _, t := range s.Topics {
			if !belongs(t.Trends[0].Metric) {
				continue
			}
			if first && heading != "" {
				d.heading(2, heading)
				d.paragraphs(text)
			}
			first = false
			d.along(s, t, parts)
		}
	}
	group(func(m *metrics.Metric) bool { return m.Form == metrics.PerAttack }, "Attacks against "+stat,
		"Against an equal foe, both sides move along the axis together. Against a fixed foe, only a does.")
	group(func(m *metrics.Metric) bool { return m.Form != metrics.PerAttack && m.Event != "" }, "Fumbles over a whole fight",
		"The chance on one roll is not what players feel. A longer fight has more rolls, and where a defence can be fumbled, those count too.")

	d.heading(2, "Who wins")
	var armed []*study.Part
	for _, p := range parts {
		c := chart.Chart{Panels: []chart.Panel{plots.Heat("", p.Curves.Square, 1, 0, nil, "a.share", nil)}}
		d.heat(s, "share "+p.Question.Rules.Name, c, p.Curves.Stat, []*study.Part{p}, square)
		if p.Curves.Weapons != nil {
			armed = append(armed, p)
		}
	}
	if len(armed) > 0 {
		c := chart.Chart{Panels: each(armed, func(p *study.Part) chart.Panel {
			return plots.Heat(panelTitle(parts, p), p.Curves.Weapons, 1, 0, nil, "a.share", nil)
		})}
		d.heat(s, "weapons", c, "weapon", armed, weapons)
	}

	d.heading(2, "Fight length and damage")
	group(func(m *metrics.Metric) bool { return m.Quantity == metrics.Rounds }, "", "")
	d.distributions(each(parts, func(p *study.Part) analysis.Question { return p.Curves.Equal.Question }), each(parts, func(p *study.Part) *analysis.Result { return p.Curves.Base }))
}

func panelTitle(parts []*study.Part, p *study.Part) string {
	if len(parts) == 1 {
		return ""
	}
	return p.Question.Rules.Name
}

// heat adds a chart of a's share of the wins, with one setting of a's against b's.
func (d *document) heat(s *study.Section, name string, c chart.Chart, setting string, parts []*study.Part, of func(*study.Curves) (*analysis.Grid, string)) {
	v := wording.About{Many: parts[0].Opponents.Many}
	about := caption{words: plots.Words{}}
	for _, p := range parts {
		g, says := of(p.Curves)
		about.words.Add(v, p.Question, g.Axes, "a.share")
		about.says = append(about.says, under(standardParts(s), p, says))
		about.commands = append(about.commands, sweepCommands(g, "a.share")...)
	}
	c.Title, c.Subtitle = fmt.Sprintf("%s, %s against %[2]s", about.words["a.share"], wording.Spoken(setting)), subjects(parts...)
	d.plot(name, c, about)
}

// along plots a topic against the main stat, for an equal foe and a fixed one.
// Rule sets with the same grid share panels.
func (d *document) along(s *study.Section, t *study.Topic, all []*study.Part) {
	v, metric := aboutPart(t.Parts[0]), t.Trends[0].Metric.Name
	v.Alike = false
	c := chart.Chart{Title: v.Title(t.Trends[0].Metric), Subtitle: subjects(t.Parts...)}
	about := caption{words: plots.Words{}, says: topicSentences(s, t)}
	for _, group := range plots.Alike(t.Parts, func(p *study.Part) space.Axis { return p.Curves.Equal.Axes[0] }) {
		var equal, fixed []plots.Curve
		var foes []string
		for _, p := range group {
			trend := t.Trends[slices.Index(t.Parts, p)]
			own := trend.Metric.Name
			equal = append(equal, plots.Curve{Name: trend.Rules, Grid: p.Curves.Equal, Metric: own})
			fixed, foes = append(fixed, plots.Curve{Name: trend.Rules, Grid: p.Curves.Fixed, Metric: own}), append(foes, trend.Foe)
			about.words.Add(v, p.Question, p.Curves.Fixed.Axes, metric)
			about.commands = slices.Concat(about.commands, sweepCommands(p.Curves.Equal, own), sweepCommands(p.Curves.Fixed, own))
		}
		stat := group[0].Curves.Stat
		equalFoe, fixedFoe := "against an equal foe", fmt.Sprintf("against a fixed foe (%s %s)", wording.Spoken(stat), strings.Join(slices.Compact(foes), ", "))
		if len(all) == 1 {
			equal[0].Name, fixed[0].Name = equalFoe, fixedFoe
			c.Panels = append(c.Panels, plots.Lines("", "a."+stat, metric, append(equal, fixed...), nil))
		} else {
			c.Panels = append(c.Panels, plots.Lines(plots.Capital(equalFoe), "a."+stat, metric, equal, nil), plots.Lines(plots.Capital(fixedFoe), "a."+stat, metric, fixed, nil))
		}
	}
	d.plot(t.Name, c, about)
}

func (d *document) distributions(questions []analysis.Question, results []*analysis.Result) {
	subject := strings.Join(each(questions, func(q analysis.Question) string { return subject(aboutResults(nil, results), q) }), "; ")
	lengths := chart.Chart{Title: "How long fights last", Subtitle: subject}
	damage := chart.Chart{Title: "Damage to b in each action in which a attacks, misses included", Subtitle: subject}
	var aboutLengths, aboutDamage caption
	for i, r := range results {
		exact, surest, title := new(analysis.Result), r, ""
		if r.Exact != nil {
			exact, surest = r.Exact, r.Exact
		}
		if len(results) > 1 {
			title = questions[i].Rules.Name
		}
		say := func(about *caption, text string) {
			if title != "" {
				text = wording.Under(title, text)
			}
			about.says, about.commands = append(about.says, text), append(about.commands, command("duel", questions[i], r.Duels, "--json"))
		}
		if surest.Metric("unfinished").Value >= 0.0005 {
			aboutLengths.words = plots.Words{"rounds": "rounds; the last includes the fights left unfinished"}
		}
		lengths.Panels = append(lengths.Panels, plots.Distribution(title, "rounds", "share of fights", r.Lengths, exact.Lengths))
		say(&aboutLengths, wording.Lengths(spread(surest.Lengths), surest.Metric("unfinished")))
		if len(r.Damage[0]) > 0 {
			damage.Panels = append(damage.Panels, plots.Distribution(title, "damage", "share of actions", r.Damage[0], exact.Damage[0]))
			say(&aboutDamage, wording.Blows(spread(surest.Damage[0])))
		}
	}
	d.plot("rounds-distribution", lengths, aboutLengths)
	d.plot("damage-distribution", damage, aboutDamage)
}

// spread finds the landmarks of a distribution.
func spread(shares []analysis.Share) (s fact.Spread) {
	sum := 0.0
	for _, share := range shares {
		if sum < 0.5-estimate.Tie {
			s.Half = share.Of
		}
		if sum < 0.9-estimate.Tie {
			s.Most = share.Of
		}
		if sum += share.Value; share.Of == 0 {
			s.Zero = share.Estimate
		}
	}
	return s
}

// square and weapons return one of the standard report's grids, and what it shows.
func square(c *study.Curves) (*analysis.Grid, string) {
	if c.Edge == nil {
		return c.Square, wording.NoWinner
	}
	return c.Square, wording.Edge(*c.Edge)
}

func weapons(c *study.Curves) (*analysis.Grid, string) {
	switch {
	case c.Champion != nil:
		return c.Weapons, wording.Champion(*c.Champion)
	case c.WeaponBalance != nil:
		return c.Weapons, wording.About{}.Range(*c.WeaponBalance)
	}
	return c.Weapons, wording.NoWinner
}
