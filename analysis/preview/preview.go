// Package preview answers one matchup, and those round it, quickly enough to follow a slider.
package preview

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/party"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// How many values a preview gives its curves and each side of its weapon grid.
const (
	curvePoints = 21
	mostWeapons = 12
)

// Preview is one matchup, answered quickly enough to follow a slider.
type Preview struct {
	// Question names the method and the duels that were used, so that asking
	// it again, in any command, gives the same numbers.
	Question analysis.Question
	Result   *analysis.Result

	around  analysis.Request // for the matchups round this one
	slow    bool             // each of those costs far more than usual
	refined bool
}

// Run solves a matchup where that is quick, and otherwise takes a small
// sample. It chooses the method itself.
func Run(ctx context.Context, l *analysis.Lab, q analysis.Question) (*Preview, error) {
	q.Method, q.Duels, q.Precision = configs.Auto, 0, 0
	quick := analysis.Request{Question: q, Quick: true}
	before := l.Played()
	r, err := l.Duel(ctx, quick)
	if err != nil {
		return nil, err
	}
	v := &Preview{Question: q, Result: r, around: quick, slow: r.Tactics != nil || r.Duels > 0 && r.Duels < analysis.QuickDuels}
	v.slow = v.slow || r.Play.IsLearned()
	v.Question.Method, v.Question.Duels = r.Method(), r.Duels
	if r.Tactics != nil && l.Played() > before {
		// Some pairs of plans may have been solved and others sampled, which no command can ask for.
		v.Question.Method, v.Question.Duels = configs.Sample, cmp.Or(r.Duels, analysis.QuickDuels)
		v.Result, err = l.Duel(ctx, analysis.Ask(v.Question))
	}
	return v, err
}

// refinement is how many times a preview's duels Refine may play.
const refinement = 12

// IsRough reports that a preview at an encounter had time for only a few duels.
func (v *Preview) IsRough() bool {
	return v.Result.HasCosts && v.Result.Tactics == nil && v.Result.Duels > 0 && v.Result.Duels < analysis.QuickDuels && !v.refined
}

// Refine plays a rough preview's matchup again, with more duels.
func (rough *Preview) Refine(ctx context.Context, l *analysis.Lab) (_ *Preview, err error) {
	v := *rough
	v.refined, v.Question.Duels = true, min(analysis.QuickDuels, refinement*rough.Result.Duels)
	// The matchups round it are as slow, so none need be surveyed, or solved in vain.
	v.around.Question = rough.Question
	v.Result, err = l.Duel(ctx, analysis.Ask(v.Question))
	return &v, err
}

// Rates lists the metrics per attack that are worth a curve: a's hits, fumbles
// and criticals, made up to three with the rules' other events, then its damage.
func (v *Preview) Rates() []string {
	if !slices.Contains(v.Result.Events, engine.Attack) {
		return nil
	}
	h := metrics.HeadlinesOf(v.Question.Rules)
	// A headline that this matchup never counts may yet be counted along the curve.
	events := slices.DeleteFunc(append([]string{h.Hit, h.Fumble, h.Critical}, v.Result.Events...),
		func(event string) bool { return event == "" })
	return append(h.Rates(events, 3), "a.damage")
}

// Along moves a preview's matchup along the main stat, for side "a" or for "both".
func (v *Preview) Along(ctx context.Context, l *analysis.Lab, side string) (*analysis.Grid, error) {
	stat, values := space.MainStat(v.around.Rules)
	return l.Grid(ctx, stat, v.around, []space.Axis{space.Along(side, stat, space.Thin(values, space.Points(curvePoints, v.slow)))})
}

// Party gives the quick parts of a Party: its Base, with the course of the
// fight, the Roles in the preview itself, and the Numbers of b's commonest fighter.
// It returns nil for a matchup with no teams.
func (v *Preview) Party(ctx context.Context, l *analysis.Lab) (_ *party.Party, err error) {
	if !v.Result.Matchup.HasTeams() {
		return nil, nil
	}
	p := &party.Party{Roles: [2][]fact.Role{party.Roles(v.Result, engine.A), party.Roles(v.Result, engine.B)}}
	q := v.around
	q.Timeline = true
	if p.Base, err = l.Duel(ctx, q); err != nil {
		return nil, err
	}
	e := party.Encounter{Request: v.around, Matchup: v.Result.Matchup}
	o := e.Counted()[0]
	axis := e.Counts(o)
	if v.Result.Tactics != nil || v.Result.Play.IsLearned() {
		axis.Steps = space.Thin(axis.Steps, space.Points(curvePoints, true))
	}
	if len(axis.Steps) > 1 {
		grid, err := l.Grid(ctx, "foes", v.around, []space.Axis{axis})
		if err != nil {
			return nil, err
		}
		p.Numbers = []party.Foes{{Numbers: party.Numbers(grid, o), Grid: grid}}
	}
	return p, nil
}

// Weapons plays a preview's matchup with each weapon against each. It
// returns nil for rules with fewer than two.
func (v *Preview) Weapons(ctx context.Context, l *analysis.Lab) (*analysis.Grid, error) {
	rules := v.around.Rules
	axes := space.WeaponAxes(rules)
	if axes == nil {
		return nil, nil
	}
	if most := space.Points(mostWeapons, v.slow); len(rules.Weapons) > most {
		l.Warn("weapons", "the weapon grid covers only the first %d of %d weapons; simulate sweep can cover them all.",
			most, len(rules.Weapons))
		for i := range axes {
			axes[i].Steps = axes[i].Steps[:most]
		}
	}
	return l.Grid(ctx, "weapons", v.around, axes)
}

// Over returns settings that give the preview's matchup even when they are laid
// over some others, none of which is under both.
func (v *Preview) Over(others []configs.Setting) []configs.Setting {
	var undone []configs.Setting
	for _, s := range others {
		undone = append(undone, restoring(v.Result.Matchup, s.Path)...)
	}
	return space.Override(undone, v.Question.Set...)
}

// restoring gives a path its value in a matchup. Where a side is mixed, each fighter's own setting
// does that. Where none can, the value stays "mixed", so that a command fails and plays no other fight.
func restoring(m *variants.Matchup, path string) (settings []configs.Setting) {
	whole := []configs.Setting{space.Setting(path, m.Value(path))}
	if !m.Value(path).IsMixed() {
		return whole
	}
	side, stat, _ := strings.Cut(path, ".")
	known := m.Paths()
	for _, o := range metrics.Fielded(m, max(0, slices.Index(metrics.Sides[:], side))) {
		own := o.Prefix() + stat
		if !slices.Contains(known, own) {
			return whole
		}
		settings = append(settings, space.Setting(own, m.Value(own)))
	}
	return settings
}
