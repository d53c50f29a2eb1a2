package main

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/reports"
	"riposte/reports/wording"
)

const manyCells = 10_000

func newSweep() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep RULES SETTING...",
		Short: "Measure every combination of some settings",
		Long:  "Measure every combination of the settings that have several values: 5..100:5, light,heavy,\n4..14,none or all. Settings joined by / move in step.",
		Example: `  simulate sweep roll-over a.skill=all --show a.fumble,a.crit
  simulate sweep roll-under a.skill=all b.skill=all --method exact --plot skill.png
  simulate sweep roll-over a.weapon/b.weapon=light/medium,medium/heavy both.brawn=0..4 --csv`,
		Args: needs("a rule set and settings", -1),
	}
	flags, plot := newShared(cmd, configs.Sample), newPlotFile(cmd)
	flags.offerMarkdown(cmd)
	asGrid := cmd.Flags().Bool("grid", false, "print two settings as a grid: the first down the side, the second across")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		q, axes, err := flags.question(cmd, args)
		if err == nil && len(axes) == 0 && (plot.path != "" || len(args) == 1) {
			err = errors.New("there is nothing to sweep: give a setting several values, as in a.hp=10..20")
		}
		q.Costs = flags.json || len(q.Show) == 0
		show := reports.Sweep
		if *asGrid {
			if show = reports.SweepGrid; err == nil && len(axes) != 2 {
				err = fmt.Errorf("--grid needs exactly two settings with several values, not %d", len(axes))
			} else if err == nil && (flags.json || flags.csv) {
				err = errors.New("--grid lays out text or --markdown, and cannot be used with --json or --csv")
			}
		}
		if err := errors.Join(err, plot.check(axes)); err != nil {
			return err
		}
		if space.Size(axes) > manyCells {
			// The heap is now mostly results, which stay, so a wide margin over it is wasted.
			defer debug.SetGCPercent(debug.SetGCPercent(75))
		}
		grid, err := work(cmd, flags, func(lab *analysis.Lab) (*analysis.Grid, error) { return lab.Sweep(cmd.Context(), q, axes) })
		if err != nil {
			return err
		}
		if flags.csv && grid.Refused.Count > 0 { // it has no place for the count
			warn(cmd, []string{wording.Refused(grid.Refused, "combination")})
		}
		return errors.Join(flags.print(cmd, show(grid)), plot.save(cmd, func() reports.Plot { return reports.SweepPlot(grid) }))
	}
	return cmd
}
