package main

import (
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
	flags := newShared(cmd, configs.Sample)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		q, err := flags.matchup(cmd, args)
		if err != nil {
			return err
		}
		q.Costs = flags.json || flags.csv && len(q.Show) == 0 // these have every metric
		result, err := work(cmd, flags, func(lab *analysis.Lab) (*analysis.Result, error) { return lab.Duel(cmd.Context(), analysis.Ask(q)) })
		if err != nil {
			return err
		}
		return flags.print(cmd, reports.Duel(q, result))
	}
	return cmd
}
