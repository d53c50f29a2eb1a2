package answer

import (
	"cmp"
	"math"
	"slices"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/analysis/space"
)

// Contrast sets two tables of the same matchups against each other. ok is false if none has both values.
func Contrast(m *metrics.Metric, of, than Table) (c fact.Contrast, ok bool) {
	c = fact.Contrast{
		Metric: m, Of: of.Option, Than: than.Option, Higher: of.region(), Lower: of.region(), Level: of.region(),
		Steady: true, Sampled: of.isSampled() || than.isSampled(),
	}
	for i, x := range of.Values {
		y := than.Values[i]
		if x == nil || y == nil {
			continue
		}
		ok = true
		region, widest := &c.Higher, &c.MostHigher
		switch sign(x, y) {
		case 0:
			c.Level.Cells = append(c.Level.Cells, i)
			continue
		case -1:
			region, widest = &c.Lower, &c.MostLower
		}
		wider := math.Inf(1)
		if len(region.Cells) > 0 {
			wider = math.Abs(x.Value-y.Value) - math.Abs(widest.Of.Value-widest.Than.Value)
			c.Steady = c.Steady && math.Abs(wider) <= estimate.Tie
		}
		region.Cells = append(region.Cells, i)
		if wider > estimate.Tie {
			*widest = fact.Gap{At: of.region(i), Of: x, Than: y}
		}
	}
	return c, ok
}

// span is nil-valued if the table has no value.
func (t Table) span() fact.Span {
	s := fact.Span{Option: t.Option}
	for _, e := range t.Values {
		if e != nil && (s.Least == nil || e.Value < s.Least.Value) {
			s.Least = e
		}
		if e != nil && (s.Most == nil || e.Value > s.Most.Value) {
			s.Most = e
		}
	}
	return s
}

// Rank orders tables of one matchup each. A tier ends only at a gap beyond noise.
func Rank(m *metrics.Metric, tables []Table) (r fact.Ranking, ok bool) {
	r.Metric = m
	tables = slices.DeleteFunc(slices.Clone(tables), func(t Table) bool { return t.Values[0] == nil })
	slices.SortStableFunc(tables, func(x, y Table) int { return cmp.Compare(y.Values[0].Value, x.Values[0].Value) })
	for i, t := range tables {
		// Drafts throw the same dice, which makes their difference surer than their values.
		if i == 0 || sign(tables[i-1].cells[0].Minus(t.cells[0], m.Name), estimate.Exactly(0, false)) > 0 {
			r.Tiers = append(r.Tiers, nil)
		}
		r.Tiers[len(r.Tiers)-1] = append(r.Tiers[len(r.Tiers)-1], t.span())
		r.Sampled = r.Sampled || t.isSampled()
	}
	return r, len(tables) > 1
}

// Effects says what each axis that has two ends does to a metric.
func Effects(m *metrics.Metric, t Table) []fact.Effect {
	var effects []fact.Effect
	for a, axis := range t.Axes {
		if len(axis.Steps) < 2 || len(axis.Steps) > 2 && !axis.IsScale() || axis.Name == space.DraftAxis {
			continue
		}
		e := fact.Effect{Metric: m, Axis: axis, Sampled: t.isSampled()}
		first, last := t.Slice(a, 0), t.Slice(a, len(axis.Steps)-1)
		for i, from := range first.Values {
			to := last.Values[i]
			if from == nil || to == nil {
				continue
			}
			e.Cases++
			e.Ups, e.Downs = e.Ups+max(0, sign(to, from)), e.Downs+max(0, sign(from, to))
			change := to.Minus(from)
			if e.Least == nil || change.Value < e.Least.Value {
				e.Least = change
			}
			if e.Most == nil || change.Value > e.Most.Value {
				e.Most = change
			}
		}
		for place := 1; place < len(axis.Steps)-1 && e.Ups+e.Downs == 0 && !e.MovesWithin; place++ {
			c, _ := Contrast(nil, t.Slice(a, place), first)
			e.MovesWithin = len(c.Higher.Cells)+len(c.Lower.Cells) > 0
		}
		if e.Cases > 0 {
			effects = append(effects, e)
		}
	}
	return effects
}
