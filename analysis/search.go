package analysis

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"riposte/configs"
	"riposte/variants"
)

const (
	presentRules = -1   // the index of no change
	firstDuels   = 4096 // for each matchup, while every candidate is still in
	block        = 32   // candidates between updates of the bar, so that workers cannot affect it
	// doubt widens 95% intervals to 99.9% before one is trusted to drop a candidate.
	doubt = 1.7
)

// searcher ranks candidates by branch and bound: one is dropped at the first
// matchup that shows it cannot be among the best.
type searcher struct {
	Search
	lab      *Lab
	q        Question
	matchups []Step
	order    []int // of matchups, the most often decisive first
	present  []variants.Value
	tried    map[int]bool
	scores   *once[*scoreline]
}

// scoreline is one matchup's value of each target's metric, and of those that tell candidates apart.
type scoreline struct {
	values []*Estimate
	duels  int64
}

func newSearcher(l *Lab, q Question, search Search) (*searcher, error) {
	s := &searcher{Search: search, lab: l, q: q, tried: map[int]bool{}}
	s.q.Show, s.q.Precision = nil, 0
	for _, t := range s.Targets {
		s.q.Show = append(s.q.Show, t.Metric)
	}
	for i := range int(size(s.Across)) {
		s.matchups, s.order = append(s.matchups, combine(s.Across, i)), append(s.order, i)
	}
	m, err := q.Rules.Resolve(q.with(s.matchups[0].Settings...).Set)
	if err != nil {
		return nil, err
	}
	for _, setting := range combine(s.Settings, 0).Settings {
		s.present = append(s.present, m.Value(setting.Path))
	}
	return s, nil
}

func (s *searcher) restart(duels int64, stream string) {
	s.q.Duels, s.q.stream, s.scores = duels, stream, new(once[*scoreline])
}

func (s *searcher) step(index int) Step {
	if index != presentRules {
		return combine(s.Settings, index)
	}
	step := Step{Values: s.present}
	for i, searched := range combine(s.Settings, 0).Settings {
		step.Settings = append(step.Settings, setting(searched.Path, s.present[i]))
	}
	step.Label = recite(step.Settings)
	return step
}

// height orders numbers, with none above them all: it is the absence of a limit.
func height(v variants.Value) float64 {
	if n, isNumber := v.Number(); isNumber {
		return n
	}
	return math.Inf(1)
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
			for _, step := range append(slices.Clone(axis.Steps), Step{Values: s.present[first:]}) {
				if n, isNumber := step.Values[p].Number(); isNumber {
					least, most = min(least, n), max(most, n)
				}
			}
			for i, step := range axis.Steps {
				if v := step.Values[p]; v != present && least > most {
					distances[i]++
				} else if v != present {
					distances[i] += math.Abs(min(height(v), most+1)-min(height(present), most+1)) / (most + 1 - least)
				}
			}
		}
		all, first = append(all, distances), first+len(axis.Steps[0].Values)
	}
	return all
}

// explore tries every candidate or, in a space too large, a spread of them and
// then the neighbours of the best until none is better. It returns the contenders.
func (s *searcher) explore(ctx context.Context) ([]*entrant, error) {
	final := s.q.Duels
	s.restart(min(firstDuels, s.q.duels()), "search")
	defer func() { s.q.Duels = final }()
	changes, space := s.changes(), int(size(s.Settings))
	var next []*entrant
	enter := func(index int) {
		if !s.tried[index] && len(s.tried) < MaxCandidates {
			e := &entrant{index: index}
			for a, place := range places(s.Settings, index) {
				e.change += changes[a][place]
			}
			e.change = math.Round(e.change/tie) * tie
			s.tried[index], next = true, append(next, e)
		}
	}
	if space <= MaxCandidates {
		for index := range space {
			enter(index)
		}
	} else {
		var nearest []int
		for _, distances := range changes {
			nearest = append(nearest, slices.Index(distances, slices.Min(distances)))
		}
		enter(indexOf(s.Settings, nearest))
		random := rand.New(rand.NewPCG(s.q.Seed, 0))
		for range MaxCandidates / 20 {
			enter(random.IntN(space))
		}
	}
	var contenders []*entrant
	for len(next) > 0 {
		slices.SortFunc(next, compareEntrants) // the least change first
		var err error
		if contenders, err = s.sift(ctx, "candidates", contenders, next); err != nil {
			return nil, err
		}
		next = nil
		for _, leader := range contenders[:min(s.Top, len(contenders))] {
			for a, axis := range s.Settings {
				at := places(s.Settings, leader.index)
				from := at[a]
				for at[a] = range axis.Steps {
					if gap := max(at[a]-from, from-at[a]); gap <= 8 || gap&(gap-1) == 0 {
						enter(indexOf(s.Settings, at))
					}
				}
			}
		}
	}
	return contenders, nil
}

