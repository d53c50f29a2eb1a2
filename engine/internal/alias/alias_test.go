package alias

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestColumnsAddUpToTheOdds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 200; n++ {
		odds, total := make([]float64, n), 0.0
		for i := range odds {
			odds[i] = math.Pow(random.Float64(), float64(n%30))
			total += odds[i]
		}
		columns, got := New(odds), make([]float64, n)
		for _, c := range columns {
			below := float64(c.Cut) / (1 << 64)
			got[c.Outcomes[1]] += below / float64(len(columns))
			got[c.Outcomes[0]] += (1 - below) / float64(len(columns))
		}
		for i := range odds {
			if math.Abs(got[i]-odds[i]/total) > 1e-14 {
				t.Fatalf("outcome %d of %d has %v, want %v", i, n, got[i], odds[i]/total)
			}
		}
	}
}
