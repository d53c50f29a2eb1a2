package engine

import (
	"context"
	"fmt"
	"slices"

	"riposte/internal/progress"
)

// maxGameBytes bounds the graph of a fight with decisions, so that with its solution it stays under 1 GB.
const maxGameBytes = 420 << 20

// Game is every state of a fight that any decisions can lead to. It is solved backwards (game_solve.go),
// and then followed forwards for its totals (game_follow.go).
//
// It is the solver's graph with two more kinds of node. A step that stops at a decision leads to
// the node of a Point, which has an edge for each answer. That leads to a node with the rest of the step.
type Game struct {
	*graph
	Points []Point

	// stages lists the nodes so that each comes after all that it leads to within a round. There is one
	// stage for each round that the rules can tell apart, and the last serves for all the rest.
	stages  [][]int32
	entries []int32 // the nodes at which a round begins
	loops   []int32 // those that a step can come back to
	scale   float64 // the largest payoff, without its sign

	layout

	ctx    context.Context
	budget float64
	meet   func(point int, v *View) error
	view   View
	paused map[any]int32 // the nodes of the step in hand, by their Pause
	queue  []Outcome     // those that are still to be answered
}

// Point is one decision in one state.
type Point struct {
	*Decision
	stage   int32 // from 1
	answers int32 // where they start in its sweep
}

// Pause is the rest of a step, after a decision. At is for the Runner.
type Pause struct {
	*Decision
	At any
}

var errPeeking = &TooLarge{
	Cause: "a side must decide without seeing the damage that fight.initiative=at_once hides from it, and a solution would have to peek",
	Cure:  "With fight.initiative=simultaneous nothing is hidden",
}

// NewGame finds all the states of a fight. meet, if it is set, is shown each Point. budget bounds the work of
// this and of each solution, in about nanoseconds. Past it the error is a *TooLarge. A Game must be closed.
func NewGame(ctx context.Context, rules Rules, watches []Watch, budget float64, meet func(point int, v *View) error) (*Game, error) {
	if len(watches) > maxWatches {
		return nil, fmt.Errorf("a fight with decisions can follow %d metrics of the form EVENT_any at once", maxWatches)
	}
	w, err := NewWalker(ctx, rules, budget)
	if err != nil {
		return nil, err
	}
	g := &Game{graph: newGraph(w, watches), ctx: ctx, budget: budget, meet: meet, paused: map[any]int32{}}
	g.game, g.mostBytes, g.view = g, maxGameBytes, View{State: w.State, runner: w.runner}
	if err := g.explore(); err != nil {
		w.Close()
		return nil, err
	}
	g.numbers, g.paused = nil, nil
	g.layOut()
	return g, nil
}

// Scale is the largest payoff, without its sign.
func (g *Game) Scale() float64 { return g.scale }

// HasPoints reports that a side ever has a choice.
func (g *Game) HasPoints(side int32) bool {
	isOwn := func(c Choice) bool { return g.Fighters[c.Fighter].Side == side && len(c.Options) > 1 }
	return slices.ContainsFunc(g.Points, func(p Point) bool { return slices.ContainsFunc(p.Choices, isOwn) })
}

// explore goes a round at a time, so that it stops at the last.
func (g *Game) explore() error {
	report, isEntry := progress.Reporter(g.ctx, 0, 1), map[int32]bool{}
	entering := []int32{g.number()}
	order := visits{}
	for round := 1; round <= g.MaxRounds && len(entering) > 0; round++ {
		if round == 1 || round <= g.LastRound && len(g.Teams) == 2 {
			g.stages = append(g.stages, nil)
		}
		var later []int32
		for pending := slices.Clone(entering); len(pending) > 0; {
			n := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if g.nodes[n].last != 0 {
				continue
			}
			first := len(g.edges)
			if err := g.expandStep(n); err != nil {
				return err
			}
			report(max(float64(g.bytes)/maxGameBytes, (g.work+g.runner.Work())/g.budget))
			switch to := g.edges[first].to; g.nodes[n].exit {
			case RoundOver:
				if !isEntry[to] {
					isEntry[to], later = true, append(later, to)
				}
			case 0:
				for _, e := range g.edges[first:] {
					if g.nodes[e.to].last == 0 {
						pending = append(pending, e.to)
					}
				}
			}
		}
		for _, n := range entering {
			order.add(g, n)
		}
		g.entries, entering = append(g.entries, entering...), later
	}
	for _, n := range g.loops {
		g.Decode(g.nodes[n].key)
		if err := g.value(n, TimedOut); err != nil {
			return err
		}
	}
	return nil
}

// visits is by node: whether it is unseen, being followed, or in its stage.
type visits []uint8

