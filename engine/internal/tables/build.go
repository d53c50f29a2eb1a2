package tables

import (
	"encoding/binary"

	"riposte/engine"
)

// reach bounds how a situation can be met: with at most this much of each
// front fighter's own hit points, and in this round or later. It keeps marks
// that count wounds or rounds from seeming to grow without end.
type reach struct {
	hp    [2]int32
	round int
}

// situation is a state that waits for a step.
type situation struct {
	key      string // the encoded state, and then the step
	step     engine.Step
	outcomes *stepOutcomes
	reach    reach
	queued   bool
}

type builder struct {
	*engine.Walker
	Order
	inside [2]bool // the side's front fighter keeps its health in the situation
	graph  graph

	situations []situation
	numbers    map[string]int32 // of the situations, by key
	queue      []int32
	edges      int
	repeats    int // outcomes of steps that share a list. Each will be an edge, and took as long to list

	steps    map[string]*stepOutcomes // by all that a step can read
	lists    map[string]*stepOutcomes // the same, by what they do
	effects  [][]engine.Effect        // by result, with sides in place of fighters
	full     [2]int32
	points   interner[points]
	measures interner[engine.Measure]
	censuses interner[census]

	waiting, spare *engine.State // copies to come back to
	key            []byte
	taken          []engine.Effect
	credits        []credit
}

func newBuilder(w *engine.Walker, order Order, inside [2]bool) *builder {
	m := &builder{
		Walker: w, Order: order, inside: inside, numbers: map[string]int32{}, steps: map[string]*stepOutcomes{},
		lists:  map[string]*stepOutcomes{},
		points: newInterner[points](), measures: newInterner[engine.Measure](), censuses: newInterner[census](),
		waiting: engine.NewState(w.Setup), spare: engine.NewState(w.Setup),
	}
	for side := range m.full {
		m.full[side] = m.points.number(w.Fighters[w.Teams[side].From].Full)
	}
	return m
}

func (m *builder) extent() Extent {
	return Extent{len(m.situations), max(m.edges, m.repeats), len(m.steps), len(m.graph.results), m.inside != [2]bool{}}
}

// check stops tables that are past their budget, and waits until memory can hold the others.
func (m *builder) check() error {
	bytes, err := m.Afford(m.extent())
	if err != nil {
		return err
	}
	return m.Need(bytes)
}

func (m *builder) build() (*graph, error) {
	m.Reset()
	m.leaveOutExtras()
	fresh := [2]int32{m.holdOutside(engine.A), m.holdOutside(engine.B)}
	m.graph.start = m.advance(true)
	m.graph.start.fresh = fresh
	m.arrive(&m.graph.start, reach{round: 1})
	for len(m.queue) > 0 {
		n := m.queue[0]
		m.queue, m.situations[n].queued = m.queue[1:], false
		if err := m.expand(n); err != nil {
			return nil, err
		}
		if err := m.check(); err != nil {
			return nil, err
		}
	}
	g := m.graph
	g.maxRounds, g.measures, g.points, g.censuses = m.MaxRounds, m.measures.values, m.points.values, m.censuses.values
	g.inside = m.inside != [2]bool{} || len(m.Fighters) > 2
	for _, kind := range m.Kinds {
		g.names[kind.Side] = kind.Name
	}
	for _, at := range m.situations {
		g.mostHP = append(g.mostHP, at.reach.hp)
	}
	if m.inside != [2]bool{} {
		g.fuseCertain()
	}
	g.fuseStart()
	return &g, nil
}

// leaveOutExtras drops the fighters past the Counts.
func (m *builder) leaveOutExtras() {
	var drops []engine.Effect
	for f, fighter := range m.Fighters {
		if count := m.Counts[fighter.Side]; count > 0 && int(fighter.Number) >= count {
			drops = append(drops, engine.Effect{Kind: engine.Drop, Fighter: int32(f)})
		}
	}
	m.Take(engine.Step{}, engine.Outcome{Effects: drops})
}

// front returns the health of a side's first standing fighter, or nil.
func (m *builder) front(side int) *engine.Health {
	if standing := m.Standing(int32(side)); len(standing) > 0 {
		return &m.Health[standing[0]]
	}
	return nil
}

// holdOutside moves a new front fighter's health out of the state, and returns it. It returns 0 if there is none to move.
func (m *builder) holdOutside(side int) int32 {
	h := m.front(side)
	if m.inside[side] || h == nil || h.IsUnknown() {
		return 0
	}
	health := m.points.number(h.Points)
	m.fill(h, engine.UnknownHP)
	return health
}

func (m *builder) fill(h *engine.Health, amount int32) {
	for pool := range m.Pools {
		h.Points[pool] = amount
	}
}

