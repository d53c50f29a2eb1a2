package advise

import (
	"cmp"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"riposte/analysis/fact"
	"riposte/engine"
)

// pickBy returns the option that a fixed way takes, and whether its order alone left that open.
func pickBy(w fact.Way, s sighting) (pick int, isOpen bool) {
	rank := func(i int) int {
		if at := slices.Index(w.Order, s.Options[i].Reading); at >= 0 {
			return at
		}
		return len(w.Order)
	}
	for i := 1; i < len(s.Options); i++ {
		order := cmp.Compare(rank(i), rank(pick))
		isOpen = order == 0 || isOpen && order > 0
		switch {
		case order != 0:
		case w.Among == fact.Highest:
			order = cmp.Compare(s.Options[pick].Number, s.Options[i].Number)
		case w.Among == fact.Lowest:
			order = cmp.Compare(s.Options[i].Number, s.Options[pick].Number)
		case s.ranks != nil:
			order = cmp.Compare(s.ranks[i][w.Among], s.ranks[pick][w.Among])
		}
		if order < 0 {
			pick = i
		}
	}
	return pick, isOpen
}

// trial is a way, with what it would lose in each example.
type trial struct {
	fact.Way
	losses []float64
	total  float64
}

// examples returns those that ways are fitted to: the weightiest, and a weightless one of each menu to tell ways apart by.
func (d *decision) examples() []example {
	examples := weightiest(d.cases)
	for _, at := range slices.Sorted(maps.Values(d.menus)) {
		examples = append(examples, example{sighting: d.cases[at].sighting, gains: d.cases[at].gains})
	}
	return examples
}

// ways lists the different fixed ways that are worth trying, from the one that loses least in the examples.
func (d *decision) ways(examples []example) (trials []trial) {
	seen := map[string]bool{}
	try := func(w fact.Way) {
		t, picks := trial{Way: w}, make([]byte, len(examples))
		for i := range examples {
			e := &examples[i]
			pick, isOpen := pickBy(w, e.sighting)
			t.IsOpen = t.IsOpen || isOpen
			loss := float64(e.weight * (slices.Max(e.gains) - e.gains[pick]))
			t.losses, t.total, picks[i] = append(t.losses, loss), t.total+loss, byte(pick)
		}
		if !seen[string(picks)] {
			seen[string(picks)], trials = true, append(trials, t)
		}
	}
	if d.offersNumbers() {
		try(fact.Way{Among: fact.Highest})
		try(fact.Way{Among: fact.Lowest})
	}
	areFighters := slices.ContainsFunc(examples, func(e example) bool { return e.ranks != nil })
	for _, order := range d.orders(examples) {
		for among := fact.FirstListed; areFighters && among <= fact.NextToAct; among++ {
			try(fact.Way{Order: order, Among: among})
		}
		// Of other options, a way names as many as it takes to leave no case open.
		for length := 1; !areFighters && length <= len(order); length++ {
			if d.alwaysOffers(order[:length]...) {
				try(fact.Way{Order: order[:length]})
				break
			}
		}
	}
	slices.SortStableFunc(trials, func(x, y trial) int { return cmp.Compare(x.total, y.total) })
	return trials
}

// orders gives the shortest first, so that no option is named that makes no difference.
func (d *decision) orders(examples []example) [][]engine.Reading {
	const mostPermuted = 5
	orders := [][]engine.Reading{nil}
	add := func(places []int) {
		var order []engine.Reading
		for _, at := range places {
			order = append(order, d.options[at].Reading)
		}
		orders = append(orders, order)
	}
	n := len(d.options)
	if n <= mostPermuted {
		for length := 1; length <= max(1, n-1); length++ {
			for _, places := range combin.Permutations(n, length) {
				add(places)
			}
		}
		return orders
	}
	// Otherwise the options go by what they lose where they are offered, with each in turn put first.
	lost, offered, places := make([]float64, n), make([]float64, n), make([]int, n)
	for _, e := range examples {
		for i, o := range e.Options {
			at := d.optionOf(o)
			lost[at], offered[at] = lost[at]+float64(e.weight*(slices.Max(e.gains)-e.gains[i])), offered[at]+e.weight
		}
	}
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(x, y int) int { return cmp.Compare(lost[x]*offered[y], lost[y]*offered[x]) })
	for i, first := range places[:min(n, 2*mostPermuted)] {
		add([]int{first})
		add(slices.Concat([]int{first}, places[:i], places[i+1:]))
	}
	return orders
}
