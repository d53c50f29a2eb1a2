package wording

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/internal/numeral"
	"riposte/internal/portable"
)

var manners = map[engine.Manner]string{
	engine.PlayBest: "as well as can be (solved)", engine.PlayHabit: "by habit", engine.PlayRandom: "at random",
	engine.PlayLearned: "by a tactic that is learned, not proved best",
}

// Play says how the sides took their decisions. It is "" if they had none.
func Play(p fact.Play) string {
	var ways [2]string
	for side, manner := range p.Manners {
		if ways[side] = manners[manner]; p.KeptHabit[side] {
			ways[side] = "by habit, as nothing better was learned (which is not proved best)"
		}
	}
	var parts []string
	for side, way := range ways {
		if way != "" {
			parts = append(parts, metrics.Sides[side]+" decides "+way)
		}
	}
	switch {
	case len(parts) == 0:
		return ""
	case ways[0] == ways[1]:
		parts = []string{"both sides decide " + ways[0]}
	}
	text := "Play: " + strings.Join(parts, "; ") + "."
	if gains := p.FreshGain; gains[0] != nil {
		text += fmt.Sprintf(" A fresh opponent, trained against the tactic, gains %s against a's and %s against b's.", gain(gains[1]), gain(gains[0]))
	}
	return text
}

// PlayLabel is Play in a few words, for a scoreboard.
func PlayLabel(p fact.Play) string {
	labels := map[engine.Manner]string{
		engine.PlayBest: "best play", engine.PlayHabit: "by habit", engine.PlayRandom: "at random", engine.PlayLearned: "learned, not proved best",
	}
	if both := p.Manners[0]; both != "" && both == p.Manners[1] {
		return "a and b: " + labels[both]
	}
	var parts []string
	for side, manner := range p.Manners {
		if manner != "" {
			parts = append(parts, metrics.Sides[side]+": "+labels[manner])
		}
	}
	return strings.Join(parts, "; ")
}

// mixedPlay is for results in which a side did not always decide in one way.
func mixedPlay(anyLearned bool) string {
	return "Play: it differs between these results" + either(anyLearned, ", and some is learned, not proved best", "") + ". --json has each."
}

func gain(e *estimate.Estimate) string {
	if e.High <= 0 {
		return "nothing"
	} else if e.Low <= 0 {
		return "at most " + ScoreGap(e.High, e.Percent)
	}
	return fmt.Sprintf("%s (±%s)", ScoreGap(e.Value, e.Percent), strings.Fields(ScoreGap(estimate.Reach(e), e.Percent))[0])
}

// ScoreGap gives a difference in score: in points, unless the rules have a payoff of their own.
func ScoreGap(gap float64, percent bool) string {
	switch {
	case !percent:
		return figures(gap, 3)
	case gap > 1e-9 && gap < 0.0005:
		return "under 0.1 points"
	}
	return fmt.Sprintf("%.1f points", 100*gap)
}

// figures rounds to so many significant figures, but keeps all of a whole part, and has no exponent.
func figures(x float64, n int) string {
	if portable.Decade(math.Abs(x)) >= n-1 {
		return numeral.Fixed(x, 0)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', n, 64), 64)
	return strconv.FormatFloat(estimate.Exactly(rounded, false).Value, 'f', -1, 64)
}

// Score gives a's score after an option.
func Score(score float64, percent bool) string {
	if percent {
		return fmt.Sprintf("%.1f%%", 100*score)
	}
	return figures(score, 3)
}

// Decided tells one decision of a fight. who is its chooser.
func Decided(who string, d *engine.Decided, percent bool) string {
	text := fmt.Sprintf("%s decides %s%s: %s", who, d.Name, either(d.IsSecret, " in secret", ""), d.Options[d.Taken])
	var options []string
	for i, option := range d.Options {
		if d.Scores != nil {
			option += " " + Score(d.Scores[i], percent)
		}
		if d.Chances != nil && d.Play != engine.PlayRandom {
			option += fmt.Sprintf(" (%.0f%% of the time)", 100*d.Chances[i])
		}
		options = append(options, option)
	}
	switch {
	case d.Scores != nil:
		return text + ". a's score after each: " + strings.Join(options, ", ")
	case d.Play == engine.PlayHabit:
		return text + ", by habit"
	case len(options) == 1:
		return text + ", as it is set to"
	}
	return text + either(d.Play == engine.PlayRandom, ", at random", ", as learned") + ", out of " + List(options, "and")
}

// Plays says how each side decides in several results, wherever it has anything to decide.
func Plays(all fact.Plays) string {
	if len(all) == 1 {
		return Play(all[0])
	}
	var play fact.Play
	for _, p := range all {
		for side, manner := range p.Manners {
			if play.Manners[side] == "" {
				play.Manners[side], play.KeptHabit[side] = manner, p.KeptHabit[side]
			} else if manner != "" && (manner != play.Manners[side] || p.KeptHabit[side] != play.KeptHabit[side]) {
				return mixedPlay(all.IsLearned())
			}
		}
	}
	return Play(play)
}

// TablePlay says how the fights of an encounter table were played.
func TablePlay(all fact.Plays) string {
	return Plays(all) + either(all.IsLearned(), " Each party learns one tactic, in an even fight, and keeps it against all foes. "+
		"The foes' points are priced without it.", "")
}

// PlayCaption ends a plot's caption, if any side had to think.
func PlayCaption(all fact.Plays) string {
	var solved, learned []string
	for side, name := range metrics.Sides {
		if slices.ContainsFunc(all, func(p fact.Play) bool { return p.Manners[side] == engine.PlayLearned }) {
			learned = append(learned, name+"'s")
		} else if slices.ContainsFunc(all, func(p fact.Play) bool { return p.Manners[side] == engine.PlayBest }) {
			solved = append(solved, name+"'s")
		}
	}
	return either(solved != nil, "; "+List(solved, "and")+" decisions solved", "") +
		either(learned != nil, "; "+List(learned, "and")+" decisions learned, not proved best", "")
}

// BestPlay says whether advice survives players who think.
func (v About) BestPlay(f fact.BestPlay) string {
	text := fmt.Sprintf("That advice %s best play (both.play=best): %s is then %s%s%s", either(f.Holds, "survives", "does not survive"),
		v.Measure(f.Metric), either(len(f.At.Axes) > 0, "at its farthest ", ""), f.Value.Brief(), v.where(f.At))
	if !f.Aim {
		return text + ", which " + either(f.Holds, "still meets", "misses") + " the target."
	}
	rival := "without the change"
	if f.Rival != nil {
		rival = "with the runner-up, " + v.Settings(f.Rival) + ","
	}
	return fmt.Sprintf("%s, and %s it is %s %s.", text, rival, either(f.Holds, "as far as", "no farther than"), f.Other.Brief())
}
