package engine

import (
	"encoding/binary"
	"math"
	"slices"
)

// graph is the states of an encounter that have been met, and the transitions
// from those that probability has reached.
type graph struct {
	*Walker
	watches []Watch // at most maxWatches

	nodes   []node
	numbers map[string]int32
	edges   []edge

	// Many states count the same things, and fire the same watches.
	credits       [][]credit
	creditNumbers map[string]int32
	firings       []uint64 // a bit for each watch
	watchers      []uint64 // by column: the watches that it fires

	bytes, mostBytes int
	work             float64
	game             *Game // if it is one

	// For the node in hand.
	expected []float64 // by column
	struck   []credit
	key      []byte
	undo
}

const maxWatches = 64

type node struct {
	key         string
	first, last int32 // of its edges; none until it is expanded
	credits     int32
	progress    int32
	point       int32   // in a Game, from 1
	worth       float64 // in a Game: the payoff if the fight ends here
	exit        Hook    // RoundOver or FightOver if its one edge does that, or else 0
	verdict     Verdict
}

type edge struct {
	to, firing int32
	p          float64
}

// credit is what a visit to a state adds to a total, on average.
type credit struct {
	column int32 // or -1-side for a blow
	size   int32
	amount float64
}

// What the graph's parts cost, in about nanoseconds.
const (
	nodeWork    = 400
	outcomeWork = 90
	byteWork    = 4
	pushWork    = 2
)

func newGraph(w *Walker, watches []Watch) *graph {
	return &graph{Walker: w, watches: watches, mostBytes: maxBytes, numbers: map[string]int32{}, creditNumbers: map[string]int32{}}
}

// number returns the node for the state in hand.
func (g *graph) number() int32 {
	g.key = g.Encode(g.key[:0])
	g.work += float64(outcomeWork + byteWork*len(g.key))
	n, known := g.numbers[string(g.key)]
	if !known {
		key := string(g.key)
		n = int32(len(g.nodes))
		g.numbers[key], g.nodes = n, append(g.nodes, node{key: key, progress: int32(g.progress())})
		g.bytes += len(key) + 140
	}
	return n
}

// expand finds a node's edges. Steps with one outcome are taken on the way, and need no nodes.
func (g *graph) expand(n int32) error {
	g.Decode(g.nodes[n].key)
	g.work += float64(nodeWork + byteWork*len(g.nodes[n].key))
	g.beginNode()
	first, fired := len(g.edges), uint64(0)
	for len(g.edges) == first {
		step := g.Next()
		outcomes, err := g.outcomes(step)
		switch {
		case err != nil:
			return err
		case step.Hook == RoundOver || step.Hook == FightOver:
			g.nodes[n].exit, g.nodes[n].verdict = step.Hook, g.verdict
			g.addEdge(first, 1, fired)
		case g.byFighters && (step.Hook == drawLots || step.Hook == RollInitiative && isSilent(outcomes)):
			done, err := g.addOrders(step, first, fired)
			if err == nil && !done {
				outcomes, err = g.outcomes(step)
				fired = g.branch(step, outcomes, first, fired)
			}
			if err != nil {
				return err
			}
		default:
			fired = g.branch(step, outcomes, first, fired)
		}
	}
	g.endNode(n, first)
	return nil
}

func (g *graph) beginNode() {
	clear(g.expected)
	g.struck = g.struck[:0]
}

// endNode gives a node the edges from first on, and what was credited since beginNode.
func (g *graph) endNode(n int32, first int) {
	g.nodes[n].first, g.nodes[n].last, g.nodes[n].credits = int32(first), int32(len(g.edges)), g.creditNumber()
	g.bytes += 24 * (len(g.edges) - first)
}

func (g *graph) outcomes(step Step) ([]Outcome, error) {
	if step.Hook >= RoundOver || step.Hook == drawLots {
		return nil, nil
	}
	return g.Outcomes(step)
}

func isSilent(outcomes []Outcome) bool {
	return !slices.ContainsFunc(outcomes, func(o Outcome) bool { return len(o.Effects) > 0 || o.Pause != nil })
}

// branch adds an edge for each outcome; or, if there is only one, takes it.
func (g *graph) branch(step Step, outcomes []Outcome, first int, fired uint64) uint64 {
	if len(outcomes) == 1 && outcomes[0].Pause == nil && (g.game == nil || !mayMerge(step, outcomes[0])) {
		return fired | g.take(step, Outcome{P: 1, Effects: outcomes[0].Effects, Result: outcomes[0].Result})
	}
	g.addEdges(step, outcomes, first, fired)
	return fired
}

// mayMerge reports that a certain step is one that resets marks. States that
// differed in those are then one, and a Game's costly step after it is followed once.
func mayMerge(step Step, o Outcome) bool {
	return step.Hook != Act && slices.ContainsFunc(o.Effects, func(e Effect) bool { return e.Kind == SetMark })
}

