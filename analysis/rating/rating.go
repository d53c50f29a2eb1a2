// Package rating prices fighters, so that teams of equal totals make fair fights.
//
// The model is that the log-odds of a win are a slope times the log of the ratio
// of the two totals, and that the slope grows with the teams' sizes, since luck
// evens out in a crowd. It is fitted in rounds. Each plays matchups that the last
// fit calls close, for a foregone result tells nothing, and gives most to the
// fighters that are least well known.
//
// No real game is quite a sum, and that misfit is larger than the noise of a
// hundred fights. So there are many matchups of few fights, every interval comes
// from the spread between matchups, and the points are checked on fresh teams.
//
// A random team has no marching order, so each matchup is played in several.
//
// Teams are drawn from generators that are seeded by the stage, and never by a
// worker. The results are data, in package fact.
package rating

import (
	"cmp"
	"context"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/stats"
	"riposte/internal/portable"
)

// Rating is the answer to a Pricing.
type Rating struct {
	Question analysis.Question
	Pricing  Pricing
	fact.Rating
}

// effort is how much is played at each stage.
type effort struct {
	fights       int64 // in a matchup that is fitted; other stages scale from it
	perFighter   int   // matchups in each round of the fit
	perCase      int   // matchups in each round of finding a worth in some circumstances
	examined     int   // the most fighters whose worth is found in them
	checks       int   // matchups
	perEncounter int   // encounters in each pass over a cell of the table
}

var (
	fullEffort  = effort{fights: 128, perFighter: 24, perCase: 8, examined: 300, checks: 300, perEncounter: 150}
	quickEffort = effort{fights: 48, perFighter: 10, perCase: 5, examined: 60, checks: 100, perEncounter: 40}
)

// Units is about how far a rating of so many fighters advances the progress bar.
func Units(fighters int, quick bool) int {
	const guesses = 35
	e := fullEffort
	if quick {
		e = quickEffort
	}
	return max(fewFighters, fighters)*(guesses+(fitRounds+1)*e.perFighter) + 2*e.checks
}

// rater is one rating under way. Fighters go by their places in roster.
type rater struct {
	effort
	lab             *analysis.Lab
	q               analysis.Request // for fights between rated teams
	roster          []fighter
	pool            []int // those that are still to get points
	model           model
	orderVariance   float64 // of a share, from one marching order to another
	guessed, fitted []*bout
	result          *fact.Rating
}

// Run prices the fighters of a rule set.
func Run(ctx context.Context, l *analysis.Lab, q analysis.Question, p Pricing) (*Rating, error) {
	job, err := p.check(q)
	if err != nil {
		return nil, err
	}
	rating := &Rating{Question: q, Pricing: p}
	r := job.rater(l, p.Quick, &rating.Rating)
	l.WarnOfDoubts(q.Rules)
	base, err := r.price(ctx, job)
	if err == nil && len(r.pool) > 0 {
		err = r.examinePoints(ctx, base)
	}
	if r.list(); err != nil || len(r.pool) == 0 {
		return rating, err
	}
	priced := make([]fighter, len(r.pool))
	for i, f := range r.pool {
		priced[i] = r.roster[f]
	}
	if job.against != "" {
		rating.Audit = audit(job.against, priced)
	}
	rating.Formula = findFormula(priced)
	if job.table != nil {
		if rating.Encounters, err = r.writeTable(ctx, job.table); err != nil {
			return nil, err
		}
	}
	return rating, ctx.Err()
}

func (j *job) rater(l *analysis.Lab, quick bool, result *fact.Rating) *rater {
	r := &rater{effort: fullEffort, lab: l, q: j.between, roster: j.roster, result: result}
	if quick {
		r.effort = quickEffort
	}
	if duels := j.between.Duels; duels > 0 {
		r.fights = max(2, duels+duels%2) // half are played each way round
	}
	return r
}

// price gives points to all the fighters that can have them, and returns the base.
func (r *rater) price(ctx context.Context, j *job) (base int, err error) {
	if err := r.screen(ctx); err != nil {
		return 0, err
	}
	if err := r.fit(ctx); err != nil {
		return 0, err
	}
	if r.result.Unfinished, err = r.unfinished(); err != nil {
		return 0, err
	}
	return r.setPoints(j.base, j.basePoints)
}

