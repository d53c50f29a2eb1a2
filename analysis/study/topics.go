package study

import (
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/answer"
	"riposte/analysis/internal/trend"
	"riposte/analysis/metrics"
	"riposte/engine"
)

// Topic is one thing that the standard report follows along the main stat, in each rule set that has it.
type Topic struct {
	Name     string // of its plot's files
	Headline bool   // it is in the answer: hits, fumbles, criticals or damage and, if the stat moves none, wins and length
	// Parts and Trends go together. Rule sets may have their own names for one event.
	Parts     []*Part
	Trends    []fact.StatTrend
	Opponents fact.Opponents
}

// topics lists the headline events, damage, the other events, fumbles over a fight, and its length.
func topics(parts []*Part) []*Topic {
	var all []*Topic
	add := func(name string, headline bool, p *Part, metric string) {
		c, m := p.Curves, metrics.Parse(p.Question.Rules, metric)
		fixed, equal, steps := trend.Along(c.Fixed, metric), trend.Along(c.Equal, metric), c.Fixed.Axes[0].Steps
		isCutOff := func(g *analysis.Grid) bool {
			return m.Event != "" && analysis.PartialIn(m, g.Cells...).Kind == fact.CutOff
		}
		if fixed.IsZero() && equal.IsZero() || isCutOff(c.Fixed) || isCutOff(c.Equal) {
			return // there is nothing to say or to plot
		}
		i := slices.IndexFunc(all, func(t *Topic) bool { return t.Name == name && t.Headline == headline })
		if i < 0 {
			i = len(all)
			all = append(all, &Topic{Name: name, Headline: headline})
		}
		all[i].Parts, all[i].Trends = append(all[i].Parts, p), append(all[i].Trends, fact.StatTrend{
			Rules: p.Question.Rules.Name, Stat: c.Stat, Metric: m, Foe: c.Base.Matchup.Value("b." + c.Stat).String(),
			From: steps[0].Label, To: steps[len(steps)-1].Label, FixedFoe: fixed.Trend(), EqualFoe: equal.Trend(),
			Partial: analysis.PartialIn(m, slices.Concat(c.Fixed.Cells, c.Equal.Cells)...),
		})
	}
	attacking := slices.DeleteFunc(slices.Clone(parts), func(p *Part) bool { return !slices.Contains(p.Curves.Base.Events, engine.Attack) })
	roles := func(p *Part) []string {
		return []string{p.Opponents.Events.Hit, p.Opponents.Events.Fumble, p.Opponents.Events.Critical}
	}
	// One rule set counts a hit before the defence and another after it, but a wound is the same thing in all.
	woundsDiffer := slices.ContainsFunc(attacking, hitsAreNotWounds)
	byWounds := woundsDiffer && len(attacking) > 1
	for _, p := range attacking {
		if byWounds {
			add("wound", true, p, "a.wound")
		}
	}
	for role := range 3 {
		name := ""
		for _, p := range attacking {
			if event := roles(p)[role]; slices.Contains(p.Curves.Base.Events, event) {
				if name == "" {
					name = event
				}
				add(name, role > 0 || !byWounds, p, "a."+event)
			}
		}
	}
	for _, p := range attacking {
		add("damage", true, p, "a.damage")
		if woundsDiffer && !byWounds {
			add("wound", false, p, "a.wound")
		}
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
	// A stat such as hit points tells in who wins, and not in any one attack.
	isIdle := !slices.ContainsFunc(all, func(t *Topic) bool {
		return t.Headline && slices.ContainsFunc(t.Parts, func(p *Part) bool {
			return !trend.Along(p.Curves.Fixed, t.Trends[slices.Index(t.Parts, p)].Metric.Name).IsLevel()
		})
	})
	for _, p := range parts {
		if isIdle {
			add("wins", true, p, "a.win")
		}
	}
	isSilent := !slices.ContainsFunc(all, func(t *Topic) bool { return t.Headline && t.Name != "wins" })
	for _, p := range parts {
		add("rounds", isSilent, p, "rounds")
	}
	return all
}

// hitsAreNotWounds reports that a rule set's hits and its wounds are somewhere well apart.
func hitsAreNotWounds(p *Part) bool {
	const apart = 0.05
	return p.Opponents.Events.Hit != "" && slices.ContainsFunc(p.Curves.Fixed.Cells, func(r *analysis.Result) bool {
		hit, wound := analysis.Surest(r).Metric("a."+p.Opponents.Events.Hit), analysis.Surest(r).Metric("a.wound")
		return hit != nil && wound != nil && estimate.Apart(hit, wound, apart)
	})
}

// explainCurves answers the standard report: who wins as things are set, and how the headline figures go with the main stat.
func explainCurves(l *analysis.Lab, s *Section, parts []*Part) {
	for _, p := range parts {
		b, ok := answer.Balance(p.gridOf(p.Curves.Base))
		if !s.sayEnds(p, p.Curves.Base, true, "") && ok && !p.Opponents.Alike {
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
		return
	}
	foe := max(0, c.Weapons.Axes[1].Find(c.Base.Matchup.Value("b.weapon").String()))
	var met []*analysis.Result
	for i := range c.Weapons.Axes[0].Steps {
		met = append(met, c.Weapons.At(i, foe))
	}
	if shares := trend.Down(c.Weapons, "a.share", foe); len(shares.Values) > 0 {
		c.Choices = &fact.Lever{Stat: "weapon", Share: shares.Trend(), Partial: analysis.NoWinnerIn(met...)}
	}
}
