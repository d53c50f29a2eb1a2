package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/tune"
	"riposte/configs"
	"riposte/reports"
	"riposte/reports/wording"
)

func newTune() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune RULES SETTING... [--target T...] [--maximise|--minimise METRIC] [--across SETTING...]",
		Short: "Search for the settings that meet some targets",
		Long: "Search the settings that have several values for those that meet every target in every\n--across matchup. " +
			"A target is a.share=50% (as near as can be), a.share=45%..55%, rounds=..6\nor a.fumble=0.01.. The exit status is 1 if nothing meets them.",
		Example: `  simulate tune roll-over a.weapon=light b.weapon=heavy weapons.heavy.cap=5..14 --target a.share=50%
  simulate tune roll-over a.weapon=all a.plan=all --maximise a.win --target rounds=..3
  simulate tune roll-over weapons.medium.cap=6..14,none weapons.heavy.cap=6..14,none --target a.share=45%..55% --across a.weapon/b.weapon=light/medium,light/heavy,medium/heavy`,
		Args: needs("a rule set and settings to search", -1),
	}
	flags, plot := newShared(cmd, configs.Auto), newPlotFile(cmd)
	flags.offerMarkdown(cmd)
	targets := cmd.Flags().StringArray("target", nil, "what a metric should be: `T` is as in a.share=45%..55% (repeatable)")
	most := cmd.Flags().StringArray("maximise", nil, "find the most of this `METRIC`, within any targets")
	least := cmd.Flags().StringArray("minimise", nil, "find the least of this `METRIC`, within any targets")
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "imize", "imise", 1))
	})
	across := cmd.Flags().StringArray("across", nil, "a `SETTING` over whose values the targets must all hold (repeatable)")
	top := cmd.Flags().Int("top", 10, "show the best `N` candidates")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		q, searched, err := flags.question(cmd, args)
		if err := errors.Join(err, plot.check(nil)); err != nil {
			return err
		}
		if *top < 1 || *top > tune.MaxCandidates {
			return fmt.Errorf("--top must be from 1 to %d", tune.MaxCandidates)
		}
		var sought []string
		for _, metric := range *most {
			sought = append(sought, metric+"=max")
		}
		for _, metric := range *least {
			sought = append(sought, metric+"=min")
		}
		search, err := tune.Parse(q.Rules, searched, append(sought, *targets...), *across, q.Set...)
		if err != nil {
			return err
		}
		search.Top = *top
		var grid *analysis.Grid
		tuning, err := work(cmd, flags, func(lab *analysis.Lab) (*tune.Tuning, error) {
			t, err := tune.Run(cmd.Context(), lab, q, search)
			if err == nil && plot.path != "" {
				grid, err = tune.Grid(cmd.Context(), lab, t)
			}
			return t, err
		})
		if err == nil {
			err = errors.Join(flags.print(cmd, reports.Tuning(tuning)), plot.save(cmd, func() reports.Plot { return reports.TuningPlot(tuning, grid) }))
		}
		if err == nil && flags.csv && tuning.Refused.Count > 0 { // it has no place for the count
			warn(cmd, []string{wording.Refused(tuning.Refused, "candidate")})
		}
		if err == nil && tuning.Candidates[0].Standing == fact.Failed {
			return errTargetNotMet
		}
		return err
	}
	return cmd
}
