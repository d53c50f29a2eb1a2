package main

import (
	"github.com/spf13/cobra"

	"riposte/analysis"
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
	weapons := cmd.Flags().String("weapons", "", "change or add weapons from a spreadsheet saved as `FILE.csv`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			catalogue, err := reports.Catalogue()
			if err != nil {
				return err
			}
			return flags.print(cmd, catalogue)
		}
		rules, err := analysis.LoadRules(args[0], *weapons)
		if err != nil {
			return err
		}
		return flags.print(cmd, reports.RuleSet(rules))
	}
	return cmd
}
