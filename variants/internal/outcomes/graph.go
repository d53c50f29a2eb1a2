package outcomes

import (
	"encoding/binary"

	"riposte/engine"
)

// Graph is the states that one machine has paused in.
type Graph struct {
	lister  *Lister
	nodes   map[string]*node
	returns map[[2]*node]*node // by caller, and its function's ending or start
	size    int                // about the bytes of all that it remembers

	job
}

// node is a state.
type node struct {
	state   string          // its snapshot
	outcome *engine.Outcome // of a decision; or of a step's ending, once it has been read

	kind     kind
	odds     []float64 // of a roll
	callee   *node     // of a call; for a return, the ending
	function int32
	answers  []*node // of a decision
	answer   int     // of one of those
	edges    memo[expansion]

	job     uint32          // in which it was last charged for
	endings *memo[[]chance] // in that job, from here on
	pass    uint64          // the push that last reached it
	visit   int32           // and its place there
}

type kind uint8

const (
	starting kind = iota
	rolling
	calling
	returning
	entering // a function, as part of its caller
	answered
	// A push stops at these two.
	deciding
	ended
)

// expansion is where a node leads.
type expansion struct {
	edges []chance
	work  int
	bytes int
	job   uint32
}

// chance is the probability of a state.
type chance struct {
	*node
	p float64
}

// What things cost, in about nanoseconds and bytes.
const (
	runWork, fuelWork, byteWork = 550, 3, 4
	visitWork, edgeWork         = 40, 5
	nodeWork                    = 1000
	nodeBytes, readBytes        = 300, 80
)

func newGraph(l *Lister) *Graph {
	return &Graph{lister: l, nodes: map[string]*node{}, returns: map[[2]*node]*node{}}
}

// Size returns about how many bytes the graph holds.
func (g *Graph) Size() int { return g.size }

func (g *Graph) intern(state []byte, k kind) *node {
	n := g.nodes[string(state)]
	if n == nil {
		n = &node{state: string(state), kind: k}
		g.nodes[n.state] = n
		g.size += nodeBytes + len(state)
	}
	return n
}

// after returns the node in which a call goes on.
func (g *Graph) after(call, callee *node, k kind) *node {
	n := g.returns[[2]*node{call, callee}]
	if n == nil {
		n = &node{state: call.state, kind: k, callee: callee}
		g.returns[[2]*node{call, callee}] = n
		g.size += nodeBytes
	}
	return n
}

func (g *Graph) stopped(stop stop) *node {
	switch {
	case stop.odds != nil:
		n := g.intern(stop.state, rolling)
		n.odds = stop.odds
		return n
	case stop.decision != nil: // the same place offers other options under other settings
		n := g.intern(binary.LittleEndian.AppendUint64(append(stop.state, byte(deciding)), stop.decision.Place), deciding)
		if n.outcome == nil {
			n.outcome = &engine.Outcome{Effects: stop.effects, Pause: &engine.Pause{Decision: stop.decision, At: n}}
			for answer := range stop.decision.Answers() {
				n.answers = append(n.answers, &node{state: n.state, kind: answered, answer: answer})
			}
			g.size += nodeBytes * (1 + len(n.answers))
		}
		return n
	case stop.callee != nil:
		callee := g.intern(stop.callee, starting)
		// The same caller can make different calls, and the machine reads no further than its own state.
		n := g.intern(append(stop.state, stop.callee...), calling)
		n.callee, n.function = callee, stop.function
		return n
	}
	return g.intern(stop.state, ended)
}

// expand returns where a node leads just now, running the rules if it must.
func (g *Graph) expand(n *node, reads *inputs) (*expansion, error) {
	if e := n.edges.find(g.lister.m, reads); e != nil {
		return e, nil
	}
	e, odds := &expansion{}, n.odds
	if n.kind != rolling {
		odds = []float64{1}
	}
	var read inputs
	clear(g.places)
	for result, p := range odds {
		if err := g.runInto(e, n, result, p, &read); err != nil {
			return nil, err
		}
	}
	for _, in := range read {
		reads.add(in)
	}
	e.bytes = 16*len(e.edges) + readBytes*(1+min(len(read), 4))
	g.size += e.bytes
	n.edges.keep(g.lister.m, read, e)
	return e, nil
}

// runInto runs on from a node, with one result if it is at a roll, and adds the edge.
func (g *Graph) runInto(e *expansion, n *node, result int, p float64, reads *inputs) error {
	stop, err := g.lister.runFrom(n, result)
	if err != nil {
		return err
	}
	e.work += runWork + fuelWork*stop.fuel + byteWork*(len(n.state)+len(stop.state)+len(stop.callee))
	if g.Work+float64(e.work) > g.budget {
		return g.overBudget(n)
	}
	for _, in := range stop.reads {
		reads.add(in)
	}
	g.addEdge(e, g.stopped(stop), p)
	return nil
}

func (g *Graph) addEdge(e *expansion, to *node, p float64) {
	at := len(e.edges) - 1
	if at < 0 || e.edges[at].node != to { // neighbouring results mostly end alike
		place, known := g.places[to]
		if !known {
			place = len(e.edges)
			e.edges = append(e.edges, chance{node: to})
			g.places[to] = place
		}
		at = place
	}
	e.edges[at].p += p
}
