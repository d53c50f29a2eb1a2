package answer

import (
	"errors"
	"math"
	"slices"
	"strings"

	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// Layout is a section's matchups under one rule set, before they are measured.
type Layout struct {
	Rules *variants.RuleSet
	Axes  []space.Axis
}

// Claim is a claim that has been checked against its section, ready to judge.
type Claim struct {
	configs.Claim
	metric          *metrics.Metric
	where, of, than selector
}

// A selector picks matchups: those of a rule set, and those at some places on some axes.
type selector struct {
	rules  *variants.RuleSet
	places map[string][]string // labels, by the name of the axis
}

// Prepare checks that a claim can be judged on a section's matchups.
func Prepare(c configs.Claim, layouts []Layout) (Claim, error) {
	claim := Claim{Claim: c}
	var errs [3]error
	claim.where, errs[0] = pick(c.Where, c.At, layouts)
	claim.of, errs[1] = pick(c.Of, c.At, layouts)
	claim.than, errs[2] = pick(c.Than, c.At, layouts)
	if err := errors.Join(errs[:]...); err != nil {
		return claim, err
	}
	for _, l := range layouts {
		if !claim.concerns(l.Rules) {
			continue
		}
		names, err := metrics.Check(l.Rules, []configs.Word{{Text: c.Metric, At: c.At}})
		if err != nil {
			return claim, err
		}
		claim.Metric, claim.metric = names[0], metrics.Parse(l.Rules, names[0])
	}
	if claim.metric == nil {
		return claim, c.At.Errorf("the claim %q is about no rule set: it names two that exclude each other", c.Text)
	}
	if b := c.Bound; claim.metric.Form == metrics.OfFights && (b.Low > 1 || b.High > 1 && !math.IsInf(b.High, 1) || c.Margin >= 1) {
		return claim, c.At.Errorf("%s is a share, so it cannot pass 100%%. Write percentages with %%", claim.Metric)
	}
	var tables []Table
	for _, l := range layouts {
		tables = append(tables, Table{Axes: l.Axes})
	}
	_, err := claim.cases(layouts, tables)
	return claim, err
}

// concerns reports that a claim needs its metric under a rule set.
func (c Claim) concerns(rules *variants.RuleSet) bool {
	admits := func(s selector) bool { return s.rules == nil || s.rules == rules }
	return admits(c.where) && (admits(c.of) || admits(c.than))
}

// Shows returns the metric that a claim needs measured under a rule set, or "".
func (c Claim) Shows(rules *variants.RuleSet) string {
	if c.concerns(rules) {
		return c.Metric
	}
	return ""
}

// pick reads the name of a rule set or a draft, or varied settings.
func pick(text string, at configs.Place, layouts []Layout) (selector, error) {
	s := selector{places: map[string][]string{}}
	if text == "" {
		return s, nil
	}
	var known []string
	for _, l := range layouts {
		for _, axis := range l.Axes {
			for i, step := range axis.Steps {
				if axis.Name != space.DraftAxis {
					known = append(known, axis.Describe(i))
					continue
				}
				known = append(known, step.Label)
				if configs.Fold(step.Label) == configs.Fold(text) {
					s.places[axis.Name] = []string{step.Label}
					return s, nil
				}
			}
		}
	}
	for _, l := range layouts {
		known = append(known, l.Rules.Name)
		if _, found := configs.Find(text, []string{l.Rules.Name, l.Rules.Name + ".star", l.Rules.Ref}); found {
			s.rules = l.Rules
			return s, nil
		}
	}
	unknown := at.Errorf("%q is not one of this section's rule sets, drafts or varied values. %s",
		text, configs.Suggest(text, slices.Compact(known)))
	settings, err := configs.ParseSettings(text)
	if err != nil {
		return s, unknown
	}
	for _, setting := range settings {
		found := false
		for _, l := range layouts {
			wanted, err := space.NewAxis(l.Rules, setting)
			i := slices.IndexFunc(l.Axes, func(a space.Axis) bool { return a.Name == wanted.Name })
			if err != nil || i < 0 {
				continue
			}
			for _, step := range wanted.Steps {
				if l.Axes[i].Find(step.Label) >= 0 {
					s.places[wanted.Name] = append(s.places[wanted.Name], step.Label)
					found = true
				} else if len(layouts) == 1 && !strings.Contains(setting.Value, "..") {
					return s, unknown
				}
			}
		}
		if !found {
			return s, unknown
		}
	}
	return s, nil
}

// narrow keeps the part of a table that a selector picks. It keeps every axis. ok is false if nothing is left.
func (s selector) narrow(rules *variants.RuleSet, t Table) (_ Table, ok bool) {
	if s.rules != nil && s.rules != rules {
		return t, false
	}
	kept := Table{Option: t.Option, Axes: slices.Clone(t.Axes)}
	picks := func(axis space.Axis, step space.Step) bool {
		labels, named := s.places[axis.Name]
		return !named || slices.Contains(labels, step.Label)
	}
	for a, axis := range t.Axes {
		kept.Axes[a].Steps = slices.DeleteFunc(slices.Clone(axis.Steps), func(step space.Step) bool { return !picks(axis, step) })
	}
cells:
	for i, e := range t.Values {
		for a, place := range space.Places(t.Axes, i) {
			if !picks(t.Axes[a], t.Axes[a].Steps[place]) {
				continue cells
			}
		}
		kept.Values = append(kept.Values, e)
	}
	return kept, space.Size(kept.Axes) > 0
}

// option narrows a table to one side of a comparison, and moves what was picked from its axes to its name.
func (s selector) option(rules *variants.RuleSet, t Table) (_ Table, ok bool) {
	t, ok = s.narrow(rules, t)
	if !ok {
		return t, false
	}
	if s.rules != nil {
		t.Option.Rules = rules.Name
	}
	for a, axis := range slices.Backward(t.Axes) {
		if _, named := s.places[axis.Name]; !named || len(axis.Steps) > 1 {
			continue
		}
		t = t.Slice(a, 0)
		if axis.Name == space.DraftAxis {
			t.Option.Draft = axis.Steps[0].Label
		} else {
			t.Option.Settings = fact.Region{Axes: append([]space.Axis{axis}, t.Option.Settings.Axes...), Cells: []int{0}}
		}
	}
	return t, true
}

// A claimCase is what one check is made on: a table and, for a comparison, the one that it is set against.
type claimCase struct {
	rules    string
	of, than Table
	along    int
}

// cases pairs off the tables that a claim is about. They need have no values yet.
func (c Claim) cases(layouts []Layout, tables []Table) ([]claimCase, error) {
	var claimCases []claimCase
	for i, l := range layouts {
		t, ok := c.where.narrow(l.Rules, tables[i])
		if ok {
			t, ok = c.of.option(l.Rules, t)
		}
		if !ok {
			continue
		}
		tr := claimCase{of: t}
		if len(layouts) > 1 && c.of.rules == nil {
			tr.rules = l.Rules.Name
		}
		switch c.Relation {
		case configs.Higher, configs.Lower, configs.Same:
			other := i
			if c.than.rules != nil {
				other = slices.IndexFunc(layouts, func(l Layout) bool { return l.Rules == c.than.rules })
			}
			tr.than, ok = c.where.narrow(layouts[other].Rules, tables[other])
			if ok {
				tr.than, ok = c.than.option(layouts[other].Rules, tr.than)
			}
			if !ok || !t.Matches(tr.than) || (c.of.rules == nil) != (c.than.rules == nil) {
				return nil, c.At.Errorf("%q and %q cannot be compared: "+
					"name two rule sets with the same varied values, two drafts, or two values of one varied setting", c.Of, c.Than)
			}
			if configs.Fold(c.Of) == configs.Fold(c.Than) {
				return nil, c.At.Errorf("the claim compares %q with itself", c.Of)
			}
		case configs.Flat, configs.Rises, configs.Falls:
			var err error
			if tr.along, err = c.axis(t.Axes); err != nil {
				return nil, err
			}
		}
		claimCases = append(claimCases, tr)
	}
	if len(claimCases) == 0 {
		return nil, c.At.Errorf("the claim %q is about none of this section's matchups", c.Text)
	}
	return claimCases, nil
}

// axis finds the one that a trend runs along.
func (c Claim) axis(axes []space.Axis) (int, error) {
	var fit []int
	var names []string
	for a, axis := range axes {
		if len(axis.Steps) > 1 && (c.Relation == configs.Flat || axis.IsScale()) && (axis.Name != space.DraftAxis || len(axes) == 1) {
			fit = append(fit, a)
			names = append(names, axis.Name)
		}
	}
	switch name, found := configs.Find(c.Along, names); {
	case len(fit) == 0:
		return 0, c.At.Errorf("the claim %q needs a setting that varies over rising numbers, such as vary: {a.hp: 10..20}", c.Text)
	case c.Along != "" && found:
		return fit[slices.Index(names, name)], nil
	case c.Along != "":
		return 0, c.At.Errorf("%s is not a setting that this claim can run along. %s", c.Along, configs.Suggest(c.Along, names))
	case len(fit) > 1:
		return 0, c.At.Errorf("several settings vary, so say which the claim is about, "+
			"as in \"%s rises with %s\" or \"%[1]s is flat along %[2]s\"", c.Metric, names[0])
	}
	return fit[0], nil
}
