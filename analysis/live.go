package analysis

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"riposte/analysis/internal/measure"
	"riposte/analysis/internal/party"
	"riposte/configs"
	"riposte/engine"
	"riposte/internal/fact"
	"riposte/internal/metrics"
	"riposte/internal/space"
	"riposte/variants"
)

// How many values a glance gives its curves and each side of its weapon grid.
const (
	glancePoints  = 21
	glanceWeapons = 12
)

// Glance is one matchup, answered quickly enough to follow a slider.
type Glance struct {
	// Question names the method and the duels that were used, so that asking
	// it again, in any command, gives the same numbers.
	Question Question
	Result   *Result

	around measure.Request // for the matchups round this one
	slow   bool            // each of those costs far more than usual
	sharp  bool
}

// Glance solves a matchup where that is quick, and otherwise takes a small
// sample. It chooses the method itself.
func (l *Lab) Glance(ctx context.Context, q Question) (*Glance, error) {
	q.Method, q.Duels, q.Precision = configs.Auto, 0, 0
	quick := measure.Request{Question: q, Quick: true}
	before := l.Played()
	r, err := l.lab.Duel(ctx, quick)
	if err != nil {
		return nil, err
	}
	g := &Glance{Question: q, Result: r, around: quick, slow: r.Tactics != nil || r.Duels > 0 && r.Duels < measure.QuickDuels}
	g.Question.Method, g.Question.Duels = r.Method(), r.Duels
	if r.Tactics != nil && l.Played() > before {
		// Some pairs of plans may have been solved and others sampled, which no command can ask for.
		g.Question.Method, g.Question.Duels = configs.Sample, cmp.Or(r.Duels, measure.QuickDuels)
		g.Result, err = l.Duel(ctx, g.Question)
	}
	return g, err
}

// sharpening is how many times a glance's duels Sharpen may play.
const sharpening = 12

// IsRough reports that a glance at an encounter had time for only a few duels.
func (g *Glance) IsRough() bool {
	return g.Result.HasCosts && g.Result.Tactics == nil && g.Result.Duels > 0 && g.Result.Duels < measure.QuickDuels && !g.sharp
}

// Sharpen plays a rough glance's matchup again, with more duels.
func (l *Lab) Sharpen(ctx context.Context, rough *Glance) (_ *Glance, err error) {
	g := *rough
	g.sharp, g.Question.Duels = true, min(measure.QuickDuels, sharpening*rough.Result.Duels)
	// The matchups round it are as slow, so none need be surveyed, or solved in vain.
	g.around.Question = rough.Question
	g.Result, err = l.Duel(ctx, g.Question)
	return &g, err
}

// Rates lists the metrics per attack that are worth a curve: a's hits, fumbles
// and criticals, made up to three with the rules' other events, then its damage.
func (g *Glance) Rates() []string {
	if !slices.Contains(g.Result.Events, engine.Attack) {
		return nil
	}
	h := metrics.HeadlinesOf(g.Question.Rules)
	// A headline that this matchup never counts may yet be counted along the curve.
	events := slices.DeleteFunc(append([]string{h.Hit, h.Fumble, h.Critical}, g.Result.Events...), func(event string) bool { return event == "" })
	return append(h.Rates(events, 3), "a.damage")
}

// GlanceAlong moves a glance's matchup along the main stat, for side "a" or for "both".
func (l *Lab) GlanceAlong(ctx context.Context, g *Glance, side string) (*Grid, error) {
	stat, values := space.MainStat(g.around.Rules)
	return l.lab.Grid(ctx, stat, g.around, []Axis{space.Along(side, stat, space.Thin(values, space.Points(glancePoints, g.slow)))})
}

// GlanceParty gives the quick parts of a Party: its Base, with the course of the
// fight, the Roles in the glance itself, and the Numbers of b's commonest fighter.
// It returns nil for a matchup with no teams.
func (l *Lab) GlanceParty(ctx context.Context, g *Glance) (_ *Party, err error) {
	if !g.Result.Matchup.HasTeams() {
		return nil, nil
	}
	p := &Party{Roles: [2][]fact.Role{party.Roles(g.Result, engine.A), party.Roles(g.Result, engine.B)}}
	q := g.around
	q.Course = true
	if p.Base, err = l.lab.Duel(ctx, q); err != nil {
		return nil, err
	}
	e := party.Encounter{Request: g.around, Matchup: g.Result.Matchup}
	o := e.Counted()[0]
	axis := e.Counts(o)
	if g.Result.Tactics != nil {
		axis.Steps = space.Thin(axis.Steps, space.Points(glancePoints, true))
	}
	if len(axis.Steps) > 1 {
		grid, err := l.lab.Grid(ctx, "foes", g.around, []Axis{axis})
		if err != nil {
			return nil, err
		}
		p.Numbers = []Foes{{party.Numbers(grid, o), grid}}
	}
	return p, nil
}

// GlanceWeapons plays a glance's matchup with each weapon against each. It
// returns nil for rules with fewer than two.
func (l *Lab) GlanceWeapons(ctx context.Context, g *Glance) (*Grid, error) {
	rules := g.around.Rules
	axes := space.WeaponAxes(rules)
	if axes == nil {
		return nil, nil
	}
	if most := space.Points(glanceWeapons, g.slow); len(rules.Weapons) > most {
		l.lab.Warn("weapons", "the weapon grid covers only the first %d of %d weapons; simulate sweep can cover them all.", most, len(rules.Weapons))
		for i := range axes {
			axes[i].Steps = axes[i].Steps[:most]
		}
	}
	return l.lab.Grid(ctx, "weapons", g.around, axes)
}

// Over returns settings that give the glance's matchup even when they are laid
// over some others, none of which is under both.
func (g *Glance) Over(others []configs.Setting) []configs.Setting {
	var undone []configs.Setting
	for _, s := range others {
		undone = append(undone, restoring(g.Result.Matchup, s.Path)...)
	}
	return space.Override(undone, g.Question.Set...)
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
