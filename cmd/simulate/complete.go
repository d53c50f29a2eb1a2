package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"riposte/analysis"
	"riposte/configs"
	"riposte/variants"
)

func startingWith(typed string, words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) })
}

// completeName offers built-in names, and leaves the shell to offer files if none fits.
func completeName(typed string, names []string) ([]string, cobra.ShellCompDirective) {
	return startingWith(typed, names), cobra.ShellCompDirectiveDefault
}

// completeSettings completes RULES, then its settings' paths, then their values.
func completeSettings(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		names := variants.AllNames()
		if cmd.Name() == "report" {
			names = append(configs.StudyNames(), names...)
		}
		return completeName(typed, names)
	}
	rules := rulesTyped(cmd, args)
	if rules == nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var words []string
	path, _, hasValue := strings.Cut(typed, "=")
	if !hasValue {
		for _, path := range rules.Paths() {
			words = append(words, path+"=")
		}
		return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	if _, p, err := rules.Param(path, configs.Place{}); err == nil {
		for _, v := range p.All() {
			words = append(words, path+"="+v.String())
		}
		if p.IsTactic() && !strings.HasPrefix(path, "options.") && !strings.HasPrefix(path, "fight.") {
			words = append(words, path+"=best")
		}
	}
	return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp
}

// rulesTyped returns the rule set named so far, or a study's first, or nil.
func rulesTyped(cmd *cobra.Command, args []string) *variants.RuleSet {
	if len(args) == 0 {
		return nil
	}
	study, err := analysis.LoadStudy(args[0])
	if err != nil {
		return nil
	}
	weapons, _ := cmd.Flags().GetString("weapons")
	rules, _ := analysis.LoadRules(study.Sections[0].Rules[0].Text, weapons)
	return rules
}

func completeFlags(cmd *cobra.Command) {
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("method", cobra.FixedCompletions([]string{"sample", "exact", "auto"}, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("show", func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		var words []string
		if rules := rulesTyped(cmd, args); rules != nil {
			for _, name := range analysis.Metrics(rules) {
				words = append(words, typed[:strings.LastIndex(typed, ",")+1]+name)
			}
		}
		return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp
	})
}
