// Command simulate is Riposte: a balance simulator for tabletop combat rules.
//
// This package holds flags and the terminal, a file for each command. It reads
// what was typed, asks package analysis, and has package reports show the answer.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"riposte/analysis/study"
	"riposte/configs"
)

// version is replaced when release archives are built.
var version = "0.1.0"

// Exit statuses.
const (
	targetNotMet = 1
	badInput     = 2
	interrupted  = 130
)

var errTargetNotMet = errors.New("a target is not met")

func main() {
	// Replaying rules makes much short-lived garbage beside a small heap.
	debug.SetGCPercent(200)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop() // a second Ctrl-C ends the program at once
		// Laying out very large tables cannot be cancelled, but has nothing to clean up.
		time.Sleep(800 * time.Millisecond)
		os.Exit(interrupted)
	})
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(stderr, "simulate: internal error, please report it: %v\n", cause)
			status = badInput
		}
	}()
	root := newRoot()
	root.SetArgs(append([]string{}, repeatFlags(args)...)) // cobra reads os.Args in place of nil
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	switch {
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "simulate: interrupted")
		return interrupted
	case errors.Is(err, errTargetNotMet):
		return targetNotMet
	case err != nil:
		fmt.Fprintln(stderr, "simulate:", err)
		return badInput
	}
	return 0
}

func newRoot() *cobra.Command {
	root := newOverview()
	root.Version, root.SilenceErrors, root.SilenceUsage = version, true, true
	root.AddCommand(newReport(), newDuel(), newSweep(), newCompare(), newDiff(), newTune(), newRate(), newBuilds(), newAdvise(), newLog(), newRoll(), newCheck(), newList(), newNew(), newServe())
	root.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		if _, err := study.Load(args[0]); err == nil {
			return fmt.Errorf("%s needs a command before it, as in: simulate report %[1]s", args[0])
		}
		var names []string
		for _, c := range cmd.Commands() {
			names = append(names, c.Name())
		}
		return fmt.Errorf("there is no command %q. %s", args[0], configs.Suggest(args[0], names))
	}
	root.SetFlagErrorFunc(explainFlag)
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "completion" {
			cmd.Example = "  source <(simulate completion bash)\n  simulate completion fish | source"
		}
	}
	return root
}

func explainFlag(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	typed := "--" + unknown.GetSpecifiedName()
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		typed = "-" + short
	}
	hint := configs.Suggest(typed, names)
	if cmd.Name() == "roll" && strings.ContainsAny(typed, "0123456789") {
		hint = "For dice that start with a minus, write: simulate roll -- " + typed
	}
	return fmt.Errorf("%s has no flag %s. %s", cmd.CommandPath(), typed, hint)
}
