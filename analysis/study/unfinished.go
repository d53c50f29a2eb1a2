package study

import (
	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/fact"
)

// Unfinished covers all that the report shows.
func (r *Report) Unfinished() (u fact.Unfinished) {
	for _, o := range r.Overviews {
		if o.Advice != nil {
			u = u.And(o.Advice.Unfinished)
		}
	}
	for _, s := range r.Sections {
		for _, rating := range s.Ratings {
			u = u.And(rating.Unfinished)
		}
		for _, a := range s.Builds {
			u = u.And(a.Unfinished)
		}
		for _, p := range s.Parts {
			u = u.And(p.unfinished())
		}
	}
	return u
}

func (p *Part) unfinished() (u fact.Unfinished) {
	grids, comparisons := []*analysis.Grid{p.Grid}, []*compare.Comparison{p.Comparison}
	if c := p.Curves; c != nil {
		u = analysis.UnfinishedIn(c.Base)
		grids = append(grids, c.Equal, c.Fixed, c.Square, c.Weapons)
	}
	if e := p.Party; e != nil {
		u = analysis.UnfinishedIn(e.Base)
		for _, foes := range e.Numbers {
			grids = append(grids, foes.Grid)
		}
		for _, absences := range e.Worth {
			comparisons = append(comparisons, absences.Comparison)
		}
		for _, choice := range e.Choices {
			comparisons = append(comparisons, choice.Comparison)
		}
	}
	if p.Tuning != nil {
		u = u.And(p.Tuning.Unfinished())
	}
	for _, g := range grids {
		if g != nil {
			u = u.And(analysis.UnfinishedIn(g.Cells...))
		}
	}
	for _, c := range comparisons {
		if c != nil {
			u = u.And(c.Unfinished())
		}
	}
	return u
}
