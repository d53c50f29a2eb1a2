package rating

import (
	"context"
	"fmt"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/fact"
)

const (
	// Every fighter's worth shifts a little. One is named if it shifts by this factor.
	leastShift = 1.4
	// A worth is looked for up to this factor from the fighter's points.
	widestShift = 4.0
	leastCrowd  = 5
)

// circumstance gives a fighter a team, and the least and most foes that it is to meet.
type circumstance func(f int, others picker) (own team, least, most int)

// contrasts are the pairs of circumstances in which each fighter's worth is measured.
var contrasts = []struct {
	on    fact.DependsOn
	cases [2]circumstance
}{
	{fact.OnCrowd, [2]circumstance{
		func(f int, p picker) (team, int, int) { return ownKind(f, p), leastCrowd, usualTeam },
		func(f int, p picker) (team, int, int) { return ownKind(f, p), 1, 2 },
	}},
	{fact.OnCompany, [2]circumstance{
		func(f int, p picker) (team, int, int) {
			own := team{f}
			for range p.within(2, 3) {
				own = append(own, p.near(p.points[f], p.points[f]/2, p.points[f]*3))
			}
			return own, 1, leastCrowd
		},
		func(f int, p picker) (team, int, int) { return team{f}, 1, leastCrowd },
	}},
}

func ownKind(f int, p picker) team { return slices.Repeat(team{f}, p.within(1, 3)) }

// contrast returns the ways in which a fighter's worth shifts, among the fighters of the pool.
func (r *rater) contrast(ctx context.Context, f int) (found []fact.Dependent, err error) {
	for _, c := range contrasts {
		d := fact.Dependent{Name: r.roster[f].Name, On: c.on}
		var bouts [2][]*bout
		for i, circumstance := range c.cases {
			if d.Cases[i], bouts[i], err = r.worthIn(ctx, fmt.Sprint(c.on, " ", f, i), f, circumstance); err != nil {
				return nil, err
			}
		}
		x, y := d.Cases[0].Points, d.Cases[1].Points
		if min(len(bouts[0]), len(bouts[1])) < r.perCase || gap(x, y) < leastShift-1 {
			continue
		}
		// Priced halfway, it must clearly win too much in one case and too little in the other.
		const clearly = 2.5
		halfway := r.repriced(f, math.Sqrt(x*y))
		if first, second := surplus(halfway, bouts[0]), surplus(halfway, bouts[1]); first*second < 0 &&
			min(math.Abs(first), math.Abs(second)) > clearly {
			found = append(found, d)
		}
	}
	return found, nil
}

func (r *rater) repriced(f int, points float64) model {
	m := model{params: r.model.params, points: slices.Clone(r.model.points)}
	m.points[f] = points
	return m
}

// surplus is how much more the first teams won than a model predicts, in standard errors.
func surplus(m model, bouts []*bout) float64 {
	misses := make([]float64, len(bouts))
	for i, b := range bouts {
		misses[i] = b.share() - logistic(m.logOdds(b))
	}
	mean, se := meanOf(misses)
	return mean / max(se, 0.005)
}

// worthIn finds the points at which a fighter's teams win as often as predicted
// in some circumstances, the others' points being as they are. It plays few or no
// bouts if the bestiary cannot make those circumstances.
func (r *rater) worthIn(ctx context.Context, stream string, f int, c circumstance) (worth fact.Case, played []*bout, err error) {
	const rounds, nearEnough = 3, 0.15
	others, usual := r.picker(stream, r.pool).without(f), r.model.points[f]
	worth.Points = usual
	for round := range rounds {
		others.points = r.repriced(f, worth.Points).points
		var bouts []*bout
		for try := 0; try < 4*r.perCase && len(bouts) < r.perCase; try++ {
			own, least, most := c(f, others)
			wasMixed := own.isMixed()
			own = others.sized(own, least, most)
			foes := others.worth(total(others.points, own), least, most)
			if len(own) <= 2*usualTeam && own.isMixed() == wasMixed && len(foes) >= least && len(foes) <= most &&
				gap(total(others.points, own), total(others.points, foes)) < nearEnough {
				bouts = append(bouts, &bout{teams: [2]team{own, foes}})
			}
		}
		if err := r.play(ctx, fmt.Sprint(stream, " ", round), bouts, max(2, r.fights/2), analysis.Unwatched); err != nil {
			return worth, nil, err
		}
		played = append(played, slices.DeleteFunc(bouts, (*bout).isStalled)...)
		if len(played) < 2 {
			continue
		}
		low, high, m := usual/widestShift, usual*widestShift, r.repriced(f, usual)
		for range 12 {
			m.points[f] = math.Sqrt(low * high)
			if surplus(m, played) > 0 {
				low = m.points[f]
			} else {
				high = m.points[f]
			}
		}
		worth = fact.Case{Points: significant(m.points[f], 3)}
		switch {
		case high == usual*widestShift:
			worth.Beyond = 1
		case low == usual/widestShift:
			worth.Beyond = -1
		}
	}
	return worth, played, nil
}
