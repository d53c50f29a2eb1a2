package tables

import (
	"slices"
	"sync"

	"riposte/engine"
)

// accumulator is one group's totals, in a form that is quick to add to.
type accumulator struct {
	graph   *graph
	endings []ended   // by census, if they are counted
	totals  []float64 // one for each measure
	ends    []float64 // by round*verdicts + verdict
}

// spareAccumulators saves most of what a sweep of short batches would allocate.
var spareAccumulators = sync.Pool{New: func() any { return new(accumulator) }}

func newAccumulator(g *graph) *accumulator {
	s := spareAccumulators.Get().(*accumulator)
	*s = accumulator{g, zeros(s.endings, len(g.censuses)*bit(g.countsEndings)), zeros(s.totals, len(g.measures)), zeros(s.ends, (g.maxRounds+1)*verdicts)}
	return s
}

const verdicts = int(engine.Verdicts)

func zeros[T any](room []T, n int) []T {
	room = slices.Grow(room[:0], n)[:n]
	clear(room)
	return room
}

func (s *accumulator) credit(credits []credit, times float64) {
	for _, c := range credits {
		s.totals[c.column] += float64(times * c.amount)
	}
}

func (s *accumulator) addTo(t engine.Tally, group, groups int) {
	for i, m := range s.graph.measures {
		t.AddTo(m, group, groups, s.totals[i])
	}
	if s.graph.countsEndings {
		s.addEndings(t, group, groups)
	}
	var byVerdict [verdicts]float64
	var fights, rounds float64
	for round := 1; round*verdicts < len(s.ends); round++ {
		ended := 0.0
		for v := range byVerdict {
			byVerdict[v] += s.ends[round*verdicts+v]
			ended += s.ends[round*verdicts+v]
		}
		if ended > 0 {
			t.AddTo(engine.Measure{Kind: engine.Length, Size: round}, group, groups, ended)
			fights += ended
			rounds += float64(ended * float64(round))
		}
	}
	for v, m := range engine.VerdictMeasures {
		t.AddTo(m, group, groups, byVerdict[v])
	}
	t.AddTo(engine.Measure{Kind: engine.Fights}, group, groups, fights)
	t.AddTo(engine.Measure{Kind: engine.Rounds}, group, groups, rounds)
}
