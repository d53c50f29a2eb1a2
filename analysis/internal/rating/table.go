package rating

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"riposte/analysis/internal/measure"
	"riposte/analysis/internal/stats"
	"riposte/engine"
	"riposte/internal/estimate"
	"riposte/internal/fact"
	"riposte/internal/metrics"
	"riposte/internal/portable"
	"riposte/internal/space"
)

// encounter is the party's fights against one team of foes.
type encounter struct {
	logPoints float64
	measure.Rough
}

// tableRow finds the budgets of one party.
type tableRow struct {
	*rater
	q      measure.Request
	number int
	foes   []int
}

// writeTable finds, for each row and grade, the points at which random teams of
// foes bring the grade's metric to its target on average.
func (r *rater) writeTable(ctx context.Context, t *tableJob) (*fact.EncounterTable, error) {
	foes := slices.DeleteFunc(slices.Clone(r.pool), func(f int) bool { return slices.Contains(t.party, r.roster[f].Name) })
	if len(foes) == 0 {
		return nil, errors.New("the party has nobody to fight: every fighter with points is in it")
	}
	table, aimed := t.EncounterTable, r.lab.Shown(t.q.Question)
	table.Rows = make([][]fact.Budget, int(space.Size(t.Axes)))
	r.lab.Progress.Begin("encounters", len(table.Rows)*len(t.Grades))
	return &table, r.lab.Pool.Each(ctx, len(table.Rows), func(i int) error {
		row := tableRow{r, t.q.With(space.Combine(t.Axes, i).Settings...), i, foes}
		ladder, err := row.climb(ctx)
		table.Rows[i] = make([]fact.Budget, len(t.Grades))
		for g := 0; g < len(t.Grades) && err == nil; g++ {
			table.Rows[i][g], err = row.budget(ctx, ladder, aimed[g], t.Grades[g])
			r.lab.Progress.Advance(1)
		}
		return err
	})
}

// meet plays so many encounters of about some points, spread by up to a factor's log either way.
func (r tableRow) meet(ctx context.Context, stream string, count int, points, spread float64, fights int64) ([]encounter, error) {
	stream = fmt.Sprint("table ", r.number, " ", stream)
	p, teams, met := r.picker(stream, r.foes), make([]team, count), make([]encounter, count)
	for i := range teams {
		teams[i] = p.typical(points * portable.Exp(spread*p.either()))
	}
	return met, r.lab.Pool.Each(ctx, count, func(i int) (err error) {
		q := r.q.With(space.Setting("b.team", r.spell(teams[i])))
		q.Duels, q.Stream = max(1, fights), fmt.Sprint(stream, " ", i)
		met[i].logPoints = portable.Log(total(p.points, teams[i]))
		met[i].Rough, err = r.lab.Rough(ctx, q)
		return err
	})
}

// climb plays a few encounters at ever more points, from the weakest foe alone
// until the party has stopped winning or the foes can be no more.
func (r tableRow) climb(ctx context.Context) (ladder [][]encounter, err error) {
	const rise, perRung = 1.3, 16
	p, routs := r.picker("", r.foes), 0
	for points := p.cheapest(); routs < 2 && points <= largestTeam*p.dearest(); points *= rise {
		rung, err := r.meet(ctx, fmt.Sprint("rung ", len(ladder)), perRung, points, 0, r.fights/5)
		if err != nil {
			return nil, err
		}
		if ladder = append(ladder, rung); !slices.ContainsFunc(rung, func(e encounter) bool { return e.Total(engine.Measure{Kind: engine.Wins, Side: engine.A}) > 0 }) {
			routs++
		}
	}
	return ladder, nil
}

// valuesOf returns the logs of some encounters' points, and a metric in each, where it has a value.
func valuesOf(met []encounter, m *metrics.Metric) (x, y []float64) {
	for _, e := range met {
		if value, ok := e.Value(m); ok {
			x, y = append(x, e.logPoints), append(y, value)
		}
	}
	return x, y
}

