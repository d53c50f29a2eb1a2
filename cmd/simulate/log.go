package main

import (
	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/configs"
	"riposte/reports"
)

func newLog() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "log RULES [SETTING...]",
		Short: "Show one fight, throw by throw",
		Example: `  simulate log roll-under
  simulate log roll-over a.weapon=bow options.distance=2 --seed 7`,
		Args: needs("a rule set", -1),
	}
	flags := newShared(cmd, configs.Auto)
	// These matter to one fight only through a plan set to best.
	for _, name := range []string{"duels", "precision", "method", "show", "workers"} {
		cmd.Flags().Lookup(name).Hidden = true
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		q, err := flags.matchup(cmd, args)
		if err == nil {
			err = q.CheckTargets()
		}
		if err != nil {
			return err
		}
		log, err := work(cmd, flags, func(lab *analysis.Lab) (*analysis.Log, error) { return lab.Log(cmd.Context(), analysis.Ask(q)) })
		if err != nil {
			return err
		}
		return flags.print(cmd, reports.Log(log))
	}
	return cmd
}
