package workbench

import (
	"bytes"
	"context"

	"riposte/analysis"
	"riposte/analysis/study"
	"riposte/reports"
)

// report sends the progress of the standard report of the view, then its folder as an archive.
func (b *Workbench) report(ctx context.Context, v *view, out stream) error {
	if err := v.valid(); err != nil {
		return err
	}
	asked, err := study.Load(v.rules.Name + ".star") // which names the report, and is not read
	if err != nil {
		return err
	}
	return inTurn(ctx, b.tuning, func() error {
		lab := analysis.NewLab(0, &meter{out: out})
		tables := v.tables()
		answered, err := study.Run(ctx, lab, asked, study.Overrides{Set: v.set, Rules: v.rules.RuleSet, Weapons: tables.Weapons, Fighters: tables.Fighters, Columns: tables.Columns})
		if err != nil {
			return err
		}
		var archive bytes.Buffer
		run := reports.Run{Command: v.command("report", v.set), Duels: lab.Played(), Warnings: lab.Warnings()}
		if _, err := reports.WriteZip(ctx, &archive, answered, run, 0); err != nil {
			return err
		}
		return out.send(message{File: &file{Name: v.rules.Name + "-report.zip", Data: archive.Bytes()}})
	})
}
