package wording

import (
	"fmt"
	"strings"

	"riposte/analysis/fact"
	"riposte/analysis/space"
)

// Summary says what one line of a grid shows.
func (v About) Summary(s fact.Summary) string {
	// Whose setting it is goes without saying after the first time.
	said := false
	place := func(label string) string {
		if len(s.Axis.Steps) > 0 {
			defer func() { said = true }()
			return v.at(s.Axis, label, said)
		}
		at := s.Given
		for i := 0; at.Cells == nil; i++ {
			if space.Combine(at.Axes, i).Label == label {
				at.Cells = []int{i}
			}
		}
		return strings.TrimSpace(v.where(at))
	}
	text := v.Measure(s.Metric) + " " + trendAt(s.Trend, place)
	if given := v.where(s.Given); given != "" {
		text = given[1:] + ", " + text
	}
	if p := s.Plateau; p != nil {
		_, from, _ := strings.Cut(place(p.From), " ")
		text += "; going above " + from + " buys nothing"
		if p.NearlyFrom != "" {
			text += ", and above " + p.NearlyFrom + " under half a point"
		}
		if p.To != "" {
			text += ", as far as " + p.To
		}
	}
	return Capital(text) + "."
}

// trend completes a sentence whose subject is the metric. prefix goes before the name of each place.
func trend(t fact.Trend, prefix string) string {
	return trendAt(t, func(label string) string { return "at " + prefix + label })
}

// trendAt is trend with places worded by the caller, each with its preposition.
func trendAt(t fact.Trend, place func(label string) string) string {
	var at []string
	for _, p := range t.Points {
		at = append(at, strings.TrimSpace(p.Value.Brief()+" "+place(p.At)))
	}
	level := t.Level.Brief() + either(len(at) > 0, ", except "+List(at, "and"), "")
	switch t.Shape {
	case fact.Single:
		return "is " + level
	case fact.Flat:
		return "is a flat " + level
	case fact.NearlyFlat:
		return "stays at about " + level
	case fact.Noisy:
		return "shows no change beyond noise from about " + level
	case fact.Few:
		return "is " + List(at, "and")
	case fact.Unordered:
		return fmt.Sprintf("runs from %s to %s", at[0], at[1])
	case fact.Peak:
		return fmt.Sprintf("goes from %s to a peak of %s, then %s", at[0], at[1], at[2])
	case fact.Dip:
		return fmt.Sprintf("goes from %s down to %s, then %s", at[0], at[1], at[2])
	case fact.Rising:
		return fmt.Sprintf("rises from %s to %s", at[0], at[1])
	case fact.Falling:
		return fmt.Sprintf("falls from %s to %s", at[0], at[1])
	}
	return "has no value"
}
