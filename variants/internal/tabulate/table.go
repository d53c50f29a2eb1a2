package tabulate

import (
	"errors"
	"slices"
)

const (
	// negligible is a chance that is followed no further. All the nodes that fit
	// in memory could lose that much, and no printed digit would change.
	negligible = 1e-18
	// maxNesting is how deep tables go inside one another.
	maxNesting = 100
	// maxBytes bounds what one session may use.
	maxBytes = 160 << 20
)

// session is the making of one matchup's tables.
type session struct {
	// Work and Bytes are what it has cost so far, and Budget the most Work allowed.
	Work, Budget float64
	Bytes        int

	number  uint32
	pass    uint64
	check   func() error
	checkAt float64
	places  map[*Node]int
	calls   []*Node // whose tables are being made, outermost first
	// A function that calls itself with no end in sight has no table of its own
	// there. It runs as part of its caller, where its chance soon dwindles.
	inline map[int32]bool
	spare  []*push
}

// table is every way that a function can end.
type table struct{ endings []Chance }

// Overflow reports that a budget ran out.
type Overflow struct {
	State string // at a roll, or as near as is known
}

func (*Overflow) Error() string { return "the dice can fall in too many ways" }

var errRecursion = errors.New("a function calls itself")

// Begin starts on a matchup. check is called now and then, and may stop the work.
func (g *Graph) Begin(budget float64, check func() error) {
	g.session = session{Budget: budget, number: g.number + 1, pass: g.pass, check: check, places: map[*Node]int{}, inline: map[int32]bool{}}
}

func (g *Graph) overBudget(n *Node) error { return &Overflow{n.State} }

// Table returns the states in which a run can end. Their chances add up to 1.
func (g *Graph) Table(start []byte) ([]Chance, error) {
	for first := g.node(start, starting); ; {
		var reads inputs
		g.calls = g.calls[:0]
		t, err := g.table(first, &reads)
		if err != errRecursion {
			return t, err
		}
	}
}

// charge counts a node the first time that a session meets it.
func (g *Graph) charge(n *Node) {
	if n.session != g.number {
		n.session, n.tables = g.number, nil
		g.Work += nodeWork
		g.Bytes += nodeBytes + len(n.State)
	}
}

func (g *Graph) table(start *Node, reads *inputs) ([]Chance, error) {
	if g.charge(start); start.tables == nil {
		start.tables = new(memo[table])
	}
	g.Work += visitWork
	if t := start.tables.find(g.machine, reads); t != nil {
		return t.endings, nil
	}
	p := g.newPush()
	defer p.close()
	endings, err := p.run(start)
	if err != nil {
		return nil, err
	}
	for _, in := range p.reads {
		reads.add(in)
	}
	start.tables.keep(g.machine, p.reads, &table{endings})
	bytes := 16*len(endings) + readBytes*(1+min(len(p.reads), 4))
	g.Bytes, g.size = g.Bytes+bytes, g.size+bytes
	return endings, nil
}

// push moves probability from one start to all its endings.
type push struct {
	*Graph
	id     uint64
	visits []visit
	queue  []int32
	reads  inputs
}

type visit struct {
	*Node
	mass   float64
	edges  []Chance
	queued bool
	// What the node held for an outer push.
	outerPass  uint64
	outerVisit int32
}

func (g *Graph) newPush() *push {
	p := &push{}
	if last := len(g.spare) - 1; last >= 0 {
		p, g.spare = g.spare[last], g.spare[:last]
	}
	g.pass++
	*p = push{g, g.pass, p.visits[:0], p.queue[:0], p.reads[:0]}
	return p
}

func (p *push) close() {
	for _, v := range p.visits {
		v.Node.pass, v.Node.visit = v.outerPass, v.outerVisit
	}
	p.spare = append(p.spare, p)
}

func (p *push) add(n *Node, mass float64) {
	if n.pass != p.id {
		p.charge(n)
		p.Work += visitWork
		p.visits = append(p.visits, visit{Node: n, outerPass: n.pass, outerVisit: n.visit})
		n.pass, n.visit = p.id, int32(len(p.visits)-1)
	}
	v := &p.visits[n.visit]
	if v.mass += mass; !v.queued && n.kind != ended && v.mass >= negligible {
		v.queued, p.queue = true, append(p.queue, n.visit)
	}
}

func (p *push) run(start *Node) ([]Chance, error) {
	p.add(start, 1)
	for head := 0; head < len(p.queue); head++ {
		at := p.queue[head]
		n, mass := p.visits[at].Node, p.visits[at].mass
		p.visits[at].mass, p.visits[at].queued = 0, false
		if p.visits[at].edges == nil {
			edges, err := p.successors(n)
			if err != nil {
				return nil, err
			}
			p.visits[at].edges = edges
		}
		edges := p.visits[at].edges
		for _, e := range edges {
			p.add(e.Node, float64(mass*e.P))
		}
		if err := p.afford(n, len(edges)); err != nil {
			return nil, err
		}
		if head > 4096 && 2*head > len(p.queue) { // a loop goes round many times
			p.queue, head = p.queue[:copy(p.queue, p.queue[head+1:])], -1
		}
	}
	var endings []Chance
	total := 0.0
	for _, v := range p.visits {
		if v.kind == ended && v.mass > 0 {
			endings, total = append(endings, Chance{v.Node, v.mass}), total+v.mass
		}
	}
	if total < 1-1e-11 { // too much was spread too thin to follow
		return nil, p.overBudget(p.visits[len(p.visits)-1].Node)
	}
	return endings, nil
}

func (p *push) afford(n *Node, edges int) error {
	p.Work += float64(edgeWork * (2 + edges))
	switch {
	case p.Work > p.Budget || p.Bytes > maxBytes:
		return p.overBudget(n)
	case p.Work < p.checkAt:
		return nil
	}
	p.checkAt = p.Work + 1e6
	return p.check()
}

func (p *push) successors(n *Node) ([]Chance, error) {
	if n.kind == calling {
		return p.call(n)
	}
	e, err := p.expand(n, &p.reads)
	if err != nil {
		return nil, err
	}
	if e.session != p.number {
		e.session, p.Work, p.Bytes = p.number, p.Work+float64(e.work), p.Bytes+e.bytes
	}
	return e.edges, nil
}

func (p *push) call(n *Node) ([]Chance, error) {
	recursive := slices.ContainsFunc(p.calls, func(outer *Node) bool { return outer.function == n.function })
	if recursive && p.inline[n.function] {
		return []Chance{{p.after(n, n.callee, entering), 1}}, nil
	}
	if recursive && (len(p.calls) >= maxNesting || slices.ContainsFunc(p.calls, func(outer *Node) bool { return outer.callee == n.callee })) {
		p.inline[n.function] = true
		return nil, errRecursion
	}
	p.calls = append(p.calls, n)
	endings, err := p.table(n.callee, &p.reads)
	p.calls = p.calls[:len(p.calls)-1]
	if err != nil {
		return nil, p.machine.Trace(err, n.State)
	}
	edges := make([]Chance, len(endings))
	for i, e := range endings {
		edges[i] = Chance{p.after(n, e.Node, returning), e.P}
	}
	return edges, nil
}
