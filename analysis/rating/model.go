package rating

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"riposte/internal/portable"
)

// model predicts a matchup: the log-odds that the first team wins are
//
//	steepness × (the teams' sizes multiplied)^¼ × log(its total / the other's)
//
// Its parameters are the log of each fighter's points, then the log of steepness.
// The ¼ is luck shrinking with the root of a team's size. Close matchups say too
// little of it to fit it: left free, it wanders and takes the points with it.
//
// A model of two numbers has a further parameter for each fighter, its tilt. Its hitting
// is its points times e to the tilt, and its lasting its points divided by that.
// A team's total is then the root of the sum of each one's hitting times its cover: the
// team's lasting, where what a friend has above its own counts only in part. With all of it,
// that is Lanchester's square law for foes who strike one at a time. With none, it is
// the law for blows that are spread evenly, under which the frail fall first.
type model struct {
	params []float64
	points []float64
	// With two numbers: each tilt as it would be guessed, and e to each tilt.
	usualTilts, leans []float64
	shelter           float64 // the part that counts
}

const (
	// boutWeight is the independent fights that a matchup is worth, given how
	// far real games stray from the model. It matters only against the priors.
	boutWeight              = 20
	minorWeight             = 1
	usualLogSteepness       = 1.1
	tiltWeight              = 8 // a tilt that is guessed from damage is taken to be out by a third
	mostTiltOff, wallWeight = 0.3, 3000
)

func newModel(fighters int) model {
	return model{points: make([]float64, fighters)}.with(append(make([]float64, fighters), usualLogSteepness))
}

// with returns a model of the same kind with other parameters.
func (m model) with(params []float64) model {
	n := len(m.points)
	next := model{params: params, points: make([]float64, n), usualTilts: m.usualTilts, shelter: m.shelter}
	for f := range next.points {
		next.points[f] = portable.Exp(params[f])
	}
	for _, tilt := range params[n+1:] {
		next.leans = append(next.leans, portable.Exp(tilt))
	}
	return next
}

// tilted returns a model of two numbers, which starts from some guesses.
func (m model) tilted(usual []float64, shelter float64) model {
	m.usualTilts, m.shelter = usual, shelter
	return m.with(slices.Concat(m.params, usual))
}

// numbers returns a fighter's hitting and lasting.
func (m model) numbers(f int) (hitting, lasting float64) {
	return float64(m.points[f] * m.leans[f]), m.points[f] / m.leans[f]
}

// products visits the terms whose sum is the square of a team's total: each is one fighter's hitting times another's lasting.
func (m model) products(t team, visit func(hitter, laster int, product float64)) {
	for _, f := range t {
		hitting, own := m.numbers(f)
		for _, friend := range t {
			if _, lasting := m.numbers(friend); lasting <= own {
				visit(f, friend, float64(hitting*lasting))
			} else {
				visit(f, friend, float64(m.shelter*hitting*lasting))
				visit(f, f, float64((1-m.shelter)*hitting*own))
			}
		}
	}
}

// strength is a team's total.
func (m model) strength(t team) (square float64) {
	if m.leans == nil {
		return total(m.points, t)
	}
	m.products(t, func(_, _ int, product float64) { square += product })
	return math.Sqrt(square)
}

// prior returns the loss that draws a parameter to its usual value, with that loss's slope and curvature.
// It is weak, and keeps points finite when a fighter wins every fight. But a tilt meets a wall: left
// free, it would take up whatever else the points miss, and call a frail spellcaster all lasting.
func (m model) prior(i int) (loss, slope, curvature float64) {
	off, weight, wall := m.params[i], 0.02, 0.0
	if i == len(m.points) {
		off, weight = off-usualLogSteepness, 4
	} else if i > len(m.points) {
		off, weight = off-m.usualTilts[i-len(m.points)-1], tiltWeight
		wall = math.Copysign(max(0, math.Abs(off)-mostTiltOff), off)
	}
	if curvature = weight; wall != 0 {
		curvature += wallWeight
	}
	return float64(weight*off*off/2) + float64(wallWeight*wall*wall/2), float64(weight*off) + float64(wallWeight*wall), curvature
}

// ranked returns some fighters with the cheapest first.
func (m model) ranked(pool []int) []int {
	return slices.SortedStableFunc(slices.Values(pool), func(x, y int) int { return cmp.Compare(m.points[x], m.points[y]) })
}

// slope is the log-odds for each unit of the log of the ratio of two teams' totals.
func (m model) slope(x, y int) float64 {
	return portable.Exp(m.params[len(m.points)]) * math.Sqrt(math.Sqrt(float64(x*y)))
}

func (m model) logOdds(b *bout) float64 {
	return float64(m.slope(len(b.teams[0]), len(b.teams[1])) * portable.Log(m.strength(b.teams[0])/m.strength(b.teams[1])))
}

func logistic(x float64) float64 { return 1 / (1 + portable.Exp(-x)) }

func (b *bout) weight() float64 {
	if b.isMinor {
		return minorWeight * b.decided() / b.fights
	}
	return boutWeight * b.decided() / b.fights
}

// loss is minus the log of the likelihood and the priors.
func (m model) loss(bouts []*bout) (sum float64) {
	for _, b := range bouts {
		x := m.logOdds(b)
		sum += float64(b.weight() * (max(x, 0) + portable.Log(1+portable.Exp(-math.Abs(x))) - float64(b.share()*x)))
	}
	for i := range m.params {
		loss, _, _ := m.prior(i)
		sum += loss
	}
	return sum
}

