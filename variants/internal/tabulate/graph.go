package tabulate

// Input names something about the fight that the rules can read.
type Input uint32

// Machine runs rules from one stop to the next. A state is bytes that only it can read.
type Machine interface {
	// Resume runs on from a state, giving the roll there the result of that number.
	Resume(state string, result int) (Stop, error)
	// Return runs on from a call, whose function ended in some state.
	Return(caller, ending string) (Stop, error)
	// Enter runs on from a call into its function, as part of the caller.
	Enter(caller, callee string) (Stop, error)
	// Trace adds a caller's frames to an error from its function.
	Trace(err error, caller string) error
	Read(Input) uint64
}

// Stop is where a run stopped. It is good until the next run.
type Stop struct {
	State []byte
	// At a roll, Odds is the chance of each result. At a call, Callee is the
	// state in which the function starts. With neither, the run has ended.
	Odds     []float64
	Callee   []byte
	Function int32

	Reads []Input
	Steps int
}

// Graph is the states that one machine has stopped in.
type Graph struct {
	machine Machine
	nodes   map[string]*Node
	returns map[[2]*Node]*Node // by caller, and its function's ending or start
	size    int                // about the bytes of all that it remembers

	session
}

// Node is a state.
type Node struct {
	State string
	// Ending is for the caller to keep what it has made of a final state.
	Ending any

	kind     kind
	odds     []float64 // of a roll
	callee   *Node     // of a call; for a return, the ending
	function int32
	edges    memo[expansion]

	session uint32       // in which it was last charged for
	tables  *memo[table] // in that session, from here on
	pass    uint64       // the push that last reached it
	visit   int32        // and its place there
}

type kind uint8

const (
	starting kind = iota
	rolling
	calling
	returning
	entering
	ended
)

// expansion is where a node leads.
type expansion struct {
	edges   []Chance
	work    int
	bytes   int
	session uint32
}

// Chance is the probability of a state.
type Chance struct {
	*Node
	P float64
}

// What things cost, in about nanoseconds and bytes.
const (
	runWork, stepWork, byteWork = 550, 3, 4
	visitWork, edgeWork         = 40, 5
	nodeWork                    = 1000
	nodeBytes, readBytes        = 300, 80
)

// NewGraph returns a graph that remembers nothing yet.
func NewGraph(machine Machine) *Graph {
	g := &Graph{machine: machine}
	g.Forget()
	return g
}

// Forget drops all that is remembered.
func (g *Graph) Forget() {
	g.nodes, g.returns, g.size = map[string]*Node{}, map[[2]*Node]*Node{}, 0
}

// Size returns about how many bytes the graph holds.
func (g *Graph) Size() int { return g.size }

func (g *Graph) node(state []byte, k kind) *Node {
	n := g.nodes[string(state)]
	if n == nil {
		n = &Node{State: string(state), kind: k}
		g.nodes[n.State] = n
		g.size += nodeBytes + len(state)
	}
	return n
}

// after returns the node in which a call goes on.
func (g *Graph) after(call, callee *Node, k kind) *Node {
	n := g.returns[[2]*Node{call, callee}]
	if n == nil {
		n = &Node{State: call.State, kind: k, callee: callee}
		g.returns[[2]*Node{call, callee}] = n
		g.size += nodeBytes
	}
	return n
}

func (g *Graph) stopped(stop Stop) *Node {
	switch {
	case stop.Odds != nil:
		n := g.node(stop.State, rolling)
		n.odds = stop.Odds
		return n
	case stop.Callee != nil:
		callee := g.node(stop.Callee, starting)
		// The same caller can make different calls, and the machine reads no further than its own state.
		n := g.node(append(stop.State, stop.Callee...), calling)
		n.callee, n.function = callee, stop.Function
		return n
	}
	return g.node(stop.State, ended)
}

// expand returns where a node leads just now, running the rules if it must.
func (g *Graph) expand(n *Node, reads *inputs) (*expansion, error) {
	if e := n.edges.find(g.machine, reads); e != nil {
		return e, nil
	}
	e, odds := &expansion{}, n.odds
	if n.kind != rolling {
		odds = []float64{1}
	}
	var read inputs
	clear(g.places)
	for result, p := range odds {
		var stop Stop
		var err error
		switch n.kind {
		case returning:
			stop, err = g.machine.Return(n.State, n.callee.State)
		case entering:
			stop, err = g.machine.Enter(n.State, n.callee.State)
		default:
			stop, err = g.machine.Resume(n.State, result)
		}
		if err != nil {
			return nil, err
		}
		e.work += runWork + stepWork*stop.Steps + byteWork*(len(n.State)+len(stop.State)+len(stop.Callee))
		if g.Work+float64(e.work) > g.Budget {
			return nil, g.overBudget(n)
		}
		for _, in := range stop.Reads {
			read.add(in)
			reads.add(in)
		}
		g.addEdge(e, g.stopped(stop), p)
	}
	e.bytes = 16*len(e.edges) + readBytes*(1+min(len(read), 4))
	g.size += e.bytes
	n.edges.keep(g.machine, read, e)
	return e, nil
}

func (g *Graph) addEdge(e *expansion, to *Node, p float64) {
	at := len(e.edges) - 1
	if at < 0 || e.edges[at].Node != to { // neighbouring results mostly end alike
		var known bool
		if at, known = g.places[to]; !known {
			at, e.edges = len(e.edges), append(e.edges, Chance{Node: to})
			g.places[to] = at
		}
	}
	e.edges[at].P += p
}
