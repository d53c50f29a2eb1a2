package lint

import (
	"strings"

	"go.starlark.net/syntax"

	"riposte/variants/dice"
)

// checkDiceNotes doubts dice that other tools read differently, wherever the file writes them.
func (s *scanner) checkDiceNotes(l *syntax.Literal) {
	text, _ := literal(l)
	// One die stands for a pool whose size comes from a stat.
	rest, isSized := strings.CutPrefix(text, "%dd")
	if isSized {
		text = "1d" + rest
	}
	d, err := dice.Parse(text)
	if err != nil {
		return
	}
	for _, note := range d.Notes() {
		if isSized {
			note = strings.ReplaceAll(" "+note, " 1d", " %dd")[1:]
		}
		s.doubt(l, "%s", strings.TrimSuffix(note, "."))
	}
}
