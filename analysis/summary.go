package analysis

import (
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/engine"
)

// Summarise sums up a result that HasCosts.
func Summarise(r *Result) fact.EncounterSummary {
	t := fact.EncounterSummary{
		Draw: r.Metric("draw"), Unfinished: r.Metric("unfinished"), Rounds: r.Metric("rounds"), Fights: len(r.Matchup.Teams(engine.B)),
	}
	t.HowItEnds = HowItEnds(r)
	for side := range t.Sides {
		o, s := metrics.Owner{Side: side}, &t.Sides[side]
		s.Fighters, s.HP = o.Strength(r.Matchup)
		s.Win = r.Metric(o.Prefix() + "win")
		s.FallenAny = Cost(r, o, metrics.FallenAny)
		s.Fallen = Cost(r, o, metrics.FallenCount)
		s.HPLeft = Cost(r, o, metrics.HPLeftTotal)
	}
	return t
}
