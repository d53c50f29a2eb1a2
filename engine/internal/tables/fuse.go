package tables

import (
	"fmt"
	"slices"
)

// fuseStart joins a silent first step, such as the coin, to the step after it,
// so that one draw decides both. It saves the players a step in every fight.
func (g *graph) fuseStart() {
	const mostEdges = 512
	var fused []edge
	for _, first := range g.nodes[g.start.next] {
		if !g.results[first.result].silent() || !first.noneFell().additive() || first.noneFell().newRound || len(fused) > mostEdges {
			return
		}
		fused = append(fused, g.nodes[first.noneFell().next]...)
	}
	i := 0
	for _, first := range g.nodes[g.start.next] {
		for range g.nodes[first.noneFell().next] {
			r := g.results[fused[i].result]
			r.p *= g.results[first.result].p
			fused[i].result, g.results = int32(len(g.results)), append(g.results, r)
			i++
		}
	}
	g.mostHP = append(g.mostHP, g.mostHP[g.start.next])
	g.start.next, g.nodes = int32(len(g.nodes)), append(g.nodes, fused)
}

// fuseCertain joins a step that has one outcome, such as healing at the end of a turn, to the edges that lead to it.
// It leaves those whose blows fall on health held outside, since they may not get there.
func (g *graph) fuseCertain() {
	// Results that count the same are one, so that situations can still share their tables.
	results, alike, creditsOf := map[[2]int32]int32{}, newInterner[string](), map[int32]int32{}
	for _, edges := range g.nodes {
		for i := range edges {
			e, to := &edges[i], edges[i].noneFell()
			if e.blow != [2]int32{} || !to.additive() || to.newRound || len(g.nodes[to.next]) != 1 {
				continue
			}
			then := g.nodes[to.next][0]
			if then.blow != [2]int32{} || !then.noneFell().exists {
				continue
			}
			if creditsOf[then.result] == 0 {
				creditsOf[then.result] = alike.number(fmt.Sprint(g.results[then.result].credits))
			}
			both := [2]int32{e.result, creditsOf[then.result]}
			if _, isKnown := results[both]; !isKnown {
				r := g.results[e.result]
				r.credits = slices.Concat(r.credits, g.results[then.result].credits)
				results[both], g.results = int32(len(g.results)), append(g.results, r)
			}
			e.result, e.branch = results[both], then.branch
		}
	}
}
