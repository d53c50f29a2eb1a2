package stats

import (
	"gonum.org/v1/gonum/mathext"

	"riposte/internal/portable"
)

// Widening is the factor that makes each of n 95% intervals so wide that the
// chance of any one's missing its true value is at most risk (Bonferroni).
func Widening(n int, risk float64) float64 {
	return portable.Trim(-mathext.NormalQuantile(risk/2/float64(max(1, n))) / Z)
}
