package rating

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"riposte/analysis/fact"
	"riposte/internal/portable"
)

const (
	mostTerms       = 7
	fightersPerTerm = 3
)

// candidate is a term that a formula might have, with its value for each fighter
// on the scale on which the log of the points is linear in it.
type candidate struct {
	fact.Term
	values []float64
}

// findFormula returns a short product of stats that estimates the points. A reader can
// look stats up, so it uses damage as it was measured only where that does clearly better.
func findFormula(fighters []fighter) *fact.Formula {
	const clearlyBetter, goodEnough = 0.75, 0.05
	plain := formulaOf(fighters, false)
	if plain != nil && plain.Median <= goodEnough {
		return plain
	}
	measured := formulaOf(fighters, true)
	if plain == nil || measured != nil && measured.Median+measured.NineInTen < clearlyBetter*(plain.Median+plain.NineInTen) {
		return measured
	}
	return plain
}

// formulaOf gives a formula's error for fighters that had no part in choosing either its terms or its numbers.
func formulaOf(fighters []fighter, withDamage bool) *fact.Formula {
	const folds, mostMiss = 10, 0.25
	if len(fighters) < 2*fightersPerTerm {
		return nil
	}
	candidates, varied := candidatesOf(fighters, withDamage)
	logs, everyone := make([]float64, len(fighters)), make([]int, len(fighters))
	for i, f := range fighters {
		logs[i], everyone[i] = portable.Log(f.Points.Value), i
	}
	constant, terms := chooseTerms(candidates, logs, everyone)
	if len(terms) == 0 {
		return nil
	}
	var misses []float64
	for fold := range min(folds, len(fighters)) {
		constant, terms := chooseTerms(candidates, logs,
			slices.DeleteFunc(slices.Clone(everyone), func(i int) bool { return i%folds == fold }))
		for i := fold; i < len(fighters); i += folds {
			misses = append(misses, math.Abs(float64(constant*portable.Exp(logProduct(terms, i)-logs[i]))-1))
		}
	}
	slices.Sort(misses)
	if quantile(misses, 0.5) > mostMiss {
		return nil
	}
	formula := &fact.Formula{Constant: constant, Fighters: len(fighters), Median: quantile(misses, 0.5), NineInTen: quantile(misses, 0.9)}
	for _, t := range terms {
		t.Gain = t.Number - 1
		if t.Shape == fact.Power {
			t.Gain = portable.Exp(t.Number*portable.Log(1+1/t.Typical)) - 1
		}
		formula.Terms = append(formula.Terms, t.Term)
		varied = slices.DeleteFunc(varied, func(name string) bool { return slices.Contains(t.Stats, name) })
	}
	formula.Omitted = varied
	return formula
}

// candidatesOf lists the terms to choose from, and the stats that differ between fighters.
func candidatesOf(fighters []fighter, withDamage bool) (candidates []candidate, varied []string) {
	add := func(shape fact.TermShape, traits ...int) {
		c := candidate{Term: fact.Term{Shape: shape}, values: make([]float64, len(fighters))}
		for _, t := range traits {
			c.Stats = append(c.Stats, fighters[0].traits[t].name)
			c.Dice = c.Dice || fighters[0].traits[t].isDice
			for i, f := range fighters {
				c.values[i] += f.traits[t].number
			}
		}
		c.Typical = median(c.values)
		if shape == fact.Power {
			if slices.Min(c.values) <= 0 {
				return
			}
			for i, x := range c.values {
				c.values[i] = portable.Log(x)
			}
		}
		candidates = append(candidates, c)
	}
	var numbers []int
	if !slices.ContainsFunc(fighters, func(f fighter) bool { return f.Damage <= 0 }) && withDamage {
		c := candidate{Term: fact.Term{Shape: fact.Power, Stats: []string{fact.MeasuredDamage}}}
		var dealt []float64
		for _, f := range fighters {
			dealt, c.values = append(dealt, f.Damage), append(c.values, portable.Log(f.Damage))
		}
		c.Typical = median(dealt)
		candidates = append(candidates, c)
	}
	for t, first := range fighters[0].traits {
		var texts []string
		for _, f := range fighters {
			if !slices.Contains(texts, f.traits[t].text) {
				texts = append(texts, f.traits[t].text)
			}
		}
		if len(texts) == 1 {
			continue
		}
		varied = append(varied, first.name)
		if !slices.ContainsFunc(fighters, func(f fighter) bool { return !f.traits[t].isNumber }) {
			numbers = append(numbers, t)
			continue
		}
		for _, text := range texts[:min(len(texts), 20)] {
			c := candidate{
				Term: fact.Term{Shape: fact.When, Stats: []string{first.name}, Value: text}, values: make([]float64, len(fighters)),
			}
			for i, f := range fighters {
				if f.traits[t].text == text {
					c.values[i] = 1
				}
			}
			if text != "false" {
				candidates = append(candidates, c)
			}
		}
	}
	for _, t := range numbers {
		add(fact.Power, t)
		add(fact.Growth, t)
		for _, other := range numbers {
			if mayBeBonus(fighters, t, other) {
				add(fact.Power, t, other)
			}
		}
	}
	return candidates, varied
}