// partial is how a bout's log-odds move with one parameter.
type partial struct {
	param int
	rate  float64
}

func (m model) gradient(b *bout, logOdds float64, row []partial) []partial {
	x, y := len(b.teams[0]), len(b.teams[1])
	row = append(row[:0], partial{len(m.points), logOdds})
	slope := m.slope(x, y)
	add := func(param int, rate float64) {
		if at := slices.IndexFunc(row, func(p partial) bool { return p.param == param }); at >= 0 {
			row[at].rate += rate
		} else {
			row = append(row, partial{param, rate})
		}
	}
	for side, t := range b.teams {
		strength, tilts := m.strength(t), len(m.points)+1
		scale := float64(1-2*side) * slope / strength
		if m.leans == nil {
			for _, f := range t {
				add(f, float64(scale*m.points[f]))
			}
			continue
		}
		m.products(t, func(hitter, laster int, product float64) {
			rate := scale * product / (2 * strength)
			add(hitter, rate)
			add(laster, rate)
			add(tilts+hitter, rate)
			add(tilts+laster, -rate)
		})
	}
	return row
}

// sums returns the loss's downhill gradient, and the sum over the bouts of the
// square of the log-odds' gradient, weighted by a function of the predicted share.
func (m model) sums(bouts []*bout, weigh func(b *bout, predicted float64) float64) ([]float64, *mat.SymDense) {
	n := len(m.params)
	downhill, squares := make([]float64, n), make([]float64, n*n)
	var row []partial
	for _, b := range bouts {
		x := m.logOdds(b)
		predicted := logistic(x)
		row = m.gradient(b, x, row)
		miss, weight := b.weight()*(b.share()-predicted), weigh(b, predicted)
		for _, p := range row {
			downhill[p.param] += float64(miss * p.rate)
			for _, q := range row {
				squares[p.param*n+q.param] += float64(weight * p.rate * q.rate)
			}
		}
	}
	return downhill, mat.NewSymDense(n, squares)
}

// information returns the loss's downhill gradient, and its curvature factorised.
func (m model) information(bouts []*bout) (*mat.VecDense, *mat.Cholesky, bool) {
	downhill, curvature := m.sums(bouts, func(b *bout, p float64) float64 { return b.weight() * p * (1 - p) })
	for i := range m.params {
		_, slope, weight := m.prior(i)
		downhill[i] -= slope
		curvature.SetSym(i, i, curvature.At(i, i)+weight)
	}
	var factors mat.Cholesky
	return mat.NewVecDense(len(downhill), downhill), &factors, factors.Factorize(curvature)
}

// snap rounds away the last bits of a result of gonum's, which differ between processors.
func snap(x float64) float64 { return math.Round(x*1e6) / 1e6 }

var errNoFit = errors.New("the fights could not be fitted with points")

// refit returns the model that best fits some bouts, by Fisher scoring from this one.
func (m model) refit(ctx context.Context, bouts []*bout, steps int) (model, error) {
	const longestStep, shortestStep = 1.0, 1e-3
	loss := m.loss(bouts)
	for range steps {
		if err := ctx.Err(); err != nil {
			return m, err
		}
		downhill, factors, ok := m.information(bouts)
		if !ok {
			return m, errNoFit
		}
		var step mat.VecDense
		_ = factors.SolveVecTo(&step, downhill) // a poorly conditioned step is judged by the loss
		for scale := 1.0; ; scale /= 2 {
			params, moved := slices.Clone(m.params), 0.0
			for i := range params {
				change := snap(min(longestStep, max(-longestStep, step.AtVec(i)*scale)))
				params[i], moved = params[i]+change, max(moved, math.Abs(change))
			}
			if !(moved >= shortestStep) {
				return m, nil
			}
			next := m.with(params)
			if nextLoss := next.loss(bouts); nextLoss < loss {
				m, loss = next, nextLoss
				break
			}
		}
	}
	return m, nil
}

// covariance is that of a model's parameters.
type covariance struct{ mat.Matrix }

// of returns the standard error of a sum of parameters, each at some rate.
func (c covariance) of(sum []partial) float64 {
	variance := 0.0
	for _, p := range sum {
		for _, q := range sum {
			variance += float64(p.rate * q.rate * c.At(p.param, q.param))
		}
	}
	return snap(math.Sqrt(max(0, variance)))
}

// between returns the standard error of the log of the ratio of two fighters' points.
func (c covariance) between(x, y int) float64 { return c.of([]partial{{x, 1}, {y, -1}}) }

// uncertainty returns the covariance if the model were true. It is large for a fighter that the bouts say little of.
func (m model) uncertainty(bouts []*bout) covariance {
	var inverse mat.SymDense
	_, factors, _ := m.information(bouts) // the priors make it positive definite
	_ = factors.InverseTo(&inverse)
	return covariance{&inverse}
}

// spread returns the covariance by the bouts' own misses, true model or not: the sandwich estimate.
func (m model) spread(bouts []*bout) covariance {
	freedom := float64(len(bouts)) / float64(max(1, len(bouts)-len(m.params)))
	_, misses := m.sums(bouts, func(b *bout, p float64) float64 {
		miss := b.weight() * (b.share() - p)
		return miss * miss * freedom
	})
	var sandwich mat.Dense
	bread := m.uncertainty(bouts).Matrix
	sandwich.Product(bread, misses, bread)
	return covariance{&sandwich}
}
