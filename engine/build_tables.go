package engine

import "errors"

// table is a step's outcomes, which every situation that waits for that step shares.
type table struct {
	first, count int32 // in results
	isSilent     bool  // it has one outcome, in which nothing is counted and nobody is harmed
	err          error
	shapes       []*shape
}

// stepKey is a Step in the referee's numbers. Its pairs are by side.
type stepKey struct {
	marks, hp                  [2]int32
	shared, kind, side, action int32
}

func (b *builder) table(s *situation, t turn) *table {
	key := stepKey{shared: s.shared, kind: int32(t.kind), side: int32(t.side), action: int32(s.action)}
	for side, who := range t.who {
		if who >= 0 {
			key.marks[side], key.hp[side] = s.fighters[side][who].marks, b.hpOf(s, side, who)
		}
	}
	found := b.tables[key]
	if found != nil {
		return found
	}
	if err := b.check(); err != nil { // one situation can lead to thousands of tables
		return &table{err: err}
	}
	outcomes, err := outcomesOf(b.ctx, b.rules, b.step(s, t))
	if needs, isNeeded := errors.AsType[*NeedsHP](err); isNeeded {
		err = &sideNeeded{needs, t.side ^ needs.Of}
	}
	found = &table{first: int32(len(b.graph.results)), count: int32(len(outcomes)), err: err}
	for i := range outcomes {
		var r result
		b.record(t.side, &outcomes[i], &r)
		b.graph.results = append(b.graph.results, r)
	}
	found.isSilent, b.tables[key] = err == nil && len(outcomes) == 1 && b.graph.results[found.first].silent(), found
	return found
}

// shape is how a table's outcomes fall into branches, which depends only on whose health is held outside.
type shape struct {
	outside  [2]bool
	branches int
	branchOf []int32 // by outcome
	moves    []move
}

// move is the first of a table's outcomes to take some branch with some blows.
type move struct {
	edge              int32
	damage            [2]int32 // to the hit points held outside
	mayFall, mustFall uint8    // a bit for each side; one must if the blow would fell it at full health
}

// change is what a result does to a situation.
type change struct {
	blow, marks [2]int32
	shared      int32
	drop        [2]bool
	rank        float64
}

// blowOn returns the part of a result's blows that falls on health held outside.
func (r *result) blowOn(outside [2]bool) (blow [2]int32) {
	for side := range blow {
		if outside[side] && !r.drop[side] {
			blow[side] = r.blow[side]
		}
	}
	return blow
}

func (b *builder) shapeOf(table *table, s *situation, t turn) *shape {
	outside := [2]bool{s.heldOutside(A, t.who[A]), s.heldOutside(B, t.who[B])}
	for _, known := range table.shapes {
		if known.outside == outside {
			return known
		}
	}
	made := &shape{outside: outside, branchOf: make([]int32, table.count)}
	branches, moves := map[change]int32{}, map[[3]int32]bool{}
	for i, r := range b.graph.results[table.first:][:table.count] {
		blow := r.blowOn(outside)
		key := change{[2]int32{r.blow[A] - blow[A], r.blow[B] - blow[B]}, r.marks, r.shared, r.drop, r.rank}
		branch, known := branches[key]
		if !known {
			branch = int32(len(branches))
			branches[key] = branch
		}
		if made.branchOf[i] = branch; !moves[[3]int32{branch, blow[A], blow[B]}] {
			moves[[3]int32{branch, blow[A], blow[B]}], made.moves = true, append(made.moves, b.moveOf(int32(i), blow))
		}
	}
	made.branches, table.shapes = len(branches), append(table.shapes, made)
	return made
}

func (b *builder) moveOf(edge int32, blows [2]int32) move {
	m := move{edge: edge}
	for side, blow := range blows {
		if blow != 0 {
			_, stands := strike(b.points.values[b.full[side]], b.points.values[blow])
			m.damage[side], m.mayFall, m.mustFall = b.points.values[blow][0], m.mayFall|1<<side, m.mustFall|uint8(bit(!stands))<<side
		}
	}
	return m
}
