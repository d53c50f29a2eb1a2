package engine

import (
	"context"
	"errors"
)

// tabulate builds a fight's graph. It starts with all front fighters' health
// outside the situation, which is far smaller, and brings a side's in when it must.
func tabulate(ctx context.Context, rules Rules, setup Setup, listing float64, afford func(*builder) error) (*graph, error) {
	rules, release, err := borrow(ctx, rules, listing)
	if err != nil {
		return nil, err
	}
	defer release()
	var follows [2]bool
	for {
		b := newBuilder(ctx, rules, setup, follows, afford)
		g, err := b.build()
		var needed *sideNeeded
		var large *TooLarge
		switch {
		case errors.As(err, &needed):
			follows[needed.side] = true
		case errors.As(err, &large) && !errors.As(err, new(*tablesTooLarge)):
			return nil, &tablesTooLarge{error: err, size: float64(b.size()), readsHP: follows != [2]bool{}, inListing: true}
		case err == nil, large != nil, ctx.Err() != nil, follows == [2]bool{true, true}:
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

type builder struct {
	*referee
	ctx    context.Context
	rules  Rules
	graph  graph
	afford func(*builder) error

	tables   map[stepKey]*table
	places   places
	censuses interner[census]
	reaches  []reach
	queue    []int32
	queued   []bool
	edges    int
}

func newBuilder(ctx context.Context, rules Rules, setup Setup, follows [2]bool, afford func(*builder) error) *builder {
	return &builder{
		referee: newReferee(setup, follows), ctx: ctx, rules: rules, afford: afford, censuses: newInterner[census](), tables: map[stepKey]*table{},
	}
}

func (b *builder) build() (*graph, error) {
	s, p := b.opening()
	b.graph.start = b.skip(&s, true)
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
	g.censuses, g.followsHP = b.censuses.values, b.follows != [2]bool{}
	g.inside = g.followsHP || b.Sides[A].Count+b.Sides[B].Count > 2
	g.fuseStart()
	return &g, nil
}

// expand finds the transitions of a situation's edges, as far as its reach allows. It
// runs again whenever that reach grows.
func (b *builder) expand(n int32) error {
	at := b.places.at(n)
	s, from := &at.situation, b.reaches[n]
	t := b.turn(s)
	if at.table.err != nil {
		return at.table.err
	}
	shape := b.shapeOf(at.table, s, t)
	if b.graph.nodes[n] == nil {
		b.graph.nodes[n] = b.newEdges(at.table, shape)
	}
	edges := b.graph.nodes[n]
	for _, move := range shape.moves {
		e, to, mustFall := &edges[move.edge], from, int(move.mustFall)
		for side, damage := range move.damage {
			to.hp[side] -= damage
			mustFall |= bit(to.hp[side] <= 0) << side
		}
		mayFall := int(move.mayFall)
		mustFall &= mayFall
		for felled := mustFall; felled <= mayFall; felled++ {
			if felled&^mayFall != 0 || mustFall&^felled != 0 {
				continue
			}
			tr := &e.branch[felled]
			if !tr.exists {
				*tr = b.follow(*s, t, &b.graph.results[e.result], felled)
			}
			b.arrive(tr, to)
		}
	}
	return nil
}

func (b *builder) newEdges(t *table, shape *shape) []edge {
	edges, branches := make([]edge, t.count), make([]branch, shape.branches)
	b.edges += len(edges)
	for i := range edges {
		result := t.first + int32(i)
		edges[i] = edge{result, b.graph.results[result].blowOn(shape.outside), &branches[shape.branchOf[i]]}
	}
	return edges
}

func (b *builder) follow(s situation, t turn, r *result, felled int) transition {
	p := b.apply(&s, t, r, felled)
	census := b.censuses.number(b.census(&s, p.fresh))
	if p.verdict != going {
		return transition{verdict: p.verdict, exists: true, census: census}
	}
	tr := b.skip(&s, p.newRound)
	tr.fresh, tr.newRound, tr.census = p.fresh, tr.newRound || p.newRound, census
	return tr
}

// skip passes over steps that are certain and silent, such as refills and
// idle actions, so that they cost the players nothing. A transition begins at most
// one round: crossed says that it already has.
func (b *builder) skip(s *situation, crossed bool) transition {
	tr := transition{verdict: going, exists: true}
	for {
		t := b.turn(s)
		table := b.table(s, t)
		if table.isSilent {
			next := *s
			if p := b.apply(&next, t, &b.graph.results[table.first], 0); p.verdict == going && !(p.newRound && (crossed || tr.newRound)) {
				*s, tr.newRound = next, tr.newRound || p.newRound
				continue
			}
		}
		var isNew bool
		if tr.next, isNew = b.places.number(s, table); isNew {
			b.reaches = append(b.reaches, reach{round: b.MaxRounds + 1})
			b.queued = append(b.queued, false)
			b.graph.nodes = append(b.graph.nodes, nil)
		}
		return tr
	}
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
