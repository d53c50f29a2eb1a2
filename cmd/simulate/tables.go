package main

import (
	"strings"

	"github.com/spf13/cobra"

	"riposte/configs"
	"riposte/variants"
)

// addTableFlags adds the flags that name weapon and fighter files.
func addTableFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.String("weapons", "", "change or add weapons from a `FILE`: CSV, .xlsx, JSON or YAML")
	flags.String("fighters", "", "change or add named fighters from a `FILE`: CSV, .xlsx, JSON or YAML")
	var columns []string
	flags.Var(&parsed{set: func(text string) error {
		columns = append(columns, text) // repeating the flag adds to it
		flags.Lookup("columns").Value.(*parsed).text = strings.Join(columns, ", ")
		return nil
	}}, "columns", "say which column is which, as `FIELD=HEADING,...`")
}

func tableFiles(cmd *cobra.Command) configs.TableFiles {
	text := func(name string) string {
		if flag := cmd.Flags().Lookup(name); flag != nil {
			return flag.Value.String()
		}
		return ""
	}
	return configs.TableFiles{Weapons: text("weapons"), Fighters: text("fighters"), Columns: text("columns")}
}

// warnOfDoubts is for a command that reads rules and tables but plays nothing.
func warnOfDoubts(cmd *cobra.Command, rules *variants.RuleSet) {
	for _, doubt := range rules.Doubts() {
		warn(cmd, []string{doubt.Error()})
	}
}
