package analysis

import (
	"context"
	"slices"

	"riposte/configs"
	"riposte/variants"
)

// Portrait is what a report says of a rule set, whatever else it was asked.
type Portrait struct {
	Question Question
	Weapons  string    // the weapon file, if any
	Base     *Result   // the matchup as it is set
	Findings []Finding // the most important first
	// Assumptions holds the strongest alternative to each assumption, ranked by
	// effect. Its sides differ, since a mirror match would hide who gains.
	Assumptions *Comparison
	Attack      []Odds // a's first; nil if there are too many to list
	Log         *Log

	slow bool
}

const probeDuels = 200_000

func (l *Lab) paint(ctx context.Context, p *Portrait) (err error) {
	// What follows is exact wherever that is quick, however the plots are made.
	q := Question{Rules: p.Question.Rules, Set: p.Question.Set, Seed: p.Question.Seed, quick: true, usual: probeDuels}
	if p.Base, err = l.Duel(ctx, q); err != nil {
		return err
	}
	if p.Log, err = l.Log(ctx, q); err != nil {
		return err
	}
	decided := p.Log.Question
	t, err := l.prepareQuestion(ctx, decided)
	if err != nil {
		return err
	}
	p.slow = t.slow
	if p.Attack, err = l.firstAttack(ctx, decided); err != nil {
		return err
	}
	if p.Findings, err = l.find(ctx, decided, p.Base, p.slow); err != nil {
		return err
	}
	for i := 0; i < len(p.Findings) && p.Weapons != ""; i++ {
		p.Findings[i].Evidence += " --weapons " + Quote(p.Weapons)
	}
	p.Assumptions, err = l.weighAssumptions(ctx, decided)
	return err
}

func (l *Lab) weighAssumptions(ctx context.Context, q Question) (*Comparison, error) {
	drafts := assumptionDrafts(q.Rules)
	m, err := q.Rules.Resolve(q.Set)
	if err != nil || len(drafts) == 0 {
		return nil, err
	}
	if m.IsMirror() {
		stat, values := MainStat(q.Rules)
		better, _ := above(values, m.Value("a."+stat))
		q = q.with(setting("a."+stat, better), setting("b."+stat, m.Value("b."+stat)))
	}
	// What the designer has set, for either side, is no longer our guess.
	drafts = slices.DeleteFunc(drafts, func(d Draft) bool { return overlaps(q.Rules, d.Set, q.Set) })
	if len(drafts) == 0 {
		return nil, nil
	}
	c, err := l.Compare(ctx, q, drafts, "")
	if err != nil {
		return nil, err
	}
	seen := map[*variants.Assumption]bool{}
	c.Drafts = slices.DeleteFunc(c.Drafts, func(t Tried) bool {
		again := seen[t.Assumption]
		seen[t.Assumption] = true
		return again
	})
	return c, nil
}

func overlaps(rules *variants.RuleSet, some, others []configs.Setting) bool {
	param := func(s configs.Setting) *variants.Param {
		_, p, _ := rules.Param(s.Path, s.At) // already checked
		return p
	}
	return slices.ContainsFunc(some, func(s configs.Setting) bool {
		return slices.ContainsFunc(others, func(other configs.Setting) bool { return param(s) == param(other) })
	})
}

// Moves reports that a draft changes who wins or how long it takes, beyond noise.
func (t Tried) Moves() bool { return t.effect("a.share")+t.effect("rounds") > 0 }
