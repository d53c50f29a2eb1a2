package analysis

import (
	"context"

	"riposte/analysis/internal/search"
	"riposte/internal/fact"
	"riposte/variants"
)

// MaxCandidates is the most that a search tries all of. A larger space is searched in part.
const MaxCandidates = search.MaxCandidates

type (
	// Search is what to tune, and for what.
	Search = search.Search
	// Tuning is the outcome of a search.
	Tuning = search.Tuning
	// Candidate is one choice of the searched settings.
	Candidate = fact.Candidate
	// Verdict is how a target stands in its worst matchup.
	Verdict = fact.Verdict
	// Standing is whether a target holds. The later is the worse.
	Standing = fact.Standing
)

// The standings.
const (
	Met      = fact.Met
	TooClose = fact.TooClose // a bound lies inside the interval
	Failed   = fact.Failed
)

// ParseSearch reads targets, and the settings across which they must hold, as they are typed.
func ParseSearch(rules *variants.RuleSet, searched []Axis, targets, across []string) (Search, error) {
	return search.Parse(rules, searched, targets, across)
}

// ParseSearchFor is ParseSearch among a question's settings, whose teams and plans say what "all" stands for.
func ParseSearchFor(q Question, searched []Axis, targets, across []string) (Search, error) {
	return search.Parse(q.Rules, searched, targets, across, q.Set...)
}

// Tune searches for the settings that best meet the targets. They are ranked
// by whether they meet them, then by the worst miss, then by the least change.
func (l *Lab) Tune(ctx context.Context, q Question, s Search) (*Tuning, error) {
	return search.Tune(ctx, l.lab, q, s)
}
