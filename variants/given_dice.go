package variants

import (
	"iter"
	"slices"
)

// GivenDice lists the dice in play that came from a setting or a table, and so
// were not checked with the rule file: the name of a stat, field or option, and
// its text. The same pair may come more than once.
func (m *Matchup) GivenDice() iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		each := func(params []*Param, values []Value) bool {
			for i, v := range values {
				if params[i].Type == Dice && !v.IsNone() && !m.program.Literals[v.String()] && !yield(params[i].Name, v.String()) {
					return false
				}
			}
			return true
		}
		rules, lineup := m.resolved().RuleSet(), m.resolved().Lineup()
		for _, member := range slices.Concat(lineup.A, slices.Concat(lineup.B...)) {
			if !each(rules.Stats, member.Stats) || !each(rules.Fields, member.Weapon) {
				return
			}
		}
		each(rules.Options, lineup.Options)
	}
}
