package reports

import (
	"fmt"
	"slices"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/study"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// square draws a's share of the wins, with its main stat against b's.
func (d *document) square(all []*study.Part, p *study.Part) {
	curves, v := p.Curves, wording.About{Many: p.Opponents.Many}
	says := wording.NoWinner
	if curves.Edge != nil {
		says = wording.Edge(*curves.Edge)
	}
	g, stat := curves.Square, wording.Spoken(curves.Stat)
	about := caption{words: plots.Words{}.Add(v, p.Question, g.Axes, "a.share")}
	c := chart.Chart{
		Title: fmt.Sprintf("%s, %s against %[2]s", about.words["a.share"], stat), Subtitle: subjects(p),
		Panels: []chart.Panel{plots.Heat("", g, 1, 0, nil, "a.share", nil)},
	}
	if d.foeIsIdle(p) {
		g, c.Title = curves.Fixed, about.words["a.share"]+", by its "+stat
		c.Panels[0] = plots.Lines("", g.Axes[0].Name, "a.share", []plots.Curve{{Grid: g}}, nil)
	}
	c.Subtitle = wording.Qualified(c.Subtitle, analysis.NoWinnerIn(g.Cells...))
	about.commands = sweepCommands(g, "a.share")
	about.tell(d.place(p, func(claim fact.Claim) bool {
		switch claim := claim.(type) {
		case fact.MoreIsAlwaysWorse, fact.StepsBack:
			return isBetweenEquals(p)
		case fact.Lever:
			return claim.Stat == curves.Stat
		case fact.IdleStat, fact.OneSided:
			return true
		}
		return false
	}), under(all, p, says))
	d.plot("share "+p.Question.Rules.Name, c, about)
}

// weapons draws a's share of the wins, with its weapon against b's, for each rule set that has several.
func (d *document) weapons(all []*study.Part) {
	armed := slices.DeleteFunc(slices.Clone(all), func(p *study.Part) bool { return p.Curves.Weapons == nil })
	c, about := chart.Chart{}, caption{words: plots.Words{}}
	var cells []*analysis.Result
	for _, p := range armed {
		cells = append(cells, p.Curves.Weapons.Cells...)
		curves, says, title := p.Curves, wording.NoWinner, ""
		if curves.Champion != nil {
			says = wording.Champion(*curves.Champion)
		} else if curves.Choices != nil {
			says = wording.Claim(*curves.Choices)
		}
		about.tell(d.place(p, func(claim fact.Claim) bool {
			lever, _ := claim.(fact.Lever)
			_, isExtreme := claim.(fact.ExtremeWeapons)
			return isExtreme && isBetweenEquals(p) || lever.Stat == "weapon"
		}), under(all, p, says))
		about.words.Add(wording.About{Many: p.Opponents.Many}, p.Question, curves.Weapons.Axes, "a.share")
		about.commands = append(about.commands, sweepCommands(curves.Weapons, "a.share")...)
		if len(all) > 1 {
			title = p.Question.Rules.Name
		}
		c.Panels = append(c.Panels, plots.Heat(title, curves.Weapons, 1, 0, nil, "a.share", nil))
	}
	c.Title, c.Subtitle = about.words["a.share"]+", weapon against weapon", wording.Qualified(subjects(armed...), analysis.NoWinnerIn(cells...))
	d.plot("weapons", c, about)
}
