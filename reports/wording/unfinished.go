package wording

import (
	"fmt"

	"riposte/analysis/fact"
	"riposte/internal/numeral"
)

// Unfinished says that many of an answer's fights did not end, or is "".
func Unfinished(u fact.Unfinished) string {
	if u.Touched == 0 {
		return ""
	}
	share := u.Worst.Brief() + " of the fights are"
	if u.Matchups > 1 {
		share = fmt.Sprintf("In %s of the %s matchups, %s", numeral.Thousands(int64(u.Touched)), numeral.Thousands(int64(u.Matchups)),
			either(u.Touched > 1, "up to ", "")+share)
	}
	return fmt.Sprintf("%s unfinished at the limit of %s %s (fight.max_rounds), and count as a win for neither side.",
		Capital(share), u.Limit, either(u.Limit == "1", "round", "rounds"))
}