// mayBeBonus reports that a trait could be what is added to some dice: they have no
// bonus of their own, and it is the smaller and starts from next to nothing.
func mayBeBonus(fighters []fighter, dice, bonus int) bool {
	excess, least := 0.0, math.Inf(1)
	for _, f := range fighters {
		d, b := f.traits[dice], f.traits[bonus]
		if !d.isDice || b.isDice || strings.Contains(d.text, "+") {
			return false
		}
		excess, least = excess+b.number-d.number, min(least, b.number)
	}
	return excess <= 0 && least <= 1
}

// chooseTerms adds, swaps and drops terms for as long as that clearly lessens the
// error on some fighters, and returns the formula with its numbers rounded for print.
func chooseTerms(candidates []candidate, logs []float64, rows []int) (constant float64, terms []candidate) {
	const costOfTerm = 1.12 // the factor by which one must lessen the squared error
	var chosen []int
	score := func(set []int) float64 {
		_, miss := regress(candidates, set, logs, rows)
		return miss * portable.Pow(costOfTerm, float64(len(set)))
	}
	for best, improved := score(nil), true; improved; {
		from := chosen
		try := func(set []int) {
			if s := score(set); s < best*0.999 {
				chosen, best, improved = set, s, true
			}
		}
		improved = false
		for drop := -1; drop < len(from); drop++ {
			kept := from
			if drop >= 0 {
				kept = slices.Delete(slices.Clone(from), drop, drop+1)
				try(kept)
			}
			for c := range candidates {
				// A term takes the place of any that it shares a stat with.
				set := append(slices.DeleteFunc(slices.Clone(kept), func(k int) bool { return overlap(candidates[k], candidates[c]) }), c)
				if len(set) <= min(mostTerms, len(rows)/fightersPerTerm) {
					try(set)
				}
			}
		}
	}
	slices.Sort(chosen)
	weights, _ := regress(candidates, chosen, logs, rows)
	for i, c := range chosen {
		t := candidates[c]
		switch w := weights[i+1]; t.Shape {
		case fact.Power:
			t.Number = math.Round(w*100) / 100
		default:
			t.Number = significant(1+significant(portable.Exp(w)-1, 2), 8)
			if t.Number < 0.5 {
				t.Number = significant(portable.Exp(w), 2)
			}
		}
		terms = append(terms, t)
	}
	level := 0.0
	for _, i := range rows {
		level += logs[i] - logProduct(terms, i)
	}
	return significant(portable.Exp(level/float64(len(rows))), 3), terms
}

func overlap(x, y candidate) bool {
	return x.Value == y.Value && slices.ContainsFunc(x.Stats, func(name string) bool { return slices.Contains(y.Stats, name) })
}

// logProduct is the log of the product of some terms, for one fighter.
func logProduct(terms []candidate, i int) (sum float64) {
	for _, t := range terms {
		if t.Shape == fact.Power {
			sum += float64(t.Number * t.values[i])
		} else {
			sum += float64(portable.Log(t.Number) * t.values[i])
		}
	}
	return sum
}

// regress returns the least-squares weights of a constant and some terms, and the
// mean squared miss of each row when it is left out. That is infinite if a term rests on one row.
func regress(candidates []candidate, set []int, logs []float64, rows []int) (weights []float64, miss float64) {
	x, y := mat.NewDense(len(rows), len(set)+1, nil), mat.NewVecDense(len(rows), nil)
	for r, i := range rows {
		x.Set(r, 0, 1)
		y.SetVec(r, logs[i])
		for k, c := range set {
			x.Set(r, k+1, candidates[c].values[i])
		}
	}
	var squares mat.SymDense
	var factors mat.Cholesky
	var solver mat.Dense // takes the logs to the weights
	squares.SymOuterK(1, x.T())
	if !factors.Factorize(&squares) || factors.Cond() > 1e12 || factors.SolveTo(&solver, x.T()) != nil {
		return nil, math.Inf(1)
	}
	var solved mat.VecDense
	solved.MulVec(&solver, y)
	for r := range rows {
		leverage := 0.0
		for k, value := range x.RawRowView(r) {
			leverage += float64(value * solver.At(k, r))
		}
		if leverage > 0.999 {
			return nil, math.Inf(1)
		}
		off := (y.AtVec(r) - portable.Dot(x.RawRowView(r), solved.RawVector().Data)) / (1 - leverage)
		miss += float64(off * off)
	}
	for _, w := range solved.RawVector().Data {
		weights = append(weights, significant(w, 7))
	}
	return weights, significant(miss/float64(len(rows)), 6) + 1e-5 // errors under a third of a percent are not worth a term
}
