package reports

import (
	"cmp"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/page"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// section shows its verdicts, each plot under the remarks on its metric, the other remarks, then its tables.
func (d *document) section(s *study.Section) {
	if len(s.Builds) > 0 {
		d.builds(s)
		return
	} else if len(s.Ratings) > 0 {
		d.ratings(s)
		return
	}
	standard := standardParts(s)
	var grids []*study.Part
	for _, p := range s.Parts {
		if p.Grid != nil && p.Tuning == nil && p.Comparison == nil && len(p.Grid.Axes) > 0 {
			grids = append(grids, p)
		}
	}
	hasParty := slices.ContainsFunc(s.Parts, func(p *study.Part) bool { return p.Party != nil })
	if s.Title != "" || len(standard) == 0 && !hasParty {
		d.heading(2, cmp.Or(s.Title, "Results"))
	}
	if len(s.Rulings) > 0 {
		d.add(page.List(each(s.Rulings, func(r fact.Ruling) page.Item {
			return page.Item{Label: r.Outcome.String(), Text: wording.About(s.Opponents).Ruling(r), Command: r.Claim.Text}
		})))
	}
	d.paragraphs(s.Text)
	if sharedIntroduction(d.Report) == "" {
		d.paragraphs(introduction(s))
	}
	for _, p := range s.Parts {
		if p.Party != nil && len(s.Parts) > 1 {
			d.party(p, ": "+p.Question.Rules.Name)
		} else if p.Party != nil {
			d.party(p, "")
		}
	}
	if len(standard) > 0 {
		d.standard(s, standard)
	}
	if len(standard) > 0 || hasParty {
		return
	}
	left := &remarks{slices.DeleteFunc(remarksOf(s), func(r remark) bool {
		_, isCast := r.Fact.(fact.Cast)
		return isCast // it has its plot with the rules in detail
	})}
	d.gridPlots(s.Title, grids, left)
	for _, p := range s.Parts {
		d.partPlot(s.Title, p, left)
	}
	rest := left.take("", true)
	rest.says = slices.DeleteFunc(rest.says, d.isTold)
	d.say(rest)
	for _, p := range s.Parts {
		if p.Grid != nil {
			d.partTable(p)
		}
	}
}

// remarks is those of a section that have not been shown yet.
type remarks struct{ all []remark }

// take removes those about a metric, or all that are left, and returns them as a caption.
func (r *remarks) take(metric string, all bool) caption {
	about := caption{words: plots.Words{}, metric: metric}
	r.all = slices.DeleteFunc(r.all, func(remark remark) bool {
		switch {
		case remark.Metric != metric && !all:
			return false
		case remark.detail != "":
			about.findings = append(about.findings, page.Finding{
				Text: cmp.Or(remark.text, wording.RestsOn), Assumed: remark.assumed, Detail: remark.detail,
			})
		case remark.text != "":
			about.says = append(about.says, remark.text)
		}
		return true
	})
	return about
}

func targetsOf(p *study.Part) []configs.Target {
	return each(p.Verdicts, func(v fact.Verdict) configs.Target { return v.Target })
}

func wordsOf(p *study.Part) plots.Words {
	return plots.Words{}.Add(aboutPart(p), p.Question, p.Grid.Axes, p.Grid.Question.Show...)
}

func title(p *study.Part, metric string) string {
	return aboutPart(p).Title(metrics.Parse(p.Question.Rules, metric))
}

// subjects names some parts' rules, and what is set.
func subjects(parts ...*study.Part) string {
	return strings.Join(each(parts, func(p *study.Part) string { return subject(aboutPart(p), p.Question) }), "; ")
}

func subject(v wording.About, q analysis.Question) string {
	if len(q.Set) == 0 {
		return q.Rules.Name
	}
	// “Weapon light for the light fighter” would say nothing.
	v.Weapon, v.Team = [2]string{}, [2]string{}
	return q.Rules.Name + ", with " + v.Settings(q.Set)
}

func (d *document) gridPlots(name string, parts []*study.Part, left *remarks) {
	const mostPanels = 48
	if len(parts) == 0 {
		return
	}
	if plots.Panels(parts[0].Grid.Axes)*len(parts) > mostPanels {
		d.add(page.Note("Too many settings vary here to plot them all. results.json has every number."))
		return
	}
	var done []string
	for _, first := range parts {
		for _, metric := range first.Grid.Question.Show {
			if slices.Contains(done, metric) {
				continue
			}
			done = append(done, metric)
			having := slices.DeleteFunc(slices.Clone(parts), func(p *study.Part) bool { return !slices.Contains(p.Grid.Question.Show, metric) })
			about := left.take(metric, false)
			for _, p := range having {
				about.words.Add(aboutPart(p), p.Question, p.Grid.Axes, metric)
				about.commands = append(about.commands, sweepCommands(p.Grid, metric)...)
			}
			c := plots.Grids(each(having, func(p *study.Part) *analysis.Grid { return p.Grid }), metric, targetsOf(first))
			// What one rule set counts in defence, another may not.
			plainest := having[max(0, slices.IndexFunc(having, func(p *study.Part) bool { return !metrics.Parse(p.Question.Rules, metric).Defending }))]
			about.words.Add(aboutPart(plainest), plainest.Question, nil, metric)
			c.Title, c.Subtitle = title(plainest, metric), subjects(having...)
			d.plot(metric+" "+name, c, about)
		}
	}
}

// partPlot draws a search, drafts or one matchup, which have a plot for each rule set.
func (d *document) partPlot(name string, p *study.Part, left *remarks) {
	about := func(metric string, commands ...string) caption {
		c := left.take(metric, false)
		if len(c.says)+len(c.findings) == 0 {
			c.says = []string{"The same, under " + p.Question.Rules.Name + "."}
		}
		c.words, c.commands = wordsOf(p), commands
		return c
	}
	switch {
	case p.Tuning != nil:
		for i, metric := range p.Grid.Question.Show {
			c := plots.Grids([]*analysis.Grid{p.Grid}, metric, p.Tuning.Targets)
			c.Title, c.Subtitle = title(p, metric), subjects(p)
			if len(p.Tuning.Settings) > 2 {
				c.Subtitle += ". The other searched settings are held at the best."
			}
			file, told := "tune "+name+" "+metric, caption{words: wordsOf(p), says: []string{"The same search, by another target's metric."}, commands: tuneCommands(p.Tuning)}
			if i == 0 {
				file, told = "tune "+name, about(metric, told.commands...)
			}
			told.words.Add(aboutPart(p), p.Question, p.Tuning.Across)
			d.plot(file, c, told)
		}
	case p.Comparison != nil:
		metric := p.Grid.Question.Show[0]
		c := plots.Drafts(p.Comparison, metric, targetsOf(p))
		c.Title, c.Subtitle = title(p, metric)+", by draft", subjects(p)+strings.TrimPrefix(c.Subtitle, plots.Subject(p.Comparison.Question))
		d.plot("drafts "+name, c, about(metric, compareCommands(p.Comparison, metric)...))
	case p.Grid != nil && len(p.Grid.Axes) == 0:
		r, shown := p.Grid.Cells[0], p.Grid.Question.Show
		c := chart.Chart{Title: "The matchup as it is set", Subtitle: subjects(p), Panels: plots.Single(r, shown, targetsOf(p))}
		told := about(shown[0], command("duel", p.Grid.Question, r.Duels, "--show", strings.Join(shown, ",")))
		d.plot("matchup "+name, c, told)
	}
}

func (d *document) partTable(p *study.Part) {
	const mostRows = 30
	g, q := p.Grid, p.Grid.Question
	effort, words := effortOf(g.Cells...), wordsOf(p)
	var blocks []page.Block
	switch {
	case p.Tuning != nil:
		effort, blocks = tuningEffort(p.Tuning), tuningBlocks(p.Tuning)
		words.Add(aboutPart(p), q, p.Tuning.Settings)
	case p.Comparison != nil:
		blocks = comparisonBlocks(p.Comparison)
	case len(g.Axes) == 0:
		blocks = duelBlocks(q, g.Cells[0])
	case len(g.Cells) <= mostRows:
		blocks = []page.Block{gridTable(g, q.Show)}
	}
	note := page.Note(subjects(p) + ". " + wording.Effort(effort, q.Seed))
	for i, block := range blocks {
		if t, isTable := block.(page.Table); isTable {
			t.Head = each(t.Head, func(head string) string { return cmp.Or(wording.Capital(words[head]), head) })
			blocks[i] = t
		}
	}
	d.add(page.Fold{Summary: under(d.within.Parts, p, "The numbers"), Blocks: append([]page.Block{note}, blocks...)})
}
