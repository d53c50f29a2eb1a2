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
		"weighted cycle": {Payoffs{{0, -1, 2}, {1, 0, -3}, {-2, 3, 0}}, []float64{0.5, 1.0 / 3, 1.0 / 6}, []float64{0.5, 1.0 / 3, 1.0 / 6}, 0},
		"duplicates":     {Payoffs{{1, 0, 0}, {1, 0, 0}, {0, 1, 1}}, []float64{0.5, 0, 0.5}, []float64{0.5, 0.5, 0}, 0.5},
		"all alike":      {Payoffs{{0.5, 0.5}, {0.5, 0.5}}, []float64{1, 0}, []float64{1, 0}, 0.5},
	} {
		s, err := Solve(c.game)
		if err != nil || !floats.EqualApprox(s.Mixes[0], c.rows, 1e-9) || !floats.EqualApprox(s.Mixes[1], c.columns, 1e-9) || math.Abs(s.Value-c.value) > 1e-9 {
			t.Errorf("%s: %+v, %v", name, s, err)
		}
	}
}

func TestNeitherPlayerCanDoBetter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 1000 {
		game, columns := make(Payoffs, 1+random.IntN(12)), 1+random.IntN(12)
		for i := range game {
			for range columns {
				// Few values, some barely apart, as fights that are all but certain give.
				game[i] = append(game[i], float64(random.IntN(3))/2+random.Float64()*[]float64{0, 1e-12, 1e-8, 1e-5, 1}[n%5])
			}
		}
		s, err := Solve(game)
		if err != nil {
			t.Fatal(game, err)
		}
		if slices.Max(game.Against(s.Mixes[1])) > s.Value+1e-6 || -slices.Max(game.Turned().Against(s.Mixes[0])) < s.Value-1e-6 {
			t.Fatal(game, s)
		}
	}
}

func TestRegretSeesDominanceByAMix(t *testing.T) {
	game := Payoffs{{1, 0}, {0, 1}, {0.4, 0.4}}
	for row, want := range []float64{-0.6, -0.6, 0.1} {
		if got, err := game.Regret(row); err != nil || math.Abs(got-want) > 1e-9 {
			t.Errorf("row %d: %v, %v", row, got, err)
		}
	}
}
