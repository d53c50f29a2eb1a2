package estimate

import (
	"math"
	"testing"
)

func TestRoundingDoesNotCrossABound(t *testing.T) {
	for _, c := range []struct {
		value, bound float64
		want         string
	}{{0.4497, 0.45, "44.97%"}, {0.45, 0.45, "45%"}, {0.4444, 0.45, "44.4%"}, {0.05486, 0.0549, "5.486%"}, {0.4501, math.Inf(1), "45.0%"}} {
		if got := Beside(Exactly(c.value, true), c.bound); got != c.want {
			t.Errorf("%v beside %v is %s, want %s", c.value, c.bound, got, c.want)
		}
	}
}

func TestUnequalValuesDoNotReadAlike(t *testing.T) {
	for want, c := range map[string][2]float64{"60.12% 60.09%": {0.6012, 0.6009}, "5% 5%": {0.05, 0.05}, "60.1% 59.7%": {0.6012, 0.5971}} {
		if x, y := Pair(Exactly(c[0], true), Exactly(c[1], true)); x+" "+y != want {
			t.Errorf("%v reads %s %s, want %s", c, x, y, want)
		}
	}
}
