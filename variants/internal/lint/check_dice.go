package lint

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"riposte/variants/dice"
)

// checkDice reads dice that are written out, even where no fight reaches them.
func (s *scanner) checkDice(call *syntax.CallExpr) {
	word := builtInName(call.Fn)
	if !slices.Contains([]string{"roll", "rolls", "mean", "highest"}, word) || len(call.Args) == 0 {
		return
	}
	text, isText := literal(call.Args[0])
	if !isText {
		return
	}
	if _, err := dice.Parse(text); err != nil {
		s.refuse(call.Args[0], "%v", err)
		if strings.Contains(text, ".") {
			s.advise(call.Args[0], `A stat goes outside the quotes, as in roll("2d6") + me.skill or roll("%dd6" % me.skill)`)
		}
	}
}

// checkSizedPool reads dice such as "%dd6>=7", of which only the number is worked out.
func (s *scanner) checkSizedPool(l *syntax.Literal) {
	const standIn = "23" // dice, for the unknown number
	text, _ := literal(l)
	rest, isSized := strings.CutPrefix(text, "%dd")
	if !isSized || strings.Contains(rest, "%") {
		return
	}
	if _, err := dice.Parse(standIn + "d" + rest); dice.HasTwoReadings(err) {
		s.refuse(l, "%s", strings.ReplaceAll(err.Error(), standIn+"d", "%dd"))
	}
}
