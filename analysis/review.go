package analysis

import (
	"slices"
	"strings"

	"riposte/analysis/metrics"
	"riposte/configs"
	"riposte/engine"
	"riposte/internal/shell"
	"riposte/variants"
)

// Review looks over a question's results for signs that it was not what the designer meant.
func (l *Lab) Review(q Question, settings []configs.Setting, results ...*Result) error {
	l.WarnOfDoubts(q.Rules)
	matchups := matchupsOf(results)
	for _, m := range matchups {
		l.warnOf(m.Doubts())
	}
	events := allEvents(results)
	if !slices.Contains(events, engine.Attack) {
		l.Warn("attack "+q.Rules.Ref,
			`%s never counts "attack", so there are no rates per attack. Add count("attack") where an attack is rolled.`, q.Rules.Name)
	}
	for _, s := range settings {
		l.warnIfAbsent(s.Path, matchups)
		if why := idleTarget(s, matchups); why != nil {
			l.Warn("idle "+s.String(), "%v", why)
		}
		if _, p, err := q.Rules.Param(s.Path, s.At); err == nil && p.Type == variants.Text &&
			len(p.Choices) == 0 && !configs.NamesOptions(s.Path) && !q.Rules.Mentions(s.Value) {
			l.Warn("text "+s.Path, "%s is set to %q, which appears nowhere in %s. Check its spelling.", s.Path, s.Value, q.Rules.Name)
		}
	}
	for _, m := range l.Shown(q) {
		isFielded := func(in *variants.Matchup) bool { return slices.Contains(metrics.Possible(in, m.Side), m.Owner()) }
		hasEnding := func(r *Result) bool { return slices.Contains(r.Endings, m.Ending) }
		if m.Ending != "" && len(results) > 0 && !slices.ContainsFunc(results, hasEnding) {
			l.Warn("ending "+m.Ending, "no fight was finished as %q. Check its spelling.", m.Ending)
		}
		if m.Fighter != "" && !slices.ContainsFunc(matchups, isFielded) {
			l.Warn("absent "+m.Owner().Prefix(), "%s's team has no %s, so %s has nothing to measure.",
				metrics.Sides[m.Side], m.Fighter, m.Name)
		}
	}
	return metrics.CheckEvents(q.Rules, l.Shown(q), events)
}

// ReviewAll is Review where the results are all that was asked for, so that a never or
// an always for the target which counts in none of them can be refused.
func (l *Lab) ReviewAll(q Question, settings []configs.Setting, results ...*Result) error {
	matchups := matchupsOf(results)
	for _, s := range settings {
		counts := func(other configs.Setting) bool { return other.Path == s.Path && idleTarget(other, matchups) == nil }
		if why := idleTarget(s, matchups); why != nil && !l.Several && !slices.ContainsFunc(settings, counts) {
			return why
		}
	}
	return l.Review(q, settings, results...)
}

// CheckTargets refuses the same for a question that has one matchup, and no Result.
func (q Question) CheckTargets() error {
	m, err := q.Rules.Resolve(q.Set)
	for i := 0; err == nil && i < len(q.Set); i++ {
		err = m.IdleTarget(q.Set[i])
	}
	return err
}

// idleTarget says why a setting does nothing in any of the matchups, or is nil.
func idleTarget(s configs.Setting, matchups []*variants.Matchup) (why error) {
	for _, m := range matchups {
		if why = m.IdleTarget(s); why == nil {
			break
		}
	}
	return why
}

func matchupsOf(results []*Result) []*variants.Matchup {
	matchups := make([]*variants.Matchup, len(results))
	for i, r := range results {
		matchups[i] = r.Matchup
	}
	return matchups
}

// WarnOfDoubts passes on what a rule file's own checks took for slips.
func (l *Lab) WarnOfDoubts(rules *variants.RuleSet) { l.warnOf(rules.Doubts()) }

func (l *Lab) warnOf(doubts []*configs.Error) {
	for _, doubt := range doubts {
		l.Warn(doubt.Error(), "%v", doubt)
	}
}

// warnIfAbsent is for a setting of a weapon or a fighter that is in none of the matchups.
func (l *Lab) warnIfAbsent(path string, matchups []*variants.Matchup) {
	name := ""
	for _, m := range matchups {
		name = m.Absent(path)
		if name == "" {
			return
		}
	}
	switch side, _, _ := strings.Cut(path, "."); {
	case name == "":
	case side == "weapons" && l.Several:
		l.Warn("idle "+path, "nobody holds the %s in the matchup as it is set, so %s shows only where weapons are varied. "+
			"For the rest, add %s or %s.",
			name, path, shell.Quote("a.weapon="+name), shell.Quote("b.weapon="+name))
	case l.Several:
		l.Warn("idle "+path, "the matchup as it is set has no %s for %s to apply to, so that shows only where teams are varied.", name, path)
	case side == "weapons":
		l.Warn("idle "+path, "nobody holds the %s, so %s changes nothing. Add %s or %s.",
			name, path, shell.Quote("a.weapon="+name), shell.Quote("b.weapon="+name))
	case side == "a" || side == "b":
		l.Warn("idle "+path, "%s's team has no %s, so %s changes nothing. Add %s.", side, name, path, shell.Quote(side+"."+name+".count=1"))
	default:
		l.Warn("idle "+path, "neither team has any %s, so %s changes nothing. Add %s.", name, path, shell.Quote("b.team="+name))
	}
}

// IsFair reports that initiative favours neither side.
func IsFair(m *variants.Matchup) bool {
	return !slices.Contains(metrics.Sides[:], m.Value("fight.initiative").String())
}

// HasExchanges reports that one roll serves both fighters, so that nobody goes first.
func HasExchanges(m *variants.Matchup) bool {
	rules, err := m.Rules()
	return err == nil && rules.Setup().Exchanges
}