// crossing returns where the ladder first passes a target, as the log of the
// points, and the metric's slope there. If it never does, beyond says which end is nearer.
func crossing(ladder [][]encounter, m *metrics.Metric, target float64) (at, slope float64, beyond int) {
	var xs, ys []float64
	for _, rung := range ladder {
		if x, y := valuesOf(rung, m); len(x) > 0 {
			xs, ys = append(xs, portable.Sum(x)/float64(len(x))), append(ys, portable.Sum(y)/float64(len(y)))
		}
	}
	for i := 1; i < len(xs); i++ {
		if xs[i] > xs[i-1]+0.01 && ys[i] != ys[i-1] && (ys[i]-target)*(ys[0]-target) <= 0 && (ys[i] != target || ys[0] != target) {
			slope = (ys[i] - ys[i-1]) / (xs[i] - xs[i-1])
			return min(xs[i], max(xs[i-1], xs[i-1]+(target-ys[i-1])/slope)), slope, 0
		}
	}
	if len(ys) > 0 && math.Abs(ys[0]-target) <= math.Abs(ys[len(ys)-1]-target) && (ys[0] != ys[len(ys)-1] || len(ladder) <= 2) {
		return 0, 0, -1
	}
	return 0, 0, 1
}

// budget closes in on a grade from where the ladder passes it, and then checks the result on fresh encounters.
func (r tableRow) budget(ctx context.Context, ladder [][]encounter, m *metrics.Metric, g fact.Grade) (fact.Budget, error) {
	const longestStep = 0.25
	target := g.Target.Low
	at, slope, beyond := crossing(ladder, m, target)
	if beyond != 0 {
		return fact.Budget{Beyond: beyond}, nil
	}
	reach := longestStep
	for pass, spread := range []float64{0.25, 0.06, 0.04} {
		met, err := r.meet(ctx, fmt.Sprint(g.Name, " ", pass), r.perEncounter*(1+2*(pass/2)), portable.Exp(at), spread, r.fights/5)
		if err != nil {
			return fact.Budget{}, err
		}
		x, y := valuesOf(met, m)
		if len(x) < 2 {
			continue
		}
		meanX, _ := meanOf(x)
		meanY, se := meanOf(y)
		if pass == 0 { // only this one is wide enough to tell the slope
			var along, across float64
			for i := range x {
				along, across = along+float64((x[i]-meanX)*(y[i]-meanY)), across+float64((x[i]-meanX)*(x[i]-meanX))
			}
			if across > 1e-6 && along*slope > 0 {
				slope = along / across
			}
		}
		step := min(longestStep, max(-longestStep, (target-meanY)/slope))
		// The slope is good to about a quarter, so a long last step widens the interval.
		at, reach = meanX+step, min(1, stats.Z*portable.Hypot(se/slope, step/4))
	}
	points := significant(portable.Exp(at), 3)
	if points >= 20 {
		points = math.Round(points)
	}
	wide := portable.Exp(max(reach, 0.005))
	b := fact.Budget{Points: &estimate.Estimate{Value: points, Low: significant(points/wide, 4), High: significant(points*wide, 4)}}
	met, err := r.meet(ctx, g.Name+" check", r.perEncounter, points, 0, r.fights)
	if _, y := valuesOf(met, m); err == nil && len(y) >= 2 {
		mean, se := meanOf(y)
		reach := float64(2 * se)
		b.Checked = &estimate.Estimate{Value: mean, Low: max(0, mean-reach), High: mean + reach, Percent: !m.IsAmount() && mean <= 1}
		slices.Sort(y)
		b.Encounters, b.Spread = len(y), [2]float64{quantile(y, 0.1), quantile(y, 0.9)}
		nearEnough := math.Abs(target) / 10
		if b.Checked.Percent {
			nearEnough, b.Checked.High = 0.03, min(1, b.Checked.High)
		}
		b.Holds = math.Abs(mean-target) <= reach+nearEnough
	}
	return b, err
}
