// Package study checks a study against its rule sets (plan.go), plays each of its sections, and picks the
// facts that answer it (remarks.go).
package study

import (
	"cmp"
	"context"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/builds"
	"riposte/analysis/compare"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/answer"
	"riposte/analysis/metrics"
	"riposte/analysis/party"
	"riposte/analysis/rating"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
	"riposte/internal/portable"
)

// Report is a study, answered.
type Report struct {
	Name, Title, Text string
	Overviews         []*Overview // one for each rule set
	Sections          []*Section
}

// Section is one part of a report.
type Section struct {
	Title, Text string
	Parts       []*Part        // one for each rule set
	Remarks     []Remark       // what its parts show between them
	Rulings     []fact.Ruling  // one for each claim
	Topics      []*Topic       // of the standard report
	Opponents   fact.Opponents // what the parts with grids agree on

	// Ratings has one for each rule set, in a section that asks for points. It then has no Parts.
	Ratings []*rating.Rating
	Builds  []*builds.Answer // likewise

	toRate []rateJob
	claims []answer.Claim
	sides  [2]string
}

// Part is a section under one rule set. It has Curves, a Party or a Grid.
type Part struct {
	Question analysis.Question
	// Curves is the standard report, for a section that asks nothing in particular.
	Curves *Curves
	// Party takes its place where the matchup has teams.
	Party *party.Party
	// Grid is what was varied or, for a search, its targets over the searched settings.
	Grid       *analysis.Grid
	Comparison *compare.Comparison // of drafts, where nothing else varies
	Tuning     *tune.Tuning
	Verdicts   []fact.Verdict
	Standings  []fact.PlacedVerdict // one for each verdict
	Summary    []fact.Summary       // what the grid shows
	Opponents  fact.Opponents       // who fights, for naming the sides
	Remarks    []Remark             // what it adds to its section's answer

	vary, tune []space.Axis
	drafts     []compare.Draft
	targets    []configs.Target
}

// Standing returns the worst standing of the report's targets.
func (r *Report) Standing() fact.Standing {
	standing := fact.Met
	for _, s := range r.Sections {
		for _, p := range s.Parts {
			for _, v := range p.Verdicts {
				standing = max(standing, v.Standing)
			}
		}
	}
	return standing
}

// Run answers a study. It checks all of it first, and reports every mistake at once.
func Run(ctx context.Context, l *analysis.Lab, study *configs.Study, overrides Overrides) (*Report, error) {
	report, err := plan(study, overrides)
	if err != nil {
		return nil, err
	}
	units := 0
	for _, p := range report.Overviews {
		units += p.units()
	}
	for _, s := range report.Sections {
		for _, p := range s.Parts {
			units += p.units()
		}
		units += buildsUnits * len(s.Builds)
		for _, job := range s.toRate {
			units += job.units()
		}
	}
	l.Several = true
	l.Progress.Begin(report.Name, units)
	bar := &oneBar{Progress: l.Progress}
	l.Progress = bar
	defer func() { l.Progress = bar.Progress }()

	slow := map[string]bool{}
	for _, p := range report.Overviews {
		if err := p.begin(ctx, l); err != nil {
			return nil, err
		}
		slow[p.Question.Rules.Ref] = p.slow
	}
	for _, s := range report.Sections {
		for _, p := range s.Parts {
			bar.next(p.units())
			if err := measurePart(ctx, l, p, slow[p.Question.Rules.Ref]); err != nil {
				return nil, err
			}
		}
		if err := answerBuilds(ctx, l, s, bar); err != nil {
			return nil, err
		}
		if err := answerRatings(ctx, l, s, bar); err != nil {
			return nil, err
		}
		if err := explain(ctx, l, s, len(report.Sections) == 1, slow); err != nil {
			return nil, err
		}
	}
	for _, p := range report.Overviews {
		bar.next(p.units())
		if err := p.fill(ctx, l, report.Standard(p), len(report.Overviews) == 1); err != nil {
			return nil, err
		}
	}
	report.recommend()
	report.castRoles()
	return report, nil
}

func (p *Part) isStandard() bool {
	return len(p.vary)+len(p.tune)+len(p.drafts)+len(p.targets)+len(p.Question.Show) == 0
}

