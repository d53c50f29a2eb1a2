package analysis

import (
	"slices"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
)

// Ends says how a matchup's fights end.
func Ends(r *Result) fact.Ends {
	r = Surest(r)
	e := fact.Ends{
		Win: r.Metric("a.win"), Loss: r.Metric("b.win"), Draw: r.Metric("draw"), Unfinished: r.Metric("unfinished"), Limit: r.roundLimit,
		Endings: HowItEnds(r).Endings,
	}
	if r.catalog.Rules().HasPayoff() {
		e.Score = r.Metric(metrics.ScoreName)
	}
	return e
}

// NoWinnerIn says which fights the shares of the wins in some results leave out, if that is many.
func NoWinnerIn(results ...*Result) (p fact.Partial) {
	for _, r := range results {
		e := Ends(r)
		none := &estimate.Estimate{
			Value: e.Draw.Value + e.Unfinished.Value, Low: e.Draw.Low + e.Unfinished.Low,
			High: min(1, e.Draw.High+e.Unfinished.High), Percent: true,
		}
		if none.Value <= fact.ManyFights || Surest(r).Metric("a.share") == nil {
			continue
		}
		p.Draws, p.Unfinished = p.Draws || e.Draw.Value > fact.ManyFights/2, p.Unfinished || e.Unfinished.Value > fact.ManyFights/2
		if p.Share == nil || none.Value > p.Share.Value {
			p.Kind, p.Share, p.Several = fact.NoWinner, none, len(results) > 1
		}
	}
	return p
}

func isCutOff(r *Result) bool { return Surest(r).Metric("unfinished").Value > fact.ManyFights }

func isCountForAFight(m *metrics.Metric) bool {
	return m.Quantity == metrics.Event && m.Form != metrics.PerAttack
}

// PartialIn says what a metric misses in some results, once [Grid.Quotable] has been heeded.
func PartialIn(m *metrics.Metric, results ...*Result) fact.Partial {
	switch {
	case m.Quantity == metrics.Share:
		return NoWinnerIn(results...)
	case m.Form != metrics.PerFight && !isCountForAFight(m) || !slices.ContainsFunc(results, isCutOff):
		return fact.Partial{}
	case isCountForAFight(m) && slices.ContainsFunc(results, func(r *Result) bool { return !isCutOff(r) }):
		return fact.Partial{Kind: fact.LeftOut}
	}
	return fact.Partial{Kind: fact.CutOff}
}

// Quotable returns the surest value of a metric in each cell. An event's count for a fight is nil where many are
// unfinished, since it then measures the limit on rounds; unless that would leave none.
func (g *Grid) Quotable(metric string) []*estimate.Estimate {
	played := Played(g.Cells)
	skips := PartialIn(played[0].catalog.Get(metric), played...).Kind == fact.LeftOut
	values := make([]*estimate.Estimate, len(g.Cells))
	for i, r := range g.Cells {
		if !r.IsRefused && !(skips && isCutOff(r)) {
			values[i] = Surest(r).Metric(metric)
		}
	}
	return values
}
