package fact

import "riposte/analysis/estimate"

// ManyFights is the share past which an answer says that fights did not end, or had no winner.
const ManyFights = 0.01

// Unfinished is how the limit on rounds bears on the matchups behind an answer.
type Unfinished struct {
	Matchups, Touched int                // all of them; those with many fights unfinished
	Worst             *estimate.Estimate // the largest share, of those touched
	Limit             string             // on rounds, in that matchup
}

// UnfinishedIn is for one matchup, in which a share of the fights reached a limit.
func UnfinishedIn(share *estimate.Estimate, limit string) Unfinished {
	if share.Value <= ManyFights {
		return Unfinished{Matchups: 1}
	}
	return Unfinished{Matchups: 1, Touched: 1, Worst: share, Limit: limit}
}

// And is for two lots of matchups together.
func (u Unfinished) And(other Unfinished) Unfinished {
	u.Matchups, u.Touched = u.Matchups+other.Matchups, u.Touched+other.Touched
	if other.Worst != nil && (u.Worst == nil || other.Worst.Value > u.Worst.Value) {
		u.Worst, u.Limit = other.Worst, other.Limit
	}
	return u
}
