package recipes

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"riposte/variants/dice"
)

// How the manual's game speaks of its attack roll.
const (
	manualsThrow    = `rolls("2d6", label = "attack")`
	manualsDoubles  = "len(set(dice)) < len(dice)"
	manualsCritical = `"critical", 11`
)

// fit rewrites what a recipe says of the attack roll for the file's own.
func (f *file) fit(parts []Part) ([]Part, error) {
	says := func(phrase string) bool {
		return slices.ContainsFunc(parts, func(p Part) bool { return strings.Contains(p.Code, phrase) })
	}
	if !says("(dice") {
		return parts, nil
	}
	at, err := f.attackRoll()
	if err != nil {
		return nil, err
	}
	throw := at.Stmt.(*syntax.AssignStmt).RHS.(*syntax.CallExpr)
	name, hasFaces := word(at.Stmt.(*syntax.AssignStmt).LHS), word(throw.Fn) == "rolls"
	thrown, _ := dice.Parse(strings.Trim(word(throw.Args[0]), `"`)) // nil unless they are written out
	total, key := name, ""
	if hasFaces {
		total, key = "sum("+name+")", ", key = sum"
	}
	var swaps []string
	if says(manualsDoubles) {
		switch {
		case hasFaces && (thrown == nil || !strings.HasPrefix(thrown.String(), "1d")):
			swaps = []string{"(dice)", "(" + name + ")"}
		case !hasFaces && thrown != nil && thrown.String() == "1d100":
			swaps = []string{manualsDoubles, fmt.Sprintf("%s %% 11 == 0 or %[1]s == 100", name)}
		default:
			return nil, errors.New(`doubles need an attack with a d100, or with several dice thrown as in dice = ` + manualsThrow)
		}
	} else {
		isLowGood, err := f.isLowGood(name)
		if err != nil {
			return nil, err
		}
		if says(manualsCritical) && thrown == nil && name != "successes" {
			return nil, errors.New(`it needs the attack's dice to be written out, as in roll("d20", label = "attack")`)
		}
		better, worse, reaches := "max(", "min(", " >="
		if isLowGood {
			better, worse, reaches = "min(", "max(", " <="
		}
		swaps = []string{
			manualsThrow, f.source(throw), ", key = sum", key, "dice =", name + " =", "sum(dice) >=", total + reaches,
			"max(dice", better + name, "min(dice", worse + name,
			manualsCritical, fmt.Sprintf(`"critical", %d`, bestTenth(thrown, isLowGood)),
		}
	}
	parts = slices.Clone(parts)
	for i := range parts {
		parts[i].Code = strings.NewReplacer(swaps...).Replace(parts[i].Code)
	}
	return parts, nil
}

// bestTenth is where a critical range starts: the best rolls that have at most one chance in ten, or the very best.
func bestTenth(thrown *dice.Dice, isLowGood bool) int {
	if thrown == nil { // a pool, whose size is a stat
		return 4
	}
	odds := slices.Clone(thrown.Odds())
	if !isLowGood {
		slices.Reverse(odds)
	}
	start, chance := odds[0].Value, 0.0
	for _, c := range odds {
		if chance += c.P; chance < 0.1+1e-9 {
			start = c.Value
		}
	}
	return start
}

// A trend says how a value may move as the attack roll rises.
type trend struct{ rises, falls bool }

func (t trend) and(u trend) trend { return trend{t.rises || u.rises, t.falls || u.falls} }
func (t trend) reversed() trend   { return trend{t.falls, t.rises} }

// isLowGood reads from the test for a hit whether the game rolls under.
func (f *file) isLowGood(roll string) (bool, error) {
	test, err := f.hitTest()
	if err != nil {
		return false, err
	}
	at, _ := f.hit()
	known := map[string]trend{roll: {rises: true}}
	for _, s := range find(at.def, func(s syntax.Stmt) bool { return first(s) < first(test) }) {
		if a, ok := s.Stmt.(*syntax.AssignStmt); ok && word(a.LHS) != roll && word(a.LHS) != "" {
			t := trendOf(a.RHS, known)
			if a.Op == syntax.MINUS_EQ {
				t = t.reversed()
			}
			known[word(a.LHS)] = known[word(a.LHS)].and(t)
		}
	}
	t := trendOf(test.Cond, known)
	if t.rises == t.falls {
		return false, errors.New("it is not clear from these rules whether a high attack roll is better, or a low one")
	}
	return t.falls, nil
}

// trendOf follows sums and comparisons. Anything else that uses the roll may go either way.
func trendOf(e syntax.Expr, known map[string]trend) trend {
	of := func(e syntax.Expr) trend { return trendOf(e, known) }
	switch e := e.(type) {
	case *syntax.Ident:
		return known[e.Name]
	case *syntax.ParenExpr:
		return of(e.X)
	case *syntax.BinaryExpr:
		switch e.Op {
		case syntax.PLUS, syntax.AND, syntax.OR:
			return of(e.X).and(of(e.Y))
		case syntax.MINUS, syntax.GT, syntax.GE:
			return of(e.X).and(of(e.Y).reversed())
		case syntax.LT, syntax.LE:
			return of(e.X).reversed().and(of(e.Y))
		case syntax.EQL: // a face that is singled out, such as a natural 20
			return trend{}
		}
	case *syntax.CallExpr:
		if word(e.Fn) == "sum" && len(e.Args) == 1 {
			return of(e.Args[0])
		}
	}
	for name, t := range known {
		if t != (trend{}) && mentions(e, name) {
			return trend{true, true}
		}
	}
	return trend{}
}
