package variants

import (
	"riposte/configs"
	"riposte/variants/internal/schema"
)

type (
	// Fighter is a named fighter as it is on neither side, with no settings.
	Fighter = schema.Fighter
	// Comings is what a file's syntax tells of those who leave and join, and of how fights are finished.
	Comings = schema.Comings
	// Group is so many of one fighter, next to each other in a team.
	Group = schema.Group
)

// FighterNames lists the named fighters: the rule file's, then a fighter file's.
func (r *RuleSet) FighterNames() []string { return r.declared.FighterNames() }

// Fighters lists the named fighters with their stats worked out. For a stat
// under other settings, ask a matchup for the Value of fighters.NAME.STAT.
func (r *RuleSet) Fighters() []Fighter { return r.schema().Fighters() }

// HasTeams reports that either side has named fighters.
func (m *Matchup) HasTeams() bool { return m.resolved().HasTeams() }

// Reserves names the fighters who may join either side.
func (m *Matchup) Reserves() []string { return m.resolved().Reserves() }

// ArrivesLate reports that a side's fighters of some name come on after the first round.
func (m *Matchup) ArrivesLate(side int, name string) bool {
	return m.resolved().ArrivesLate(side, name)
}

// Comings says what the rules do with leave, join and finish.
func (r *RuleSet) Comings() Comings { return r.declared.Comings }

// Teams lists a side's fighters in order, for each fight in a row. Side a has
// one team. Plain fighters are one group, with no name.
func (m *Matchup) Teams(side int) [][]Group { return m.resolved().Teams(side) }

// Defaults lists the settings for sides that the file gives with defaults(...).
// The others that it gives there are in each Param's Default.
func (r *RuleSet) Defaults() []configs.Setting { return r.declared.Defaults() }

// Reads reports whether a stat can matter to a fight. One such as a cost does not.
func (r *RuleSet) Reads(stat string) bool { return r.schema().ReadsStat(stat) }
