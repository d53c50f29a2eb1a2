package main

import (
	"errors"

	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/configs"
	"riposte/reports"
)

func newCompare() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare RULES [SETTING...] --to CHANGE...",
		Short: "Show what each change does",
		Example: `  simulate compare roll-over --to a.weapon.free_parries=2 --in b.skill
  simulate compare roll-under a.skill=75 --to percentile --to 'a.hp=15 a.armour=0'
  simulate compare roll-over a.weapon=light b.weapon=heavy --to assumptions --plot assumptions.png`,
		Args: needs("a rule set", -1),
	}
	flags, plot := newShared(cmd, configs.Auto), newPlotFile(cmd)
	flags.offerMarkdown(cmd)
	changes := cmd.Flags().StringArray("to", nil, "one draft: a `CHANGE` is settings in quotes, another rule set, or \"assumptions\" (repeatable)")
	in := cmd.Flags().String("in", "", "price each change: how much of this `SETTING` cancels it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		q, err := flags.matchup(cmd, args)
		if err := errors.Join(err, plot.check(nil)); err != nil {
			return err
		}
		if len(*changes) == 0 {
			return errors.New("there is nothing to compare with: add a change, as in --to a.hp=25 or --to assumptions")
		}
		q.Costs = flags.json || len(q.Show) == 0
		drafts, err := compare.ParseDrafts(q.Rules, *changes, tableFiles(cmd).Weapons)
		if err != nil {
			return err
		}
		c, err := work(cmd, flags, func(lab *analysis.Lab) (*compare.Comparison, error) {
			return compare.Run(cmd.Context(), lab, analysis.Ask(q), drafts, *in)
		})
		if err != nil {
			return err
		}
		return errors.Join(flags.print(cmd, reports.Comparison(c)), plot.save(cmd, func() reports.Plot { return reports.ComparisonPlot(c) }))
	}
	return cmd
}
