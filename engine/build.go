package engine

import (
	"context"
	"errors"
)

// tabulate builds a fight's graph. It starts with all front fighters' health
// outside the situation, which is far smaller, and brings a side's in when it must.
func tabulate(ctx context.Context, rules Rules, listing float64, afford func(*builder) error) (*graph, error) {
	rules, release, err := borrow(ctx, rules, listing)
	if err != nil {
		return nil, err
	}
	defer release()
	var follows [2]bool
	for {
		g, err := newBuilder(ctx, rules, follows, afford).build()
		var needed *sideNeeded
		var large *TooLarge
		switch {
		case errors.As(err, &needed):
			follows[needed.side] = true
		case err == nil, errors.As(err, &large), ctx.Err() != nil, follows == [2]bool{true, true}:
			return g, err
		default:
			// The rules failed, but perhaps in a situation that hit points rule out.
			follows = [2]bool{true, true}
		}
	}
}

type sideNeeded struct {
	error
	side int
}

// reach bounds how a situation can be met: with at most this much of each
// front fighter's own hit points, and in this round or later. It keeps marks
// that count wounds or rounds from seeming to grow without end.
type reach struct {
	hp    [2]int32
	round int
}

type table struct {
	first, count int32 // in results
	err          error
}

type builder struct {
	*referee
	ctx    context.Context
	rules  Rules
	graph  graph
	afford func(*builder) error

	tables      map[Step]table
	transitions map[situation]transition // from where a step leaves the fight to the next step that matters
	numbers     map[situation]int32
	branches    map[change]*branch // of the situation in hand
	censuses    interner[census]
	situations  []situation
	reaches     []reach
	queue       []int32
	queued      []bool
	edges       int
}

func newBuilder(ctx context.Context, rules Rules, follows [2]bool, afford func(*builder) error) *builder {
	return &builder{
		referee: newReferee(rules.Setup(), follows), ctx: ctx, rules: rules, afford: afford, censuses: newInterner[census](),
		tables: map[Step]table{}, transitions: map[situation]transition{}, numbers: map[situation]int32{}, branches: map[change]*branch{},
	}
}

func (b *builder) build() (*graph, error) {
	s, p := b.opening()
	b.graph.start = b.skip(s, true)
	b.graph.start.fresh = p.fresh
	b.arrive(&b.graph.start, reach{round: 1})
	for len(b.queue) > 0 {
		n := b.queue[0]
		b.queue, b.queued[n] = b.queue[1:], false
		if err := b.expand(n); err != nil {
			return nil, err
		}
		if err := b.check(); err != nil {
			return nil, err
		}
	}
	g := b.graph
	g.maxRounds, g.measures, g.points = b.MaxRounds, b.measures.values, b.points.values
	g.censuses, g.inside = b.censuses.values, b.follows != [2]bool{} || b.Sides[A].Count+b.Sides[B].Count > 2
	g.fuseStart()
	return &g, nil
}

func (b *builder) table(step Step) table {
	t, known := b.tables[step]
	if known {
		return t
	}
	if t.err = b.check(); t.err != nil { // one situation can lead to thousands of tables
		return t
	}
	var outcomes []Outcome
	outcomes, t.err = outcomesOf(b.ctx, b.rules, step)
	if needs := (*NeedsHP)(nil); errors.As(t.err, &needs) {
		t.err = &sideNeeded{needs, step.Side ^ needs.Of}
	}
	t.first, t.count = int32(len(b.graph.results)), int32(len(outcomes))
	for i := range outcomes {
		var r result
		b.record(step.Side, &outcomes[i], &r)
		b.graph.results = append(b.graph.results, r)
	}
	b.tables[step] = t
	return t
}

