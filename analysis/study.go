package analysis

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"riposte/analysis/internal/answer"
	"riposte/analysis/internal/measure"
	"riposte/analysis/internal/search"
	"riposte/configs"
	"riposte/internal/estimate"
	"riposte/internal/fact"
	"riposte/internal/metrics"
	"riposte/internal/portable"
	"riposte/internal/space"
)

// Report is a study, answered.
type Report struct {
	Name, Title, Text string
	Portraits         []*Portrait // one for each rule set
	Sections          []*Section
}

// Section is one part of a report.
type Section struct {
	Title, Text string
	Parts       []*Part  // one for each rule set
	Answer      []Remark // what its parts show between them
	Rulings     []Ruling // one for each claim
	Themes      []*Theme // of the standard report

	// Ratings has one for each rule set, in a section that asks for points. It then has no Parts.
	Ratings []*Rating

	toRate []rateJob
	claims []answer.Claim
	sides  [2]string
}

// Part is a section under one rule set. It has Curves, a Party or a Grid.
type Part struct {
	Question Question
	// Curves is the standard report, for a section that asks nothing in particular.
	Curves *Curves
	// Party takes its place where the matchup has teams.
	Party *Party
	// Grid is what was varied or, for a search, its landscape.
	Grid       *Grid
	Comparison *Comparison // of drafts, where nothing else varies
	Tuning     *Tuning
	Verdicts   []Verdict
	Standings  []string  // each verdict, in a sentence
	Summary    []string  // what the grid shows, in sentences
	Cast       fact.Cast // who fights, for naming the sides
	Answer     []Remark  // what it adds to its section's answer

	vary, tune []Axis
	drafts     []Draft
	targets    []configs.Target
}

// Standing returns the worst standing of the report's targets.
func (r *Report) Standing() Standing {
	standing := Met
	for _, s := range r.Sections {
		for _, p := range s.Parts {
			for _, v := range p.Verdicts {
				standing = max(standing, v.Standing)
			}
		}
	}
	return standing
}

// Study answers a study. It checks all of it first, and reports every mistake at once.
func (l *Lab) Study(ctx context.Context, study *configs.Study, overrides Overrides) (*Report, error) {
	report, err := plan(study, overrides)
	if err != nil {
		return nil, err
	}
	units := 0
	for _, p := range report.Portraits {
		units += p.units()
	}
	for _, s := range report.Sections {
		for _, p := range s.Parts {
			units += p.units()
		}
		for _, job := range s.toRate {
			units += job.units()
		}
	}
	l.lab.Several = true
	l.lab.Progress.Begin(report.Name, units)
	bar := &overall{Progress: l.lab.Progress}
	l.lab.Progress = bar
	defer func() { l.lab.Progress = bar.Progress }()

	slow := map[string]bool{}
	for _, p := range report.Portraits {
		bar.next(p.units())
		if err := l.fillPortrait(ctx, p); err != nil {
			return nil, err
		}
		slow[p.Question.Rules.Ref] = p.slow
	}
	for i, s := range report.Sections {
		for _, p := range s.Parts {
			bar.next(p.units())
			if err := l.answer(ctx, p, slow[p.Question.Rules.Ref]); err != nil {
				return nil, err
			}
		}
		if err := l.answerRatings(ctx, s, bar); err != nil {
			return nil, err
		}
		if err := l.explain(ctx, s, i == 0, slow); err != nil {
			return nil, err
		}
	}
	for _, p := range report.Portraits {
		if report.HasStandard(p) {
			if err := l.qualify(ctx, p); err != nil {
				return nil, err
			}
		}
	}
	return report, nil
}

func (p *Part) isStandard() bool {
	return len(p.vary)+len(p.tune)+len(p.drafts)+len(p.targets)+len(p.Question.Show) == 0
}

// axes returns what varies, then the drafts.
func (p *Part) axes() []Axis {
	if len(p.drafts) == 0 {
		return p.vary
	}
	drafts := Axis{Name: space.DraftAxis}
	for _, d := range p.drafts {
		step, _ := space.NewStep(p.Question.Rules, d.Set) // checked by plan
		step.Label = d.Name
		drafts.Steps = append(drafts.Steps, step)
	}
	return append(slices.Clone(p.vary), drafts)
}

func (l *Lab) answer(ctx context.Context, p *Part, slow bool) (err error) {
	q := measure.Request{Question: p.Question, Quick: true, CrossCheck: true}
	if p.isStandard() && hasTeams(p.Question) {
		p.Party, err = l.party(ctx, p.Question)
		return err
	}
	if p.isStandard() {
		q.Method = cmp.Or(q.Method, configs.Sample)
		p.Curves, err = l.curves(ctx, q, slow)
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
		q.Show = []string{"a.share", "rounds"}
	}
	axes := p.axes()
	if len(p.tune) > 0 {
		return l.answerSearch(ctx, p, Search{Settings: p.tune, Across: axes, Targets: p.targets, Top: 5})
	}
	q.Method, q.DefaultDuels = cmp.Or(q.Method, configs.Sample), duelsToShare(space.Size(axes))
	if len(p.vary) == 0 && len(p.drafts) > 0 {
		if p.Comparison, err = l.compare(ctx, q, p.drafts, ""); err != nil {
			return err
		}
		p.Grid = &Grid{Question: q.Question, Axes: axes}
		for _, d := range p.Comparison.Drafts {
			p.Grid.Cells = append(p.Grid.Cells, d.Result)
		}
	} else if p.Grid, err = l.lab.Sweep(ctx, q, axes); err != nil {
		return err
	}
	for _, t := range p.targets {
		p.Verdicts = append(p.Verdicts, search.JudgeGrid(p.Grid, t))
	}
	return nil
}

func (l *Lab) answerSearch(ctx context.Context, p *Part, s Search) (err error) {
	if p.Tuning, err = l.Tune(ctx, p.Question, s); err != nil {
		return err
	}
	p.Verdicts = p.Tuning.Candidates[0].Verdicts
	p.Grid, err = l.Landscape(ctx, p.Tuning)
	return err
}

// duelsToShare spreads some eight million duels over a grid, in round numbers.
func duelsToShare(cells float64) int64 {
	duels := min(measure.DefaultDuels, max(20_000, 8e6/cells))
	unit := math.Pow10(portable.Decade(duels * (1 + estimate.Tie)))
	return int64(math.Floor(duels/unit) * unit)
}

// distinctErrors joins errors, saying each once: sections repeat what they inherit.
func distinctErrors(problems []error) error {
	var flat []error
	var add func(error)
	add = func(err error) {
		if several, ok := err.(interface{ Unwrap() []error }); ok {
			for _, e := range several.Unwrap() {
				add(e)
			}
		} else if err != nil && !slices.ContainsFunc(flat, func(e error) bool { return e.Error() == err.Error() }) {
			flat = append(flat, err)
		}
	}
	for _, err := range problems {
		add(err)
	}
	line := func(err error) int {
		if e := (*configs.Error)(nil); errors.As(err, &e) {
			return e.Line
		}
		return 0
	}
	slices.SortStableFunc(flat, func(x, y error) int { return line(x) - line(y) })
	return errors.Join(flat...)
}
