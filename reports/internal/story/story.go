// Package story puts one fight into words, as steps that the terminal prints
// as lines and the workbench lays out.
package story

import (
	"fmt"
	"slices"

	"riposte/analysis"
	"riposte/engine"
	"riposte/reports/wording"
)

var sides = [2]string{"a", "b"}

// Step is one thing that happened.
type Step struct {
	Round   int
	Side    string // that acted; "" if neither or both did
	Title   string
	Result  string // of an attack, such as "hit" or "miss"; "" if there was none
	Counted string
	Harms   []Harm // and healing

	told []string // those, each throw and what the rules printed, in the order that they happened
}

// Harm is what a step cost one fighter. Of is 0 unless it came off the fighter's own hit points.
type Harm struct {
	Text, Side string
	Left, Of   int
}

// Lines is all that follows the title, as plain text.
func (s Step) Lines() []string { return append([]string{}, s.told...) }

// Opening says who is on each side.
func Opening(fight *analysis.Log) []string { return narrator{cast: fight.Cast}.opening() }

// Verdict says who won.
func Verdict(fight *analysis.Log) string {
	switch fight.Verdict.Kind {
	case engine.Wins:
		return sides[fight.Verdict.Side] + " wins"
	case engine.Draws:
		return "A draw"
	}
	return "Unfinished"
}

// Ending is the verdict as a sentence.
func Ending(fight *analysis.Log) string {
	text := fmt.Sprintf("%s after %s", Verdict(fight), wording.Count(fight.Rounds, "round"))
	if fight.Ending != "" {
		text += ": " + wording.Ending(fight.Ending)
	}
	return text + "."
}

// outcome calls an attack a miss only under rules that count their hits, and only if it did nothing.
// It says "no damage" only if the attacker took none either.
func outcome(attacks, hits int, harmed, backfired, countsHits bool) string {
	switch {
	case attacks == 0:
		return ""
	case attacks > 1 && hits > 0:
		return wording.Count(hits, "hit") + " in " + wording.Count(attacks, "attack")
	case hits > 0 && !harmed && !backfired:
		return "hit, no damage"
	case hits > 0:
		return "hit"
	case harmed:
		return "" // the harm says it
	case countsHits:
		return "miss"
	case backfired:
		return ""
	}
	return "no damage"
}

// Counts reports whether a fight has an event, for either side.
func Counts(fight *analysis.Log, event string) bool {
	return slices.ContainsFunc(fight.Moments, func(m engine.Moment) bool {
		return slices.ContainsFunc(m.Lines, func(l engine.Line) bool { return l.Kind == engine.CountLine && l.Text == event })
	})
}
