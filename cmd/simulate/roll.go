package main

import (
	"strings"

	"github.com/spf13/cobra"

	"riposte/reports"
	"riposte/variants/dice"
)

func newRoll() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "roll DICE",
		Short: "Show the distribution of some dice",
		Long:  "Show the distribution of some dice. Put quotes round dice with !, < or > in them.",
		Example: `  simulate roll 3d10kl2
  simulate roll '2d20kh1 + 5'
  simulate roll '6d6>=5' --json`,
		Args:              needs("dice", -1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var flags output
	flags.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		d, err := dice.Parse(strings.Join(args, " "))
		if err != nil {
			return err
		}
		return flags.print(cmd, reports.Roll(d))
	}
	return cmd
}
