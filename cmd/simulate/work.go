package main

import (
	"github.com/spf13/cobra"

	"riposte/analysis"
)

// work runs a job in a lab, with a progress bar, and then prints the lab's warnings.
func work[T any](cmd *cobra.Command, s *shared, job func(*analysis.Lab) (T, error)) (T, error) {
	bar := newProgress(cmd.ErrOrStderr())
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
