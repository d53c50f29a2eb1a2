package analysis

import (
	"riposte/analysis/estimate"
	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/variants"
)

// Timeline is a side's strength round by round, from the start as round 0. A
// fight that is already over counts as it ended.
type Timeline struct{ Standing, HP []*estimate.Estimate }

// costNames lists the metrics that an encounter has without being asked: each
// side's costs, then each named fighter's metrics.
func costNames(rules *variants.RuleSet, events []string, matchups ...*variants.Matchup) []string {
	var sides, fighters []string
	seen := map[metrics.Owner]bool{}
	for side := range metrics.Sides {
		sides = append(sides, metrics.CostNames(rules, metrics.Owner{Side: side})...)
		for _, m := range matchups {
			for _, o := range metrics.Possible(m, side) {
				if !seen[o] {
					seen[o] = true
					fighters = append(fighters, metrics.FighterNames(rules, o, events)...)
				}
			}
		}
	}
	return append(sides, fighters...)
}

// ask works out what the engine must follow for a request's metrics.
func (l *Lab) ask(q Request, m *variants.Matchup) (ask engine.Ask) {
	if q.onlyWins {
		return ask
	}
	ask.Ends, ask.Timeline = q.Costs, q.Timeline && m.HasTeams()
	for _, metric := range l.Shown(q.Question) {
		ask.Ends = ask.Ends || metric.Quantity == metrics.Fallen || metric.Quantity == metrics.HPLeft
		if fighters, _ := metric.Owner().Strength(m); metric.Watch != nil && (fighters > 0 || metric.Owner().MayGrow(m)) {
			ask.Watches = append(ask.Watches, *metric.Watch)
		}
	}
	return ask
}

// hasCosts reports that a result gets every cost unasked: where there are named fighters to tell apart,
// or several on a side and no other metrics were asked for.
func hasCosts(q Request, m *variants.Matchup) bool {
	return q.Costs || m.HasTeams() || !m.IsDuel() && len(q.Show) == 0
}

// leftOut is a metric of a fighter that is not in the fight: it does nothing, and has no rates.
func leftOut(m *metrics.Metric) *estimate.Estimate {
	if m.Form == metrics.PerAttack {
		return nil
	}
	return estimate.Exactly(0, !m.IsAmount())
}

// ceiling returns the most that one fight can add to a total, or 0 if there is no such bound.
func (r *measurement) ceiling(total engine.Measure) float64 {
	most := r.atStart(total)
	if most > 0 && (metrics.Owner{Side: total.Side, Fighter: total.Fighter}).MayGrow(r.matchup) {
		return 0
	}
	return most
}

// atStart returns the fighters or the hit points that a total is out of, before any join.
func (r *measurement) atStart(total engine.Measure) float64 {
	switch total.Kind {
	case engine.Fallen, engine.Left, engine.StandingAfter:
		fighters, _ := metrics.Owner{Side: total.Side, Fighter: total.Fighter}.Strength(r.matchup)
		return float64(fighters)
	case engine.HPLeft, engine.HPAfter:
		_, hp := metrics.Owner{Side: total.Side, Fighter: total.Fighter}.Strength(r.matchup)
		return hp
	}
	return 0
}

// stake returns the hit points that a cost is about: the scale of a fight that never came up.
func (r *measurement) stake(m *metrics.Metric) float64 {
	o := m.Owner()
	if m.Quantity == metrics.Damage {
		o = metrics.Owner{Side: 1 - m.Side}
	}
	_, hp := o.Strength(r.matchup)
	return hp
}

// timeline follows a side until the last round that any fight reached, or that is kept.
func (r *measurement) timeline(side int) Timeline {
	last := 0
	for total := range r.tally {
		if total.Kind == engine.Length {
			last = max(last, min(total.Size, engine.TimelineRounds))
		}
	}
	line := func(kind engine.MeasureKind) []*estimate.Estimate {
		start := r.atStart(engine.Measure{Kind: kind, Side: side})
		for _, o := range metrics.Fielded(r.matchup, side) {
			if r.matchup.ArrivesLate(side, o.Fighter) {
				start -= r.atStart(engine.Measure{Kind: kind, Side: side, Fighter: o.Fighter})
			}
		}
		points := []*estimate.Estimate{estimate.Exactly(start, false)}
		for round := 1; round <= last; round++ {
			over := []engine.Measure{{Kind: kind, Side: side, Size: round}}
			points = append(points, r.estimate(&metrics.Metric{
				Form: metrics.PerFight, Over: over, Under: []engine.Measure{{Kind: engine.Fights}},
			}))
		}
		return points
	}
	return Timeline{line(engine.StandingAfter), line(engine.HPAfter)}
}

// Cost returns one of a side's or a fighter's costs, under whatever name the rules leave it.
func Cost(r *Result, o metrics.Owner, c metrics.Cost) *estimate.Estimate {
	return r.Metric(o.Name(r.catalog.Rules(), c))
}
