package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// repeatFlags reads "--across x y" as "--across x --across y", and --to
// likewise. Otherwise y would pass for an ordinary setting, and change the question.
func repeatFlags(args []string) []string {
	if len(args) < 2 || strings.HasPrefix(args[0], "__") || strings.HasPrefix(args[1], "-") {
		return args // being completed, or RULES is still to come
	}
	var repeated []string
	flag := ""
	for i, arg := range args {
		if name, _, _ := strings.Cut(arg, "="); slices.Contains([]string{"--across", "--to"}, name) {
			flag = name
		} else if strings.HasPrefix(arg, "-") {
			flag = ""
		} else if flag != "" && args[i-1] != flag {
			repeated = append(repeated, flag)
		}
		repeated = append(repeated, arg)
	}
	return repeated
}

// needs asks for at least a first argument, and at most so many in all; -1 is any number.
func needs(first string, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
		if first != "" && len(args) == 0 {
			return fmt.Errorf("%s needs %s, as in: %s", cmd.Name(), first, example)
		}
		if most >= 0 && len(args) > most {
			return fmt.Errorf("%s does not know what to do with %q. It is used as: %s", cmd.Name(), args[most], cmd.UseLine())
		}
		return nil
	}
}
