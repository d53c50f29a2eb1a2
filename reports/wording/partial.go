package wording

import (
	"fmt"
	"strings"

	"riposte/analysis/fact"
)

// Qualified adds to some sentences what their figures miss, if anything.
func Qualified(text string, p fact.Partial) string {
	clause := ""
	switch p.Kind {
	case fact.Whole:
		return text
	case fact.NoWinner:
		why := either(p.Draws && p.Unfinished, "drawn or unfinished", either(p.Draws, "drawn", "unfinished"))
		clause = fmt.Sprintf("not counting %s %s of fights that are %s", either(p.Several, "up to", "the"), p.Share.Brief(), why)
	case fact.LeftOut:
		clause = "not counting matchups that stall"
	case fact.CutOff:
		clause = "with unfinished fights cut off at the limit on rounds"
	}
	if p.Kind == fact.LeftOut { // at the end it would seem to be of the last rule set or foe alone
		return Capital(clause) + ", " + Small(text)
	}
	return strings.TrimSuffix(text, ".") + ", " + clause + "."
}

// Ends says how a matchup's fights end, as shares of them all.
func (v About) Ends(e fact.Ends) string {
	plural := isPlural(v.Side(0))
	ends := []string{either(plural, "win ", "wins ") + e.Win.Brief() + " of the fights", either(plural, "lose ", "loses ") + e.Loss.Brief()}
	if e.Draw.Value >= leastShown {
		ends = append(ends, either(plural, "draw ", "draws ")+e.Draw.Brief())
	}
	text := Capital(v.Side(0)) + " " + List(ends, "and")
	if e.Score != nil {
		text += ", for a mean payoff of " + e.Score.Brief()
	}
	if e.Unfinished.Value >= leastShown {
		text += fmt.Sprintf("; %s are unfinished after %s %s", e.Unfinished.Brief(), e.Limit, either(e.Limit == "1", "round", "rounds"))
	}
	if len(e.Endings) > 0 {
		return text + "; " + HowItEnds(fact.HowItEnds{Endings: e.Endings})
	}
	return text + "."
}

// leastShown is the least share that shows in a percentage with one decimal.
const leastShown = 0.0005
