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
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// rateMetrics lists a's rate for each of a rule set's first few events.
func rateMetrics(c *study.Curves) []string {
	return metrics.HeadlinesOf(c.Equal.Question.Rules).Rates(c.Base.Events, metrics.MostPlotted)
}

// standard draws the standard report for one rule set or several.
func (d *document) standard(s *study.Section, parts []*study.Part) {
	d.curves(s, parts)
	group := func(belongs func(*metrics.Metric) bool) {
		for _, t := range s.Topics {
			if belongs(t.Trends[0].Metric) {
				d.along(s, t, parts)
			}
		}
	}
	d.heading(2, "Who wins")
	for _, p := range parts {
		d.square(parts, p)
	}
	d.weapons(parts)

	d.heading(2, "Fight length and damage")
	group(func(m *metrics.Metric) bool { return m.Quantity == metrics.Rounds })
	d.distributions(each(parts, func(p *study.Part) analysis.Question { return p.Curves.Equal.Question }),
		each(parts, func(p *study.Part) *analysis.Result { return p.Curves.Base }))

	d.heading(2, "Each attack")
	group(func(m *metrics.Metric) bool { return m.Form == metrics.PerAttack })
	d.heading(2, "Fumbles over a whole fight")
	group(func(m *metrics.Metric) bool { return m.Form != metrics.PerAttack && m.Event != "" })
}

// foeIsIdle reports that b's main stat was found to do nothing, so that an equal foe is no other than a fixed one.
func (d *document) foeIsIdle(p *study.Part) bool {
	return slices.ContainsFunc(findingsOf(d.Report), func(f finding) bool {
		idle, is := f.Claim.(fact.IdleStat)
		return is && idle.OnlyB && f.of.Question.Rules == p.Question.Rules
	})
}

// curves draws the headline topics together: a column for each, and a row for each scale of the main stat.
func (d *document) curves(s *study.Section, parts []*study.Part) {
	topics := headlineTopics(s)
	if len(topics) == 0 {
		return
	}
	stats := each(parts, func(p *study.Part) string { return p.Curves.Stat })
	about := caption{words: plots.Words{}, says: []string{wording.CurvesNote(stats, len(parts) > 1 || d.foeIsIdle(parts[0]))}}
	c := chart.Chart{Title: "What changes with " + wording.Stat(parts[0].Curves.Stat), Subtitle: subjects(parts...), Columns: len(topics)}
	for _, group := range plots.Alike(parts, func(p *study.Part) space.Axis { return p.Curves.Equal.Axes[0] }) {
		for _, t := range topics {
			having := slices.DeleteFunc(slices.Clone(group), func(p *study.Part) bool { return !slices.Contains(t.Parts, p) })
			if len(having) == 0 {
				continue
			}
			panels := d.lines(t, having, len(parts) > 1, &about)
			panel := panels[len(panels)-1]
			panel.Title = wording.Headline(aboutPart(t.Parts[0]), t.Trends[0].Metric)
			c.Panels = append(c.Panels, panel)
		}
	}
	about.commands = nil
	for _, p := range parts {
		var shown []string
		for _, t := range topics {
			if i := slices.Index(t.Parts, p); i >= 0 {
				shown = append(shown, t.Trends[i].Metric.Name)
			}
		}
		if len(shown) > 0 {
			about.commands = append(about.commands, sweepCommands(p.Curves.Fixed, strings.Join(shown, ","))...)
		}
		if len(parts) == 1 {
			about.commands = append(about.commands, sweepCommands(p.Curves.Equal, strings.Join(shown, ","))...)
		}
	}
	d.plot("curves", c, about)
}

