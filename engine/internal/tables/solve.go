package tables

import (
	"context"
	"fmt"

	"riposte/engine"
	"riposte/internal/heavy"
	"riposte/internal/progress"
)

// maxStates bounds the healths of all the situations, and so the solver's memory, at about 200 MB.
const maxStates = 12_000_000

// Solve returns the exact expectation of every measure for one fight. budget bounds the
// multiplications. A fight past it is declined with a *engine.TooLarge, at little cost.
func (t *Tables) Solve(ctx context.Context, ask engine.Ask, budget float64) (engine.Tally, error) {
	sides := [2]*healths{newHealths(t.graph, engine.A), newHealths(t.graph, engine.B)}
	if sides[engine.A] == nil || sides[engine.B] == nil {
		return nil, tooLargeToSolve("a fighter can be hurt in too many different ways")
	}
	g := t.graph
	if ask.Ends {
		g = g.withEndings()
	}
	s := newSolver(g, sides)
	if err := t.checkBudget(ctx, s, budget); err != nil {
		return nil, err
	}
	var permit heavy.Permit
	defer permit.Release()
	if err := permit.Need(ctx, 16*s.states); err != nil {
		return nil, err
	}
	pass := func(n int) func(float64) {
		passes := float64(1 + len(ask.Watches))
		return progress.Reporter(ctx, float64(n)/passes, float64(n+1)/passes)
	}
	tally, err := s.run(ctx, pass(0))
	for i := 0; err == nil && i < len(ask.Watches); i++ {
		var watched engine.Tally
		watched, err = newSolver(t.graph.watching(ask.Watches[i]), sides).run(ctx, pass(1+i))
		tally[seen(ask.Watches[i])] = watched[seen(ask.Watches[i])]
	}
	return tally, err
}

func tooLargeToSolve(cause string) error {
	return &engine.TooLarge{Cause: cause, Cure: "Fewer hit points, fighters, locations or rounds would make it smaller"}
}

func (t *Tables) checkBudget(ctx context.Context, s *solver, budget float64) error {
	const overhead = 8 // of one row of one edge, in multiplications
	states, perRound := s.states, 0.0
	for n, merged := range s.merged {
		perRound += float64(len(merged) * s.matrices[n].rows * (s.matrices[n].width + overhead))
	}
	rounds := s.maxRounds
	if states <= maxStates && perRound*float64(rounds) > budget && perRound <= budget {
		// Most fights are over long before the last round. The chance of lasting
		// falls ever faster, to nothing at about four times a small sample's longest.
		pilot, err := t.packed().play(ctx, 0, 512, func(int64) {})
		if err != nil {
			return err
		}
		for i, n := range pilot.ends {
			if n > 0 {
				rounds = min(s.maxRounds, 4*(i/verdicts))
			}
		}
	}
	if states > maxStates || perRound*float64(rounds) > budget {
		return tooLargeToSolve(fmt.Sprintf("the fight has %d states (%d situations, times up to %d and %d ways for the fighters to be hurt), too many to follow for %d rounds",
			states, len(s.nodes), s.sides[engine.A].count, s.sides[engine.B].count, rounds))
	}
	return nil
}

// solver pushes probability through a graph a round at a time. A situation's
// mass is a matrix: a row for each health of a's front fighter, a column for
// each of b's. It leaves out those with more hit points than the situation can be met with,
// as when the cards that are out of a deck have all done their damage.
type solver struct {
	*graph
	sides    [2]*healths
	matrices []matrix       // by situation
	states   int            // in them all
	merged   [][]mergedEdge // by situation
	now      layer          // this round
	later    layer          // the next
	ends     []float64
}

// matrix is where a situation's mass lies in a layer.
type matrix struct{ at, rows, width int }

func (m matrix) in(l *layer) []float64 { return l.mass[m.at:][:m.rows*m.width] }

type layer struct {
	mass []float64
	used []bool
}

// mergedEdge is the edges of a situation that differ only in what they count.
type mergedEdge struct {
	p       float64
	effects [2]*blowEffect
	branch  *branch
}

func newSolver(g *graph, sides [2]*healths) *solver {
	s := &solver{graph: g, sides: sides, merged: make([][]mergedEdge, len(g.nodes))}
	seen := map[mergedEdge]int{}
	for n, edges := range g.nodes {
		m := matrix{s.states, sides[engine.A].upTo(g.mostHP[n][engine.A]), sides[engine.B].upTo(g.mostHP[n][engine.B])}
		s.matrices, s.states = append(s.matrices, m), s.states+m.rows*m.width
		clear(seen)
		for i := range edges {
			e := &edges[i]
			m := mergedEdge{effects: [2]*blowEffect{sides[engine.A].blows[e.blow[engine.A]], sides[engine.B].blows[e.blow[engine.B]]}, branch: e.branch}
			at, known := seen[m]
			if !known {
				at = len(s.merged[n])
				seen[m], s.merged[n] = at, append(s.merged[n], m)
			}
			s.merged[n][at].p += g.results[e.result].p
		}
	}
	return s
}

// order sorts the situations so that within a round all transitions lead forward.
func (s *solver) order() []int32 {
	order, placed := make([]int32, len(s.nodes)), make([]bool, len(s.nodes))
	left := len(order)
	var place func(n int32)
	place = func(n int32) {
		if placed[n] {
			return
		}
		placed[n] = true
		for i := range s.merged[n] {
			for _, tr := range s.merged[n][i].branch {
				if tr.exists && tr.verdict == going && !tr.newRound {
					place(tr.next)
				}
			}
		}
		left--
		order[left] = n
	}
	for n := range s.nodes {
		place(int32(n))
	}
	return order
}

func (s *solver) run(ctx context.Context, report func(done float64)) (engine.Tally, error) {
	const negligible = 1e-15 // a chance of fighting on that no printed digit can show
	for _, l := range []*layer{&s.now, &s.later} {
		*l = layer{make([]float64, s.states), make([]bool, len(s.nodes))}
	}
	totals, visits := newAccumulator(s.graph), make([]float64, len(s.nodes))
	start := s.target(&s.start, false)
	start.mass[max(0, start.row)*start.width+max(0, start.column)] = 1
	order, sums := s.order(), make([]float64, s.sides[engine.A].count)
	for round := 1; round <= s.maxRounds; round++ {
		s.ends = totals.ends[round*verdicts:][:verdicts]
		moved := 0.0
		for _, n := range order {
			if !s.now.used[n] {
				continue
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if s.countsEndings {
				s.countEndings(n, round == s.maxRounds, totals)
			}
			mass := s.propagate(n, sums, round == s.maxRounds)
			visits[n] += mass
			moved += mass
		}
		if moved < negligible {
			break
		}
		report(progress.OfRounds(round, s.maxRounds, moved, negligible))
		s.now, s.later = s.later, s.now
	}
	for n, edges := range s.nodes {
		for _, e := range edges {
			r := &s.results[e.result]
			totals.credit(r.credits, visits[n]*r.p)
		}
	}
	tally := engine.Tally{}
	totals.addTo(tally, 0, 1)
	return tally, nil
}