func (o *visits) add(g *Game, n int32) {
	const unseen, open, done = 0, 1, 2
	if len(*o) < len(g.nodes) {
		*o = append(*o, make([]uint8, len(g.nodes)-len(*o))...)
	}
	switch (*o)[n] {
	case open:
		g.loops = append(g.loops, n)
	case unseen:
		(*o)[n] = open
		if at := &g.nodes[n]; at.exit == 0 {
			for _, e := range g.edges[at.first:at.last] {
				if (*o)[e.to] != done {
					o.add(g, e.to)
				}
			}
		}
		stage := &g.stages[len(g.stages)-1]
		(*o)[n], *stage = done, append(*stage, n)
	}
}

// expandStep finds a state's edges, and all the nodes and edges of the decisions in its step.
func (g *Game) expandStep(n int32) error {
	g.nodes, g.edges, g.Points = roomy(g.nodes), roomy(g.edges), roomy(g.Points)
	clear(g.paused)
	g.queue = g.queue[:0]
	if err := g.expand(n); err != nil {
		return err
	}
	switch at := &g.nodes[n]; at.exit {
	case FightOver:
		return g.value(n, at.verdict)
	case RoundOver:
		return g.value(n, TimedOut)
	}
	step := g.Step
	for i := 0; i < len(g.queue); i++ {
		if err := g.expandPoint(step, g.queue[i], g.nodes[n].key); err != nil {
			return err
		}
		if err := g.afford(); err != nil {
			return err
		}
	}
	return g.afford()
}

// roomy triples a long slice that is nearly full. Growing by a quarter, as append does, leaves far more garbage.
func roomy[T any](s []T) []T {
	if len(s) < 1<<14 || cap(s)-len(s) > 1<<12 {
		return s
	}
	return append(make([]T, 0, 3*len(s)), s...)
}

// value gives a node the payoff of the state in hand.
func (g *Game) value(n int32, v Verdict) (err error) {
	g.nodes[n].worth, err = g.payoff(v)
	g.scale = max(g.scale, g.nodes[n].worth, -g.nodes[n].worth)
	return err
}

func (g *Game) afford() error {
	if g.bytes > maxGameBytes || g.work+g.runner.Work() > g.budget {
		return tooLarge(fmt.Sprintf("with its decisions the fight has more than %d different states, too many to follow", len(g.nodes)))
	}
	if len(g.Points)%64 != 0 {
		return nil
	}
	return g.runner.Need(2 * g.bytes)
}

// pausedNode returns the node of a decision in the step in hand.
func (g *Game) pausedNode(o Outcome) int32 {
	n, known := g.paused[o.Pause.At]
	if !known {
		n = g.addNode("")
		g.paused[o.Pause.At], g.queue = n, append(g.queue, o)
	}
	return n
}

// addNode adds one that is part of a step. Its key is that of the state in which the step began.
func (g *Game) addNode(key string) int32 {
	const nodeBytes = 56
	g.nodes, g.bytes, g.work = append(g.nodes, node{key: key}), g.bytes+nodeBytes, g.work+outcomeWork
	return int32(len(g.nodes) - 1)
}

func (g *Game) expandPoint(step Step, o Outcome, key string) error {
	n, d := g.paused[o.Pause.At], o.Pause.Decision
	g.Points = append(g.Points, Point{Decision: d, stage: int32(len(g.stages))})
	if err := g.show(o); err != nil {
		return err
	}
	first := len(g.edges)
	for range d.Answers() {
		g.edges = append(g.edges, edge{to: g.addNode(key), firing: g.firingNumber(0)})
	}
	g.beginNode()
	g.endNode(n, first)
	g.nodes[n].key, g.nodes[n].point = key, int32(len(g.Points))
	for answer := range d.Answers() {
		outcomes, err := g.resume(step, o.Pause, answer)
		if err != nil {
			return err
		}
		g.beginNode()
		from := len(g.edges)
		g.addEdges(step, outcomes, from, 0)
		g.endNode(g.edges[first+answer].to, from)
	}
	return nil
}

// show puts the State where a decision is taken, and back again.
func (g *Game) show(o Outcome) error {
	if g.meet == nil && !g.Hiding {
		return nil
	}
	g.save(o.Effects)
	for _, e := range o.Effects {
		if e.Kind != Count {
			g.Apply(e)
		}
	}
	defer func() {
		g.restore(o.Effects)
		g.stepTotals, g.down = stepTotals{}, g.down[:0]
		clear(g.counts)
	}()
	for _, c := range o.Pause.Choices {
		if side := g.Fighters[c.Fighter].Side; g.Conduct[side].Play == PlayBest && len(c.Options) > 1 && g.hidesFrom(side) {
			return errPeeking
		}
	}
	if g.meet == nil {
		return nil
	}
	g.view.look(o.Pause.Decision)
	return g.meet(len(g.Points)-1, &g.view)
}

func (s *State) hidesFrom(side int32) bool {
	team := s.TeamOf(side)
	return slices.ContainsFunc(s.Health[team.From:team.To], func(h Health) bool { return h.Hidden[0] > 0 })
}
