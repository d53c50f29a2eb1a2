package main

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"riposte/reports"
	"riposte/variants/dice"
)

// maxRolls is as many as a plot has colours for.
const maxRolls = 12

func newRoll() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "roll DICE...",
		Short: "Show the distribution of some dice, or compare several",
		Long:  "Show the distribution of some dice, or of several side by side. Put quotes round dice with\n!, <, > or braces in them.",
		Example: `  simulate roll 3d10kl2
  simulate roll '2d20kh1 + 5'
  simulate roll '6d6>=5' --json
  simulate roll 2d10 3d6 d20 --plot dice.png`,
		Args:              needs("dice", -1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var flags output
	flags.register(cmd)
	plot := newPlotFile(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		texts := splitRolls(args)
		if len(texts) > maxRolls {
			return fmt.Errorf("there are %d rolls to compare, and the limit is %d", len(texts), maxRolls)
		}
		all, problems := make([]*dice.Dice, len(texts)), make([]error, len(texts))
		for i, text := range texts {
			all[i], problems[i] = dice.Parse(text)
		}
		if err := errors.Join(append(problems, plot.check(nil))...); err != nil {
			return err
		}
		answer := reports.Roll(all[0])
		if len(all) > 1 {
			answer = reports.Rolls(all)
		}
		return errors.Join(flags.print(cmd, answer), plot.save(cmd, func() reports.Plot { return reports.RollPlot(all) }))
	}
	return cmd
}

var (
	startsDice = regexp.MustCompile(`(?i)^\s*(\{|\d*\s*d\s*[\d%f{])`)
	bareNumber = regexp.MustCompile(`^[\s+-]*\d+\s*$`)
	noCount    = regexp.MustCompile(`^\s*[dD]`)
)

// splitRolls joins the arguments that are parts of one roll, as in 2d6 + 1 or 2 d6.
// Another roll begins where dice follow a complete one with no sign between.
func splitRolls(args []string) []string {
	texts := []string{args[0]}
	for i, arg := range args[1:] {
		last := &texts[len(texts)-1]
		isCounted := noCount.MatchString(arg) && bareNumber.MatchString(args[i])
		if startsDice.MatchString(arg) && !isCounted && !awaitsMore(*last) {
			texts = append(texts, arg)
		} else {
			*last += " " + arg
		}
	}
	return texts
}

// awaitsMore reports that some dice break off, and are not just wrong.
func awaitsMore(text string) bool {
	_, err := dice.Parse(text)
	var e *dice.Error
	return errors.As(err, &e) && e.Column > len([]rune(text))
}
