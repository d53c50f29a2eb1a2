package outcomes

import (
	"errors"
	"slices"
)

const (
	// negligible is a chance that is followed no further. All the nodes that fit
	// in memory could lose that much, and no printed digit would change.
	negligible = 1e-18
	// maxNesting is how many calls, one inside another, can be listed apart.
	maxNesting = 100
	// manyEndings is as many as a call can have and still get a node for each.
	manyEndings = 500
	// maxBytes bounds what one job may use.
	maxBytes = 160 << 20
)

// job is the listing for one matchup.
type job struct {
	// Work and Bytes are what it has cost so far.
	Work, budget float64
	Bytes        int

	number  uint32
	pass    uint64
	check   func() error
	checkAt float64
	places  map[*node]int
	calls   []*node // that are being listed apart, outermost first
	// A function that calls itself with no end in sight is not listed apart
	// there. It runs as part of its caller, where its chance soon dwindles.
	inline map[int32]bool
	spare  []*push
}

// overflow reports that a budget ran out.
type overflow struct {
	state string // at a roll, or as near as is known
}

func (*overflow) Error() string { return "the dice can fall in too many ways" }

var errRecursion = errors.New("a function calls itself")

// Begin starts on a matchup. check is called now and then, and may stop the work.
func (g *Graph) Begin(budget float64, check func() error) {
	g.job = job{
		budget: budget, number: g.number + 1, pass: g.pass, check: check,
		places: map[*node]int{}, inline: map[int32]bool{},
	}
}

func (g *Graph) overBudget(n *node) error { return &overflow{n.state} }

// endingsFrom returns the states in which a run can end, or wait for a decision. Their chances add up to 1.
func (g *Graph) endingsFrom(first *node) ([]chance, error) {
	for {
		var reads inputs
		g.calls = g.calls[:0]
		endings, err := g.endingsOf(first, &reads)
		if err != errRecursion {
			return endings, err
		}
	}
}

// charge counts a node the first time that a job meets it.
func (g *Graph) charge(n *node) {
	if n.job != g.number {
		n.job, n.endings = g.number, nil
		g.Work += nodeWork
		g.Bytes += nodeBytes + len(n.state)
	}
}

func (g *Graph) endingsOf(start *node, reads *inputs) ([]chance, error) {
	g.charge(start)
	if start.endings == nil {
		start.endings = new(memo[[]chance])
	}
	g.Work += visitWork
	if known := start.endings.find(g.lister.m, reads); known != nil {
		return *known, nil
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
	start.endings.keep(g.lister.m, p.reads, new(endings))
	bytes := 16*len(endings) + readBytes*(1+min(len(p.reads), 4))
	g.Bytes += bytes
	g.size += bytes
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
	*node
	mass   float64
	edges  []chance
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
		v.node.pass, v.node.visit = v.outerPass, v.outerVisit
	}
	p.spare = append(p.spare, p)
}

func (p *push) add(n *node, mass float64) {
	if n.pass != p.id {
		p.charge(n)
		p.Work += visitWork
		p.visits = append(p.visits, visit{node: n, outerPass: n.pass, outerVisit: n.visit})
		n.pass, n.visit = p.id, int32(len(p.visits)-1)
	}
	v := &p.visits[n.visit]
	v.mass += mass
	if !v.queued && n.kind < deciding && v.mass >= negligible {
		v.queued = true
		p.queue = append(p.queue, n.visit)
	}
}

func (p *push) run(start *node) ([]chance, error) {
	p.add(start, 1)
	for head := 0; head < len(p.queue); head++ {
		at := p.queue[head]
		n, mass := p.visits[at].node, p.visits[at].mass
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
			p.add(e.node, float64(mass*e.p))
		}
		if err := p.afford(n, len(edges)); err != nil {
			return nil, err
		}
		if head > 4096 && 2*head > len(p.queue) { // a loop goes round many times
			p.queue, head = p.queue[:copy(p.queue, p.queue[head+1:])], -1
		}
	}
	var endings []chance
	total := 0.0
	for _, v := range p.visits {
		if v.kind >= deciding && v.mass > 0 {
			endings = append(endings, chance{v.node, v.mass})
			total += v.mass
		}
	}
	if total < 1-1e-11 { // too much was spread too thin to follow
		return nil, p.overBudget(p.visits[len(p.visits)-1].node)
	}
	return endings, nil
}

func (p *push) afford(n *node, edges int) error {
	p.Work += float64(edgeWork * (2 + edges))
	switch {
	case p.Work > p.budget || p.Bytes > maxBytes:
		return p.overBudget(n)
	case p.Work < p.checkAt:
		return nil
	}
	p.checkAt = p.Work + 1e6
	return p.check()
}

func (p *push) successors(n *node) ([]chance, error) {
	if n.kind == calling {
		return p.call(n)
	}
	e, err := p.expand(n, &p.reads)
	if err != nil {
		return nil, err
	}
	if e.job != p.number {
		e.job = p.number
		p.Work += float64(e.work)
		p.Bytes += e.bytes
	}
	return e.edges, nil
}

func (p *push) call(n *node) ([]chance, error) {
	recursive := slices.ContainsFunc(p.calls, func(outer *node) bool { return outer.function == n.function })
	if recursive && p.inline[n.function] {
		return []chance{{p.after(n, n.callee, entering), 1}}, nil
	}
	isSame := func(outer *node) bool { return outer.callee == n.callee }
	if recursive && (len(p.calls) >= maxNesting || slices.ContainsFunc(p.calls, isSame)) {
		p.inline[n.function] = true
		return nil, errRecursion
	}
	p.calls = append(p.calls, n)
	endings, err := p.endingsOf(n.callee, &p.reads)
	p.calls = p.calls[:len(p.calls)-1]
	if err != nil {
		return nil, p.lister.trace(err, n.state)
	}
	if slices.ContainsFunc(endings, func(e chance) bool { return e.kind == deciding }) { // which needs its caller too
		return []chance{{p.after(n, n.callee, entering), 1}}, nil
	}
	if len(endings) > manyEndings {
		return p.returnAll(n, endings)
	}
	edges := make([]chance, len(endings))
	for i, e := range endings {
		edges[i] = chance{p.after(n, e.node, returning), e.p}
	}
	return edges, nil
}

// returnAll goes on from each of a call's endings at once, as from the results of a roll. It
// remembers nothing, since a node for each would fill memory where two hands of dice meet.
func (p *push) returnAll(call *node, endings []chance) ([]chance, error) {
	var e expansion
	clear(p.places)
	for _, ending := range endings {
		back := &node{state: call.state, kind: returning, callee: ending.node}
		if err := p.runInto(&e, back, 0, ending.p, &p.reads); err != nil {
			return nil, err
		}
	}
	p.Work += float64(e.work)
	p.Bytes += 16 * len(e.edges)
	return e.edges, nil
}
