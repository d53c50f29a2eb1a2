package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/analysis/diff"
	"riposte/configs"
	"riposte/reports"
	"riposte/variants"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW [SETTING...]",
		Short: "Show what an edit to the rules did",
		Long:  "Play the same matchups under two rule sets, across skills, weapons, plans and fighters,\nand list only what moved, largest first, and the findings that came or went.",
		Example: `  simulate diff roll-under percentile
  simulate diff roll-under percentile both.armour=4 --plot diff.png`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 || strings.Contains(args[1], "=") && !strings.EqualFold(filepath.Ext(args[1]), ".star") {
				return errors.New("diff needs two rule sets, the old and then the new, as in: simulate diff roll-over my.star. To try a setting, use simulate compare")
			}
			return nil
		},
	}
	flags, plot := newShared(cmd, configs.Auto), newPlotFile(cmd)
	out := cmd.Flags().String("out", "", "also write a page with every change and plot to `DIR`")
	quick := cmd.Flags().Bool("quick", false, "try fewer matchups, with fewer duels")
	complete := cmd.ValidArgsFunction
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		return complete(cmd, args[min(1, len(args)):], typed) // a second rule set, and then its settings
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o := diff.Options{Show: flags.Show, Method: cmp.Or(flags.Method, configs.Auto), Duels: flags.Duels, Precision: flags.Precision, Seed: *cmp.Or(flags.Seed, new(uint64(1))), Effort: flags.Effort, Quick: *quick}
		older, err := variants.LoadWith(args[0], tableFiles(cmd))
		if err != nil {
			return err
		}
		newer, err := variants.LoadWith(args[1], tableFiles(cmd))
		if err != nil {
			return err
		}
		if o.Set, err = parseSettings(args[2:]); err == nil && *out != "" {
			err = reports.CheckFolder(*out)
		}
		if err := errors.Join(err, plot.check(nil)); err != nil {
			return err
		}
		run := reports.Run{Command: reproduce(cmd, args)}
		if *quick {
			run.Command += " --quick"
		}
		d, err := work(cmd, flags, func(lab *analysis.Lab) (*diff.Diff, error) {
			d, err := diff.Run(cmd.Context(), lab, older, newer, o)
			run.Warnings = lab.Warnings()
			return d, err
		})
		if err != nil {
			return err
		}
		if err := errors.Join(flags.print(cmd, reports.Diff(d)), plot.save(cmd, func() reports.Plot { return reports.DiffPlot(d) })); err != nil || *out == "" {
			return err
		}
		warnings, err := reports.WriteDiffFolder(cmd.Context(), *out, d, run, flags.workers)
		if warn(cmd, warnings); err == nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "\nOpen the page: %s\n", filepath.Join(*out, "index.html"))
		}
		return err
	}
	return cmd
}
