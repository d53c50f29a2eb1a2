package measure

import (
	"slices"
	"strings"

	"riposte/configs"
	"riposte/engine"
	"riposte/internal/metrics"
	"riposte/variants"
)

// Review looks over a question's results for signs that it was not what the designer meant.
func (l *Lab) Review(q Question, settings []configs.Setting, results ...*Result) error {
	l.WarnOfDoubts(q.Rules)
	matchups := make([]*variants.Matchup, len(results))
	for i, r := range results {
		matchups[i] = r.Matchup
	}
	l.WarnOfDice(matchups...)
	events := allEvents(results)
	if !slices.Contains(events, engine.Attack) {
		l.Warn("attack "+q.Rules.Ref, `%s never counts "attack", so there are no rates per attack. Add count("attack") where an attack is rolled.`, q.Rules.Name)
	}
	for _, s := range settings {
		if rest, found := strings.CutPrefix(s.Path, "weapons."); found {
			weapon := rest[:strings.LastIndex(rest, ".")]
			if !slices.ContainsFunc(results, func(r *Result) bool {
				return r.Matchup.Value("a.weapon").String() == weapon || r.Matchup.Value("b.weapon").String() == weapon
			}) {
				l.Warn("idle "+s.Path, "nobody holds the %s, so %s changes nothing. Add a.weapon=%s or b.weapon=%s.", weapon, s.Path, weapon, weapon)
			}
		}
		if _, p, err := q.Rules.Param(s.Path, s.At); err == nil && p.Type == variants.Text && len(p.Choices) == 0 && !q.Rules.Mentions(s.Value) {
			l.Warn("text "+s.Path, "%s is set to %q, which appears nowhere in %s. Check its spelling.", s.Path, s.Value, q.Rules.Name)
		}
	}
	return metrics.CheckEvents(q.Rules, l.Shown(q), events)
}

// WarnOfDoubts passes on what a rule file's own checks took for slips.
func (l *Lab) WarnOfDoubts(rules *variants.RuleSet) {
	for _, doubt := range rules.Doubts() {
		l.Warn(doubt.Place.String(), "%v", doubt)
	}
}

// IsFair reports that initiative favours neither side.
func IsFair(m *variants.Matchup) bool {
	return !slices.Contains(metrics.Sides[:], m.Value("fight.initiative").String())
}
