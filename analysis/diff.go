package analysis

import (
	"context"
	"fmt"

	"riposte/analysis/internal/diff"
	"riposte/analysis/internal/findings"
	"riposte/analysis/internal/measure"
	"riposte/configs"
	"riposte/internal/fact"
	"riposte/internal/metrics"
	"riposte/internal/space"
	"riposte/variants"
)

type (
	// Change is one thing that an edit to the rules did.
	Change = fact.Change
	// DiffView is some matchups that belong together, under both rule sets.
	DiffView = diff.View
	// DiffCell is one of those matchups.
	DiffCell = diff.Cell
)

// DiffOptions is how two rule sets are to be compared.
type DiffOptions struct {
	// Set and Show are as they were typed. One that only one rule set has applies to that one.
	Set  []configs.Setting
	Show []configs.Word

	Method    configs.Method
	Duels     int64
	Precision float64
	Seed      uint64
	// Quick tries fewer matchups, with fewer duels, to keep up with an editor.
	Quick bool
}

// Diff is what an edit to the rules did.
type Diff struct {
	Old, New Question
	Changes  []Change    // only what moved, the largest first
	Edits    []fact.Edit // what the files declare differently
	Views    []*DiffView // all that was measured; the first is the matchup as it is set
	Survey   fact.Survey
}

const quickDiffDuels = 10_000

// Diff plays the same matchups under two rule sets, across skills, weapons, plans and fighters, and compares their findings.
func (l *Lab) Diff(ctx context.Context, older, newer *variants.RuleSet, o DiffOptions) (*Diff, error) {
	questions, err := l.askBoth([2]*variants.RuleSet{older, newer}, o)
	if err != nil {
		return nil, err
	}
	l.lab.Several = true
	job := diff.Job{Brief: o.Quick}
	var decided [2]measure.Request
	var bases [2]*Result
	for i, q := range questions {
		job.Requests[i] = measure.Request{Question: q, Quick: true, DefaultDuels: probeDuels, Stream: "diff", Dice: measure.SameDiceIfFree}
		if o.Quick {
			job.Requests[i].DefaultDuels = quickDiffDuels
		}
		// Findings are exact wherever that is quick, as in a report.
		probe := diff.Around(job.Requests[i])
		probe.Method, probe.Show, probe.Precision, probe.Dice = configs.Auto, nil, 0, measure.OwnDice
		if bases[i], err = l.lab.Duel(ctx, probe); err != nil {
			return nil, err
		}
		if decided[i], _, err = l.decide(ctx, probe); err != nil {
			return nil, err
		}
		slow, err := l.lab.IsSlow(ctx, decided[i])
		if err != nil {
			return nil, err
		}
		job.Slow = job.Slow || slow
	}
	for i := range decided {
		if job.Slow && !o.Quick {
			job.Requests[i].DefaultDuels, decided[i].DefaultDuels = measure.QuickDuels, measure.QuickDuels
		}
		// Both get the same probes, or the difference would pass for the edit's.
		if job.Findings[i], err = findings.Find(ctx, l.lab, decided[i], bases[i], job.Slow || o.Quick); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			job.NoFindings = true
			l.lab.Warn("no findings", "the findings were not compared, since %s cannot answer all their probes: %v", decided[i].Rules.Ref, err)
		}
		for n := range job.Findings[i] {
			job.Findings[i][n].Evidence.Tables = decided[i].Rules.TableFiles()
		}
	}
	found, err := diff.Run(ctx, l.lab, job)
	if err != nil {
		return nil, err
	}
	return &Diff{Old: questions[0], New: questions[1], Changes: found.Changes, Edits: found.Edits, Views: found.Views, Survey: found.Survey}, nil
}

// askBoth gives each rule set the settings and metrics that it has. One that neither has is an error.
func (l *Lab) askBoth(rules [2]*variants.RuleSet, o DiffOptions) (questions [2]Question, err error) {
	var problems []error
	for i := range questions {
		questions[i] = Question{Rules: rules[i], Method: o.Method, Duels: o.Duels, Precision: o.Precision, Seed: o.Seed}
	}
	for _, s := range o.Set {
		var refusals [2]error
		for i := range questions {
			var axis Axis
			if axis, refusals[i] = space.NewAxis(rules[i], s, o.Set...); refusals[i] == nil && len(axis.Steps) > 1 {
				return questions, fmt.Errorf("%s has %d values, but diff takes one: it varies skills, weapons, plans and fighters by itself", axis.Name, len(axis.Steps))
			} else if refusals[i] == nil {
				questions[i].Set = append(questions[i].Set, axis.Steps[0].Settings...)
			}
		}
		for i, which := range []string{"old", "new"} {
			if refusals[i] != nil && refusals[1-i] == nil {
				l.lab.Warn("one side "+s.Path, "the %s rules cannot take %s, so they are played without it.", which, s)
			}
		}
		if refusals[0] != nil {
			problems = append(problems, refusals[1])
		}
	}
	for _, word := range o.Show {
		var refusals [2]error
		for i := range questions {
			var names []string
			names, refusals[i] = metrics.Check(rules[i], []configs.Word{word})
			questions[i].Show = append(questions[i].Show, names...)
		}
		if refusals[0] != nil {
			problems = append(problems, refusals[1])
		}
	}
	return questions, distinctErrors(append(problems, space.DistinctPaths(questions[0].Set, nil), space.DistinctPaths(questions[1].Set, nil)))
}
