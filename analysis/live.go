package analysis

import (
	"cmp"
	"context"
	"slices"

	"riposte/configs"
	"riposte/engine"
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

	quick Question // for the matchups round this one
	slow  bool     // each of those costs far more than usual
}

// Glance solves a matchup where that is quick, and otherwise takes a small
// sample. It chooses the method itself.
func (l *Lab) Glance(ctx context.Context, q Question) (*Glance, error) {
	q.Method, q.Duels, q.Precision, q.quick = configs.Auto, 0, 0, true
	before := l.Played()
	r, err := l.Duel(ctx, q)
	if err != nil {
		return nil, err
	}
	g := &Glance{Question: q, Result: r, quick: q, slow: r.Tactics != nil || r.Duels > 0 && r.Duels < quickDuels}
	g.Question.Method, g.Question.Duels, g.Question.quick = r.Method(), r.Duels, false
	if r.Tactics != nil && l.Played() > before {
		// Some pairs of plans may have been solved and others sampled, which no command can ask for.
		g.Question.Method, g.Question.Duels = configs.Sample, cmp.Or(r.Duels, quickDuels)
		g.Result, err = l.Duel(ctx, g.Question)
	}
	return g, err
}

// Rates lists the metrics per attack that are worth a curve: a's hits, fumbles
// and criticals, made up to three with the rules' other events, then its damage.
func (g *Glance) Rates() []string {
	if !slices.Contains(g.Result.Events, engine.Attack) {
		return nil
	}
	rules := g.Question.Rules
	usual := []string{eventLike(rules, []string{"hit"}), eventLike(rules, fumbleWords), eventLike(rules, criticalWords)}
	var metrics []string
	for _, event := range append(usual, g.Result.Events...) {
		if event != "" && event != engine.Attack && len(metrics) < len(usual) && !slices.Contains(metrics, "a."+event) {
			metrics = append(metrics, "a."+event)
		}
	}
	return append(metrics, "a.damage")
}

// GlanceAlong moves a glance's matchup along the main stat, for side "a" or for "both".
func (l *Lab) GlanceAlong(ctx context.Context, g *Glance, side string) (*Grid, error) {
	stat, values := MainStat(g.quick.Rules)
	return l.sweep(ctx, stat, g.quick, []Axis{along(side, stat, thin(values, points(glancePoints, g.slow)))})
}

// GlanceWeapons plays a glance's matchup with each weapon against each. It
// returns nil for rules with fewer than two.
func (l *Lab) GlanceWeapons(ctx context.Context, g *Glance) (*Grid, error) {
	rules := g.quick.Rules
	axes := weaponAxes(rules)
	if axes == nil {
		return nil, nil
	}
	if most := points(glanceWeapons, g.slow); len(rules.Weapons) > most {
		l.warn("weapons", "the weapon grid covers only the first %d of %d weapons; simulate sweep can cover them all.", most, len(rules.Weapons))
		for i := range axes {
			axes[i].Steps = axes[i].Steps[:most]
		}
	}
	return l.sweep(ctx, "weapons", g.quick, axes)
}

// Matchups returns how many a search would measure if it tried every candidate.
func (s Search) Matchups() float64 { return size(s.Settings) * size(s.Across) }

// Over returns settings that give the glance's matchup even when they are laid
// over some others, none of which is under both.
func (g *Glance) Over(others []configs.Setting) []configs.Setting {
	var undone Question
	for _, s := range others {
		undone.Set = append(undone.Set, setting(s.Path, g.Result.Matchup.Value(s.Path)))
	}
	return undone.with(g.Question.Set...).Set
}
