package tune

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

const (
	presentRules = -1   // the index of no change
	firstDuels   = 4096 // for each matchup, while every candidate is still in
	block        = 32   // candidates between updates of the cutoff, so that workers cannot affect it
)

// searcher ranks candidates by branch and bound: one is dropped at the first
// matchup that shows it cannot be among the best.
type searcher struct {
	Search
	lab      *analysis.Lab
	q        analysis.Request
	aimed    []*metrics.Metric // one for each target
	matchups []space.Step
	order    []int // of matchups, the most often decisive first
	present  []variants.Value
	tried    map[int]bool
	refused  map[int]error
	leans    [3]float64 // in intervals, for an optimistic, a likely and a pessimistic grade
	scores   *analysis.Memo[*outcome]

	keepsResults bool
}

// outcome is one matchup's value of each target's metric, and of those that tell candidates apart.
type outcome struct {
	values     []*estimate.Estimate
	duels      int64
	unfinished fact.Unfinished
	play       fact.Play
	result     *analysis.Result // only of a finalist
	// identity tells whether two samples are of one fight. It is seldom needed.
	identity func() (string, error)
}

func newSearcher(l *analysis.Lab, q analysis.Request, search Search) (*searcher, error) {
	s := &searcher{Search: search, lab: l, q: q, tried: map[int]bool{}, refused: map[int]error{}}
	s.q.Show, s.q.Precision, s.q.Dice = nil, 0, analysis.SameDiceIfFree
	for _, t := range s.Targets {
		s.q.Show = append(s.q.Show, t.Metric)
	}
	s.q.Many, s.q.Screening = true, true
	s.aimed = l.Shown(s.q.Question)
	for i := range int(space.Size(s.Across)) {
		s.matchups = append(s.matchups, space.Combine(s.Across, i))
		s.order = append(s.order, i)
	}
	s.q = s.q.With(s.matchups[len(s.matchups)/2].Settings...).Near()
	s.q.Set = q.Set
	s.leans = [3]float64{-max(estimate.Strict, widening(len(s.matchups))), 0, estimate.Strict}
	m, err := q.Rules.Resolve(q.With(s.matchups[0].Settings...).Set)
	if err != nil {
		return nil, err
	}
	for _, setting := range space.Combine(s.Settings, 0).Settings {
		s.present = append(s.present, m.Value(setting.Path))
	}
	return s, nil
}

func (s *searcher) restart(duels int64, stream string) {
	s.q.Duels, s.q.Stream, s.scores = duels, stream, new(analysis.Memo[*outcome])
}

func (s *searcher) step(index int) space.Step {
	if index != presentRules {
		return space.Combine(s.Settings, index)
	}
	step := space.Step{Values: s.present}
	for i, searched := range space.Combine(s.Settings, 0).Settings {
		step.Settings = append(step.Settings, space.Setting(searched.Path, s.present[i]))
	}
	step.Label = space.Recite(step.Settings)
	return step
}

// changes returns how far each step of each axis is from the present rules:
// up to 1 for a setting, across the range searched.
func (s *searcher) changes() [][]float64 {
	var all [][]float64
	first := 0
	for _, axis := range s.Settings {
		distances := make([]float64, len(axis.Steps))
		for p := range axis.Steps[0].Values {
			present := s.present[first+p]
			least, most := math.Inf(1), math.Inf(-1)
			for _, step := range append(slices.Clone(axis.Steps), space.Step{Values: s.present[first:]}) {
				if n, isNumber := step.Values[p].Number(); isNumber {
					least, most = min(least, n), max(most, n)
				}
			}
			for i, step := range axis.Steps {
				if v := step.Values[p]; v != present && (least > most || present.IsMixed()) {
					distances[i]++
				} else if v != present {
					distances[i] += math.Abs(min(space.Magnitude(v), most+1)-min(space.Magnitude(present), most+1)) / (most + 1 - least)
				}
			}
		}
		all = append(all, distances)
		first += len(axis.Steps[0].Values)
	}
	return all
}

