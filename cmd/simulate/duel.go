package main

import (
	"errors"

	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/configs"
	"riposte/reports"
)

func newDuel() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "duel RULES [SETTING...]",
		Short: "Measure one matchup",
		Long:  "Measure one matchup. RULES is a built-in name or a .star file. A SETTING is path=value;\n\"simulate list RULES\" shows them all.",
		Example: `  simulate duel roll-under a.skill=65 b.skill=50
  simulate duel roll-over a.weapon=light b.weapon=heavy --method exact
  simulate duel roll-over b.count=2 both.plan=best --method auto`,
		Args: needs("a rule set", -1),
	}
	flags, plot := newShared(cmd, configs.Sample), newPlotFile(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		q, err := flags.matchup(cmd, args)
		if err := errors.Join(err, plot.check(nil)); err != nil {
			return err
		}
		q.Costs = flags.json || flags.csv && len(q.Show) == 0 // these have every metric
		asked := analysis.Request{Question: q, Timeline: plot.path != ""}
		result, err := work(cmd, flags, func(lab *analysis.Lab) (*analysis.Result, error) { return lab.Duel(cmd.Context(), asked) })
		if err != nil {
			return err
		}
		return errors.Join(flags.print(cmd, reports.Duel(q, result)), plot.save(cmd, func() reports.Plot { return reports.DuelPlot(q, result) }))
	}
	return cmd
}
