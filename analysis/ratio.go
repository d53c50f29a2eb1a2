package analysis

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"riposte/analysis/estimate"
	"riposte/analysis/internal/stats"
	"riposte/analysis/metrics"
	"riposte/engine"
)

// estimate works a metric out from a measurement.
func (r *measurement) estimate(m *metrics.Metric) *estimate.Estimate {
	if m.Fighter != "" && !slices.Contains(metrics.Possible(r.matchup, m.Side), m.Owner()) {
		return leftOut(m)
	}
	over, under := r.tally.Total(m.Over...), r.tally.Total(m.Under...)
	if under == 0 {
		return nil
	}
	value := over / under
	percent := !m.IsAmount() && value <= 1+estimate.Tie
	if r.duels == 0 {
		return estimate.Exactly(value, percent)
	}
	e := &estimate.Estimate{Value: value, Percent: percent}
	if m.Quantity == metrics.Score && m.Form == metrics.OfFights { // it is counted in halves, which only narrow the interval
		over, under = over/2, under/2
	}
	if m.Form == metrics.OfFights {
		e.Low, e.High = stats.Wilson(over, under)
		return e
	}
	ratio := stats.Ratio{
		Over: byGroup(r.tally, m.Over), Under: byGroup(r.tally, m.Under), Fights: float64(r.duels), Share: !m.IsAmount(), Most: 1,
	}
	if m.Quantity == metrics.Score { // a payoff has no bounds
		nothing := stats.Ratio{Over: make([]float64, engine.Groups), Under: ratio.Under, Fights: ratio.Fights}
		return estimate.Around(e, stats.PairedReach(ratio, nothing))
	}
	if most := r.ceiling(m.Over[0]); most > 0 {
		// As a share of its ceiling, an amount gets an interval that leans the right way at both ends.
		ratio.Share = true
		floats.Scale(most, ratio.Under)
		low, high := ratio.Interval()
		e.Low, e.High = min(value, low*most), max(value, high*most)
		return e
	}
	switch kind := m.Over[0].Kind; {
	case m.Cost != "" && m.IsAmount():
		ratio.Most = max(1, r.stake(m))
	case kind == engine.Rounds:
		ratio.Least, ratio.Most = 1, float64(r.maxRounds)
	case kind == engine.Damage && m.IsAmount():
		for total := range r.tally {
			if total.Kind == engine.Blows && total.Side == m.Over[0].Side {
				ratio.Most = max(ratio.Most, float64(total.Size))
			}
		}
	}
	e.Low, e.High = ratio.Interval()
	if m.Over[0].Kind == engine.Rounds {
		e.High = min(e.High, ratio.Most)
	}
	return e
}

func byGroup(t engine.Tally, measures []engine.Measure) []float64 {
	sums := make([]float64, engine.Groups)
	for _, m := range measures {
		if totals := t[m]; totals != nil {
			floats.Add(sums, totals)
		}
	}
	return sums
}
