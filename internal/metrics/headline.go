package metrics

import (
	"slices"
	"strings"

	"riposte/engine"
	"riposte/variants"
)

// Headlines is the events that designers look for first. Each is "" if the rules have none.
type Headlines struct{ Hit, Fumble, Critical string }

// Customary is what most rule files call them.
var Customary = Headlines{Hit: "hit", Fumble: "fumble", Critical: "crit"}

// HeadlinesOf goes by what designers call these events, since rule files have no fixed ones but attack.
func HeadlinesOf(rules *variants.RuleSet) Headlines {
	return Headlines{
		Hit:      eventLike(rules, Customary.Hit),
		Fumble:   eventLike(rules, Customary.Fumble, "botch", "glitch"),
		Critical: eventLike(rules, Customary.Critical),
	}
}

// Rates lists a's rates per attack of at most so many events: the headlines, then the others.
func (h Headlines) Rates(events []string, most int) []string {
	var names []string
	for _, event := range append([]string{h.Hit, h.Fumble, h.Critical}, events...) {
		if event != engine.Attack && slices.Contains(events, event) && len(names) < most && !slices.Contains(names, "a."+event) {
			names = append(names, "a."+event)
		}
	}
	return names
}

// eventLike returns the first event that starts with one of some words, or "".
func eventLike(rules *variants.RuleSet, words ...string) string {
	events := rules.Events
	if rules.OpenEvents {
		events = slices.Concat(events, slices.DeleteFunc(append(slices.Clone(words), "critical"), func(w string) bool { return !rules.Mentions(w) }))
	}
	for _, event := range events {
		if slices.ContainsFunc(words, func(w string) bool { return strings.HasPrefix(strings.ToLower(event), w) }) {
			return event
		}
	}
	return ""
}
