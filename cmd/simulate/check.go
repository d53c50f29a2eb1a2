package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"riposte/analysis/check"
	"riposte/configs"
	"riposte/reports"
	"riposte/variants"
)

func newCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check TEST|RULES [NAME=VALUES...]",
		Short: "Show the exact chances of a roll, with no fight",
		Long: "Show the exact chances of a test, at every combination of some values. Put quotes round it.\n" +
			"A comparison tests the total. For a rule file, show each result of its function check(me).",
		Example: `  simulate check '2d6 + skill >= difficulty' skill=0..4 difficulty=6..14:2
  simulate check '(pool)d6cs>=5 >= need' pool=2..8 need=1..3 --plot pool.png
  simulate check bestiary --markdown`,
		Args:              needs("a test or a rule set", -1),
		ValidArgsFunction: completeSettings,
	}
	var flags output
	flags.register(cmd)
	flags.offerMarkdown(cmd)
	addTableFlags(cmd)
	plot := newPlotFile(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		q, err := checkQuestion(cmd.Context(), args, tableFiles(cmd))
		if err := errors.Join(err, plot.check(nil)); err != nil {
			return err
		}
		odds, err := check.Run(cmd.Context(), q)
		if err != nil {
			return err
		}
		var drawn reports.Plot
		if plot.path != "" {
			if drawn, err = reports.ChancesPlot(odds); err != nil {
				return err
			}
		}
		for _, doubt := range q.Rules.Doubts() {
			warn(cmd, []string{doubt.Error()})
		}
		return errors.Join(flags.print(cmd, reports.Check(odds)), plot.save(cmd, func() reports.Plot { return drawn }))
	}
	return cmd
}

func checkQuestion(ctx context.Context, args []string, tables configs.TableFiles) (check.Question, error) {
	settings, err := parseSettings(args[1:])
	switch isTest := check.IsTest(args[0]); {
	case err != nil && isTest:
		return check.Question{}, fmt.Errorf("%w\nPut quotes round the whole test, as in: simulate check '2d6 + skill >= 8' skill=0..4", err)
	case err != nil:
		return check.Question{}, err
	case isTest && tables != configs.TableFiles{}:
		return check.Question{}, errors.New("a weapon or fighter file needs a rule file, and a test on one line has none")
	case isTest:
		return check.OfTest(args[0], settings)
	}
	rules, err := variants.LoadWith(args[0], tables)
	if err != nil {
		return check.Question{}, err
	}
	return check.OfRules(ctx, rules, settings)
}
