// Package stats gives 95% intervals for what the sampler counts, and corrects
// for asking many questions at once.
package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"riposte/internal/portable"
)

// Z is the normal quantile of a two-sided 95% interval.
const Z = 1.959963984540054

// Wilson returns the score interval for k successes in n independent trials.
func Wilson(k, n float64) (low, high float64) { return score(k/n, n, Z) }

func score(p, n, z float64) (low, high float64) {
	shrink := 1 + z*z/n
	centre := (p + z*z/(2*n)) / shrink
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / shrink
	return max(0, min(p, centre-half)), min(1, max(p, centre+half))
}

// Ratio is a ratio of two totals, each kept in independent groups of fights.
type Ratio struct {
	Over, Under []float64
	Fights      float64

	// Share says that Over may be a part of Under, as hits are of attacks. It
	// is treated so unless some group shows otherwise.
	Share bool
	// Least and Most bound what one fight's own ratio can be. Most is a guess
	// at the scale, used only when the groups show next to no spread.
	Least, Most float64
}

// Interval returns the ratio's interval, from the spread between groups.
//
// The variance is the delta method's, with Student's t for the groups. It sets
// the effective size of a score interval, Wilson's for a share and Poisson's
// for an amount. With many events that is the usual t interval; with few it
// leans the right way and stays above zero.
func (r Ratio) Interval() (low, high float64) {
	over, under := portable.Sum(r.Over), portable.Sum(r.Under)
	value, groups := over/under, min(r.Fights, float64(len(r.Under)))
	share, squares := r.Share, 0.0
	for i, x := range r.Over {
		off := x - float64(value*r.Under[i])
		squares += float64(off * off)
		share = share && x <= r.Under[i]
	}
	variance, t := 0.0, Z
	if groups > 1 {
		variance, t = squares*groups/(groups-1)/(under*under), studentsT(groups-1)
	}
	low, high = value, value
	switch {
	case share && (value == 0 || value == 1):
		// Nothing tells how the missing cases would cluster, so trust only the fights.
		return score(value, min(under, r.Fights), Z)
	case share && variance > 0:
		low, high = score(value, value*(1-value)/variance, t)
	case value > 0:
		half := t * math.Sqrt(variance)
		lean := half * half / (2 * value)
		low, high = value+lean-portable.Hypot(half, lean), value+lean+portable.Hypot(half, lean)
	}
	if usual, alike := r.alike(); r.Fights < 32 || alike && usual != 0 && !(share && usual == 1) || value == 0 {
		// The spread cannot speak for a kind of fight that never came up.
		_, unseen := Wilson(0, r.Fights)
		most := max(r.Most, 2*value)
		if r.Least > 0 {
			most = r.Most
		}
		low, high = low-float64(unseen*(value-r.Least)), high+float64(unseen*(most-value))
	}
	if share {
		high = min(high, 1)
	}
	return max(low, r.Least), high
}

// alike reports whether nearly all the groups have one ratio.
func (r Ratio) alike() (usual float64, alike bool) {
	const few = 8
	var ratios []float64
	for i, under := range r.Under {
		if under > 0 {
			ratios = append(ratios, r.Over[i]/under)
		}
	}
	slices.Sort(ratios)
	usual = ratios[len(ratios)/2]
	return usual, len(slices.DeleteFunc(ratios, func(x float64) bool { return x == usual })) < few
}

const t63 = 1.998340542520741 // the usual case; working a quantile out is slow

func studentsT(freedom float64) float64 {
	if freedom == 63 {
		return t63
	}
	return portable.Trim(distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975))
}

// Beyond returns the chance of seeing a value this far above a bound if the
// truth were at the bound, given the distance from the value to its interval's low end.
func Beyond(excess, reach float64) float64 {
	if excess <= 0 {
		return 1
	}
	if reach == 0 {
		return 0
	}
	return portable.Trim(math.Erfc(excess/reach*Z/math.Sqrt2) / 2)
}

// Holm says which of some p-values stand at 5% when so many tests were made in all.
func Holm(p []float64, tests int) []bool {
	order := make([]int, len(p))
	floats.Argsort(slices.Clone(p), order)
	stands := make([]bool, len(p))
	for rank, i := range order {
		if p[i]*float64(max(1, tests-rank)) > 0.05 {
			break
		}
		stands[i] = true
	}
	return stands
}
