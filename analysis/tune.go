package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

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
	Settings []Axis
	Across   []Axis // the matchups in which the targets must hold
	Targets  []configs.Target
	Top      int // how many to return; 0 is 10
}

// ParseSearch reads targets, and the settings across which they must hold, as they are typed.
func ParseSearch(rules *variants.RuleSet, searched []Axis, targets, across []string) (Search, error) {
	s := Search{Settings: searched}
	var problems []error
	for _, text := range targets {
		t, err := configs.ParseTarget(text)
		if problems = append(problems, err); err == nil {
			s.Targets = append(s.Targets, t)
		}
	}
	var settings []configs.Setting
	for _, text := range across {
		some, err := configs.ParseSettings(text)
		settings, problems = append(settings, some...), append(problems, err)
	}
	var unknown, misspelt error
	s.Targets, unknown = checkTargets(rules, s.Targets)
	s.Across, misspelt = axesOf(rules, settings)
	return s, errors.Join(append(problems, unknown, misspelt)...)
}

// Tuning is the outcome of a search.
type Tuning struct {
	Question Question
	Search
	Present    Candidate
	Candidates []Candidate // the best first, no two with the same results
	Space      int64       // how many candidates there are
	Tried      int64       // fewer, if only part of the space was searched
}

// NeedsNoChange reports that the present rules meet the targets, and as well as any candidate does.
func (t *Tuning) NeedsNoChange() bool {
	return t.Present.Standing == Met && (t.Candidates[0].Standing != Met || t.Present.Miss <= t.Candidates[0].Miss+tie)
}

// Candidate is one choice of the searched settings.
type Candidate struct {
	Step
	Standing Standing
	// Miss is the worst over all targets and matchups: in shares for a share,
	// otherwise as a part of the bound that was missed.
	Miss     float64
	Verdicts []Verdict // for each target, the one that binds first
	Duels    int64     // for each matchup; 0 if all were exact
	// Same lists other candidates with the very same results, and Leeway says so in words.
	Same   []Step
	Leeway []string
}

// Verdict returns how the candidate stands on one of the search's targets.
func (c Candidate) Verdict(target configs.Target) Verdict {
	return c.Verdicts[slices.IndexFunc(c.Verdicts, func(v Verdict) bool { return v.Target == target })]
}

// Tune searches for the settings that best meet the targets. They are ranked
// by whether they meet them, then by the worst miss, then by the least change.
func (l *Lab) Tune(ctx context.Context, q Question, s Search) (*Tuning, error) {
	switch {
	case len(s.Settings) == 0:
		return nil, errors.New("there is nothing to search: give a setting several values, as in a.hp=10..20")
	case len(s.Targets) == 0:
		return nil, errors.New("there is nothing to aim at: give a target, such as a.share=50%")
	case size(s.Settings) > maxSpace:
		return nil, fmt.Errorf("these settings make %.2g candidates, and the limit is %.0g. Search fewer at a time", size(s.Settings), maxSpace)
	case size(s.Across) > maxAcross:
		return nil, fmt.Errorf("the targets would have to hold in %.0f matchups, and the limit is %d", size(s.Across), maxAcross)
	}
	if err := distinctPaths(q.Set, slices.Concat(s.Settings, s.Across)); err != nil {
		return nil, err
	}
	s.Top = cmp.Or(s.Top, 10)
	t := &Tuning{Question: q, Search: s, Space: int64(size(s.Settings))}
	search, err := newSearcher(l, q, s)
	if err != nil {
		return nil, err
	}
	contenders, err := search.explore(ctx)
	if err != nil {
		return nil, err
	}
	t.Tried = int64(len(search.tried))
	finalists, err := search.narrow(ctx, contenders)
	if err != nil {
		return nil, err
	}
	// Finalists were chosen partly for their luck, so they are measured afresh.
	present := &entrant{index: presentRules}
	search.restart(q.Duels, "final")
	search.q.Precision = q.Precision
	if err := search.measureFully(ctx, "finalists", append(slices.Clone(finalists), present)); err != nil {
		return nil, err
	}
	slices.SortFunc(finalists, compareEntrants)
	t.Present = search.candidate(present)
	for _, e := range finalists {
		t.Candidates = append(t.Candidates, search.candidate(e))
	}
	return t, search.review(ctx, t.Candidates[0])
}

