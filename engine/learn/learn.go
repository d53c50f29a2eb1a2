// Package learn finds good tactics for fights that are too large to solve.
//
// It works in passes. In each, it plays fights with the present tactics. At a few decisions of each it plays
// every option on, on the same dice (explore.go): to the end, or in a duel until a critic can judge (critic.go).
// It fits trees to how the options differed (forest.go), from what the chooser could see (package sight), and from
// then on takes the option that they rank highest (tactic.go). The trials of earlier passes stay in the fit at less
// weight, so that two sides who learn against each other answer all that they have met, and do not go round in circles.
//
// Work is counted and split into fixed batches, so a seed gives one tactic on any number of workers.
package learn

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync"

	"riposte/engine"
	"riposte/internal/progress"
	"riposte/internal/wyrand"
)

const (
	faded    = 0.1 // the weight at which a trial is dropped
	batches  = 16
	testWork = 9e8
)

// schedule is how long learning goes on.
type schedule struct {
	passes int
	work   float64 // of each, in about nanoseconds
	fading float64 // of a trial's weight that is left after each
}

// scheduleFor gives numbers that were chosen with BenchmarkLearning. With a critic, a pass needs fewer trials.
func scheduleFor(rules engine.Rules) schedule {
	if isDuel(rules.Setup()) {
		return schedule{12, 1.5e9, 0.5}
	}
	return schedule{6, 3.8e9, 0.6}
}

// part is for going on from a tactic that is already good: one pass in so many, each of half the size.
func (s schedule) part(oneIn int) schedule { return schedule{s.passes / oneIn, s.work / 2, s.fading} }

// Lesson says how to learn.
type Lesson struct {
	Pool   *engine.Pool
	Seed   uint64
	Effort float64 // 1 is the usual
	// From, if it is set, is what was learned in a matchup much like this one.
	From *Tactics
}

// Tactics is by side, and nil for one that does not think.
type Tactics [2]*Tactic

// Guide returns some rules with the tactics.
func (t Tactics) Guide(rules engine.Rules) engine.Guided {
	guided := engine.Guided{Rules: rules}
	for side, tactic := range t {
		if tactic != nil {
			guided.Tactics[side] = tactic
		}
	}
	return guided
}

// Learn returns a tactic for each side that thinks. A side keeps its habits unless it does better on fresh fights.
func Learn(ctx context.Context, rules engine.Rules, l Lesson) (Tactics, error) {
	var tactics Tactics
	var learns [2]bool
	for side := range int32(2) {
		if learns[side] = rules.Setup().Thinks(side); learns[side] {
			tactics[side] = new(Tactic)
		}
		if learns[side] && l.From != nil && l.From[side] != nil {
			tactics[side] = l.From[side]
		}
	}
	s := scheduleFor(rules)
	if l.From != nil {
		s = s.part(3)
	}
	tactics, err := l.improve(ctx, rules, tactics, learns, s)
	for side := 0; err == nil && side < 2; side++ {
		// In secret, a habit may do well against one mix, but a foe would soon learn to expect it.
		if !learns[side] || tactics[side].IsHabit() || tactics[side].mixes {
			continue
		}
		byHabit := tactics
		byHabit[side] = &Tactic{trials: tactics[side].trials}
		var gain Gain
		gain, err = l.Compare(ctx, tactics.Guide(rules), byHabit.Guide(rules), side)
		if gain.Mean <= 0 {
			tactics = byHabit
		}
	}
	return tactics, err
}

// Exploit returns what a side gains by learning afresh against the other's tactic, which is held as it is.
func Exploit(ctx context.Context, rules engine.Rules, tactics Tactics, side int, l Lesson) (Gain, error) {
	fresh := tactics
	fresh[side] = &Tactic{forests: tactics[side].forests, answers: true}
	l.Seed = wyrand.At(l.Seed, uint64(side))
	fresh, err := l.improve(ctx, rules, fresh, [2]bool{side == 0, side == 1}, scheduleFor(rules).part(2))
	if err != nil {
		return Gain{}, err
	}
	return l.Compare(ctx, fresh.Guide(rules), tactics.Guide(rules), side)
}

