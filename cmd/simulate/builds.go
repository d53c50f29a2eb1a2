package main

import (
	"errors"

	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/analysis/builds"
	"riposte/configs"
	"riposte/reports"
)

func newBuilds() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "builds RULES [SETTING...] --spend N --on STAT,STAT... [--each VALUES] [--cost COST]",
		Short: "Find the best way to spend a budget of points",
		Long: "Play the builds that spend a budget against one another or, if side b is set, against that foe.\n" +
			"Name the best build, or the mix that nothing beats, and what each stat is worth buying.",
		Example: `  simulate builds roll-over --spend 6 --on skill,brawn --each 0..6
  simulate builds roll-over --spend 12 --on skill,brawn,hp --each 0..4 --each hp=10..30:5 --cost rising --cost hp=0.2
  simulate builds roll-over b.weapon=heavy --spend 6 --on skill,brawn --each 0..6 --plot builds.png`,
		Args: needs("a rule set", -1),
	}
	shared, plot := newShared(cmd, configs.Auto), newPlotFile(cmd)
	shared.offerMarkdown(cmd)
	var b builds.Budget
	flags := cmd.Flags()
	flags.StringVar(&b.Spend, "spend", "", "there are `N` points to spend")
	flags.StringVar(&b.On, "on", "", "the `STATS` to spend them on, as in might,agility")
	flags.StringArrayVar(&b.Each, "each", nil, "the `VALUES` of every stat, as in 0..5, or of one, as in hp=10..30:5 (default its grid)")
	flags.StringArrayVar(&b.Costs, "cost", nil,
		"the `COST` of a point (default 1), rising, or the whole cost of each value: 2, rising, might=0,1,3,6 (repeatable)")
	flags.StringVar(&b.Against, "against", "", "play the other `builds`, or the foe on side b (default the foe, if one is set)")
	flags.Lookup("duels").Usage = "play `N` duels for each pair of builds that cannot be solved (default 20,000)"
	flags.Lookup("show").Hidden = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(shared.Show) > 0 {
			return errors.New("builds go by who wins, and take no --show. To search for the most of a metric, use tune --maximise")
		} else if b.Spend == "" || b.On == "" {
			return errors.New("builds needs a budget and the stats to spend it on, as in --spend 10 --on might,agility --each 0..5")
		}
		q, err := shared.matchup(cmd, args)
		if err := errors.Join(err, plot.check(nil)); err != nil {
			return err
		}
		answer, err := work(cmd, shared, func(lab *analysis.Lab) (*builds.Answer, error) { return builds.Run(cmd.Context(), lab, q, b) })
		if err != nil {
			return err
		}
		return errors.Join(shared.print(cmd, reports.Builds(answer)), plot.save(cmd, func() reports.Plot { return reports.BuildsPlot(answer) }))
	}
	return cmd
}
