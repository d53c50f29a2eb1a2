// Package fact holds findings and conclusions as data: what was found, with its
// numbers, and no sentences. The packages under analysis make facts, and package
// wording alone puts them into English, so that the terminal, reports and the
// workbench cannot disagree. A decision, such as whether to change nothing, is
// made here or before, and never while wording.
package fact

import (
	"slices"

	"riposte/analysis/estimate"
	"riposte/analysis/space"
	"riposte/configs"
)

// Standing is whether a target holds. The later is the worse.
type Standing int

// The standings.
const (
	Met      Standing = iota
	TooClose          // a bound lies inside the interval
	Failed
)

func (s Standing) String() string { return [...]string{"passed", "too close to call", "failed"}[s] }

// Verdict is how a target stands in its worst matchup.
type Verdict struct {
	Target   configs.Target
	Standing Standing
	Matchup  space.Step // what varied; empty if nothing did
	Value    *estimate.Estimate
	// Change is from the present rules in that matchup, for a sampled candidate of a search; otherwise nil.
	Change *estimate.Estimate
	// Needs is about how many duels would settle a TooClose; 0 if no number would.
	Needs int64
}

// Candidate is one choice of the searched settings.
type Candidate struct {
	space.Step
	Standing Standing
	// Miss is the worst over all targets and matchups: in shares for a share,
	// otherwise as a part of the bound that was missed.
	Miss       float64
	Verdicts   []Verdict // for each target, the one that binds first
	Duels      int64     // for each matchup; 0 if all were exact
	Unfinished Unfinished
	Plays      Plays
	// Same lists other candidates with the very same results, and Leeway sums them up.
	Same   []space.Step
	Leeway []Leeway
}

// Verdict returns how the candidate stands on one of the search's targets.
func (c Candidate) Verdict(target configs.Target) Verdict {
	return c.Verdicts[slices.IndexFunc(c.Verdicts, func(v Verdict) bool { return v.Target == target })]
}

// Conclusion is what a search comes to.
type Conclusion struct {
	Best, Present Candidate
	// Keep says that the present rules meet the targets, and as well as Best does.
	Keep bool
	// Far is an aim that Best is nowhere near, or nil. Any value meets an aim, so its standing cannot say this.
	Far *Verdict
	// Aside says that another search has given the study's recommendation.
	Aside bool
	// Sought is Best's value of the metric that is to be most or least, or nil.
	Sought *Verdict
}

// farMiss is the Miss beyond which an aim has not been reached in any useful sense: ten points, or a tenth.
const farMiss = 0.1

// Conclude sets the best candidate of a search against the present rules.
func Conclude(present, best Candidate) Conclusion {
	c := Conclusion{Best: best, Present: present, Keep: present.Standing == Met && (best.Standing != Met || present.Miss <= best.Miss+estimate.Tie)}
	if i := slices.IndexFunc(best.Verdicts, func(v Verdict) bool { return v.Target.Seek != 0 }); i >= 0 && best.Verdicts[i].Value != nil {
		c.Sought = &best.Verdicts[i]
		if was := present.Verdict(c.Sought.Target).Value; c.Keep && best.Standing == Met {
			c.Keep = float64(c.Sought.Target.Seek)*(c.Sought.Value.Value-was.Value) <= estimate.Tie
		}
	}
	i := slices.IndexFunc(best.Verdicts, func(v Verdict) bool { return v.Target.Aim })
	if i >= 0 && best.Standing == Met && best.Miss > farMiss {
		c.Far = &best.Verdicts[i]
	}
	return c
}

// Leeway is how far one setting of a candidate can move alone and change nothing.
type Leeway struct {
	Setting string
	Extent  Extent
	Values  []string // the bound, or each of OneOf
}

// Extent is the shape of a Leeway.
type Extent int

// The extents.
const (
	AnyTried Extent = iota
	AtLeast
	AtMost
	OneOf
)

// MirrorMatch says that assumptions were ranked by rounds, since like sides hide their effect on Metric.
type MirrorMatch struct {
	Metric string
	Remedy configs.Setting // would make the sides differ
}
