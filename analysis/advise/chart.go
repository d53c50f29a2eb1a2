package advise

import (
	"math"
	"slices"

	"riposte/analysis/fact"
	"riposte/engine"
	"riposte/internal/portable"
)

// mapSteps is as many as can be told apart along a plot.
const mapSteps = 34

// tally is, by option and cell, how often the option is offered and how often it is taken or ties with the one that is.
type tally struct{ offered, taken [][]float64 }

func (d *decision) tally(examples []example, tie float64, cells int, cellOf func(e *example) int, weight func(e *example) float64) tally {
	var t tally
	for range d.options {
		t.offered, t.taken = append(t.offered, make([]float64, cells)), append(t.taken, make([]float64, cells))
	}
	// Fighters of one name count once, so each option has the number of the last lot that it was counted in.
	last, lot := make([]int, len(d.options)), 0
	count := func(into [][]float64, o engine.Option, cell int, amount float64) {
		if at := d.optionOf(o); last[at] != lot {
			into[at][cell], last[at] = into[at][cell]+amount, lot
		}
	}
	for n := range examples {
		e := &examples[n]
		cell, w := cellOf(e), weight(e)
		lot++
		for _, o := range e.Options {
			count(t.offered, o, cell, w)
		}
		for taken, chance := range e.chances {
			lot++
			for i := 0; chance > 0 && i < len(e.Options); i++ {
				if i == taken || e.isAsGood(i, taken, tie) {
					count(t.taken, e.Options[i], cell, float64(w*chance))
				}
			}
		}
	}
	return t
}

// isAsGood goes by the gains, which are of the earliest round. But the habit wins ties, so where it is taken
// in some rounds and not in others, the limit on rounds has broken the tie.
func (e *example) isAsGood(option, taken int, tie float64) bool {
	return math.Abs(e.gains[option]-e.gains[taken]) < tie && (option != e.Habit || e.chances[option] == 0)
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

// chart maps the options over the scales that best tell which is right. It is nil if none does.
func (d *decision) chart(tie float64) *fact.DecisionMap {
	weight, examples := (*example).stake, weightiest(d.cases)
	if d.isMixed { // where every option of a good mix scores alike
		weight, examples = func(e *example) float64 { return e.weight }, d.cases
	}
	// The first scale is none at all.
	scales := append([]scale{{tops: []float32{0}}}, d.scales(mapSteps)...)
	cellOf := func(x, y *scale) func(*example) int {
		return func(e *example) int { return y.stepOf(e.context)*len(x.tops) + x.stepOf(e.context) }
	}
	var across, up *scale
	var most, untold float64
	for j := range scales {
		for i := range max(1, j) {
			x, y := &scales[i], &scales[j]
			t, told := d.tally(examples, tie, len(x.tops)*len(y.tops), cellOf(x, y), weight), 0.0
			for option, cells := range t.taken {
				for cell, taken := range cells {
					told += taken * taken / max(t.offered[option][cell], math.SmallestNonzeroFloat64)
				}
			}
			if j == 0 {
				untold = told
			}
			// Of equals, a pair comes before one scale, and a fighter's own before its side's.
			if told > most*(1+1e-9) || most > 0 && across.column == nil && i > 0 && told > most*(1-1e-9) {
				across, up, most = x, y, told
			}
		}
	}
	if most <= untold*(1+1e-9) {
		return nil
	} else if len(up.tops) > len(across.tops) {
		across, up = up, across
	}
	// Places that good play never comes to are left blank, since a rule of thumb need not hold in them.
	t := d.tally(d.cases, tie, len(across.tops)*len(up.tops), cellOf(across, up), func(e *example) float64 { return e.weight })
	width := len(across.tops)
	columns, rows := make([]bool, width), make([]bool, len(up.tops))
	for _, cells := range t.offered {
		for cell, offered := range cells {
			if offered > 0 {
				columns[cell%width], rows[cell/width] = true, true
			}
		}
	}
	m := &fact.DecisionMap{Axes: [2]fact.MapAxis{across.axis(columns), up.axis(rows)}, IsOfRight: tie > 0}
	for option := range d.options {
		shares := make([][]float64, len(rows))
		for cell, taken := range t.taken[option] {
			if row := cell / width; rows[row] && columns[cell%width] {
				shares[row] = append(shares[row], taken/t.offered[option][cell])
			}
		}
		m.Shares = append(m.Shares, slices.DeleteFunc(shares, func(row []float64) bool { return row == nil }))
	}
	return m
}

// axis leaves out the steps that are never met.
func (s *scale) axis(isMet []bool) fact.MapAxis {
	if s.column == nil {
		return fact.MapAxis{Steps: make([][2]engine.Reading, 1)}
	}
	axis := fact.MapAxis{Column: &s.Column}
	for step := range s.tops {
		if isMet[step] {
			axis.Steps = append(axis.Steps, s.ends(step))
		}
	}
	return axis
}
