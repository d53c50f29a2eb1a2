package tune

import (
	"errors"
	"math"
	"slices"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/stats"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/internal/portable"
	"riposte/variants"
)

// CheckTargets spells targets' metrics properly, and refuses bounds that no share can have.
func CheckTargets(rules *variants.RuleSet, targets []configs.Target) ([]configs.Target, error) {
	var checked []configs.Target
	var problems []error
	for _, t := range targets {
		names, err := metrics.Check(rules, []configs.Word{{Text: t.Metric, At: t.At}})
		if err != nil {
			problems = append(problems, err)
			continue
		}
		t.Metric = names[0]
		if metrics.Parse(rules, t.Metric).Form == metrics.OfFights && (t.Low > 1 || t.High > 1 && !math.IsInf(t.High, 1)) {
			problems = append(problems, t.At.Errorf("%s is a share, so it cannot pass 100%%. Write percentages with %%, as in %s=45%%..55%%",
				t.Metric, t.Metric))
		}
		checked = append(checked, t)
	}
	seek := slices.IndexFunc(checked, func(t configs.Target) bool { return t.Seek != 0 })
	for i, t := range checked {
		if seek >= 0 && i != seek && !t.IsBound() {
			problems = append(problems, t.At.Errorf("%s and %s cannot both decide which is best. "+
				"Give one of them bounds, as in a.share=45%%..55%% or rounds=..6", checked[seek], t))
		}
	}
	return checked, errors.Join(problems...)
}

// excess is how far a value lies outside a target; inside, it is minus the room left.
func excess(t configs.Target, value float64) float64 { return max(t.Low-value, value-t.High) }

// widening is how much to widen intervals before failing a target that must hold in n sampled
// matchups. To pass needs no such care: every one of them has to.
func widening(n int) float64 {
	if n <= 1 {
		return 1
	}
	return stats.Widening(n, 0.05)
}

func judge(t configs.Target, e *estimate.Estimate, duels int64, widen float64) fact.Verdict {
	v := fact.Verdict{Target: t, Value: e}
	switch {
	case e == nil:
		v.Standing = fact.Failed
	case t.Aim, e.Low >= t.Low-estimate.Tie && e.High <= t.High+estimate.Tie:
	case e.Value+float64(widen*(e.High-e.Value)) < t.Low-estimate.Tie || e.Value-float64(widen*(e.Value-e.Low)) > t.High+estimate.Tie:
		v.Standing = fact.Failed
	default:
		v.Standing = fact.TooClose
		// An interval shrinks with the root of the duels. Twice that leaves room for the value to move.
		shrink := estimate.Reach(e) / math.Abs(excess(t, e.Value))
		if excess(t, e.Value) > 0 {
			shrink *= widen
		}
		if needs := 2 * float64(duels) * shrink * shrink; needs <= configs.MaxDuels {
			unit := math.Pow10(portable.Decade(needs))
			v.Needs = int64(math.Ceil(needs/unit) * unit)
		}
	}
	return v
}

func isWorse(v, other fact.Verdict) bool {
	switch {
	case v.Standing != other.Standing:
		return v.Standing > other.Standing
	case v.Value == nil || other.Value == nil:
		return other.Value != nil
	case v.Target.Seek != 0:
		return float64(v.Target.Seek)*(other.Value.Value-v.Value.Value) > estimate.Tie
	}
	return excess(v.Target, v.Value.Value) > excess(v.Target, other.Value.Value)+estimate.Tie
}

// worst judges a target in each of n matchups, and returns the worst.
func worst(t configs.Target, axes []space.Axis, n int, value func(i int) (*estimate.Estimate, int64)) fact.Verdict {
	var found fact.Verdict
	at, sampled := 0, 0
	for i := range n {
		if _, duels := value(i); duels > 0 {
			sampled++
		}
	}
	widen := widening(sampled)
	for i := range n {
		e, duels := value(i)
		if v := judge(t, e, duels, widen); i == 0 || isWorse(v, found) {
			found, at = v, i
		}
	}
	found.Matchup = space.Combine(axes, at)
	return found
}

// JudgeGrid holds every cell to a target.
func JudgeGrid(g *analysis.Grid, t configs.Target) fact.Verdict {
	return worst(t, g.Axes, len(g.Cells), func(i int) (*estimate.Estimate, int64) { return g.Cells[i].Metric(t.Metric), g.Cells[i].Duels })
}
