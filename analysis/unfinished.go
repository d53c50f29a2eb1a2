package analysis

import (
	"riposte/analysis/internal/measure"
	"riposte/internal/fact"
)

// UnfinishedIn says how the limit on rounds bears on some results.
func UnfinishedIn(results ...*Result) fact.Unfinished { return measure.UnfinishedIn(results...) }

// Unfinished covers the present rules and every draft.
func (c *Comparison) Unfinished() fact.Unfinished {
	u := UnfinishedIn(c.Present)
	for _, d := range c.Drafts {
		u = u.And(UnfinishedIn(d.Result))
	}
	return u
}

// Unfinished covers every matchup that was measured, under each rule set.
func (d *Diff) Unfinished() (u fact.Unfinished) {
	seen := map[*DiffCell]bool{}
	for _, view := range d.Views {
		for _, cell := range view.Cells {
			if cell.IsMeasured() && !seen[cell] {
				seen[cell], u = true, u.And(UnfinishedIn(cell.Results[:]...))
			}
		}
	}
	return u
}

// unfinished covers all that the report shows.
func (r *Report) unfinished() (u fact.Unfinished) {
	for _, s := range r.Sections {
		for _, rating := range s.Ratings {
			u = u.And(rating.Unfinished)
		}
		for _, p := range s.Parts {
			u = u.And(p.unfinished())
		}
	}
	return u
}

func (p *Part) unfinished() (u fact.Unfinished) {
	grids, comparisons := []*Grid{p.Grid}, []*Comparison{p.Comparison}
	if c := p.Curves; c != nil {
		u, grids = UnfinishedIn(c.Base), append(grids, c.Equal, c.Fixed, c.Square, c.Weapons)
	}
	if party := p.Party; party != nil {
		u = UnfinishedIn(party.Base)
		for _, foes := range party.Numbers {
			grids = append(grids, foes.Grid)
		}
		for _, absences := range party.Worth {
			comparisons = append(comparisons, absences.Comparison)
		}
		for _, choice := range party.Choices {
			comparisons = append(comparisons, choice.Comparison)
		}
	}
	if p.Tuning != nil {
		u = u.And(p.Tuning.Unfinished())
	}
	for _, g := range grids {
		if g != nil {
			u = u.And(UnfinishedIn(g.Cells...))
		}
	}
	for _, c := range comparisons {
		if c != nil {
			u = u.And(c.Unfinished())
		}
	}
	return u
}
