package wording

import (
	"fmt"
	"strings"

	"riposte/analysis/fact"
	"riposte/internal/numeral"
)

// MostWrong is how many wrong prices are shown.
const MostWrong = 10

// Audit sums up the designer's own prices.
func Audit(a *fact.Audit) string {
	if a.TooFew {
		return fmt.Sprintf("There are too few prices to audit: at least four fighters with points need a %s, and not nearly all the same one.",
			a.Stat)
	}
	text := fmt.Sprintf("Over %d fighters, the rank correlation of %s with points is %s, where 1 is the very same order. ",
		len(a.Entries), a.Stat, numeral.Fixed(a.Correlation, 2))
	if len(a.Scale) == 0 {
		return text + "That gives no scale by which to call a fighter cheap or dear."
	}
	wrong, names := a.Wrong(), map[fact.Deal][]string{}
	for _, e := range wrong[:min(len(wrong), MostWrong)] {
		names[e.Deal] = append(names[e.Deal], e.Name)
	}
	var parts []string
	if cheap := names[fact.Bargain]; len(cheap) > 0 {
		parts = append(parts, firstFew(cheap, MostWrong)+either(len(cheap) == 1, " is a bargain", " are bargains"))
	}
	if dear := names[fact.Overpriced]; len(dear) > 0 {
		parts = append(parts, firstFew(dear, MostWrong)+either(len(dear) == 1, " is", " are")+" overpriced")
	}
	if len(parts) == 0 {
		return text + "None stands out as a bargain or overpriced."
	}
	return text + "By " + a.Stat + either(len(wrong) > MostWrong, ", of the ten worst, ", ", ") + strings.Join(parts, "; ") + "."
}

// AuditScale says how the designer's prices go with points, what counts as wrong, and who was not judged.
func AuditScale(a *fact.Audit) string {
	var parts, unjudged []string
	switch {
	case a.Proportional:
		parts = append(parts, fmt.Sprintf("Prices are judged in proportion, at %s points for each 1 of %s.", Points(a.Rate), a.Stat))
	case len(a.Scale) > 0:
		least, most := a.Scale[0], a.Scale[len(a.Scale)-1]
		parts = append(parts, fmt.Sprintf("A %s of %s usually goes with %s points, and one of %s with %s. "+
			"That is not in proportion, so equal sums of %[1]s need not make a fair fight, and each fighter is judged against others of about its %[1]s.",
			a.Stat, Points(least.Price), Points(least.Points), Points(most.Price), Points(most.Points)))
	}
	if len(a.Scale) > 0 {
		parts = append(parts, fmt.Sprintf("Half of the fighters are within %s of that. To stand out, one must be off by a factor of %s.",
			wholePercent(max(0.01, a.Typical-1)), Points(a.Limit)))
	}
	if more := len(a.Wrong()) - MostWrong; more > 0 {
		parts = append(parts, fmt.Sprintf("The CSV and JSON have the %d more that do.", more))
	}
	for _, e := range a.Entries {
		if e.Deal == fact.Unjudged {
			unjudged = append(unjudged, e.Name)
		}
	}
	if len(unjudged) > 0 {
		parts = append(parts, fmt.Sprintf("No others have as high or low a %s as %s, which cannot be judged.", a.Stat, List(unjudged, "or")))
	}
	if len(a.Missing) > 0 {
		parts = append(parts, fmt.Sprintf("There is no %s for %s.", a.Stat, firstFew(a.Missing, 8)))
	}
	return strings.Join(parts, " ")
}

// FairPrice writes the price that goes with a fighter's points.
func FairPrice(e fact.Audited) string {
	return [...]string{"under ", "", "over "}[e.Beyond+1] + Points(e.Fair)
}

// UsualPoints writes the points that go with a fighter's price.
func UsualPoints(a *fact.Audit, e fact.Audited) string {
	switch {
	case e.Price < a.Scale[0].Price:
		return "under " + Points(e.Usual)
	case e.Price > a.Scale[len(a.Scale)-1].Price:
		return "over " + Points(e.Usual)
	}
	return Points(e.Usual)
}
