package study

import (
	"context"

	"riposte/analysis"
	"riposte/analysis/advise"
	"riposte/analysis/compare"
	"riposte/analysis/fact"
	"riposte/analysis/findings"
	"riposte/analysis/internal/caveat"
	"riposte/configs"
)

// Overview is what a report says of a rule set, whatever else it was asked.
type Overview struct {
	Question analysis.Question
	Tables   configs.TableFiles
	Base     *analysis.Result // the matchup as it is set
	Findings []Finding        // the most important first
	// Assumptions holds the strongest alternative to each assumption, ranked by
	// effect. Its sides differ, since a mirror match would hide who gains.
	Assumptions *compare.Comparison
	Attack      []AttackResult // a's first; nil if there are too many to list
	Log         *analysis.Log
	Advice      *advise.Answer // nil if there is nothing to decide

	slow    bool
	decided analysis.Request // the matchup, with every choice made
}

// request is exact wherever that is quick, however the plots are made.
func (p *Overview) request() analysis.Request {
	asked := analysis.Question{Rules: p.Question.Rules, Set: p.Question.Set, Seed: p.Question.Seed, Effort: p.Question.Effort}
	return analysis.Request{Question: asked, Quick: true, DefaultDuels: findings.ProbeDuels}
}

// begin logs a fight, and finds whether the rules are slow.
func (p *Overview) begin(ctx context.Context, l *analysis.Lab) (err error) {
	p.decided = p.request()
	if p.Log, err = l.Log(ctx, p.decided); err != nil {
		return err
	}
	p.decided.Question = p.Log.Question
	p.slow, err = l.IsSlow(ctx, p.decided)
	return err
}

// fill works out the rest. standard is the part that has the rule set's standard report, or nil.
func (p *Overview) fill(ctx context.Context, l *analysis.Lab, standard *Part, isAlone bool) (err error) {
	base, decided := p.request(), p.decided
	base.Timeline = true
	if standard != nil {
		base.Known = standard.known()
	} else if p.Question.Precision == 0 {
		base.Duels, decided.Duels = p.Question.Duels, p.Question.Duels // so that the figures are those of the study's grids
	}
	if p.Base, err = l.Duel(ctx, base); err != nil {
		return err
	}
	if decided.Known = base.Known; standard == nil {
		decided.Known = analysis.Known{}
		decided.Known.Add(p.Base)
	}
	if p.Base.Matchup.IsDuel() || !p.Base.Matchup.HasTeams() { // in a team, one attack stands for little
		if p.Attack, err = firstAttack(ctx, l, decided); err != nil {
			return err
		}
	}
	if err := p.advise(ctx, l, standard != nil && isAlone); err != nil {
		return err
	}
	found, err := findings.Find(ctx, l, decided, p.Base, p.slow)
	if err != nil {
		return err
	}
	for _, f := range found {
		f.Evidence.Tables = p.Tables
		p.Findings = append(p.Findings, Finding{Finding: f})
	}
	p.Assumptions, err = compare.WeighAssumptions(ctx, l, decided, findings.IsOneSided(found))
	if err != nil || standard == nil {
		return err
	}
	return qualify(ctx, l, p)
}

// advise weighs the decisions, if a side thinks or the report is about these rules alone.
func (p *Overview) advise(ctx context.Context, l *analysis.Lab, isSubject bool) (err error) {
	m, q := p.Base.Matchup, p.decided
	if !m.Decides() || !isSubject && !m.NeedsTactics() {
		return nil
	}
	// A report of few duels is a quick look, so a tactic that only its advice needs is learned quickly too.
	if duels := p.Question.Duels; duels > 0 && duels < analysis.QuickDuels && q.Effort == 0 && !m.NeedsTactics() {
		q.Effort = max(0.02, float64(duels)/analysis.QuickDuels)
	}
	p.Advice, err = advise.Measure(ctx, l, q, analysis.Unwatched)
	return err
}

// Finding is something that a designer should know. Only the standard report works out its limits.
type Finding struct {
	fact.Finding
	Caveats *fact.Caveats // what would overturn it
	Holds   *fact.Holding // where along the main stat it does
}

// qualify finds what would overturn each finding. Slow rules and sampled findings would take too long.
func qualify(ctx context.Context, l *analysis.Lab, p *Overview) error {
	for i := range p.Findings {
		f := &p.Findings[i]
		if p.slow || !f.Exact {
			continue
		}
		caveats, holds, err := caveat.OfFinding(ctx, l, analysis.Ask(p.Question), f.Finding)
		if err != nil {
			return err
		}
		f.Caveats, f.Holds = &caveats, holds
	}
	return nil
}
