package analysis

import (
	"errors"
	"math"

	"riposte/configs"
	"riposte/variants"
)

// Standing is whether a target holds. The later is the worse.
type Standing int

// The standings.
const (
	Met      Standing = iota
	TooClose          // a bound lies inside the interval
	Failed
)

func (s Standing) String() string { return [...]string{"passed", "too close to call", "failed"}[s] }

// Verdict is how a target stands in its worst matchup.
type Verdict struct {
	Target   configs.Target
	Standing Standing
	Matchup  Step // what varied; empty if nothing did
	Value    *Estimate
	// Needs is about how many duels would settle a TooClose; 0 if no number would.
	Needs int64
}

// checkTargets spells targets' metrics properly, and refuses bounds that no share can have.
func checkTargets(rules *variants.RuleSet, targets []configs.Target) ([]configs.Target, error) {
	var checked []configs.Target
	var problems []error
	for _, t := range targets {
		names, err := CheckMetrics(rules, []configs.Word{{Text: t.Metric, At: t.At}})
		if err != nil {
			problems = append(problems, err)
			continue
		}
		t.Metric = names[0]
		if parseMetric(rules, t.Metric).form == ofFights && (t.Low > 1 || t.High > 1 && !math.IsInf(t.High, 1)) {
			problems = append(problems, t.At.Errorf("%s is a share, so it cannot pass 100%%. Write percentages with %%, as in %s=45%%..55%%", t.Metric, t.Metric))
		}
		checked = append(checked, t)
	}
	return checked, errors.Join(problems...)
}

// excess is how far a value lies outside a target; inside, it is minus the room left.
func excess(t configs.Target, value float64) float64 { return max(t.Low-value, value-t.High) }

func judge(t configs.Target, e *Estimate, duels int64) Verdict {
	v := Verdict{Target: t, Value: e}
	switch {
	case e == nil:
		v.Standing = Failed
	case t.Aim, e.Low >= t.Low-tie && e.High <= t.High+tie:
	case e.High < t.Low-tie || e.Low > t.High+tie:
		v.Standing = Failed
	default:
		v.Standing = TooClose
		// An interval shrinks with the root of the duels. Twice that leaves room for the value to move.
		shrink := e.reach() / math.Abs(excess(t, e.Value))
		if needs := 2 * float64(duels) * shrink * shrink; needs <= configs.MaxDuels {
			unit := math.Pow10(int(math.Log10(needs)))
			v.Needs = int64(math.Ceil(needs/unit) * unit)
		}
	}
	return v
}

func (v Verdict) worseThan(other Verdict) bool {
	switch {
	case v.Standing != other.Standing:
		return v.Standing > other.Standing
	case v.Value == nil || other.Value == nil:
		return other.Value != nil
	}
	return excess(v.Target, v.Value.Value) > excess(v.Target, other.Value.Value)+tie
}

// worst judges a target in each of n matchups, and returns the worst.
func worst(t configs.Target, axes []Axis, n int, value func(i int) (*Estimate, int64)) Verdict {
	var found Verdict
	at := 0
	for i := range n {
		e, duels := value(i)
		if v := judge(t, e, duels); i == 0 || v.worseThan(found) {
			found, at = v, i
		}
	}
	found.Matchup = combine(axes, at)
	return found
}

// judge holds every cell to a target.
func (g *Grid) judge(t configs.Target) Verdict {
	return worst(t, g.Axes, len(g.Cells), func(i int) (*Estimate, int64) { return g.Cells[i].Metric(t.Metric), g.Cells[i].Duels })
}
