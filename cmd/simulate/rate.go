package main

import (
	"errors"

	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/analysis/rating"
	"riposte/configs"
	"riposte/reports"
)

func newRate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate RULES [SETTING...]",
		Short: "Give each fighter points, and write an encounter table",
		Long: "Give each named fighter points, such that teams of equal totals make fair fights, and check them\non fresh teams. " +
			"With --for, a setting of the party that has several values makes the table's rows.",
		Example: `  simulate rate d20-party --base raider=10
  simulate rate d20-party --fighters monsters.csv --against cost --plot points.png
  simulate rate d20-party --for warrior+cleric+wizard a.to_hit=3..7 --grade 'hard: a.win=75%'`,
		Args: needs("a rule set", -1),
	}
	shared, plot := newShared(cmd, configs.Sample), newPlotFile(cmd)
	shared.offerMarkdown(cmd)
	var p rating.Pricing
	flags := cmd.Flags()
	flags.StringVar(&p.Base, "base", "", "fix the scale with one fighter, as `NAME=POINTS` (default the weakest at 10)")
	flags.StringVar(&p.Only, "only", "", "rate only these `FIGHTERS`, as in goblin+wolf+ogre")
	flags.StringVar(&p.Against, "against", "", "audit your own prices, in this `STAT` or column of the fighter file")
	flags.StringVar(&p.For, "for", "", "write an encounter table for this `PARTY`, as in knight+mage")
	flags.StringArrayVar(&p.Grades, "grade", nil, "change or add a `GRADE` of the table, as in 'hard: a.win=75%' (repeatable)")
	flags.BoolVar(&p.Quick, "quick", false, "do about a third of the work, for wider intervals")
	flags.Lookup("duels").Usage = "play `N` fights in each of the thousands of matchups (default 128)"
	for _, name := range []string{"show", "precision", "method"} {
		flags.Lookup(name).Hidden = true
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(shared.Show) > 0 {
			return errors.New("rate shows points, and takes no --show. To grade encounters by a metric, use --grade")
		}
		q, axes, err := shared.question(cmd, args)
		if err := errors.Join(err, plot.check(nil)); err != nil {
			return err
		}
		if q.Rules.IsSpareColumn(p.Against) {
			// It is not passed over after all, so read the files again without that warning.
			if err := flags.Set("columns", "notes="+configs.Fold(p.Against)); err != nil {
				return err
			}
			if again, _, err := shared.question(cmd, args); err == nil {
				q = again
			}
		}
		p.Vary = axes
		rating, err := work(cmd, shared, func(lab *analysis.Lab) (*rating.Rating, error) { return rating.Run(cmd.Context(), lab, q, p) })
		if err != nil {
			return err
		}
		return errors.Join(shared.print(cmd, reports.Rating(rating)), plot.save(cmd, func() reports.Plot { return reports.RatingPlot(rating) }))
	}
	return cmd
}
