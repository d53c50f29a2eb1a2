// Package wording is the one place that puts facts into English, for the
// terminal, reports and the workbench alike. It measures nothing and decides
// nothing: it is given data from package fact, and returns plain text for its
// caller to lay out. Where a page has room only for a short form, that form
// stands here beside the long one and is made from the same data.
package wording

import (
	"fmt"
	"strings"

	"riposte/analysis/metrics"
	"riposte/engine"
	"riposte/internal/numeral"
)

// List joins words as in "x, y and z".
func List(words []string, and string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + and + " " + words[len(words)-1]
}

// Spoken turns a name from a rule file into words.
func Spoken(name string) string { return strings.ReplaceAll(name, "_", " ") }

// Events lists what an attack by a counted.
func Events(events []engine.Event) string {
	var parts []string
	for _, e := range events {
		part := e.Name
		if e.Times != 1 {
			part += fmt.Sprintf(" ×%d", e.Times)
		}
		if e.Side == engine.B {
			part += " for b"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// Count writes a number of things, as in "1 round" or "2,000 duels".
func Count[N int | int64](n N, noun string) string {
	return numeral.Thousands(int64(n)) + " " + either(n == 1, noun, noun+"s")
}

func either(first bool, x, y string) string {
	if first {
		return x
	}
	return y
}

// Metric says in a few words what a metric is.
func Metric(m *metrics.Metric) string {
	if m.Cost != "" {
		return costMetric(m)
	}
	side, foe := owner(m), metrics.Sides[1-m.Side]
	switch m.Quantity {
	case metrics.Draw:
		return "fights that end in a draw"
	case metrics.Unfinished:
		return "fights left unfinished"
	case metrics.Ending:
		return "fights that end as " + Ending(m.Ending)
	case metrics.Rounds:
		return "mean rounds a fight"
	case metrics.Win:
		return side + " wins"
	case metrics.Share:
		return side + "'s share of the wins"
	case metrics.Score:
		return either(m.Form == metrics.OfFights, "a's wins, with half of the fights that neither wins", "a's mean payoff")
	case metrics.Wound:
		// An action may hold several attacks, and a fighter may hurt itself.
		return "actions that wound " + foe + ", per attack by " + side
	case metrics.Damage:
		return "damage to " + foe + ", per attack by " + side
	}
	event, defending := Spoken(m.Event), either(m.Defending, ", defence included", "")
	if m.ByFoe && !m.Defending {
		event = Spoken(strings.TrimPrefix(m.Event, "foe_"))
		return [...]string{
			metrics.OfFights:  "fights with at least one " + event + " by " + foe + " in defence",
			metrics.PerFight:  foe + "'s " + event + " count per fight, in defence",
			metrics.PerAttack: foe + "'s " + event + " rate in defence, per attack by " + side,
		}[m.Form]
	}
	switch m.Form {
	case metrics.OfFights:
		return "fights with at least one " + event + " by " + side + defending
	case metrics.PerFight:
		return side + "'s " + event + " count per fight" + defending
	}
	return side + "'s " + event + " rate per attack" + defending
}

// RatesNote says how to read a table of events with a column for each side.
const RatesNote = "wound and damage are what the other side suffers, even at its own hands. " +
	"An action is one wound, however many attacks it holds."

// EventRow names an event in such a table.
func EventRow(event string, byFoe bool) string {
	return event + either(byFoe && !strings.HasPrefix(event, "foe_"), " (by the foe)", "")
}