// explore tries every candidate or, in a space too large, a spread of them and
// then the neighbours of the best until none is better. It returns the contenders.
func (s *searcher) explore(ctx context.Context) ([]*entrant, error) {
	final := s.q.Duels
	s.restart(min(firstDuels, s.q.MostDuels()), "search")
	defer func() { s.q.Duels = final }()
	changes, all := s.changes(), int(space.Size(s.Settings))
	var next []*entrant
	enter := func(index int) {
		if !s.tried[index] && len(s.tried) < MaxCandidates {
			e := &entrant{index: index}
			for a, place := range space.Places(s.Settings, index) {
				e.change += changes[a][place]
			}
			e.change = math.Round(e.change/estimate.Tie) * estimate.Tie
			s.tried[index] = true
			next = append(next, e)
		}
	}
	if all <= MaxCandidates {
		for index := range all {
			enter(index)
		}
	} else {
		var nearest []int
		for _, distances := range changes {
			nearest = append(nearest, slices.Index(distances, slices.Min(distances)))
		}
		enter(space.Index(s.Settings, nearest))
		random := rand.New(rand.NewPCG(s.q.Seed, 0))
		for range MaxCandidates / 20 {
			enter(random.IntN(all))
		}
	}
	var contenders []*entrant
	for len(next) > 0 {
		slices.SortFunc(next, compareEntrants) // the least change first
		var err error
		if contenders, err = s.prune(ctx, "candidates", contenders, next); err != nil {
			return nil, err
		}
		next = nil
		for _, leader := range contenders[:min(s.Top, len(contenders))] {
			for a, axis := range s.Settings {
				at := space.Places(s.Settings, leader.index)
				from := at[a]
				for at[a] = range axis.Steps {
					if gap := max(at[a]-from, from-at[a]); gap <= 8 || gap&(gap-1) == 0 {
						enter(space.Index(s.Settings, at))
					}
				}
			}
		}
	}
	return contenders, nil
}

// narrow gives ever more duels to ever fewer contenders, and returns the finalists.
func (s *searcher) narrow(ctx context.Context, contenders []*entrant) ([]*entrant, error) {
	if len(contenders) <= s.Top {
		return contenders, nil
	}
	final, err := s.lab.Affords(ctx, s.q.With(s.step(contenders[0].index).Settings...).With(s.matchups[0].Settings...))
	if err != nil {
		return nil, err
	}
	for duels := int64(4 * firstDuels); duels <= final && len(contenders) > s.Top &&
		slices.ContainsFunc(contenders, (*entrant).sampled); duels *= 4 {
		s.restart(duels, fmt.Sprint("search ", duels))
		if contenders, err = s.prune(ctx, "contenders", nil, s.halve(contenders)); err != nil {
			return nil, err
		}
	}
	return contenders[:min(s.Top, len(contenders))], nil
}

// halve keeps the better half of each standing, so that close calls get the
// duels to settle them without pushing out the sure passes.
func (s *searcher) halve(contenders []*entrant) []*entrant {
	if len(contenders) >= s.Top {
		// Nothing can beat a sure pass with no miss at all, but by a smaller change.
		if last := contenders[s.Top-1]; last.pessimistic == (grade{}) && s.sought() < 0 {
			contenders = slices.DeleteFunc(contenders, func(e *entrant) bool { return e.change > last.change })
		}
	}
	var kept []*entrant
	for standing := fact.Met; standing <= fact.Failed; standing++ {
		alike := slices.DeleteFunc(slices.Clone(contenders), func(e *entrant) bool { return e.standing() != standing })
		least := 2 * s.Top
		if standing == fact.TooClose {
			least *= 10 // the least change that passes is among these, next to the bound
		}
		kept = append(kept, alike[:min(len(alike), max(least, len(alike)/2))]...)
	}
	return kept
}

// prune measures entrants, and returns those of them and of the contenders that may be among the best, in order.
func (s *searcher) prune(ctx context.Context, stage string, contenders, entrants []*entrant) ([]*entrant, error) {
	s.lab.Progress.Begin(stage, len(entrants))
	known := map[string][]*entrant{}
	for _, e := range contenders {
		known[e.signature()] = append(known[e.signature()], e)
	}
	cutoff := s.cutoff(contenders)
	for batch := range slices.Chunk(entrants, block) {
		if err := s.measureAll(ctx, batch, cutoff); err != nil {
			return nil, err
		}
		for _, e := range batch {
			at := slices.Index(s.order, e.binding)
			copy(s.order[1:], s.order[:at])
			s.order[0] = e.binding
			if e.dropped {
				continue
			}
			signature := e.signature()
			equivalent, err := e.equalAmong(known[signature])
			if err != nil {
				return nil, err
			}
			if equivalent == nil {
				known[signature] = append(known[signature], e)
				contenders = append(contenders, e)
			} else {
				if compareEntrants(e, equivalent) < 0 {
					e.index, equivalent.index, equivalent.change = equivalent.index, e.index, e.change
				}
				equivalent.equivalents = append(append(equivalent.equivalents, e.index), e.equivalents...)
			}
		}
		cutoff = s.cutoff(contenders)
		contenders = slices.DeleteFunc(contenders, func(e *entrant) bool { return e.optimistic.compare(cutoff) > 0 })
	}
	slices.SortFunc(contenders, compareEntrants)
	return contenders, nil
}

