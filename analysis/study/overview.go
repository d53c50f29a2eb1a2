package study

import (
	"context"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/fact"
	"riposte/analysis/findings"
	"riposte/analysis/party"
	"riposte/configs"
	"riposte/reports/wording"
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

// Overview is what a report says of a rule set, whatever else it was asked.
type Overview struct {
	Question analysis.Question
	Weapons  string // the weapon file, if any
	tables   configs.TableFiles
	Base     *analysis.Result // the matchup as it is set
	Findings []Finding        // the most important first
	// Assumptions holds the strongest alternative to each assumption, ranked by
	// effect. Its sides differ, since a mirror match would hide who gains.
	Assumptions *compare.Comparison
	Attack      []Odds // a's first; nil if there are too many to list
	Log         *analysis.Log

	slow  bool
	found []fact.Finding
}

func fillOverview(ctx context.Context, l *analysis.Lab, p *Overview) (err error) {
	// What follows is exact wherever that is quick, however the plots are made.
	q := analysis.Request{Question: analysis.Question{Rules: p.Question.Rules, Set: p.Question.Set, Seed: p.Question.Seed}, Quick: true, DefaultDuels: findings.ProbeDuels}
	base := q
	if base.Course = true; hasTeams(q.Question) {
		base.DefaultDuels = party.BaseDuels // so that the figures are those of the report's opening
	}
	if p.Base, err = l.Duel(ctx, base); err != nil {
		return err
	}
	if p.Log, err = l.Log(ctx, q); err != nil {
		return err
	}
	decided := q
	decided.Question = p.Log.Question
	if p.slow, err = l.IsSlow(ctx, decided); err != nil {
		return err
	}
	if p.Base.Matchup.IsDuel() || !p.Base.Matchup.HasTeams() { // in a team, one attack stands for little
		if p.Attack, err = firstAttack(ctx, l, decided); err != nil {
			return err
		}
	}
	found, err := findings.Find(ctx, l, decided, p.Base, p.slow)
	if err != nil {
		return err
	}
	p.found = found
	for _, f := range found {
		f.Evidence.Tables = p.tables
		p.Findings = append(p.Findings, Finding{Kind: f.Claim.Kind(), Text: wording.Claim(f.Claim), Exact: f.Exact, Evidence: wording.Evidence(f.Evidence)})
	}
	p.Assumptions, err = compare.WeighAssumptions(ctx, l, decided, findings.IsOneSided(found))
	return err
}
