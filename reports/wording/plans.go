package wording

import (
	"fmt"
	"strings"

	"riposte/analysis/fact"
	"riposte/internal/numeral"
)

// Weight says how often to choose a plan.
func Weight(p fact.Plan) string {
	if !p.Score.IsExact() {
		return fmt.Sprintf("%.0f%%", 100*p.Weight) // found from sampled scores, so only rough
	}
	return (&numeral.Figure{Value: p.Weight, Low: p.Weight, High: p.Weight, Percent: true}).Brief()
}

// mix names the plans that are played. weight follows each that is not played always.
func mix(plans []fact.Plan, weight func(fact.Plan) string) []string {
	var names []string
	for _, p := range fact.Played(plans) {
		names = append(names, p.Name+either(p.Weight < 1, weight(p), ""))
	}
	return names
}

// Mix says what a side plays, for a table. It is "" if the side had no choice.
func Mix(t *fact.Tactics, side int) string {
	if t == nil || t.Paths[side] == "" {
		return ""
	}
	return strings.Join(mix(t.Plans[side], func(p fact.Plan) string { return " " + Weight(p) }), ", ")
}

// BestPlans has a sentence for each side that was left to choose.
func BestPlans(t *fact.Tactics) []string {
	var sentences []string
	for side := 0; t != nil && side < len(t.Paths); side++ {
		if t.Paths[side] != "" {
			names := mix(t.Plans[side], func(fact.Plan) string { return "" })
			sentences = append(sentences, fmt.Sprintf("Kept for the whole fight, the best %s is %s%s.",
				t.Paths[side], either(len(names) > 1, "a mix of ", ""), strings.Join(names, ", ")))
		}
	}
	return sentences
}

// PlansNote explains a table of plans.
func PlansNote(hasPayoff bool) string {
	return "A score is against the other side's plan: " +
		either(hasPayoff, "the mean payoff, which for b is negated", "a win is 100%, a draw or an unfinished fight 50%") +
		". This is the best fixed plan, kept for the whole fight, and not the best play from moment to moment."
}
