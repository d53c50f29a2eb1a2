package rating

import (
	"testing"

	"riposte/analysis"
	"riposte/analysis/fact"
)

// PointsAlone is a quick rating without its checks, which take most of the time.
func PointsAlone(t *testing.T, q analysis.Question, p Pricing) *Rating {
	j, err := p.check(q)
	if err != nil {
		t.Fatal(err)
	}
	r := j.rater(analysis.NewLab(0, nil), true, &fact.Rating{})
	if _, err := r.price(t.Context(), j); err != nil {
		t.Fatal(err)
	}
	r.list()
	return &Rating{Rating: *r.result}
}
