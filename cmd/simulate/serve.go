package main

import (
	"errors"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"riposte/reports/workbench"
	"riposte/variants"
)

const usualPort = 8642

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [RULES] [--port N]",
		Short: "Open the workbench: drag a slider, watch the balance move",
		Long: "Serve the workbench to a browser on this computer, until Ctrl-C. Given a .star file, the page\n" +
			"edits and saves it, and follows changes made elsewhere. Otherwise it can show any built-in rule set.",
		Example: `  simulate serve
  simulate serve my-game.star --port 9000
  simulate serve roll-over --weapons armoury.csv`,
		Args: needs("", 1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return completeName(typed, variants.AllNames())
		},
	}
	port := cmd.Flags().Int("port", usualPort, "listen on port `N`; 0 picks a free one")
	addTableFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *port < 0 || *port > 65535 {
			return errors.New("--port must be from 0 to 65535")
		}
		rules := ""
		if len(args) > 0 {
			rules = args[0]
		}
		bench, err := workbench.NewWith(rules, tableFiles(cmd))
		if err != nil {
			return err
		}
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", *port))
		if cause := (*net.OpError)(nil); errors.As(err, &cause) {
			return fmt.Errorf("port %d is busy or not allowed (%v). Is a workbench already running? Choose another with --port N, or any free one with --port 0", *port, cause.Err)
		} else if err != nil {
			return err
		}
		if mistake := bench.Mistake(); mistake != nil {
			cmd.PrintErrf("%v\nMend it on the page, under Rules, or in any editor.\n", mistake)
		}
		cmd.PrintErrln("The workbench is running. Open this address in a browser; Ctrl-C stops it.")
		fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", listener.Addr())
		return bench.Serve(cmd.Context(), listener)
	}
	return cmd
}
