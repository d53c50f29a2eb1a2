package tables

import (
	"encoding/binary"
	"slices"

	"riposte/engine"
	"riposte/engine/internal/alias"
)

// packedGraph is a graph laid out for the packed player, small enough to stay in cache.
//
// Every situation's branches are numbered, after one more by which it is
// entered. A fight's word holds the branch that it last took, which tells the
// table to draw from next. Situations whose steps differ only in where they
// lead share one table: the draw adds the outcome's damage and its branch's
// place in the situation, and the last branch adds the rest.
type packedGraph struct {
	*graph
	*packing
	branches []packedBranch
	columns  []column
	// Each column has two slots, numbered 2*column and one more.
	drawn []int32    // by slot: its result
	extra [][]uint64 // by later word and slot: what to add to it

	transitionOf [][4]int32     // by branch and felled bits
	endOf        [][4]packedEnd // likewise, if endings are counted
	transitions  []packedTransition
	patches      [][]patch // by later word and transition
}

type packedBranch struct {
	first, mask uint32 // the next table's first column, and its length less one
	move        uint64 // from this branch's number to that of the next situation's first
}

type column struct {
	cut  uint64
	move [2]uint64 // what each slot adds to a fight's first word
}

// packedTransition finishes a step that tripped a guard. One that ends the fight begins the next.
type packedTransition struct {
	patch
	round   uint64 // corrects the round, where the step's addition guessed wrong
	verdict int32  // or verdicts, if the fight goes on
}

// Transitions that every packed graph has.
const (
	carryOn = iota // nothing more to do, unless the round's guard has tripped
	timeOut
)

// additive reports that addition alone can follow the transition.
func (t *transition) additive() bool { return t.exists && t.verdict == going && t.fresh == [2]int32{} }

// branchesOf lists a situation's different branches, and says which each edge takes.
func branchesOf(edges []edge, numbers map[*branch]int) (all []*branch, taken []int) {
	clear(numbers)
	for _, e := range edges {
		if _, known := numbers[e.branch]; !known {
			numbers[e.branch], all = len(all), append(all, e.branch)
		}
		taken = append(taken, numbers[e.branch])
	}
	return all, taken
}

// layout builds a packedGraph.
type layout struct {
	*packedGraph
	entries []int // by situation: its entry branch, which the others follow
	tables  map[string]packedBranch
	numbers map[transitionKey]int32
}

type transitionKey struct {
	transition
	guessed bool // that a new round begins
}

func newPackedGraph(g *graph) *packedGraph {
	l := &layout{packedGraph: &packedGraph{graph: g}, entries: make([]int, len(g.nodes)+1), tables: map[string]packedBranch{}, numbers: map[transitionKey]int32{}}
	numbers := map[*branch]int{}
	for n, edges := range g.nodes {
		all, _ := branchesOf(edges, numbers)
		l.entries[n+1] = l.entries[n] + 1 + len(all)
	}
	branches := l.entries[len(g.nodes)]
	l.packing = newPacking(g, max(branches, compactSize))
	l.branches, l.transitionOf = make([]packedBranch, branches), make([][4]int32, branches)
	l.extra, l.patches = make([][]uint64, len(l.later)), make([][]patch, len(l.later))
	if g.countsEndings {
		l.endOf = make([][4]packedEnd, branches)
	}
	l.addTransition(packedTransition{verdict: int32(going)}, l.unchanged())
	l.pack(transition{verdict: engine.TimedOut, exists: true}, false)

	leadsTo := make([]int32, branches)
	tables := make([]packedBranch, len(g.nodes))
	for n, edges := range g.nodes {
		all, taken := branchesOf(edges, numbers)
		tables[n], leadsTo[l.entries[n]] = l.table(edges, taken), int32(n)
		for i, w := range all {
			r := l.entries[n] + 1 + i
			leadsTo[r] = w[0].next
			for felled, to := range w {
				if to.exists && (felled > 0 || !to.additive()) {
					l.transitionOf[r][felled] = l.pack(to, w[0].additive() && w[0].newRound)
				}
				if l.endOf != nil {
					l.endOf[r][felled] = packedEnd{l.transitions[l.transitionOf[r][felled]].round, to.census, to.verdict != going}
				}
			}
		}
	}
	for r, n := range leadsTo {
		l.branches[r] = tables[n]
		l.branches[r].move = uint64(l.entries[n] + 1 - r) // may wrap round, but not in the sum with r
	}
	return l.packedGraph
}

// table returns the columns for a situation's edges, adding them unless another's will serve.
func (l *layout) table(edges []edge, taken []int) packedBranch {
	if len(edges) == 0 {
		return packedBranch{}
	}
	words := 1 + len(l.later)
	moves, odds := make([]uint64, words*len(edges)), make([]float64, len(edges))
	var key []byte
	for i := range edges {
		e, move := &edges[i], moves[i*words:][:words]
		move[0], odds[i] = uint64(taken[i]), l.results[e.result].p
		if !e.noneFell().additive() {
			move[0] += l.halt
		} else if e.noneFell().newRound {
			move[0] += l.round.adding(1)
		}
		for side, blow := range e.blow {
			for pool, amount := range &l.points[blow] {
				lane := l.pools[side][pool]
				move[lane.word] += lane.adding(amount)
			}
		}
		key = binary.AppendUvarint(key, uint64(e.result))
		for _, word := range move {
			key = binary.AppendUvarint(key, word)
		}
	}
	if t, known := l.tables[string(key)]; known {
		return t
	}
	columns := alias.New(odds)
	t := packedBranch{first: uint32(len(l.columns)), mask: uint32(len(columns) - 1)}
	for _, c := range columns {
		l.columns = append(l.columns, column{cut: c.Cut, move: [2]uint64{moves[c.Outcomes[0]*words], moves[c.Outcomes[1]*words]}})
		for _, i := range c.Outcomes {
			l.drawn = append(l.drawn, edges[i].result)
			for w := range l.extra {
				l.extra[w] = append(l.extra[w], moves[i*words+1+w])
			}
		}
	}
	l.tables[string(key)] = t
	return t
}

func (l *layout) pack(to transition, guessed bool) int32 {
	to.census = 0 // endOf holds it, so that more transitions are alike
	key := transitionKey{to, guessed}
	if n, known := l.numbers[key]; known {
		return n
	}
	e, words := packedTransition{verdict: int32(going), round: uint64(bit(to.newRound)-bit(guessed)) << l.round.at}, l.unchanged()
	if to.verdict != going {
		e.verdict, to = int32(to.verdict), l.start
		words[0].replace(l.round.mask(), l.round.holding(int32(l.maxRounds)))
	}
	words[0].replace(l.branchMask|l.halt, uint64(l.entries[to.next]))
	for side, fresh := range to.fresh {
		if fresh == 0 {
			continue
		}
		words[0].replace(l.fallen[side], 0)
		for pool, lane := range l.pools[side] {
			if lane.limit > 0 {
				words[lane.word].replace(lane.mask(), lane.holding(l.points[fresh][pool]))
			}
		}
	}
	l.numbers[key] = l.addTransition(e, words)
	return l.numbers[key]
}

func (l *layout) unchanged() []patch {
	return slices.Repeat([]patch{{keep: ^uint64(0)}}, 1+len(l.later))
}

func (l *layout) addTransition(e packedTransition, words []patch) int32 {
	e.patch = words[0]
	l.transitions = append(l.transitions, e)
	for w := range l.patches {
		l.patches[w] = append(l.patches[w], words[1+w])
	}
	return int32(len(l.transitions) - 1)
}