// axes returns what varies, then the drafts.
func (p *Part) axes() []space.Axis {
	if len(p.drafts) == 0 {
		return p.vary
	}
	drafts := space.Axis{Name: space.DraftAxis}
	for _, d := range p.drafts {
		step, _ := space.NewStep(p.Question.Rules, d.Set) // checked by plan
		step.Label = d.Name
		drafts.Steps = append(drafts.Steps, step)
	}
	return append(slices.Clone(p.vary), drafts)
}

func measurePart(ctx context.Context, l *analysis.Lab, p *Part, slow bool) (err error) {
	q := analysis.Request{Question: p.Question, Quick: true, CrossCheck: true}
	if p.isStandard() && hasTeams(p.Question) {
		p.Party, err = party.Run(ctx, l, p.Question)
		return err
	}
	if p.isStandard() {
		p.Curves, err = curves(ctx, l, q, slow)
		return err
	}
	for _, t := range p.targets {
		if !slices.Contains(q.Show, t.Metric) {
			q.Show = append(q.Show, t.Metric)
		}
	}
	if m, err := q.Rules.Resolve(q.With(space.Combine(p.axes(), 0).Settings...).Set); len(q.Show) == 0 && err == nil && m.HasTeams() {
		q.Show = []string{"a.win", metrics.ForParty(q.Rules, m)[0], "rounds"}
	} else if len(q.Show) == 0 {
		q.Show = []string{metrics.Outcome(q.Rules), "rounds"}
	}
	axes := p.axes()
	if len(p.tune) > 0 {
		return answerSearch(ctx, l, p, tune.Search{Settings: p.tune, Across: axes, Targets: p.targets, Top: 5})
	}
	q.Method, q.DefaultDuels = cmp.Or(q.Method, configs.Sample), duelsToShare(space.Size(axes))
	if len(p.vary) == 0 && len(p.drafts) > 0 {
		if p.Comparison, err = compare.Run(ctx, l, q, p.drafts, ""); err != nil {
			return err
		}
		p.Grid = &analysis.Grid{Question: q.Question, Axes: axes}
		for _, d := range p.Comparison.Drafts {
			p.Grid.Cells = append(p.Grid.Cells, d.Result)
		}
	} else if p.Grid, err = sweep(ctx, l, q, axes); err != nil {
		return err
	}
	for _, t := range p.targets {
		p.Verdicts = append(p.Verdicts, tune.JudgeGrid(p.Grid, t))
	}
	return nil
}

func answerSearch(ctx context.Context, l *analysis.Lab, p *Part, s tune.Search) (err error) {
	if p.Tuning, err = tune.Run(ctx, l, p.Question, s); err != nil {
		return err
	}
	p.Verdicts = p.Tuning.Candidates[0].Verdicts
	p.Grid, err = tune.Grid(ctx, l, p.Tuning)
	return err
}

// duelsToShare spreads some eight million duels over a grid, in round numbers.
func duelsToShare(cells float64) int64 {
	duels := min(analysis.DefaultDuels, max(20_000, 8e6/cells))
	unit := math.Pow10(portable.Decade(duels * (1 + estimate.Tie)))
	return int64(math.Floor(duels/unit) * unit)
}

// hasTeams reports that a question's matchup has named fighters.
func hasTeams(q analysis.Question) bool {
	m, err := q.Rules.Resolve(q.Set)
	return err == nil && m.HasTeams()
}

// sweep is [analysis.Lab.Sweep] with a study's own choices of budget.
func sweep(ctx context.Context, l *analysis.Lab, q analysis.Request, axes []space.Axis) (*analysis.Grid, error) {
	q.Many = space.Size(axes) > 1
	g, err := l.Grid(ctx, q.Rules.Name, q, axes)
	if err != nil {
		return nil, err
	}
	return g, l.Review(q.Question, slices.Concat(q.Set, space.SettingsOf(axes)), g.Cells...)
}

// Standard returns the first part that gives a rule set the standard report, or nil. Only that shows its findings.
func (r *Report) Standard(p *Overview) *Part {
	for _, s := range r.Sections {
		for _, part := range s.Parts {
			if (part.Curves != nil || part.Party != nil) && part.Question.Rules == p.Question.Rules {
				return part
			}
		}
	}
	return nil
}
