package analysis

import (
	"slices"
	"strings"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// review looks over a question's results for signs that it was not what the designer meant.
func (l *Lab) review(q Question, settings []configs.Setting, results ...*Result) error {
	l.doubt(q.Rules)
	events := allEvents(results)
	if !slices.Contains(events, engine.Attack) {
		l.warn("attack "+q.Rules.Ref, `%s never counts "attack", so there are no rates per attack. Add count("attack") where an attack is rolled.`, q.Rules.Name)
	}
	for _, s := range settings {
		if rest, found := strings.CutPrefix(s.Path, "weapons."); found {
			weapon := rest[:strings.LastIndex(rest, ".")]
			if !slices.ContainsFunc(results, func(r *Result) bool {
				return r.Matchup.Value("a.weapon").String() == weapon || r.Matchup.Value("b.weapon").String() == weapon
			}) {
				l.warn("idle "+s.Path, "nobody holds the %s, so %s changes nothing. Add a.weapon=%s or b.weapon=%s.", weapon, s.Path, weapon, weapon)
			}
		}
		if _, p, err := q.Rules.Param(s.Path, s.At); err == nil && p.Type == variants.Text && len(p.Choices) == 0 && !q.Rules.Mentions(s.Value) {
			l.warn("text "+s.Path, "%s is set to %q, which appears nowhere in %s. Check its spelling.", s.Path, s.Value, q.Rules.Name)
		}
	}
	return checkEvents(q.Rules, q.Show, events)
}

func (l *Lab) doubt(rules *variants.RuleSet) {
	for _, doubt := range rules.Doubts() {
		l.warn(doubt.Place.String(), "%v", doubt)
	}
}
