package game

import (
	"math"
	"math/big"
	"slices"
)

// With payoffs A between 1 and 2, the column player's mix is y scaled to 1, for
// the largest sum of y with Ay <= 1. The row player's is the dual, which the
// same tableau ends with. The tableau is A with a last column of ones (the
// limits) and a last row of minus ones (the gains).

// A tableau is that table in some arithmetic.
type tableau interface {
	at(row, column int) float64
	sign(row, column int) int
	// compareLimits orders two rows by their limit over their entry in a column.
	compareLimits(row, other, column int) int
	pivot(row, column int)
}

// simplex returns the players' weights, or false if it has not ended after so many pivots.
// Where a pivot gains nothing it takes Bland's rule, which in exact arithmetic cannot cycle.
func simplex(t tableau, rows, columns, mostPivots int) (weights [2][]float64, ended bool) {
	// The variables are the columns' weights, and then the rows' slacks.
	variables := count(columns + rows)
	ofColumn, ofRow := variables[:columns], variables[columns:]
	stalled := false
	for range mostPivots {
		column := -1
		for j := range columns {
			if t.sign(rows, j) >= 0 {
				continue
			}
			if column < 0 || stalled && ofColumn[j] < ofColumn[column] || !stalled && t.at(rows, j) < t.at(rows, column) {
				column = j
			}
		}
		if column < 0 {
			return weightsOf(t, ofRow, ofColumn), true
		}
		row := leavingRow(t, ofRow, column)
		if row < 0 {
			break // only rounding can make the sum seem to have no bound
		}
		stalled = t.sign(row, columns) == 0
		t.pivot(row, column)
		ofRow[row], ofColumn[column] = ofColumn[column], ofRow[row]
	}
	return weights, false
}

// leavingRow finds the row that limits a column first, or gives -1.
func leavingRow(t tableau, ofRow []int, column int) int {
	row := -1
	for i := range ofRow {
		if t.sign(i, column) <= 0 {
			continue
		}
		order := -1
		if row >= 0 {
			order = t.compareLimits(i, row, column)
		}
		if order < 0 || order == 0 && ofRow[i] < ofRow[row] {
			row = i
		}
	}
	return row
}

func weightsOf(t tableau, ofRow, ofColumn []int) [2][]float64 {
	rows, columns := len(ofRow), len(ofColumn)
	weights := [2][]float64{make([]float64, rows), make([]float64, columns)}
	for j, variable := range ofColumn {
		if variable >= columns {
			weights[0][variable-columns] = max(0, t.at(rows, j))
		}
	}
	for i, variable := range ofRow {
		if variable < columns {
			weights[1][variable] = max(0, t.at(i, columns))
		}
	}
	return weights
}

// rounded is a tableau of floats. It is quick, and nearly always right.
type rounded [][]float64

// noise is what rounding leaves of a zero, after some hundreds of pivots on entries of about 1.
const noise = 1e-12

func newRounded(g Payoffs) rounded {
	var t rounded
	for _, row := range g {
		t = append(t, append(slices.Clone(row), 1))
	}
	return append(t, append(slices.Repeat([]float64{-1}, len(g[0])), 0))
}

func (t rounded) at(row, column int) float64 { return t[row][column] }

func (t rounded) sign(row, column int) int { return signOf(t[row][column]) }

func signOf(x float64) int {
	switch {
	case x > noise:
		return 1
	case x < -noise:
		return -1
	}
	return 0
}

func (t rounded) compareLimits(row, other, column int) int {
	last := len(t[0]) - 1
	return signOf(t[row][last]/t[row][column] - t[other][last]/t[other][column])
}

func (t rounded) pivot(row, column int) {
	pivots, p := t[row], t[row][column]
	pivots[column] = 1
	for j := range pivots {
		pivots[j] /= p
	}
	for i, entries := range t {
		if i == row {
			continue
		}
		factor := entries[column]
		entries[column] = 0
		for j := range entries {
			entries[j] -= float64(factor * pivots[j])
		}
	}
}

// exact is a tableau of whole numbers over one divisor. Each pivot divides
// evenly by the last (Edmonds), so the numbers grow only as determinants do.
type exact struct {
	entries [][]*big.Int
	divisor *big.Int
}

// exactBits is how much of each payoff is kept: to 1e-12, as exact answers are.
const exactBits = 40

func newExact(g Payoffs) *exact {
	t := &exact{divisor: big.NewInt(1)}
	for _, row := range newRounded(g) {
		entries := make([]*big.Int, len(row))
		for j, x := range row {
			entries[j] = big.NewInt(int64(math.Ldexp(x, exactBits)))
		}
		t.entries = append(t.entries, entries)
	}
	return t
}

func (t *exact) at(row, column int) float64 {
	quotient := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(t.entries[row][column]), new(big.Float).SetInt(t.divisor))
	x, _ := quotient.Float64()
	return x
}

func (t *exact) sign(row, column int) int { return t.entries[row][column].Sign() }

func (t *exact) compareLimits(row, other, column int) int {
	x, y, last := t.entries[row], t.entries[other], len(t.entries[0])-1
	return new(big.Int).Mul(x[last], y[column]).Cmp(new(big.Int).Mul(y[last], x[column]))
}

func (t *exact) pivot(row, column int) {
	pivots, p := t.entries[row], t.entries[row][column]
	var product big.Int
	for i, entries := range t.entries {
		if i == row {
			continue
		}
		for j, x := range entries {
			if j != column {
				x.Mul(x, p).Sub(x, product.Mul(entries[column], pivots[j])).Quo(x, t.divisor)
			}
		}
		entries[column].Neg(entries[column])
	}
	pivots[column], t.divisor = t.divisor, p
}
