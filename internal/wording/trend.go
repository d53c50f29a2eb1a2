package wording

import (
	"fmt"

	"riposte/internal/fact"
)

// Summary says what one line of a grid shows.
func Summary(s fact.Summary) string {
	text := fmt.Sprintf("%s (%s) %s.", s.Metric.Name, Metric(s.Metric), trend(s.Trend, ""))
	if s.Given != "" {
		text = "With " + s.Given + ", " + text
	}
	if p := s.Plateau; p != nil {
		text += " Going above " + p.From + " buys nothing"
		if p.NearlyFrom != "" {
			text += ", and above " + p.NearlyFrom + " under half a point"
		}
		if p.To != "" {
			text += ", as far as " + p.To
		}
		text += "."
	}
	return text
}

// trend completes a sentence whose subject is the metric. prefix goes before the name of each place.
func trend(t fact.Trend, prefix string) string {
	var at []string
	for _, p := range t.Points {
		at = append(at, p.Value.Brief()+" at "+prefix+p.At)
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
