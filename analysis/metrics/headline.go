package metrics

import (
	"regexp"
	"slices"
	"strings"

	"riposte/engine"
	"riposte/variants"
)

// Headlines is the events that designers look for first. Each is "" if the rules have none.
type Headlines struct{ Hit, Fumble, Critical string }

// The whole names that can mean only one thing. A name that merely starts so, such as
// hit_head or critical_parry, is no safe guess.
var (
	hitName      = regexp.MustCompile(`^hits?$`)
	fumbleName   = regexp.MustCompile(`^(fumble[sd]?|(botch|glitch)(e[sd])?|crit(ical)?(fail(s|ures?)?|miss(es)?))$`)
	criticalName = regexp.MustCompile(`^crit(ical)?(s|hits?|success(es)?|strikes?)?$`)
	separators   = strings.NewReplacer("_", "", "-", "", " ", "")
)

// HeadlinesOf takes what the file says with events(...), and guesses the rest from their names where that is safe.
func HeadlinesOf(rules *variants.RuleSet) Headlines {
	events := rules.Events
	if rules.OpenEvents {
		events = slices.Clone(events)
		for _, usual := range strings.Fields("hit fumble botch glitch critical_failure crit_fail crit critical critical_success critical_hit") {
			if rules.Mentions(usual) && !slices.Contains(events, usual) {
				events = append(events, usual)
			}
		}
	}
	var spokenFor []string
	for _, role := range []string{"hit", "fumble", "critical"} {
		event, _ := rules.EventFor(role)
		spokenFor = append(spokenFor, event)
	}
	find := func(role, customary string, name *regexp.Regexp) string {
		if event, said := rules.EventFor(role); said {
			return event
		}
		likely := slices.DeleteFunc(slices.Clone(events), func(event string) bool {
			return slices.Contains(spokenFor, event) || rules.IsByFoe(event) || !name.MatchString(separators.Replace(strings.ToLower(event)))
		})
		if len(likely) == 1 {
			return likely[0]
		}
		// Beside crit_success, a plain crit may be the good ones and the bad together.
		if role != "critical" && slices.Contains(likely, customary) {
			return customary
		}
		return ""
	}
	return Headlines{
		Hit: find("hit", "hit", hitName), Fumble: find("fumble", "fumble", fumbleName), Critical: find("critical", "crit", criticalName),
	}
}

// MostPlotted is how many of a rule set's events the standard report plots.
const MostPlotted = 12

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
