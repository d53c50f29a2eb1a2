// Package game solves two-player zero-sum games.
package game

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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

// Solve finds an equilibrium. Of choices that tie, it prefers the earlier.
func Solve(game Payoffs) Solution {
	// Dominated choices go first: they are what makes the simplex method degenerate.
	views := [2]Payoffs{game, game.Turned()}
	kept := [2][]int{count(len(views[0])), count(len(views[1]))}
	for before := 0; before != len(kept[0])+len(kept[1]); {
		before = len(kept[0]) + len(kept[1])
		kept = [2][]int{views[0].undominated(kept[0], kept[1]), views[1].undominated(kept[1], kept[0])}
	}
	var s Solution
	for player, mix := range game.scaled(kept[0], kept[1]).equilibrium() {
		s.Mixes[player] = make([]float64, len(views[player]))
		for i, choice := range kept[player] {
			s.Mixes[player][choice] = portable.Trim(mix[i])
		}
	}
	s.Value = slices.Max(game.Against(s.Mixes[1]))
	return s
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
func (g Payoffs) Regret(row int) float64 {
	var gains Payoffs
	for i, other := range g {
		if i != row {
			gains = append(gains, floats.SubTo(make([]float64, len(other)), other, g[row]))
		}
	}
	if len(gains) == 0 {
		return math.Inf(-1)
	}
	return Solve(gains).Value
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

// scaled returns part of the game, with its payoffs brought between 1 and 2.
func (g Payoffs) scaled(rows, columns []int) Payoffs {
	low, high := math.Inf(1), math.Inf(-1)
	for _, row := range rows {
		for _, column := range columns {
			low, high = min(low, g[row][column]), max(high, g[row][column])
		}
	}
	part := make(Payoffs, len(rows))
	for i, row := range rows {
		for _, column := range columns {
			part[i] = append(part[i], 1+(g[row][column]-low)/max(high-low, Tie))
		}
	}
	return part
}

// equilibrium solves a scaled game in floats and checks the answer. Rounding can
// make the simplex method cycle or stray, and then it is done again exactly.
func (g Payoffs) equilibrium() [2][]float64 {
	rows, columns := len(g), len(g[0])
	const patience = 20 // pivots for each choice; the method usually takes one or two
	if weights, ended := simplex(newRounded(g), rows, columns, patience*(rows+columns)); ended {
		mixes := mixesOf(weights)
		if gap := slices.Max(g.Against(mixes[1])) + slices.Max(g.Turned().Against(mixes[0])); gap <= Tie {
			return mixes
		}
	}
	weights, _ := simplex(newExact(g), rows, columns, math.MaxInt)
	return mixesOf(weights)
}

// mixesOf scales each player's weights to 1, without those that are only noise.
func mixesOf(weights [2][]float64) [2][]float64 {
	for _, mix := range weights {
		for range 2 {
			portable.Normalise(mix)
			for i := range mix {
				if mix[i] < noise {
					mix[i] = 0
				}
			}
		}
	}
	return weights
}
