package caveat

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
	"riposte/analysis/tune"
	"riposte/configs"
)

// Advice for an aim fails where it misses by this much more than it does as the rules stand,
// or than the present values would. Both are parts of 1 for a share, and otherwise of the aim.
const (
	muchFarther = 0.05
	farther     = 0.01
	mostAcross  = 12 // matchups of a search that are tried under each reading
)

// miss is how far a value is surely outside a target. Where the most or the least is sought, it only puts values in order.
func miss(t configs.Target, e *estimate.Estimate) float64 {
	if e == nil {
		return 0
	}
	if t.Seek != 0 {
		return float64(-t.Seek) * e.Value
	}
	by := max(t.Low-e.Value, e.Value-t.High) - float64(estimate.Strict*estimate.Reach(e))
	if bound := max(min(e.Value, t.High), t.Low); !e.Percent && bound != 0 {
		return by / math.Abs(bound)
	}
	return by
}

// passes reports that one value is clearly nearer than another to the most or the least that is sought.
func passes(t configs.Target, x, y *estimate.Estimate) bool {
	if x == nil || y == nil || miss(t, x) > miss(t, y) {
		return false
	}
	if x.Percent {
		return differ(x, y, farther)
	}
	return differ(x, y, farther*math.Abs(y.Value))
}

// OfAdvice finds the readings under which a search's best settings miss a target that they meet, or
// stray from an aim, or are passed by another of its finalists. Those under which they do most harm come first.
func OfAdvice(ctx context.Context, lab *analysis.Lab, t *tune.Tuning) (fact.Caveats, error) {
	best, q := t.Candidates[0], analysis.Ask(t.Question)
	q.Show = nil
	for _, target := range t.Targets {
		q.Show = append(q.Show, target.Metric)
	}
	cells := make([]int, int(space.Size(t.Across)))
	for i := range cells {
		cells[i] = i
	}
	tried := space.Thin(cells, mostAcross)
	// worst is the matchup in which some settings are farthest from a target.
	worst := func(p probe, target configs.Target, settings []configs.Setting) (w fact.Witness) {
		for _, i := range tried {
			e := p.get(target.Metric, slices.Concat(settings, space.Combine(t.Across, i).Settings)...)
			if e != nil && (w.Value == nil || miss(target, e) > miss(target, w.Value)) {
				w = fact.Witness{Kind: fact.Misses, Value: e, At: fact.Region{Axes: t.Across, Cells: []int{i}}}
			}
		}
		return w
	}
	c, err := try(ctx, lab, q, func(p probe) *fact.Witness {
		for _, v := range best.Verdicts {
			w := worst(p, v.Target, best.Settings)
			if v.Target.Seek != 0 {
				for _, rival := range t.Candidates[1:] {
					if other := worst(p, v.Target, rival.Settings).Value; rival.Standing == best.Standing && passes(v.Target, other, w.Value) {
						w.Metric, w.Rival, w.Was = metrics.Parse(q.Rules, v.Target.Metric), rival.Settings, other
						w.Harm = math.Abs(other.Value - w.Value.Value)
						return &w
					}
				}
				continue
			}
			by := miss(v.Target, w.Value)
			if by <= max(0, miss(v.Target, v.Value))+estimate.Tie {
				continue
			}
			w.Harm = by - miss(v.Target, worst(p, v.Target, nil).Value)
			if !v.Target.Aim || w.Harm > farther || by > miss(v.Target, v.Value)+muchFarther {
				w.Metric = metrics.Parse(q.Rules, v.Target.Metric)
				w.Was = p.get(v.Target.Metric, space.Combine(t.Across, w.At.Cells[0]).Settings...)
				return &w
			}
		}
		return nil
	}, slices.Concat(best.Settings, space.SettingsOf(t.Across))...)
	slices.SortStableFunc(c.Found, func(x, y fact.Caveat) int { return cmp.Compare(y.Witness.Harm, x.Witness.Harm) })
	if len(tried) < len(cells) || slices.ContainsFunc(t.Targets, func(t configs.Target) bool { return t.Seek != 0 }) {
		c.Cleared = 0 // not every matchup was tried, or not every rival
	}
	return c, err
}

// Reversals finds the matches that a search's best settings turn round: those of each weapon that they
// change, against the weapons that the search did not set it against. searched has those that it did.
func Reversals(ctx context.Context, lab *analysis.Lab, t *tune.Tuning, searched *analysis.Grid) (found []fact.Reversal) {
	axes, best := space.WeaponAxes(t.Question.Rules), t.Candidates[0].Settings
	if axes == nil || searched.Cells[0].Matchup.HasTeams() {
		return nil
	}
	met := map[[2]string]bool{}
	for _, r := range searched.Cells {
		a, b := r.Matchup.Value("a.weapon").String(), r.Matchup.Value("b.weapon").String()
		met[[2]string{a, b}], met[[2]string{b, a}] = true, true
	}
	p, even := probe{ctx, lab, request(analysis.Ask(t.Question)), new(atomic.Bool)}, estimate.Exactly(0.5, true)
	for _, own := range axes[0].Steps {
		if !slices.ContainsFunc(best, func(s configs.Setting) bool { return strings.HasPrefix(s.Path, "weapons."+own.Label+".") }) {
			continue
		}
		for _, foe := range axes[1].Steps {
			if own.Label == foe.Label || met[[2]string{own.Label, foe.Label}] {
				continue
			}
			met[[2]string{foe.Label, own.Label}] = true
			pair := slices.Concat(own.Settings, foe.Settings)
			was, now := p.get("a.share", pair...), p.get("a.share", slices.Concat(pair, best)...)
			if differ(was, even, 0) && differ(now, even, 0) && differ(was, now, evenWeapons) && (was.Value > 0.5) != (now.Value > 0.5) {
				found = append(found, fact.Reversal{Weapon: own.Label, Foe: foe.Label, Was: was, Now: now})
			}
		}
	}
	return found
}
