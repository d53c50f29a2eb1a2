package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/internal/shell"
	"riposte/reports"
)

// newOverview is simulate with no command: the main job.
func newOverview() *cobra.Command {
	cmd := reporting(&cobra.Command{
		Use: "simulate",
		Long: "Riposte is a balance simulator for tabletop combat rules. With no command, it plays millions\n" +
			"of duels under the built-in rule sets and writes a report to reports/out/overview.",
		Example: `  simulate
  simulate duel roll-over a.weapon=light b.weapon=heavy
  simulate new my.star && simulate report my.star`,
	})
	report := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return report(cmd, []string{"overview"}) }
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	return cmd
}

func newReport() *cobra.Command {
	return reporting(&cobra.Command{
		Use:   "report STUDY|RULES [SETTING...]",
		Short: "Write a balance report",
		Long:  "Write a balance report for a study (built in, or a .yaml file) or a rule set (built in, or a\n.star file), and print its answer and targets. The exit status is 1 if a target fails.",
		Example: `  simulate report roll-over
  simulate report fumbles
  simulate report roll-under both.armour=6 --out armoured`,
		Args: needs("a study or a rule set", -1),
	})
}

func reporting(cmd *cobra.Command) *cobra.Command {
	flags := newShared(cmd, configs.Sample)
	out := cmd.Flags().String("out", "", "write the report to `DIR` (default reports/out/NAME)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		asked, err := study.Load(args[0])
		if err != nil {
			return err
		}
		if flags.Set, err = parseSettings(args[1:]); err != nil {
			return err
		}
		dir := *out
		if dir == "" {
			dir = reports.FolderFor(asked.Name, args[0])
		}
		if err := reports.CheckFolder(dir); err != nil {
			return err
		}
		run := reports.Run{Command: reproduce(cmd, args), Source: args[0]}
		report, err := work(cmd, flags, func(lab *analysis.Lab) (*study.Report, error) {
			files := tableFiles(cmd)
			flags.Weapons, flags.Fighters, flags.Columns = files.Weapons, files.Fighters, files.Columns
			report, err := study.Run(cmd.Context(), lab, asked, flags.Overrides)
			run.Duels, run.Warnings = lab.Played(), lab.Warnings()
			return report, err
		})
		if err != nil {
			return err
		}
		dir, warnings, err := reports.WriteReport(cmd.Context(), *out, report, run, flags.workers)
		if err != nil {
			return err
		}
		warn(cmd, warnings)
		if err := flags.print(cmd, reports.Study(report, run)); err != nil {
			return err
		}
		where := cmd.OutOrStdout()
		if flags.json || flags.csv {
			where = cmd.ErrOrStderr()
		}
		fmt.Fprintf(where, "\nOpen the report: %s\n", filepath.Join(dir, "index.html"))
		if report.Standing() == fact.Failed {
			return errTargetNotMet
		}
		return nil
	}
	return cmd
}

// reproduce spells the command again, without the flags that change no number.
func reproduce(cmd *cobra.Command, args []string) string {
	words := []string{"simulate", "report"}
	if cmd.HasParent() {
		words[1] = cmd.Name()
	}
	for _, arg := range args {
		words = append(words, shell.Quote(arg))
	}
	for _, name := range []string{"weapons", "fighters", "columns", "show", "method", "duels", "precision", "seed"} {
		if f := cmd.Flags().Lookup(name); f.Changed {
			words = append(words, "--"+name, shell.Quote(f.Value.String()))
		}
	}
	return strings.Join(words, " ")
}
