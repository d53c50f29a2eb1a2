package metrics

import (
	"errors"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// Names lists the metrics of some events, but for those that are worked out only
// when asked for: EVENT_any, and the forms of all_EVENT.
func Names(events []string) []string {
	names := []string{"a.win", "b.win", "draw", "unfinished", "a.share", "b.share", "rounds"}
	events = slices.DeleteFunc(slices.Clone(events), func(e string) bool { return e == engine.Attack })
	for _, side := range Sides {
		for _, event := range append(slices.Clone(events), "wound", "damage") {
			names = append(names, side+"."+event)
		}
		for _, event := range append([]string{engine.Attack}, events...) {
			names = append(names, side+"."+event+"_per_duel")
		}
	}
	return names
}

// Check returns the proper spelling of some metrics, or says which do not exist.
func Check(rules *variants.RuleSet, words []configs.Word) ([]string, error) {
	valid := Names(rules.Events)
	for _, event := range append([]string{engine.Attack}, rules.Events...) {
		for _, side := range Sides {
			for _, name := range []string{event, event + "_any", "all_" + event, "all_" + event + "_per_duel", "all_" + event + "_any"} {
				if !slices.Contains(valid, side+"."+name) {
					valid = append(valid, side+"."+name)
				}
			}
		}
	}
	var names []string
	var problems []error
	for _, word := range words {
		name, found := configs.Find(word.Text, valid)
		if text := strings.TrimSpace(word.Text); !found && rules.OpenEvents && (strings.HasPrefix(text, "a.") || strings.HasPrefix(text, "b.")) {
			name, found = text, true // CheckEvents has the last word
		}
		if !found {
			near := word.Text
			if _, sided := configs.Find("a."+near, valid); sided {
				near = "a." + near
			}
			problems = append(problems, word.At.Errorf("%s has no metric %q. %s", rules.Name, word.Text, configs.Suggest(near, valid)))
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, errors.Join(problems...)
}

// CheckEvents refuses a metric of an event that the file neither names nor
// counted, which would otherwise pass for one that never happened.
func CheckEvents(rules *variants.RuleSet, shown []*Metric, events []string) error {
	for _, m := range shown {
		name, event := m.Name, m.Event
		if event != "" && event != engine.Attack && !slices.Contains(events, event) && !rules.Mentions(event) {
			return configs.Place{}.Errorf("%s has no metric %q. %s", rules.Name, name, configs.Suggest(name, Names(events)))
		}
	}
	return nil
}