// narrow gives ever more duels to ever fewer contenders, and returns the finalists.
func (s *searcher) narrow(ctx context.Context, contenders []*entrant) ([]*entrant, error) {
	for duels, final := int64(4*firstDuels), s.q.duels(); duels <= final && len(contenders) > s.Top && slices.ContainsFunc(contenders, (*entrant).sampled); duels *= 4 {
		s.restart(duels, fmt.Sprint("search ", duels))
		var err error
		if contenders, err = s.sift(ctx, "contenders", nil, s.halve(contenders)); err != nil {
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
		if last := contenders[s.Top-1]; last.fear == (grade{}) {
			contenders = slices.DeleteFunc(contenders, func(e *entrant) bool { return e.change > last.change })
		}
	}
	var kept []*entrant
	for standing := Met; standing <= Failed; standing++ {
		alike := slices.DeleteFunc(slices.Clone(contenders), func(e *entrant) bool { return e.standing() != standing })
		least := 2 * s.Top
		if standing == TooClose {
			least *= 10 // the least change that passes is among these, next to the bound
		}
		kept = append(kept, alike[:min(len(alike), max(least, len(alike)/2))]...)
	}
	return kept
}

// sift measures entrants, and returns those of them and of the contenders that may be among the best, in order.
func (s *searcher) sift(ctx context.Context, stage string, contenders, entrants []*entrant) ([]*entrant, error) {
	s.lab.progress.Begin(stage, len(entrants))
	known := map[string]*entrant{}
	for _, e := range contenders {
		known[e.signature()] = e
	}
	bar := s.bar(contenders)
	for batch := range slices.Chunk(entrants, block) {
		if err := s.measureAll(ctx, batch, bar); err != nil {
			return nil, err
		}
		for _, e := range batch {
			at := slices.Index(s.order, e.binding)
			copy(s.order[1:], s.order[:at])
			s.order[0] = e.binding
			if e.dropped {
				continue
			}
			if twin := known[e.signature()]; twin == nil {
				known[e.signature()], contenders = e, append(contenders, e)
			} else {
				if compareEntrants(e, twin) < 0 {
					e.index, twin.index, twin.change = twin.index, e.index, e.change
				}
				twin.twins = append(append(twin.twins, e.index), e.twins...)
			}
		}
		bar = s.bar(contenders)
		contenders = slices.DeleteFunc(contenders, func(e *entrant) bool { return e.hope.compare(bar) > 0 })
	}
	slices.SortFunc(contenders, compareEntrants)
	return contenders, nil
}

var noBar = grade{true, math.Inf(1)}

// bar is the grade that Top contenders are sure to reach.
func (s *searcher) bar(contenders []*entrant) grade {
	if len(contenders) < s.Top {
		return noBar
	}
	fears := make([]grade, len(contenders))
	for i, e := range contenders {
		fears[i] = e.fear
	}
	slices.SortFunc(fears, grade.compare)
	return fears[s.Top-1]
}

func (s *searcher) measureFully(ctx context.Context, stage string, entrants []*entrant) error {
	s.lab.progress.Begin(stage, len(entrants))
	return s.measureAll(ctx, entrants, noBar)
}

func (s *searcher) measureAll(ctx context.Context, entrants []*entrant, bar grade) error {
	return s.lab.pool.Each(ctx, len(entrants), func(i int) error {
		defer s.lab.progress.Advance(1)
		return s.measure(ctx, entrants[i], bar)
	})
}

func (s *searcher) measure(ctx context.Context, e *entrant, bar grade) error {
	q := s.q
	if e.index != presentRules {
		q = q.with(s.step(e.index).Settings...)
	}
	*e = entrant{index: e.index, change: e.change, twins: e.twins, scores: make([]*scoreline, len(s.matchups)), binding: s.order[0]}
	for _, i := range s.order {
		score, err := s.score(ctx, q.with(s.matchups[i].Settings...))
		if err != nil {
			return err
		}
		e.scores[i] = score
		before := e.likely
		for n, t := range s.Targets {
			for lean, g := range [3]*grade{&e.hope, &e.likely, &e.fear} {
				miss := s.missOf(t, score.values[n], doubt*float64(lean-1))
				*g = grade{g.fails || miss > tie && (!t.Aim || score.values[n] == nil), max(g.miss, miss)}
			}
		}
		if e.likely != before {
			e.binding = i
		}
		if e.dropped = e.hope.compare(bar) > 0; e.dropped {
			break
		}
	}
	return nil
}

// score measures a matchup, once for all the candidates that lead to it.
func (s *searcher) score(ctx context.Context, q Question) (*scoreline, error) {
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return nil, err
	}
	return s.scores.get(m.Key(), 200_000, func() (*scoreline, error) {
		r, err := s.lab.measure(ctx, q, ignore)
		if err != nil {
			return nil, err
		}
		score := &scoreline{duels: r.Duels}
		for _, name := range append(slices.Clone(q.Show), "a.win", "rounds") {
			score.values = append(score.values, r.Metric(name))
		}
		return score, nil
	})
}

// missOf returns how far an estimate misses a target, leaning so many
// intervals' reach towards the worse. Amounts such as rounds miss by a part of
// their bound, so that they can be set against shares.
func (s *searcher) missOf(t configs.Target, e *Estimate, lean float64) float64 {
	if e == nil {
		return math.Inf(1)
	}
	miss := max(0, excess(t, e.Value)+lean*e.reach())
	bound := t.Low
	if e.Value-t.High > t.Low-e.Value {
		bound = t.High
	}
	if bound != 0 && (bound > 1 || parseMetric(s.q.Rules, t.Metric).isAmount()) {
		miss /= math.Abs(bound)
	}
	return miss
}
