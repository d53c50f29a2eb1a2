package advise

import (
	"context"
	"math"
	"slices"
	"sync"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/internal/stats"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/engine"
	"riposte/engine/learn"
	"riposte/engine/sight"
	"riposte/internal/portable"
	"riposte/internal/wyrand"
	"riposte/variants"
)

// learned judges by learned play, on the same fresh dice. The other side keeps its tactic.
type learned struct {
	rules   engine.Rules
	tactics learn.Tactics
	lesson  learn.Lesson
	percent bool
	fights  float64 // that were watched
}

// judgeByLearning is like judgeBySolving. Every side that thinks is learned, so that one tactic stands behind every figure.
func (a *adviser) judgeByLearning(ctx context.Context, q analysis.Request, m *variants.Matchup) error {
	for side, name := range metrics.Sides {
		if m.Thinks(side) {
			q = q.With(space.Setting(name+".play", string(engine.PlayLearned)))
		}
	}
	m, err := q.Rules.Resolve(q.Set)
	if err != nil {
		return err
	}
	l := &learned{lesson: a.Lesson(q, m.LearningKey()), percent: !q.Rules.HasPayoff()}
	if l.tactics, err = a.Learned(ctx, q, m); err != nil {
		return err
	}
	q.Show, q.Method, q.Distributions = []string{metrics.ScoreName}, configs.Sample, true
	if q.Duels == 0 && q.Precision == 0 {
		q.Duels = analysis.QuickDuels // which is little beside the learning
	}
	r, err := a.Lab.Measure(ctx, q, analysis.Unwatched)
	if err != nil {
		return err
	}
	a.Play, a.Score, a.Duels, a.IsShared = r.Play, r.Metric(metrics.ScoreName), r.Duels, false
	a.Unfinished = analysis.UnfinishedIn(r)
	if l.rules, err = m.Rules(); err != nil {
		return err
	}
	a.judge = l
	return l.watch(ctx, &a.register)
}

func (*learned) Close() {}

// share trusts a fight as one sample at most, since its decisions hang together.
func (l *learned) share(value, perFight float64) *estimate.Estimate {
	e, trusted := estimate.Exactly(value, true), float64(min(1, perFight)*l.fights)
	e.Low, e.High = stats.Wilson(e.Value*trusted, trusted)
	return e
}

// watch plays some fights, and fills in the register with their decisions.
func (l *learned) watch(ctx context.Context, r *register) error {
	const mostFights, mostWork = 20_000, 6e8
	w := &watcher{l, r}
	trial, err := engine.NewTrial(ctx, engine.Guided{Rules: l.rules, Tactics: [2]engine.Tactic{w, w}})
	if err != nil {
		return err
	}
	defer trial.Close()
	for ; err == nil && l.fights < mostFights && trial.Work() < mostWork; l.fights++ {
		_, err = trial.Fight(wyrand.At(l.lesson.Seed+1, uint64(l.fights)), nil)
	}
	for _, d := range r.decisions {
		for i := range d.cases {
			d.cases[i].weight = 1 / l.fights
		}
	}
	return err
}

type watcher struct {
	*learned
	*register
}

func (w *watcher) Weigh(v *engine.View, choice int, chances []float64) error {
	tactic := w.tactics[v.Fighters[v.Choices[choice].Fighter].Side]
	err := tactic.Weigh(v, choice, chances)
	d, seen := w.note(v, choice)
	seen.Choice = new(*seen.Choice) // the player uses its own again
	seen.Options = slices.Clone(seen.Options)
	e := example{sighting: seen, gains: tactic.Gains(v, choice), chances: slices.Clone(chances)}
	if e.gains == nil || tactic.IsHabit() {
		e.gains = e.chances
	}
	d.cases = append(d.cases, e)
	return err
}

func (l *learned) loss(ctx context.Context, c change, _ bool) (*estimate.Estimate, error) {
	usual := l.tactics.Guide(l.rules)
	changed := usual
	changed.Tactics[c.side] = &straying{l.tactics[c.side], c}
	gain, err := l.lesson.Compare(ctx, usual, changed, c.side)
	return estimate.Around(estimate.Exactly(gain.Mean, l.percent), gain.Reach), err
}

// straying is a learned tactic with a change.
type straying struct {
	*learn.Tactic
	change
}

var eyes = sync.Pool{New: func() any { return new(sight.Eye) }}

func (s *straying) Weigh(v *engine.View, choice int, chances []float64) error {
	c := &v.Choices[choice]
	if !s.covers(v.Fighters[c.Fighter].Side, c.Name) {
		return s.Tactic.Weigh(v, choice, chances)
	}
	eye := eyes.Get().(*sight.Eye)
	defer eyes.Put(eye)
	stance := s.stance(look(eye, v, choice))
	if stance.Chances != nil {
		copy(chances, stance.Chances)
		return nil
	}
	err := s.Tactic.Weigh(v, choice, chances)
	for i, isStruck := range stance.Struck {
		if isStruck {
			chances[i] = 0
		}
	}
	if portable.Normalise(chances) {
		return err
	}
	// All that it would have taken is struck, so it takes the next best.
	gains, next, most := s.Gains(v, choice), slices.Index(stance.Struck, false), math.Inf(-1)
	for i, gain := range gains {
		if !stance.Struck[i] && gain > most {
			next, most = i, gain
		}
	}
	chances[next] = 1
	return err
}
