package wording

import (
	"strings"

	"riposte/analysis/fact"
	"riposte/analysis/metrics"
)

// Ending names a way that the rules finish a fight.
func Ending(name string) string { return "“" + Spoken(name) + "”" }

// HowItEnds says how the rules finish fights, and who leaves and joins. It is "" if none of that happens.
func HowItEnds(h fact.HowItEnds) string {
	var sentences, endings, comings []string
	for i, e := range h.Endings {
		endings = append(endings, either(i == 0, e.Share.Brief()+" of fights end as ", e.Share.Brief()+" as ")+Ending(e.Name))
	}
	for side, name := range metrics.Sides {
		if left := h.Left[side]; left != nil {
			comings = append(comings, left.Brief()+" of "+name+"'s fighters leave")
		}
		if joined := h.Joined[side]; joined != nil {
			comings = append(comings, joined.Brief()+" fighters join "+name)
		}
	}
	if endings != nil {
		sentences = append(sentences, List(endings, "and")+".")
	}
	if comings != nil {
		sentences = append(sentences, "On average, "+List(comings, "and")+".")
	}
	return strings.Join(sentences, " ")
}
