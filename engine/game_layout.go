package engine

import "math"

// layout is a Game as it is swept, round after round: only what scores need, in the order that they need it.
// Each node has a slot for its score. One that leads surely to another shares that one's.
type layout struct {
	slots  int32
	sweeps []sweep // by stage
	ends   []exit  // of the fight
	// The slots of the start, of the Game's entries and of its loops.
	start          int32
	starts, looped []int32
	// The least that a win is worth to a, and the most that a loss is.
	leastWin, mostLoss float64
}

// sweep is one stage. Its items have the slots from first on.
type sweep struct {
	exits   []exit // of the round
	first   int32
	items   []item
	to      []int32   // the slots that the items lead to, one item after another
	chances []float64 // likewise, but not for the Points
}

type item struct {
	edges int32
	point int32 // or -1 for a throw of dice
}

// exit is a node that ends a round or the fight.
type exit struct {
	slot, entry int32 // the entry is -1 past the last round
	worth       float64
	verdict     Verdict
}

func (g *Game) layOut() {
	l := &g.layout
	l.leastWin, l.mostLoss = math.Inf(1), math.Inf(-1)
	slotOf, entryOf := make([]int32, len(g.nodes)), map[int32]int32{}
	for i, n := range g.entries {
		entryOf[n] = int32(i) + 1
	}
	isPassed := func(n *node) bool { return len(g.loops) == 0 && n.point == 0 && n.last == n.first+1 }
	for _, stage := range g.stages {
		var w sweep
		for _, n := range stage {
			at := &g.nodes[n]
			if at.exit == 0 {
				continue
			}
			e := exit{l.slots, entryOf[g.edges[at.first].to] - 1, at.worth, at.verdict}
			if slotOf[n], l.slots = l.slots, l.slots+1; at.exit == RoundOver {
				w.exits = append(w.exits, e)
				continue
			}
			if l.ends = append(l.ends, e); e.verdict == AWon {
				l.leastWin = min(l.leastWin, e.worth)
			} else if e.verdict == BWon {
				l.mostLoss = max(l.mostLoss, e.worth)
			}
		}
		w.first = l.slots
		edges, throws := 0, 0
		for _, n := range stage {
			switch at := &g.nodes[n]; {
			case at.exit != 0:
			case isPassed(at):
				slotOf[n] = slotOf[g.edges[at.first].to]
			default:
				slotOf[n], l.slots = l.slots, l.slots+1
				edges, throws = edges+int(at.last-at.first), throws+int(at.last-at.first)*bit(at.point == 0)
			}
		}
		w.items, w.to, w.chances = make([]item, 0, l.slots-w.first), make([]int32, 0, edges), make([]float64, 0, throws)
		for _, n := range stage {
			at := &g.nodes[n]
			if at.exit != 0 || isPassed(at) {
				continue
			} else if at.point > 0 {
				g.Points[at.point-1].answers = int32(len(w.to))
			}
			w.items = append(w.items, item{at.last - at.first, at.point - 1})
			for _, e := range g.edges[at.first:at.last] {
				if w.to = append(w.to, slotOf[e.to]); at.point == 0 {
					w.chances = append(w.chances, e.p)
				}
			}
		}
		l.sweeps = append(l.sweeps, w)
	}
	l.start = slotOf[0]
	for _, n := range g.entries {
		l.starts = append(l.starts, slotOf[n])
	}
	for _, n := range g.loops {
		l.looped = append(l.looped, slotOf[n])
	}
}

// answersOf returns the slot that each answer of a Point leads to.
func (g *Game) answersOf(point int) []int32 {
	p := &g.Points[point]
	return g.sweeps[p.stage-1].to[p.answers:][:p.Answers()]
}
