package analysis

import (
	"context"
	"slices"

	"riposte/analysis/internal/findings"
	"riposte/analysis/internal/measure"
	"riposte/configs"
	"riposte/internal/fact"
	"riposte/internal/space"
	"riposte/internal/wording"
	"riposte/variants"
)

// Finding is something that a designer should know, in a sentence or two.
type Finding struct {
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	Exact bool   `json:"exact"`
	// Evidence is the arguments of a simulate command that shows it.
	Evidence string `json:"evidence"`
	// Limits says where along the main stat it holds and what would overturn it, and
	// OverturnedBy gives those settings. Only the standard report works them out.
	Limits       string        `json:"limits,omitempty"`
	OverturnedBy *Alternatives `json:"overturned_by,omitempty"`
}

// Portrait is what a report says of a rule set, whatever else it was asked.
type Portrait struct {
	Question Question
	Weapons  string // the weapon file, if any
	tables   configs.TableFiles
	Base     *Result   // the matchup as it is set
	Findings []Finding // the most important first
	// Assumptions holds the strongest alternative to each assumption, ranked by
	// effect. Its sides differ, since a mirror match would hide who gains.
	Assumptions *Comparison
	Attack      []Odds // a's first; nil if there are too many to list
	Log         *Log

	slow  bool
	found []fact.Finding
}

const probeDuels = 200_000

func (l *Lab) fillPortrait(ctx context.Context, p *Portrait) (err error) {
	// What follows is exact wherever that is quick, however the plots are made.
	q := measure.Request{Question: Question{Rules: p.Question.Rules, Set: p.Question.Set, Seed: p.Question.Seed}, Quick: true, DefaultDuels: probeDuels}
	base := q
	if base.Course = true; hasTeams(q.Question) {
		base.DefaultDuels = partyDuels // so that the figures are those of the report's opening
	}
	if p.Base, err = l.lab.Duel(ctx, base); err != nil {
		return err
	}
	if p.Log, err = l.log(ctx, q); err != nil {
		return err
	}
	decided := q
	decided.Question = p.Log.Question
	if p.slow, err = l.lab.IsSlow(ctx, decided); err != nil {
		return err
	}
	if p.Base.Matchup.IsDuel() || !p.Base.Matchup.HasTeams() { // in a team, one attack stands for little
		if p.Attack, err = l.firstAttack(ctx, decided); err != nil {
			return err
		}
	}
	found, err := findings.Find(ctx, l.lab, decided, p.Base, p.slow)
	if err != nil {
		return err
	}
	p.found = found
	for _, f := range found {
		f.Evidence.Tables = p.tables
		p.Findings = append(p.Findings, Finding{Kind: f.Claim.Kind(), Text: wording.Claim(f.Claim), Exact: f.Exact, Evidence: wording.Evidence(f.Evidence)})
	}
	p.Assumptions, err = l.weighAssumptions(ctx, decided, findings.IsOneSided(found))
	return err
}

func (l *Lab) weighAssumptions(ctx context.Context, q measure.Request, oneSided bool) (*Comparison, error) {
	drafts := assumptionDrafts(q.Rules)
	m, err := q.Rules.Resolve(q.Set)
	if err != nil || len(drafts) == 0 {
		return nil, err
	}
	if m.IsMirror() && !oneSided {
		stat, values := space.MainStat(q.Rules)
		better, _ := above(values, m.Value("a."+stat))
		q = q.With(space.Setting("a."+stat, better), space.Setting("b."+stat, m.Value("b."+stat)))
	}
	// What the designer has set, for either side, is no longer our guess.
	drafts = slices.DeleteFunc(drafts, func(d Draft) bool { return overlaps(q.Rules, d.Set, q.Set) })
	if len(drafts) == 0 {
		return nil, nil
	}
	c, err := l.compare(ctx, q, drafts, "")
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
