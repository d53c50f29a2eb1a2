package analysis

import (
	"context"

	"riposte/analysis/internal/measure"
	"riposte/configs"
	"riposte/internal/shell"
	"riposte/internal/space"
	"riposte/variants"
)

type (
	// Axis is something that varies: a setting, several in step, or a study's drafts.
	Axis = space.Axis
	// Step is one place on an axis.
	Step = space.Step
	// Grid is a result for every combination of some axes.
	Grid = measure.Grid
	// Agreement is how well sampled figures match the exact ones beside them.
	Agreement = measure.Agreement
)

// Sweep answers for every combination of the axes.
func (l *Lab) Sweep(ctx context.Context, q Question, axes []Axis) (*Grid, error) {
	return l.lab.Sweep(ctx, measure.Ask(q), axes)
}

// Spread checks settings against a rule set, and sorts those with one value
// from those with several. It reports all their mistakes at once.
func Spread(rules *variants.RuleSet, settings []configs.Setting) (single []configs.Setting, axes []Axis, err error) {
	return space.Spread(rules, settings)
}

// MainStat returns the stat that the standard report varies, and its values:
// the first with a grid or, failing that, hit points from half to double.
func MainStat(rules *variants.RuleSet) (string, []variants.Value) { return space.MainStat(rules) }

// Spell writes settings as they would be typed in a shell.
func Spell(settings []configs.Setting) string { return shell.Spell(settings) }

// Quote makes text one word for a shell.
func Quote(text string) string { return shell.Quote(text) }