var noCutoff = grade{true, math.Inf(1), math.Inf(1)}

// cutoff is the grade that Top contenders are sure to reach.
func (s *searcher) cutoff(contenders []*entrant) grade {
	if len(contenders) < s.Top {
		return noCutoff
	}
	grades := make([]grade, len(contenders))
	for i, e := range contenders {
		grades[i] = e.pessimistic
	}
	slices.SortFunc(grades, grade.compare)
	return grades[s.Top-1]
}

func (s *searcher) measureFully(ctx context.Context, stage string, entrants []*entrant) error {
	s.lab.Progress.Begin(stage, len(entrants))
	return s.measureAll(ctx, entrants, noCutoff)
}

func (s *searcher) measureAll(ctx context.Context, entrants []*entrant, cutoff grade) error {
	err := s.lab.Pool.Each(ctx, len(entrants), func(i int) error {
		defer s.lab.Progress.Advance(1)
		return s.measure(ctx, entrants[i], cutoff)
	})
	for _, e := range entrants {
		if e.refusal != nil {
			s.refused[e.index] = e.refusal
		}
	}
	return err
}

func (s *searcher) measure(ctx context.Context, e *entrant, cutoff grade) error {
	q := s.q
	if e.index != presentRules {
		q = q.With(s.step(e.index).Settings...)
	}
	*e = entrant{index: e.index, change: e.change, equivalents: e.equivalents, scores: make([]*outcome, len(s.matchups)), binding: s.order[0]}
	for done, i := range s.order {
		score, err := s.score(ctx, q.With(s.matchups[i].Settings...))
		if configs.IsRefusal(err) && e.index != presentRules {
			e.refusal, e.dropped = err, true
			break
		} else if err != nil {
			return err
		}
		e.scores[i] = score
		before := e.likely
		for n, t := range s.Targets {
			for i, g := range [3]*grade{&e.optimistic, &e.likely, &e.pessimistic} {
				miss := s.missOf(n, score.values[n], s.leans[i])
				g.fails, g.miss = g.fails || miss > estimate.Tie && (!t.Aim || score.values[n] == nil), max(g.miss, miss)
				if v := score.values[n]; t.Seek != 0 && v != nil {
					if loss := float64(s.leans[i]*estimate.Reach(v)) - float64(float64(t.Seek)*v.Value); done == 0 || loss > g.loss {
						g.loss = loss
					}
				}
			}
		}
		if e.likely != before {
			e.binding = i
		}
		e.dropped = e.optimistic.compare(cutoff) > 0
		if e.dropped {
			break
		}
	}
	return nil
}

// score measures a matchup, once for all the candidates that lead to it.
func (s *searcher) score(ctx context.Context, q analysis.Request) (*outcome, error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return nil, err
	}
	return s.scores.Get(m.Key(), 200_000, func() (*outcome, error) {
		r, err := s.lab.Measure(ctx, q, analysis.Unwatched)
		if err != nil {
			return nil, err
		}
		score := &outcome{duels: r.Duels, unfinished: analysis.UnfinishedIn(r), play: r.Play}
		score.identity = sync.OnceValues(func() (string, error) { return s.lab.Identity(ctx, q) })
		if s.keepsResults {
			score.result = r
		}
		for _, name := range append(slices.Clone(q.Show), "a.win", "rounds") {
			score.values = append(score.values, r.Metric(name))
		}
		return score, nil
	})
}

// missOf returns how far an estimate misses target n, leaning so many
// intervals' reach towards the worse. Amounts such as rounds miss by a part of
// their bound, so that they can be set against shares.
func (s *searcher) missOf(n int, e *estimate.Estimate, lean float64) float64 {
	t := s.Targets[n]
	if e == nil {
		return math.Inf(1)
	}
	miss := max(0, excess(t, e.Value)+float64(lean*estimate.Reach(e)))
	bound := t.Low
	if e.Value-t.High > t.Low-e.Value {
		bound = t.High
	}
	if bound != 0 && (bound > 1 || s.aimed[n].IsAmount()) {
		miss /= math.Abs(bound)
	}
	return miss
}
