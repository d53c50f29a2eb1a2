package analysis

import (
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/engine"
)

// Summarise sums up a result that HasCosts.
func Summarise(r *Result) fact.EncounterSummary {
	t := fact.EncounterSummary{Draw: r.Metric("draw"), Unfinished: r.Metric("unfinished"), Rounds: r.Metric("rounds"), Fights: len(r.Matchup.Teams(engine.B))}
	for side := range t.Sides {
		o, s := metrics.Owner{Side: side}, &t.Sides[side]
		s.Fighters, s.HP = o.Strength(r.Matchup)
		s.Win, s.FallenAny, s.Fallen, s.HPLeft = r.Metric(o.Prefix()+"win"), Cost(r, o, metrics.FallenAny), Cost(r, o, metrics.FallenCount), Cost(r, o, metrics.HPLeftTotal)
	}
	return t
}
