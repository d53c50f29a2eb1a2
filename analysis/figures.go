package analysis

import (
	"math"
	"strings"

	"riposte/analysis/estimate"
)

// figures is a result's metrics. A sweep holds tens of thousands of results with
// the same names, so those are kept once.
type figures struct {
	places    map[string]int
	estimates []estimate.Estimate // NaN where there was nothing to divide by
}

func (l *Lab) newFigures(names []string, estimateOf func(name string) *estimate.Estimate) figures {
	places, _ := l.places.Get(strings.Join(names, "\n"), 1000, func() (map[string]int, error) {
		places := make(map[string]int, len(names))
		for i, name := range names {
			places[name] = i
		}
		return places, nil
	})
	f := figures{places, make([]estimate.Estimate, len(names))}
	for i, name := range names {
		f.estimates[i].Value = math.NaN()
		if e := estimateOf(name); e != nil {
			f.estimates[i] = *e
		}
	}
	return f
}

func (f figures) get(name string) (e *estimate.Estimate, known bool) {
	i, known := f.places[name]
	if !known || math.IsNaN(f.estimates[i].Value) {
		return nil, known
	}
	return &f.estimates[i], true
}
