// Package advise says whether a matchup's decisions are interesting: what good play is worth,
// which options are ever right, and how near a few lines of plain advice come to it.
//
// Everything is measured as a loss: one side strays from good play in some way, and a judge
// says what its score falls by. The judge is the solution where the fight can be solved
// (solved.go), and otherwise the learned tactics (learned.go). Rules of thumb are fitted to
// the judge's examples (thumb.go), and then put to it like any other change (verdict.go).
package advise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/engine"
	"riposte/internal/progress"
	"riposte/variants"
)

// matters is the least loss that is worth a designer's notice, as a share of the range of payoffs: half a point.
const matters = 0.005

// hardlyEver is the share of the times that it is offered, under which an option may be a trap.
const hardlyEver = 0.02

const (
	mostForced = 8 // options, of which each is tried as the one that is always taken
	mostFixed  = 3 // fixed ways that are tried beside those
)

// Answer is the advice on one matchup.
type Answer struct {
	Question analysis.Question // with good play set for the sides that were advised
	Duels    int64             // on which the score was measured, or 0 if it is exact
	fact.Review
}

// Run advises on a matchup, as one stage of the progress bar.
func Run(ctx context.Context, l *analysis.Lab, q analysis.Question) (*Answer, error) {
	l.Progress.Begin(q.Rules.Name, 1)
	a, err := Measure(ctx, l, analysis.Ask(q), l.Progress.Advance)
	l.WarnOfDoubts(q.Rules)
	return a, err
}

// withGoodPlay has each side play best, unless the question says how it plays and the other thinks.
func withGoodPlay(q analysis.Request) (analysis.Request, *variants.Matchup, error) {
	for _, isForced := range []bool{false, true} {
		m, err := q.Rules.Resolve(q.Set)
		if err != nil {
			return q, nil, err
		} else if !m.Decides() {
			return q, nil, fmt.Errorf("%s has no decisions to advise on. Write one with choose(...), or set a.targeting=choose", q.Rules.Name)
		}
		for side, name := range metrics.Sides {
			isOwn := func(s configs.Setting) bool { return s.Path == name+".play" || s.Path == "both.play" }
			if m.CanDecide(side) && !m.Thinks(side) && (isForced || !slices.ContainsFunc(q.Set, isOwn)) {
				q = q.With(space.Setting(name+".play", string(engine.PlayBest)))
			}
		}
		if m, err = q.Rules.Resolve(q.Set); err != nil || m.NeedsTactics() {
			return q, m, err
		}
	}
	return q, nil, fmt.Errorf("%s has a stat of its own called play, so its decisions cannot be set. Rename it", q.Rules.Name)
}

// Measure advises on a matchup. advance hears what fraction of the work each part was.
func Measure(ctx context.Context, l *analysis.Lab, q analysis.Request, advance func(float64)) (*Answer, error) {
	q, m, err := withGoodPlay(q)
	if err != nil {
		return nil, err
	}
	if open := slices.Concat(m.Undecided(engine.A), m.Undecided(engine.B)); len(open) > 0 {
		return nil, fmt.Errorf("%s cannot be best here, as advice is for one matchup. Give it a value", open[0].Name)
	}
	const finding = 0.4 // of the work
	a := &adviser{Lab: l, Answer: &Answer{Question: q.Question}}
	a.IsShared = m.IsMirror() && analysis.IsFair(m) && !q.Rules.HasPayoff() && !analysis.HasExchanges(m)
	left := finding
	watched := progress.Watch(ctx, func(step float64) { advance(float64(step * finding)); left -= float64(step * finding) })
	if err := a.findJudge(watched, q, m); err != nil {
		return nil, err
	}
	defer a.judge.Close()
	if a.bar = matters; q.Rules.HasPayoff() {
		span, err := rangeOfPayoffs(ctx, m, a.Score.Value)
		if err != nil {
			return nil, err
		}
		a.bar *= span
	}
	advance(left)
	return a.Answer, a.advise(ctx, func(part float64) { advance(part * (1 - finding)) })
}

type adviser struct {
	*analysis.Lab
	*Answer
	judge
	register
	bar float64 // the least loss that matters
}

