package portable

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAgreesWithMath(t *testing.T) {
	check := func(name string, x, got, want, within float64) {
		t.Helper()
		if got != want && !(math.IsNaN(got) && math.IsNaN(want)) && !(math.Abs(got/want-1) <= within) {
			t.Errorf("%s of %v is %v, want %v", name, x, got, want)
		}
	}
	values, r := []float64{0, 1, -1, 1 + 1e-12, 1e300, math.Inf(1), math.Inf(-1), math.NaN()}, rand.New(rand.NewPCG(1, 2))
	for _, x := range values {
		check("Exp", x, Exp(x), math.Exp(x), 1e-15)
		check("Log", x, Log(x), math.Log(x), 1e-15)
		check("Hypot", x, Hypot(x, 0), math.Hypot(x, 0), 0)
	}
	for range 2000 {
		x := 1400 * (r.Float64() - 0.5) * math.Pow10(-r.IntN(4))
		check("Exp", x, Exp(x), math.Exp(x), 1e-15)
		check("Log", x, Log(math.Exp(x)), math.Log(math.Exp(x)), 1e-15)
		check("Hypot", x, Hypot(x, 3), math.Hypot(x, 3), 1e-15)
		for _, y := range []float64{0, 3, -2, 0.5, -7.25} {
			check("Pow", x, Pow(x, y), math.Pow(x, y), 1e-13)
		}
	}
}

func TestDecade(t *testing.T) {
	for x, want := range map[float64]int{1: 0, 9.99: 0, 999: 2, 1000: 3, 1e15: 15, 0.001: -3, 0.00099: -4, 2e-300: -300, 0: -323, math.Inf(1): 308} {
		if got := Decade(x); got != want {
			t.Errorf("Decade(%v) = %d, want %d", x, got, want)
		}
	}
}

func TestSumsAndTrim(t *testing.T) {
	// Fused, the second product would keep its last 2^-60.
	const x = 1 + 0x1p-30
	if got := Dot([]float64{-1, x}, []float64{1 + 0x1p-29, x}); got != 0 {
		t.Errorf("Dot = %v", got)
	}
	if got := Sum([]float64{1, 0x1p60, -0x1p60, 2}); got != 2 {
		t.Errorf("Sum = %v", got)
	}
	if got := Trim(math.Nextafter(0.3, 1)); got != 0.3 {
		t.Errorf("Trim = %v", got)
	}
}
