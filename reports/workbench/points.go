package workbench

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/metrics"
	"riposte/analysis/rating"
	"riposte/configs"
	"riposte/engine"
	"riposte/reports"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/plots"
)

// priced shows a rating to its template. With no Answer, there is nobody to rate.
type priced struct {
	Answer           template.HTML
	Figures          []figure
	Warnings         []string
	HasParty         bool
	Command, Unsaved string

	rating *rating.Rating
}

// points sends the progress of a rating, then each fighter's points and the encounter table for a's team.
func points(ctx context.Context, v *view, out stream) error {
	if err := v.valid(); err != nil {
		return err
	}
	if len(v.rules.FighterNames()) < 2 {
		return out.fill(message{}, part{"pricing", "pricing", priced{}})
	}
	p, err := v.rate(ctx, &meter{out: out})
	if err != nil {
		return err
	}
	if p.Answer, err = markupOf(reports.Rating(p.rating)); err != nil {
		return err
	}
	return out.fill(message{}, part{"pricing", "pricing", p})
}

// rate is remembered, so that an edit to b's team, which it does not depend on, costs nothing.
func (v *view) rate(ctx context.Context, progress analysis.Progress) (priced, error) {
	set, typed, pricing, err := v.pricing()
	if err != nil {
		return priced{}, err
	}
	command := v.command("rate", slices.Concat(set, typed), flagsOf(pricing)...)
	l := &look{view: v, rules: v.rules, progress: progress}
	rating, err := recall(l, command, func(lab *analysis.Lab) (*rating.Rating, error) {
		return rating.Run(ctx, lab, v.rules.question(set), pricing)
	})
	if err != nil {
		return priced{}, err
	}
	p := priced{Warnings: l.warnings, HasParty: pricing.For != "", Command: command, Unsaved: v.unsaved(), rating: rating}
	for i, panel := range plots.Rating(rating).Panels {
		f := figure{Name: fmt.Sprint("points-", i+1), Method: "Sampled", panel: panel, subject: plots.Subject(rating.Question), view: v}
		switch panel := panel.(type) {
		case *chart.Bars:
			if f.Title, panel.Title = panel.Title, ""; len(panel.Bars) == 0 {
				continue
			}
		case *chart.Lines:
			f.Title, panel.Title = panel.Title, ""
		}
		p.Figures = append(p.Figures, f)
	}
	return p, nil
}

// pricing reads the tab's form. A rating picks its own teams, so a's is only the party of the table.
func (v *view) pricing() (set, rows []configs.Setting, p rating.Pricing, err error) {
	m, err := v.rules.Resolve(v.set)
	if err != nil {
		return nil, nil, p, err
	}
	p = rating.Pricing{Base: v.query.Get("base"), Against: v.query.Get("against"), Quick: v.query.Get("effort") != "full"}
	var party []string
	for _, g := range m.Teams(engine.A)[0] {
		if party = append(party, g.Name); g.Count > 1 {
			party[len(party)-1] = fmt.Sprintf("%dx%s", g.Count, g.Name)
		}
	}
	if len(metrics.Fielded(m, engine.A)) > 0 {
		p.For = strings.Join(party, "+")
	} else if v.query.Get("rows")+v.query.Get("grades") != "" {
		return nil, nil, p, errors.New("rows and grades belong to an encounter table, which is for side a's team: add a fighter to it, under Settings")
	}
	p.Grades = parted(v.query.Get("grades"))
	if rows, err = configs.ParseSettings(v.query.Get("rows")); err != nil {
		return nil, nil, p, err
	}
	single, axes, err := analysis.Spread(v.rules.RuleSet, rows)
	if err == nil && len(single) > 0 {
		err = fmt.Errorf("%s needs several values to make rows, as in 1..5", single[0].Path)
	}
	p.Vary = axes
	set = slices.DeleteFunc(slices.Clone(v.set), func(s configs.Setting) bool { return isLineup(s.Path) || slices.Contains(pathsOf(axes), s.Path) })
	return set, rows, p, err
}

func flagsOf(p rating.Pricing) (flags []string) {
	for _, flag := range [][2]string{{"--for", p.For}, {"--base", p.Base}, {"--against", p.Against}} {
		if flag[1] != "" {
			flags = append(flags, flag[:]...)
		}
	}
	for _, grade := range p.Grades {
		flags = append(flags, "--grade", grade)
	}
	if p.Quick {
		flags = append(flags, "--quick")
	}
	return flags
}
