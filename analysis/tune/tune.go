// Package tune holds results to targets, and finds the settings that best meet them.
//
// Candidates are ranked by branch and bound: one is dropped at the first matchup
// that shows, even at the kind end of its intervals, that it cannot be among the
// best. Where matchups are sampled, the rest are halved while their duels grow,
// and the finalists are measured again on fresh seeds.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// Limits of a search.
const (
	// MaxCandidates is the most that are all tried. A larger space is searched in part.
	MaxCandidates = 20_000
	maxSpace      = 1e15
	maxAcross     = 2_000
)

// Search is what to tune, and for what.
type Search struct {
	Settings []space.Axis
	Across   []space.Axis // the matchups in which the targets must hold
	Targets  []configs.Target
	Top      int // how many to return; 0 is 10
}

// Parse reads targets, and the settings across which they must hold, as they are typed.
func Parse(rules *variants.RuleSet, searched []space.Axis, targets, across []string, beside ...configs.Setting) (Search, error) {
	s := Search{Settings: searched}
	var problems []error
	for _, text := range targets {
		t, err := configs.ParseTarget(text)
		problems = append(problems, err)
		if err == nil {
			s.Targets = append(s.Targets, t)
		}
	}
	var settings []configs.Setting
	for _, text := range across {
		some, err := configs.ParseSettings(text)
		settings = append(settings, some...)
		problems = append(problems, err)
	}
	var unknown, misspelt error
	s.Targets, unknown = CheckTargets(rules, s.Targets)
	s.Across, misspelt = space.Axes(rules, settings, beside...)
	return s, errors.Join(append(problems, unknown, misspelt)...)
}

// Matchups returns how many a search would measure if it tried every candidate.
func (s Search) Matchups() float64 { return space.Size(s.Settings) * space.Size(s.Across) }

// sought returns the place of the target whose most or least is wanted, or -1.
func (s Search) sought() int {
	return slices.IndexFunc(s.Targets, func(t configs.Target) bool { return t.Seek != 0 })
}

// Tuning is the outcome of a search.
type Tuning struct {
	Question analysis.Question
	Search
	Present    fact.Candidate
	Candidates []fact.Candidate // the best first, no two with the same results
	Space      int64            // how many candidates there are
	Tried      int64            // fewer, if only part of the space was searched
	Refused    fact.Refused     // of those tried
}

// Run searches for the settings that best meet the targets. They are ranked
// by whether they meet them, then by the worst miss, then by any metric that is to
// be most or least, then by the least change.
func Run(ctx context.Context, l *analysis.Lab, q analysis.Question, s Search) (*Tuning, error) {
	switch {
	case len(s.Settings) == 0:
		return nil, errors.New("there is nothing to search: give a setting several values, as in a.hp=10..20")
	case len(s.Targets) == 0:
		return nil, errors.New("there is nothing to aim at: give a target, such as a.share=50% or a.win=max")
	case space.Size(s.Settings) > maxSpace:
		return nil, fmt.Errorf("these settings make %.2g candidates, and the limit is %.0g. Search fewer at a time",
			space.Size(s.Settings), maxSpace)
	case space.Size(s.Across) > maxAcross:
		return nil, fmt.Errorf("the targets would have to hold in %.0f matchups, and the limit is %d", space.Size(s.Across), maxAcross)
	}
	if err := space.DistinctPaths(q.Set, slices.Concat(s.Settings, s.Across)); err != nil {
		return nil, err
	}
	s.Top = cmp.Or(s.Top, 10)
	t := &Tuning{Question: q, Search: s, Space: int64(space.Size(s.Settings))}
	run, err := newSearcher(l, analysis.Ask(q), s)
	if err != nil {
		return nil, err
	}
	contenders, err := run.explore(ctx)
	if err != nil {
		return nil, err
	}
	t.Tried = int64(len(run.tried))
	finalists, err := run.narrow(ctx, contenders)
	if err != nil {
		return nil, err
	}
	// Finalists were chosen partly for their luck, so they are measured afresh.
	present := &entrant{index: presentRules}
	run.restart(q.Duels, "final")
	run.q.Screening = false
	run.q.Precision, run.keepsResults = q.Precision, len(finalists)*len(run.matchups) <= mostKept
	if err := run.measureFully(ctx, "finalists", append(slices.Clone(finalists), present)); err != nil {
		return nil, err
	}
	if len(run.refused) > 0 {
		first := slices.Min(slices.Collect(maps.Keys(run.refused)))
		t.Refused = fact.Refused{Count: len(run.refused), First: run.step(first).Label, Why: run.refused[first]}
	}
	if finalists = slices.DeleteFunc(finalists, func(e *entrant) bool { return e.refusal != nil }); len(finalists) == 0 {
		return nil, fmt.Errorf("the rules refuse every candidate that was tried, such as %s: %w", t.Refused.First, t.Refused.Why)
	}
	slices.SortFunc(finalists, compareEntrants)
	t.Present = run.candidate(present)
	for _, e := range finalists {
		t.Candidates = append(t.Candidates, run.addChanges(run.candidate(e), e, present))
	}
	return t, run.review(ctx, t.Candidates[0])
}

// review runs the usual checks on a question over the best candidate's matchups.
func (s *searcher) review(ctx context.Context, best fact.Candidate) error {
	var results []*analysis.Result
	q := s.q.With(best.Settings...)
	for i := range s.matchups {
		m, err := q.Rules.Resolve(q.With(s.matchups[i].Settings...).Set)
		if err != nil {
			return err
		}
		results = append(results, &analysis.Result{Matchup: m, Events: q.Rules.Events})
	}
	if q.Rules.OpenEvents {
		r, err := s.lab.Measure(ctx, q.With(s.matchups[0].Settings...), analysis.Unwatched)
		if err != nil {
			return err
		}
		results = append(results, r)
	}
	return s.lab.Review(q.Question, q.Set, results...)
}

func (s *searcher) candidate(e *entrant) fact.Candidate {
	c := fact.Candidate{Step: s.step(e.index), Miss: e.likely.miss}
	for n, target := range s.Targets {
		v := worst(target, s.Across, len(e.scores), func(i int) (*estimate.Estimate, int64) {
			return e.scores[i].values[n], e.scores[i].duels
		})
		c.Standing = max(c.Standing, v.Standing)
		c.Verdicts = append(c.Verdicts, v)
	}
	miss := func(v fact.Verdict) float64 { return s.missOf(slices.Index(s.Targets, v.Target), v.Value, 0) }
	slices.SortStableFunc(c.Verdicts, func(x, y fact.Verdict) int {
		return cmp.Or(cmp.Compare(y.Standing, x.Standing), cmp.Compare(miss(y), miss(x)))
	})
	for _, score := range e.scores {
		c.Duels, c.Unfinished = max(c.Duels, score.duels), c.Unfinished.And(score.unfinished)
		c.Plays = c.Plays.And(score.play)
	}
	for _, equivalent := range e.equivalents {
		c.Same = append(c.Same, s.step(equivalent))
	}
	if len(e.equivalents) > 0 {
		c.Leeway = leeway(s.Settings, e.index, e.equivalents)
	}
	return c
}

// Plays covers the present rules and the candidates that are shown.
func (t *Tuning) Plays() fact.Plays {
	all := t.Present.Plays
	for _, c := range t.Candidates {
		all = all.And(c.Plays...)
	}
	return all
}

// Unfinished covers the present rules and the candidates that are shown.
func (t *Tuning) Unfinished() fact.Unfinished {
	u := t.Present.Unfinished
	for _, c := range t.Candidates {
		u = u.And(c.Unfinished)
	}
	return u
}
