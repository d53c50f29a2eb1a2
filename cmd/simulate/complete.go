package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"riposte/analysis/metrics"
	"riposte/analysis/study"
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
		return completePath(rules, typed), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	if _, p, err := rules.Param(path, configs.Place{}); err == nil {
		values, start := p.All(), path+"="
		if len(p.Grid) == 0 && len(p.Choices) > len(values) {
			values = p.Choices
		}
		if p.Type == variants.Team {
			start = beforeFighter.FindString(typed)
		}
		for _, v := range values {
			words = append(words, start+v.String())
		}
		if p.IsTactic() && !strings.HasPrefix(path, "options.") && !strings.HasPrefix(path, "fight.") {
			words = append(words, path+"=best")
		}
	}
	return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp
}

// beforeFighter matches a team up to the name that is being typed.
var beforeFighter = regexp.MustCompile(`^.*[=+,](\d+[x*])?`)

// completePath offers a fighter's name first, and its settings once that is typed.
func completePath(rules *variants.RuleSet, typed string) []string {
	var words []string
	isFighter := map[string]bool{}
	for _, name := range rules.FighterNames() {
		isFighter[name] = true
	}
	paths := rules.Paths()
	for _, path := range []string{"a.targeting", "b.targeting", "both.targeting", "fight.turns"} {
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	for _, start := range []string{"a.never.", "b.never.", "both.never.", "a.always.", "b.always.", "both.always."} {
		for _, d := range rules.Decisions() {
			paths = append(paths, start+d.Name)
		}
	}
	for _, path := range startingWith(typed, paths) {
		word := path + "="
		if parts := strings.SplitN(path, ".", 3); len(parts) == 3 && isFighter[parts[1]] && strings.Count(typed, ".") < 2 {
			word = parts[0] + "." + parts[1] + "."
		}
		words = append(words, word)
	}
	return slices.Compact(words)
}

// rulesTyped returns the rule set named so far, or a study's first, or nil.
func rulesTyped(cmd *cobra.Command, args []string) *variants.RuleSet {
	if len(args) == 0 {
		return nil
	}
	asked, err := study.Load(args[0])
	if err != nil {
		return nil
	}
	first, files := asked.Sections[0], tableFiles(cmd)
	rules, _ := variants.LoadWith(first.Rules[0].Text, configs.TableFiles{
		Weapons: cmp.Or(files.Weapons, first.Weapons.Text), Fighters: cmp.Or(files.Fighters, first.Fighters.Text), Columns: cmp.Or(files.Columns, first.Columns),
	})
	return rules
}

func completeFlags(cmd *cobra.Command) {
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("method", cobra.FixedCompletions([]string{"sample", "exact", "auto"}, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("show", func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		var words []string
		if rules := rulesTyped(cmd, args); rules != nil {
			names := metrics.Of(rules)
			// A fighter's metrics are offered once its name has been typed.
			if parts := strings.Split(typed[strings.LastIndex(typed, ",")+1:], "."); len(parts) == 3 && slices.Contains(rules.FighterNames(), parts[1]) {
				names = slices.Concat(metrics.FighterNames(rules, metrics.Owner{Side: 0, Fighter: parts[1]}, rules.Events), metrics.FighterNames(rules, metrics.Owner{Side: 1, Fighter: parts[1]}, rules.Events))
			}
			for _, name := range names {
				words = append(words, typed[:strings.LastIndex(typed, ",")+1]+name)
			}
		}
		return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp
	})
}