// expand finds the transitions of a situation's edges, as far as its reach allows. It
// runs again whenever that reach grows.
func (b *builder) expand(n int32) error {
	s, from := b.situations[n], b.reaches[n]
	t := b.turn(&s)
	if b.graph.nodes[n] == nil {
		table := b.table(b.step(&s, t))
		if table.err != nil {
			return table.err
		}
		b.graph.nodes[n] = b.newEdges(&s, t, table)
	}
	edges := b.graph.nodes[n]
	for i := range edges {
		e, to := &edges[i], from
		var mayFall, mustFall int
		for side, blow := range e.blow {
			if blow != 0 {
				to.hp[side] -= b.points.values[blow][0]
				_, stands := strike(b.points.values[b.full[side]], b.points.values[blow])
				mayFall |= 1 << side
				mustFall |= bit(!stands || to.hp[side] <= 0) << side
			}
		}
		for felled := range 4 {
			if felled&^mayFall != 0 || mustFall&^felled != 0 {
				continue
			}
			tr := &e.branch[felled]
			if !tr.exists {
				*tr = b.follow(s, t, b.graph.results[e.result], felled)
			}
			b.arrive(tr, to)
		}
	}
	return nil
}

// change is what a result does to a situation.
type change struct {
	blow, marks [2]int32
	shared      int32
	drop        [2]bool
	rank        float64
}

func (b *builder) newEdges(s *situation, t turn, table table) []edge {
	clear(b.branches)
	edges := make([]edge, table.count)
	b.edges += len(edges)
	for i := range edges {
		e := &edges[i]
		e.result = table.first + int32(i)
		r := &b.graph.results[e.result]
		for side, who := range t.who {
			if s.heldOutside(side, who) && !r.drop[side] {
				e.blow[side] = r.blow[side]
			}
		}
		key := change{r.blow, r.marks, r.shared, r.drop, r.rank}
		for side, outside := range e.blow {
			key.blow[side] -= outside
		}
		if b.branches[key] == nil {
			b.branches[key] = new(branch)
		}
		e.branch = b.branches[key]
	}
	return edges
}

func (b *builder) follow(s situation, t turn, r result, felled int) transition {
	p := b.apply(&s, t, &r, felled)
	census := b.censuses.number(b.census(&s, p.fresh))
	if p.verdict != going {
		return transition{verdict: p.verdict, exists: true, census: census}
	}
	tr, known := b.transitions[s]
	if !known || p.newRound && tr.newRound {
		tr = b.skip(s, p.newRound)
		if !p.newRound || !known {
			b.transitions[s] = tr
		}
	}
	tr.fresh, tr.newRound, tr.census = p.fresh, tr.newRound || p.newRound, census
	return tr
}

// skip passes over steps that are certain and silent, such as refills and
// idle actions, so that they cost the players nothing. A transition begins at most
// one round: crossed says that it already has.
func (b *builder) skip(s situation, crossed bool) transition {
	tr := transition{verdict: going, exists: true}
	for {
		t := b.turn(&s)
		table := b.table(b.step(&s, t))
		if table.err != nil || table.count != 1 || !b.graph.results[table.first].silent() {
			break
		}
		next := s
		p := b.apply(&next, t, &b.graph.results[table.first], 0)
		if p.verdict != going || p.newRound && (crossed || tr.newRound) {
			break
		}
		s, tr.newRound = next, tr.newRound || p.newRound
	}
	n, known := b.numbers[s]
	if !known {
		n = int32(len(b.situations))
		b.numbers[s] = n
		b.situations = append(b.situations, s)
		b.reaches = append(b.reaches, reach{round: b.MaxRounds + 1})
		b.queued = append(b.queued, false)
		b.graph.nodes = append(b.graph.nodes, nil)
	}
	tr.next = n
	return tr
}

// arrive widens the reach of the situation at a transition's end.
func (b *builder) arrive(tr *transition, r reach) {
	r.round += bit(tr.newRound)
	if tr.verdict != going || r.round > b.MaxRounds {
		return
	}
	old := b.reaches[tr.next]
	r.round = min(r.round, old.round)
	for side, fresh := range tr.fresh {
		if fresh != 0 {
			r.hp[side] = b.points.values[fresh][0]
		}
		r.hp[side] = max(r.hp[side], old.hp[side])
	}
	if r != old && !b.queued[tr.next] {
		b.queue, b.queued[tr.next] = append(b.queue, tr.next), true
	}
	b.reaches[tr.next] = r
}
