package workbench

import (
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/metrics"
	"riposte/analysis/party"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/plots"
)

// teamFigures draws a matchup with teams as the report does: along the number
// of b's commonest fighter, round by round, and fighter by fighter.
func (l looks) teamFigures() (figures []figure) {
	now, was := l.now.party, new(party.Party)
	if now == nil {
		return nil
	}
	if l.pin != nil && l.pin.party != nil {
		was = l.pin.party
	}
	add := func(name, title, note string, panel chart.Panel, from ...*analysis.Result) {
		from = slices.DeleteFunc(slices.Clone(from), func(r *analysis.Result) bool { return r == nil })
		figures = append(figures, figure{Name: "team-" + name, Title: title, Note: note, Method: method(from...), panel: panel, subject: l.subject(), view: l.now.view})
	}
	for _, foes := range now.Numbers {
		panel, cells, note := plots.Foes(foes), foes.Grid.Cells, ""
		if len(was.Numbers) > 0 && was.Numbers[0].Fighter == foes.Fighter && plots.IsNumeric(foes.Grid.Axes[0]) && plots.IsNumeric(was.Numbers[0].Grid.Axes[0]) {
			addPinned(panel, plots.Foes(was.Numbers[0]))
			cells = slices.Concat(cells, was.Numbers[0].Grid.Cells)
		} else if l.pin != nil {
			note = "The pinned matchup has no such curve"
		}
		add("foes", "More foes, or fewer", note, panel, cells...)
	}

	hp := plots.Timeline(now.Base)[0].(*chart.Lines)
	if hp.Title = ""; was.Base != nil {
		addPinned(hp, plots.Timeline(was.Base)[0].(*chart.Lines))
	}
	add("course", "Hit points, round by round", "A fight that is over counts as it ended", hp, now.Base, was.Base)

	for side, roles := range now.Roles {
		if len(roles) < 2 {
			continue
		}
		var pinned *analysis.Result
		if len(was.Roles[side]) > 0 {
			pinned = l.pin.Result
		}
		old := plots.Roles(was.Roles[side])
		for i, panel := range plots.Roles(roles) {
			bars, name := panel.(*chart.Bars), metrics.Sides[side]
			title := "Side " + name + ": " + strings.ToLower(bars.Title)
			bars.Title, bars.Bars = "", interleave(bars.Bars, old[i].(*chart.Bars).Bars)
			add(name+"-"+[]string{"dealt", "taken", "down"}[i], title, "", bars, l.now.Result, pinned)
		}
	}
	return figures
}

func addPinned(panel, pinned *chart.Lines) {
	for _, series := range pinned.Series {
		series.Name += ", pinned"
		panel.Series = append(panel.Series, series)
	}
}

// interleave puts each pinned bar under the present one of its name, and any others last.
func interleave(now, pinned []chart.Bar) []chart.Bar {
	all := slices.Clone(now)
	for _, bar := range pinned {
		at := slices.IndexFunc(all, func(b chart.Bar) bool { return b.Name == bar.Name })
		if bar.Name += ", pinned"; at < 0 {
			at = len(all) - 1
		}
		all = slices.Insert(all, at+1, bar)
	}
	return all
}
