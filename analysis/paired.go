package analysis

import (
	"context"

	"riposte/analysis/estimate"
	"riposte/analysis/internal/stats"
	"riposte/engine"
	"riposte/internal/portable"
)

// Dice says whose dice a sampled matchup throws.
type Dice int

const (
	// OwnDice are seeded by the matchup, so that results are independent.
	OwnDice Dice = iota
	// SameDice are thrown by every matchup of one Seed and Stream, fight by fight
	// and step by step. Subtract such results with [Result.Minus].
	SameDice
	// SameDiceIfFree leaves a fight with tables its own dice, since it is played
	// some ten times as fast from them. It suits a search for a level, not a change.
	SameDiceIfFree
)

// pairedSaving divides the default duels of a comparison on the same dice. Its
// differences are still surer than those of independent samples, unless the
// drafts have little in common.
const pairedSaving = 4

// Pair returns the request on which to measure some present rules and, by
// changing it, their drafts: they get the same dice and as many duels.
func (l *Lab) Pair(ctx context.Context, q Request) (Request, error) {
	q = q.Near()
	q.Dice = SameDice
	if q.Duels != 0 || q.Precision != 0 {
		return q, nil
	}
	duels, err := l.Affords(ctx, q)
	if err != nil {
		return q, err
	}
	q.pairedDuels = min(duels, max(2*engine.Groups, duels/pairedSaving))
	return q, nil
}

// isPaired reports that the trial throws the dice that others do.
func (t *trial) isPaired() bool {
	return t.Dice == SameDice || t.Dice == SameDiceIfFree && !t.HasTables()
}

// IsPaired reports that a result threw the dice that others do.
func (r *Result) IsPaired() bool { return r.paired != nil }

// SameFight reports that two results are known to be of one fight, whatever
// their settings: their tables are equal, or their rules and lineups are.
// It is false where that is not known, as for exact results of different settings.
func (r *Result) SameFight(other *Result) bool {
	return r.fight != "" && r.fight == other.fight || r.catalog == other.catalog && r.Matchup.Key() == other.Matchup.Key()
}

// Minus returns a metric's value less its value in another result, or nil if
// either has none. It is exactly 0 for the same fight. For results that threw
// the same dice, the interval is that of the paired difference.
func (r *Result) Minus(other *Result, metric string) *estimate.Estimate {
	x, y := r.Metric(metric), other.Metric(metric)
	d := x.Minus(y)
	switch {
	case d == nil || d.IsExact():
		return d
	case r.SameFight(other) && (d.Value == 0 || r.catalog.Get(metric).Fighter == ""): // tables need not know names
		return estimate.Exactly(0, d.Percent)
	case r.paired == nil || other.paired == nil || min(r.Duels, other.Duels) < engine.Groups:
		return d
	}
	ratio := func(r *Result) stats.Ratio {
		m, t := r.catalog.Get(metric), r.paired.tally
		return stats.Ratio{Over: byGroup(t, m.Over), Under: byGroup(t, m.Under), Fights: float64(r.Duels)}
	}
	reach := stats.PairedReach(ratio(r), ratio(other))
	return estimate.Widened(estimate.Around(d, reach), portable.Hypot(r.noise[metric], other.noise[metric]))
}
