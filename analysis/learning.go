package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/configs"
	"riposte/engine"
	"riposte/engine/learn"
	"riposte/engine/planner"
	"riposte/internal/progress"
	"riposte/variants"
)

// Near returns the request, with the matchup that it now has as the neighbour of those that are made from it.
// Where their tactics must be learned, they go on from the neighbour's.
func (q Request) Near() Request {
	q.neighbour = &neighbour{q.Rules, q.Set}
	return q
}

type neighbour struct {
	rules *variants.RuleSet
	set   []configs.Setting
}

// Lesson says how a request's tactics are learned.
func (l *Lab) Lesson(q Request, key string) learn.Lesson {
	lesson := learn.Lesson{Pool: l.Pool, Seed: hashSeed(q.Seed, q.relearning, "learning", key), Effort: q.Effort}
	if lesson.Effort == 0 {
		lesson.Effort = 1
	}
	return lesson
}

// mostLearned is how many tactics a lab keeps. Each holds its trials, of some tens of megabytes.
const mostLearned = 12

// Learned returns what the sides of a matchup learn. Each is learned once, however often it is measured.
func (l *Lab) Learned(ctx context.Context, q Request, m *variants.Matchup) (learn.Tactics, error) {
	lesson, from := l.Lesson(q, m.LearningKey()), ""
	if near := q.neighbour; near != nil && near.rules == q.Rules { // other rules have other things to see
		first := q
		first.Set, first.neighbour, first.relearning = near.set, nil, 0
		if other, err := q.Rules.Resolve(near.set); err == nil && other.NeedsTactics() && (other.LearningKey() != m.LearningKey() || q.relearning > 0) {
			tactics, err := l.Learned(progress.Watch(ctx, Unwatched), first, other)
			if err == nil {
				lesson.From, from = &tactics, other.LearningKey()
			} else if !configs.IsRefusal(err) {
				return tactics, err
			}
		}
	}
	memo := &l.learned[min(1, len(from))]
	return memo.Get(fmt.Sprintf("%p %d %g %s", q.Rules, lesson.Seed, lesson.Effort, from), mostLearned, func() (learn.Tactics, error) {
		rules, err := m.Rules()
		if err != nil {
			return learn.Tactics{}, err
		}
		return learn.Learn(ctx, rules, lesson)
	})
}

// Prepare returns a matchup's fight, which learns its tactics if it must.
func (l *Lab) Prepare(ctx context.Context, q Request, m *variants.Matchup) (*planner.Fight, engine.Rules, error) {
	rules, err := m.Rules()
	if err != nil {
		return nil, nil, err
	}
	fight, err := planner.Prepare(ctx, rules)
	if err != nil {
		return nil, nil, err
	}
	fight.Teacher = func(ctx context.Context) (learn.Tactics, error) { return l.Learned(ctx, q, m) }
	return fight, rules, nil
}

// playOf says how a trial's sides played. Of one that is the question, it also tries a fresh opponent.
func (l *Lab) playOf(ctx context.Context, t *trial, played planner.Played) (play fact.Play, err error) {
	play.Manners = played
	if !play.IsLearned() {
		return play, nil
	}
	tactics, err := l.Learned(ctx, t.Request, t.matchup)
	for side := 0; err == nil && side < 2; side++ {
		play.KeptHabit[side] = played[side] == engine.PlayLearned && tactics[side].IsHabit()
		if played != (planner.Played{engine.PlayLearned, engine.PlayLearned}) || !t.Distributions || t.Many {
			continue
		}
		var gain learn.Gain
		gain, err = learn.Exploit(ctx, t.rules, tactics, side, l.Lesson(t.Request, t.matchup.LearningKey()))
		play.FreshGain[side] = estimate.Around(estimate.Exactly(gain.Mean, !t.Rules.HasPayoff()), gain.Reach)
	}
	return play, err
}

// A learned tactic is only one of those that might have been learned. Where results are to be set against one
// another, each is learned so many times more, and how they differ on the same dice is added to its intervals.
const (
	relearnings = 2
	// noiseReach is Student's t for 95%, with the four degrees of freedom that a difference of two results has.
	noiseReach = 2.78
)

// addLearningNoise widens the intervals of a result whose tactics were learned.
func (l *Lab) addLearningNoise(ctx context.Context, q Request, r *Result) error {
	all := []*Result{r}
	if q.neighbour == nil {
		q = q.Near()
	}
	for q.relearning = 1; q.relearning <= relearnings; q.relearning++ {
		again, err := l.Measure(ctx, q, Unwatched)
		if err != nil {
			return err
		}
		all = append(all, again)
	}
	r.noise = map[string]float64{}
	for name := range r.values.places {
		e := r.Metric(name)
		if e == nil || slices.ContainsFunc(all, func(other *Result) bool { return other.Metric(name) == nil }) {
			continue
		}
		mean, squares := 0.0, 0.0
		for _, other := range all {
			mean += other.Metric(name).Value / float64(len(all))
		}
		for _, other := range all {
			off := other.Metric(name).Value - mean
			squares += float64(off * off)
		}
		if math.Sqrt(squares) <= estimate.Tie { // only rounding
			continue
		}
		r.noise[name] = noiseReach * math.Sqrt(squares/relearnings)
		*e = *estimate.Widened(e, r.noise[name])
		if e.Percent {
			e.Low, e.High = max(0, e.Low), min(1, e.High)
		}
	}
	return nil
}