// expand finds the transitions of a situation's edges, as far as its reach allows. It
// runs again whenever that reach grows.
func (m *builder) expand(n int32) error {
	at := m.situations[n]
	if at.outcomes.err != nil {
		return at.outcomes.err
	}
	m.Decode(at.key)
	m.waiting.CopyFrom(m.State)
	shape := m.shapeOf(at.outcomes, at.step)
	if m.graph.nodes[n] == nil {
		m.graph.nodes[n] = m.newEdges(at.outcomes, shape)
	}
	edges := m.graph.nodes[n]
	for _, move := range shape.moves {
		e, to, mustFall := &edges[move.edge], at.reach, int(move.mustFall)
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
			if !e.branch[felled].exists {
				e.branch[felled] = m.follow(at.step, e.result, felled)
			}
			m.arrive(&e.branch[felled], to)
		}
	}
	return nil
}

func (m *builder) newEdges(outcomes *stepOutcomes, shape *shape) []edge {
	edges, branches := make([]edge, outcomes.count), make([]branch, shape.branches)
	m.edges += len(edges)
	for i := range edges {
		result := outcomes.first + int32(i)
		edges[i] = edge{result, m.graph.results[result].blowOn(shape.outside), &branches[shape.branchOf[i]]}
	}
	return edges
}

// follow takes a result from the waiting state. felled has a bit for each side whose front fighter falls to its blow.
func (m *builder) follow(step engine.Step, result int32, felled int) transition {
	m.CopyFrom(m.waiting)
	var fronts [2]*engine.Health
	for side := range fronts {
		fronts[side] = m.front(side)
		if felled>>side&1 != 0 {
			m.fill(fronts[side], 1) // which any blow takes
		}
	}
	m.take(step, result)
	var fresh [2]int32
	for side, front := range fronts {
		if m.inside[side] || front == nil || front.Standing {
			continue
		}
		m.fill(front, 0)
		fresh[side] = m.holdOutside(side)
		if fresh[side] == 0 {
			fresh[side] = m.full[side] // nobody is left to hurt; any health will do
		}
	}
	census := m.censuses.number(m.census(fresh))
	tr := m.advance(false)
	tr.census = census
	if tr.verdict == going {
		tr.fresh = fresh
	}
	return tr
}

// take carries out a result, for the fighters of a step.
func (m *builder) take(step engine.Step, result int32) {
	who := m.fightersOf(step)
	m.taken = append(m.taken[:0], m.effects[result]...)
	for i := range m.taken {
		m.taken[i].Fighter = max(0, who[m.taken[i].Fighter]) // a shared mark is nobody's
	}
	m.Take(step, engine.Outcome{Effects: m.taken, Result: m.graph.results[result].value})
}

// next asks for a step, and notes the end of a round on the way.
func (m *builder) next(tr *transition) engine.Step {
	step := m.Next()
	if step.Hook == engine.RoundOver {
		tr.newRound = true
		step = m.Next()
	}
	return step
}

// advance goes on to the next situation, or to the verdict. It passes over steps that are
// certain and silent, such as refills and idle hooks, so that they cost the players
// nothing. A transition begins at most one round: isStart says that it already has.
func (m *builder) advance(isStart bool) transition {
	tr := transition{verdict: going, exists: true}
	step := m.next(&tr)
	if step.Hook == engine.FightOver {
		return transition{verdict: m.Verdict(), exists: true}
	}
	for {
		outcomes := m.outcomesOf(step)
		if outcomes.isSilent {
			m.spare.CopyFrom(m.State)
			m.take(step, outcomes.first)
			var later transition
			following := m.next(&later)
			if following.Hook != engine.FightOver && !(later.newRound && (isStart || tr.newRound)) {
				step, tr.newRound = following, tr.newRound || later.newRound
				continue
			}
			m.CopyFrom(m.spare)
		}
		tr.next = m.number(step, outcomes)
		return tr
	}
}

// number finds the situation that the state is in, as it waits for a step.
func (m *builder) number(step engine.Step, outcomes *stepOutcomes) int32 {
	// The outcomes are part of it, since the state forgets a fallen fighter as it is given its last step.
	m.key = append(m.Encode(m.key[:0]), byte(step.Hook), step.Action, byte(step.Me), byte(step.Foe))
	m.key = binary.LittleEndian.AppendUint32(m.key, uint32(outcomes.first))
	n, known := m.numbers[string(m.key)]
	if !known {
		key := string(m.key)
		n = int32(len(m.situations))
		m.numbers[key] = n
		m.situations = append(m.situations, situation{key: key, step: step, outcomes: outcomes, reach: reach{round: m.MaxRounds + 1}})
		m.graph.nodes = append(m.graph.nodes, nil)
	}
	return n
}

// arrive widens the reach of the situation at a transition's end.
func (m *builder) arrive(tr *transition, r reach) {
	r.round += bit(tr.newRound)
	if tr.verdict != going || r.round > m.MaxRounds {
		return
	}
	at := &m.situations[tr.next]
	r.round = min(r.round, at.reach.round)
	for side, fresh := range tr.fresh {
		if fresh != 0 {
			r.hp[side] = m.points.values[fresh][0]
		}
		r.hp[side] = max(r.hp[side], at.reach.hp[side])
	}
	if r != at.reach && !at.queued {
		m.queue, at.queued = append(m.queue, tr.next), true
	}
	at.reach = r
}
