package study

import (
	"slices"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/internal/answer"
	"riposte/analysis/internal/trend"
	"riposte/analysis/metrics"
	"riposte/engine"
)

// Topic is one thing that the standard report follows along the main stat, in each rule set that has it.
type Topic struct {
	Name     string // of its plot's files
	Headline bool   // hits, fumbles, criticals or damage
	// Parts and Trends go together. Rule sets may have their own names for one event.
	Parts  []*Part
	Trends []fact.StatTrend
	// Comparisons sets the rule sets against each other, between equals. Each is a Remark's Fact.
	Comparisons []any
	Opponents   fact.Opponents
}

// topics lists the headline events, damage, the other events, fumbles over a fight, and its length.
func topics(parts []*Part) []*Topic {
	var all []*Topic
	add := func(name string, headline bool, p *Part, metric string) {
		i := slices.IndexFunc(all, func(t *Topic) bool { return t.Name == name && t.Headline == headline })
		if i < 0 {
			i = len(all)
			all = append(all, &Topic{Name: name, Headline: headline})
		}
		c := p.Curves
		all[i].Parts, all[i].Trends = append(all[i].Parts, p), append(all[i].Trends, fact.StatTrend{
			Rules: p.Question.Rules.Name, Stat: c.Stat, Metric: metrics.Parse(p.Question.Rules, metric),
			Foe: c.Base.Matchup.Value("b." + c.Stat).String(), FixedFoe: trend.Along(c.Fixed, metric).Trend(), EqualFoe: trend.Along(c.Equal, metric).Trend(),
		})
	}
	attacking := slices.DeleteFunc(slices.Clone(parts), func(p *Part) bool { return !slices.Contains(p.Curves.Base.Events, engine.Attack) })
	roles := func(p *Part) []string {
		return []string{p.Opponents.Events.Hit, p.Opponents.Events.Fumble, p.Opponents.Events.Critical}
	}
	for role := range 3 {
		name := ""
		for _, p := range attacking {
			if event := roles(p)[role]; slices.Contains(p.Curves.Base.Events, event) {
				if name == "" {
					name = event
				}
				add(name, true, p, "a."+event)
			}
		}
	}
	for _, p := range attacking {
		add("damage", true, p, "a.damage")
	}
	for _, p := range attacking {
		for _, metric := range p.Opponents.Events.Rates(p.Curves.Base.Events, metrics.MostPlotted) {
			if event := metric[len("a."):]; !slices.Contains(roles(p), event) {
				add(event, false, p, metric)
			}
		}
	}
	for i, name := range []string{"fumbles-per-fight", "fumbles-at-least-one"} {
		for _, p := range parts {
			if p.Curves.Fumble != "" {
				add(name, false, p, p.Curves.Equal.Question.Show[i])
			}
		}
	}
	for _, p := range parts {
		add("rounds", false, p, "rounds")
	}
	return all
}

// explainCurves answers the standard report: who wins as things are set, and how the headline figures go with the main stat.
func explainCurves(l *analysis.Lab, s *Section, parts []*Part) {
	for _, p := range parts {
		if b, ok := answer.Balance(p.gridOf(p.Curves.Base)); ok && !p.Opponents.Alike {
			s.say(p, b, true, "")
		}
		p.Curves.readGrids()
		if rules := p.Question.Rules; len(p.Curves.Base.Events) > metrics.MostPlotted+1 {
			l.Warn("events "+rules.Ref, "%s counts more than %d events, so the later ones are not plotted; --show adds any of them.",
				rules.Name, metrics.MostPlotted)
		}
	}
	s.Topics = topics(parts)
	for _, t := range s.Topics {
		var tables []answer.Table
		for i, c := range t.Trends {
			table := answer.Read(t.Parts[i].Curves.Equal, c.Metric.Name)
			table.Option.Rules = c.Rules
			tables = append(tables, table)
		}
		matched, alone := compareTables(t.Trends[0].Metric, tables)
		t.Comparisons = slices.Concat(matched, alone)
		t.Opponents = sharedOpponents(t.Parts)
	}
	last := parts[len(parts)-1]
	last.Remarks = append(last.Remarks, Remark{Fact: s.Topics, Lead: true})
}

func (c *Curves) readGrids() {
	if e, ok := answer.Edge(c.Square, c.Stat); ok {
		c.Edge = &e
	}
	if c.Weapons == nil {
		return
	}
	if champion, ok := answer.Champion(c.Weapons); ok {
		c.Champion = &champion
	} else if b, ok := answer.Balance(c.Weapons); ok {
		c.WeaponBalance = &b
	}
}
