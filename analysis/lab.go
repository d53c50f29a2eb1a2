package analysis

import (
	"context"

	"riposte/analysis/internal/measure"
	"riposte/internal/estimate"
	"riposte/internal/fact"
)

type (
	// Question is what is asked, and how it is to be measured.
	Question = measure.Question
	// Progress hears how the work is going.
	Progress = measure.Progress
	// Estimate is a number with its 95% interval. An exact one has no width.
	Estimate = estimate.Estimate
	// Result is the answer for one matchup.
	Result = measure.Result
	// Share is one bar of a distribution.
	Share = measure.Share
	// Tactics is how two sides would choose their plans.
	Tactics = fact.Tactics
	// Plan is one choice open to a side.
	Plan = fact.Plan
)

// Lab runs questions on a pool of workers. Use one for one job: it keeps that
// job's warnings, its count of duels, and the matchups that it has solved.
type Lab struct{ lab *measure.Lab }

// NewLab returns a lab of so many workers, or one for each core if 0. progress may be nil.
func NewLab(workers int, progress Progress) *Lab { return &Lab{measure.NewLab(workers, progress)} }

// Played returns the number of duels played so far.
func (l *Lab) Played() int64 { return l.lab.Played() }

// Warnings returns what the designer should know about the answers so far.
func (l *Lab) Warnings() []string { return l.lab.Warnings() }

// Duel answers for one matchup.
func (l *Lab) Duel(ctx context.Context, q Question) (*Result, error) {
	return l.lab.Duel(ctx, measure.Ask(q))
}
