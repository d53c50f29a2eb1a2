package advise

import (
	"math"

	"riposte/analysis/fact"
	"riposte/engine"
	"riposte/internal/portable"
)

// mapSteps is as many as can be told apart along a plot.
const mapSteps = 34

// tally is, by option and cell, how often the option is offered and how often it is taken.
type tally struct{ offered, taken [][]float64 }

func (d *decision) tally(examples []example, cells int, cellOf func(e *example) int, weight func(e *example) float64) tally {
	var t tally
	for range d.options {
		t.offered, t.taken = append(t.offered, make([]float64, cells)), append(t.taken, make([]float64, cells))
	}
	last := make([]int, len(d.options)) // the example in which each was last counted, from 1
	for n := range examples {
		e := &examples[n]
		cell, w := cellOf(e), weight(e)
		for i, o := range e.Options {
			at := d.optionOf(o)
			if t.taken[at][cell] += float64(w * e.chances[i]); last[at] != n+1 {
				t.offered[at][cell], last[at] = t.offered[at][cell]+w, n+1
			}
		}
	}
	return t
}

// mix gives the chances of a secret choice's options.
func (d *decision) mix() *fact.Mix {
	chancesIn := func(e *example) []float64 {
		chances := make([]float64, len(d.options))
		for i, o := range e.Options {
			chances[d.optionOf(o)] += e.chances[i]
		}
		return chances
	}
	mean, squares, total := make([]float64, len(d.options)), 0.0, 0.0
	for i := range d.cases {
		e := &d.cases[i]
		for option, chance := range chancesIn(e) {
			mean[option], squares = mean[option]+float64(e.weight*chance), squares+float64(e.weight*chance*chance)
		}
		total += e.weight
	}
	portable.Normalise(mean)
	const steady = 1e-4 // as a variance: the chances stray by under a point
	m := &fact.Mix{Chances: mean, Shifts: squares/total-portable.Dot(mean, mean) > steady}
	if m.Shifts && d.opening != nil {
		m.Chances, m.IsOpening = chancesIn(d.opening), true
	}
	return m
}

// chart maps the options over the scales that best tell which is taken. It is nil if none does.
func (d *decision) chart() *fact.DecisionMap {
	weight, examples := (*example).stake, weightiest(d.cases)
	if d.isMixed { // where every option of a good mix scores alike
		weight, examples = func(e *example) float64 { return e.weight }, d.cases
	}
	// The last scale is none at all.
	scales := append(d.scales(mapSteps), scale{tops: []float32{0}})
	cellOf := func(x, y *scale) func(*example) int {
		return func(e *example) int { return y.stepOf(e.context)*len(x.tops) + x.stepOf(e.context) }
	}
	var across, up *scale
	var most, untold float64
	for j := len(scales) - 1; j >= 0; j-- {
		for i := range j + 1 {
			x, y := &scales[i], &scales[j]
			if i == j && x.column != nil {
				continue
			}
			t, told := d.tally(examples, len(x.tops)*len(y.tops), cellOf(x, y), weight), 0.0
			for option, cells := range t.taken {
				for cell, taken := range cells {
					told += taken * taken / max(t.offered[option][cell], math.SmallestNonzeroFloat64)
				}
			}
			if x.column == nil {
				untold = told
			}
			// Of equals, the chooser's own comes before its side's.
			if isFirstPair := up == nil || up.column == nil; told > most*(1+1e-9) || isFirstPair && y.column != nil && told > most*(1-1e-9) && most > 0 {
				across, up, most = x, y, told
			}
		}
	}
	if most <= untold*(1+1e-9) {
		return nil
	} else if len(up.tops) > len(across.tops) {
		across, up = up, across
	}
	// A place that good play never comes to still has its right answer.
	const slightest = 1e-30
	t := d.tally(d.cases, len(across.tops)*len(up.tops), cellOf(across, up), func(e *example) float64 { return e.weight + slightest })
	m := &fact.DecisionMap{Axes: [2]fact.MapAxis{across.axis(), up.axis()}}
	for option := range d.options {
		rows := make([][]float64, len(up.tops))
		for cell, taken := range t.taken[option] {
			rows[cell/len(across.tops)] = append(rows[cell/len(across.tops)], taken/t.offered[option][cell])
		}
		m.Shares = append(m.Shares, rows)
	}
	return m
}

func (s *scale) axis() fact.MapAxis {
	if s.column == nil {
		return fact.MapAxis{Steps: make([][2]engine.Reading, 1)}
	}
	axis := fact.MapAxis{Column: &s.Column}
	for step := range s.tops {
		axis.Steps = append(axis.Steps, s.ends(step))
	}
	return axis
}
