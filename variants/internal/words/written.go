package words

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"riposte/variants/dice"
	"riposte/variants/internal/syntaxtree"
)

// Written is the text in a rule file. It tells dice that the designer spelled
// out from dice that a rule put together, whose numbers fall as they may.
type Written struct {
	texts     map[string]bool
	tests     []string // such as "2d6>=", where only the number to beat is worked out
	subtracts bool     // some text takes a number off dice, as "%s-%d" does
}

var (
	openTest    = regexp.MustCompile(`^(\s*\d+ *[dD] *\d+ *[<>=]+ *)(%[ds]|\{|$)`)
	subtraction = regexp.MustCompile(`^(%s *- *(%[ds]|\d)| *- *\d+$)`)
)

// WrittenIn reads a file's text.
func WrittenIn(tree *syntax.File) *Written {
	w := &Written{texts: map[string]bool{}}
	syntaxtree.Each(tree, func(l *syntax.Literal) {
		text, _ := l.Value.(string)
		w.texts[text] = true
		if m := openTest.FindStringSubmatch(text); m != nil {
			w.tests = append(w.tests, m[1])
		}
		w.subtracts = w.subtracts || subtraction.MatchString(text)
	})
	return w
}

// A spelling is some dice, and how to read them.
type spelling struct {
	text     string
	computed bool
}

func (w *Written) spelling(text string) (spelling, error) {
	isWritten := w.texts[text] || slices.ContainsFunc(w.tests, func(start string) bool { return strings.HasPrefix(text, start) })
	if !isWritten && w.subtracts && dice.IsRange(text) {
		return spelling{}, fmt.Errorf(`%q could be a range, as 1-8 is a d8, or a number with something taken off. `+
			`Write a range as dice, and subtract outside the quotes, as in roll(me.damage) - 2`, text)
	}
	return spelling{text, !isWritten}, nil
}

func (s spelling) parse() (*dice.Dice, error) {
	if s.computed {
		return dice.ParseComputed(s.text)
	}
	return dice.Parse(s.text)
}
