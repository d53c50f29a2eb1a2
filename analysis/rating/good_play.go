package rating

import (
	"context"
	"slices"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/engine"
	"riposte/engine/learn"
	"riposte/internal/portable"
)

// This file is encounter tables for a party that thinks. A row meets thousands of teams, which is too
// many to learn a tactic for each. So it learns one, in an even fight, and plays that against them all.

func (r tableRow) thinks() bool {
	m, err := r.q.Rules.Resolve(r.q.Set)
	return err == nil && m.NeedsTactics()
}

// evenFight returns the party's fight against varied foes, whom it beats by habit about half of the time.
func (r tableRow) evenFight(ctx context.Context) (analysis.Request, error) {
	const tries = 16
	q := r.q
	r.q = q.ByHabit()
	ladder, err := r.climb(ctx)
	if err != nil {
		return q, err
	}
	at, _, beyond := crossing(ladder, r.lab.Catalog(q.Rules).Get("a.win"), 0.5)
	if beyond < 0 {
		at = ladder[0][0].logPoints
	} else if beyond > 0 {
		at = ladder[len(ladder)-1][0].logPoints
	}
	p, foes := r.picker("even fight", r.foes), team(nil)
	for range tries {
		if t := p.typical(portable.Exp(at)); len(slices.Compact(t.sorted())) > len(slices.Compact(foes.sorted())) {
			foes = t
		}
	}
	return q.With(space.Setting("b.team", r.spell(foes))), nil
}

// learn returns the tactics of a row that thinks, and how its sides then play.
func (r tableRow) learn(ctx context.Context) (tactics learn.Tactics, play fact.Play, err error) {
	q := r.q
	if r.thinks() {
		if q, err = r.evenFight(ctx); err != nil {
			return tactics, play, err
		}
	}
	m, err := q.Rules.Resolve(q.Set)
	if err != nil || !m.Decides() {
		return tactics, play, err
	}
	if m.NeedsTactics() {
		if tactics, err = r.lab.Learned(ctx, q, m); err != nil {
			return tactics, play, err
		}
	}
	for side, path := range [2]string{"a.play", "b.play"} {
		if t := tactics[side]; t != nil && t.HasDecided() {
			play.Manners[side], play.KeptHabit[side] = engine.PlayLearned, t.IsHabit()
		} else if manner := engine.Manner(m.Value(path).String()); manner == engine.PlayHabit || manner == engine.PlayRandom {
			play.Manners[side] = manner
		}
	}
	return tactics, play, nil
}
