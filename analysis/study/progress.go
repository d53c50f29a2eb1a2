package study

import (
	"sync"

	"riposte/analysis"
	"riposte/analysis/compare"
	"riposte/analysis/space"
	"riposte/analysis/tune"
)

// oneBar shows a job of many stages as one bar. Each task is allotted some
// units beforehand, and its stages advance the bar by no more than those.
type oneBar struct {
	analysis.Progress
	mutex sync.Mutex
	left  float64
}

func (*oneBar) Begin(string, int) {}

func (o *oneBar) Advance(units float64) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	units = min(units, o.left)
	o.left -= units
	o.Progress.Advance(units)
}

// next finishes the task in hand, and starts one of so many units.
func (o *oneBar) next(units int) {
	o.Advance(o.left)
	o.left = float64(units)
}

// units is about how many matchups an overview measures. With teams there are no equals to probe.
func (p *Overview) units() int {
	if hasTeams(p.Question) {
		return 5 + len(compare.AssumptionDrafts(p.Question.Rules))
	}
	return 150
}

// partyUnits is about how many matchups the standard report on teams measures.
const partyUnits = 60

// units is about how many matchups, or candidates, a part measures.
func (p *Part) units() int {
	switch {
	case p.isStandard() && hasTeams(p.Question):
		return partyUnits
	case p.isStandard():
		_, values := space.MainStat(p.Question.Rules)
		square := min(len(values), space.SquarePoints)
		return 2*min(len(values), space.CurvePoints) + square*square + int(space.Size(space.WeaponAxes(p.Question.Rules)))
	case len(p.tune) > 0:
		return int(min(2*space.Size(p.tune), tune.MaxCandidates))
	}
	return int(space.Size(p.vary)) * max(1, len(p.drafts))
}
