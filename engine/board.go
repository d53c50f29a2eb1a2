package engine

import "riposte/engine/internal/alias"

// board is a graph laid out for the fast player: all the situations' alias
// tables end to end. Each column has two slots, numbered 2*column and one more.
type board struct {
	*graph
	*packing
	columns []column
	extra   []uint64 // by slot: what to add to each word after the first
	slots   []slot
	places  []uint64 // by situation: its shift and base
	opening []uint64
}

type column struct {
	cut  uint64
	move [2]uint64 // what each slot adds to a fight's first word
}

// slot is what the player needs of an edge once the fight has stopped on it.
type slot struct {
	edge *edge
	// ending is, by the felled bits, the verdict less what the move added to
	// the round, as an offset in the player's ends; or carriesOn.
	ending [4]int8
}

const carriesOn = 127

func newBoard(g *graph) *board {
	b := &board{graph: g, places: make([]uint64, len(g.nodes))}
	columns := 0
	for n, edges := range g.nodes {
		if len(edges) > 0 {
			shift := alias.Shift(len(edges))
			b.places[n] = uint64(columns<<shiftBits | shift)
			columns += 1 << (64 - shift)
		}
	}
	b.packing = newPacking(g, columns)
	b.columns, b.slots = make([]column, 0, columns), make([]slot, 0, 2*columns)
	tables := map[int32][]alias.Column{} // by first result: situations share them
	move := make([]uint64, b.words)
	for n, edges := range g.nodes {
		if len(edges) == 0 {
			continue
		}
		if tables[edges[0].result] == nil {
			odds := make([]float64, len(edges))
			for i, e := range edges {
				odds[i] = g.results[e.result].p
			}
			tables[edges[0].result] = alias.New(odds)
		}
		for _, c := range tables[edges[0].result] {
			col := column{cut: c.Cut}
			for half, i := range c.Outcomes {
				b.slots = append(b.slots, b.compile(n, &edges[i], move))
				col.move[half] = move[0]
				b.extra = append(b.extra, move[1:]...)
			}
			b.columns = append(b.columns, col)
		}
	}
	b.opening = make([]uint64, b.words)
	b.enter(b.opening, &g.start, g.maxRounds)
	return b
}

// glides reports that addition alone can follow the link.
func (l *link) glides() bool { return l.exists && l.verdict == going && l.fresh == [2]int32{} }

// compile works out what an edge of situation n adds to a fight's words.
func (b *board) compile(n int, e *edge, move []uint64) slot {
	clear(move)
	added := 0
	if e.stands.glides() {
		// This may wrap round, but the sum with the present place does not.
		move[0] = b.places[e.stands.next] - b.places[n]
		added = bit(e.stands.newRound)
		b.round.add(move, int32(added))
	} else {
		move[0] = b.halt
	}
	for side, blow := range e.blow {
		for pool, amount := range &b.points[blow] {
			if amount > 0 {
				b.pools[side][pool].add(move, amount)
			}
		}
	}
	s := slot{edge: e}
	for felled := range s.ending {
		s.ending[felled] = carriesOn
		if l := e.link(felled); l.exists && l.verdict != going {
			s.ending[felled] = int8(int(l.verdict) - added*verdicts)
		}
	}
	return s
}

// enter puts a fight at the end of a link, with so many rounds left,
// counting the one that it is in.
func (b *board) enter(words []uint64, l *link, rounds int) {
	words[0] = words[0]&^(b.halt<<1-1) | b.places[l.next]
	b.round.set(words, int32(rounds))
	for side, fresh := range l.fresh {
		if fresh != 0 {
			b.refill(words, side, &b.points[fresh])
		}
	}
}
