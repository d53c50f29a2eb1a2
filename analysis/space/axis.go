// Package space turns settings with several values into axes, and numbers the
// combinations of axes, so that a sweep or a search can name a matchup by one
// integer without listing them all. It measures nothing.
package space

import (
	"cmp"
	"errors"
	"math"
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

// JoinAdvice is that of configs, for an axis where one value was wanted.
func (a Axis) JoinAdvice() string {
	var labels []string
	for _, step := range a.Steps {
		labels = append(labels, step.Label)
	}
	return configs.JoinAdvice(a.Name, labels...)
}

// Step is one place on an axis.
type Step struct {
	Label    string
	Settings []configs.Setting
	Values   []variants.Value // one for each setting
}

// Axes makes an axis of each setting, even of one with a single value. The
// settings beside them say how long a plan is, for "all".
func Axes(rules *variants.RuleSet, settings []configs.Setting, beside ...configs.Setting) ([]Axis, error) {
	var axes []Axis
	var problems []error
	for _, s := range settings {
		if axis, err := NewAxis(rules, s, slices.Concat(beside, settings)...); err != nil {
			problems = append(problems, err)
		} else {
			axes = append(axes, axis)
		}
	}
	return axes, errors.Join(append(problems, DistinctPaths(nil, axes))...)
}

// NewAxis spells out the values of one setting, among any others.
func NewAxis(rules *variants.RuleSet, s configs.Setting, beside ...configs.Setting) (Axis, error) {
	spelled, err := rules.Expand(s, beside)
	if err != nil {
		return Axis{}, err
	}
	var axis Axis
	seen := map[string]bool{}
	for _, settings := range spelled.Steps {
		step, err := NewStep(rules, settings)
		if err != nil {
			return axis, err
		}
		if seen[step.Label] {
			return axis, s.At.Errorf("%s has the value %s twice", s.Path, step.Label)
		}
		seen[step.Label] = true
		axis.Steps = append(axis.Steps, step)
	}
	var paths []string
	for _, s := range axis.Steps[0].Settings {
		paths = append(paths, s.Path)
	}
	axis.Name = strings.Join(paths, "/")
	return axis, nil
}

// NewStep checks settings that each have one value.
func NewStep(rules *variants.RuleSet, settings []configs.Setting) (Step, error) {
	var step Step
	var problems []error
	for _, s := range settings {
		s, v, err := rules.Check(s)
		step.Settings = append(step.Settings, s)
		step.Values = append(step.Values, v)
		problems = append(problems, err)
	}
	step.Label = strings.Join(Labels(step.Values), "/")
	return step, errors.Join(problems...)
}

// Labels returns values as they are typed.
func Labels(values []variants.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.String()
	}
	return texts
}

// DistinctPaths refuses a path that is given twice, since one would be ignored.
func DistinctPaths(single []configs.Setting, axes []Axis) error {
	all := slices.Clone(single)
	for _, axis := range axes {
		if axis.Name != DraftAxis { // a draft is meant to replace what is set
			all = append(all, axis.Steps[0].Settings...)
		}
	}
	var problems []error
	seen := map[string]string{}
	for _, s := range all {
		if first, isSeen := seen[s.Path]; isSeen {
			cure := cmp.Or(configs.JoinAdvice(s.Path, first, s.Value), ". For several values, list them: "+s.Path+"=1,2")
			problems = append(problems, s.At.Errorf("%s is given twice%s", s.Path, cure))
		}
		seen[s.Path] = s.Value
	}
	return errors.Join(problems...)
}

// Size returns the number of combinations, as a float so that it cannot overflow.
func Size(axes []Axis) float64 {
	n := 1.0
	for _, axis := range axes {
		n *= float64(len(axis.Steps))
	}
	return n
}

// Places returns combination i's place on each axis. The last axis moves fastest.
func Places(axes []Axis, i int) []int {
	at := make([]int, len(axes))
	for a := len(axes) - 1; a >= 0; a-- {
		at[a], i = i%len(axes[a].Steps), i/len(axes[a].Steps)
	}
	return at
}

// Index is the inverse of Places.
func Index(axes []Axis, at []int) int {
	i := 0
	for a, axis := range axes {
		i = i*len(axis.Steps) + at[a]
	}
	return i
}

// Combine returns combination i as one step.
func Combine(axes []Axis, i int) Step {
	var all Step
	var parts []string
	for a, place := range Places(axes, i) {
		step := axes[a].Steps[place]
		all.Settings = append(all.Settings, step.Settings...)
		all.Values = append(all.Values, step.Values...)
		parts = append(parts, axes[a].Describe(place))
	}
	all.Label = strings.Join(parts, " ")
	return all
}

// Axes whose steps go by their labels and not by their settings.
const (
	DraftAxis   = "draft"
	MatchupAxis = "matchup"
)

// Describe names one of the axis's steps, as in "a.skill=60".
func (a Axis) Describe(step int) string {
	switch a.Name {
	case DraftAxis:
		return "“" + a.Steps[step].Label + "”"
	case MatchupAxis:
		return a.Steps[step].Label
	}
	settings := a.Steps[step].Settings
	if len(settings) > 1 && !strings.Contains(a.Name, "/") { // both sides, each by its own path
		return a.Name + "=" + a.Steps[step].Label
	}
	return Recite(settings)
}

// Find returns the place of the step that has a label, or -1.
func (a Axis) Find(label string) int {
	return slices.IndexFunc(a.Steps, func(s Step) bool { return s.Label == label })
}

// Recite writes settings for a sentence or a legend.
func Recite(settings []configs.Setting) string {
	words := make([]string, len(settings))
	for i, s := range settings {
		words[i] = s.String()
	}
	return strings.Join(words, " ")
}

// SettingsOf lists the settings of every step.
func SettingsOf(axes []Axis) []configs.Setting {
	var all []configs.Setting
	for _, axis := range axes {
		for _, step := range axis.Steps {
			all = append(all, step.Settings...)
		}
	}
	return all
}

// IsScale reports that an axis is of rising numbers, perhaps ending in none.
func (a Axis) IsScale() bool {
	last := math.Inf(-1)
	for _, step := range a.Steps {
		if a.Name == DraftAxis || len(step.Values) == 0 || step.Label != step.Values[0].String() {
			return false
		}
		if _, isNumber := step.Values[0].Number(); !isNumber && !step.Values[0].IsNone() || Magnitude(step.Values[0]) <= last {
			return false
		}
		last = Magnitude(step.Values[0])
	}
	return true
}
