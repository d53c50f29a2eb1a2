package stats

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// The ends of a score interval are the shares from which the count is Z deviations away.
func TestWilsonSolvesTheScoreEquation(t *testing.T) {
	for _, c := range [][2]float64{{81, 263}, {1, 29}, {0, 20}, {20, 20}, {3, 1e9}} {
		k, n := c[0], c[1]
		low, high := Wilson(k, n)
		for _, p := range []float64{low, high} {
			if z := math.Abs(k-n*p) / math.Sqrt(n*p*(1-p)); p != k/n && math.Abs(z-Z) > 1e-6 {
				t.Errorf("%v of %v: the end %v is %v deviations away", k, n, p, z)
			}
		}
		if low == high || k == 0 && low != 0 || k == n && high != 1 {
			t.Errorf("%v of %v: %v to %v", k, n, low, high)
		}
	}
}

func TestConstantsMatchGonum(t *testing.T) {
	if z, t63 := distuv.UnitNormal.Quantile(0.975), (distuv.StudentsT{Sigma: 1, Nu: 63}).Quantile(0.975); math.Abs(z-Z) > 1e-9 ||
		math.Abs(t63-studentsT(63)) > 1e-9 {
		t.Error(z, t63)
	}
}

func TestRatioWithNoSpreadStillHasWidth(t *testing.T) {
	each := func(x float64) []float64 { return slices.Repeat([]float64{x}, 64) }
	for name, r := range map[string]Ratio{
		"never":    {Over: each(0), Share: true, Most: 1},
		"always":   {Over: each(100), Share: true, Most: 1},
		"half":     {Over: each(50), Share: true, Most: 1},
		"none":     {Over: each(0), Most: 6},
		"constant": {Over: each(700), Least: 1, Most: 100},
	} {
		r.Under, r.Fights = each(100), 6400
		value := r.Over[0] / 100
		if low, high := r.Interval(); low > value || high < value || high-low < 3/6400.0 || high-low > 0.1 || low < 0 || r.Share && high > 1 {
			t.Errorf("%s: %v to %v round %v", name, low, high, value)
		}
	}
}

func TestHolm(t *testing.T) {
	// Against 0.05/4, 0.05/3 and 0.05/2, which 0.03 fails, so that 0.04 falls with it.
	if got := Holm([]float64{0.04, 0.01, 0.03, 0.015}, 4); !slices.Equal(got, []bool{false, true, false, true}) {
		t.Error(got)
	}
	if got := Holm([]float64{0.01, 0}, 100); !slices.Equal(got, []bool{false, true}) {
		t.Error(got)
	}
}
