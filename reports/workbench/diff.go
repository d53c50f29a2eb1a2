package workbench

import (
	"context"
	"fmt"
	"html/template"
	"strings"

	"riposte/analysis"
	"riposte/analysis/diff"
	"riposte/reports"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

const mostDiffPlots = 4

// atDiff compares the pinned files with those in hand. Both get the present
// settings, so that what differs is the edit's doing and no slider's.
func (l *look) atDiff(ctx context.Context) (*diff.Diff, []string, error) {
	own, older := &look{view: l.view, rules: l.rules, set: l.set}, l.view.pinRules
	d, err := recall(own, "diff "+older.version, func(lab *analysis.Lab) (*diff.Diff, error) {
		return diff.Run(ctx, lab, older.RuleSet, l.rules.RuleSet, diff.Options{Set: l.set, Quick: true, Seed: 1})
	})
	return d, own.warnings, err
}

// edit shows a diff to its templates.
type edit struct {
	Answer, Method, Failure string
	Warnings                []string
	Detail                  template.HTML
	Figures                 []figure
}

// sendDiff tells of a diff that fails in its own place, since the other results are good.
func (l looks) sendDiff(ctx context.Context, out stream) error {
	d, warnings, err := l.now.atDiff(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return out.fill(message{}, part{"diff", "diff", edit{Failure: err.Error()}}, part{"diff-detail", "text", ""})
	}
	e := edit{Answer: strings.Join(wording.DiffAnswer(d.Changes, d.Coverage), " "), Method: wording.EffortLabel(d.Coverage.Effort), Warnings: warnings, Figures: l.diffFigures(d)}
	if e.Detail, err = markupOf(reports.DiffDetail(d)); err != nil {
		return err
	}
	return out.fill(message{}, part{"diff", "diff", e}, part{"diff-detail", "diff-detail", e})
}

func (l looks) diffFigures(d *diff.Diff) (figures []figure) {
	charts := plots.Diff(d)
	for i, c := range charts[:min(mostDiffPlots, len(charts))] {
		figures = append(figures, figure{
			Name: fmt.Sprint("diff-", i+1), Title: c.Title, Note: "Old is the pin", Method: wording.EffortLabel(d.Coverage.Effort),
			panel: c.Panels[0], subject: plots.Subject(d.New), view: l.now.view,
		})
	}
	return figures
}

// markupOf lays out an answer as the commands word it.
func markupOf(a reports.Answer) (template.HTML, error) {
	var markup strings.Builder
	err := a.Write(&markup, reports.Fragment)
	return template.HTML(markup.String()), err // package page escapes all its text
}
