package game

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The mixes make the other player indifferent, which can be checked by hand.
func TestKnownEquilibria(t *testing.T) {
	for name, c := range map[string]struct {
		game          Payoffs
		rows, columns []float64
		value         float64
	}{
		"saddle point":   {Payoffs{{3, 2}, {1, 0}}, []float64{1, 0}, []float64{0, 1}, 2},
		"odds and evens": {Payoffs{{-2, 3}, {3, -4}}, []float64{7.0 / 12, 5.0 / 12}, []float64{7.0 / 12, 5.0 / 12}, 1.0 / 12},
		"weighted cycle": {Payoffs{{0, -1, 2}, {1, 0, -3}, {-2, 3, 0}}, []float64{0.5, 1.0 / 3, 1.0 / 6},
			[]float64{0.5, 1.0 / 3, 1.0 / 6}, 0},
		"duplicates": {Payoffs{{1, 0, 0}, {1, 0, 0}, {0, 1, 1}}, []float64{0.5, 0, 0.5}, []float64{0.5, 0.5, 0}, 0.5},
		"all alike":  {Payoffs{{0.5, 0.5}, {0.5, 0.5}}, []float64{1, 0}, []float64{1, 0}, 0.5},
	} {
		s := Solve(c.game)
		if !floats.EqualApprox(s.Mixes[0], c.rows, 1e-9) || !floats.EqualApprox(s.Mixes[1], c.columns, 1e-9) ||
			math.Abs(s.Value-c.value) > 1e-9 {
			t.Errorf("%s: %+v", name, s)
		}
	}
}

// randomGame makes the kinds that trouble the simplex method: few values, some barely
// apart, as fights that are all but certain give; and styles that mostly tie.
func randomGame(random *rand.Rand, n int) Payoffs {
	rows, columns := 1+random.IntN(20), 1+random.IntN(20)
	isSymmetric := n%2 == 0
	if isSymmetric {
		columns = rows
	}
	blur := []float64{0, 0, 1e-12, 1e-10, 1e-8, 1e-5, 1}[n%7]
	game := make(Payoffs, rows)
	for i := range game {
		for j := range columns {
			payoff := float64(random.IntN(3))/2 + random.Float64()*blur
			if n%3 == 0 { // a long fight makes a small edge nearly sure
				payoff = 1 / (1 + math.Exp(float64(random.IntN(2)*(random.IntN(17)-8))*2.5))
			}
			if isSymmetric && j < i {
				payoff = 1 - game[j][i]
			} else if isSymmetric && j == i {
				payoff = 0.5
			}
			game[i] = append(game[i], payoff)
		}
	}
	return game
}

// gap is what the two players could gain between them by changing their mixes, which is 0 at an equilibrium.
func gap(t *testing.T, game Payoffs, mixes [2][]float64) float64 {
	for _, mix := range mixes {
		if slices.Min(mix) < 0 || math.Abs(floats.Sum(mix)-1) > 1e-9 {
			t.Fatal("not a mix:", mix, game)
		}
	}
	return slices.Max(game.Against(mixes[1])) + slices.Max(game.Turned().Against(mixes[0]))
}

func TestNeitherPlayerCanDoBetter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 5000 {
		game := randomGame(random, n)
		if s := Solve(game); !(gap(t, game, s.Mixes) < 1e-7) {
			t.Fatal(game, s)
		}
	}
}

// The exact method is seldom called on, so it is tried here alone, with no dominated choice taken out.
func TestExactSimplexEndsAtAnEquilibrium(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for n := range 400 {
		game := randomGame(random, n)
		rows, columns := len(game), len(game[0])
		game = game.scaled(count(rows), count(columns))
		weights, ended := simplex(newExact(game), rows, columns, 10_000)
		if !ended || !(gap(t, game, mixesOf(weights)) < 1e-10) {
			t.Fatal(game, weights)
		}
	}
}

func TestRegretSeesDominanceByAMix(t *testing.T) {
	game := Payoffs{{1, 0}, {0, 1}, {0.4, 0.4}}
	for row, want := range []float64{-0.6, -0.6, 0.1} {
		if got := game.Regret(row); math.Abs(got-want) > 1e-9 {
			t.Errorf("row %d: %v", row, got)
		}
	}
}
