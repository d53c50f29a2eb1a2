package study

import (
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/internal/answer"
	"riposte/analysis/internal/trend"
	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/reports/wording"
)

// Theme is one thing that the standard report follows along the main stat, in each rule set that has it.
type Theme struct {
	Name     string // of its plot's files
	Headline bool   // hits, fumbles, criticals or damage
	// Parts and Courses go together. Rule sets may have their own names for one event.
	Parts   []*Part
	Courses []fact.Course
	Says    []string
}

// themes lists the headline events, damage, the other events, fumbles over a fight, and its length.
func themes(parts []*Part) []*Theme {
	var all []*Theme
	add := func(name string, headline bool, p *Part, metric string) {
		i := slices.IndexFunc(all, func(t *Theme) bool { return t.Name == name && t.Headline == headline })
		if i < 0 {
			i, all = len(all), append(all, &Theme{Name: name, Headline: headline})
		}
		c := p.Curves
		all[i].Parts, all[i].Courses = append(all[i].Parts, p), append(all[i].Courses, fact.Course{
			Rules: p.Question.Rules.Name, Stat: c.Stat, Metric: metrics.Parse(p.Question.Rules, metric), Foe: c.Base.Matchup.Value("b." + c.Stat).String(),
			FixedFoe: trend.Along(c.Fixed, metric).Trend(), EqualFoe: trend.Along(c.Equal, metric).Trend(),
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
	s.Themes = themes(parts)
	for _, p := range parts {
		base := &analysis.Grid{Question: p.Question, Cells: []*analysis.Result{p.Curves.Base}}
		if b, ok := answer.Balance(base); ok && !p.Opponents.Alike {
			s.say(p, Remark{Text: wording.About(p.Opponents).Balance(b), Lead: true})
		}
		p.Curves.SquareSays, p.Curves.WeaponsSay = explainSquare(p.Curves), explainWeapons(p.Curves.Weapons)
		if len(parts) > 1 {
			p.Curves.SquareSays = wording.Under(p.Question.Rules.Name, p.Curves.SquareSays)
			p.Curves.WeaponsSay = wording.Under(p.Question.Rules.Name, p.Curves.WeaponsSay)
		}
		if len(p.Curves.Base.Events) > metrics.MostPlotted+1 {
			l.Warn("events "+p.Question.Rules.Ref, "%s counts more than %d events, so the later ones are not plotted; --show adds any of them.", p.Question.Rules.Name, metrics.MostPlotted)
		}
	}
	var stats []string
	for _, p := range parts {
		stats = append(stats, p.Curves.Stat)
	}
	opening, courses := wording.CoursesLead(stats), []string(nil)
	for i, t := range s.Themes {
		v := sharedVoice(t.Parts)
		var tables []answer.Table
		for i, c := range t.Courses {
			text := wording.Capital(v.Course(c))
			if len(parts) > 1 {
				text = wording.Under(c.Rules, text)
			}
			table := answer.Read(t.Parts[i].Curves.Equal, c.Metric.Name)
			table.Option.Rules = c.Rules
			t.Says, tables = append(t.Says, text), append(tables, table)
		}
		if matched, alone := compareTables(v, t.Courses[0].Metric, tables); len(matched)+len(alone) > 0 {
			t.Says = append(t.Says, wording.BetweenEquals(strings.Join(slices.Concat(matched, alone), " ")))
		}
		var lacking []string
		for _, p := range parts {
			if !slices.Contains(t.Parts, p) {
				lacking = append(lacking, p.Question.Rules.Name)
			}
		}
		if len(lacking) > 0 {
			t.Says = append(t.Says, wording.Lacking(lacking))
		}
		// Rules that count no attacks have only the length of a fight to tell.
		if t.Headline || i == 0 {
			opening, courses = "", append(courses, wording.Capital(opening+v.Courses(t.Courses, len(parts))))
		}
	}
	parts[len(parts)-1].Answer = append(parts[len(parts)-1].Answer, Remark{Text: strings.Join(courses, " "), Lead: true})
}

func explainSquare(c *Curves) string {
	if e, ok := answer.Edge(c.Square, c.Stat); ok {
		return wording.Edge(e)
	}
	return wording.NoWinner
}

func explainWeapons(g *analysis.Grid) string {
	if g == nil {
		return ""
	}
	if c, ok := answer.Champion(g); ok {
		return wording.Champion(c, false)
	}
	if b, ok := answer.Balance(g); ok {
		return wording.About{}.Range(b)
	}
	return wording.NoWinner
}
