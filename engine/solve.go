package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"riposte/internal/progress"
)

const (
	// maxBytes bounds the graph of one encounter.
	maxBytes = 220 << 20
	// A state with less than this chance in a round is not followed. Every state
	// that fits, in every round, could be left out with no printed digit changed.
	negligibleState = 1e-19
	// negligibleRound is a chance of fighting on that no printed digit can show.
	negligibleRound = 1e-15
)

func tooLarge(cause string) error {
	return &TooLarge{Cause: cause, Cure: "Fewer hit points, fighters, marks or rounds would make it smaller"}
}

var errUndecided = &TooLarge{Cause: "the fight has decisions that must be solved first", Cure: "Set both.play=habit"}

var errTooManyOrders = tooLarge("the fighters can take their turns in too many different orders")

// solver pushes probability through a graph a round at a time, expanding
// states as it reaches them.
type solver struct {
	*graph
	budget float64
	report func(done float64) // of the pass in hand

	now, later []float64 // by node
	waiting    [][]int32 // by progress: the nodes with mass in this round
	entering   []int32   // those with mass in the next
}

// Solve returns the exact expectation of every measure for one fight, following its states
// one by one. budget bounds the work, in about nanoseconds. Past it, the error is a *TooLarge.
func Solve(ctx context.Context, rules Rules, ask Ask, budget float64) (Tally, error) {
	if rules.Setup().NeedsTactics() {
		return nil, errUndecided
	}
	t, watches := sums{}, ask.Watches
	for first := true; first || len(watches) > 0; first = false {
		some := watches[:min(len(watches), maxWatches)]
		part, err := solve(ctx, rules, some, ask.Timeline, budget)
		if err != nil {
			return nil, err
		}
		maps.Copy(t, part)
		watches = watches[len(some):]
	}
	return t.tally(), nil
}

func solve(ctx context.Context, rules Rules, watches []Watch, timeline bool, budget float64) (sums, error) {
	w, err := NewWalker(ctx, rules, budget)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	s := &solver{graph: newGraph(w, watches), budget: budget}
	s.number()
	// The first pass finds the states, which takes about as long as three of the others.
	const first = 3
	passes := float64(first + len(watches))
	s.report = progress.Reporter(ctx, 0, first/passes)
	t, err := s.totals(s.push, timeline)
	for i := 0; err == nil && i < len(watches); i++ {
		s.report = progress.Reporter(ctx, float64(first+i)/passes, float64(first+i+1)/passes)
		s.work = 0 // the budget is for each pass, so that asking for more never changes the method
		t[Measure{Kind: Seen, Name: watches[i].Name}], err = chanceOf(s.push, i)
	}
	return t, err
}

// listener hears where probability goes.
type listener struct {
	visit func(n *node, mass float64)
	// leave is told of mass that ends a round in a state. It goes on if v is Verdicts.
	leave func(to int32, round int, v Verdict, mass float64)
	// Mass on an edge that fires one of the watches in stop goes no further, and is added to stopped.
	stop    uint64
	stopped float64
	// meet, if set, is told of the decisions of a Game.
	meet func(point int, mass float64, chances [2][]float64)
}

// exits tells of mass on the edge of a node that ends a round, and reports whether the fight goes on.
func (l *listener) exits(n *node, to int32, round, lastRound int, mass float64) (goesOn bool) {
	v := Verdicts
	if n.exit == FightOver {
		v = n.verdict
	} else if round == lastRound {
		v = TimedOut
	}
	l.leave(to, round, v, mass)
	return v == Verdicts
}

func (s *solver) push(l *listener) error {
	s.grow()
	clear(s.later)
	s.later[0], s.entering = 1, append(s.entering[:0], 0)
	for round := 1; round <= s.MaxRounds; round++ {
		s.now, s.later = s.later, s.now
		total := 0.0
		for _, n := range s.entering {
			s.wait(n)
			total += s.now[n]
		}
		s.entering = s.entering[:0]
		for at := 0; at < len(s.waiting); at++ {
			for _, n := range s.waiting[at] {
				mass := s.now[n]
				if s.now[n] = 0; mass < negligibleState || total < negligibleRound {
					continue
				}
				if err := s.spread(n, mass, round, l); err != nil {
					return err
				}
			}
			s.waiting[at] = s.waiting[at][:0]
		}
		if total < negligibleRound {
			break
		}
		s.report(progress.OfRounds(round, s.MaxRounds, total, negligibleRound))
		if err := s.afford(); err != nil {
			return err
		}
	}
	return nil
}

