package stats

import (
	"math"

	"riposte/internal/portable"
)

// PairedReach returns half the width of the interval for x less y, where each
// group of x threw the same dice as that group of y. The pairs of groups are
// independent, so the spread of their differences gives the variance, whether
// or not the dice kept in step.
//
// That spread cannot speak for a difference too rare to have come up. So the
// variance gains that of Z² more fights which differ, as in a score interval:
// with no difference seen in n fights, a share is known to about 3.9/n.
func PairedReach(x, y Ratio) float64 {
	offX, oneX := x.residuals()
	offY, oneY := y.residuals()
	squares := 0.0
	for i := range offX {
		off := offX[i] - offY[i]
		squares += float64(off * off)
	}
	groups, one := min(max(x.Fights, y.Fights), float64(len(offX))), max(oneX, oneY)
	return float64(studentsT(groups-1) * math.Sqrt(squares*groups/(groups-1)+float64(Z*Z*one*one)))
}

// residuals returns how far each group moves the ratio, and how far one fight
// that went otherwise might.
func (r Ratio) residuals() (groups []float64, oneFight float64) {
	over, under := portable.Sum(r.Over), portable.Sum(r.Under)
	groups = make([]float64, len(r.Over))
	for i, x := range r.Over {
		groups[i] = (x - float64(over/under*r.Under[i])) / under
	}
	spread := math.Sqrt(portable.Dot(groups, groups) / r.Fights)
	return groups, max(1/under, math.Abs(over)/under/r.Fights, 2*spread)
}
