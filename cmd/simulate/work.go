package main

import (
	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/configs"
)

// work runs a job in a lab, with a progress bar, and then prints the lab's warnings.
func work[T any](cmd *cobra.Command, s *shared, job func(*analysis.Lab) (T, error)) (T, error) {
	bar := newProgress(cmd.ErrOrStderr())
	// With a precision, the duels are not known beforehand. Solving has no even pace.
	bar.isEven = cmd.Name() == "duel" && s.Precision == 0 && s.Method != configs.Exact || cmd.Name() == "sweep"
	lab := analysis.NewLab(s.workers, bar)
	result, err := func() (T, error) {
		defer bar.watch()()
		return job(lab)
	}()
	if err == nil {
		warn(cmd, lab.Warnings())
	}
	return result, err
}

func warn(cmd *cobra.Command, warnings []string) {
	for _, text := range warnings {
		cmd.PrintErrln("warning:", text)
	}
}
