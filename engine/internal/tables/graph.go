package tables

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"

	"riposte/engine"
)

// graph is a fight as tables: for each situation that can be reached, every
// outcome of its step and where that leads.
type graph struct {
	maxRounds     int
	start         transition
	nodes         [][]edge   // empty for a situation that lies past the last round
	mostHP        [][2]int32 // by situation: no front fighter has more when it is met
	results       []result
	measures      []engine.Measure
	points        []points
	censuses      []census
	countsEndings bool
	// inside reports that situations hold hit points, so that the tables alone
	// do not settle the censuses.
	inside bool
	names  [2]string // of each side's fighter, if it has one
}

// transition leads from one step to the next, or to the verdict. The zero transition is never taken.
type transition struct {
	fresh    [2]int32 // the health of a side's new front fighter, if it has one
	verdict  engine.Verdict
	newRound bool
	exists   bool
	next     int32 // the situation
	census   int32
}

// going is the verdict on a fight that is not over.
const going = engine.Verdicts

// edge is one outcome in one situation.
type edge struct {
	result int32
	blow   [2]int32 // the part of the result's blows that falls on health held outside
	branch *branch  // shared with the situation's other edges that change it alike
}

// branch holds the transitions that an edge can take, by a bit for each side
// whose fighter its blows fell.
type branch [4]transition

// noneFell is where an edge leads if its blows fell nobody.
func (e *edge) noneFell() *transition { return &e.branch[0] }

// healthsAndBlows lists the healths with which a side's fighters come to the front, and
// the blows that they can meet there.
func (g *graph) healthsAndBlows(side int) (healths, blows []int32) {
	listed := make([]uint8, len(g.points))
	note := func(list *[]int32, n int32, as uint8) {
		if n != 0 && listed[n]&as == 0 {
			listed[n] |= as
			*list = append(*list, n)
		}
	}
	note(&healths, g.start.fresh[side], 1)
	for _, edges := range g.nodes {
		for i := range edges {
			note(&blows, edges[i].blow[side], 2)
			for felled := range edges[i].branch {
				note(&healths, edges[i].branch[felled].fresh[side], 1)
			}
		}
	}
	return healths, blows
}

// watching returns the same fight, counting only whether a watch ever fires.
// Every situation gains a copy for after it has. The tables are unchanged, so
// the same seed plays the same fights.
func (g *graph) watching(w engine.Watch) *graph {
	watched := *g
	watched.measures = []engine.Measure{seen(w)}
	watched.results = make([]result, 2*len(g.results))
	for i, r := range g.results {
		watched.results[i].p, watched.results[len(g.results)+i].p = r.p, r.p
		if slices.ContainsFunc(r.credits, func(c credit) bool { return slices.Contains(w.Of, g.measures[c.column]) }) {
			watched.results[i].credits = []credit{{0, 1}}
		}
	}
	watched.mostHP = slices.Concat(g.mostHP, g.mostHP)
	watched.nodes = make([][]edge, 2*len(g.nodes))
	for n, edges := range g.nodes {
		before, after := slices.Clone(edges), slices.Clone(edges)
		shifted := map[*branch]*branch{}
		for i, e := range edges {
			if shifted[e.branch] == nil {
				shifted[e.branch] = e.branch.shifted(int32(len(g.nodes)))
			}
			after[i].branch = shifted[e.branch]
			if watched.results[e.result].credits != nil {
				before[i] = after[i]
			}
			after[i].result += int32(len(g.results))
		}
		watched.nodes[n], watched.nodes[len(g.nodes)+n] = before, after
	}
	return &watched
}

func (w branch) shifted(situations int32) *branch {
	for i := range w {
		w[i].next += situations
	}
	return &w
}

// fingerprint digests all that decides a graph's totals.
func (g *graph) fingerprint() string {
	digest := sha256.New()
	var buffer []byte
	put := func(numbers ...int32) {
		for _, n := range numbers {
			buffer = binary.AppendVarint(buffer, int64(n))
		}
	}
	putPoints := func(n int32) {
		for pool := 0; n != 0 && pool < engine.MaxPools; pool++ {
			if amount := g.points[n][pool]; amount != 0 {
				put(int32(pool), amount)
			}
		}
		put(-1)
	}
	putTransition := func(tr *transition) {
		put(int32(bit(tr.exists)), int32(bit(tr.newRound)), int32(tr.verdict), tr.next)
		putPoints(tr.fresh[engine.A])
		putPoints(tr.fresh[engine.B])
		if g.inside {
			c := g.censuses[tr.census]
			put(c.fallen[engine.A], c.fallen[engine.B], c.hp[engine.A], c.hp[engine.B])
		}
	}
	put(int32(g.maxRounds), int32(len(g.names[engine.A])), int32(len(g.names[engine.B])))
	buffer = append(append(buffer, g.names[engine.A]...), g.names[engine.B]...)
	putTransition(&g.start)
	for _, edges := range g.nodes {
		put(int32(len(edges)))
		for i := range edges {
			e, r := &edges[i], &g.results[edges[i].result]
			buffer = binary.AppendUvarint(buffer, math.Float64bits(r.p))
			put(int32(len(r.credits)))
			for _, c := range r.credits {
				m := g.measures[c.column]
				put(int32(m.Kind), int32(m.Side), int32(m.Size), int32(c.amount), int32(len(m.Name)), int32(len(m.Fighter)))
				buffer = append(append(buffer, m.Name...), m.Fighter...)
			}
			putPoints(e.blow[engine.A])
			putPoints(e.blow[engine.B])
			for felled := range 4 {
				if tr := &e.branch[felled]; tr.exists {
					put(int32(felled))
					putTransition(tr)
				}
			}
			put(-1)
		}
		digest.Write(buffer)
		buffer = buffer[:0]
	}
	return string(digest.Sum(nil))
}

// bit compiles without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
