package diff

import (
	"math"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/internal/stats"
	"riposte/analysis/metrics"
	"riposte/engine"
)

// findMoves compares every figure of every view.
func (d *differ) findMoves() {
	names := d.metrics()
	figures := d.Coverage.Matchups * len(names)
	for _, v := range d.Views {
		figures += len(v.metrics)
	}
	d.widen = stats.Widening(figures, risk)
	if by := difference(d.base(), "a.share"); by != nil {
		d.Coverage.Unseen = d.widen * estimate.Reach(by)
	}
	told := map[string]bool{}
	for at, v := range d.Views {
		names := names
		if v.metrics != nil {
			names = v.metrics
		}
		for _, name := range names {
			// A metric that the designer named leads wherever who wins would.
			leads := v.leading(name) || d.hasShow() && v.leading("a.share")
			twin, isB := strings.CutPrefix(name, "b.")
			if !leads && told[name] {
				continue
			}
			found := d.movesIn(at, name)
			if len(found) == 0 {
				continue
			}
			if !leads {
				// A side effect far off in a corner would only distract from a large move.
				found = slices.DeleteFunc(found, func(c fact.Change) bool { return c.Size < d.largestSize()/10 })
				if len(found) == 0 {
					continue
				}
			}
			told[name] = true
			if isB && slices.Contains(names, "a."+twin) {
				// Where the sides are alike, or trade places in a square, a's figure has said it.
				if v.Names != nil && told["a."+twin] {
					continue
				}
				found = slices.DeleteFunc(found, func(c fact.Change) bool { return d.isTwin(c.Move, "a."+twin) })
			}
			switch {
			case len(found) == 0:
			case !leads || !v.byCell:
				found = largest(found, len(v.Cells))
			case v.Names != nil:
				found = d.oncePerPair(found)
			default:
				found = mergeAlike(found)
			}
			d.Changes = append(d.Changes, slices.DeleteFunc(found, d.repeatsCurve)...)
		}
	}
	d.findLoneEvents(names)
	// Going first is told only if the edit changed what it is worth, and not just who wins.
	if d.base()[after].Matchup.Value("fight.initiative").String() == "a" ||
		slices.ContainsFunc(d.Changes, func(c fact.Change) bool { return c.Move.View == 0 && whoWins(c.Move.Metric.Name) }) {
		d.Changes = slices.DeleteFunc(d.Changes, func(c fact.Change) bool { return c.Move.Place.Varied == fact.GoingFirst })
	}
}

// repeatsCurve reports that a move against a fixed foe is just the one against an equal foe, as when b's stat is not read.
func (d *differ) repeatsCurve(c fact.Change) bool {
	m := c.Move
	return c.Area == fact.InSkills && slices.ContainsFunc(d.Changes, func(other fact.Change) bool {
		return other.Area == c.Area && other.Move.Metric == m.Metric && other.Move.Place.A == m.Place.A &&
			*other.Move.Old == *m.Old && *other.Move.New == *m.New
	})
}

func (d *differ) largestSize() (size float64) {
	for _, c := range d.Changes {
		size = max(size, c.Size)
	}
	return size
}

// metrics lists what to compare: what was asked for, or else all that either rule set measures.
func (d *differ) metrics() []string {
	var names, events []string
	add := func(list *[]string, items ...string) {
		for _, item := range items {
			if !slices.Contains(*list, item) {
				*list = append(*list, item)
			}
		}
	}
	add(&names, slices.Concat(d.Requests[after].Show, d.Requests[before].Show)...)
	if len(names) > 0 {
		return names
	}
	add(&events, slices.Concat(d.base()[after].Events, d.base()[before].Events)...)
	names = []string{"a.share", "rounds", "draw", "unfinished"}
	if d.Requests[before].Rules.HasPayoff() && d.Requests[after].Rules.HasPayoff() {
		names = slices.Insert(names, 0, metrics.ScoreName)
	}
	inOld := analysis.EndingMetrics(d.base()[before])
	add(&names, slices.DeleteFunc(analysis.EndingMetrics(d.base()[after]), func(name string) bool { return !slices.Contains(inOld, name) })...)
	for _, side := range metrics.Sides {
		attacks := d.base()[before].Metric(side+".damage") != nil && d.base()[after].Metric(side+".damage") != nil
		for _, event := range events {
			if attacks && event != engine.Attack {
				add(&names, side+"."+event)
			} else if !attacks {
				add(&names, side+"."+event+"_per_duel")
			}
		}
		add(&names, side+".damage")
		if d.base()[before].HasCosts && d.base()[after].HasCosts {
			for _, cost := range []metrics.Cost{metrics.FallenCount, metrics.HPLeftTotal, metrics.HealingTotal} {
				add(&names, metrics.Owner{Side: slices.Index(metrics.Sides[:], side)}.Name(d.Requests[after].Rules, cost))
			}
		}
	}
	return names
}

func difference(results [2]*analysis.Result, metric string) *estimate.Estimate {
	return results[after].Minus(results[before], metric)
}