// leaveOut takes the fighters that have a reason out of the pool.
func (r *rater) leaveOut(why func(f int) fact.Unpriced) {
	for _, f := range r.pool {
		r.roster[f].Why = why(f)
	}
	r.pool = slices.DeleteFunc(r.pool, func(f int) bool { return r.roster[f].Why != "" })
	if len(r.pool) == 1 {
		r.roster[r.pool[0]].Why, r.pool = fact.Peerless, nil
	}
}

// examinePoints finds how far the points can be trusted, and tries two numbers where one does not hold well.
func (r *rater) examinePoints(ctx context.Context, base int) error {
	for _, step := range []func(context.Context) error{r.measureDamage, r.findDependents, r.findBasis} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	fresh, err := r.check(ctx)
	if c := r.result.Check; err != nil || c == nil || c.Fit == fact.GoodFit || r.result.Forecast == nil {
		return err
	}
	return r.offerPair(ctx, fresh, base)
}

// setPoints puts the model on the scale that gives a base fighter, or else the weakest, so many points. It returns that fighter.
func (r *rater) setPoints(base int, points float64) (int, error) {
	if base >= 0 && r.roster[base].Why != "" {
		return 0, errBase(r.roster[base].Rated)
	} else if len(r.pool) == 0 {
		return 0, nil
	} else if base < 0 {
		base = r.model.ranked(r.pool)[0]
	}
	r.result.Base, r.result.Matchups, r.result.Fights = r.roster[base].Name, len(r.fitted), r.fights
	spread, scale, middle := r.model.spread(r.fitted), points/r.model.points[base], r.middle()
	// A few bouts can be fitted too well to show their spread, but the dice alone leave this much doubt.
	doubt, ofDice := r.model.uncertainty(r.fitted), math.Sqrt(boutWeight/float64(r.fights))
	reach := func(f, g int) float64 {
		return float64(stats.Z * max(spread.between(f, g), ofDice*doubt.between(f, g)))
	}
	for _, f := range r.pool {
		r.roster[f].Points = within(r.model.points[f]*scale, reach(f, base))
		r.roster[f].noise, r.model.points[f] = reach(f, middle), r.roster[f].Points.Value
	}
	r.roster[base].Points = estimate.Exactly(points, false)
	return base, nil
}

// within returns a value whose log is known to some reach either way.
func within(value, reach float64) *estimate.Estimate {
	factor := portable.Exp(reach)
	return &estimate.Estimate{Value: significant(value, 5), Low: significant(value/factor, 5), High: significant(value*factor, 5)}
}

// list puts the fighters in the result, the dearest first.
func (r *rater) list() {
	for _, f := range r.roster {
		r.result.Fighters = append(r.result.Fighters, f.Rated)
	}
	worth := func(f fact.Rated) float64 { return cmp.Or(f.Points, &estimate.Estimate{}).Value }
	slices.SortStableFunc(r.result.Fighters, func(x, y fact.Rated) int { return cmp.Compare(worth(y), worth(x)) })
}

// significant rounds to so many digits.
func significant(x float64, digits int) float64 {
	if x == 0 {
		return 0
	}
	places := digits - 1 - portable.Decade(math.Abs(x))
	if places < 0 {
		return float64(math.Round(x/math.Pow10(-places)) * math.Pow10(-places))
	}
	return math.Round(x*math.Pow10(places)) / math.Pow10(places)
}

// quantile reads a sorted list at a part of its length.
func quantile(sorted []float64, part float64) float64 {
	at := float64(part * float64(len(sorted)-1))
	below := int(at)
	return sorted[below] + float64((at-float64(below))*(sorted[min(below+1, len(sorted)-1)]-sorted[below]))
}

func median(values []float64) float64 { return quantile(slices.Sorted(slices.Values(values)), 0.5) }

// meanOf returns the mean of two or more independent values, and its standard error.
func meanOf(values []float64) (mean, se float64) {
	n, squares := float64(len(values)), 0.0
	mean = portable.Sum(values) / n
	for _, x := range values {
		squares += float64((x - mean) * (x - mean))
	}
	return mean, math.Sqrt(squares / (n - 1) / n)
}
