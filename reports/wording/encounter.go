package wording

import (
	"fmt"
	"strconv"
	"strings"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/engine"
	"riposte/internal/numeral"
	"riposte/variants"
)

// Group names some fighters of one name, as in "ogre" or "6 × goblin".
func Group(g variants.Group) string {
	if g.Name == "" {
		return Count(g.Count, "fighter")
	}
	return either(g.Count <= 1, "", strconv.Itoa(g.Count)+" × ") + g.Name
}

// Team lists a side's fighters, as in "ogre and 6 × goblin, then troll".
func Team(m *variants.Matchup, side int) string {
	var fights []string
	for _, team := range m.Teams(side) {
		var groups []string
		for _, g := range team {
			groups = append(groups, Group(g))
		}
		fights = append(fights, List(groups, "and"))
	}
	return strings.Join(fights, ", then ")
}

// Lineup says who fights whom.
func Lineup(m *variants.Matchup) string {
	return fmt.Sprintf("Side a is %s. Side b is %s.", Team(m, engine.A), Team(m, engine.B))
}

// EncounterSummary says who wins an encounter, and what it costs a.
func EncounterSummary(t fact.EncounterSummary) string {
	a, b := t.Sides[engine.A], t.Sides[engine.B]
	of := " of fights"
	if t.Fights > 1 {
		of = " of the time"
	}
	ends := []string{
		"wins " + either(t.Fights > 1, either(t.Fights == 2, "both", "all "+strconv.Itoa(t.Fights))+" fights ", "") + a.Win.Brief() + of,
		"loses " + b.Win.Brief(),
	}
	if t.Draw.Value > 0 {
		ends = append(ends, "draws "+t.Draw.Brief())
	}
	text := fmt.Sprintf("Side a %s, after %s rounds on average", List(ends, "and"), t.Rounds.Brief())
	if t.Unfinished.Value >= leastShown {
		text += fmt.Sprintf("; another %s reach the limit on rounds unfinished", t.Unfinished.Brief())
	}
	isPlain := HowItEnds(t.HowItEnds) == ""
	text = strings.TrimSpace(text + ". " + HowItEnds(t.HowItEnds))
	for side, joined := range t.Joined {
		if joined != nil { // so what it started with is no whole
			t.Sides[side].HP = 0
		}
	}
	if a, b = t.Sides[engine.A], t.Sides[engine.B]; t.Joined[engine.A] != nil {
		return text + fmt.Sprintf(" At the end, at least one of a is down %s of the time, and on average it has %s left.",
			a.FallenAny.Brief(), hitPoints(a.HPLeft, 0))
	} else if a.Fighters > 1 {
		return text + fmt.Sprintf(" At the end, at least one of %s %d fighters is down %s of the time, and on average it has %s left.",
			either(isPlain, "its", "a's"), a.Fighters, a.FallenAny.Brief(), hitPoints(a.HPLeft, a.HP))
	}
	return text + fmt.Sprintf(" On average %s ends with %s, and b with %s.", either(isPlain, "it", "a"),
		hitPoints(a.HPLeft, a.HP), hitPoints(b.HPLeft, b.HP))
}

func hitPoints(left *estimate.Estimate, full float64) string {
	return left.Brief() + either(full > 0, " of its "+numeral.Thousands(int64(full)), "") + " hit points"
}

// FightersNote says how to read a table with a row for each fighter.
const FightersNote = "Means for one fight, with those of one name taken together. Damage includes what is more than the victim had left. " +
	"A fighter who falls and gets up again is not down at the end."

// Unsolved follows the method line where the choice of method was left open, and some fights were sampled.
const Unsolved = "Solving would take too long."
