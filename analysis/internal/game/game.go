// Package game solves two-player zero-sum games.
package game

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"

	"riposte/internal/portable"
)

// Payoffs is what the row player gets, for each pair of choices.
type Payoffs [][]float64

// Tie is the difference under which two payoffs count as equal.
const Tie = 1e-9

// Solution is an equilibrium: a mix for each player, and the row player's payoff.
type Solution struct {
	Mixes [2][]float64
	Value float64
}

// Solve finds an equilibrium and verifies it. Of choices that tie, it prefers the earlier.
func Solve(game Payoffs) (Solution, error) {
	// Dominated choices go first: they are what makes the simplex method degenerate.
	views := [2]Payoffs{game, game.Turned()}
	kept := [2][]int{count(len(views[0])), count(len(views[1]))}
	for before := 0; before != len(kept[0])+len(kept[1]); {
		before = len(kept[0]) + len(kept[1])
		kept = [2][]int{views[0].undominated(kept[0], kept[1]), views[1].undominated(kept[1], kept[0])}
	}
	var s Solution
	for player, view := range views {
		mix, err := view.maximin(kept[player], kept[1-player])
		if err != nil {
			return s, fmt.Errorf("could not find the best plans: %w", err)
		}
		s.Mixes[player] = mix
	}
	s.Value = slices.Max(game.Against(s.Mixes[1]))
	if s.Value+slices.Max(views[1].Against(s.Mixes[0])) > 1e-6 {
		return s, errors.New("could not find the best plans: the solution does not check out")
	}
	return s, nil
}

// Turned returns the game as the column player sees it.
func (g Payoffs) Turned() Payoffs {
	turned := make(Payoffs, len(g[0]))
	for j := range turned {
		for _, row := range g {
			turned[j] = append(turned[j], -row[j])
		}
	}
	return turned
}

// Against returns each row's payoff against a mix of columns.
func (g Payoffs) Against(mix []float64) []float64 {
	payoffs := make([]float64, len(g))
	for i, row := range g {
		payoffs[i] = portable.Dot(row, mix)
	}
	return payoffs
}

// Regret returns how much some mix of the other rows is sure to gain over a
// row, whatever the column. From 0 up, the row is never worth choosing.
func (g Payoffs) Regret(row int) (float64, error) {
	var gains Payoffs
	for i, other := range g {
		if i != row {
			gains = append(gains, floats.SubTo(make([]float64, len(other)), other, g[row]))
		}
	}
	if len(gains) == 0 {
		return math.Inf(-1), nil
	}
	s, err := Solve(gains)
	return s.Value, err
}

func count(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (g Payoffs) undominated(rows, columns []int) []int {
	rows = slices.Clone(rows)
	for at := len(rows) - 1; at >= 0; at-- {
		dominated := slices.ContainsFunc(rows, func(other int) bool {
			return other != rows[at] && !slices.ContainsFunc(columns, func(j int) bool { return g[other][j] < g[rows[at]][j]-Tie })
		})
		if dominated {
			rows = slices.Delete(rows, at, at+1)
		}
	}
	return rows
}

// maximin returns the mix of rows with the best worst case. With the losses L
// shifted above zero, it is x scaled to 1, for the largest sum of x with Lx <= 1.
func (g Payoffs) maximin(rows, columns []int) ([]float64, error) {
	mix := make([]float64, len(g))
	if len(rows) == 1 {
		mix[rows[0]] = 1
		return mix, nil
	}
	top := math.Inf(-1)
	for _, row := range g {
		top = max(top, slices.Max(row))
	}
	n, m := len(rows), len(columns)
	a, cost, limits, slack := mat.NewDense(m, n+m, nil), make([]float64, n+m), make([]float64, m), make([]int, m)
	for j, column := range columns {
		for i, row := range rows {
			a.Set(j, i, top+1-g[row][column])
			cost[i] = -1
		}
		a.Set(j, n+j, 1)
		limits[j], slack[j] = 1, n+j
	}
	// Simplex can cycle for ever at tolerance 0, or from a basis of its own choosing.
	_, x, err := lp.Simplex(cost, a, limits, 1e-10, slack)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		if x[i] > Tie {
			mix[row] = portable.Trim(x[i])
		}
	}
	floats.Scale(1/portable.Sum(mix), mix)
	return mix, nil
}
