package metrics

import (
	"errors"
	"fmt"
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
	return slices.Concat(names, eventNames(Owner{Side: engine.A}, events), eventNames(Owner{Side: engine.B}, events))
}

func eventNames(o Owner, events []string) (names []string) {
	events = slices.DeleteFunc(slices.Clone(events), func(e string) bool { return e == engine.Attack })
	for _, event := range append(slices.Clone(events), "wound", "damage") {
		names = append(names, o.Prefix()+event)
	}
	for _, event := range append([]string{engine.Attack}, events...) {
		names = append(names, o.Prefix()+event+"_per_duel")
	}
	return names
}

// sideNames lists every metric that is not a named fighter's.
func sideNames(rules *variants.RuleSet) []string {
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
	for side := range Sides {
		o := Owner{Side: side}
		valid = append(append(valid, CostNames(rules, o)...), o.Name(rules, LeftCount), o.Name(rules, JoinedCount))
	}
	valid = append(valid, ScoreName)
	for _, ending := range rules.Comings().Endings {
		valid = append(valid, engine.EndingPrefix+ending)
	}
	return valid
}

func allFighterNames(rules *variants.RuleSet, o Owner) []string {
	valid := append(FighterNames(rules, o, rules.Events), o.Prefix()+engine.Attack)
	for _, event := range append([]string{engine.Attack}, rules.Events...) {
		valid = append(valid, o.Prefix()+event+"_any")
	}
	return valid
}

// Check returns the proper spelling of some metrics, or says which do not exist.
func Check(rules *variants.RuleSet, words []configs.Word) ([]string, error) {
	valid := sideNames(rules)
	var names []string
	var problems []error
	for _, word := range words {
		if name, advice := spell(rules, valid, strings.TrimSpace(word.Text)); name == "" {
			problems = append(problems, word.At.Errorf("%s has no metric %q. %s", rules.Name, word.Text, advice))
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, errors.Join(problems...)
}

// spell returns a metric's proper name, or else advice.
func spell(rules *variants.RuleSet, valid []string, text string) (name, advice string) {
	if name, found := configs.Find(text, valid); found {
		return name, ""
	}
	fighters, parts := rules.FighterNames(), strings.SplitN(text, ".", 3)
	side := slices.Index(Sides[:], configs.Fold(parts[0]))
	if len(parts) == 3 && side >= 0 && len(fighters) > 0 {
		fighter, isFighter := configs.Find(parts[1], fighters)
		o := Owner{side, fighter}
		own := allFighterNames(rules, o)
		switch name, found := configs.Find(text, own); {
		case isFighter && found:
			return name, ""
		case isFighter && rules.OpenEvents:
			return o.Prefix() + parts[2], ""
		case isFighter:
			return "", configs.Suggest(text, own)
		case !rules.OpenEvents:
			return "", fmt.Sprintf("It has no fighter called %q. %s", parts[1], configs.Suggest(parts[1], fighters))
		}
	}
	if rules.OpenEvents && (strings.HasPrefix(text, "a.") || strings.HasPrefix(text, "b.")) {
		return text, "" // CheckEvents has the last word
	}
	if rules.Comings().OpenEndings && strings.HasPrefix(text, engine.EndingPrefix) {
		return text, ""
	} else if _, isEnding := configs.Find(engine.EndingPrefix+parts[len(parts)-1], valid); isEnding {
		text = engine.EndingPrefix + parts[len(parts)-1]
	}
	if fighter, found := configs.Find(parts[0], fighters); found && side < 0 && len(parts) == 2 {
		return "", fmt.Sprintf("Say whose %s it is, as in a.%s or b.%s.", fighter, text, text)
	}
	if _, sided := configs.Find("a."+text, valid); sided {
		text = "a." + text
	}
	return "", configs.Suggest(text, valid)
}

// CheckEvents refuses a metric of an event that the file neither names nor
// counted, which would otherwise pass for one that never happened.
func CheckEvents(rules *variants.RuleSet, shown []*Metric, events []string) error {
	for _, m := range shown {
		name, event := m.Name, m.Event
		if event != "" && event != engine.Attack && !slices.Contains(events, event) && !rules.Mentions(event) {
			valid := append(Names(events), CostNames(rules, Owner{Side: m.Side})...)
			if m.Fighter != "" {
				valid = FighterNames(rules, m.Owner(), events)
			}
			return configs.Place{}.Errorf("%s has no metric %q. %s", rules.Name, name, configs.Suggest(name, valid))
		}
	}
	return nil
}

// Of lists a rule set's metrics, but for those that are worked out only
// when asked for: EVENT_any, and the forms of all_EVENT. Rules with named fighters
// have each side's costs too, such as a.fallen; other rules have them when asked.
func Of(rules *variants.RuleSet) []string {
	names := append(Names(rules.Events), EndingNames(rules, rules.Comings().Endings)...)
	if rules.Decides() || rules.HasPayoff() {
		names = append(names, ScoreName)
	}
	for side := 0; side < 2 && len(rules.FighterNames()) > 0; side++ {
		names = append(names, CostNames(rules, Owner{Side: side})...)
	}
	return names
}
