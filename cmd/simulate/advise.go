package main

import (
	"errors"

	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/analysis/advise"
	"riposte/configs"
	"riposte/reports"
)

func newAdvise() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise RULES [SETTING...]",
		Short: "Say whether the decisions in a fight are interesting",
		Long: "Say what good play is worth, how often each option is right, and how to take each decision.\n" +
			"Each side plays its best, unless you set its play.",
		Example: `  simulate advise roll-over a.weapon=light b.weapon=heavy --plot advice.png
  simulate advise d20-party a.targeting=choose`,
		Args: needs("a rule set", -1),
	}
	flags, plot := newShared(cmd, configs.Auto), newPlotFile(cmd)
	flags.offerMarkdown(cmd)
	for _, name := range []string{"show", "precision"} {
		cmd.Flags().Lookup(name).Hidden = true
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		q, err := flags.matchup(cmd, args)
		if err == nil {
			err = q.CheckTargets()
		}
		if err := errors.Join(err, plot.check(nil)); err != nil {
			return err
		}
		a, err := work(cmd, flags, func(lab *analysis.Lab) (*advise.Answer, error) { return advise.Run(cmd.Context(), lab, q) })
		if err != nil {
			return err
		}
		return errors.Join(flags.print(cmd, reports.Advice(a)), plot.save(cmd, func() reports.Plot { return reports.AdvicePlot(a) }))
	}
	return cmd
}
