package rating

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/stats"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/engine"
	"riposte/engine/learn"
	"riposte/internal/portable"
)

// encounter is the party's fights against one team of foes.
type encounter struct {
	logPoints float64
	analysis.Totals
}

// tableRow finds the budgets of one party.
type tableRow struct {
	*rater
	q       analysis.Request
	number  int
	foes    []int
	tactics learn.Tactics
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
	q, plays := t.q, make([]fact.Play, len(table.Rows))
	rowAt := func(i int) tableRow {
		return tableRow{rater: r, q: q.With(space.Combine(t.Axes, i).Settings...), number: i, foes: foes}
	}
	if middle := rowAt(len(table.Rows) / 2); middle.thinks() { // the other rows go on from what it learns
		even, err := middle.evenFight(ctx)
		if err != nil {
			return nil, err
		}
		q = even.Near()
		q.Set = t.q.Set
	}
	err := r.lab.Pool.Each(ctx, len(table.Rows), func(i int) (err error) {
		row := rowAt(i)
		if row.tactics, plays[i], err = row.learn(ctx); err != nil {
			return err
		}
		ladder, err := row.climb(ctx)
		table.Rows[i] = make([]fact.Budget, len(t.Grades))
		for g := 0; g < len(t.Grades) && err == nil; g++ {
			table.Rows[i][g], err = row.budget(ctx, ladder, aimed[g], t.Grades[g])
			r.lab.Progress.Advance(1)
		}
		return err
	})
	table.Plays = table.Plays.And(plays...)
	return &table, err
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
		met[i].Totals, err = r.lab.PlayFewWith(ctx, q, r.tactics)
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
		ladder = append(ladder, rung)
		if !slices.ContainsFunc(rung, func(e encounter) bool { return e.Total(engine.Measure{Kind: engine.Wins, Side: engine.A}) > 0 }) {
			routs++
		}
	}
	return ladder, nil
}

// valuesOf returns the logs of some encounters' points, and a metric in each, where it has a value.
func valuesOf(met []encounter, m *metrics.Metric) (x, y []float64) {
	for _, e := range met {
		if value, ok := e.Value(m); ok {
			x = append(x, e.logPoints)
			y = append(y, value)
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
			xs = append(xs, portable.Sum(x)/float64(len(x)))
			ys = append(ys, portable.Sum(y)/float64(len(y)))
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

// slopeNear returns where the metric meets a target by a line through encounters
// round about a place, and that line's slope. Both are as given if the line is no use.
func (r tableRow) slopeNear(ctx context.Context, m *metrics.Metric, g fact.Grade, at, slope float64) (float64, float64, error) {
	met, err := r.meet(ctx, g.Name+" slope", r.perEncounter, portable.Exp(at), longestStep, r.fights/5)
	x, y := valuesOf(met, m)
	if err != nil || len(x) < 2 {
		return at, slope, err
	}
	meanX, _ := meanOf(x)
	meanY, _ := meanOf(y)
	var along, across float64
	for i := range x {
		along, across = along+float64((x[i]-meanX)*(y[i]-meanY)), across+float64((x[i]-meanX)*(x[i]-meanX))
	}
	if across > 1e-6 && along*slope > 0 {
		slope = along / across
	}
	return meanX + step(g.Target.Low-meanY, slope), slope, nil
}

const longestStep = 0.25 // in the log of the points

func step(short, slope float64) float64 { return min(longestStep, max(-longestStep, short/slope)) }

// printable rounds points as a book would.
func printable(points float64) float64 {
	if points >= 20 {
		points = math.Round(points)
	}
	return significant(points, 3)
}

// budget closes in on a grade from where the ladder passes it, and then checks the
// result on fresh encounters. With few kinds of foe the metric moves in jumps, so
// it keeps the best of the points that it tries, and not the last.
func (r tableRow) budget(ctx context.Context, ladder [][]encounter, m *metrics.Metric, g fact.Grade) (fact.Budget, error) {
	const mostTries = 5
	target := g.Target.Low
	at, slope, beyond := crossing(ladder, m, target)
	if beyond != 0 {
		return fact.Budget{Beyond: beyond}, nil
	}
	at, slope, err := r.slopeNear(ctx, m, g, at, slope)
	points, bestMiss, reach := printable(portable.Exp(at)), math.Inf(1), longestStep
	for try := 0; try < mostTries && err == nil; try++ {
		var met []encounter
		tried := printable(portable.Exp(at))
		met, err = r.meet(ctx, fmt.Sprint(g.Name, " ", try), 2*r.perEncounter, tried, 0, r.fights/5)
		x, y := valuesOf(met, m)
		if err != nil || len(y) < 2 {
			break
		}
		if made := portable.Exp(median(x)); gap(made, tried) > tolerance {
			tried = printable(made) // no team adds up to it, so print what was played
		}
		mean, se := meanOf(y)
		miss, move := math.Abs(target-mean), step(target-mean, slope)
		if miss < bestMiss {
			points, bestMiss, reach = tried, miss, math.Abs(move)+float64(stats.Z*se/math.Abs(slope))
		}
		if miss <= se+float64(nearEnough(m, target)/3) {
			break
		}
		at = portable.Log(tried) + move/float64(1+try/2)
	}
	if err != nil {
		return fact.Budget{}, err
	}
	var b fact.Budget
	met, err := r.meet(ctx, g.Name+" check", r.perEncounter, points, 0, r.fights)
	if _, y := valuesOf(met, m); err == nil && len(y) >= 2 {
		mean, se := meanOf(y)
		noise := max(float64(2*se), 3/float64(int64(len(y))*r.fights))
		b.Checked = &estimate.Estimate{Value: mean, Low: max(0, mean-noise), High: mean + noise, Percent: !m.IsAmount() && mean <= 1}
		if b.Checked.Percent {
			b.Checked.High = min(1, b.Checked.High)
		}
		slices.Sort(y)
		b.Encounters, b.Spread = len(y), [2]float64{quantile(y, 0.1), quantile(y, 0.9)}
		b.Holds = math.Abs(mean-target) <= noise+nearEnough(m, target)
	}
	wide := portable.Exp(min(1, max(reach, 0.005)))
	b.Points = &estimate.Estimate{Value: points, Low: significant(points/wide, 4), High: significant(points*wide, 4)}
	return b, err
}

// nearEnough is how far an entry's encounters may be from its target on average.
func nearEnough(m *metrics.Metric, target float64) float64 {
	if m.IsAmount() {
		return math.Abs(target) / 10
	}
	return 0.03
}
