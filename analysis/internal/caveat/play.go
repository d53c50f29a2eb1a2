package caveat

import (
	"context"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
)

// mostSolved is the matchups of a search that can be solved for best play, which takes seconds for each.
const mostSolved = 6

// UnderBestPlay tries advice that was found for fighters who follow their habits on those who play as well as
// can be. It is for a search with one target, over a few duels that can be solved, and otherwise gives nil.
func UnderBestPlay(ctx context.Context, lab *analysis.Lab, t *tune.Tuning, searched *analysis.Grid) *fact.BestPlay {
	best, target := t.Candidates[0], t.Targets[0]
	isUnfit := func(r *analysis.Result) bool {
		return r.Tactics != nil || !r.Matchup.IsDuel() || !r.Matchup.Decides() || r.Matchup.NeedsTactics()
	}
	setsPlay := func(s configs.Setting) bool { return strings.HasSuffix(s.Path, ".play") }
	if len(t.Targets) > 1 || target.Seek != 0 || best.Standing != fact.Met || best.Duels > 0 || len(searched.Cells) > mostSolved ||
		slices.ContainsFunc(searched.Cells, isUnfit) ||
		slices.ContainsFunc(slices.Concat(t.Question.Set, best.Settings, space.SettingsOf(t.Across)), setsPlay) {
		return nil
	}
	f, rival := &fact.BestPlay{Metric: metrics.Parse(t.Question.Rules, target.Metric), Aim: target.Aim}, t.Present
	if fact.Conclude(t.Present, best).Keep && target.Aim {
		if len(t.Candidates) < 2 {
			return nil
		}
		rival, f.Rival = t.Candidates[1], t.Candidates[1].Settings
	}
	q := analysis.Ask(t.Question).With(space.Setting("a.play", "best"), space.Setting("b.play", "best"))
	q.Method, q.Show, q.Duels, q.Precision = configs.Exact, []string{target.Metric}, 0, 0
	across := func(c fact.Candidate) (all []analysis.Request) {
		for i := range searched.Cells {
			all = append(all, q.With(c.Settings...).With(space.Combine(t.Across, i).Settings...))
		}
		return all
	}
	// The rival's worst matchup by habit is likely to be enough to show that it is still behind.
	requests := across(best)
	if target.Aim {
		requests = append(requests, q.With(rival.Settings...).With(rival.Verdicts[0].Matchup.Settings...))
	}
	results, err := lab.MeasureAll(ctx, "best play", requests)
	if err != nil {
		return nil
	}
	at, value := farthest(target, results[:len(searched.Cells)])
	f.Value, f.At = value, fact.Region{Axes: t.Across, Cells: []int{at}}
	if value == nil {
		return nil
	} else if !target.Aim {
		f.Holds = miss(target, value) <= estimate.Tie
		return f
	}
	isBehind := func() bool { return f.Other != nil && miss(target, f.Other) >= miss(target, value)-estimate.Tie }
	if _, f.Other = farthest(target, results[len(searched.Cells):]); !isBehind() {
		if results, err = lab.MeasureAll(ctx, "best play", across(rival)); err != nil {
			return nil
		} else if _, f.Other = farthest(target, results); f.Other == nil {
			return nil
		}
	}
	f.Holds = isBehind()
	return f
}

// farthest returns the result that misses a target by most.
func farthest(t configs.Target, results []*analysis.Result) (at int, value *estimate.Estimate) {
	for i, r := range results {
		if e := r.Metric(t.Metric); e != nil && (value == nil || miss(t, e) > miss(t, value)) {
			at, value = i, e
		}
	}
	return at, value
}
