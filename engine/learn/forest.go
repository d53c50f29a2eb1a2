package learn

import (
	"math"
	"slices"

	"riposte/engine"
)

// Gradient-boosted trees, after Friedman (2001), fitted to how the options of a decision differ.
// The sizes were chosen with BenchmarkLearning: more gained under half a point, and took longer.
const (
	depth     = 5
	mostTrees = 40
	patience  = 4   // trees that do no better on the trials held back, after which no more are grown
	heldBack  = 6   // one trial in so many
	rate      = 0.3 // of each tree's fit that is taken
	caution   = 40  // rows that count as 0 in every leaf, so that a few lucky ones move it little
	mostBins  = 48
)

// split sends a row to the right if a column is within a range. Text has a range of one value.
type split struct {
	column    int
	low, high float64
}

// tree is full: the children of split i are 2i+1 and 2i+2.
type tree struct {
	splits [1<<depth - 1]split
	leaves [1 << depth]float64
}

type forest []tree

func (t *tree) leafOf(row []float64) int {
	at := 0
	for range depth {
		s := &t.splits[at]
		x := row[s.column]
		at = 2*at + 1 + bit(x >= s.low)&bit(x <= s.high)
	}
	return at - len(t.splits)
}

func (f forest) score(row []float64) (sum float64) {
	for i := range f {
		sum += f[i].leaves[f[i].leafOf(row)]
	}
	return sum
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// trial is one decision, played out in several ways.
type trial struct {
	rows      [][]float64
	scores    []float64 // of each row, for its chooser
	weight    float64
	isContest bool
}

// column is one that varies, cut into bins.
type column struct {
	at   int
	tops []float64 // the largest value in each bin
}

// bin sums the rows that fall in one.
type bin struct{ error, weight float64 }

type grower struct {
	columns []column
	bins    []uint8   // by row, and then by column
	errors  []float64 // by row: what is still to be explained, times its weight
	weights []float64
}

// fit returns the forest that best tells the options of a trial apart.
func fit(trials []trial) forest {
	var g grower
	var rows [][]float64
	var grown []int32 // the rows that are not held back
	for i, t := range trials {
		for _, row := range t.rows {
			if i%heldBack != 0 {
				grown = append(grown, int32(len(rows)))
			}
			rows, g.weights = append(rows, row), append(g.weights, t.weight)
		}
	}
	if len(grown) == 0 {
		return nil
	}
	g.cut(rows)
	g.errors = make([]float64, len(rows))
	var all forest
	fitted, least, best := make([]float64, len(rows)), math.Inf(1), 0
	for {
		if loss := g.compare(trials, fitted); loss < least {
			least, best = loss, len(all)
		}
		if len(all) == mostTrees || len(all) == best+patience {
			return all[:best]
		}
		all = append(all, tree{})
		t := &all[len(all)-1]
		g.grow(t, 0, grown, g.histogram(grown))
		for i, row := range rows {
			fitted[i] += t.leaves[t.leafOf(row)]
		}
	}
}

// compare works out the errors, and returns the loss on what is held back. Only differences within a trial count.
func (g *grower) compare(trials []trial, fitted []float64) (loss float64) {
	first := 0
	for i, t := range trials {
		mean := 0.0
		for j, score := range t.scores {
			mean += (score - fitted[first+j]) / float64(len(t.scores))
		}
		for j, score := range t.scores {
			off := score - fitted[first+j] - mean
			if g.errors[first+j] = off * t.weight; i%heldBack == 0 {
				loss += float64(off * off * t.weight)
			}
		}
		first += len(t.scores)
	}
	return loss
}

func (g *grower) cut(rows [][]float64) {
	const sample = 4000
	for at := range rows[0] {
		var values []float64
		for i := 0; i < len(rows); i += 1 + len(rows)/sample | 1 {
			values = append(values, rows[i][at])
		}
		slices.Sort(values)
		tops := slices.Compact(slices.Clone(values))
		if len(tops) > mostBins {
			for i := range mostBins {
				tops[i] = values[(i+1)*(len(values)-1)/mostBins]
			}
			tops = slices.Compact(tops[:mostBins])
		}
		if len(tops) > 1 {
			g.columns = append(g.columns, column{at, tops})
		}
	}
	g.bins = make([]uint8, 0, len(rows)*len(g.columns))
	for _, row := range rows {
		for _, c := range g.columns {
			at, _ := slices.BinarySearch(c.tops[:len(c.tops)-1], row[c.at])
			g.bins = append(g.bins, uint8(at))
		}
	}
}

func (g *grower) histogram(rows []int32) [][mostBins]bin {
	h := make([][mostBins]bin, len(g.columns))
	for _, row := range rows {
		err, weight := g.errors[row], g.weights[row]
		for c, at := range g.bins[int(row)*len(h):][:len(h)] {
			h[c][at].error += err
			h[c][at].weight += weight
		}
	}
	return h
}

func (b bin) gain() float64 { return b.error * b.error / (b.weight + caution) }

// grow fills in a tree from one node down.
func (g *grower) grow(t *tree, node int, rows []int32, h [][mostBins]bin) {
	var whole bin
	for _, row := range rows {
		whole.error, whole.weight = whole.error+g.errors[row], whole.weight+g.weights[row]
	}
	if node >= len(t.splits) {
		t.leaves[node-len(t.splits)] = rate * whole.error / (whole.weight + caution)
		return
	}
	c, from, to := g.bestSplit(whole, h)
	right := 0
	if t.splits[node] = (split{low: 1}); c >= 0 { // otherwise nothing goes right
		tops := g.columns[c].tops
		t.splits[node] = split{g.columns[c].at, tops[to], tops[to]}
		if tops[to] < engine.LeastText {
			t.splits[node].low = math.Inf(-1)
		}
		for i, row := range rows {
			if at := int(g.bins[int(row)*len(h)+c]); at >= from && at <= to {
				rows[i], rows[right] = rows[right], row
				right++
			}
		}
	}
	// Only the smaller part is summed afresh. The other is what is left.
	parts, smaller := [2][]int32{rows[right:], rows[:right]}, bit(2*right < len(rows))
	var sums [2][][mostBins]bin
	if 2*node+1 < len(t.splits) {
		sums[smaller], sums[1-smaller] = g.histogram(parts[smaller]), h
		for c := range h {
			for at, b := range &sums[smaller][c] {
				h[c][at].error, h[c][at].weight = h[c][at].error-b.error, h[c][at].weight-b.weight
			}
		}
	}
	g.grow(t, 2*node+1, parts[0], sums[0])
	g.grow(t, 2*node+2, parts[1], sums[1])
}

// bestSplit returns a column and a run of its bins, or -1.
func (g *grower) bestSplit(whole bin, h [][mostBins]bin) (column, from, to int) {
	column, most := -1, whole.gain()
	for c := range h {
		var part bin
		for at, top := range g.columns[c].tops {
			first := 0
			if top >= engine.LeastText {
				part, first = bin{}, at
			}
			part.error, part.weight = part.error+h[c][at].error, part.weight+h[c][at].weight
			rest := bin{whole.error - part.error, whole.weight - part.weight}
			if gain := part.gain() + rest.gain(); gain > most && min(part.weight, rest.weight) >= 1 {
				most, column, from, to = gain, c, first, at
			}
		}
	}
	return column, from, to
}