// lines draws a topic for rule sets with the same grid, against an equal foe and then a fixed one: apart, or in one panel.
func (d *document) lines(t *study.Topic, group []*study.Part, apart bool, about *caption) []*chart.Lines {
	v, metric, stat := aboutPart(t.Parts[0]), t.Trends[0].Metric.Name, group[0].Curves.Stat
	v.Alike = false
	var equal, fixed []plots.Curve
	var foes []string
	for _, p := range group {
		trend := t.Trends[slices.Index(t.Parts, p)]
		own := trend.Metric.Name
		equal = append(equal, plots.Curve{Name: trend.Rules, Grid: p.Curves.Equal, Metric: own, Quotable: true})
		fixed, foes = append(fixed, plots.Curve{Name: trend.Rules, Grid: p.Curves.Fixed, Metric: own, Quotable: true}), append(foes, trend.Foe)
		about.words.Add(v, p.Question, p.Curves.Fixed.Axes)
		about.commands = slices.Concat(about.commands, sweepCommands(p.Curves.Equal, own), sweepCommands(p.Curves.Fixed, own))
	}
	about.words[metric] = v.Label(plainest(t))
	equalFoe := "against an equal foe"
	fixedFoe := fmt.Sprintf("against a fixed foe (%s %s)", wording.Spoken(stat), strings.Join(slices.Compact(foes), ", "))
	lines := func(title string, curves ...plots.Curve) *chart.Lines {
		return plots.Lines(plots.Capital(title), "a."+stat, metric, curves, nil)
	}
	if apart {
		return []*chart.Lines{lines(equalFoe, equal...), lines(fixedFoe, fixed...)}
	}
	equal[0].Name, fixed[0].Name = equalFoe, fixedFoe
	if d.foeIsIdle(group[0]) {
		fixed[0].Name = ""
		return []*chart.Lines{lines("", fixed[0])}
	}
	return []*chart.Lines{lines("", fixed[0], equal[0])}
}

// plainest is a topic's metric under a rule set that counts nothing in defence, if it has one.
func plainest(t *study.Topic) *metrics.Metric {
	return t.Trends[max(0, slices.IndexFunc(t.Trends, func(c fact.StatTrend) bool { return !c.Metric.Defending }))].Metric
}

// along plots a topic against the main stat. Rule sets with the same grid share panels.
func (d *document) along(s *study.Section, t *study.Topic, all []*study.Part) {
	v := aboutPart(t.Parts[0])
	v.Alike = false
	c, about := chart.Chart{Title: v.Title(plainest(t)), Subtitle: subjects(t.Parts...)}, caption{words: plots.Words{}}
	for i, p := range t.Parts {
		m := t.Trends[i].Metric
		found := d.place(p, func(claim fact.Claim) bool {
			switch claim := claim.(type) {
			case fact.Luck:
				return m.Form == metrics.PerAttack && claim.Event == m.Event
			case fact.Stall, fact.SuddenEnd:
				return m.Quantity == metrics.Rounds
			}
			return false
		})
		about.tell(found, topicSentence(s, t, i))
	}
	if len(t.Parts) > 1 && !t.Headline && t.Trends[0].Metric.Event == t.Parts[0].Opponents.Events.Hit && t.Trends[0].Metric.Event != "" {
		about.says = append(about.says, wording.OwnHits)
	}
	var lacking []string
	for _, p := range all {
		if !slices.Contains(t.Parts, p) {
			lacking = append(lacking, p.Question.Rules.Name)
		}
	}
	if len(lacking) > 0 {
		about.says = append(about.says, wording.Lacking(lacking))
	}
	for _, group := range plots.Alike(t.Parts, func(p *study.Part) space.Axis { return p.Curves.Equal.Axes[0] }) {
		for _, panel := range d.lines(t, group, len(all) > 1, &about) {
			c.Panels = append(c.Panels, panel)
		}
	}
	d.plot(t.Name, c, about)
}

// tell adds the findings that a plot shows or, with none, what else there is to say of it.
func (c *caption) tell(found []page.Finding, otherwise string) {
	if c.findings = append(c.findings, found...); len(found) == 0 {
		c.says = append(c.says, otherwise)
	}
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
			about.says, about.commands = append(about.says, text), append(about.commands, duelCommand(questions[i], r))
		}
		if surest.Metric("unfinished").Value >= 0.0005 {
			aboutLengths.words = plots.Words{"rounds": "rounds; the last includes the fights left unfinished"}
		}
		lengths.Panels = append(lengths.Panels, plots.Distribution(title, "rounds", "share of fights", r.Lengths, exact.Lengths))
		say(&aboutLengths, wording.Lengths(spread(surest.Lengths), surest.Metric("unfinished")))
		if slices.ContainsFunc(r.Damage[0], func(s analysis.Share) bool { return s.Of > 0 }) {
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
