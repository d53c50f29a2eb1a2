package study

import (
	"context"
	"slices"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/internal/answer"
	"riposte/analysis/internal/caveat"
)

// explainSearch names the settings to use, how near they come, what would make them wrong, and what else they do.
func explainSearch(ctx context.Context, l *analysis.Lab, s *Section, p *Part) error {
	t, best := p.Tuning, p.Tuning.Candidates[0]
	q := analysis.Request{Question: t.Question, Quick: true}.With(best.Settings...)
	g, err := l.Grid(ctx, "answer", q, t.Across)
	if err != nil {
		return err
	}
	p.Opponents = answer.Opponents(&analysis.Grid{Question: t.Question, Axes: slices.Concat(t.Settings, t.Across), Cells: g.Cells}, s.sides)
	p.Opponents.Alike = false // other candidates need not be
	c, metric := fact.Conclude(t.Present, best), t.Targets[0].Metric
	s.say(p, c, true, metric)
	for i, v := range p.Verdicts {
		s.explainTarget(p, v, g)
		p.Remarks[len(p.Remarks)-1].Lead = i == 0 // the one that binds
	}
	if !c.Keep && c.Far == nil && best.Standing != fact.Failed {
		caveats, err := caveat.OfAdvice(ctx, l, t)
		if err != nil {
			return err
		}
		if len(caveats.Found)+caveats.Cleared > 0 {
			s.say(p, caveats, true, metric)
		}
		if reversals := caveat.Reversals(ctx, l, t, g); len(reversals) > 0 {
			s.say(p, reversals, true, metric)
		}
	}
	if f := caveat.UnderBestPlay(ctx, l, t, g); f != nil {
		s.say(p, *f, !f.Holds, metric) // that it holds is no news
	}
	if c, ok := answer.Champion(g); ok {
		c.Remains = true
		s.say(p, c, false, metric)
	}
	return ctx.Err()
}

// recommend leaves a study one recommendation: its first search's or, with none, the first limit past which more buys nothing.
// Where that section has several rule sets, each has its own.
func (r *Report) recommend() {
	given := false
	for _, s := range r.Sections {
		aside := given
		for _, p := range s.Parts {
			for i, remark := range p.Remarks {
				if c, is := remark.Fact.(fact.Conclusion); is {
					c.Aside, given = aside, true
					p.Remarks[i].Fact = c
				}
				p.Remarks[i].Advice = p.Tuning != nil && !aside && remark.Lead
			}
		}
	}
	for _, s := range r.Sections {
		if given {
			return
		}
		for _, p := range s.Parts {
			for i, remark := range p.Remarks {
				if e, is := remark.Fact.(fact.Enough); is && remark.Lead {
					e.Advised, given = true, true
					p.Remarks[i].Fact, p.Remarks[i].Advice = e, true
					break
				}
			}
		}
	}
}
