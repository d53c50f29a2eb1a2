package variants

import (
	"slices"
	"sync/atomic"
	"weak"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants/internal/host"
	"riposte/variants/internal/schema"
)

// Matchup is a rule set with every setting resolved.
type Matchup struct {
	rules    *schema.RuleSet
	settings []configs.Setting
	program  *host.Program
	// A sweep keeps a matchup for each of its cells. The resolved values are many
	// times the size of the settings, and quick to work out again.
	recent atomic.Pointer[weak.Pointer[schema.Matchup]]
}

func (m *Matchup) resolve() (*schema.Matchup, error) {
	resolved, err := m.rules.Resolve(m.settings)
	m.recent.Store(new(weak.Make(resolved)))
	return resolved, err
}

func (m *Matchup) resolved() *schema.Matchup {
	resolved := m.recent.Load().Value()
	if resolved == nil {
		resolved, _ = m.resolve() // it has been resolved once, and nothing that it reads can change
	}
	return resolved
}

// Resolve applies single-valued settings. Of two with one path the later
// holds, but a. and b. beat both. in any order.
func (r *RuleSet) Resolve(settings []configs.Setting) (*Matchup, error) {
	m := &Matchup{rules: r.schema(), settings: slices.Clone(settings), program: r.program}
	if _, err := m.resolve(); err != nil {
		return nil, err
	}
	return m, nil
}

// Value returns a setting by its proper path. For both. it is a's. It is mixed
// where the fighters that the path covers differ, as a.hp may in a mixed team.
func (m *Matchup) Value(path string) Value { return m.resolved().Value(path) }

// Paths lists the settings that a matchup has a value for: all but those under both.
// Teams, targeting and turns are among them only where some are in use.
func (m *Matchup) Paths() []string { return m.resolved().Paths() }

// Key is equal for matchups that the rules cannot tell apart: weapons that
// nobody holds, and the way that settings were written, make no difference.
func (m *Matchup) Key() string { return m.resolved().Key() }

// Undecided lists a side's tactics that are set to "best". They need values
// before the matchup can be played. Each one's Name is its path within the
// side, such as plan, targeting or knight.plan.
func (m *Matchup) Undecided(side int) []*Param { return m.resolved().Undecided(side) }

// IsDuel reports that one fighter meets one other, and nobody can join them.
func (m *Matchup) IsDuel() bool {
	lineup := m.resolved().Lineup()
	return len(lineup.A) == 1 && len(lineup.B) == 1 && len(lineup.B[0]) == 1 && lineup.Reserves[engine.A] == nil
}

// IsMirror reports that the two sides are alike.
func (m *Matchup) IsMirror() bool { return m.resolved().IsMirror() }

// Rules works out the fighters' starting values, ready for the engine.
func (m *Matchup) Rules() (engine.Rules, error) {
	if !m.program.CanFight() {
		return nil, m.onlyChecks()
	}
	if err := m.resolved().Playable(); err != nil {
		return nil, err
	}
	rules, err := m.program.Rules(m.resolved())
	if err != nil {
		return nil, err
	}
	return rules, nil
}

// Doubts lists settings that work but probably do not do what was meant.
func (m *Matchup) Doubts() (doubts []*configs.Error) {
	for _, s := range m.resolved().Unread() {
		doubts = append(doubts, s.At.Errorf("no rule of %s reads %s, so it changes no fight.", m.resolved().RuleSet().Name, s.Path))
	}
	for _, s := range m.resolved().Unreached() {
		doubts = append(doubts, s.At.Errorf("nobody in this fight has the part that %s sets, so it changes nothing.", s.Path))
	}
	if at := m.program.OwnHealth; at.Line > 0 && m.Value("fight.initiative").String() == string(engine.Simultaneous) {
		doubts = append(doubts, at.Errorf("under fight.initiative=simultaneous, the side that is played second sees here what this round's blows have done. "+
			"For both to act with the hp_left and standing that they began the round with, use fight.initiative=at_once."))
	}
	return doubts
}

// Absent gives the weapon that a path names if nobody holds it, or the fighter
// that it names if no side that it covers fields it. Otherwise it gives "".
func (m *Matchup) Absent(path string) string { return m.resolved().Absent(path) }

// IdleTarget says why a never or an always for the choice of foe would do nothing here. Otherwise it is nil.
func (m *Matchup) IdleTarget(s configs.Setting) error { return m.resolved().IdleTarget(s) }

// Decides reports that either side may have decisions to take.
func (m *Matchup) Decides() bool {
	return m.resolved().Decides(engine.A) || m.resolved().Decides(engine.B)
}

// CanDecide reports that a side may have decisions to take.
func (m *Matchup) CanDecide(side int) bool { return m.resolved().Decides(side) }

// Thinks reports that a side has decisions, and plays them best or as learned.
func (m *Matchup) Thinks(side int) bool {
	return m.CanDecide(side) && m.resolved().Conduct(side).Thinks()
}

// NeedsTactics reports that either side Thinks.
func (m *Matchup) NeedsTactics() bool { return m.Thinks(engine.A) || m.Thinks(engine.B) }

// LearningKey is Key, but the same whether a side that Thinks is set to best or to learned.
func (m *Matchup) LearningKey() string { return m.resolved().LearningKey() }
