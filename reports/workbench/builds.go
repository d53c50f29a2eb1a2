package workbench

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"strings"

	"riposte/analysis"
	"riposte/analysis/builds"
	"riposte/analysis/space"
	"riposte/reports"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// built shows the best builds to their template. With no Answer, the form is not filled in.
type built struct {
	Answer           template.HTML
	Figures          []figure
	Warnings         []string
	Command, Unsaved string
	Stats            string // that there are to spend on
}

// bestBuilds sends the progress of a search for builds, then its answer.
func bestBuilds(ctx context.Context, v *view, out stream) error {
	if err := v.valid(); err != nil {
		return err
	}
	b, err := v.builds(ctx, &meter{out: out})
	if err != nil {
		return err
	}
	return out.fill(message{}, part{"built", "built", b})
}

func (v *view) builds(ctx context.Context, progress analysis.Progress) (b built, err error) {
	budget := builds.Budget{
		Spend: v.query.Get("spend"), On: v.query.Get("on"), Each: parted(v.query.Get("each")), Costs: parted(v.query.Get("cost")),
		Against: cmp.Or(v.query.Get("versus"), builds.AgainstBuilds),
	}
	if budget.Spend == "" || budget.On == "" {
		var stats []string
		for _, p := range v.rules.Stats {
			if space.IsNumeric(p) && p.Name != "count" {
				stats = append(stats, p.Name)
			}
		}
		return built{Stats: strings.Join(stats, ", ")}, nil
	}
	set := budget.Loosen(v.rules.RuleSet, v.set)
	b.Command, b.Unsaved = v.command("builds", set, reports.BuildsFlags(budget)...), v.unsaved()
	l := &look{view: v, rules: v.rules, progress: progress}
	answer, err := recall(l, b.Command, func(lab *analysis.Lab) (*builds.Answer, error) {
		return builds.Run(ctx, lab, v.rules.question(set), budget)
	})
	if err != nil {
		return b, err
	}
	for i, panel := range plots.Builds(answer).Panels {
		f := figure{
			Name: fmt.Sprint("builds-", i+1), Method: wording.EffortLabel(answer.Effort), panel: panel, subject: plots.Subject(answer.Question), view: v,
		}
		switch panel := panel.(type) {
		case *chart.Bars:
			f.Title, panel.Title = panel.Title, ""
		case *chart.Lines:
			f.Title, panel.Title = panel.Title, ""
		}
		b.Figures = append(b.Figures, f)
	}
	b.Warnings = l.warnings
	b.Answer, err = markupOf(reports.Builds(answer))
	return b, err
}

// parted splits the text of a box at its semicolons.
func parted(text string) (parts []string) {
	for part := range strings.SplitSeq(text, ";") {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
