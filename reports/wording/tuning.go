package wording

import (
	"fmt"
	"slices"

	"riposte/analysis/fact"
	"riposte/configs"
	"riposte/internal/numeral"
	"riposte/internal/shell"
)

// Conclusion leads up to the best candidate's settings.
func Conclusion(c fact.Conclusion) string {
	text := either(c.Keep, "The best of those is:", "Best:")
	if v := c.Sought; v != nil {
		text = fmt.Sprintf("The %s %s found%s is %s%s. %s", either(v.Target.Seek > 0, "most", "least"), v.Target.Metric,
			either(len(c.Best.Verdicts) > 1, " within the targets", ""), v.Value, either(v.Matchup.Label != "", ", in the worst matchup", ""), text)
	}
	switch c.Best.Standing {
	case fact.Failed:
		text = "No candidate meets the targets. " + Verdict(c.Best.Verdicts[0]) + " The nearest is:"
	case fact.TooClose:
		text = "The best candidate is too close to call. " + Verdict(c.Best.Verdicts[0]) + " It is:"
	}
	if c.Far != nil {
		text = "No candidate comes near the target. " + Verdict(*c.Far) + " The nearest is:"
	}
	return either(c.Keep, "Change nothing: the present rules do as well as any candidate. ", "") + text
}

// BestLabel names the best candidate, as a caption.
func BestLabel(best fact.Candidate) string {
	return either(best.Standing == fact.Failed, "No candidate meets the targets; the nearest is ", "Best candidate: ") + best.Label + "."
}

// Verdict gives a target's worst value, and what would settle a close call.
func Verdict(v fact.Verdict) string {
	text := fmt.Sprintf("%s: it is %s", v.Target, v.Value)
	if v.Matchup.Label != "" {
		text = fmt.Sprintf("%s: the worst is %s, with %s", v.Target, v.Value, v.Matchup.Label)
	}
	if v.Value == nil {
		return text + " (there is nothing to divide by)."
	}
	return text + "." + Unsettled(v)
}

// Unsettled says, after a space, why a target has no value or what would settle a close call. Otherwise it is "".
func Unsettled(v fact.Verdict) string {
	switch {
	case v.Value == nil:
		return " There is nothing to divide by."
	case v.Standing == fact.TooClose && v.Needs > 0:
		return fmt.Sprintf(" If that figure holds, about %s duels would settle it, or --method exact.", numeral.Thousands(v.Needs))
	case v.Standing == fact.TooClose:
		return " No likely number of duels would settle it; try --method exact."
	}
	return ""
}

// Standing says whether a candidate meets the targets. An aim is always met,
// which says nothing, so with only aims to meet it is "".
func Standing(c fact.Candidate, targets []configs.Target) string {
	switch {
	case c.Standing == fact.Failed:
		return "not met"
	case c.Standing == fact.TooClose:
		return c.Standing.String()
	case slices.ContainsFunc(targets, configs.Target.IsBound):
		return "met"
	}
	return ""
}

// Coverage says how much of its space a search tried, without a full stop.
func Coverage(tried, all int64) string {
	if tried < all {
		return fmt.Sprintf("Only part of the space was searched, so a better candidate may exist: %s of %s were tried",
			numeral.Thousands(tried), numeral.Thousands(all))
	}
	return fmt.Sprintf("All %s candidates were tried", numeral.Thousands(all))
}

// CoverageLabel is Coverage as a caption, with the effort spent on the finalists.
func CoverageLabel(tried, all int64, e fact.Effort) string {
	text := EffortLabel(e) + "." + either(e.IsExact(), "", " Candidates whose intervals overlap are in no sure order.")
	if tried < all {
		return fmt.Sprintf("%s Only %s of %s candidates were tried, so a better one may exist.",
			text, numeral.Thousands(tried), numeral.Thousands(all))
	}
	return text + " " + Coverage(tried, all) + "."
}

// Leeway completes "the same with".
func Leeway(l fact.Leeway) string {
	switch l.Extent {
	case fact.AnyTried:
		return "any " + l.Setting + " tried"
	case fact.AtLeast:
		return "any " + l.Setting + " of " + l.Values[0] + " or more"
	case fact.AtMost:
		return "any " + l.Setting + " of " + l.Values[0] + " or less"
	}
	return l.Setting + " of " + List(l.Values, "or")
}

// MirrorMatch says why assumptions are not ranked by who wins.
func MirrorMatch(m fact.MirrorMatch) string {
	return fmt.Sprintf("This is a mirror match: each assumption helps both sides alike, so %s stays at 50%% and hides every effect. "+
		"They are ranked by rounds instead. To see who gains, make the sides differ, as with %s.", m.Metric, shell.Quote(m.Remedy.String()))
}
