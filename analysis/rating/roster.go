package rating

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
	"riposte/variants/dice"
)

// fighter is one entry of the bestiary.
type fighter struct {
	fact.Rated
	matchup  *variants.Matchup // of it against itself
	traits   []trait           // the same ones for every fighter
	price    float64           // the designer's own
	hasPrice bool
	turns    float64 // of a foe, that it can stand
	noise    float64 // how far the log of its points may be out, beside the rest
}

// trait is a fighter's value of a stat that the rules read.
type trait struct {
	name, text       string
	number           float64
	isNumber, isDice bool
}

// readRoster works out each fighter's stats. One that cannot fight is kept, with the reason.
func readRoster(q analysis.Request, names []string) ([]fighter, error) {
	roster := make([]fighter, len(names))
	var failure error
	playable := 0
	for i, name := range names {
		f := &roster[i]
		f.Name = name
		m, err := q.Rules.Resolve(q.With(space.Setting("a.team", name), space.Setting("b.team", name)).Set)
		if err == nil && len(m.Undecided(0))+len(m.Undecided(1)) == 0 {
			_, err = m.Rules()
		}
		if err != nil {
			failure, f.Why = err, fact.Unplayable
			f.Fault, _, _ = strings.Cut(err.Error(), "\n")
			continue
		}
		playable, f.matchup = playable+1, m
		for _, p := range q.Rules.Stats {
			if p.Name != "count" && q.Rules.Reads(p.Name) {
				f.traits = append(f.traits, traitOf(p.Name, p, m))
			}
		}
		for _, p := range q.Rules.Fields {
			f.traits = append(f.traits, traitOf("weapon."+p.Name, p, m))
		}
	}
	if playable < 2 {
		return nil, failure
	}
	return roster, nil
}

func traitOf(name string, p *variants.Param, m *variants.Matchup) trait {
	v := m.Value("a." + name)
	t := trait{name: name, text: v.String()}
	t.number, t.isNumber = v.Number()
	if p.Type == variants.Dice {
		if d, err := dice.Parse(t.text); err == nil {
			t.number, t.isNumber, t.isDice = d.Mean(), true, true
		}
	}
	return t
}

// readPrices gives each fighter the designer's own price, from a stat or else
// from a column of the fighter file, and returns its proper name.
func readPrices(rules *variants.RuleSet, typed string, roster []fighter) (string, error) {
	var stats []string
	for _, p := range rules.Stats {
		stats = append(stats, p.Name)
	}
	columns := rules.FighterColumns()
	known := slices.Clone(stats)
	for heading := range columns {
		known = append(known, heading)
	}
	slices.Sort(known[len(stats):])
	name, found := configs.Find(typed, known)
	if !found {
		return "", fmt.Errorf("there is no stat or column %q to take prices from. %s", typed, configs.Suggest(typed, known))
	}
	stat, priced, withUnit := slices.Index(stats, name), 0, ""
	for i := range roster {
		f := &roster[i]
		if f.matchup == nil {
			continue
		}
		text, isListed := columns[name][configs.Fold(f.Name)]
		// Where the file has the column, a fighter that it leaves at the default has not been priced.
		if stat >= 0 && (isListed || columns[name] == nil || f.matchup.Value("a."+name) != rules.Stats[stat].Default) {
			text = f.matchup.Value("a." + name).String()
		}
		f.price, f.hasPrice = parsePrice(text)
		if f.hasPrice {
			priced++
			if err := checkPrice(text, &withUnit); err != nil && stat < 0 {
				return "", fmt.Errorf("%s of %s: %w", name, f.Name, err)
			}
		}
	}
	if priced == 0 {
		return "", fmt.Errorf("no fighter has a number for %s, so there are no prices to audit", name)
	}
	return name, nil
}

var (
	priceText = regexp.MustCompile(`^[$£€]?\s*(-?\d{1,3}(?:,\d{3})+|-?\d*[.,]?\d+)(?:\s*/\s*(\d+))?(?:\s*\(.*\)|\s*[^\d/]*)$`)
	priceUnit = regexp.MustCompile(`\pL[\pL. ]*$`)
	thousands = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+$`)
	fractions = strings.NewReplacer("½", "1/2", "¼", "1/4", "⅛", "1/8", "⅓", "1/3", "⅙", "1/6", "¾", "3/4")
	mixed     = regexp.MustCompile(`\d[½¼⅛⅓⅙¾]`)
)

// checkPrice refuses 2.000, and a unit other than that of the last price to have one.
func checkPrice(text string, withUnit *string) error {
	unit := func(text string) string {
		return strings.TrimRight(configs.Fold(priceUnit.FindString(text)), "s.")
	}
	if unit(text) != "" {
		if *withUnit != "" && unit(text) != unit(*withUnit) {
			return fmt.Errorf("%q is not in the same unit as %q: write the whole column in one", text, *withUnit)
		}
		*withUnit = text
	}
	if digits := priceText.FindStringSubmatch(text); digits != nil && strings.HasSuffix(digits[1], "0") {
		return configs.CheckPoint(digits[1])
	}
	return nil
}

// parsePrice reads a number as books print one: 25, 1,200 gp, 1/4 (50 XP) or ½.
func parsePrice(text string) (float64, bool) {
	found := priceText.FindStringSubmatch(fractions.Replace(strings.TrimSpace(text)))
	if found == nil || mixed.MatchString(text) {
		return 0, false
	}
	comma := "."
	if thousands.MatchString(found[1]) {
		comma = ""
	}
	price, err := strconv.ParseFloat(strings.ReplaceAll(found[1], ",", comma), 64)
	if found[2] == "" {
		return price, err == nil
	}
	under, _ := strconv.ParseFloat(found[2], 64)
	return price / under, err == nil && under > 0
}
