package workbench

import (
	"context"
	"html/template"
	"slices"
	"strings"

	"riposte/analysis/check"
	"riposte/configs"
	"riposte/reports"
	"riposte/reports/internal/plots"
)

// checkView is a file's check(me), for side a: as it is set, and along a stat.
type checkView struct {
	IsAlone bool // the file has no fight
	Tiles   []checkTile
	Figures []figure
	Table   template.HTML
	Command string
}

type checkTile struct{ Name, Chance string }

const checkFigure = "check"

func (v *view) checkView(ctx context.Context) (c checkView, err error) {
	c.IsAlone = !v.rules.CanFight()
	q, err := check.OfRules(ctx, v.rules.RuleSet, nil, v.set...)
	if err != nil {
		return c, err
	}
	along, err := check.Run(ctx, q)
	if err != nil {
		return c, err
	}
	now, err := check.Run(ctx, check.Question{Rules: q.Rules, Set: v.set})
	if err != nil {
		return c, err
	}
	for i, name := range now.Results {
		c.Tiles = append(c.Tiles, checkTile{label(name), reports.Chance(now.Cells[0][i])})
	}
	c.Figures = []figure{{
		Name: checkFigure, Title: "The results of the check", Note: "For side a", Method: "Exact",
		panel: plots.CheckPanels(along)[0], subject: plots.CheckSubject(q), view: v,
	}}
	set := slices.Clone(q.Set)
	for _, axis := range q.Axes {
		set = append(set, configs.Setting{Path: axis.Name, Value: "all"})
	}
	c.Command = v.command("check", set)
	c.Table, err = markupOf(reports.Check(along))
	return c, err
}

// sendCheck passes over a failure in a file that can fight, whose check may be only a helper of that name.
func (v *view) sendCheck(ctx context.Context, out stream) error {
	if !v.rules.HasCheck() {
		return out.fill(message{}, part{"checks", "text", ""})
	}
	c, err := v.checkView(ctx)
	switch {
	case !c.IsAlone && err != nil:
		return out.fill(message{}, part{"checks", "text", ""})
	case !c.IsAlone:
		return out.fill(message{}, part{"checks", "checks", c})
	case err != nil:
		return err
	}
	parts := []part{{"score", "check-score", c}, {"checks", "checks", c}, {"command", "text", c.Command}, {"unsaved", "text", v.unsaved()}}
	for id := range strings.FieldsSeq("cost rates edit warnings diff diff-detail team-plots share-plot weapon-plots curve-plots") {
		parts = append(parts, part{id, "text", ""})
	}
	m, err := v.rules.Resolve(v.set)
	if err != nil {
		return err
	}
	return out.fill(message{Values: valuesOf(v.rules.RuleSet, m)}, parts...)
}