// findJudge solves the fight if it can, and otherwise has it learned.
func (a *adviser) findJudge(ctx context.Context, q analysis.Request, m *variants.Matchup) error {
	rules, err := m.Rules()
	if err != nil {
		return err
	}
	for side, c := range rules.Setup().Conduct {
		a.IsBound[side] = len(c.Never)+len(c.Always) > 0
	}
	if !slices.ContainsFunc(rules.Setup().Conduct[:], func(c engine.Conduct) bool { return c.Play == engine.PlayLearned }) {
		err := a.judgeBySolving(ctx, rules, !q.Rules.HasPayoff())
		if large, isLarge := errors.AsType[*engine.TooLarge](err); !isLarge {
			return err
		} else if q.Method == configs.Exact {
			return fmt.Errorf("%s is too large to solve exactly: %s. Use --method auto, for advice on learned play. %s", q.Title(), large.Cause, large.Cure)
		}
		a.register = register{}
	}
	return a.judgeByLearning(ctx, q, m)
}

func (a *adviser) advise(ctx context.Context, advance func(float64)) error {
	var jobs []func() error
	measure := func(into **estimate.Estimate, c change) {
		jobs = append(jobs, func() (err error) {
			*into, err = a.loss(ctx, c, false)
			return err
		})
	}
	decisions := slices.DeleteFunc(a.decisions, func(d *decision) bool { return a.IsShared && d.side == engine.B })
	slices.SortStableFunc(decisions, func(x, y *decision) int { return x.side - y.side })
	a.Decisions = make([]fact.DecisionAdvice, len(decisions))
	for i, d := range decisions {
		if i == 0 || d.side != decisions[i-1].side {
			measure(&a.ByHabit[d.side], change{d.side, nil, byHabit})
			measure(&a.ByChance[d.side], change{d.side, nil, byChance})
		}
		if d.offersNumbers() {
			slices.SortFunc(d.options, func(x, y engine.Option) int { return cmp.Compare(x.Number, y.Number) })
		}
		about := &a.Decisions[i]
		*about = a.describe(d)
		jobs = append(jobs, func() error { return a.findThumbs(ctx, d, about) })
		measure(&about.ByHabit, change{d.side, d, byHabit})
		for n := range about.Options {
			o := &about.Options[n]
			if measure(&o.Worth, change{d.side, d, striking(o.Reading, false)}); len(about.Options) > 2 && len(about.Options) <= mostForced {
				measure(&o.Always, change{d.side, d, striking(o.Reading, true)})
			}
		}
	}
	err := a.Pool.Each(ctx, len(jobs), func(i int) error {
		defer advance(1 / float64(len(jobs)))
		return jobs[i]()
	})
	if err != nil {
		return err
	}
	for i, d := range decisions {
		a.conclude(d, &a.Decisions[i])
	}
	if a.IsShared {
		a.ByHabit[engine.B], a.ByChance[engine.B] = a.ByHabit[engine.A], a.ByChance[engine.A]
		for _, d := range a.Decisions {
			d.Side = engine.B
			a.Decisions = append(a.Decisions, d)
		}
	}
	return nil
}

// describe gives what good play does with a decision.
func (a *adviser) describe(d *decision) fact.DecisionAdvice {
	tie := d.tie
	if a.Unfinished.Touched > 0 { // ties are known for the earliest round, and near the limit they are others
		tie = 0
	}
	about := fact.DecisionAdvice{Side: d.side, Name: d.name, IsSecret: d.isSecret, Map: d.chart(tie)}
	for _, e := range d.cases {
		about.PerFight += e.weight
	}
	if d.isMixed && about.PerFight > 0 {
		about.Mix = d.mix()
	}
	overall := func(tie float64) tally {
		return d.tally(d.cases, tie, 1, func(*example) int { return 0 }, func(e *example) float64 { return e.weight })
	}
	t, withTies := overall(0), overall(d.tie)
	for i, o := range d.options {
		option := fact.OptionAdvice{Reading: o.Reading, IsFighter: o.Fighter >= 0}
		if offered := t.offered[i][0]; offered > 0 {
			right := a.share(withTies.taken[i][0]/offered, offered)
			if option.Taken = a.share(t.taken[i][0]/offered, offered); tie > 0 {
				option.Right = right
			}
			option.IsTrap = right.High < hardlyEver // if it proves costly too
		}
		about.Options = append(about.Options, option)
	}
	return about
}