// addEdges leaves the state as it was.
func (g *graph) addEdges(step Step, outcomes []Outcome, first int, fired uint64) {
	for _, o := range outcomes {
		if o.Pause != nil {
			g.edges = append(g.edges, edge{g.game.pausedNode(o), g.firingNumber(fired), o.P})
			continue
		}
		g.save(o.Effects)
		g.addEdge(first, o.P, fired|g.take(step, o))
		g.restore(o.Effects)
	}
}

// take carries out an outcome, credits what it counted, and returns the watches that it fired.
func (g *graph) take(step Step, o Outcome) (fired uint64) {
	g.Take(step, o)
	if len(o.Effects) == 0 {
		return 0
	}
	for side, size := range g.dealtBy {
		if size >= 0 {
			g.addStrike(credit{int32(-1 - side), int32(size), o.P})
		}
	}
	if len(g.expected) < len(g.counts) {
		g.growColumns()
	}
	for column, n := range g.counts {
		if n != 0 {
			g.expected[column] += float64(o.P * float64(n))
			g.counts[column], fired = 0, fired|g.watchers[column]
		}
	}
	return fired
}

func (g *graph) addStrike(c credit) {
	for i := len(g.struck) - 1; i >= 0; i-- {
		if old := &g.struck[i]; old.column == c.column && old.size == c.size {
			old.amount += c.amount
			return
		}
	}
	g.struck = append(g.struck, c)
}

func (g *graph) growColumns() {
	g.expected = append(g.expected, make([]float64, len(g.counts)-len(g.expected))...)
	g.watchers = make([]uint64, len(g.counts))
	for i, w := range g.watches {
		for _, column := range g.watched(w, g.runner.Events()) {
			g.watchers[column] |= 1 << i
		}
	}
}

// addEdge leads to the state in hand. Those of this node start at first.
func (g *graph) addEdge(first int, p float64, fired uint64) {
	const nearby = 32 // outcomes that end alike are nearly always close together
	if g.bytes > g.mostBytes && len(g.edges) > first {
		return // one step can lead to too many states, and the solver gives up after it
	}
	e := edge{g.number(), g.firingNumber(fired), p}
	for i := len(g.edges) - 1; i >= max(first, len(g.edges)-nearby); i-- {
		if old := &g.edges[i]; old.to == e.to && old.firing == e.firing {
			old.p += p
			return
		}
	}
	g.edges = append(g.edges, e)
}

func (g *graph) firingNumber(fired uint64) int32 {
	firing := slices.Index(g.firings, fired)
	if firing < 0 {
		firing, g.firings = len(g.firings), append(g.firings, fired)
	}
	return int32(firing)
}

// addOrders adds an edge for each order of turns, if the initiative that is
// still to be rolled has no effects. Then the rolls themselves need no states.
func (g *graph) addOrders(step Step, first int, fired uint64) (done bool, err error) {
	fighters := slices.Concat(g.queues[0].order, g.queues[1].order)
	ranks := make([][]rankChance, len(fighters))
	for i, f := range fighters {
		outcomes := []Outcome{{P: 1, Result: g.ranks[f]}}
		if step.Hook == RollInitiative && f >= step.Me && !g.Health[f].Dropped {
			if outcomes, err = g.outcomes(Step{Hook: RollInitiative, Me: f}); err != nil || !isSilent(outcomes) {
				return false, err
			}
		}
		for _, o := range outcomes {
			ranks[i] = append(ranks[i], rankChance{rank{g.waits(f), 0 - o.Result}, o.P})
		}
	}
	if !eachOrder(fighters, ranks, func(order []int32, p float64) {
		g.arrange(order)
		g.addEdge(first, p, fired)
		g.work += float64(20 * len(order) * len(ranks[0]))
	}) {
		return false, errTooManyOrders
	}
	return true, nil
}

func (g *graph) creditNumber() int32 {
	credits := g.struck
	for column, amount := range g.expected {
		if amount != 0 {
			credits = append(credits, credit{column: int32(column), amount: amount})
		}
	}
	g.struck, g.key = credits, g.key[:0]
	for _, c := range credits {
		g.key = binary.LittleEndian.AppendUint64(g.key, uint64(c.column)<<32|uint64(c.size))
		g.key = binary.LittleEndian.AppendUint64(g.key, math.Float64bits(c.amount))
	}
	n, known := g.creditNumbers[string(g.key)]
	if !known {
		n = int32(len(g.credits))
		g.creditNumbers[string(g.key)], g.credits = n, append(g.credits, slices.Clone(credits))
		g.bytes += 2*len(g.key) + 80
	}
	return n
}
