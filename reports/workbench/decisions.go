package workbench

import (
	"context"
	"fmt"
	"html/template"

	"riposte/analysis"
	"riposte/analysis/advise"
	"riposte/configs"
	"riposte/reports"
	"riposte/reports/internal/chart"
	"riposte/reports/internal/plots"
	"riposte/reports/wording"
)

// advised shows the advice on decisions to its template. With no Answer, there are none.
type advised struct {
	Answer           template.HTML
	Figures          []figure
	Warnings         []string
	Command, Unsaved string
}

// decisions sends the progress of the advice, then the advice.
func decisions(ctx context.Context, v *view, out stream) error {
	a, err := v.advise(ctx, &meter{out: out})
	if err != nil {
		return err
	}
	return out.fill(message{}, part{"advised", "advised", a})
}

func (v *view) advise(ctx context.Context, progress analysis.Progress) (a advised, err error) {
	if err := v.valid(); err != nil {
		return a, err
	}
	if m, err := v.rules.Resolve(v.set); err != nil || !m.Decides() {
		return a, err
	}
	l := &look{view: v, rules: v.rules, set: v.set, progress: progress}
	answer, err := recall(l, "advice", func(lab *analysis.Lab) (*advise.Answer, error) {
		q := v.rules.question(v.set)
		q.Method = configs.Auto
		return advise.Run(ctx, lab, q)
	})
	if err != nil {
		return a, err
	}
	plot := plots.Advice(answer)
	for i, panel := range plot.Panels {
		f := figure{
			Name: fmt.Sprint("decisions-", i+1), Title: plot.Title, Note: wording.PlayLabel(answer.Play), Method: "Exact",
			panel: panel, subject: plots.Subject(answer.Question), view: v,
		}
		if answer.Duels > 0 {
			f.Method = "Sampled"
		}
		if heat, isHeat := panel.(*chart.Heat); isHeat {
			f.Title, heat.Title = heat.Title, ""
		}
		if bars, isBars := panel.(*chart.Bars); !isBars || len(bars.Bars) > 0 {
			a.Figures = append(a.Figures, f)
		}
	}
	a.Warnings, a.Command, a.Unsaved = l.warnings, v.command("advise", v.set), v.unsaved()
	a.Answer, err = markupOf(reports.Advice(answer))
	return a, err
}
