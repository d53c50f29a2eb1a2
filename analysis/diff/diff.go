package diff

import (
	"context"
	"fmt"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/findings"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// Options is how two rule sets are to be compared.
type Options struct {
	// Set and Show are as they were typed. One that only one rule set has applies to that one.
	Set  []configs.Setting
	Show []configs.Word

	Method    configs.Method
	Duels     int64
	Precision float64
	Seed      uint64
	Effort    float64
	// Quick tries fewer matchups, with fewer duels, to keep up with an editor.
	Quick bool
}

// Diff is what an edit to the rules did.
type Diff struct {
	Old, New analysis.Question
	Changes  []fact.Change // only what moved, the largest first
	Edits    []fact.Edit   // what the files declare differently
	Views    []*View       // all that was measured; the first is the matchup as it is set
	Coverage fact.Coverage
}

const quickDiffDuels = 10_000

// Run plays the same matchups under two rule sets, across skills, weapons, plans and fighters, and compares their findings.
func Run(ctx context.Context, l *analysis.Lab, older, newer *variants.RuleSet, o Options) (*Diff, error) {
	questions, err := askBoth(l, [2]*variants.RuleSet{older, newer}, o)
	if err != nil {
		return nil, err
	}
	l.Several = true
	job := diffJob{Brief: o.Quick}
	var decided [2]analysis.Request
	var bases [2]*analysis.Result
	for i, q := range questions {
		job.Requests[i] = analysis.Request{
			Question: q, Quick: true, DefaultDuels: findings.ProbeDuels, Stream: "diff", Dice: analysis.SameDiceIfFree,
		}.Near()
		if o.Quick {
			job.Requests[i].DefaultDuels = quickDiffDuels
		}
		// Findings are exact wherever that is quick, as in a report.
		probe := around(job.Requests[i])
		probe.Method, probe.Show, probe.Precision, probe.Dice = configs.Auto, nil, 0, analysis.OwnDice
		if bases[i], err = l.Duel(ctx, probe); err != nil {
			return nil, err
		}
		if decided[i], _, err = l.Decide(ctx, probe); err != nil {
			return nil, err
		}
		slow, err := l.IsSlow(ctx, decided[i])
		if err != nil {
			return nil, err
		}
		job.Slow = job.Slow || slow
	}
	for i := range decided {
		if job.Slow && !o.Quick {
			job.Requests[i].DefaultDuels, decided[i].DefaultDuels = analysis.QuickDuels, analysis.QuickDuels
		}
		// Both get the same probes, or the difference would pass for the edit's.
		job.Findings[i], err = findings.Find(ctx, l, decided[i], bases[i], job.Slow || o.Quick)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			job.NoFindings = true
			l.Warn("no findings", "the findings were not compared, since %s cannot answer all their probes: %v", decided[i].Rules.Ref, err)
		}
		for n := range job.Findings[i] {
			job.Findings[i][n].Evidence.Tables = decided[i].Rules.TableFiles()
		}
	}
	return run(ctx, l, job)
}

// askBoth gives each rule set the settings and metrics that it has. One that neither has is an error.
func askBoth(l *analysis.Lab, rules [2]*variants.RuleSet, o Options) (questions [2]analysis.Question, err error) {
	var problems []error
	for i := range questions {
		questions[i] = analysis.Question{Rules: rules[i], Method: o.Method, Duels: o.Duels, Precision: o.Precision, Seed: o.Seed, Effort: o.Effort}
	}
	for _, s := range o.Set {
		var refusals [2]error
		for i := range questions {
			var axis space.Axis
			axis, refusals[i] = space.NewAxis(rules[i], s, o.Set...)
			if refusals[i] == nil && len(axis.Steps) > 1 {
				return questions, fmt.Errorf("%s has %d values, but diff takes one: it varies skills, weapons, plans and fighters by itself%s",
					axis.Name, len(axis.Steps), axis.JoinAdvice())
			} else if refusals[i] == nil {
				questions[i].Set = append(questions[i].Set, axis.Steps[0].Settings...)
			}
		}
		for i, which := range []string{"old", "new"} {
			if refusals[i] != nil && refusals[1-i] == nil {
				l.Warn("one side "+s.Path, "the %s rules cannot take %s, so they are played without it.", which, s)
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
	return questions, configs.JoinDistinct(append(problems, space.DistinctPaths(questions[0].Set, nil),
		space.DistinctPaths(questions[1].Set, nil)))
}

// Unfinished covers every matchup that was measured, under each rule set.
func (d *Diff) Unfinished() (u fact.Unfinished) {
	seen := map[*Cell]bool{}
	for _, view := range d.Views {
		for _, cell := range view.Cells {
			if cell.IsMeasured() && !seen[cell] {
				seen[cell], u = true, u.And(analysis.UnfinishedIn(cell.Results[:]...))
			}
		}
	}
	return u
}
