package wording

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis/fact"
	"riposte/internal/numeral"
	"riposte/internal/portable"
)

// Points writes points, or a price, to about three digits.
func Points(x float64) string {
	if math.Abs(x) >= 99.95 {
		return numeral.Thousands(int64(math.Round(x)))
	}
	if x == 0 {
		return "0"
	}
	text := numeral.Fixed(x, 2-portable.Decade(math.Abs(x)))
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

func wholePercent(share float64) string { return numeral.Fixed(100*share, 0) + "%" }

func typed(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// firstFew lists a few names, and counts the rest.
func firstFew(names []string, most int) string {
	names = slices.Clone(names)
	for i, name := range names {
		if strings.Contains(name, ",") { // or it would read as two
			names[i] = "“" + name + "”"
		}
	}
	if len(names) > most+1 {
		names = append(names[:most:most], fmt.Sprint(len(names)-most, " more"))
	}
	return List(names, "and")
}

// RatingEffort says how points were had, with all that is needed to repeat them.
func RatingEffort(r *fact.Rating, seed uint64) string {
	if r.Base == "" {
		return fmt.Sprintf("Sampled, seed %d.", seed)
	}
	return fmt.Sprintf("Fitted to %s of %s each, in random marching orders, seed %d. Intervals are 95%%, for the ratio to %s, whose points are fixed.",
		Count(r.Matchups, "sampled matchup"), Count(r.Fights, "fight"), seed, r.Base)
}

// PointsRange says how far the points run.
func PointsRange(r *fact.Rating) string {
	priced := 0
	for priced < len(r.Fighters) && r.Fighters[priced].Points != nil {
		priced++
	}
	if priced == 0 {
		return "Points cannot describe this game: no two of its fighters could be set on one scale."
	}
	least, most := r.Fighters[priced-1], r.Fighters[0]
	return fmt.Sprintf("The points of %s run from %s for %s to %s for %s.",
		Count(priced, "fighter"), Points(least.Points.Value), least.Name, Points(most.Points.Value), most.Name)
}

// Fairness says how well points held on fresh teams.
func Fairness(r *fact.Rating) string {
	c := r.Check
	switch {
	case r.Base == "":
		return ""
	case c == nil:
		return "The points are unchecked: these fighters make too few fresh teams of equal totals."
	}
	text := map[fact.Fit]string{
		fact.GoodFit: "The points hold well.", fact.RoughFit: "The points are only a rough guide.",
		fact.NoFit: "Points cannot describe this game as it is played here: " +
			"equal totals do not make fair fights, so neither the points nor their intervals can be relied on.",
	}[c.Fit] + " " + evenTeams(c)
	if p := r.PlainCheck; p != nil && len(p.Bouts) > 0 && len(c.Bouts) > 0 {
		text += fmt.Sprintf(" Without the fighters whose worth depends on their company or foes, those figures are %s and %s.",
			missOf(p.Median), missOf(p.NineInTen))
	}
	return text
}

func evenTeams(c *fact.Fairness) string {
	teams := fmt.Sprintf("%d fresh matchups of up to %d a side, with totals within %s",
		len(c.Bouts)+c.Stalled, c.Largest, wholePercent(c.Tolerance))
	text := "In " + teams + ", "
	switch {
	case len(c.Bouts) == 0:
		return text + "hardly any fight had a winner."
	case c.Stalled > 0:
		text = fmt.Sprintf("Of %s, %d seldom had a winner. In the rest, ", teams, c.Stalled)
	}
	text += fmt.Sprintf("a team's share of the wins missed 50%% by a median of %s percentage points", missOf(c.Median))
	if 2*c.Floor >= c.Median && c.Floor < c.Median {
		text += fmt.Sprintf(" (the gaps in the totals alone would give %s)", missOf(c.Floor))
	}
	return text + fmt.Sprintf(", and nine in ten by %s or less.", missOf(c.NineInTen))
}

// Forecast says how well the points foretell matchups that need not be even, or is "".
func Forecast(f *fact.Forecast) string {
	if f == nil {
		return ""
	}
	const lead, four = 1.1, 2 // two teams of four double the steepness
	return fmt.Sprintf("With four a side, a total that is 10%% higher should take about %s of the wins. "+
		"In %d fresh matchups, such forecasts missed by a median of %s percentage points, and nine in ten by %s or less.",
		wholePercent(1/(1+math.Pow(lead, -four*f.Steepness))), f.Matchups, missOf(f.Median), missOf(f.NineInTen))
}

// PairRule says how two numbers are combined.
func PairRule(p *fact.Pair) string {
	if p.Shelter == 1 {
		return "A team's total is the square root of: the sum of its hitting, times the sum of its lasting."
	}
	return "For a team's total, multiply each fighter's hitting by the sum of the team's lasting, add those up, and take the square root. " +
		"In that sum, lasting that a friend has above the fighter's own " +
		either(p.Shelter == 0, "does not count", "counts half") + ", since the frail fall first."
}

// TwoNumbers says how well two numbers for each fighter hold, or is "".
func TwoNumbers(r *fact.Rating) string {
	p := r.Pair
	if p == nil {
		return ""
	}
	text := fmt.Sprintf("Two numbers, for hitting and for lasting, %s: on the same matchups they missed by %s and %s, "+
		"where the points missed by %s and %s.", either(p.IsBetter, "foretell fights better", "do little or no better"), missOf(p.Forecast.Median), missOf(p.Forecast.NineInTen),
		missOf(r.Forecast.Median), missOf(r.Forecast.NineInTen))
	if text += " " + PairRule(p); p.Check == nil {
		return text
	}
	return text + " " + map[fact.Fit]string{
		fact.GoodFit: "By that rule they hold well.", fact.RoughFit: "By that rule they are a rough guide.",
		fact.NoFit: "By that rule, equal totals do not make fair fights.",
	}[p.Check.Fit] + " " + evenTeams(p.Check)
}

// Basis says what way of playing the points are for, and which others would change them. It is "" if there are no points.
func Basis(b fact.Basis) string {
	if b.Turns == "" {
		return ""
	}
	text := fmt.Sprintf("The points %s targeting %s and fight.turns=%s.",
		either(len(b.Shifts) > 0, "rest on", "are for"), List(b.Targeting, "or"), b.Turns)
	for _, s := range b.Shifts {
		text += fmt.Sprintf(" With %s, %s would be worth about %s times as much beside %s.", s.Setting, s.Gains, typed(s.Factor), s.Beside)
	}
	return text + either(len(b.Shifts) > 0, " Set them as your game is played.", "")
}

func missOf(share float64) string { return numeral.Fixed(100*share, 1) }

// WorstBout gives the least fair matchup of a check, or "" if there is none.
func WorstBout(c *fact.Fairness) string {
	if c == nil || len(c.Bouts) == 0 {
		return ""
	}
	b := c.Bouts[len(c.Bouts)-1]
	if b.Share < 0.5 {
		b = fact.Bout{Teams: [2]string{b.Teams[1], b.Teams[0]}, Share: 1 - b.Share}
	}
	return fmt.Sprintf("The least fair was %s, with about %s of the wins against %s.", b.Teams[0], wholePercent(b.Share), b.Teams[1])
}

// SideEdge warns that the sides are not alike, or is "".
func SideEdge(r *fact.Rating) string {
	if r.SideEdge == nil {
		return ""
	}
	return fmt.Sprintf("The sides are not alike: at equal points, side a takes about %s of the wins. "+
		"Every matchup was played both ways round, so the points and their check leave that out. "+
		"To make them alike, give both.NAME for what the rules set on one side.",
		wholePercent(r.SideEdge.Value))
}

// Dependent says how a fighter's worth shifts.
func Dependent(d fact.Dependent) string {
	worth := func(i int) string {
		c := d.Cases[i]
		unit := math.Pow10(portable.Decade(c.Points) - 1) // two digits are all that it has
		return [...]string{"under ", "about ", "over "}[c.Beyond+1] + Points(math.Round(c.Points/unit)*unit)
	}
	switch d.On {
	case fact.OnCrowd:
		return fmt.Sprintf("%s depends on its foes: "+
			"it is worth %s points against a crowd of five or more, and %s against one or two of the same total.", d.Name, worth(0), worth(1))
	case fact.OnCompany:
		return fmt.Sprintf("%s depends on its company: it is worth %s points beside other fighters, and %s alone or with its own kind.",
			d.Name, worth(0), worth(1))
	}
	return fmt.Sprintf("%s depends on its foes: at about equal points, a team of its kind takes %s of the wins against %s, and %s against %s.",
		d.Name, wholePercent(d.Cases[0].Share), d.Cases[0].Foe, wholePercent(d.Cases[1].Share), d.Cases[1].Foe)
}

// Examined says that only some fighters were tried in other company and against other foes, or is "".
func Examined(r *fact.Rating) string {
	if r.Examined == 0 {
		return ""
	}
	return fmt.Sprintf("Only the %d fighters whose fights the points missed most were tried in other company and against other foes.", r.Examined)
}

// Dependents names the fighters whose worth shifts, or is "".
func Dependents(r *fact.Rating) string {
	var names []string
	for _, d := range r.Dependents {
		if len(names) == 0 || names[len(names)-1] != d.Name {
			names = append(names, d.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "The worth of " + firstFew(names, 6) + " depends on " + either(len(names) == 1, "its", "their") + " company or foes."
}

// TermStats names what a term of a formula reads.
func TermStats(t fact.Term) string {
	if t.Shape == fact.When {
		return t.Stats[0] + either(t.Value == "true", "", " is "+t.Value)
	}
	return strings.Join(t.Stats, " + ")
}

// Formula writes a formula as a book would print it.
func Formula(f *fact.Formula) string {
	factors := []string{typed(f.Constant)}
	for _, t := range f.Terms {
		switch stats := TermStats(t); t.Shape {
		case fact.Power:
			factors = append(factors, either(strings.Contains(stats, " "), "("+stats+")", stats)+"^"+typed(t.Number))
		case fact.Growth:
			factors = append(factors, typed(t.Number)+"^"+stats)
		default:
			factors = append(factors, "("+typed(t.Number)+" if "+stats+")")
		}
	}
	return "points = " + strings.Join(factors, " × ")
}

// FormulaError says how far a formula can be trusted.
func FormulaError(f *fact.Formula) string {
	text := fmt.Sprintf("For a fighter that it was not made from, such a formula misses the points by a median of %s%%, "+
		"and nine in ten by %s%% or less.", missOf(f.Median), missOf(f.NineInTen))
	for _, t := range f.Terms {
		if t.Dice {
			text += " Dice count as their mean."
			break
		}
	}
	if f.UsesDamage() {
		text += " Damage a round is as it was measured for the table above: the mean over a fighter's first three rounds, misses included, " +
			"against foes from across the list."
	}
	if len(f.Omitted) > 0 {
		text += fmt.Sprintf(" It leaves out %s, whose worth these %d fighters do not show apart from the rest.",
			firstFew(f.Omitted, 8), f.Fighters)
	}
	return text
}

// NoFormula stands in place of one.
const NoFormula = "There is no formula for points: " +
	"that takes at least six fighters, and stats that foretell their points to within a quarter."

// Budget writes a cell of an encounter table.
func Budget(b fact.Budget) string {
	if b.Points == nil {
		return "none"
	}
	return Points(b.Points.Value)
}

// BookBudget is Budget, marked if it failed its check.
func BookBudget(b fact.Budget) string {
	return Budget(b) + either(b.Checked != nil && !b.Holds, " (misses)", "")
}

// Encounters gives the first row of an encounter table, and the last if there are several.
func Encounters(t *fact.EncounterTable, label func(row int) string) string {
	row := func(i int) string {
		var parts []string
		for g, b := range t.Rows[i] {
			parts = append(parts, t.Grades[g].Name+" "+BookBudget(b))
		}
		return List(parts, "and")
	}
	text := "For " + either(t.Party == "", "the party", t.Party) + ", the foes' points for each grade of fight are: " + row(0)
	if last := len(t.Rows) - 1; last > 0 {
		text += " at " + label(0) + "; " + row(last) + " at " + label(last)
	}
	return text + "."
}

// Grades says what each grade of an encounter table aims at.
func Grades(t *fact.EncounterTable) string {
	var parts []string
	for _, g := range t.Grades {
		parts = append(parts, g.Name+" is "+g.Target.String())
	}
	return "On average over random foes, with the party as side a, " + List(parts, "and") + "."
}

// EncounterCheck says how an encounter table stood up to fresh encounters.
func EncounterCheck(t *fact.EncounterTable) string {
	var checked, held, encounters int
	beyond := map[int]bool{}
	for _, row := range t.Rows {
		for _, b := range row {
			beyond[b.Beyond] = true
			if b.Checked != nil {
				checked, encounters = checked+1, max(encounters, b.Encounters)
			}
			if b.Holds {
				held++
			}
		}
	}
	var parts []string
	if checked > 0 {
		parts = append(parts, fmt.Sprintf("Each entry was tried on %d fresh encounters, and %s near the target on average. "+
			"One encounter can stray further, as the last column shows.",
			encounters, either(held == checked, either(checked == 1, "it came", "all came"),
				fmt.Sprintf("%d of the %d came", held, checked))))
	}
	if held < checked {
		parts = append(parts, "An entry can miss where the foes come in steps too coarse for it, or their points describe them badly.")
	}
	if beyond[-1] || beyond[1] {
		parts = append(parts, "An entry of none is a grade that no team of these foes makes.")
	}
	return strings.Join(parts, " ")
}

// BudgetCheck is the verdict on one entry of an encounter table.
func BudgetCheck(b fact.Budget) string {
	switch {
	case b.Beyond < 0:
		return "the weakest foe alone is past it"
	case b.Beyond > 0:
		return "no number of foes reaches it"
	case b.Checked == nil:
		return "unchecked"
	}
	return either(b.Holds, "holds", "misses")
}

// Unpriced says why a fighter has no points.
func Unpriced(f fact.Rated) string { return f.Err().Error() + "." }
