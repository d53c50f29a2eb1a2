package builds

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"riposte/analysis"
	"riposte/analysis/space"
	"riposte/configs"
	"riposte/variants"
)

// Budget is what there is to spend and on what, as it is typed.
type Budget struct {
	Spend string
	On    string   // stats, as in might,agility
	Each  []string // their values: "0..5" for all, or "might=0..3" for one. Otherwise a stat's grid
	// Costs are likewise for all or for one: what a point costs ("2"), "rising" for
	// a point that costs its own number, or the whole cost of each value ("0,1,3,6").
	Costs []string
	// Against is AgainstBuilds or AgainstFoe. If it is "", a foe is played where one is set.
	Against string
}

// What builds can be played against.
const (
	AgainstBuilds = "builds"
	AgainstFoe    = "foe"
)

// price is in thousandths of a point, so that sums are exact.
type price int64

const point = 1000

func (p price) points() float64 { return float64(p) / point }

func priceOf(points float64) (price, error) {
	if whole := math.Round(points * point); math.Abs(points) <= 1e9 && math.Abs(whole-float64(points*point)) < 1e-3 {
		return price(whole), nil
	}
	return 0, fmt.Errorf("points can have three decimals and go up to a billion, so not %v", points)
}

func parsePrice(text string) (price, error) {
	points, err := configs.ParseNumber(text)
	if err != nil {
		return 0, err
	}
	return priceOf(points)
}

// ware is a stat that is for sale.
type ware struct {
	name   string // its path within a side
	values []variants.Value
	costs  []price // of each value, the cheapest first
}

// Check reports the mistakes in a budget, without playing anything.
func Check(q analysis.Question, b Budget) error {
	_, err := b.contest(q)
	return err
}

// Loosen drops from the settings of some other question those that the builds replace.
func (b Budget) Loosen(rules *variants.RuleSet, set []configs.Setting) []configs.Setting {
	names, _ := b.names(rules) // Check reports the mistakes
	var kept []configs.Setting
	for _, s := range set {
		side, name, _ := strings.Cut(s.Path, ".")
		switch isBought := slices.Contains(names, name); {
		case side == "both" && isBought && (configs.Fold(b.Against) == AgainstFoe || b.Against == "" && slices.ContainsFunc(set, isOfB)):
			kept = append(kept, s)
		case (side == "a" || side == "both") && isBought, side == "b" && configs.Fold(b.Against) == AgainstBuilds:
		default:
			kept = append(kept, s)
		}
	}
	return kept
}

// statName spells a stat properly, with or without a side before it.
func statName(rules *variants.RuleSet, typed string) (string, error) {
	path, _, err := rules.Param("a."+strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(typed), "a."), "both."), configs.Place{})
	return strings.TrimPrefix(path, "a."), err
}

func (b Budget) names(rules *variants.RuleSet) (names []string, err error) {
	for _, typed := range strings.FieldsFunc(b.On, func(c rune) bool { return c == ',' || c == ';' }) {
		name, err := statName(rules, typed)
		if err != nil {
			return nil, err
		} else if slices.Contains(names, name) {
			return nil, fmt.Errorf("%s is named twice among the stats to spend on", name)
		}
		names = append(names, name)
	}
	if len(names) < 2 {
		return nil, errors.New("name two or more stats to spend on, as in might,agility")
	}
	return names, nil
}

// byStat sorts texts such as "0..5" and "might=0..3" by their stats. "" is for all the rest.
func byStat(rules *variants.RuleSet, names, texts []string, what string) (map[string]string, error) {
	given := map[string]string{}
	for _, text := range texts {
		name := ""
		if typed, value, isOne := strings.Cut(text, "="); isOne {
			var err error
			if name, err = statName(rules, typed); err != nil {
				return nil, err
			} else if text = value; !slices.Contains(names, name) {
				return nil, fmt.Errorf("%s is given %s, but is not among the stats to spend on", name, what)
			}
		}
		if _, twice := given[name]; twice {
			return nil, fmt.Errorf("%s is given %s twice. For one stat alone, write %s=%s",
				cmp.Or(name, "every stat"), what, cmp.Or(name, names[0]), text)
		}
		given[name] = strings.TrimSpace(text)
	}
	return given, nil
}

func (b Budget) wares(q analysis.Question) ([]ware, error) {
	names, err := b.names(q.Rules)
	if err != nil {
		return nil, err
	}
	values, badValues := byStat(q.Rules, names, b.Each, "values")
	costs, badCosts := byStat(q.Rules, names, b.Costs, "costs")
	if err := cmp.Or(badValues, badCosts); err != nil {
		return nil, err
	}
	wares := make([]ware, len(names))
	for i, name := range names {
		typed := cmp.Or(values[name], values[""])
		if _, p, _ := q.Rules.Param("a."+name, configs.Place{}); typed == "" && len(p.All()) == 0 {
			e := configs.Place{}.Errorf("%s has no grid, so say what values each stat can have, as in 0..5", name)
			e.Flags = "They are given with --each."
			return nil, e
		}
		axis, err := space.NewAxis(q.Rules, space.Setting("a."+name, cmp.Or(typed, "all")), q.Set...)
		if err != nil {
			return nil, err
		}
		if wares[i], err = newWare(name, axis, cmp.Or(costs[name], costs[""], "1")); err != nil {
			return nil, fmt.Errorf("in the cost of %s: %w", name, err)
		}
	}
	return wares, nil
}

func newWare(name string, axis space.Axis, typed string) (ware, error) {
	listed, costs := strings.Split(typed, ","), map[variants.Value]price{}
	w := ware{name: name}
	for _, step := range axis.Steps {
		w.values = append(w.values, step.Values[0])
	}
	for i, v := range w.values {
		n, isNumber := v.Number()
		var err error
		switch {
		case len(listed) == len(w.values) && (len(listed) > 1 || !isNumber):
			costs[v], err = parsePrice(listed[i])
		case len(listed) > 1 || !isNumber:
			err = fmt.Errorf("list the whole cost of each of its %d values (%s), as in %s=%s",
				len(w.values), strings.Join(space.Labels(space.Thin(w.values, 12)), ", "), name, counting(len(w.values)))
		case configs.Fold(typed) == "rising":
			costs[v], err = priceOf(n * (math.Abs(n) + 1) / 2)
		default:
			var each price
			if each, err = parsePrice(typed); err == nil {
				costs[v], err = priceOf(n * each.points())
			}
		}
		if err != nil {
			return w, err
		}
	}
	slices.SortStableFunc(w.values, func(x, y variants.Value) int { return cmp.Compare(costs[x], costs[y]) })
	for _, v := range w.values {
		w.costs = append(w.costs, costs[v])
	}
	return w, nil
}

// counting writes 0,1,2 and so on, as an example of a list of costs.
func counting(n int) string {
	text := "0"
	for i := 1; i < min(n, 12); i++ {
		text += fmt.Sprint(",", i)
	}
	return text
}
