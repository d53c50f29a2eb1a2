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
	mostTrees = 30
	patience  = 4    // trees that do no better on the trials held back, after which no more are grown
	heldBack  = 6    // one trial in so many
	rate      = 0.35 // of each tree's fit that is taken
	caution   = 40   // rows that count as 0 in every leaf, so that a few lucky ones move it little
	mostBins  = 48
)

// row is one of sight's, in whole numbers, which are quicker to compare. Columns past the last are not seen.
type row [mostColumns]int32

const (
	mostColumns = 256
	leastText   = 1 << 30
)

// fill returns the part of the row that is used. Numbers are kept to a sixteenth.
func (r *row) fill(cells []float64) []int32 {
	used := r[:min(len(cells), mostColumns)]
	if len(cells) > mostColumns { // the last columns, which are the option's, matter most
		copy(cells[mostColumns/2:], cells[len(cells)-mostColumns/2:])
	}
	for i := range used {
		switch x := cells[i]; {
		case x >= engine.LeastText:
			used[i] = leastText + int32(int64(x)%(leastText-1))
		case math.Abs(x) < leastText/16:
			used[i] = int32(x * 16)
		default:
			used[i] = int32(math.Copysign(leastText-1, x))
		}
	}
	return used
}

// split sends a row to the right if a column is from low to low + span. Text has a span of 0.
type split struct {
	low    int32
	span   uint32
	column uint8
}

// tree is full: the children of split i are 2i and 2i+1, from 1.
type tree struct {
	splits [1 << depth]split
	leaves [1 << depth]float64
}

type forest []tree

func (t *tree) next(at int, r *row) int {
	s := &t.splits[uint(at)%(1<<depth)]
	return 2*at + bit(uint32(r[s.column]-s.low) <= s.span)
}

func (t *tree) score(r *row) float64 {
	at := t.next(t.next(t.next(t.next(t.next(1, r), r), r), r), r) // depth times
	return t.leaves[uint(at)%(1<<depth)]
}

func (f forest) score(r *row) (sum float64) {
	for i := range f {
		sum += f[i].score(r)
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
	rows      [][]int32
	scores    []float64 // of each row, for its chooser
	weight    float64
	isContest bool
	// isAbsolute says that the scores themselves are to be fitted, and not how they differ.
	isAbsolute bool
}

// column is one that varies, cut into bins.
type column struct {
	at   int
	tops []int32 // the largest value in each bin
}

// bin sums the rows that fall in one.
type bin struct{ error, weight float64 }

type grower struct {
	columns []column
	bins    []uint8   // by row, and then by column
	errors  []float64 // by row: what is still to be explained, times its weight
	weights []float64
	fitted  []float64
}

// fit returns the forest that best tells the options of a trial apart.
func fit(trials []trial) forest {
	var g grower
	var rows [][]int32
	var grown, held []int32 // the numbers of the rows
	for i, t := range trials {
		for _, row := range t.rows {
			if i%heldBack != 0 {
				grown = append(grown, int32(len(rows)))
			} else {
				held = append(held, int32(len(rows)))
			}
			rows, g.weights = append(rows, row), append(g.weights, t.weight)
		}
	}
	if len(grown) == 0 {
		return nil
	}
	g.cut(rows)
	g.errors, g.fitted = make([]float64, len(rows)), make([]float64, len(rows))
	var all forest
	var r row
	least, best := math.Inf(1), 0
	for {
		if loss := g.compare(trials); loss < least {
			least, best = loss, len(all)
		}
		if len(all) == mostTrees || len(all) == best+patience {
			return all[:best]
		}
		all = append(all, tree{})
		t := &all[len(all)-1]
		g.grow(t, 1, grown, g.histogram(grown))
		for _, i := range held {
			copy(r[:], rows[i])
			g.fitted[i] += t.score(&r)
		}
	}
}

// compare works out the errors, and returns the loss on what is held back. Only differences within a trial count.
func (g *grower) compare(trials []trial) (loss float64) {
	first, fitted := 0, g.fitted
	for i, t := range trials {
		mean := 0.0
		for j, score := range t.scores {
			mean += (score - fitted[first+j]) / float64(len(t.scores))
		}
		if t.isAbsolute {
			mean = 0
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

func (g *grower) cut(rows [][]int32) {
	const sample = 4000
	for at := range rows[0] {
		var values []int32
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
		leaf := rate * whole.error / (whole.weight + caution)
		t.leaves[node-len(t.splits)] = leaf
		for _, row := range rows {
			g.fitted[row] += leaf
		}
		return
	}
	c, from, to := g.bestSplit(whole, h)
	right := 0
	if t.splits[node] = (split{low: math.MinInt32}); c >= 0 { // otherwise nothing goes right
		top, low := g.columns[c].tops[to], int32(-leastText)
		if top >= leastText {
			low = top
		}
		t.splits[node] = split{low, uint32(top - low), uint8(g.columns[c].at)}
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
	if 2*node < len(t.splits) {
		sums[smaller], sums[1-smaller] = g.histogram(parts[smaller]), h
		for c := range h {
			for at, b := range &sums[smaller][c] {
				h[c][at].error, h[c][at].weight = h[c][at].error-b.error, h[c][at].weight-b.weight
			}
		}
	}
	g.grow(t, 2*node, parts[0], sums[0])
	g.grow(t, 2*node+1, parts[1], sums[1])
}

// bestSplit returns a column and a run of its bins, or -1.
func (g *grower) bestSplit(whole bin, h [][mostBins]bin) (column, from, to int) {
	column, most := -1, whole.gain()
	for c := range h {
		var part bin
		for at, top := range g.columns[c].tops {
			first := 0
			if top >= leastText {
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