// beyondNoise reports that a difference is not 0, however many were looked at.
func (d *differ) beyondNoise(by *estimate.Estimate) bool {
	return by != nil && math.Abs(by.Value) > float64(d.widen*estimate.Reach(by))+1e-7 // the solver's own tolerance
}

func (d *differ) movesIn(view int, name string) (found []fact.Change) {
	v, metric := d.Views[view], d.lab.Catalog(d.Requests[after].Rules).Get(name)
	for _, c := range v.Cells {
		if !c.IsMeasured() {
			continue
		}
		m := &fact.Move{
			Metric: metric, Place: c.Place, Old: c.Results[before].Metric(name), New: c.Results[after].Metric(name),
			By: difference(c.Results, name), View: view,
		}
		if !d.beyondNoise(m.By) {
			continue
		}
		size := math.Abs(m.By.Value)
		if !m.By.Percent {
			size /= max(m.Old.Value+m.New.Value, 2)
		}
		if size < leastSize {
			d.Coverage.Slight++
			continue
		}
		if c.Moved == nil {
			c.Moved = map[string]*estimate.Estimate{}
		}
		c.Moved[name] = m.By
		found = append(found, fact.Change{Area: v.Area, Size: size, Move: m})
	}
	return found
}

// isTwin reports that another metric has the same two values in a move's matchup.
func (d *differ) isTwin(m *fact.Move, metric string) bool {
	at := slices.IndexFunc(d.Views[m.View].Cells, func(c *Cell) bool { return slices.Equal(c.Place.Set, m.Place.Set) })
	results := d.Views[m.View].Cells[at].Results
	older, newer := results[before].Metric(metric), results[after].Metric(metric)
	return older != nil && newer != nil && !d.beyondNoise(older.Minus(m.Old)) && !d.beyondNoise(newer.Minus(m.New)) &&
		d.beyondNoise(difference(results, metric))
}

// largest stands for a whole series by the place where it moved most.
func largest(found []fact.Change, of int) []fact.Change {
	most := found[0]
	for _, c := range found {
		if c.Size > most.Size+estimate.Tie {
			most = c
		}
	}
	most.Move.Moved, most.Move.Of = len(found), of
	return []fact.Change{most}
}

// oncePerPair drops "y against x" where it is only "x against y" from the other side.
// It keeps the one that moved most over all its foes, which is the one that was edited.
func (d *differ) oncePerPair(found []fact.Change) []fact.Change {
	total, moves := map[string]float64{}, map[[2]string]*fact.Move{}
	for _, c := range found {
		total[c.Move.Place.A] += c.Size
		moves[[2]string{c.Move.Place.A, c.Move.Place.B}] = c.Move
	}
	rest := func(e *estimate.Estimate) *estimate.Estimate { return estimate.Exactly(1, true).Minus(e) }
	return slices.DeleteFunc(found, func(c fact.Change) bool {
		m := c.Move
		other := moves[[2]string{m.Place.B, m.Place.A}]
		if other == nil || other == m || m.Metric.Quantity != metrics.Share ||
			d.beyondNoise(rest(other.Old).Minus(m.Old)) || d.beyondNoise(rest(other.New).Minus(m.New)) {
			return false
		}
		if lead := total[m.Place.A] - total[m.Place.B]; math.Abs(lead) > 1e-6 {
			return lead < 0
		}
		return m.By.Value < 0
	})
}

// mergeAlike names together the choices that have the very same results.
func mergeAlike(found []fact.Change) (kept []fact.Change) {
	for _, c := range found {
		isSame := func(k fact.Change) bool { return *k.Move.Old == *c.Move.Old && *k.Move.New == *c.Move.New }
		if at := slices.IndexFunc(kept, isSame); at >= 0 {
			kept[at].Move.Alike = append(kept[at].Move.Alike, c.Move.Place.A)
		} else {
			kept = append(kept, c)
		}
	}
	return kept
}

// findLoneEvents tells the rate of an event that only one rule set counts.
func (d *differ) findLoneEvents(names []string) {
	told := map[string]bool{}
	for _, name := range names {
		for side, q := range d.Requests {
			metric, other := d.lab.Catalog(q.Rules).Get(name), d.Requests[1-side].Rules
			if metric.Event == "" || told[metric.Event] || other.OpenEvents || slices.Contains(other.Events, metric.Event) {
				continue
			}
			if c := d.firstSeen(side, metric); c != nil {
				d.Changes = append(d.Changes, *c)
				told[metric.Event] = true
			}
		}
	}
}

// firstSeen finds the first view in which an event happens under one rule set, and its highest rate there.
func (d *differ) firstSeen(side int, metric *metrics.Metric) (found *fact.Change) {
	for at, v := range d.Views {
		most := 0.0
		for _, c := range v.Cells {
			if !c.IsMeasured() {
				continue
			}
			if e := c.Results[side].Metric(metric.Name); e != nil && e.Value > most {
				var values [2]*estimate.Estimate
				values[side], most = e, e.Value
				found = &fact.Change{
					Area: v.Area, Move: &fact.Move{Metric: metric, Place: c.Place, Old: values[before], New: values[after], View: at},
				}
			}
		}
		if found != nil {
			break
		}
	}
	return found
}
