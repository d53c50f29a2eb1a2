package engine

import (
	"encoding/binary"
	"slices"

	"riposte/engine/internal/alias"
)

// board is a graph laid out for the fast player, small enough to stay in cache.
//
// A situation has a route for each different way onward, and one more by which
// it is entered. A fight's word holds the route that it last took, which tells
// the table to draw from next. Situations whose steps differ only in where
// they lead share one table: the draw adds the outcome's damage and the number
// of its way, and the route adds the rest.
type board struct {
	*graph
	*packing
	routes  []route
	columns []column
	// Each column has two slots, numbered 2*column and one more.
	drawn []int32    // by slot: its result
	extra [][]uint64 // by later word and slot: what to add to it

	exitOf  [][4]int32 // by route and felled bits
	exits   []exit
	patches [][]patch // by later word and exit
}

type route struct {
	first, mask uint32 // the next table's first column, and its length less one
	move        uint64 // from this route's number to that of the next situation's first way
}

type column struct {
	cut  uint64
	move [2]uint64 // what each slot adds to a fight's first word
}

// exit finishes a step that tripped a guard. One that ends the fight begins the next.
type exit struct {
	patch
	round   uint64 // corrects the round, where the step's addition guessed wrong
	verdict int32  // or verdicts, if the fight goes on
}

// Exits that every board has.
const (
	carryOn = iota // nothing more to do, unless the round's guard has tripped
	timeOut
)

// glides reports that addition alone can follow the link.
func (l *link) glides() bool { return l.exists && l.verdict == going && l.fresh == [2]int32{} }

// ways lists a situation's different ways, and says which each edge takes.
func ways(edges []edge, numbers map[*way]int) (all []*way, taken []int) {
	clear(numbers)
	for _, e := range edges {
		if _, known := numbers[e.way]; !known {
			numbers[e.way], all = len(all), append(all, e.way)
		}
		taken = append(taken, numbers[e.way])
	}
	return all, taken
}

// layout builds a board.
type layout struct {
	*board
	entries []int // by situation: its entry route, which its ways follow
	tables  map[string]route
	numbers map[exitKey]int32
}

type exitKey struct {
	link
	guessed bool // that a new round begins
}

func newBoard(g *graph) *board {
	l := &layout{board: &board{graph: g}, entries: make([]int, len(g.nodes)+1), tables: map[string]route{}, numbers: map[exitKey]int32{}}
	numbers := map[*way]int{}
	for n, edges := range g.nodes {
		all, _ := ways(edges, numbers)
		l.entries[n+1] = l.entries[n] + 1 + len(all)
	}
	routes := l.entries[len(g.nodes)]
	l.packing = newPacking(g, max(routes, compactSize))
	l.routes, l.exitOf = make([]route, routes), make([][4]int32, routes)
	l.extra, l.patches = make([][]uint64, len(l.later)), make([][]patch, len(l.later))
	l.addExit(exit{verdict: verdicts}, l.unchanged())
	l.exitFor(link{passage: passage{verdict: timedOut}, exists: true}, false)

	leadsTo := make([]int32, routes)
	tables := make([]route, len(g.nodes))
	for n, edges := range g.nodes {
		all, taken := ways(edges, numbers)
		tables[n], leadsTo[l.entries[n]] = l.table(edges, taken), int32(n)
		for i, w := range all {
			r := l.entries[n] + 1 + i
			leadsTo[r] = w[0].next
			for felled, to := range w {
				if to.exists && (felled > 0 || !to.glides()) {
					l.exitOf[r][felled] = l.exitFor(to, w[0].glides() && w[0].newRound)
				}
			}
		}
	}
	for r, n := range leadsTo {
		l.routes[r] = tables[n]
		l.routes[r].move = uint64(l.entries[n] + 1 - r) // may wrap round, but not in the sum with r
	}
	return l.board
}

// table returns the columns for a situation's edges, adding them unless another's will serve.
func (l *layout) table(edges []edge, taken []int) route {
	if len(edges) == 0 {
		return route{}
	}
	words := 1 + len(l.later)
	moves, odds := make([]uint64, words*len(edges)), make([]float64, len(edges))
	key := binary.AppendUvarint(nil, uint64(edges[0].result))
	for i := range edges {
		e, move := &edges[i], moves[i*words:][:words]
		move[0], odds[i] = uint64(taken[i]), l.results[e.result].p
		if !e.stands().glides() {
			move[0] += l.halt
		} else if e.stands().newRound {
			move[0] += l.round.adding(1)
		}
		for side, blow := range e.blow {
			for pool, amount := range &l.points[blow] {
				lane := l.pools[side][pool]
				move[lane.word] += lane.adding(amount)
			}
		}
		for _, word := range move {
			key = binary.AppendUvarint(key, word)
		}
	}
	if t, known := l.tables[string(key)]; known {
		return t
	}
	columns := alias.New(odds)
	t := route{first: uint32(len(l.columns)), mask: uint32(len(columns) - 1)}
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

func (l *layout) exitFor(to link, guessed bool) int32 {
	key := exitKey{to, guessed}
	if n, known := l.numbers[key]; known {
		return n
	}
	e, words := exit{verdict: verdicts, round: uint64(bit(to.newRound)-bit(guessed)) << l.round.at}, l.unchanged()
	if to.verdict != going {
		e.verdict, to = int32(to.verdict), l.start
		words[0].replace(l.round.mask(), l.round.holding(int32(l.maxRounds)))
	}
	words[0].replace(l.routeMask|l.halt, uint64(l.entries[to.next]))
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
	l.numbers[key] = l.addExit(e, words)
	return l.numbers[key]
}

func (l *layout) unchanged() []patch {
	return slices.Repeat([]patch{{keep: ^uint64(0)}}, 1+len(l.later))
}

func (l *layout) addExit(e exit, words []patch) int32 {
	e.patch = words[0]
	l.exits = append(l.exits, e)
	for w := range l.patches {
		l.patches[w] = append(l.patches[w], words[1+w])
	}
	return int32(len(l.exits) - 1)
}