// review runs the usual checks on a question over the best candidate's matchups.
func (s *searcher) review(ctx context.Context, best Candidate) error {
	var results []*Result
	q := s.q.with(best.Settings...)
	for i := range s.matchups {
		m, err := q.Rules.Resolve(q.with(s.matchups[i].Settings...).Set)
		if err != nil {
			return err
		}
		results = append(results, &Result{Matchup: m, Events: q.Rules.Events})
	}
	if q.Rules.OpenEvents {
		r, err := s.lab.measure(ctx, q.with(s.matchups[0].Settings...), ignore)
		if err != nil {
			return err
		}
		results = append(results, r)
	}
	return s.lab.review(q, q.Set, results...)
}

func (s *searcher) candidate(e *entrant) Candidate {
	c := Candidate{Step: s.step(e.index), Miss: e.likely.miss}
	for n, target := range s.Targets {
		v := worst(target, s.Across, len(e.scores), func(i int) (*Estimate, int64) { return e.scores[i].values[n], e.scores[i].duels })
		c.Standing, c.Verdicts = max(c.Standing, v.Standing), append(c.Verdicts, v)
	}
	slices.SortStableFunc(c.Verdicts, func(x, y Verdict) int {
		return cmp.Or(cmp.Compare(y.Standing, x.Standing), cmp.Compare(s.missOf(y.Target, y.Value, 0), s.missOf(x.Target, x.Value, 0)))
	})
	for _, score := range e.scores {
		c.Duels = max(c.Duels, score.duels)
	}
	for _, twin := range e.twins {
		c.Same = append(c.Same, s.step(twin))
	}
	if len(e.twins) > 0 {
		c.Leeway = leeway(s.Settings, e.index, e.twins)
	}
	return c
}

// leeway says, for each setting, how far it can move alone and change nothing.
func leeway(axes []Axis, index int, twins []int) []string {
	var phrases []string
	for a, axis := range axes {
		var same, different []Step
		for place, step := range axis.Steps {
			at := places(axes, index)
			at[a] = place
			if moved := indexOf(axes, at); moved == index || slices.Contains(twins, moved) {
				same = append(same, step)
			} else {
				different = append(different, step)
			}
		}
		if len(same) > 1 {
			phrases = append(phrases, describeSteps(axis.Name, same, different))
		}
	}
	return phrases
}

func describeSteps(name string, same, different []Step) string {
	if len(different) == 0 {
		return "any " + name + " tried"
	}
	byHeight := func(x, y Step) int { return cmp.Compare(height(x.Values[0]), height(y.Values[0])) }
	if _, isNumber := different[0].Values[0].Number(); len(same[0].Values) == 1 && (isNumber || different[0].Values[0].IsNone()) {
		least, most := slices.MinFunc(same, byHeight), slices.MaxFunc(same, byHeight)
		if byHeight(least, slices.MaxFunc(different, byHeight)) > 0 {
			return "any " + name + " of " + least.Label + " or more"
		}
		if byHeight(most, slices.MinFunc(different, byHeight)) < 0 {
			return "any " + name + " of " + most.Label + " or less"
		}
	}
	var names []string
	for _, step := range same {
		names = append(names, step.Label)
	}
	return name + " of " + list(names, "or")
}

// thin keeps at most n items, evenly spread, with both ends.
func thin[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	kept := make([]T, n)
	for i := range kept {
		kept[i] = items[(i*(len(items)-1)+(n-1)/2)/(n-1)]
	}
	return kept
}
