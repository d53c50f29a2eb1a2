package advise

import (
	"cmp"
	"slices"

	"riposte/analysis/fact"
	"riposte/engine"
)

// A rule of thumb starts as the best fixed way. Then, again and again, the exception is put in front of it
// that saves most of what it still loses: another way, under one or two conditions.
const (
	mostExceptions = 3
	mostExamples   = 20_000
	mostWays       = 8   // that are tried for each exception
	thumbSteps     = 128 // so that any number of hit points in a usual game can be named
	// An exception must save this share of what is still lost, and its second condition this share of that.
	worthALine, worthACondition = 0.15, 0.1
)

// thumb is a fact.Thumb that can be followed.
type thumb []line

type line struct {
	tests []test
	fact.Way
}

// test holds for the steps of a scale from one to another; or, with isNot, for the others.
type test struct {
	*scale
	from, to int
	isNot    bool
}

func (t test) holds(context []float32) bool {
	step := t.stepOf(context)
	if t.isSet && t.tops[step] != context[t.at] { // a value that had not been seen
		return t.isNot
	}
	return (step >= t.from && step <= t.to) != t.isNot
}

func (l line) holds(context []float32) bool {
	return !slices.ContainsFunc(l.tests, func(t test) bool { return !t.holds(context) })
}

func (t thumb) pick(s sighting) int {
	pick, _ := pickBy(t[slices.IndexFunc(t, func(l line) bool { return l.holds(s.context) })].Way, s)
	return pick
}

// positive turns "no while this, and otherwise yes" round.
func (t thumb) positive() thumb {
	isNo := func(w fact.Way) bool {
		return len(w.Order) > 0 && w.Order[0].Kind == engine.ReadsTruth && w.Order[0].Number == 0
	}
	if len(t) != 2 || len(t[0].tests) != 1 || !isNo(t[0].Way) {
		return t
	}
	other := t[0].tests[0]
	switch {
	case other.isSet:
		other.isNot = !other.isNot
	case other.from == 0:
		other.from, other.to = other.to+1, len(other.tops)-1
	default:
		other.from, other.to = 0, other.from-1
	}
	return thumb{{[]test{other}, t[1].Way}, {Way: t[0].Way}}
}

func (t thumb) rules() (rules []fact.ThumbRule) {
	for _, l := range t {
		rule := fact.ThumbRule{Way: l.Way}
		for _, test := range l.tests {
			c := fact.Condition{Column: test.Column, IsNot: test.isNot, Value: test.ends(test.from)[0]}
			if !test.isSet && test.from == 0 {
				c.Sign, c.Value = -1, test.ends(test.to)[1]
				c.IsLeast = c.Value == test.ends(0)[0]
			} else if !test.isSet {
				c.Sign = 1
			}
			rule.While = append(rule.While, c)
		}
		rules = append(rules, rule)
	}
	return rules
}

// weightiest returns the examples that have most at stake.
func weightiest(all []example) []example {
	type ranked struct {
		at    int
		stake float64
	}
	var order []ranked
	for i := range all {
		if stake := all[i].stake(); stake > 0 {
			order = append(order, ranked{i, stake})
		}
	}
	slices.SortFunc(order, func(x, y ranked) int { return cmp.Or(cmp.Compare(y.stake, x.stake), x.at-y.at) })
	kept := make([]example, min(len(order), mostExamples))
	for i := range kept {
		kept[i] = all[order[i].at]
	}
	return kept
}

// fit returns the best rule of thumb. No line is added that saves less than slight.
func (d *decision) fit(ways []trial, examples []example, slight float64) (best thumb) {
	scales := d.scales(thumbSteps)
	steps := make([][]uint8, len(scales))
	for i := range scales {
		for _, e := range examples {
			steps[i] = append(steps[i], uint8(scales[i].stepOf(e.context)))
		}
	}
	least := 0.0
	for _, usual := range ways[:min(2, len(ways))] {
		t, lost := grow(usual, ways, scales, steps, examples, slight)
		if lost += float64(slight * float64(len(t))); best == nil || lost < least {
			best, least = t, lost
		}
	}
	return best.positive()
}

func grow(usual trial, ways []trial, scales []scale, steps [][]uint8, examples []example, slight float64) (t thumb, lost float64) {
	t, lost = thumb{{Way: usual.Way}}, usual.total
	losses, savings := slices.Clone(usual.losses), make([]float64, len(examples))
	for len(t) <= mostExceptions {
		promise := func(w trial) (sum float64) {
			for i, loss := range w.losses {
				sum += max(0, losses[i]-loss)
			}
			return sum
		}
		promises := map[*float64]float64{}
		for _, w := range ways {
			promises[&w.losses[0]] = promise(w)
		}
		likely := slices.SortedStableFunc(slices.Values(ways), func(x, y trial) int { return cmp.Compare(promises[&y.losses[0]], promises[&x.losses[0]]) })
		var exception line
		var taken trial
		most := max(slight, worthALine*lost)
		for _, w := range likely[:min(mostWays, len(likely))] {
			for i := range savings {
				savings[i] = losses[i] - w.losses[i]
			}
			if tests, saved := bestTests(scales, steps, savings); saved > most {
				exception, taken, most = line{tests, w.Way}, w, saved
			}
		}
		if exception.tests == nil {
			break
		}
		for i, e := range examples {
			if exception.holds(e.context) {
				losses[i] = taken.losses[i]
			}
		}
		t, lost = slices.Insert(t, 0, exception), lost-most
	}
	return t, lost
}

func testsOf(s *scale) (all []test) {
	last := len(s.tops) - 1
	for step := range last + 1 {
		switch {
		case !s.isSet && step < last:
			all = append(all, test{s, 0, step, false}, test{s, step + 1, last, false})
		case s.isSet && last > 1:
			all = append(all, test{s, step, step, false}, test{s, step, step, true})
		case s.isSet:
			all = append(all, test{s, step, step, false})
		}
	}
	return all
}

// within sums the steps for which a test holds, given the sums of those before each.
func (t test) within(before func(step int) float64) float64 {
	sum := before(t.to+1) - before(t.from)
	if t.isNot {
		return before(len(t.tops)) - sum
	}
	return sum
}

// bestTests returns the one or two whose examples have the largest sum of savings. Of equals, the earlier scale wins.
func bestTests(scales []scale, steps [][]uint8, savings []float64) (best []test, most float64) {
	const noise = 1 + 1e-9
	var pair []test
	ofPair := 0.0
	for i := range scales {
		firsts := testsOf(&scales[i])
		for j := i; j < len(scales); j++ {
			// sums[a*width+b] is of the examples under step a of the first scale, and under step b of the second.
			width := len(scales[j].tops) + 1
			sums := make([]float64, (len(scales[i].tops)+1)*width)
			for n, saving := range savings {
				sums[(int(steps[i][n])+1)*width+int(steps[j][n])+1] += saving
			}
			for at := width; at < len(sums); at++ {
				if at%width > 0 {
					sums[at] += sums[at-1] + sums[at-width] - sums[at-width-1]
				}
			}
			seconds := testsOf(&scales[j])
			for _, first := range firsts {
				under := func(b int) float64 { return first.within(func(a int) float64 { return sums[a*width+b] }) }
				if saved := under(width - 1); saved > most*noise {
					best, most = []test{first}, saved
				}
				for _, second := range seconds {
					if saved := second.within(under); saved > ofPair*noise {
						pair, ofPair = []test{first, second}, saved
					}
				}
			}
		}
	}
	if ofPair*(1-worthACondition) > most {
		return pair, ofPair
	}
	return best, most
}
