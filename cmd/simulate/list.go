package main

import (
	"github.com/spf13/cobra"

	"riposte/reports"
	"riposte/variants"
)

func newList() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [RULES]",
		Short: "List what is built in, or a rule set's settings, assumptions and metrics",
		Example: `  simulate list
  simulate list roll-over`,
		Args: needs("", 1),
		ValidArgsFunction: func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return completeName(typed, variants.AllNames())
		},
	}
	var flags output
	flags.register(cmd)
	addTableFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			catalogue, err := reports.Catalogue()
			if err != nil {
				return err
			}
			return flags.print(cmd, catalogue)
		}
		rules, err := variants.LoadWith(args[0], tableFiles(cmd))
		if err != nil {
			return err
		}
		warnOfDoubts(cmd, rules)
		return flags.print(cmd, reports.RuleSet(rules))
	}
	return cmd
}
