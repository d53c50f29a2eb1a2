package analysis

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"riposte/configs"
	"riposte/variants"
)

// Axis is something that varies: a setting, several in step, or a study's drafts.
type Axis struct {
	Name  string
	Steps []Step
}

// Step is one place on an axis.
type Step struct {
	Label    string
	Settings []configs.Setting
	Values   []variants.Value // one for each setting
}

// Spread checks settings against a rule set, and sorts those with one value
// from those with several. It reports all their mistakes at once.
func Spread(rules *variants.RuleSet, settings []configs.Setting) (single []configs.Setting, axes []Axis, err error) {
	all, err := axesOf(rules, settings)
	for _, axis := range all {
		if len(axis.Steps) == 1 {
			single = append(single, axis.Steps[0].Settings...)
		} else {
			axes = append(axes, axis)
		}
	}
	return single, axes, err
}

// axesOf makes an axis of each setting, even of one with a single value.
func axesOf(rules *variants.RuleSet, settings []configs.Setting) ([]Axis, error) {
	var axes []Axis
	var problems []error
	for _, s := range settings {
		if axis, err := newAxis(rules, s); err != nil {
			problems = append(problems, err)
		} else {
			axes = append(axes, axis)
		}
	}
	return axes, errors.Join(append(problems, distinctPaths(nil, axes))...)
}

func newAxis(rules *variants.RuleSet, s configs.Setting) (Axis, error) {
	spelled, err := s.Expand(func(path string) ([]string, error) {
		path, p, err := rules.Param(path, s.At)
		if err != nil {
			return nil, err
		}
		if len(p.All()) == 0 {
			return nil, s.At.Errorf("%s has no grid or choices for \"all\" to stand for. Give the values, as in %s=1..10", path, path)
		}
		return labels(p.All()), nil
	})
	if err != nil {
		return Axis{}, err
	}
	var axis Axis
	seen := map[string]bool{}
	for _, settings := range spelled.Steps {
		step, err := newStep(rules, settings)
		if err != nil {
			return axis, err
		}
		if seen[step.Label] {
			return axis, s.At.Errorf("%s has the value %s twice", s.Path, step.Label)
		}
		seen[step.Label], axis.Steps = true, append(axis.Steps, step)
	}
	var paths []string
	for _, s := range axis.Steps[0].Settings {
		paths = append(paths, s.Path)
	}
	axis.Name = strings.Join(paths, "/")
	return axis, nil
}

func newStep(rules *variants.RuleSet, settings []configs.Setting) (Step, error) {
	var step Step
	var problems []error
	for _, s := range settings {
		s, v, err := rules.Check(s)
		step.Settings, step.Values, problems = append(step.Settings, s), append(step.Values, v), append(problems, err)
	}
	step.Label = strings.Join(labels(step.Values), "/")
	return step, errors.Join(problems...)
}

// axisOf makes an axis that moves some paths together through some values.
func axisOf(name string, values []variants.Value, paths ...string) Axis {
	axis := Axis{Name: name}
	for _, v := range values {
		step := Step{Label: v.String()}
		for _, path := range paths {
			step.Settings, step.Values = append(step.Settings, setting(path, v)), append(step.Values, v)
		}
		axis.Steps = append(axis.Steps, step)
	}
	return axis
}

func labels(values []variants.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.String()
	}
	return texts
}

// distinctPaths refuses a path that is given twice, since one would be ignored.
func distinctPaths(single []configs.Setting, axes []Axis) error {
	all := slices.Clone(single)
	for _, axis := range axes {
		if axis.Name != draftAxis { // a draft is meant to replace what is set
			all = append(all, axis.Steps[0].Settings...)
		}
	}
	var problems []error
	seen := map[string]bool{}
	for _, s := range all {
		if seen[s.Path] {
			problems = append(problems, s.At.Errorf("%s is given twice. For several values, list them: %s=1,2", s.Path, s.Path))
		}
		seen[s.Path] = true
	}
	return errors.Join(problems...)
}

// size returns the number of combinations, as a float so that it cannot overflow.
func size(axes []Axis) float64 {
	n := 1.0
	for _, axis := range axes {
		n *= float64(len(axis.Steps))
	}
	return n
}

// places returns combination i's place on each axis. The last axis moves fastest.
func places(axes []Axis, i int) []int {
	at := make([]int, len(axes))
	for a := len(axes) - 1; a >= 0; a-- {
		at[a], i = i%len(axes[a].Steps), i/len(axes[a].Steps)
	}
	return at
}

func indexOf(axes []Axis, at []int) int {
	i := 0
	for a, axis := range axes {
		i = i*len(axis.Steps) + at[a]
	}
	return i
}

// combine returns combination i as one step.
func combine(axes []Axis, i int) Step {
	var all Step
	var parts []string
	for a, place := range places(axes, i) {
		step := axes[a].Steps[place]
		all.Settings, all.Values = append(all.Settings, step.Settings...), append(all.Values, step.Values...)
		parts = append(parts, axes[a].Describe(place))
	}
	all.Label = strings.Join(parts, " ")
	return all
}

// Axes whose steps go by their labels and not by their settings.
const (
	draftAxis   = "draft"
	matchupAxis = "matchup"
)

// Describe names one of the axis's steps, as in "a.skill=60".
func (a Axis) Describe(step int) string {
	switch a.Name {
	case draftAxis:
		return "“" + a.Steps[step].Label + "”"
	case matchupAxis:
		return a.Steps[step].Label
	}
	settings := a.Steps[step].Settings
	if len(settings) > 1 && !strings.Contains(a.Name, "/") { // both sides, each by its own path
		return a.Name + "=" + a.Steps[step].Label
	}
	return recite(settings)
}

// recite writes settings for a sentence or a legend.
func recite(settings []configs.Setting) string {
	words := make([]string, len(settings))
	for i, s := range settings {
		words[i] = s.String()
	}
	return strings.Join(words, " ")
}

// Spell writes settings as they would be typed in a shell.
func Spell(settings []configs.Setting) string {
	words := make([]string, len(settings))
	for i, s := range settings {
		words[i] = Quote(s.String())
	}
	return strings.Join(words, " ")
}

var harmless = regexp.MustCompile(`^[\pL\pN_.,:=+%/@-]+$`)

// Quote makes text one word for a shell.
func Quote(text string) string {
	if harmless.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