func (l Lesson) improve(ctx context.Context, rules engine.Rules, tactics Tactics, learns [2]bool, s schedule) (Tactics, error) {
	report := progress.Reporter(ctx, 0, 1)
	x := explorer{learns: learns}
	var courses []course
	var reporting sync.Mutex
	explored := 0
	for pass := range s.passes {
		found := make([]findings, batches)
		x.tactics = tactics
		err := l.Pool.Each(ctx, batches, func(batch int) (err error) {
			found[batch], err = x.explore(ctx, rules, wyrand.At(l.Seed, uint64(pass*batches+batch)), s.work*l.Effort/batches)
			reporting.Lock()
			defer reporting.Unlock()
			explored++
			report(float64(explored) / float64(s.passes*batches))
			return err
		})
		if err == nil {
			tactics, err = l.refit(ctx, tactics, learns, found, s.fading)
		}
		if err != nil {
			return tactics, err
		}
		for _, batch := range found {
			courses = append(courses, batch.courses...)
		}
		if len(courses) >= leastCourses && pass+1 < s.passes {
			x.critic, courses = x.critic.next(courses), nil
		}
	}
	return tactics, nil
}

// refit returns new tactics, from what is left of the old trials and from those just found.
func (l Lesson) refit(ctx context.Context, tactics Tactics, learns [2]bool, found []findings, fading float64) (Tactics, error) {
	type job struct {
		*Tactic
		name string
		forest
	}
	var jobs []job
	for side, old := range tactics {
		if !learns[side] {
			continue
		}
		t := &Tactic{forests: map[string]forest{}, trials: map[string][]trial{}, answers: old.answers}
		for name, trials := range old.trials {
			for _, kept := range trials {
				if kept.weight *= fading; kept.weight >= faded {
					t.trials[name] = append(t.trials[name], kept)
				}
			}
		}
		for _, batch := range found {
			for name, trials := range batch.trials[side] {
				t.trials[name] = append(t.trials[name], trials...)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(t.trials)) {
			jobs, t.mixes = append(jobs, job{Tactic: t, name: name}), t.mixes || t.trials[name][0].isContest
		}
		tactics[side] = t
	}
	err := l.Pool.Each(ctx, len(jobs), func(i int) error {
		jobs[i].forest = fit(jobs[i].trials[jobs[i].name])
		return nil
	})
	for _, j := range jobs {
		if len(j.forest) > 0 {
			j.forests[j.name] = j.forest
		}
	}
	return tactics, err
}

// Gain is a difference in score, with the reach of its 95% interval.
type Gain struct{ Mean, Reach float64 }

// Compare returns how much better a side scores in one guided fight than in another, on the same fresh dice.
func (l Lesson) Compare(ctx context.Context, x, y engine.Guided, side int) (Gain, error) {
	var sums [batches]struct{ fights, total, squares float64 }
	err := l.Pool.Each(ctx, batches, func(batch int) error {
		var trials [2]*engine.Trial
		for i, rules := range [2]engine.Guided{x, y} {
			t, err := engine.NewTrial(ctx, rules)
			if err != nil {
				return err
			}
			defer t.Close()
			trials[i] = t
		}
		sum := &sums[batch]
		for sum.fights < 8 || trials[0].Work()+trials[1].Work() < testWork*l.Effort/batches {
			seed := wyrand.At(^l.Seed, uint64(batch)<<32|uint64(sum.fights))
			first, err := trials[0].Fight(seed, nil)
			if err != nil {
				return err
			}
			second, err := trials[1].Fight(seed, nil)
			if err != nil {
				return err
			}
			d := first - second
			sum.fights, sum.total, sum.squares = sum.fights+1, sum.total+d, sum.squares+float64(d*d)
		}
		return nil
	})
	var fights, total, squares float64
	for _, sum := range sums {
		fights, total, squares = fights+sum.fights, total+sum.total, squares+sum.squares
	}
	const z = 1.96
	mean := total / fights
	return Gain{float64(1-2*side) * mean, z * math.Sqrt(max(0, squares/fights-float64(mean*mean))/fights)}, err
}