func (s *solver) grow() {
	for len(s.now) < len(s.nodes) {
		s.now, s.later = append(s.now, 0), append(s.later, 0)
	}
}

func (s *solver) wait(n int32) {
	at := int(s.nodes[n].progress)
	for len(s.waiting) <= at {
		s.waiting = append(s.waiting, nil)
	}
	s.waiting[at] = append(s.waiting[at], n)
}

func (s *solver) afford() error {
	if s.bytes > maxBytes || s.work+s.runner.Work() > s.budget {
		return tooLarge(fmt.Sprintf("the fight has more than %d different states, too many to follow", len(s.nodes)))
	}
	return s.runner.Need(s.bytes)
}

func (s *solver) spread(number int32, mass float64, round int, l *listener) error {
	if s.nodes[number].last == 0 {
		if err := s.expand(number); err != nil {
			return err
		}
		if err := s.afford(); err != nil {
			return err
		}
		// Until the states are all found, the only end in sight is that of the budget.
		s.report(max(float64(s.bytes)/maxBytes, (s.work+s.runner.Work())/s.budget))
		s.grow()
	}
	n := &s.nodes[number]
	l.visit(n, mass)
	s.work += float64(pushWork * (4 + n.last - n.first))
	for _, e := range s.edges[n.first:n.last] {
		part := float64(mass * e.p)
		switch {
		case s.firings[e.firing]&l.stop != 0:
			l.stopped += part
		case part == 0:
		case n.exit == 0:
			if s.now[e.to] == 0 {
				s.wait(e.to)
			}
			s.now[e.to] += part
		case l.exits(n, e.to, round, s.MaxRounds, part):
			if s.later[e.to] == 0 {
				s.entering = append(s.entering, e.to)
			}
			s.later[e.to] += part
		}
	}
	return nil
}

// final is a state in which a fight ends, and how.
type final struct {
	node    int32
	verdict Verdict
}

// addFinals puts the graph in each final state in turn.
func (g *graph) addFinals(book *ledger, masses map[final]float64) error {
	inOrder := func(x, y final) int { return cmp.Or(cmp.Compare(x.node, y.node), cmp.Compare(x.verdict, y.verdict)) }
	for _, f := range slices.SortedFunc(maps.Keys(masses), inOrder) {
		g.Decode(g.nodes[f.node].key)
		book.addSurvivors(g.State, masses[f])
		worth, err := g.payoff(f.verdict)
		if err != nil {
			return err
		}
		book.score += float64(masses[f] * worth)
	}
	return nil
}

func (g *graph) totals(push func(*listener) error, timeline bool) (sums, error) {
	var visits []float64 // by credits
	book, finals, strengths := newLedger(len(g.Kinds)), map[final]float64{}, map[int32]strength{}
	err := push(&listener{
		visit: func(n *node, mass float64) {
			for len(visits) <= int(n.credits) {
				visits = append(visits, 0)
			}
			visits[n.credits] += mass
		},
		leave: func(to int32, round int, v Verdict, mass float64) {
			totals := book.round(round)
			into := &totals.going
			if v != Verdicts {
				totals.ends[v], into = totals.ends[v]+mass, &totals.ended
				finals[final{to, v}] += mass
			}
			if timeline {
				if _, known := strengths[to]; !known {
					g.Decode(g.nodes[to].key)
					strengths[to] = g.strength()
				}
				into.add(strengths[to], mass)
			}
		},
	})
	if err == nil {
		err = g.addFinals(book, finals)
	}
	if err != nil {
		return nil, err
	}
	t, columns := sums{}, make([]float64, len(g.counts))
	book.post(t, g.Setup, g.runner.Events(), timeline)
	for i, mass := range visits {
		for _, c := range g.credits[i] {
			if amount := float64(mass * c.amount); c.column >= 0 {
				columns[c.column] += amount
			} else {
				t[Measure{Kind: Blows, Side: int(-1 - c.column), Size: int(c.size)}] += amount
			}
		}
	}
	for column, total := range columns {
		for _, m := range g.measures(column, g.runner.Events()) {
			if total > 0 {
				t[m] += total
			}
		}
	}
	return t, nil
}

// chanceOf returns the chance that a watch ever fires.
func chanceOf(push func(*listener) error, watch int) (float64, error) {
	l := &listener{stop: 1 << watch, visit: func(*node, float64) {}, leave: func(int32, int, Verdict, float64) {}}
	err := push(l)
	return l.stopped, err
}
